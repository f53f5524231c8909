//===- Candidates.cpp - Induction variables worth considering -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Candidates.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

bool Candidate::isIncrementedAt(const IVUse &U, const DominatorTree &DT) const {
  return U.InsertPt == Increment ? U.IsPostInc
                                 : DT.dominates(Increment, U.InsertPt);
}

std::optional<int64_t> getSafeRatio(const Distance &D, const Linear &Step) {
  if (Step.getWidth() != D.Diff.getWidth())
    return std::nullopt;
  std::optional<int64_t> Ratio = Step.ratioTo(D.Diff.Step);
  if (Ratio &&
      (magnitude(*Ratio) == 1 || (Step.isConstant() && !Step.isZero() &&
                                  magnitude(Step.getConstant()) <= D.MaxStep)))
    return Ratio;
  return std::nullopt;
}

namespace {

class Proposer {
public:
  Proposer(const LoopView &View, ArrayRef<UseGroup> Groups, unsigned Limit)
      : View(View), Groups(Groups), Limit(Limit) {}

  void addFromZero(const UseGroup &G);
  void addExisting(PHINode &PHI, const Affine &Counter);
  void addCountdowns(const UseGroup &G);
  void addOwnValue(const UseGroup &G);
  void addIndex(const UseGroup &G);

  std::vector<Candidate> Found;

private:
  void add(Affine Counter, Instruction *Increment = nullptr);
  SmallVector<int64_t, 4> getScales(const UseGroup &G) const;

  const LoopView &View;
  ArrayRef<UseGroup> Groups;
  unsigned Limit;
};

} // namespace

void Proposer::add(Affine Counter, Instruction *Increment) {
  unsigned Wide = View.getIndexWidth();
  if (!Counter.Pointer && Counter.getWidth() < Wide &&
      !View.DL.isLegalInteger(Counter.getWidth()))
    Counter = {Counter.Start.widen(Wide, View.SE),
               Counter.Step.widen(Wide, View.SE)};
  if (!Increment)
    Increment = View.Latch->getTerminator();
  auto IsSame = [&](const Candidate &C) {
    return C.Increment == Increment && C.Counter.Pointer == Counter.Pointer &&
           C.Counter.Start == Counter.Start && C.Counter.Step == Counter.Step;
  };
  if (Found.size() < Limit && none_of(Found, IsSame))
    Found.push_back({std::move(Counter), Increment});
}

/// The factors by which the group's addresses can scale an index for free.
SmallVector<int64_t, 4> Proposer::getScales(const UseGroup &G) const {
  SmallVector<int64_t, 4> Scales;
  if (G.Kind == UseGroup::Address)
    for (int64_t Scale : {16, 8, 4, 2})
      if (View.Machine.isLegalAddress(G.Uses[0].Memory, Scale, 0))
        Scales.push_back(Scale);
  Scales.push_back(1);
  return Scales;
}

/// Proposes {0,+,Step}. These come first, because they give every group a
/// formula.
void Proposer::addFromZero(const UseGroup &G) {
  add({{G.Rec.getWidth(), 0}, G.Rec.Step});
}

void Proposer::addExisting(PHINode &PHI, const Affine &Counter) {
  add(Counter);
  // Also keep the increment where it is, if a use in the body needs the new
  // value.
  auto *Next = cast<Instruction>(PHI.getIncomingValueForBlock(View.Latch));
  if (isa<PHINode>(Next) || !View.runsEveryIteration(Next->getParent()))
    return;
  Candidate Early{Counter, Next}, Late{Counter, View.Latch->getTerminator()};
  for (const UseGroup &G : Groups)
    for (const IVUse &U : G.Uses)
      if (G.Kind != UseGroup::Address && Early.isIncrementedAt(U, View.DT) &&
          !Late.isIncrementedAt(U, View.DT))
        return add(Counter, Next);
}

/// Proposes counters that reach zero when the compare changes its result, so
/// that the flags of the increment replace it. One that counts up to zero with
/// the step of another use can also index that use's array from its end.
void Proposer::addCountdowns(const UseGroup &G) {
  Instruction *InsertPt = G.Uses[0].InsertPt;
  if (!G.Condition || !View.runsEveryIteration(InsertPt->getParent()))
    return;
  for (const Distance &D : G.Condition->Distances) {
    auto AddWithStep = [&](const Linear &Step) {
      if (std::optional<int64_t> Ratio = getSafeRatio(D, Step))
        add({D.Diff.Start * *Ratio - Step, Step}, InsertPt);
    };
    const Linear &Own = D.Diff.Step;
    AddWithStep(Own.getConstant() > 0 ? Own * -1 : Own);
    for (const UseGroup &Other : Groups) {
      if (&Other == &G || Other.Rec.getWidth() > Own.getWidth())
        continue;
      Linear Step = Other.Rec.Step.widen(Own.getWidth(), View.SE);
      // With the step of the distance itself, the start value needs no scaling.
      if (std::optional<int64_t> Ratio = Step.ratioTo(Own))
        if (is_contained(getScales(Other), int64_t(magnitude(*Ratio))))
          AddWithStep(*Ratio > 0 ? Own : Own * -1);
      AddWithStep(Step);
    }
  }
}

/// Proposes the recurrence that \p G itself needs.
void Proposer::addOwnValue(const UseGroup &G) {
  Affine Counter = G.Rec;
  Candidate AtLatch{Counter, View.Latch->getTerminator()};
  if (AtLatch.isIncrementedAt(G.Uses[0], View.DT))
    Counter.Start = Counter.Start - Counter.Step;
  add(Counter);

  // A narrow value can share a register with addresses.
  unsigned Wide = View.getIndexWidth();
  if (!Counter.Pointer && Counter.getWidth() < Wide &&
      any_of(Groups, [&](const UseGroup &Other) {
        return Other.Rec.getWidth() == Wide;
      }))
    add({Counter.Start.widen(Wide, View.SE),
         Counter.Step.widen(Wide, View.SE)});
}

/// Reassociates an address: all but its pointer moves into the counter, where
/// accesses to other arrays can share it.
void Proposer::addIndex(const UseGroup &G) {
  const Affine &A = G.Rec;
  if (!A.Pointer)
    return;
  Linear Index =
      (A.Start - Linear::ofAtom(A.Pointer, A.getWidth())).withoutConstant();
  for (int64_t Scale : getScales(G)) {
    std::optional<Linear> Start = Index.dividedBy(Scale);
    std::optional<Linear> Step = A.Step.dividedBy(Scale);
    if (Start && Step)
      return add({*Start, *Step});
  }
}

std::vector<Candidate> proposeCandidates(const LoopView &View,
                                         const Inductions &Values,
                                         ArrayRef<UseGroup> Groups,
                                         unsigned Limit) {
  Proposer P(View, Groups, Limit);
  for (const UseGroup &G : Groups)
    P.addFromZero(G);
  for (const auto &[I, Counter] : Values.all())
    if (auto *PHI = dyn_cast<PHINode>(I))
      P.addExisting(*PHI, Counter);
  for (auto Add :
       {&Proposer::addCountdowns, &Proposer::addOwnValue, &Proposer::addIndex})
    for (const UseGroup &G : Groups)
      (P.*Add)(G);
  return std::move(P.Found);
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
