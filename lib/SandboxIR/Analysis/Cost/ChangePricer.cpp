//===- ChangePricer.cpp - The price of a transaction ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The log says what was touched. That and its neighbours are priced as they
// were, by rewinding the log for a moment, and again as they are. A second
// substitute for an instruction needs no rewind, since the first has left what
// it saw in a KnownState.
//
//===----------------------------------------------------------------------===//

#include "ChangePricer.h"
#include "llvm/IR/CFG.h"
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

KnownState &ChangePricer::findStart() {
  if (Known.Starts.size() <= Depth)
    Known.Starts.resize(Depth + 1);
  KnownState &Found = Known.Starts[Depth];
  if (uint64_t Token = Journal.getStateAt(Depth); Found.Token != Token) {
    Found = KnownState();
    Found.Token = Token;
  }
  return Found;
}

/// Adds what the edit of the live instruction \p I affects.
void ChangePricer::touch(const Instruction &I) {
  ForEachDependent(I, [&](const Instruction &Other) { Set.add(Other); });
  const BasicBlock *BB = I.getParent();
  if (!FollowsFlow || BB->getParent() != &F)
    return;
  Touched.insert(BB);
  if (Log.ChangesEdges && I.isTerminator()) {
    Log.Rewired.insert(BB);
    Log.Rewired.insert(succ_begin(BB), succ_end(BB));
  }
}

/// Adds what the edits affect in the state that the IR shows.
void ChangePricer::gather(bool IsEarlier) {
  for (size_t N = 0, E = Set.size(); N != E; ++N) {
    const Instruction &I = *Set[N].I;
    if (!isLive(I))
      continue;
    // A value can fold into its only user.
    if (Set[N].IsReused && I.hasOneUse())
      Set.add(*I.user_back());
    NumEdited += Set[N].IsEdited && !IsEarlier;
    // To a user, a substitute is the same operand with another opcode.
    if (Substitutes ? Set[N].IsNew : Set[N].IsEdited)
      touch(I);
  }
  if (IsEarlier)
    for (const Instruction *I : Log.Gone)
      if (isLive(*I) && !std::exchange(Set.add(*I).IsEdited, true)) {
        ++NumEdited;
        touch(*I);
      }
  for (const BasicBlock *BB : Log.Moved)
    for (const Instruction &I : *BB)
      Set.add(I);
}

Sighting ChangePricer::sight(const Instruction *I) const {
  if (!isLive(*I))
    return {};
  return {I->getParent(), Prices.getInstructionCost(*I)};
}

void ChangePricer::learnReplaced(const Instruction &Old) {
  auto [It, IsNew] = Start.Replacements.try_emplace(&Old);
  if (!IsNew)
    return;
  KnownState::Replaced &Seen = It->second;
  for (auto [Slot, Operand] : zip(Seen.Used, Old.operand_values()))
    Slot = dyn_cast_or_null<Instruction>(Operand);
  ForEachDependent(
      Old, [&](const Instruction &I) { Seen.Dependents.push_back(&I); });
}

/// Does the job of readEarlierState() from memory, if that can be done.
bool ChangePricer::recallEarlierState() {
  if (!Substitutes || Start.Sightings.empty())
    return false;
  size_t NumReplaced = 0;
  for (size_t N = 0, E = Set.size(); N != E; ++N)
    if (const Instruction *Old = Set[N].Replaced) {
      auto It = Start.Replacements.find(Old);
      if (It == Start.Replacements.end())
        return false;
      ++NumReplaced;
      Set.add(*Old);
      for (const Instruction *I : It->second.Dependents)
        Set.add(*I);
    }
  if (!all_of(Log.Gone, [&](const Instruction *I) { return Set.find(I); }))
    return false;
  for (Affected &A : Set)
    if (!A.IsNew && !(A.Before = Start.Sightings.lookup(A.I)).BB)
      return false;
  if (!Known.PricesWaits)
    return true;

  NumEdited += NumReplaced;
  if (any_of(Touched, [&](const BasicBlock *BB) {
        KnownTrace *Old = Start.Traces.lookup(BB);
        return !Old || (!Old->Time && !Old->isLongerThan(getLongestTimed()));
      })) {
    NumEdited -= NumReplaced;
    return false;
  }
  findEarlierTraces(Start.Traces);
  return true;
}

void ChangePricer::addWork(const Sighting &Old, const Sighting &New) {
  // Leaving out what stayed the same also passes over a neighbour that the
  // target cannot price.
  bool IsSame = Old.Cost == New.Cost;
  if (IsSame && Old.BB == New.BB && !Reweighed.contains(Old.BB))
    return;
  WasValid &= IsSame || Old.Cost.isValid();
  IsValid &= IsSame || New.Cost.isValid();
  auto Weigh = [&](const Sighting &S, bool IsEarlier) {
    return S.BB ? toNumber(S.Cost) * getFacts(*S.BB, IsEarlier).Frequency : 0;
  };
  if (double A = Weigh(Old, true), B = Weigh(New, false); A != B) {
    Before[CostBreakdown::Work] += A;
    After[CostBreakdown::Work] += B;
  }
}

