//===- AtomicInsts.h - Fences and atomic updates ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ATOMICINSTS_H
#define SANDBOXIR_ATOMICINSTS_H

#include "sandboxir/MemoryInsts.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// `fence`.
class FenceInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(FenceInst, Fence)
  static FenceInst *create(AtomicOrdering Ordering, InsertPosition Pos,
                           Context &Ctx,
                           SyncScope::ID Scope = SyncScope::System);
  SANDBOXIR_CHECKED_FIELD(AtomicOrdering, getOrdering, setOrdering)
  SANDBOXIR_FIELD(SyncScope::ID, getSyncScopeID, setSyncScopeID)
};

/// `atomicrmw`.
class AtomicRMWInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(AtomicRMWInst, AtomicRMW)
  using BinOp = llvm::AtomicRMWInst::BinOp;

  static AtomicRMWInst *create(BinOp Op, Value *Pointer, Value *V,
                               MaybeAlign Alignment, AtomicOrdering Ordering,
                               InsertPosition Pos, Context &Ctx,
                               SyncScope::ID Scope = SyncScope::System,
                               const Twine &Name = "");
  SANDBOXIR_STATIC1(AtomicRMWInst, StringRef, getOperationName, BinOp)
  SANDBOXIR_STATIC1(AtomicRMWInst, bool, isFPOperation, BinOp)

  SANDBOXIR_MEMORY_ACCESS(AtomicRMWInst)
  SANDBOXIR_VALUE_QUERY(Value, getValOperand)
  SANDBOXIR_CHECKED_FIELD(BinOp, getOperation, setOperation)
  SANDBOXIR_CHECKED_FIELD(AtomicOrdering, getOrdering, setOrdering)
  SANDBOXIR_QUERY(bool, isFloatingPointOperation)
};

/// `cmpxchg`.
class AtomicCmpXchgInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(AtomicCmpXchgInst, AtomicCmpXchg)
  static AtomicCmpXchgInst *
  create(Value *Pointer, Value *Expected, Value *New, MaybeAlign Alignment,
         AtomicOrdering SuccessOrdering, AtomicOrdering FailureOrdering,
         InsertPosition Pos, Context &Ctx,
         SyncScope::ID Scope = SyncScope::System, const Twine &Name = "");
  SANDBOXIR_STATIC1(AtomicCmpXchgInst, bool, isValidSuccessOrdering,
                    AtomicOrdering)
  SANDBOXIR_STATIC1(AtomicCmpXchgInst, bool, isValidFailureOrdering,
                    AtomicOrdering)

  SANDBOXIR_MEMORY_ACCESS(AtomicCmpXchgInst)
  SANDBOXIR_VALUE_QUERY(Value, getCompareOperand)
  SANDBOXIR_VALUE_QUERY(Value, getNewValOperand)
  SANDBOXIR_FIELD(bool, isWeak, setWeak)
  SANDBOXIR_CHECKED_FIELD(AtomicOrdering, getSuccessOrdering,
                          setSuccessOrdering)
  SANDBOXIR_CHECKED_FIELD(AtomicOrdering, getFailureOrdering,
                          setFailureOrdering)
  SANDBOXIR_QUERY(AtomicOrdering, getMergedOrdering)
  SANDBOXIR_STATIC1(AtomicCmpXchgInst, AtomicOrdering,
                    getStrongestFailureOrdering, AtomicOrdering)
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ATOMICINSTS_H
