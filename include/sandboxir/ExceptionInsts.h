//===- ExceptionInsts.h - Exception handling --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Where a create function takes a parent pad, null stands for the token `none`.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_EXCEPTIONINSTS_H
#define SANDBOXIR_EXCEPTIONINSTS_H

#include "sandboxir/Constant.h"
#include "sandboxir/Instruction.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// `landingpad`.
class LandingPadInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(LandingPadInst, LandingPad)
  /// Makes a pad with no clauses, and room for \p NumReserved.
  static LandingPadInst *create(Type *Ty, unsigned NumReserved,
                                InsertPosition Pos, Context &Ctx,
                                const Twine &Name = "");

  SANDBOXIR_FIELD(bool, isCleanup, setCleanup)
  SANDBOXIR_QUERY(unsigned, getNumClauses)
  SANDBOXIR_VALUE_AT(Constant, getClause, getNumClauses)
  bool isFilter(unsigned Index) const {
    return getClause(Index)->getType()->isArrayTy();
  }
  bool isCatch(unsigned Index) const { return !isFilter(Index); }
  void addClause(Constant *Clause);
};

/// `resume`.
class ResumeInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(ResumeInst, Resume)
  static ResumeInst *create(Value *Exception, InsertPosition Pos, Context &Ctx);
  SANDBOXIR_VALUE_QUERY(Value, getValue)
};

/// `catchswitch`.
class CatchSwitchInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(CatchSwitchInst, CatchSwitch)
  /// Has room for \p NumHandlers. A null \p UnwindDest unwinds to the caller.
  static CatchSwitchInst *create(Value *ParentPad, BasicBlock *UnwindDest,
                                 unsigned NumHandlers, InsertPosition Pos,
                                 Context &Ctx, const Twine &Name = "");

  SANDBOXIR_OPERAND(Value, getParentPad, setParentPad, 0)
  SANDBOXIR_QUERY(bool, hasUnwindDest)
  SANDBOXIR_QUERY(bool, unwindsToCaller)
  SANDBOXIR_VALUE_QUERY(BasicBlock, getUnwindDest)
  /// An error unless hasUnwindDest().
  void setUnwindDest(BasicBlock *BB);

  using handler_iterator =
      detail::WrappingIterator<BasicBlock, const llvm::Use *>;
  using const_handler_iterator = handler_iterator;
  using handler_range = iterator_range<handler_iterator>;
  using const_handler_range = handler_range;

  SANDBOXIR_QUERY(unsigned, getNumHandlers)
  handler_iterator handler_begin() const {
    return handler_end() - getNumHandlers();
  }
  handler_iterator handler_end() const {
    return {getLLVM()->op_end(), {&getContext()}};
  }
  handler_range handlers() const { return {handler_begin(), handler_end()}; }
  void addHandler(BasicBlock *Handler);
  /// The other handlers keep their order.
  void removeHandler(handler_iterator It);
};

/// `catchpad` or `cleanuppad`.
class FuncletPadInst : public Instruction {
public:
  SANDBOXIR_VIEW(FuncletPadInst)
  SANDBOXIR_OPERAND(Value, getParentPad, setParentPad, arg_size())
  SANDBOXIR_QUERY(unsigned, arg_size)
  SANDBOXIR_VALUE_AT(Value, getArgOperand, arg_size)
  void setArgOperand(unsigned Index, Value *V) {
    detail::checkIndex("setArgOperand", Index, arg_size());
    setOperand(Index, V);
  }
  op_range arg_operands() const { return {op_begin(), op_end() - 1}; }
};

/// `catchpad`.
class CatchPadInst : public FuncletPadInst {
public:
  SANDBOXIR_VIEW_WITH_ID(CatchPadInst, CatchPad)
  static CatchPadInst *create(Value *CatchSwitch, ArrayRef<Value *> Args,
                              InsertPosition Pos, Context &Ctx,
                              const Twine &Name = "");
  SANDBOXIR_OPERAND(CatchSwitchInst, getCatchSwitch, setCatchSwitch, arg_size())
};

/// `cleanuppad`.
class CleanupPadInst : public FuncletPadInst {
public:
  SANDBOXIR_VIEW_WITH_ID(CleanupPadInst, CleanupPad)
  static CleanupPadInst *create(Value *ParentPad, ArrayRef<Value *> Args,
                                InsertPosition Pos, Context &Ctx,
                                const Twine &Name = "");
};

/// `catchret`.
class CatchReturnInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(CatchReturnInst, CatchRet)
  static CatchReturnInst *create(CatchPadInst *Pad, BasicBlock *Dest,
                                 InsertPosition Pos, Context &Ctx);

  using Instruction::getSuccessor;
  using Instruction::setSuccessor;
  SANDBOXIR_OPERAND(CatchPadInst, getCatchPad, setCatchPad, 0)
  SANDBOXIR_OPERAND(BasicBlock, getSuccessor, setSuccessor, 1)
  SANDBOXIR_VALUE_QUERY(Value, getCatchSwitchParentPad)
};

/// `cleanupret`.
class CleanupReturnInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(CleanupReturnInst, CleanupRet)
  /// A null \p UnwindDest unwinds to the caller.
  static CleanupReturnInst *create(CleanupPadInst *Pad, BasicBlock *UnwindDest,
                                   InsertPosition Pos, Context &Ctx);

  SANDBOXIR_OPERAND(CleanupPadInst, getCleanupPad, setCleanupPad, 0)
  SANDBOXIR_QUERY(bool, hasUnwindDest)
  SANDBOXIR_QUERY(bool, unwindsToCaller)
  SANDBOXIR_VALUE_QUERY(BasicBlock, getUnwindDest)
  /// An error unless hasUnwindDest().
  void setUnwindDest(BasicBlock *BB);
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_EXCEPTIONINSTS_H
