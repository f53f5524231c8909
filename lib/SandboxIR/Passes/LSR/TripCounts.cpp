//===- TripCounts.cpp - Trip counts, gathered once ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TripCounts.h"
#include "../Shared/ProofLimits.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

static constexpr unsigned MaxDominatorsForProofs = 200;

TripCounts::TripCounts(const LoopInfo &LI, const DominatorTree &DT,
                       ScalarEvolution &SE) {
  ProofLimits Limits(LI);
  for (const Loop *L : LI.getLoopsInPreorder()) {
    if (L->getHeader()->phis().empty() ||
        DT.getNode(L->getHeader())->getLevel() > MaxDominatorsForProofs ||
        !Limits.allows(*L, SE))
      continue;
    Counts[L] = {SE.getSmallConstantTripCount(L),
                 SE.getSmallConstantMaxTripCount(L),
                 isa<SCEVConstant>(SE.getConstantMaxBackedgeTakenCount(L))};
    SmallVector<BasicBlock *, 4> Exits;
    L->getExitingBlocks(Exits);
    for (const BasicBlock *Exiting : Exits) {
      if (LI.getLoopFor(Exiting) != L)
        continue;
      if (const auto *Max = dyn_cast<SCEVConstant>(
              SE.getExitCount(L, Exiting, ScalarEvolution::ConstantMaximum)))
        MaxExitCounts[Exiting] = Max->getAPInt().tryZExtValue();
    }
  }
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
