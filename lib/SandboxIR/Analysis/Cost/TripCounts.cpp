//===- TripCounts.cpp - How often a loop goes round -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TripCounts.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using namespace PatternMatch;

/// An outer loop is as long in every scenario, or else the longest would
/// outweigh the others by its length squared.
static constexpr double AssumedOuterTrips = 32;
/// A loop in a nest tends to be shorter than one that stands alone.
static constexpr double LongestNestedTrips = 523;

namespace {
/// A compare, of which one side or both move with a loop's iterations.
struct Counter {
  const BranchInst *Branch;
  const ICmpInst *Test;
  bool ExitsIfTrue;
  /// What its sides depend on, those of a side that stands still first.
  SmallVector<const Value *, 4> Leaves;
  unsigned NumBoundLeaves = 0;
  SmallVector<const PHINode *, 4> Phis;
};

/// The left side of a compare less its right, in the first iteration.
struct Gap {
  PerScenario<double> First, Step;
  Sampled Left, Right;

  /// The iterations until it has closed, as a real number.
  double getTrips(unsigned S) const {
    return Step[S] == 0 ? 0 : 1 - First[S] / Step[S];
  }
};
} // namespace

static std::optional<Counter> matchCounter(const FlowGraph &Graph, unsigned L,
                                           Evaluator &Values, Counter C) {
  auto IsInside = [&](const Value *V) {
    const auto *I = dyn_cast<Instruction>(V);
    return I && Graph.contains(L, I->getParent());
  };
  bool Moves = false;
  for (const Value *Side : C.Test->operand_values()) {
    Evaluator::Reads Read;
    Values.get(Side, Read);
    // A bound that is loaded again and again is taken to stay the same.
    for (const Value *Leaf : Read.Leaves)
      if (IsInside(Leaf) && (!isa<LoadInst>(Leaf) ||
                             IsInside(cast<LoadInst>(Leaf)
                                          ->getPointerOperand()
                                          ->stripInBoundsConstantOffsets())))
        return std::nullopt;
    bool SideMoves = false;
    for (const PHINode *Phi : Read.Phis) {
      if (Phi->getParent() == Graph.getHeader(L))
        SideMoves = true;
      else if (IsInside(Phi) && Phi->getNumIncomingValues() > 1)
        return std::nullopt;
      else
        C.Phis.push_back(Phi);
    }
    C.Leaves.insert(SideMoves ? C.Leaves.end() : C.Leaves.begin(),
                    Read.Leaves.begin(), Read.Leaves.end());
    C.NumBoundLeaves += SideMoves ? 0 : Read.Leaves.size();
    Moves |= SideMoves;
  }
  return Moves ? std::optional(std::move(C)) : std::nullopt;
}

static SmallVector<Counter, 1> findCounters(const FlowGraph &Graph, unsigned L,
                                            Evaluator &Values) {
  constexpr unsigned MaxTests = 8;
  SmallVector<Counter, 1> Counters;
  for (unsigned Block : Graph.loops()[L].Members) {
    const auto *Branch =
        dyn_cast_or_null<BranchInst>(Graph.blocks()[Block]->getTerminator());
    if (Graph.getLoopOf(Block) != L || !Branch || !Branch->isConditional())
      continue;
    bool ExitsIfTrue = !Graph.contains(L, Branch->getSuccessor(0));
    if (ExitsIfTrue != Graph.contains(L, Branch->getSuccessor(1)))
      continue;
    SmallVector<Value *, 4> Tests = {Branch->getCondition()};
    for (unsigned N = 0; N != Tests.size() && N != MaxTests; ++N) {
      Value *A = nullptr, *B = nullptr;
      if (ExitsIfTrue ? match(Tests[N], m_LogicalOr(m_Value(A), m_Value(B)))
                      : match(Tests[N], m_LogicalAnd(m_Value(A), m_Value(B))))
        Tests.append({A, B});
      else if (const auto *Test = dyn_cast<ICmpInst>(Tests[N]))
        if (std::optional<Counter> C = matchCounter(
                Graph, L, Values, {Branch, Test, ExitsIfTrue, {}, 0, {}}))
          Counters.push_back(std::move(*C));
    }
  }
  return Counters;
}

static Gap measureGap(const Counter &C, unsigned L, Evaluator &Values) {
  Gap Result;
  auto Subtract = [&](int64_t Iteration) {
    Values.setIteration(L, always(Iteration), Sampled::Known);
    Result.Left = Values.get(C.Test->getOperand(0));
    Result.Right = Values.get(C.Test->getOperand(1));
    return tabulate([&](unsigned S) {
      return double(Result.Left.Values[S]) - double(Result.Right.Values[S]);
    });
  };
  PerScenario<double> Second = Subtract(1);
  Result.First = Subtract(0);
  Result.Step =
      tabulate([&](unsigned S) { return Second[S] - Result.First[S]; });
  return Result;
}

