//===- Compares.cpp - The forms that a compare can take -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Any equality is a distance from zero, which any variable of the same step can
// measure. An exit test can be restated more freely, because nothing follows
// the iteration in which it first fires: it may count iterations, in a wider
// type or in larger steps, so long as the counter cannot wrap round to its last
// value early.
//
//===----------------------------------------------------------------------===//

#include "Uses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace sandboxir::lsr;
using namespace llvm::PatternMatch;

namespace {

/// A compare that alone decides, in every iteration, whether to leave.
class ExitTest {
public:
  ExitTest(const LoopView &View, const Inductions &Values, BranchInst &Branch)
      : View(View), Values(Values), Branch(Branch),
        MaxCount(View.Trips.getMaxExitCount(Branch.getParent())) {}

  bool leavesIfTrue() const { return !View.L.contains(Branch.getSuccessor(0)); }
  uint64_t getMaxStep(unsigned Width) const;
  std::optional<Distance> widen(const Affine &Left) const;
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
  return View.L.getExitingBlock() && View.alwaysMovesOn();
}

/// For a loop's only exit, SCEV rounds the way to the bound up to whole steps
/// and trusts the counter's flags that this cannot wrap. They promise no such
/// thing if a call can end the loop long before.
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
  APInt Way = IsSigned
                  ? SE.getSignedRangeMax(High) - SE.getSignedRangeMin(Low)
                  : SE.getUnsignedRangeMax(High) - SE.getUnsignedRangeMin(Low);
  return Way.ugt(maxUIntN(Step.getWidth()) - magnitude(Step.getConstant()));
}

/// An access that every iteration makes stays within one object, so its stride
/// times the count cannot wrap. That says nothing about this test's count if
/// the loop can end in some other way.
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

/// The distance that begins at \p Total, an unsigned number, and shrinks to
/// zero by the size of \p Step.
Distance ExitTest::extend(const Linear &Total, int64_t Step) const {
  unsigned Narrow = Total.getWidth();
  unsigned Width = std::max(Narrow, View.getIndexWidth());
  auto Size = static_cast<int64_t>(magnitude(Step));
  // A count is mostly `n - 1`, and `n` is at hand.
  bool HasRoom = MaxCount && *MaxCount < maxUIntN(Narrow) / Size;
  int64_t Bias = HasRoom ? Size : 0;
  Linear Wide = (Total + Bias).extend(Width, false, View.SE) + -Bias;
  uint64_t ByType = maxUIntN(Width) / maxUIntN(Narrow);
  return {{Step > 0 ? Wide * -1 : Wide, {Width, Step}},
          std::max(ByType, getMaxStep(Width))};
}

std::optional<Distance> ExitTest::widen(const Affine &Left) const {
  int64_t Step = Left.Step.getConstant();
  if (Left.getWidth() >= View.getIndexWidth() || !Left.Step.isConstant() ||
      !isPowerOf2_64(magnitude(Step)) ||
      View.SE.getMinTrailingZeros(Left.Start.toSCEV(View.SE)) <
          Log2_64(magnitude(Step)))
    return std::nullopt;
  return extend(Step > 0 ? Left.Start * -1 : Left.Start, Step);
}

std::optional<Distance> ExitTest::countIterations() const {
  if (!MaxCount)
    return std::nullopt;
  if (unsigned Exact = View.Trips.get(View.L).Exact;
      Exact && View.L.getExitingBlock() && isUIntN(View.getIndexWidth(), Exact))
    return extend({View.getIndexWidth(), Exact - 1}, 1);
  std::optional<Linear> Count =
      Values.adopt(View.SE.getExitCount(&View.L, Branch.getParent()));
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

/// A value that counts up by one from `first` equals max(first, n) when it
/// first is at least `n`.
static void dropMax(const Inductions &Values, const Affine &Counter, Test &T) {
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
sandboxir::lsr::describeCompare(const LoopView &View, const Inductions &Values,
                                ICmpInst &Cmp) {
  Value *LHS = Cmp.getOperand(0), *RHS = Cmp.getOperand(1);
  Test T{Cmp.getPredicate()};
  if (!Values.contains(LHS)) {
    std::swap(LHS, RHS);
    T.Predicate = Cmp.getSwappedPredicate();
  }
  if (!Values.contains(LHS))
    return std::nullopt;
  Affine Wanted = *Values.get(LHS);
  std::optional<Affine> Other = Values.get(RHS);
  if (!Other)
    return std::nullopt;
  Affine Left{Wanted.Start - Other->Start, Wanted.Step - Other->Step};
  if (View.L.isLoopInvariant(RHS))
    T.Bound = RHS;
  else if (Cmp.isEquality() && Left.varies())
    Wanted = Left;
  else
    return std::nullopt;

  if (Cmp.isEquality()) {
    T.Distances.push_back({Left});
    T.IsTrueAtZero = T.Predicate == CmpInst::ICMP_EQ;
  }
  Instruction *Position = &Cmp;
  if (BranchInst *Branch = getExitBranch(View, Cmp)) {
    Position = Branch;
    ExitTest Exit(View, Values, *Branch);
    std::optional<Distance> Wide, Counted;
    if (!Cmp.isEquality()) {
      T.IsTrueAtZero = Exit.leavesIfTrue();
      if (!Exit.countMayWrap(LHS, RHS, Left.Step, Cmp.isSigned()))
        Counted = Exit.countIterations();
    } else if (T.IsTrueAtZero == Exit.leavesIfTrue()) {
      T.Distances[0].MaxStep = Exit.getMaxStep(Left.getWidth());
      Wide = Exit.widen(Left);
      if (!isUnit(Left.Step))
        Counted = Exit.countIterations();
      dropMax(Values, Wanted, T);
    }
    for (const std::optional<Distance> &D : {Wide, Counted})
      if (D)
        T.Distances.push_back(*D);
  }

  Cost Weight = View.Weight.get(Position->getParent());
  Site Only{&Cmp, 0, Position, 0, /*IsLate=*/true, Weight};
  return UseGroup{UseGroup::Compare, Wanted, {Only}, Weight, std::move(T)};
}
