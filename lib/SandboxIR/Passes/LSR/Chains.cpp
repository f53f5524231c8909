//===- Chains.cpp - IV chains ---------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An unrolled walk down a column accesses p, p + s, p + 2s and so on. Computing
// each address from the previous one takes an addition, but needs only one
// register for all the distances.
//
//   %b = getelementptr i8, %a, %s            %b = getelementptr i8, %a, %s
//   %c = getelementptr i8, %a, %s2    =>     %c = getelementptr i8, %b, %s
//
//===----------------------------------------------------------------------===//

#include "Formulae.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// Unlike a prefetch, a load or store shows that its address is not poison.
static bool canBeInChain(const UseGroup &G) {
  return G.Kind == UseGroup::Address &&
         isa<LoadInst, StoreInst>(G.Uses[0].User);
}

static bool canFollow(const LoopView &View, const UseGroup &G,
                      const UseGroup &Previous) {
  return canBeInChain(Previous) && Previous.Rec.Pointer == G.Rec.Pointer &&
         Previous.Rec.Step == G.Rec.Step && all_of(G.Uses, [&](const IVUse &U) {
           return View.DT.dominates(Previous.Uses[0].InsertPt, U.InsertPt);
         });
}

void addChainLinks(const LoopView &View, SearchSpace &Space) {
  ArrayRef<UseGroup> Groups = Space.Groups;
  for (unsigned Number = 0; Number < Groups.size(); ++Number) {
    const UseGroup &G = Groups[Number];
    if (!canBeInChain(G))
      continue;
    for (unsigned Previous = Number; Previous-- > 0;) {
      if (!canFollow(View, G, Groups[Previous]))
        continue;
      Linear Gap = G.Rec.Start - Groups[Previous].Rec.Start;
      if (Gap.isConstant())
        break;
      Formula F;
      F.Kind = Formula::Link;
      F.Previous = Previous;
      F.Base = Space.Registers.intern(Gap);
      F.Registers.push_back(F.Base);
      F.Price = G.SharedWeight;
      Space.Formulae[Number].Link = std::move(F);
      break;
    }
  }
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
