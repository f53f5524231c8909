//===- ChangePricer.cpp - The price of a transaction ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The log says what was touched. That and its neighbours are priced as they
// were, by rewinding the log for a moment, and again as they are. So are the
// waits of the traces that hold them.
//
// Most edits leave control flow alone, and blocks keep their remembered
// frequencies. After one that changes an edge or a counter, the region around
// it is analysed in both states, and a block whose frequency differs is priced
// whole. Where instructions only take the places of others, the remembered
// timing of their trace is corrected, and a second attempt on them needs no
// rewind.
//
//===----------------------------------------------------------------------===//

#include "ChangePricer.h"
#include "TripCounts.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/CFG.h"
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

namespace {

class ChangePricer {
public:
  ChangePricer(const CostModel &Prices, State &Known, FunctionAnalyses &FA,
               Checkpoint Since, DependentsFn ForEachDependent)
      : Prices(Prices), Known(Known), F(FA.getLLVMFunction()),
        Journal(detail::getJournal(FA.getContext())),
        Depth(FA.getContext().getTracker().getDepthOf(Since)),
        ForEachDependent(ForEachDependent), Log(Journal.readRecordsAt(Depth)),
        Set(Log.Instructions),
        FollowsFlow(Known.Weights.getMode() == BlockWeighting::Expected),
        Substitutes(Log.onlySubstitutes()), Start(findStart()) {}

  CostChange run();

private:
  void inspectEarlier(function_ref<void()> Inspect) {
    Journal.inspectAt(Depth, Inspect, /*OnlyReachable=*/true);
  }
  KnownState &findStart();
  void touch(const Instruction &I);
  void gather(bool IsEarlier);
  Sighting sight(const Instruction *I) const;
  void readEarlierState();
  void learnReplaced(const Instruction &Old);
  bool recallEarlierState();
  bool addsWork();
  bool keepsDependences();
  bool changesCounter() const;
  void analyseEarlierFlow();
  void analyseLaterFlow();
  BlockFacts getFacts(const BasicBlock &BB, bool IsEarlier);
  size_t getLongestTimed() const;
  void findEarlierTraces(TraceCache &Traces);
  Waits substitute(KnownTrace &Old);
  void addLaterWaits(Trace &Code);
  void addWaitsOfSameFlow();
  void addWaitsOfNewFlow();
  void addWork(const Sighting &Old, const Sighting &New);
  void addUntouchedWork();
  CostChange finish();

  const CostModel &Prices;
  State &Known;
  const Function &F;
  detail::Journal &Journal;
  unsigned Depth;
  DependentsFn ForEachDependent;
  Edits Log;
  AffectedSet &Set;
  bool FollowsFlow, Substitutes;
  KnownState &Start;
  size_t NumEdited = 0;
  /// How many of Set were priced in the later state before the rewind.
  size_t NumPricedFirst = 0;

  /// The blocks whose waits may differ.
  BlockSet Touched;
  /// The traces that held them, and those that are too long to be timed again.
  SmallSetVector<KnownTrace *, 4> Earlier;
  SmallPtrSet<KnownTrace *, 4> Skipped;
  SmallMapVector<const BasicBlock *, CounterSummary, 4> OldCounters;

  /// These are empty unless control flow has changed.
  BlockSet Region;
  std::optional<Inputs> Given;
  FactsMap OldFacts, NewFacts;
  TraceCache OldTraces;
  /// The blocks whose facts differ.
  BlockSet Reweighed;

  Parts Before = {}, After = {};
  bool WasValid = true, IsValid = true;
};

} // namespace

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

