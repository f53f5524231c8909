//===- ProofLimits.cpp - Where not to ask ScalarEvolution -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ProofLimits.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;

static constexpr unsigned MaxPrecedingLoops = 32;

/// To reason about a loop, ScalarEvolution reads the branches that guard it. If
/// those are the exits of earlier loops, it analyses these too. Each kept
/// rewrite clears its caches, so a long sequence of loops would take cubic
/// time.
static bool followsManyLoops(const Loop &L, const LoopInfo &LI) {
  unsigned Passed = 0;
  const BasicBlock *BB = L.getLoopPredecessor();
  while (BB && Passed <= MaxPrecedingLoops) {
    if (const BasicBlock *Pred = BB->getSinglePredecessor()) {
      BB = Pred;
      continue;
    }
    const Loop *Earlier = LI.getLoopFor(BB);
    if (!Earlier)
      break;
    BB = Earlier->getLoopPredecessor();
    ++Passed;
  }
  return Passed > MaxPrecedingLoops;
}

static bool hasIrreducibleCycle(const Loop &L, const LoopInfo &LI) {
  LoopBlocksRPO Order(LI.getLoopFor(L.getHeader()));
  Order.perform(&LI);
  return containsIrreducibleCFG<const BasicBlock *>(Order, LI);
}

bool sandboxir::mayHang(const Loop &L, const LoopInfo &LI,
                        function_ref<bool(const Loop &)> IsFinite) {
  if (any_of(L.getLoopsInPreorder(), [&](const Loop *Inner) {
        return Inner != &L && !IsFinite(*Inner);
      }))
    return true;
  return hasIrreducibleCycle(L, LI);
}

/// Whether the IV that \p Cmp tests must equal its bound at some point, and
/// cannot step over it.
static bool mustHitBound(const ICmpInst &Cmp, ScalarEvolution &SE) {
  if (!SE.isSCEVable(Cmp.getOperand(0)->getType()))
    return false;
  const auto *Distance = dyn_cast<SCEVAddRecExpr>(SE.getMinusSCEV(
      SE.getSCEV(Cmp.getOperand(0)), SE.getSCEV(Cmp.getOperand(1))));
  const auto *Step =
      Distance ? dyn_cast<SCEVConstant>(Distance->getStepRecurrence(SE))
               : nullptr;
  if (!Step)
    return false;
  APInt Size = Step->getAPInt().abs();
  return Size.isPowerOf2() &&
         SE.getMinTrailingZeros(Distance->getStart()) >= Size.logBase2();
}

/// If the only exit of a loop tests for equality, ScalarEvolution assumes that
/// it is taken before the IV wraps. That is false if the IV steps over its
/// bound and an inner cycle then runs for ever.
static bool mayExceedTripCount(const Loop &L, const LoopInfo &LI,
                               ScalarEvolution &SE) {
  const BasicBlock *Exiting = L.getExitingBlock();
  if (!Exiting)
    return false;
  const auto *Branch = dyn_cast<BranchInst>(Exiting->getTerminator());
  const auto *Cmp =
      Branch ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  if (Cmp && !Cmp->isEquality())
    return false;
  if (followsManyLoops(L, LI))
    return sandboxir::mayHang(L, LI, [](const Loop &) { return false; });
  auto IsFinite = [&](const Loop &Which) {
    return !followsManyLoops(Which, LI) &&
           isa<SCEVConstant>(SE.getConstantMaxBackedgeTakenCount(&Which));
  };
  return !(Cmp && mustHitBound(*Cmp, SE)) &&
         sandboxir::mayHang(L, LI, IsFinite) && SE.loopHasNoAbnormalExits(&L) &&
         IsFinite(L);
}

bool sandboxir::ProofLimits::allows(const Loop &L, ScalarEvolution &SE) {
  if (followsManyLoops(L, LI))
    return false;
  SmallVector<const Loop *, 8> Unknown;
  const Loop *Known = &L;
  for (; !IsMiscounted.contains(Known); Known = Known->getParentLoop())
    Unknown.push_back(Known);
  bool Doubtful = IsMiscounted.lookup(Known);
  for (const Loop *Next : reverse(Unknown))
    IsMiscounted[Next] = Doubtful =
        Doubtful || mayExceedTripCount(*Next, LI, SE);
  return !Doubtful;
}
