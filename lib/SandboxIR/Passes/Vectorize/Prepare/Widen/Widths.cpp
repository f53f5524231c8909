//===- Widths.cpp - Which loops the widener tries, and how wide -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each width costs a round of the contest, so only loops that LLVM would miss
// get any.
//
//===----------------------------------------------------------------------===//

#include "../Prepare.h"
#include "Recurrences.h"
#include "Widen.h"
#include "Widener.h"
#include "sandboxir/Vectorize/ScalarLoops.h"
#include "llvm/Analysis/IVDescriptors.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

static constexpr unsigned MaxBlocks = 32, MaxWidth = 64;
/// The most instructions, counted once for each register that they fill.
static constexpr unsigned MaxSize = 1024;

/// Whether a pragma, or an earlier vectorizer, has decided on part of \p L.
static bool isDirected(const Loop &L) {
  return any_of(L.getLoopsInPreorder(),
                [](const Loop *Part) {
                  return isForbidden(*Part) ||
                         hasVectorizeTransformation(Part) != TM_Unspecified;
                }) ||
         any_of(L.blocks(),
                [](BasicBlock *BB) { return any_of(*BB, isMarkedScalar); });
}

static bool isInduction(PHINode &Phi, ScalarEvolution &SE) {
  return SE.isSCEVable(Phi.getType()) && isa<SCEVAddRecExpr>(SE.getSCEV(&Phi));
}

/// A cheap test for what the recurrences of an innermost loop need.
static bool carriesValues(const Loop &L, ScalarEvolution &SE) {
  return any_of(L.getHeader()->phis(),
                [&](PHINode &Phi) { return !isInduction(Phi, SE); });
}

/// By how many bytes the access \p I moves in each iteration of \p L, or 0 if
/// that is no constant.
static int64_t getStep(Instruction &I, const Loop &L, ScalarEvolution &SE) {
  auto *Moving =
      dyn_cast<SCEVAddRecExpr>(SE.getSCEV(getLoadStorePointerOperand(&I)));
  auto *Step = Moving && Moving->getLoop() == &L
                   ? dyn_cast<SCEVConstant>(Moving->getOperand(1))
                   : nullptr;
  return Step && Step->getAPInt().isSignedIntN(32)
             ? Step->getAPInt().getSExtValue()
             : 0;
}

static int64_t getSize(Instruction &Access) {
  return Access.getDataLayout()
      .getTypeStoreSize(getLoadStoreType(&Access))
      .getKnownMinValue();
}

static SmallVector<Instruction *, 16> getAccesses(const Loop &L) {
  SmallVector<Instruction *, 16> Accesses;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (isa<LoadInst, StoreInst>(I))
        Accesses.push_back(&I);
  return Accesses;
}

/// Whether \p L writes an array that it walks in both directions, which LLVM
/// cannot check at run time.
static bool walksBothWays(const Loop &L, ScalarEvolution &SE) {
  constexpr unsigned Rises = 1, Falls = 2, Writes = 4;
  SmallDenseMap<const SCEV *, unsigned, 4> Uses;
  for (Instruction *I : getAccesses(L))
    if (int64_t Step = getStep(*I, L, SE))
      Uses[SE.getPointerBase(SE.getSCEV(getLoadStorePointerOperand(I)))] |=
          (Step < 0 ? Falls : Rises) | (isa<StoreInst>(I) ? Writes : 0);
  return is_contained(make_second_range(Uses), Rises | Falls | Writes) &&
         !hasPointersThatMeet(L, SE);
}

/// Whether the work that becomes vectors outweighs a serial recurrence.
static bool outweighsSerialPart(const LanePlan &Plan) {
  using namespace PatternMatch;
  constexpr int DivisionWork = 8, LeastGain = 4;
  int Gain = 0;
  for (const Recurrence &R : Plan.Recurrences)
    if (R.IsSerial)
      Gain -= int(R.Members.size());
  for (Instruction *I : Plan.Groups.front().Order) {
    if (!I->getType()->isFloatingPointTy() || !Plan.isVarying(I) ||
        isa<LoadInst>(I) || Plan.RecurrenceOf.contains(I))
      continue;
    bool Divides =
        I->getOpcode() == Instruction::FDiv || match(I, m_Sqrt(m_Value()));
    Gain += Divides ? DivisionWork : 1;
  }
  return Gain >= LeastGain;
}