static std::optional<double> getProfiledTrips(const Counter &C) {
  uint64_t Exits = 0, Stays = 0;
  if (!extractBranchWeights(*C.Branch, Exits, Stays) || Exits + Stays == 0)
    return std::nullopt;
  if (!C.ExitsIfTrue)
    std::swap(Exits, Stays);
  return 1 + double(Stays) / double(std::max<uint64_t>(Exits, 1));
}

PerScenario<double> getAssumedTrips(const FlowGraph &Graph, unsigned L) {
  if (!Graph.loops()[L].IsInnermost)
    return always(AssumedOuterTrips);
  PerScenario<double> Trips = AssumedTrips;
  if (Graph.loops()[L].Parent != FlowGraph::Outside)
    Trips.back() = LongestNestedTrips;
  return Trips;
}

/// Whether \p C counts a loop that takes over from a vector loop, or runs in
/// its place when a check fails.
static bool isRemainder(const Counter &C) {
  return any_of(
      C.Phis, [](const PHINode *Phi) { return isFallback(*Phi->getParent()); });
}

/// The trip count to aim for. A loop that seems to have been unrolled or
/// vectorized does the assumed number of iterations in fewer.
static PerScenario<double> getWantedTrips(const FlowGraph &Graph, unsigned L,
                                          const Counter &C, double Step) {
  constexpr double MaxUnrollCount = 8;
  if (std::optional<double> Trips = getProfiledTrips(C))
    return always(*Trips);
  Step = std::abs(Step);
  bool IsUnrolled =
      C.Test->getOperand(0)->getType()->isIntegerTy() && Step > 1 &&
      (Step <= MaxUnrollCount ||
       (isMarkedVectorized(*Graph.getHeader(L)) && !isRemainder(C)));
  PerScenario<double> Trips = getAssumedTrips(Graph, L);
  return tabulate(
      [&](unsigned S) { return Trips[S] / (IsUnrolled ? Step : 1); });
}

/// The values that \p V can be given, as far as they are not negative.
static std::pair<double, double> findLimits(const Value *V) {
  constexpr unsigned MaxUsers = 16;
  if (V->getType()->isPointerTy())
    return {0, 0x1p52};
  ConstantRange Range = computeConstantRange(V, /*ForSigned=*/false);
  if (!isa<Constant>(V) && !V->hasNUsesOrMore(MaxUsers + 1))
    for (const User *U : V->users())
      if (const auto *Test = dyn_cast<ICmpInst>(U))
        if (const auto *Limit = dyn_cast<ConstantInt>(Test->getOperand(1));
            Limit && Test->hasOneUse() && isa<AssumeInst>(Test->user_back()))
          Range = Range.intersectWith(ConstantRange::makeExactICmpRegion(
              Test->getPredicate(), Limit->getValue()));
  unsigned Width = Range.getBitWidth();
  ConstantRange Positive = Range.intersectWith(ConstantRange::getNonEmpty(
      APInt::getZero(Width), APInt::getSignedMinValue(Width)));
  if (Positive.isEmptySet())
    return {0, 0};
  auto Limit = [](const APInt &X) { return X.getLimitedValue(1ULL << 52); };
  return {Limit(Positive.getUnsignedMin()), Limit(Positive.getUnsignedMax())};
}

