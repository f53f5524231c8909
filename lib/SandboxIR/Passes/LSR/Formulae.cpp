//===- Formulae.cpp - The ways to compute each use ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formulae.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;
using namespace sandboxir::lsr;

/// An index costs an access a little time, though no instruction.
static constexpr Cost IndexPenaltyDivisor = 64;

int64_t sandboxir::lsr::getSiteOffset(const Formula &F, const Candidate &C,
                                      const UseGroup &G, const Site &S,
                                      const DominatorTree &DT) {
  int64_t StepsBehind =
      C.isIncrementedAt(G.Sites[0], DT) - C.isIncrementedAt(S, DT);
  int64_t Offset =
      wrappingAdd(wrappingAdd(F.Offset, S.Offset),
                  wrappingMul(StepsBehind, G.Wanted.Step.getConstant()));
  return SignExtend64(Offset, G.Wanted.getWidth());
}

namespace {

/// Finds the formulae of one group in terms of one counter.
class FormulaFinder {
public:
  FormulaFinder(const LoopView &View, SearchSpace &Space, const UseGroup &G,
                unsigned Number, SmallVectorImpl<Formula> &Found)
      : View(View), Machine(View.Machine), Registers(Space.Registers), G(G),
        C(Space.Counters[Number]), Number(Number), Found(Found),
        IsIncremented(C.isIncrementedAt(G.Sites[0], View.DT)),
        Start(IsIncremented ? C.Counter.Start + C.Counter.Step
                            : C.Counter.Start) {}

  void addSums();
  void addLimit(const Distance &D);

private:
  void addSum(Formula F, const Linear &Base, const SCEV *Pointer);
  unsigned countSharedInstructions(const Formula &F) const;
  void priceAddresses(Formula &F) const;
  void priceValues(Formula &F) const;
  void priceBound(Formula &F);
  Cost getCompareCost() const {
    bool IsInBranch =
        Machine.branchesCompare() && G.Sites[0].Position->isTerminator();
    return IsInBranch ? 0 : G.SharedWeight;
  }

  const LoopView &View;
  const sandboxir::lsr::Target &Machine;
  RegisterTable &Registers;
  const UseGroup &G;
  const Candidate &C;
  unsigned Number;
  SmallVectorImpl<Formula> &Found;
  bool IsIncremented;
  /// The counter as the first site sees it in the first iteration.
  Linear Start;
};

} // namespace

unsigned FormulaFinder::countSharedInstructions(const Formula &F) const {
  unsigned Count =
      !Machine.isTruncateFree(C.Counter.getWidth(), G.Wanted.getWidth());
  bool HasBase = F.Base != None;
  if (F.Multiplier != None)
    return Count + Machine.MultiplyCost + Machine.isTwoAddress() + HasBase;
  if (HasBase && Machine.canAddScaled(F.Scale))
    return Count + 1;
  if (HasBase && F.Scale == -1)
    return Count + 1 + Machine.isTwoAddress();
  return Count + Machine.getMultiplyCost(F.Scale) + HasBase;
}

void FormulaFinder::priceAddresses(Formula &F) const {
  int64_t Scale = F.Base == None ? 0 : F.Scale * F.BaseScale;
  auto Fits = [&](const Site &S, int64_t IndexScale) {
    return Machine.isLegalAddress(S.Memory, IndexScale,
                                  getSiteOffset(F, C, G, S, View.DT));
  };
  F.IsFolded = F.Multiplier == None &&
               all_of(G.Sites, [&](const Site &S) { return Fits(S, Scale); });
  if (!F.IsFolded)
    F.Price += countSharedInstructions(F) * G.SharedWeight;
  for (const Site &S : G.Sites) {
    if (F.IsFolded && Scale != 0)
      F.Price += S.Weight / IndexPenaltyDivisor;
    else if (!F.IsFolded && !Fits(S, 0))
      F.Price += S.Weight;
  }

  const Site &First = G.Sites[0];
  if (Scale == 0 && F.Offset == 0 && !IsIncremented &&
      C.Counter.Step.isConstant() &&
      First.Position->getParent() == C.Increment->getParent() &&
      Machine.canPostIncrement(First.Memory, C.Counter.Step.getConstant()))
    F.Price -= First.Weight;
}

void FormulaFinder::priceValues(Formula &F) const {
  unsigned Shared = countSharedInstructions(F);
  F.Price += Shared * G.SharedWeight;
  for (const Site &S : G.Sites) {
    int64_t Offset = getSiteOffset(F, C, G, S, View.DT);
    if (Offset != 0)
      F.Price += S.Weight * (Machine.canAddImmediate(Offset) ? 1 : 2);
    else if (Shared == 0 && isa<PHINode>(S.User) && View.L.contains(S.User))
      F.Price += S.Weight; // The PHI needs a copy of the counter.
  }
}

void FormulaFinder::priceBound(Formula &F) {
  const Test &T = *G.Condition;
  F.Price += getCompareCost() - T.Savings * View.Weight.getEntry();
  auto *Immediate = dyn_cast_or_null<ConstantInt>(T.Bound);
  if (!T.Bound ||
      (Immediate && Machine.canCompareImmediate(Immediate->getSExtValue())))
    return;
  unsigned Width = G.Wanted.getWidth();
  F.Registers.push_back(Registers.intern(
      Immediate ? Linear(Width, Immediate->getSExtValue())
                : Linear::ofAtom(View.SE.getUnknown(T.Bound), Width)));
}

