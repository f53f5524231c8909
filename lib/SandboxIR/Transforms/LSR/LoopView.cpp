//===- LoopView.cpp - One loop and the analyses of it ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopView.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace sandboxir::lsr;

bool LoopView::isInOwnBody(const BasicBlock *BB) const {
  return LI.getLoopFor(BB) == &L;
}

bool LoopView::runsEveryIteration(const BasicBlock *BB) const {
  return isInOwnBody(BB) && DT.dominates(BB, Latch);
}

bool LoopView::mayHang() const {
  auto MayBeEndless = [&](const Loop *Inner) {
    return Inner != &L && !Trips.get(*Inner).IsFinite;
  };
  return any_of(L.getLoopsInPreorder(), MayBeEndless) ||
         containsIrreducibleCFG<const BasicBlock *>(Blocks, LI);
}

bool LoopView::alwaysMovesOn() const {
  return SE.loopHasNoAbnormalExits(&L) && !mayHang();
}
