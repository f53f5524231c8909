//===- Returns.cpp - Duplicating returns for tail calls -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A tail call becomes a jump only if the return is in the same block.
//
//     %v = tail call i32 @f()              %v = tail call i32 @f()
//     br label %exit                =>     ret i32 %v
//   exit:
//     %r = phi i32 [%v, %call], ...
//     ret i32 %r
//
// The gain is assumed, not measured: the cost model does not know tail calls.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/CFG.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The call that ends \p Pred, if all that follows is to return its result.
static CallInst *findTailCall(BasicBlock &Pred, ReturnInst &Return,
                              const TargetLowering &Target) {
  auto *Jump = dyn_cast<BranchInst>(Pred.getTerminator());
  if (!Jump || Jump->isConditional())
    return nullptr;
  auto *Call = dyn_cast_or_null<CallInst>(Jump->getPrevNode());
  if (!Call || Call->getIntrinsicID() != Intrinsic::not_intrinsic ||
      !Target.mayBeEmittedAsTailCall(Call) ||
      !attributesPermitTailCall(Pred.getParent(), Call, &Return, Target))
    return nullptr;
  Value *Result = Return.getReturnValue();
  return !Result || Result->DoPHITranslation(Return.getParent(), &Pred) == Call
             ? Call
             : nullptr;
}

void copyReturn(Rewriter &R, BasicBlock &BB) {
  auto *Return = dyn_cast<ReturnInst>(&*BB.getFirstNonPHIIt());
  if (!Return || BB.hasAddressTaken() || BB.hasNPredecessorsOrMore(MaxEdges) ||
      BB.getParent()->getFnAttribute("disable-tail-calls").getValueAsBool())
    return;
  SmallVector<CallInst *> Calls;
  for (BasicBlock *Pred : predecessors(&BB))
    if (CallInst *Call = findTailCall(*Pred, *Return, R.Target))
      Calls.push_back(Call);
  if (Calls.empty())
    return;

  Search(R.SC, Return).attemptAndApply("copy return", [&] {
    int64_t Weight = 0;
    for (CallInst *Call : Calls) {
      BasicBlock *Pred = Call->getParent();
      Weight += R.SC.getCostModel().getBlockWeight(*Pred);
      R.Edit.removePredecessor(&BB, Pred, /*KeepOneInputPHIs=*/true);
      ReturnInst *Copy = R.Edit.clone(Return);
      if (Return->getReturnValue())
        R.Edit.setOperand(Copy, 0, Call);
      R.Edit.eraseFromParent(Pred->getTerminator());
      R.Edit.insertBefore(Copy, Pred->end());
    }
    if (pred_empty(&BB))
      R.Edit.deleteDeadBlocks(&BB);
    // A call, a jump and a return become one jump.
    R.SC.setCost(Weight * 3 * CostModel::Unit, Weight * CostModel::Unit);
    return true;
  });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
