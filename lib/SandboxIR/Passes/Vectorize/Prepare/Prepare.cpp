//===- Prepare.cpp - Reshaping a loop for a vectorizer --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Prepare.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

Preparation findPreparation(const Loop &L, FunctionAnalyses &FA) {
  if (hasReloadedBounds(L))
    return Preparation::HoistBounds;
  if (hasSumOfRunningSum(L))
    return Preparation::FlattenSums;
  if (isUnrolled(L, FA))
    return Preparation::Reroll;
  if (hasSelectedAddress(L) || hasSharedAccess(L, FA.getSE()))
    return Preparation::Untangle;
  return hasPointersThatMeet(L, FA.getSE()) ? Preparation::CountMeeting
                                            : Preparation::None;
}

static void untangle(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  joinSharedAccesses(L, SE);
  SE.forgetLoop(&L);
  splitSelectedAddresses(L, FAM.getResult<LoopAnalysis>(F),
                         FAM.getResult<DominatorTreeAnalysis>(F));
  SE.forgetBlockAndLoopDispositions();
}

void prepare(Loop &L, const Choice &Wanted, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  switch (Wanted.First) {
  case Preparation::None:
    return;
  case Preparation::Untangle:
    return untangle(L, FAM);
  case Preparation::CountMeeting:
    return countMeeting(L, FAM.getResult<ScalarEvolutionAnalysis>(F));
  case Preparation::HoistBounds:
    return hoistReloadedBounds(L, FAM);
  case Preparation::FlattenSums:
    return flattenSumOfRunningSum(L);
  case Preparation::Reroll:
    BasicBlock *Rolled = reroll(L, FAM);
    FAM.invalidate(F, PreservedAnalyses::none());
    if (Rolled)
      untangle(*FAM.getResult<LoopAnalysis>(F).getLoopFor(Rolled), FAM);
    return;
  }
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
