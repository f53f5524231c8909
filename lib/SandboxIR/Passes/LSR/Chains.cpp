//===- Chains.cpp - Addresses that follow one another ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An unrolled walk down a column touches p, p + s, p + 2s and so on. Reaching
// each address from the one before takes an addition, but only one register
// for all the distances.
//
//===----------------------------------------------------------------------===//

#include "Formulae.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace sandboxir::lsr;

/// Unlike a prefetch, a load or store shows that its address is not poison.
static bool canBeInChain(const UseGroup &G) {
  return G.What == UseGroup::Address &&
         isa<LoadInst, StoreInst>(G.Sites[0].User);
}

static bool canFollow(const LoopView &View, const UseGroup &G,
                      const UseGroup &Previous) {
  return canBeInChain(Previous) &&
         Previous.Wanted.Pointer == G.Wanted.Pointer &&
         Previous.Wanted.Step == G.Wanted.Step &&
         all_of(G.Sites, [&](const Site &S) {
           return View.DT.dominates(Previous.Sites[0].Position, S.Position);
         });
}

void sandboxir::lsr::addChainLinks(const LoopView &View, SearchSpace &Space) {
  ArrayRef<UseGroup> Groups = Space.Groups;
  for (unsigned Number = 0; Number < Groups.size(); ++Number) {
    const UseGroup &G = Groups[Number];
    if (!canBeInChain(G))
      continue;
    for (unsigned Previous = Number; Previous-- > 0;) {
      if (!canFollow(View, G, Groups[Previous]))
        continue;
      Linear Gap = G.Wanted.Start - Groups[Previous].Wanted.Start;
      if (Gap.isConstant())
        break;
      Formula F;
      F.What = Formula::Link;
      F.Previous = Previous;
      F.Base = Space.Registers.intern(Gap);
      F.Registers.push_back(F.Base);
      F.Price = G.SharedWeight;
      Space.Formulae[Number].Link = std::move(F);
      break;
    }
  }
}
