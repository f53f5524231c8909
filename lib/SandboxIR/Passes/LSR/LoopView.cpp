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

using namespace llvm;
using namespace sandboxir::lsr;

bool LoopView::isInOwnBody(const BasicBlock *BB) const {
  return LI.getLoopFor(BB) == &L;
}

bool LoopView::runsEveryIteration(const BasicBlock *BB) const {
  return isInOwnBody(BB) && DT.dominates(BB, Latch);
}

bool LoopView::alwaysMovesOn() const {
  auto IsFinite = [&](const Loop &Inner) { return Trips.get(Inner).IsFinite; };
  return SE.loopHasNoAbnormalExits(&L) && !mayHang(L, LI, IsFinite);
}
