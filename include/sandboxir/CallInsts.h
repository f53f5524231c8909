//===- CallInsts.h - Calls of all kinds -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_CALLINSTS_H
#define SANDBOXIR_CALLINSTS_H

#include "sandboxir/Function.h"
#include "sandboxir/Instruction.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

class LandingPadInst;

/// `call`, `invoke` or `callbr`.
class CallBase : public Instruction {
public:
  SANDBOXIR_VIEW(CallBase)

  /// \name The callee
  /// @{
  SANDBOXIR_TYPE_QUERY(FunctionType, getFunctionType)
  SANDBOXIR_OPERAND(Value, getCalledOperand, setCalledOperand,
                    getNumOperands() - 1)
  Use getCalledOperandUse() const {
    return getOperandUse(getNumOperands() - 1);
  }
  bool isCallee(const Use &U) const { return U == getCalledOperandUse(); }
  /// Null unless the callee is a function of the call's own type.
  SANDBOXIR_VALUE_QUERY(Function, getCalledFunction)
  /// The call takes the type of \p F, whose result type must be the call's.
  void setCalledFunction(Function *F);
  SANDBOXIR_QUERY(Intrinsic::ID, getIntrinsicID)
  SANDBOXIR_QUERY(bool, isIndirectCall)
  SANDBOXIR_QUERY(bool, isInlineAsm)
  /// @}

  Function *getCaller() const { return getFunction(); }
  SANDBOXIR_QUERY(bool, isTailCall)
  SANDBOXIR_QUERY(bool, isMustTailCall)
  SANDBOXIR_CHECKED_FIELD(CallingConv::ID, getCallingConv, setCallingConv)

  /// \name Arguments
  /// @{
  op_iterator arg_begin() const { return op_begin(); }
  op_iterator arg_end() const { return op_begin() + arg_size(); }
  op_range args() const { return {arg_begin(), arg_end()}; }
  SANDBOXIR_QUERY(unsigned, arg_size)
  SANDBOXIR_QUERY(bool, arg_empty)
  Use getArgOperandUse(unsigned Index) const {
    detail::checkIndex("a call's argument", Index, arg_size());
    return getOperandUse(Index);
  }
  Value *getArgOperand(unsigned Index) const { return getArgOperandUse(Index); }
  void setArgOperand(unsigned Index, Value *V) {
    getArgOperandUse(Index).set(V);
  }
  bool isArgOperand(const Use &U) const {
    return getUseOperandNo(U) < arg_size();
  }
  unsigned getArgOperandNo(const Use &U) const {
    return getArgOperandUse(getUseOperandNo(U)).getOperandNo();
  }
  bool hasArgument(const Value *V) const {
    return getLLVM()->hasArgument(detail::unwrap(getContext(), V));
  }
  /// @}

  /// \name Data operands: the arguments, then the operands of bundles
  /// @{
  op_iterator data_operands_begin() const { return op_begin(); }
  op_iterator data_operands_end() const {
    return op_begin() + data_operands_size();
  }
  op_range data_ops() const { return {op_begin(), data_operands_end()}; }
  SANDBOXIR_QUERY(unsigned, data_operands_size)
  SANDBOXIR_QUERY(bool, data_operands_empty)
  bool isDataOperand(const Use &U) const {
    return getUseOperandNo(U) < data_operands_size();
  }
  unsigned getDataOperandNo(const Use &U) const {
    detail::checkIndex("getDataOperandNo", getUseOperandNo(U),
                       data_operands_size());
    return U.getOperandNo();
  }
  SANDBOXIR_QUERY(unsigned, getNumOperandBundles)
  SANDBOXIR_QUERY(unsigned, getNumTotalBundleOperands)
  /// @}

  /// \name Attributes
  /// The queries look at the callee too; the edits are of the call alone.
  /// @{
  SANDBOXIR_FIELD(AttributeList, getAttributes, setAttributes)
  SANDBOXIR_QUERY1(bool, hasFnAttr, Attribute::AttrKind)
  SANDBOXIR_QUERY1(bool, hasFnAttr, StringRef)
  SANDBOXIR_QUERY1(bool, hasRetAttr, Attribute::AttrKind)
  bool paramHasAttr(unsigned Index, Attribute::AttrKind Kind) const;
  void addFnAttr(Attribute Attr);
  void addFnAttr(Attribute::AttrKind Kind);
  void addRetAttr(Attribute Attr);
  void addRetAttr(Attribute::AttrKind Kind);
  void addParamAttr(unsigned Index, Attribute Attr);
  void addParamAttr(unsigned Index, Attribute::AttrKind Kind);
  void removeFnAttr(Attribute::AttrKind Kind);
  void removeFnAttr(StringRef Kind);
  void removeRetAttr(Attribute::AttrKind Kind);
  void removeParamAttr(unsigned Index, Attribute::AttrKind Kind);
  /// @}
};

/// `call`.
class CallInst : public CallBase {
public:
  SANDBOXIR_VIEW_WITH_ID(CallInst, Call)
  using TailCallKind = llvm::CallInst::TailCallKind;

  static CallInst *create(FunctionType *Ty, Value *Callee,
                          ArrayRef<Value *> Args, InsertPosition Pos,
                          Context &Ctx, const Twine &Name = "");
  SANDBOXIR_FIELD(TailCallKind, getTailCallKind, setTailCallKind)
};

/// `invoke`.
class InvokeInst : public CallBase {
public:
  SANDBOXIR_VIEW_WITH_ID(InvokeInst, Invoke)
  static InvokeInst *create(FunctionType *Ty, Value *Callee,
                            BasicBlock *NormalDest, BasicBlock *UnwindDest,
                            ArrayRef<Value *> Args, InsertPosition Pos,
                            Context &Ctx, const Twine &Name = "");

  SANDBOXIR_VALUE_QUERY(BasicBlock, getNormalDest)
  SANDBOXIR_VALUE_QUERY(BasicBlock, getUnwindDest)
  void setNormalDest(BasicBlock *BB) { setSuccessor(0, BB); }
  void setUnwindDest(BasicBlock *BB) { setSuccessor(1, BB); }
  /// Null if the unwind destination starts with no `landingpad`.
  LandingPadInst *getLandingPadInst() const;
};

/// `callbr`, as for `asm goto`.
class CallBrInst : public CallBase {
public:
  SANDBOXIR_VIEW_WITH_ID(CallBrInst, CallBr)
  static CallBrInst *create(FunctionType *Ty, Value *Callee,
                            BasicBlock *DefaultDest,
                            ArrayRef<BasicBlock *> IndirectDests,
                            ArrayRef<Value *> Args, InsertPosition Pos,
                            Context &Ctx, const Twine &Name = "");

  SANDBOXIR_VALUE_QUERY(BasicBlock, getDefaultDest)
  void setDefaultDest(BasicBlock *BB) { setSuccessor(0, BB); }
  SANDBOXIR_QUERY(unsigned, getNumIndirectDests)
  SANDBOXIR_VALUE_AT(BasicBlock, getIndirectDest, getNumIndirectDests)
  SANDBOXIR_VALUE_AT(Value, getIndirectDestLabel, getNumIndirectDests)
  SANDBOXIR_VALUE_AT(Value, getIndirectDestLabelUse, getNumIndirectDests)
  SmallVector<BasicBlock *, 16> getIndirectDests() const;
  void setIndirectDest(unsigned Index, BasicBlock *BB) {
    detail::checkIndex("setIndirectDest", Index, getNumIndirectDests());
    setSuccessor(Index + 1, BB);
  }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_CALLINSTS_H
