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
#include "llvm/IR/Instructions.h"

using namespace llvm;

static constexpr unsigned MaxLoopsInARow = 32;

/// A proof about a loop reads the branches that lead straight to it. If they
/// are the exits of earlier loops, it starts proofs about those. Each kept
/// rewrite discards them all, so a row of loops would take cubic time.
static bool endsLongRowOfLoops(const Loop &L, const LoopInfo &LI) {
  unsigned Passed = 0;
  const BasicBlock *BB = L.getLoopPredecessor();
  while (BB && Passed <= MaxLoopsInARow) {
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
  return Passed > MaxLoopsInARow;
}

bool sandboxir::mayHang(const Loop &L, const LoopInfo &LI,
                        function_ref<bool(const Loop &)> IsFinite) {
  if (any_of(L.getLoopsInPreorder(), [&](const Loop *Inner) {
        return Inner != &L && !IsFinite(*Inner);
      }))
    return true;
  LoopBlocksRPO Order(LI.getLoopFor(L.getHeader()));
  Order.perform(&LI);
  return containsIrreducibleCFG<const BasicBlock *>(Order, LI);
}

/// Whether the counter that \p Cmp tests is sure to land on its bound.
static bool landsOnBound(const ICmpInst &Cmp, ScalarEvolution &SE) {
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

/// ScalarEvolution trusts that an equality which is a loop's only exit comes
/// true before its counter wraps. It allows for a call that ends the loop
/// first, but not for an endless cycle.
static bool mayOutrunCount(const Loop &L, const LoopInfo &LI,
                           ScalarEvolution &SE) {
  const BasicBlock *Exiting = L.getExitingBlock();
  if (!Exiting)
    return false;
  const auto *Branch = dyn_cast<BranchInst>(Exiting->getTerminator());
  const auto *Cmp =
      Branch ? dyn_cast<ICmpInst>(Branch->getCondition()) : nullptr;
  if (Cmp && !Cmp->isEquality())
    return false;
  if (endsLongRowOfLoops(L, LI))
    return sandboxir::mayHang(L, LI, [](const Loop &) { return false; });
  auto IsFinite = [&](const Loop &Which) {
    return !endsLongRowOfLoops(Which, LI) &&
           isa<SCEVConstant>(SE.getConstantMaxBackedgeTakenCount(&Which));
  };
  return !(Cmp && landsOnBound(*Cmp, SE)) &&
         sandboxir::mayHang(L, LI, IsFinite) && SE.loopHasNoAbnormalExits(&L) &&
         IsFinite(L);
}

bool sandboxir::ProofLimits::allows(const Loop &L, ScalarEvolution &SE) {
  if (endsLongRowOfLoops(L, LI))
    return false;
  SmallVector<const Loop *, 8> Unknown;
  const Loop *Known = &L;
  for (; !IsMiscounted.contains(Known); Known = Known->getParentLoop())
    Unknown.push_back(Known);
  bool Doubtful = IsMiscounted.lookup(Known);
  for (const Loop *Next : reverse(Unknown))
    IsMiscounted[Next] = Doubtful = Doubtful || mayOutrunCount(*Next, LI, SE);
  return !Doubtful;
}