bool LanePlan::isPromising() const {
  if (L.isInnermost()) {
    if (any_of(Recurrences, std::mem_fn(&Recurrence::IsSerial)))
      return outweighsSerialPart(*this);
    return any_of(Recurrences, std::mem_fn(&Recurrence::IsSpecial)) ||
           walksBothWays(L, SE);
  }
  return all_of(make_second_range(Accesses), [&](const LaneAccess &A) {
    const Loop *Inner = Loops.getLoopFor(A.I->getParent());
    if (Inner == &L || (A.Step && std::abs(*A.Step) <= MaxStride * A.Size))
      return true;
    // Loading lane by lane only beats a loop that waits for its own sums.
    return A.Stride && isa<LoadInst>(A.I) &&
           !Masked.contains(A.I->getParent()) && hasOrderedRecurrence(*Inner);
  });
}

bool gainsWhenLong(const Loop &L, ScalarEvolution &SE) {
  auto IsConsecutive = [&](Instruction *I) {
    return std::abs(getStep(*I, L, SE)) == getSize(*I);
  };
  auto IsSupported = [&](PHINode &Phi) {
    RecurrenceDescriptor Sum;
    // The analysis changes nothing.
    auto *Own = const_cast<Loop *>(&L);
    return isInduction(Phi, SE) ||
           (RecurrenceDescriptor::isReductionPHI(&Phi, Own, Sum) &&
            !Sum.getExactFPMathInst());
  };
  return L.isInnermost() && L.getLoopPreheader() &&
         !isa<SCEVConstant, SCEVCouldNotCompute>(
             SE.getBackedgeTakenCount(&L)) &&
         all_of(getAccesses(L), IsConsecutive) &&
         all_of(L.getHeader()->phis(), IsSupported);
}

/// How many lanes of the widest access in an innermost loop fill a register. A
/// plan that was not analyzed takes all to vary.
static unsigned countLanes(const LanePlan &Plan,
                           const TargetTransformInfo &TTI) {
  int64_t Widest = 0;
  for (Instruction *I : getAccesses(Plan.L))
    if ((Plan.Groups.empty() || Plan.isVarying(I)) &&
        Plan.Loops.getLoopFor(I->getParent())->isInnermost())
      Widest = std::max(Widest, getSize(*I));
  return TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
             .getFixedValue() /
         (8 * (Widest ? Widest : 4));
}

static bool combinesMasks(const Loop &L) {
  return L.getNumBlocks() > 1 || any_of(*L.getHeader(), [](Instruction &I) {
           return I.getType()->isIntegerTy(1) && !isa<CmpInst>(I);
         });
}

/// The greatest width worth trying, if \p Lanes fill a register.
static unsigned getLimit(const LanePlan &Plan, unsigned Lanes) {
  const Loop &L = Plan.L;
  unsigned Size = 0;
  for (BasicBlock *BB : L.blocks())
    Size += BB->size();
  // Back ends pack masks of several registers to combine them, and then unpack
  // them again.
  unsigned Registers = L.isInnermost() && combinesMasks(L) ? 1 : 4;
  unsigned Limit =
      std::min({MaxWidth, Registers * Lanes, Lanes * MaxSize / Size});
  if (unsigned Trips = Plan.SE.getSmallConstantMaxTripCount(&L))
    Limit = std::min(Limit, Trips);
  // An unknown stride takes a scalar register for each lane.
  constexpr unsigned MaxRows = 8;
  if (any_of(make_second_range(Plan.Accesses),
             [](const LaneAccess &A) { return A.Stride && !A.Step; }))
    Limit = std::min(Limit, MaxRows);
  return Limit;
}

SmallVector<unsigned, 3> findWidths(const Loop &L, FunctionAnalyses &FA) {
  if (L.getNumBlocks() > MaxBlocks || FA.getLLVMFunction().hasOptSize() ||
      isDirected(L))
    return {};
  ScalarEvolution &SE = FA.getSE();
  LanePlan Plan(L, FA.getLoopInfo(), SE);
  // Such a loop has a plan only after a change.
  bool IsPending =
      reloadsValue(L, SE) || (lacksMeetingCount(L, SE) && walksBothWays(L, SE));
  bool MayPay =
      !L.isInnermost() || carriesValues(L, SE) || walksBothWays(L, SE);
  if (!IsPending && !(MayPay && Plan.analyze() && Plan.isPromising()))
    return {};

  unsigned Lanes = countLanes(Plan, FA.getTTI()), Limit = getLimit(Plan, Lanes);
  SmallVector<unsigned, 3> Widths;
  for (unsigned Width = bit_floor(std::min(Lanes, Limit));
       Width > 1 && Width <= Limit; Width *= 2) {
    if (!IsPending && !findChecks(Plan, Width, FA.getAA()))
      break;
    Widths.push_back(Width);
  }
  return Widths;
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
