//===- Formulae.cpp - The ways to compute each use ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Formulae.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// An indexed access takes no extra instruction, but is slightly slower.
static constexpr Cost IndexPenaltyDivisor = 64;

int64_t getUseOffset(const Formula &F, const Candidate &C, const UseGroup &G,
                     const IVUse &U, const DominatorTree &DT) {
  int64_t StepsBehind =
      C.isIncrementedAt(G.Uses[0], DT) - C.isIncrementedAt(U, DT);
  int64_t Offset =
      wrappingAdd(wrappingAdd(F.Offset, U.Offset),
                  wrappingMul(StepsBehind, G.Rec.Step.getConstant()));
  return SignExtend64(Offset, G.Rec.getWidth());
}

namespace {

/// Finds the formulae of one group in terms of one counter.
class FormulaFinder {
public:
  FormulaFinder(const LoopView &View, SearchSpace &Space, const UseGroup &G,
                unsigned Number, SmallVectorImpl<Formula> &Found)
      : View(View), Machine(View.Machine), Registers(Space.Registers), G(G),
        C(Space.Counters[Number]), Number(Number), Found(Found),
        IsIncremented(C.isIncrementedAt(G.Uses[0], View.DT)),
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
        Machine.branchesCompare() && G.Uses[0].InsertPt->isTerminator();
    return IsInBranch ? 0 : G.SharedWeight;
  }

  const LoopView &View;
  const Target &Machine;
  RegisterTable &Registers;
  const UseGroup &G;
  const Candidate &C;
  unsigned Number;
  SmallVectorImpl<Formula> &Found;
  bool IsIncremented;
  /// The counter as the first use sees it in the first iteration.
  Linear Start;
};

} // namespace

unsigned FormulaFinder::countSharedInstructions(const Formula &F) const {
  unsigned Count =
      !Machine.isTruncateFree(C.Counter.getWidth(), G.Rec.getWidth());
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
  auto Fits = [&](const IVUse &U, int64_t IndexScale) {
    return Machine.isLegalAddress(U.Memory, IndexScale,
                                  getUseOffset(F, C, G, U, View.DT));
  };
  F.IsFolded = F.Multiplier == None &&
               all_of(G.Uses, [&](const IVUse &U) { return Fits(U, Scale); });
  if (!F.IsFolded)
    F.Price += countSharedInstructions(F) * G.SharedWeight;
  for (const IVUse &U : G.Uses) {
    if (F.IsFolded && Scale != 0)
      F.Price += U.Weight / IndexPenaltyDivisor;
    else if (!F.IsFolded && !Fits(U, 0))
      F.Price += U.Weight;
  }

  const IVUse &First = G.Uses[0];
  if (Scale == 0 && F.Offset == 0 && !IsIncremented &&
      C.Counter.Step.isConstant() &&
      First.InsertPt->getParent() == C.Increment->getParent() &&
      Machine.canPostIncrement(First.Memory, C.Counter.Step.getConstant()))
    F.Price -= First.Weight;
}

void FormulaFinder::priceValues(Formula &F) const {
  unsigned Shared = countSharedInstructions(F);
  F.Price += Shared * G.SharedWeight;
  for (const IVUse &U : G.Uses) {
    int64_t Offset = getUseOffset(F, C, G, U, View.DT);
    if (Offset != 0)
      F.Price += U.Weight * (Machine.canAddImmediate(Offset) ? 1 : 2);
    else if (Shared == 0 && isa<PHINode>(U.User) && View.L.contains(U.User))
      F.Price += U.Weight; // The PHI needs a copy of the counter.
  }
}

void FormulaFinder::priceBound(Formula &F) {
  assert(G.Condition && "not a compare");
  const CompareForms &T = *G.Condition;
  F.Price += getCompareCost() - T.Savings * View.Weight.getEntry();
  auto *Immediate = dyn_cast_or_null<ConstantInt>(T.Bound);
  if (!T.Bound ||
      (Immediate && Machine.canCompareImmediate(Immediate->getSExtValue())))
    return;
  unsigned Width = G.Rec.getWidth();
  F.Registers.push_back(Registers.intern(
      Immediate ? Linear(Width, Immediate->getSExtValue())
                : Linear::ofAtom(View.SE.getUnknown(T.Bound), Width)));
}

