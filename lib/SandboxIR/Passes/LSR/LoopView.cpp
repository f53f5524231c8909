//===- LoopView.cpp - One loop and the analyses of it ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopView.h"
#include "../Shared/ProofLimits.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

bool LoopView::containsDirectly(const BasicBlock *BB) const {
  return LI.getLoopFor(BB) == &L;
}

bool LoopView::runsEveryIteration(const BasicBlock *BB) const {
  return containsDirectly(BB) && DT.dominates(BB, Latch);
}

bool LoopView::alwaysReachesLatchOrExit() const {
  auto IsFinite = [&](const Loop &Inner) { return Trips.get(Inner).IsFinite; };
  return SE.loopHasNoAbnormalExits(&L) && !mayHang(L, LI, IsFinite);
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
