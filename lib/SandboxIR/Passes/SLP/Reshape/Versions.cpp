//===- Versions.cpp - Vectorizing and pricing a copy ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Versions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

bool vectorizeCopy(Vectorizer &V, BasicBlock &Fast, const OverlapChecks &Checks,
                   Unrolling &Copies) {
  KnownOverlaps Known(V.getDependences(), Fast);
  Checks.separateGroups(Known);
  splitShortVectors(V, Fast, &Copies);

  // An access may come to share its base with one of another group, as when the
  // load of its pointer goes. That group's checks do not cover its bytes.
  auto AddToGroup = [&](const Access &A) {
    Known.addToGroup(A.Start.Base,
                     Checks.getGroup(Copies.Origins.lookup(A.Inst)));
  };
  removeRedundancy(V, Fast, AddToGroup);
  // The step of a PHI comes below the accesses, and may have changed since.
  for (Instruction &I : Fast)
    if (std::optional<Access> A = V.getDependences().getAccess(I))
      AddToGroup(*A);
  return getImpl(V).vectorizeBlock(Fast, &Copies) ||
         V.getSearchContext().giveUp(
             "nothing in the copy is worth vectorizing");
}

bool priceVersion(Vectorizer &V, InstructionCost Before,
                  InstructionCost After) {
  SearchContext &SC = V.getSearchContext();
  // Latency is in the price already, so what inner attempts added is taken off.
  SC.setCost(Before, After);
  SC.adjustCost(After - Before - SC.getCostSoFar().getDelta());
  return After * 4 <= Before * 3 || After >= Before ||
         SC.giveUp("it gains too little to pay for a second copy of the code");
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