/// Chooses the free inputs of \p C. Unless \p MayMiss, it does so only if the
/// trip count grows or shrinks with one of them, and can thus be met.
static void chooseInputs(const FlowGraph &Graph, unsigned L, const Counter &C,
                         Evaluator &Values, Inputs &Given, bool MayMiss) {
  constexpr int64_t OtherFactor = 16, MaxPlausible = 1 << 26;
  Values.forget();
  SmallVector<const Value *, 4> Free;
  for (auto [N, Leaf] : enumerate(C.Leaves)) {
    if (Given.Chosen.contains(Leaf))
      continue;
    Free.push_back(Leaf);
    PerScenario<int64_t> Usual = Values.get(Leaf).Values;
    if (N < C.NumBoundLeaves && Leaf->getType()->isIntegerTy())
      Usual = always(OtherFactor);
    Given.Chosen[Leaf] = Usual;
  }
  if (Free.empty())
    return;

  auto Try = [&](const Value *Leaf, const PerScenario<int64_t> &X) {
    Given.Chosen[Leaf] = X;
    return measureGap(C, L, Values);
  };
  for (const Value *Leaf : Free) {
    PerScenario<int64_t> Usual = Given.Chosen[Leaf];
    bool IsPointer = Leaf->getType()->isPointerTy();
    // The end of a range of addresses is sought near its start.
    int64_t Origin = IsPointer ? Usual[0] : 0;
    for (const Value *Other : C.Leaves)
      if (IsPointer && Other != Leaf && Other->getType()->isPointerTy())
        Origin = Given.Chosen[Other][0];
    int64_t Stride =
        IsPointer || Leaf->getType()->getIntegerBitWidth() >= 16 ? 4096 : 32;
    Gap Near = Try(Leaf, always(Origin + Stride));
    Gap Far = Try(Leaf, always(Origin + 2 * Stride));
    Given.Chosen[Leaf] = Usual;
    if (Near.Step != Far.Step || Near.Step[0] == 0 ||
        Near.First[0] == Far.First[0] || Near.getTrips(0) > 0x1p32)
      continue;
    PerScenario<double> Wanted = getWantedTrips(Graph, L, C, Near.Step[0]);
    // In a triangular nest, the outer count is also that of the inner loop.
    if (!Graph.loops()[L].IsInnermost && !getProfiledTrips(C) &&
        any_of(Graph.getHeader(L)->phis(),
               [&](auto &Phi) { return Given.Steering.contains(&Phi); }))
      Wanted = AssumedTrips;
    std::pair<double, double> Limits = findLimits(Leaf);
    // A factor of 0 would stop every loop that shares it.
    if (Far.getTrips(0) > Near.getTrips(0))
      Limits.first = std::clamp(1.0, Limits.first, Limits.second);
    PerScenario<int64_t> Solution = tabulate([&](unsigned S) -> int64_t {
      double Growth = Far.getTrips(S) - Near.getTrips(S);
      double Strides =
          Growth == 0 ? 0 : 1 + (Wanted[S] - Near.getTrips(S)) / Growth;
      return std::llround(
          std::clamp(Origin + Stride * Strides, Limits.first, Limits.second));
    });
    // A huge value only fits because the count has wrapped round.
    if (!IsPointer && !getProfiledTrips(C) && Solution[0] > MaxPlausible)
      continue;
    // In min(Leaf, Other), the probes may lie beyond Other. The count is then
    // not linear in Leaf, and the solution leaves the loop no iterations.
    if (Free.size() > 1 && Solution.back() == Limits.first &&
        Try(Leaf, Solution).getTrips(NumScenarios - 1) < Wanted.back() / 2 &&
        Far.getTrips(0) > Near.getTrips(0)) {
      Given.Chosen[Leaf] = Usual;
      continue;
    }
    Given.Chosen[Leaf] = Solution;
    for (const Value *Other : Free)
      if (Other != Leaf)
        Given.Arbitrary.insert(Other);
    return;
  }

  if (!MayMiss) {
    for (const Value *Leaf : Free)
      Given.Chosen.erase(Leaf);
    return;
  }
  // The count is bounded, as by a minimum or a mask. It takes what comes.
  if (const Value *Leaf = Free.front(); Leaf->getType()->isIntegerTy()) {
    PerScenario<double> Wanted = getWantedTrips(Graph, L, C, 1);
    std::pair<double, double> Limits = findLimits(Leaf);
    Given.Chosen[Leaf] = tabulate([&](unsigned S) -> int64_t {
      return std::llround(std::clamp(Wanted[S], Limits.first, Limits.second));
    });
  }
}

void chooseInputs(const FlowGraph &Graph, Inputs &Given, const DataLayout &DL) {
  SmallVector<unsigned, 8> Order;
  // The time goes into the innermost loops, so their counts matter most.
  for (bool IsInnermost : {true, false})
    for (unsigned L = Graph.loops().size(); --L;)
      if (Graph.loops()[L].IsInnermost == IsInnermost)
        Order.push_back(L);
  Evaluator Values(Graph, Given, DL);
  SmallVector<std::pair<unsigned, Counter>, 4> Counters;
  for (unsigned L : Order)
    for (Counter &C : findCounters(Graph, L, Values)) {
      Given.Steering.insert(C.Phis.begin(), C.Phis.end());
      Counters.emplace_back(L, std::move(C));
    }
  // What is left of a vectorized loop is still the scalar loop. It goes before
  // its vector forms, so that the inputs are those of the scalar function.
  for (auto *Begin = Counters.begin(); Begin != Counters.end();) {
    auto *End = std::find_if(Begin + 1, Counters.end(), [](const auto &Next) {
      return !isRemainder(Next.second);
    });
    if (!getProfiledTrips(Begin->second) &&
        isMarkedVectorized(*Graph.getHeader(Begin->first)))
      std::reverse(Begin, End);
    Begin = End;
  }
  for (const auto &[L, C] : Counters)
    chooseInputs(Graph, L, C, Values, Given, /*MayMiss=*/false);
  for (const auto &[L, C] : Counters)
    chooseInputs(Graph, L, C, Values, Given, /*MayMiss=*/true);
  for (const Counter &C : make_second_range(Counters))
    if (C.Leaves.size() == 1)
      Given.Arbitrary.erase(C.Leaves.front());
}

