//===- CallInsts.h - Calls of all kinds -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_CALLINSTS_H
#define SANDBOXIR_CALLINSTS_H

#include "sandboxir/Function.h"
#include "sandboxir/Instruction.h"
#include "sandboxir/detail/Attributes.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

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
  void setCalledFunction(FunctionType *Ty, Value *Callee);
  /// The call takes the result type of \p Ty too.
  void mutateFunctionType(FunctionType *Ty);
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
  /// @}

  /// \name Operand bundles, which are read in LLVM's types
  /// @{
  SANDBOXIR_QUERY(unsigned, getNumOperandBundles)
  SANDBOXIR_QUERY(unsigned, getNumTotalBundleOperands)
  SANDBOXIR_QUERY(bool, hasOperandBundles)
  SANDBOXIR_QUERY(bool, hasReadingOperandBundles)
  SANDBOXIR_QUERY(bool, hasClobberingOperandBundles)
  SANDBOXIR_QUERY(bool, hasDeoptState)
  SANDBOXIR_QUERY1(bool, isBundleOperand, unsigned)
  SANDBOXIR_QUERY1(bool, hasOperandBundlesOtherThan, ArrayRef<uint32_t>)
  SANDBOXIR_QUERY1(unsigned, countOperandBundlesOfType, uint32_t)
  SANDBOXIR_QUERY1(std::optional<OperandBundleUse>, getOperandBundle, uint32_t)
  SANDBOXIR_QUERY1(unsigned, countOperandBundlesOfType, StringRef)
  SANDBOXIR_QUERY1(std::optional<OperandBundleUse>, getOperandBundle, StringRef)
  OperandBundleUse getOperandBundleAt(unsigned Index) const {
    detail::checkIndex("getOperandBundleAt", Index, getNumOperandBundles());
    return getLLVM()->getOperandBundleAt(Index);
  }
  SANDBOXIR_QUERY1(void, getOperandBundlesAsDefs,
                   SmallVectorImpl<OperandBundleDef> &)
  unsigned getBundleOperandsStartIndex() const { return arg_size(); }
  unsigned getBundleOperandsEndIndex() const { return data_operands_size(); }
  bool hasIdenticalOperandBundleSchema(const CallBase &Other) const {
    return getLLVM()->hasIdenticalOperandBundleSchema(
        *detail::unwrap(getContext(), &Other));
  }
  SANDBOXIR_VALUE_QUERY(Value, getConvergenceControlToken)
  /// @}

  /// \name Attributes
  /// The queries look at the callee too; the edits are of the call alone.
  /// @{
  SANDBOXIR_ATTRIBUTE_METHODS
  SANDBOXIR_QUERY1(bool, hasFnAttr, Attribute::AttrKind)
  SANDBOXIR_QUERY1(bool, hasFnAttr, StringRef)
  SANDBOXIR_QUERY1(bool, hasRetAttr, Attribute::AttrKind)
  SANDBOXIR_PARAM_QUERY1(bool, paramHasAttr, Attribute::AttrKind)
  SANDBOXIR_QUERY1(Attribute, getFnAttr, Attribute::AttrKind)
  SANDBOXIR_PARAM_QUERY1(Attribute, getParamAttr, Attribute::AttrKind)
  SANDBOXIR_QUERY1(Attribute, getFnAttr, StringRef)
  SANDBOXIR_PARAM_QUERY1(Attribute, getParamAttr, StringRef)
  SANDBOXIR_QUERY1(Attribute, getRetAttr, Attribute::AttrKind)
  SANDBOXIR_QUERY1(bool, hasRetAttr, StringRef)
  SANDBOXIR_PARAM_QUERY(bool, isByValArgument)
  SANDBOXIR_PARAM_QUERY(bool, isInAllocaArgument)
  SANDBOXIR_PARAM_QUERY(bool, isPassPointeeByValueArgument)
  SANDBOXIR_PARAM_QUERY(bool, isPassingUndefUB)
  SANDBOXIR_PARAM_QUERY(bool, doesNotCapture)
  SANDBOXIR_PARAM_QUERY(bool, doesNotAccessMemory)
  SANDBOXIR_PARAM_QUERY(bool, onlyReadsMemory)
  SANDBOXIR_PARAM_QUERY(bool, onlyWritesMemory)
  SANDBOXIR_PARAM_TYPE_QUERY(getParamElementType)
  SANDBOXIR_QUERY(bool, hasInAllocaArgument)
  SANDBOXIR_QUERY(bool, hasByValArgument)
  SANDBOXIR_QUERY(bool, isReturnNonNull)
  SANDBOXIR_QUERY(bool, isNoBuiltin)
  SANDBOXIR_QUERY(bool, isStrictFP)
  SANDBOXIR_QUERY(MaybeAlign, getRetAlign)
  SANDBOXIR_QUERY(uint64_t, getRetDereferenceableBytes)
  SANDBOXIR_QUERY(uint64_t, getRetDereferenceableOrNullBytes)
  SANDBOXIR_ATTRIBUTE_SETTER1(addDereferenceableRetAttr, uint64_t)
  SANDBOXIR_QUERY(FPClassTest, getRetNoFPClass)
  SANDBOXIR_QUERY(std::optional<ConstantRange>, getRange)
  SANDBOXIR_VALUE_QUERY(Value, getReturnedArgOperand)
  Value *getArgOperandWithAttribute(Attribute::AttrKind Kind) const {
    return getContext().wrap(getLLVM()->getArgOperandWithAttribute(Kind));
  }
  SANDBOXIR_ATTRIBUTE(isNoInline, setIsNoInline)
  SANDBOXIR_ATTRIBUTE(cannotMerge, setCannotMerge)
#if SANDBOXIR_HAS_RECENT_METHODS
  SANDBOXIR_QUERY(AttributeSet, getRetAttributes)
  SANDBOXIR_PARAM_QUERY(AttributeSet, getParamAttributes)
  SANDBOXIR_PARAM_QUERY(CaptureInfo, getCaptureInfo)
  SANDBOXIR_PARAM_QUERY1(bool, paramHasNonNullAttr, /*AllowUndefOrPoison*/ bool)
  SANDBOXIR_ATTRIBUTE_SETTER1(addRetAttrs, const AttrBuilder &)
  SANDBOXIR_PARAM_SETTER(addParamAttrs, const AttrBuilder &)
#endif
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
  void setTailCall(bool IsTail = true) {
    setTailCallKind(IsTail ? llvm::CallInst::TCK_Tail
                           : llvm::CallInst::TCK_None);
  }
  SANDBOXIR_QUERY(bool, isNoTailCall)
  SANDBOXIR_QUERY(bool, isNonContinuableTrap)
  SANDBOXIR_ATTRIBUTE(canReturnTwice, setCanReturnTwice)
  SANDBOXIR_METADATA_EDIT(updateProfWeight, (uint64_t S, uint64_t T), (S, T))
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
  LandingPadInst *getLandingPadInst() const {
    return getUnwindDest()->getLandingPadInst();
  }
  SANDBOXIR_METADATA_EDIT(updateProfWeight, (uint64_t S, uint64_t T), (S, T))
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
