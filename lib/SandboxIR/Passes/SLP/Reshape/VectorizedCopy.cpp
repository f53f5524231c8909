//===- VectorizedCopy.cpp - Cleaning up and vectorizing a copy ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorizedCopy.h"
#include "LocalCSE.h"
#include "ShortVectors.h"
#include "llvm/ADT/MapVector.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

bool vectorizeCopy(Vectorizer &V, BasicBlock &Fast, const OverlapChecks &Checks,
                   CopyInfo &Copies) {
  KnownOverlaps Known(V.getDependences(), Fast);
  Checks.separateGroups(Known);
  splitShortVectors(V, Fast, &Copies);

  // CSE can give an access the base of another group, as when the load of its
  // pointer is forwarded. That group's checks do not cover its bytes, so each
  // access joins the group of its original.
  auto AddToGroup = [&](const Access &A) {
    Known.addToGroup(A.Start.Base,
                     Checks.getGroup(Copies.Origins.lookup(A.Inst)));
  };
  runLocalCSE(V, Fast, AddToGroup);
  // An address depends on the step of its PHI, which CSE reaches last. So bases
  // may have changed again.
  SmallMapVector<const AddressBase *, Access, 4> Reads, Writes;
  for (Instruction &I : Fast)
    if (std::optional<Access> A = V.getDependences().getAccess(I)) {
      AddToGroup(*A);
      (A->Writes ? Writes : Reads).insert({A->Start.Base, *A});
    }
  Copies.Block = &Fast;
  if (V.spendOnScan(Reads.size() * Writes.size()))
    for (const auto &Read : Reads)
      if (all_of(Writes, [&](const auto &Write) {
            return Write.first != Read.first &&
                   Known.mayOverlap(Write.second, Read.second) == false;
          }))
        Copies.Unwritten.insert(Read.first);
  return getImpl(V).vectorizeBlock(Fast, &Copies) ||
         V.getSearchContext().giveUp(
             "nothing in the copy is worth vectorizing");
}

bool paysForCopy(Vectorizer &V) {
  SearchContext &SC = V.getSearchContext();
  CostChange Cost = SC.getCostSoFar();
  // The search need not price it again, unless it is to show the parts.
  if (!SC.isReporting() && Cost.getDelta().isValid()) {
    SC.setCost(Cost.Before, Cost.After);
    SC.adjustCost(Cost.getDelta() - SC.getCostSoFar().getDelta());
  }
  return Cost.After * 4 <= Cost.Before * 3 || Cost.After >= Cost.Before ||
         SC.giveUp("it gains too little to pay for a second copy of the code");
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