/// Whether each substitute stands in the block of the instruction that it
/// replaced, and uses the same instructions or their substitutes.
bool ChangePricer::keepsDependences() {
  return Substitutes && all_of(Set, [&](const Affected &A) {
           if (!A.Replaced)
             return true;
           const Affected *Old = Set.find(A.Replaced);
           if (!Old || Old->Before.BB != A.After.BB)
             return false;
           KnownState::Inputs Own = {};
           for (auto [Slot, Operand] : zip(Own, A.I->operand_values()))
             if (const auto *Def = dyn_cast_or_null<Instruction>(Operand)) {
               const Affected *Source = Set.find(Def);
               Slot = Source && Source->Replaced ? Source->Replaced : Def;
             }
           const auto &Used = Start.Replacements.at(A.Replaced).Used;
           return (Own == Used ||
                   std::is_permutation(Own.begin(), Own.end(), Used.begin()));
         });
}

/// Whether a loop may go round more or less often, though its edges are the
/// same.
bool ChangePricer::changesCounter() const {
  // To do the same in fewer iterations, a loop needs other instructions.
  bool OnlyReplaces = Log.IsArithmetic && Log.Growth == 0;
  auto Differ = [&](const Value *A, const Value *B) {
    return A != B && (!OnlyReplaces || isa_and_nonnull<Constant>(A) ||
                      isa_and_nonnull<Constant>(B));
  };
  return any_of(OldCounters, [&](const auto &Entry) {
    CounterSummary Old = Entry.second, New = summarizeCounter(*Entry.first);
    return Old.Step != New.Step || Differ(Old.Start, New.Start) ||
           Differ(Old.Bound, New.Bound);
  });
}

void ChangePricer::analyseEarlierFlow() {
  BlockSet Seeds = Log.Rewired;
  Seeds.insert(Touched.begin(), Touched.end());
  SmallVector<const BasicBlock *, 32> Old = Known.Weights.findRegion(Seeds);
  // The frequencies around the region have to be known.
  getFacts(F.getEntryBlock(), /*IsEarlier=*/true);
  OldFacts = Known.Weights.compute(Old, Given.emplace());
  Region.insert(Old.begin(), Old.end());
  Region.insert(Seeds.begin(), Seeds.end());
  for (const Affected &A : Set)
    if (A.Before.BB)
      getFacts(*A.Before.BB, /*IsEarlier=*/true);
  Earlier.clear();
  Skipped.clear();
}

void ChangePricer::analyseLaterFlow() {
  SmallVector<const BasicBlock *, 32> New;
  copy_if(Region, std::back_inserter(New),
          [&](const BasicBlock *BB) { return BB->getParent() == &F; });
  Precedent Past{OldFacts, Log.Rewired, Log.MemoryGrowth > 0};
  NewFacts = Known.Weights.compute(New, *Given, &Past);

  for (const BasicBlock *BB : Region) {
    auto Old = OldFacts.find(BB), Now = NewFacts.find(BB);
    if (Old != OldFacts.end() && Now != NewFacts.end() &&
        Old->second.isLike(Now->second)) {
      Now->second = Old->second;
      continue;
    }
    Reweighed.insert(BB);
    Touched.insert(BB);
    Known.Weights.doubt(*BB);
  }
}

BlockFacts ChangePricer::getFacts(const BasicBlock &BB, bool IsEarlier) {
  const FactsMap &Analysed = IsEarlier ? OldFacts : NewFacts;
  if (auto It = Analysed.find(&BB); It != Analysed.end())
    return It->second;
  if (auto It = Start.Facts.find(&BB); It != Start.Facts.end())
    return It->second;
  BlockFacts Facts =
      Known.Weights.get(BB, IsEarlier && Journal.getDepth() == 1);
  if (IsEarlier)
    Start.Facts[&BB] = Facts;
  return Facts;
}

/// Edits can be too few, for the size of a trace, to change its waits.
size_t ChangePricer::getLongestTimed() const {
  return std::min(64 + 24 * NumEdited, 2048 + 4 * NumEdited);
}

