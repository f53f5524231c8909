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

void prepare(Loop &L, const Choice &Wanted, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  switch (Wanted.First) {
  case Preparation::None:
    return;
  case Preparation::SplitAddresses:
    SE.forgetLoop(&L);
    splitSelectedAddresses(L, FAM.getResult<LoopAnalysis>(F),
                           FAM.getResult<DominatorTreeAnalysis>(F));
    SE.forgetBlockAndLoopDispositions();
    return;
  case Preparation::CountMeeting:
    return countMeeting(L, SE);
  case Preparation::UnrollAndJam:
    return unrollAndJam(L, Wanted.Width, FAM);
  }
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
