//===- Compares.cpp - The forms that a compare can take -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An equality test is a distance compared with zero, and any IV with the same
// step can measure that distance. An exit test can be rewritten more freely,
// because nothing runs after the iteration in which it exits. It may use a
// wider IV or a larger step, as long as that IV cannot wrap around to its final
// value early.
//
//   %next = add i64 %i, 1                 %p.next = getelementptr i8, %p, 4
//   %done = icmp eq i64 %next, %n   =>    %done = icmp eq ptr %p.next, %end
//
//===----------------------------------------------------------------------===//

#include "Uses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

using namespace PatternMatch;

namespace {

/// A compare that alone decides, in every iteration, whether to leave.
class ExitTest {
public:
  ExitTest(const LoopView &View, const Inductions &Values, BranchInst &Branch)
      : View(View), Values(Values), Branch(Branch),
        MaxCount(View.Trips.getMaxExitCount(Branch.getParent())) {}

  bool leavesIfTrue() const { return !View.L.contains(Branch.getSuccessor(0)); }
  uint64_t getMaxStep(unsigned Width) const;
  std::optional<Distance> widen(const Affine &Diff) const;
  std::optional<Distance> countIterations() const;
  bool countMayWrap(Value *Counter, Value *Bound, const Linear &Step,
                    bool IsSigned) const;

private:
  bool isOnlyWayToEnd() const;
  uint64_t findLargestStride(unsigned Width) const;
  Distance extend(const Linear &Total, int64_t Step) const;

  const LoopView &View;
  const Inductions &Values;
  BranchInst &Branch;
  /// The test fires in this iteration at the latest.
  std::optional<uint64_t> MaxCount;
};

} // namespace

static bool isUnit(const Linear &Step) {
  return Step.isConstant() && magnitude(Step.getConstant()) == 1;
}

bool ExitTest::isOnlyWayToEnd() const {
  return View.L.getExitingBlock() && View.alwaysReachesLatchOrExit();
}

/// For a loop's only exit, ScalarEvolution rounds the distance to the bound up
/// to whole steps, and infers from the IV's flags that this does not wrap. That
/// does not follow if a call can leave the loop before the IV would wrap.
bool ExitTest::countMayWrap(Value *Counter, Value *Bound, const Linear &Step,
                            bool IsSigned) const {
  if (!MaxCount || !View.L.getExitingBlock() || isUnit(Step) ||
      isOnlyWayToEnd())
    return false;
  if (!Step.isConstant())
    return true;
  ScalarEvolution &SE = View.SE;
  const SCEV *Low = SE.getSCEV(Counter), *High = SE.getSCEV(Bound);
  if (Step.getConstant() < 0)
    std::swap(Low, High);
  APInt Span = IsSigned
                   ? SE.getSignedRangeMax(High) - SE.getSignedRangeMin(Low)
                   : SE.getUnsignedRangeMax(High) - SE.getUnsignedRangeMin(Low);
  return Span.ugt(maxUIntN(Step.getWidth()) - magnitude(Step.getConstant()));
}

/// The largest stride of an access that runs in every iteration. It stays
/// within one object, so stride times trip count cannot wrap. That bounds the
/// exit count of this test only if the loop has no other way to end.
uint64_t ExitTest::findLargestStride(unsigned Width) const {
  if (!isOnlyWayToEnd())
    return 0;
  uint64_t Largest = 0;
  for (const auto &[Pointer, A] : Values.all()) {
    uint64_t Stride = magnitude(A.Step.getConstant());
    if (!A.Pointer || A.getWidth() != Width || !A.Step.isConstant() ||
        Stride <= Largest || Stride >= uint64_t(1) << (Width - 2))
      continue;
    for (User *U : Pointer->users()) {
      auto *I = cast<Instruction>(U);
      if (getLoadStorePointerOperand(I) == Pointer && !I->isVolatile() &&
          View.runsEveryIteration(I->getParent()) &&
          !View.DL.getTypeStoreSize(I->getAccessType()).isZero())
        Largest = Stride;
    }
  }
  return Largest;
}

uint64_t ExitTest::getMaxStep(unsigned Width) const {
  uint64_t ByCount =
      MaxCount ? maxUIntN(Width) / std::max<uint64_t>(*MaxCount, 1) : 0;
  return ByCount >= maxUIntN(Width / 4)
             ? ByCount
             : std::max(ByCount, findLargestStride(Width));
}

/// A distance, at least as wide as an index, that starts at the unsigned \p
/// Total and moves towards zero by |\p Step|.
Distance ExitTest::extend(const Linear &Total, int64_t Step) const {
  unsigned Narrow = Total.getWidth();
  unsigned Width = std::max(Narrow, View.getIndexWidth());
  auto Size = static_cast<int64_t>(magnitude(Step));
  // A count is often `n - 1`. Extend `n` instead, which already exists.
  bool HasRoom = MaxCount && *MaxCount < maxUIntN(Narrow) / Size;
  int64_t Bias = HasRoom ? Size : 0;
  Linear Wide = (Total + Bias).extend(Width, false, View.SE) + -Bias;
  uint64_t ByType = maxUIntN(Width) / maxUIntN(Narrow);
  return {{Step > 0 ? Wide * -1 : Wide, {Width, Step}},
          std::max(ByType, getMaxStep(Width))};
}