void FormulaFinder::addSum(Formula F, const Linear &Base, const SCEV *Pointer) {
  if (Pointer || !Base.isZero()) {
    F.Base = Registers.intern(Base, Pointer);
    F.Registers.push_back(F.Base);
  }
  if (G.What == UseGroup::Address)
    priceAddresses(F);
  else
    priceValues(F);
  if (G.Condition)
    priceBound(F);
  if (F.BaseScale == 1 || F.IsFolded)
    Found.push_back(std::move(F));
}

void FormulaFinder::addSums() {
  const Affine &Wanted = G.Wanted;
  unsigned Width = Wanted.getWidth();
  if (C.Counter.getWidth() < Width)
    return;
  if (!Wanted.Step.isConstant() && any_of(G.Sites, [&](const Site &S) {
        return C.isIncrementedAt(S, View.DT) != IsIncremented;
      }))
    return;

  Formula F;
  F.Counter = Number;
  Linear Step = C.Counter.Step.truncate(Width);
  Linear Rest;
  if (std::optional<int64_t> Ratio = Wanted.Step.ratioTo(Step)) {
    F.Scale = *Ratio;
    Rest = Wanted.Start - Start.truncate(Width) * F.Scale;
  } else if (Step == Linear(Width, 1)) {
    F.Multiplier = Registers.intern(Wanted.Step);
    F.Registers.push_back(F.Multiplier);
    Rest = Wanted.Start - Start.truncate(Width).times(Wanted.Step, View.SE);
  } else {
    return;
  }
  if (C.Counter.Pointer && (F.Scale != 1 || F.Multiplier != None))
    return;

  // A pointer must stay derived from its own: if the counter is not, the base
  // has to be.
  bool IsOwnPointer = Wanted.Pointer && Wanted.Pointer == C.Counter.Pointer;
  const SCEV *Pointer = IsOwnPointer ? nullptr : Wanted.Pointer;
  Linear Variable = Rest.withoutConstant();
  Formula WithImmediate = F;
  WithImmediate.Offset = Rest.getConstant();
  addSum(WithImmediate, Variable, Pointer);
  if (Rest.getConstant() != 0 && (!Variable.isZero() || Found.back().Price > 0))
    addSum(F, Rest, Pointer);

  // Rows that lie one, two and four strides away share one register.
  if (!IsOwnPointer || G.What != UseGroup::Address || Variable.isZero())
    return;
  for (int64_t Scale : {2, 4, 8}) {
    WithImmediate.BaseScale = Scale;
    if (std::optional<Linear> Unit = Variable.dividedBy(Scale))
      addSum(WithImmediate, *Unit, nullptr);
  }
}

/// For a compare of pointers, best the one that \p Sum is based on.
static const SCEV *choosePointer(const Linear &Sum, const SCEV *Fallback) {
  for (auto [Atom, Factor] : Sum.terms())
    if (Factor == 1 && Atom->getType() == Fallback->getType())
      return Atom;
  return Fallback;
}

void FormulaFinder::addLimit(const Distance &D) {
  unsigned Width = D.Left.getWidth(), CounterWidth = C.Counter.getWidth();
  if (CounterWidth < Width)
    return;
  std::optional<int64_t> Ratio =
      getSafeRatio(D, C.Counter.Step.truncate(Width));
  if (!Ratio)
    return;
  Linear Last = Start.truncate(Width) - D.Left.Start * *Ratio;
  bool IsWhole = CounterWidth == Width;

  Formula F;
  F.What = Formula::Limit;
  F.Counter = Number;
  F.Base = Registers.intern(Last, C.Counter.Pointer && IsWhole
                                      ? choosePointer(Last, C.Counter.Pointer)
                                      : nullptr);
  if (!Last.isConstant() || !Machine.canCompareImmediate(Last.getConstant()))
    F.Registers.push_back(F.Base);
  bool UsesFlags =
      Last.isZero() && IsWhole && C.Increment == G.Sites[0].Position;
  F.Price = UsesFlags ? 0 : getCompareCost();
  if (!Machine.isTruncateFree(CounterWidth, Width))
    F.Price += G.SharedWeight;
  Found.push_back(std::move(F));
}

SearchSpace::SearchSpace(const LoopView &View, const Inductions &Values,
                         std::vector<UseGroup> AllGroups,
                         unsigned MaxCandidates)
    : Groups(std::move(AllGroups)), Registers(View, Values) {
  for (const Candidate &C :
       proposeCandidates(View, Values, Groups, MaxCandidates)) {
    const Linear &Step = C.Counter.Step;
    bool IsImmediate =
        Step.isConstant() && View.Machine.canAddImmediate(Step.getConstant());
    // A start that is at hand still has to be copied.
    unsigned Setup = std::max(Registers.countInstructions(C.Counter.Start), 1U);
    Counters.push_back({C,
                        View.Weight.get(C.Increment->getParent()) +
                            Setup * View.Weight.getEntry(),
                        IsImmediate ? None : Registers.intern(Step)});
  }

  for (const UseGroup &G : Groups) {
    auto &ByCounter = Formulae.emplace_back().ByCounter;
    ByCounter.resize(Counters.size());
    for (unsigned Number = 0; Number < Counters.size(); ++Number) {
      FormulaFinder Finder(View, *this, G, Number, ByCounter[Number]);
      if (G.Condition)
        for (const Distance &D : G.Condition->Distances)
          Finder.addLimit(D);
      Finder.addSums();
    }
  }
  addChainLinks(View, *this);
  narrow(*this);
}