void FormulaFinder::addSum(Formula F, const Linear &Base, const SCEV *Pointer) {
  if (Pointer || !Base.isZero()) {
    F.Base = Registers.intern(Base, Pointer);
    F.Registers.push_back(F.Base);
  }
  if (G.Kind == UseGroup::Address)
    priceAddresses(F);
  else
    priceValues(F);
  if (G.Condition)
    priceBound(F);
  if (F.BaseScale == 1 || F.IsFolded)
    Found.push_back(std::move(F));
}

void FormulaFinder::addSums() {
  const Affine &Rec = G.Rec;
  unsigned Width = Rec.getWidth();
  if (C.Counter.getWidth() < Width)
    return;
  if (!Rec.Step.isConstant() && any_of(G.Uses, [&](const IVUse &U) {
        return C.isIncrementedAt(U, View.DT) != IsIncremented;
      }))
    return;

  Formula F;
  F.Counter = Number;
  Linear Step = C.Counter.Step.truncate(Width);
  Linear Rest;
  if (std::optional<int64_t> Ratio = Rec.Step.ratioTo(Step)) {
    F.Scale = *Ratio;
    Rest = Rec.Start - Start.truncate(Width) * F.Scale;
  } else if (Step == Linear(Width, 1)) {
    F.Multiplier = Registers.intern(Rec.Step);
    F.Registers.push_back(F.Multiplier);
    Rest = Rec.Start - Start.truncate(Width).times(Rec.Step, View.SE);
  } else {
    return;
  }
  if (C.Counter.Pointer && (F.Scale != 1 || F.Multiplier != None))
    return;

  // An address must keep its provenance. Unless the counter has the same base
  // pointer, the base register must have it.
  bool HasSameBase = Rec.Pointer && Rec.Pointer == C.Counter.Pointer;
  const SCEV *Pointer = HasSameBase ? nullptr : Rec.Pointer;
  Linear Variable = Rest.withoutConstant();
  Formula WithImmediate = F;
  WithImmediate.Offset = Rest.getConstant();
  addSum(WithImmediate, Variable, Pointer);
  if (Rest.getConstant() != 0 && (!Variable.isZero() || Found.back().Price > 0))
    addSum(F, Rest, Pointer);

  // Scale the base, so that offsets of s, 2s and 4s share one register.
  if (!HasSameBase || G.Kind != UseGroup::Address || Variable.isZero())
    return;
  for (int64_t Scale : {2, 4, 8}) {
    WithImmediate.BaseScale = Scale;
    if (std::optional<Linear> Unit = Variable.dividedBy(Scale))
      addSum(WithImmediate, *Unit, nullptr);
  }
}

/// A pointer among the terms of \p Sum to use as its base, or else \p Fallback.
static const SCEV *choosePointer(const Linear &Sum, const SCEV *Fallback) {
  for (auto [Atom, Factor] : Sum.terms())
    if (Factor == 1 && Atom->getType() == Fallback->getType())
      return Atom;
  return Fallback;
}

void FormulaFinder::addLimit(const Distance &D) {
  unsigned Width = D.Diff.getWidth(), CounterWidth = C.Counter.getWidth();
  if (CounterWidth < Width)
    return;
  std::optional<int64_t> Ratio =
      getSafeRatio(D, C.Counter.Step.truncate(Width));
  if (!Ratio)
    return;
  Linear Last = Start.truncate(Width) - D.Diff.Start * *Ratio;
  bool IsWhole = CounterWidth == Width;

  Formula F;
  F.Kind = Formula::Limit;
  F.Counter = Number;
  F.Base = Registers.intern(Last, C.Counter.Pointer && IsWhole
                                      ? choosePointer(Last, C.Counter.Pointer)
                                      : nullptr);
  if (!Last.isConstant() || !Machine.canCompareImmediate(Last.getConstant()))
    F.Registers.push_back(F.Base);
  bool UsesFlags =
      Last.isZero() && IsWhole && C.Increment == G.Uses[0].InsertPt;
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

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