CostChange ChangePricer::finish() {
  double Delta = 0, Size = 0;
  for (auto [Old, New] : zip_equal(Before, After)) {
    if (&Old != &Before[CostBreakdown::Work] &&
        std::abs(New - Old) <= 1e-6 * Old)
      Old = New = 0;
    Delta += New - Old;
    Size += Old;
  }
  CostBreakdown OldParts = roundParts(Before), NewParts = roundParts(After);
  int64_t OldSum = OldParts.getTotal(), NewSum = NewParts.getTotal();
  // Rounding must not hide a difference in a block that seldom runs.
  int Sign = std::abs(Delta) <= 1e-12 * Size ? 0 : Delta < 0 ? -1 : 1;
  if (!Sign || (NewSum - OldSum) * Sign <= 0) {
    OldSum += OldSum + Sign < 0;
    NewSum = OldSum + Sign;
  }
  return {WasValid ? InstructionCost(OldSum) : InstructionCost::getInvalid(),
          IsValid ? InstructionCost(NewSum) : InstructionCost::getInvalid(),
          OldParts, NewParts};
}

/// Whether the edits add work. It is asked during the rewind, so it leaves out
/// the neighbours that have no later price yet.
bool ChangePricer::addsWork() {
  double Added = 0;
  for (size_t N = 0; N != Set.size(); ++N) {
    const Affected &A = Set[N];
    if (N >= NumPricedFirst && !A.IsEdited)
      continue;
    for (auto [S, Sign] : {std::pair(A.Before, -1), {A.After, 1}})
      if (S.BB && (A.Before.BB != A.After.BB || A.Before.Cost != A.After.Cost))
        Added += Sign * toNumber(S.Cost) *
                 getFacts(*S.BB, /*IsEarlier=*/true).Frequency;
  }
  // Less than this is an error of rounding.
  return Added > BlockFacts::MinFrequency / 2;
}

void ChangePricer::readEarlierState() {
  gather(/*IsEarlier=*/true);
  for (Affected &A : Set)
    A.Before = sight(A.I);
  if (FollowsFlow && Log.ChangesEdges) {
    analyseEarlierFlow();
    if (Known.PricesWaits)
      findEarlierTraces(OldTraces);
    return;
  }

  const BasicBlock *Last = nullptr;
  for (const Affected &A : Set) {
    const BasicBlock *BB = A.Before.BB;
    if (!BB)
      continue;
    if (std::exchange(Last, BB) != BB)
      getFacts(*BB, /*IsEarlier=*/true);
    // A substitute is taken to compute what it replaced.
    if (FollowsFlow && !Substitutes && isa<PHINode, ICmpInst>(A.I) &&
        getFacts(*BB, /*IsEarlier=*/true).Entries > 0 &&
        !OldCounters.contains(BB))
      OldCounters[BB] = summarizeCounter(*BB);
  }
  if (Substitutes)
    for (const Affected &A : Set) {
      if (A.Before.BB)
        Start.Sightings[A.I] = A.Before;
      if (A.Replaced && isLive(*A.Replaced))
        learnReplaced(*A.Replaced);
    }
  if (Known.PricesWaits && (Known.TimesAddedWork || Substitutes || !addsWork()))
    findEarlierTraces(Start.Traces);
}

CostChange ChangePricer::run() {
  gather(/*IsEarlier=*/false);
  for (NumPricedFirst = 0; NumPricedFirst != Set.size(); ++NumPricedFirst)
    Set[NumPricedFirst].After = sight(Set[NumPricedFirst].I);
  if (!recallEarlierState())
    inspectEarlier([&] { readEarlierState(); });

  bool Reshapes = FollowsFlow && Log.ChangesEdges, IsTimed = Reshapes;
  if (!Reshapes && changesCounter()) {
    inspectEarlier([&] { analyseEarlierFlow(); });
    Reshapes = true;
  }
  if (Reshapes) {
    analyseLaterFlow();
    // Mostly, the blocks that run more or less often were timed already.
    auto NeedsTiming = [&](const BasicBlock *BB) {
      return OldFacts.contains(BB) && !Earlier.contains(OldTraces.lookup(BB));
    };
    if (Known.PricesWaits && (!IsTimed || any_of(Reweighed, NeedsTiming))) {
      Skipped.clear();
      inspectEarlier([&] { findEarlierTraces(OldTraces); });
    }
    addUntouchedWork();
  }
  for (Affected &A : drop_begin(Set, NumPricedFirst))
    A.After = sight(A.I);
  for (const Affected &A : Set)
    addWork(A.Before, A.After);
  if (Known.PricesWaits)
    Reshapes ? addWaitsOfNewFlow() : addWaitsOfSameFlow();
  return finish();
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