std::optional<Distance> ExitTest::widen(const Affine &Diff) const {
  int64_t Step = Diff.Step.getConstant();
  if (Diff.getWidth() >= View.getIndexWidth() || !Diff.Step.isConstant() ||
      !isPowerOf2_64(magnitude(Step)) ||
      View.SE.getMinTrailingZeros(Diff.Start.toSCEV(View.SE)) <
          Log2_64(magnitude(Step)))
    return std::nullopt;
  return extend(Step > 0 ? Diff.Start * -1 : Diff.Start, Step);
}

std::optional<Distance> ExitTest::countIterations() const {
  if (!MaxCount)
    return std::nullopt;
  if (unsigned Exact = View.Trips.get(View.L).Exact;
      Exact && View.L.getExitingBlock() && isUIntN(View.getIndexWidth(), Exact))
    return extend({View.getIndexWidth(), Exact - 1}, 1);
  std::optional<Linear> Count =
      Values.convertSCEV(View.SE.getExitCount(&View.L, Branch.getParent()));
  if (!Count)
    return std::nullopt;
  return extend(*Count, 1);
}

static BranchInst *getExitBranch(const LoopView &View, ICmpInst &Cmp) {
  auto *Branch =
      Cmp.hasOneUse() ? dyn_cast<BranchInst>(Cmp.user_back()) : nullptr;
  if (!Branch || !View.runsEveryIteration(Branch->getParent()) ||
      View.L.contains(Branch->getSuccessor(0)) ==
          View.L.contains(Branch->getSuccessor(1)))
    return nullptr;
  return Branch;
}

/// Turns `i == max(first, n)` into `i >= n`, where `i` counts up by one from
/// `first`.
static void dropMax(const Inductions &Values, const Affine &Counter,
                    CompareForms &T) {
  Value *A, *B;
  if (!T.Bound || !T.Bound->hasOneUse() || Counter.Pointer ||
      Counter.Step != Linear(Counter.getWidth(), 1))
    return;
  bool IsSigned = match(T.Bound, m_SMax(m_Value(A), m_Value(B)));
  if (!IsSigned && !match(T.Bound, m_UMax(m_Value(A), m_Value(B))))
    return;
  for (auto [First, Limit] : {std::pair(A, B), std::pair(B, A)}) {
    std::optional<Affine> Start = Values.get(First);
    if (!Start || Start->Start != Counter.Start)
      continue;
    T.Predicate = IsSigned ? CmpInst::ICMP_SGE : CmpInst::ICMP_UGE;
    if (!T.IsTrueAtZero)
      T.Predicate = CmpInst::getInversePredicate(T.Predicate);
    T.Bound = Limit;
    T.Savings = 2;
    return;
  }
}

std::optional<UseGroup>
analyzeCompare(const LoopView &View, const Inductions &Values, ICmpInst &Cmp) {
  Value *LHS = Cmp.getOperand(0), *RHS = Cmp.getOperand(1);
  CompareForms T{Cmp.getPredicate()};
  if (!Values.contains(LHS)) {
    std::swap(LHS, RHS);
    T.Predicate = Cmp.getSwappedPredicate();
  }
  if (!Values.contains(LHS))
    return std::nullopt;
  Affine Rec = *Values.get(LHS);
  std::optional<Affine> Other = Values.get(RHS);
  if (!Other)
    return std::nullopt;
  Affine Diff{Rec.Start - Other->Start, Rec.Step - Other->Step};
  if (View.L.isLoopInvariant(RHS))
    T.Bound = RHS;
  else if (Cmp.isEquality() && Diff.varies())
    Rec = Diff;
  else
    return std::nullopt;

  if (Cmp.isEquality()) {
    T.Distances.push_back({Diff});
    T.IsTrueAtZero = T.Predicate == CmpInst::ICMP_EQ;
  }
  Instruction *InsertPt = &Cmp;
  if (BranchInst *Branch = getExitBranch(View, Cmp)) {
    InsertPt = Branch;
    ExitTest Exit(View, Values, *Branch);
    std::optional<Distance> Wide, Counted;
    if (!Cmp.isEquality()) {
      T.IsTrueAtZero = Exit.leavesIfTrue();
      if (!Exit.countMayWrap(LHS, RHS, Diff.Step, Cmp.isSigned()))
        Counted = Exit.countIterations();
    } else if (T.IsTrueAtZero == Exit.leavesIfTrue()) {
      T.Distances[0].MaxStep = Exit.getMaxStep(Diff.getWidth());
      Wide = Exit.widen(Diff);
      if (!isUnit(Diff.Step))
        Counted = Exit.countIterations();
      dropMax(Values, Rec, T);
    }
    for (const std::optional<Distance> &D : {Wide, Counted})
      if (D)
        T.Distances.push_back(*D);
  }

  Cost Weight = View.Weight.get(InsertPt->getParent());
  IVUse Only{&Cmp, 0, InsertPt, 0, /*IsPostInc=*/true, Weight};
  return UseGroup{UseGroup::Compare, Rec, {Only}, Weight, std::move(T)};
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