/// How often the header runs until \p C ends the loop, or 0 if it never does.
static double countTrips(const Counter &C, const Gap &G, unsigned S) {
  CmpInst::Predicate Exit =
      C.ExitsIfTrue ? C.Test->getPredicate() : C.Test->getInversePredicate();
  if (ICmpInst::compare(APInt(64, G.Left.Values[S]),
                        APInt(64, G.Right.Values[S]), Exit))
    return 1;
  double Trips = G.getTrips(S);
  // A narrow counter may have to wrap round.
  if (unsigned Width = C.Test->getOperand(0)->getType()->getScalarSizeInBits();
      Trips < 1 && G.Step[S] != 0 && Width && Width <= 16)
    Trips += double(1 << Width) / std::abs(G.Step[S]);
  if (Trips < 1)
    return 0;
  return CmpInst::isTrueWhenEqual(Exit) ? std::ceil(Trips)
                                        : std::floor(Trips) + 1;
}

std::optional<CountedExit>
findCountedExit(const FlowGraph &Graph, unsigned L, Evaluator &Values,
                SmallPtrSetImpl<const BasicBlock *> &Counted) {
  std::optional<CountedExit> First;
  for (const Counter &C : findCounters(Graph, L, Values)) {
    Gap G = measureGap(C, L, Values);
    if (G.Step == always(0.0))
      continue;
    PerScenario<double> Trips = getWantedTrips(Graph, L, C, G.Step[0]);
    if (G.Left.Basis != Sampled::Guess && G.Right.Basis != Sampled::Guess)
      Trips = tabulate([&](unsigned S) { return countTrips(C, G, S); });
    // A count makes no sense in a scenario in which a guard skips the loop.
    // It is then negative, or has wrapped round and dwarfs the longest one's.
    constexpr double MinWrapped = 1 << 16, SurelyWrapped = 1 << 26;
    bool MayWrap = !C.Leaves.empty() && !getProfiledTrips(C);
    // A vector loop must be judged as its scalar loop is, by the elements.
    double Lanes = isMarkedVectorized(*Graph.getHeader(L)) && !isRemainder(C) &&
                           C.Test->getOperand(0)->getType()->isIntegerTy()
                       ? std::abs(G.Step[0])
                       : 1;
    for (double &Count : reverse(Trips))
      if (Count < 1 || (MayWrap && (Count * Lanes > SurelyWrapped ||
                                    (Count * Lanes > MinWrapped &&
                                     Count > 16 * Trips.back()))))
        Count = 1;
    if (C.Test == C.Branch->getCondition())
      Counted.insert(C.Branch->getParent());
    if (!First)
      First = CountedExit{C.Branch->getParent(), Trips};
    for (auto [Least, Count] : zip_equal(First->Trips, Trips))
      Least = std::min(Least, Count);
  }
  return First;
}

CounterSummary summarizeCounter(const BasicBlock &BB) {
  constexpr unsigned MaxIncrements = 256;
  const auto *Branch = dyn_cast_or_null<BranchInst>(BB.getTerminator());
  const auto *Test = Branch && Branch->isConditional()
                         ? dyn_cast<ICmpInst>(Branch->getCondition())
                         : nullptr;
  if (!Test)
    return {};
  // Goes back through additions of constants, and adds them up.
  auto Strip = [&](const Value *V, uint64_t &Sum) {
    for (unsigned N = 0; N != MaxIncrements; ++N) {
      const auto *I = dyn_cast<Instruction>(V);
      if (!I || I->getNumOperands() != 2 ||
          !isa<AddOperator, SubOperator, GetElementPtrInst>(I))
        break;
      const auto *C = dyn_cast<ConstantInt>(I->getOperand(1));
      if (!C)
        break;
      Sum += C->getValue().abs().getLimitedValue();
      V = I->getOperand(0);
    }
    return V;
  };
  for (unsigned Side : {0, 1}) {
    uint64_t Ignored = 0;
    const auto *Phi = dyn_cast<PHINode>(Strip(Test->getOperand(Side), Ignored));
    if (!Phi || Phi->getNumIncomingValues() != 2)
      continue;
    for (unsigned Back : {0, 1})
      if (uint64_t Step = 0; Strip(Phi->getIncomingValue(Back), Step) == Phi)
        return {Step, Phi->getIncomingValue(!Back), Test->getOperand(!Side)};
  }
  return {};
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
