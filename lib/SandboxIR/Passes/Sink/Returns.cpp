//===- Returns.cpp - Bringing a return to its tail calls ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A call becomes a jump only if the return stands in the same block.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Utilities/CFG.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/CFG.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The call that ends \p Pred, if all that follows is to return its result.
static llvm::CallInst *findTailCall(llvm::BasicBlock &Pred,
                                    llvm::ReturnInst &Return,
                                    const TargetLowering &Target) {
  auto *Jump = dyn_cast<llvm::BranchInst>(Pred.getTerminator());
  if (!Jump || Jump->isConditional())
    return nullptr;
  auto *Call = dyn_cast_or_null<llvm::CallInst>(Jump->getPrevNode());
  if (!Call || Call->getIntrinsicID() != Intrinsic::not_intrinsic ||
      !Target.mayBeEmittedAsTailCall(Call) ||
      !attributesPermitTailCall(Pred.getParent(), Call, &Return, Target))
    return nullptr;
  llvm::Value *Result = Return.getReturnValue();
  return !Result || Result->DoPHITranslation(Return.getParent(), &Pred) == Call
             ? Call
             : nullptr;
}

void copyReturn(Rewriter &R, llvm::BasicBlock &BB) {
  auto *Return = dyn_cast<llvm::ReturnInst>(&*BB.getFirstNonPHIIt());
  if (!Return || BB.hasAddressTaken() || BB.hasNPredecessorsOrMore(MaxEdges) ||
      BB.getParent()->getFnAttribute("disable-tail-calls").getValueAsBool())
    return;
  SmallVector<llvm::CallInst *> Calls;
  for (llvm::BasicBlock *Pred : llvm::predecessors(&BB))
    if (llvm::CallInst *Call = findTailCall(*Pred, *Return, R.Target))
      Calls.push_back(Call);
  if (Calls.empty())
    return;

  Search(R.SC, R.Ctx.wrap(Return)).attemptAndApply("copy return", [&] {
    BasicBlock *Exit = R.Ctx.wrap(&BB);
    int64_t Weight = 0;
    for (llvm::CallInst *Call : Calls) {
      BasicBlock *Pred = R.Ctx.wrap(Call->getParent());
      Weight += R.SC.getCostModel().getBlockWeight(*Call->getParent());
      removePredecessor(Exit, Pred, /*KeepOneInputPHIs=*/true);
      Instruction *Copy = R.Ctx.wrap(Return)->clone();
      if (Return->getReturnValue())
        Copy->setOperand(0, R.Ctx.wrap(Call));
      Pred->getTerminator()->eraseFromParent();
      Copy->insertBefore(Pred);
    }
    if (pred_empty(&BB))
      deleteDeadBlocks(Exit);
    // A call, a jump and a return become one jump.
    R.SC.setCost(Weight * 3 * InstructionPrice, Weight * InstructionPrice);
    return true;
  });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