/// Times the traces that hold the touched blocks, in the earlier state.
void ChangePricer::findEarlierTraces(TraceCache &Traces) {
  for (const BasicBlock *BB : Touched) {
    if (BB->getParent() != &F)
      continue;
    KnownTrace &Old = Traces.get(
        *BB, [&](auto &B) { return getFacts(B, /*IsEarlier=*/true); });
    if (Earlier.contains(&Old) || Skipped.contains(&Old))
      continue;
    if (Old.isLongerThan(getLongestTimed()) &&
        (Reweighed.empty() || none_of(Old.Code.blocks(), [&](auto &B) {
           return Reweighed.contains(B.BB);
         }))) {
      Skipped.insert(&Old);
      continue;
    }
    Earlier.insert(&Old);
    if (!Old.Time) {
      Old.Code.read(Prices);
      Old.Time.emplace(Old.Code, Prices, Known.Target);
    }
  }
}

Waits ChangePricer::substitute(KnownTrace &Old) {
  SmallVector<Timing::Substitute, 16> Changed;
  for (const Affected &A : Set)
    if (A.After.BB && (A.Replaced || A.Before.Cost != A.After.Cost))
      if (std::optional<unsigned> Position =
              Old.Code.find(A.Replaced ? A.Replaced : A.I)) {
        float Cost = toNumber(A.After.Cost);
        Changed.push_back(
            {*Position, Cost, Chains::getLatency(*A.I, Cost, Prices)});
      }
  return Old.Time->getWaitsWith(Changed);
}

void ChangePricer::addLaterWaits(Trace &Code) {
  Code.read(Prices);
  addParts(After, Timing(Code, Prices, Known.Target).getWaits().Time,
           Code.blocks().front().Facts.Frequency);
}

void ChangePricer::addWaitsOfSameFlow() {
  // Each substitution is looked for in each trace.
  constexpr size_t MaxTraces = 16;
  if (Earlier.empty())
    return;
  bool Corrects = Earlier.size() <= MaxTraces && keepsDependences();
  int64_t AddedLatency = 0;
  if (!Corrects && Log.IsArithmetic)
    for (const Affected &A : Set)
      if (A.IsEdited && A.After.BB)
        AddedLatency += Prices.getInstructionLatency(*A.I);

  for (KnownTrace *Old : Earlier) {
    const Waits &Unedited = Old->Time->getWaits();
    if (!Corrects && Log.IsArithmetic && Unedited.Slack > AddedLatency)
      continue;
    addParts(Before, Unedited.Time, Old->getFrequency());
    if (Corrects) {
      addParts(After, substitute(*Old).Time, Old->getFrequency());
      continue;
    }
    Trace Code(*Old->Code.blocks().front().BB,
               [&](auto &B) { return getFacts(B, /*IsEarlier=*/false); });
    addLaterWaits(Code);
  }
}

void ChangePricer::addWaitsOfNewFlow() {
  for (KnownTrace *Old : Earlier)
    addParts(Before, Old->Time->getWaits().Time, Old->getFrequency());
  SmallPtrSet<const BasicBlock *, 8> Done;
  for (const BasicBlock *BB : Touched) {
    if (BB->getParent() != &F || Done.contains(BB))
      continue;
    Trace Code(*BB, [&](auto &B) { return getFacts(B, /*IsEarlier=*/false); });
    for (const Trace::Block &B : Code.blocks())
      Done.insert(B.BB);
    if (none_of(Code.blocks(), [&](auto &B) {
          return Skipped.contains(OldTraces.lookup(B.BB));
        }))
      addLaterWaits(Code);
  }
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

/// Prices what no edit affected, but now runs more or less often.
void ChangePricer::addUntouchedWork() {
  for (const BasicBlock *BB : Reweighed)
    if (BB->getParent() == &F)
      for (const Instruction &I : *BB)
        if (!Set.find(&I)) {
          Sighting Same = sight(&I);
          addWork(Same, Same);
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

CostChange priceChange(const CostModel &Prices, State &Known,
                       FunctionAnalyses &FA, Checkpoint Since,
                       DependentsFn ForEachDependent) {
  return ChangePricer(Prices, Known, FA, Since, ForEachDependent).run();
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
