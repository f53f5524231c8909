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
// whole.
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
        Changes(FA.getContext().getTracker()), Since(Since),
        ForEachDependent(ForEachDependent), Log(Changes, Since),
        Affected(Log.Edited),
        FollowsFlow(Known.Weights.getMode() == BlockWeighting::Expected) {
    Affected.insert(Log.Reused.begin(), Log.Reused.end());
  }

  CostChange run();

private:
  /// Where an affected instruction stands in one state, and its price there.
  struct Sighting {
    const BasicBlock *BB = nullptr;
    InstructionCost Cost = 0;
  };

  void gather();
  Sighting sight(const Instruction *I) const;
  bool changesCounter() const;
  void analyseFlow();
  BlockFacts getFacts(const BasicBlock &BB, bool IsEarlier);
  bool isUnchanged(const Trace &Code) const;
  void addEarlierWaits();
  void addLaterWaits();
  void addWork(const Sighting &Old, const Sighting &New);
  void addUntouchedWork();
  CostChange finish();

  const CostModel &Prices;
  State &Known;
  const Function &F;
  Tracker &Changes;
  Checkpoint Since;
  DependentsFn ForEachDependent;
  Edits Log;
  InstSet Affected;
  bool FollowsFlow;

  /// The blocks whose waits may differ, and those of them that are passed over.
  BlockSet Touched;
  SmallPtrSet<const BasicBlock *, 8> Skipped;
  /// The latency of what was edited, as it is now.
  int64_t AddedLatency = 0;
  SmallMapVector<const BasicBlock *, CounterSummary, 4> OldCounters;
  SmallDenseMap<const BasicBlock *, BlockFacts, 8> Remembered;

  /// Empty unless control flow has changed.
  FactsMap OldFacts, NewFacts;
  /// The blocks whose facts differ.
  BlockSet Reweighed;

  Parts Before = {}, After = {};
  bool WasValid = true, IsValid = true;
};

} // namespace

/// Adds what the edits affect in the state that the IR shows.
void ChangePricer::gather() {
  auto Add = [&](const Instruction &I) { Affected.insert(&I); };
  for (const Instruction *I : Log.Edited) {
    const BasicBlock *BB = I->getParent();
    if (!BB || !BB->getParent())
      continue;
    ForEachDependent(*I, Add);
    if (!FollowsFlow || BB->getParent() != &F)
      continue;
    Touched.insert(BB);
    if (Log.ChangesEdges && I->isTerminator()) {
      Log.Rewired.insert(BB);
      Log.Rewired.insert(succ_begin(BB), succ_end(BB));
    }
  }
  // A value can fold into its only user.
  for (const Instruction *I : Log.Reused)
    if (I->hasOneUse())
      Add(*I->user_back());
  for (const BasicBlock *BB : Log.Moved)
    for_each(*BB, Add);
}

ChangePricer::Sighting ChangePricer::sight(const Instruction *I) const {
  if (!I->getParent() || !I->getParent()->getParent())
    return {};
  return {I->getParent(), Prices.getInstructionCost(*I)};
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

void ChangePricer::analyseFlow() {
  BlockSet Seeds = Log.Rewired;
  Seeds.insert(Touched.begin(), Touched.end());
  Inputs Given;
  BlockSet Region;
  Changes.inspectAt(Since, [&] {
    SmallVector<const BasicBlock *, 32> Old = Known.Weights.findRegion(Seeds);
    // The frequencies around the region have to be known.
    getFacts(F.getEntryBlock(), /*IsEarlier=*/true);
    OldFacts = Known.Weights.compute(Old, Given);
    Region.insert(Old.begin(), Old.end());
  });
  Region.insert(Seeds.begin(), Seeds.end());

  SmallVector<const BasicBlock *, 32> New;
  copy_if(Region, std::back_inserter(New),
          [&](const BasicBlock *BB) { return BB->getParent() == &F; });
  Precedent Earlier{OldFacts, Log.Rewired, Log.MemoryGrowth > 0};
  NewFacts = Known.Weights.compute(New, Given, &Earlier);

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
  if (auto It = Remembered.find(&BB); It != Remembered.end())
    return It->second;
  return Remembered[&BB] =
             Known.Weights.get(BB, IsEarlier && Changes.getDepth() == 1);
}

/// Whether the edits are too few, for the size of \p Code, to change its waits.
bool ChangePricer::isUnchanged(const Trace &Code) const {
  constexpr size_t MinLength = 64, LengthPerEdit = 24;
  return none_of(Code.blocks(),
                 [&](auto &B) { return Reweighed.contains(B.BB); }) &&
         Code.isLongerThan(MinLength + LengthPerEdit * Log.Edited.size());
}

void ChangePricer::addEarlierWaits() {
  bool SameFlow = OldFacts.empty();
  if (uint64_t Now = Changes.getStateToken(); Known.WaitsState != Now) {
    Known.WaitsState = Now;
    Known.KnownWaits.shrink_and_clear();
  }
  SmallPtrSet<const BasicBlock *, 8> Done;
  for (const BasicBlock *BB : Touched) {
    if (BB->getParent() != &F || Done.contains(BB))
      continue;
    auto It = SameFlow ? Known.KnownWaits.find(BB) : Known.KnownWaits.end();
    std::optional<Waits> Old;
    if (It != Known.KnownWaits.end())
      Old = It->second;
    auto HasSlack = [&] {
      return SameFlow && Log.IsArithmetic && Old->Slack > AddedLatency;
    };
    if (Old && HasSlack()) {
      Skipped.insert(BB);
      continue;
    }

    Trace Code(*BB, [&](auto &B) { return getFacts(B, /*IsEarlier=*/true); });
    bool Skips = isUnchanged(Code);
    if (!Skips && !Old) {
      Code.read(Prices);
      Old = priceWaits(Code, Prices, Known.Target);
      if (SameFlow)
        for (const Trace::Block &B : Code.blocks())
          Known.KnownWaits[B.BB] = *Old;
    }
    Skips = Skips || HasSlack();
    for (const Trace::Block &B : Code.blocks())
      (Skips ? Skipped : Done).insert(B.BB);
    if (!Skips)
      addParts(Before, Old->Time, Code.blocks().front().Facts.Frequency);
  }
}

void ChangePricer::addLaterWaits() {
  SmallPtrSet<const BasicBlock *, 8> Done;
  for (const BasicBlock *BB : Touched) {
    if (BB->getParent() != &F || Done.contains(BB) || Skipped.contains(BB))
      continue;
    Trace Code(*BB, [&](auto &B) { return getFacts(B, /*IsEarlier=*/false); });
    for (const Trace::Block &B : Code.blocks())
      Done.insert(B.BB);
    if (any_of(Code.blocks(), [&](auto &B) { return Skipped.contains(B.BB); }))
      continue;
    Code.read(Prices);
    addParts(After, priceWaits(Code, Prices, Known.Target).Time,
             Code.blocks().front().Facts.Frequency);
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
        if (!Affected.contains(&I)) {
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
  // A difference in a block that seldom runs is still one.
  int Sign = std::abs(Delta) <= 1e-12 * Size ? 0 : Delta < 0 ? -1 : 1;
  if (!Sign || (NewSum - OldSum) * Sign <= 0) {
    OldSum += OldSum + Sign < 0;
    NewSum = OldSum + Sign;
  }
  return {WasValid ? InstructionCost(OldSum) : InstructionCost::getInvalid(),
          IsValid ? InstructionCost(NewSum) : InstructionCost::getInvalid(),
          OldParts, NewParts};
}

CostChange ChangePricer::run() {
  gather();
  if (Known.PricesWaits && Log.IsArithmetic)
    for (const Instruction *I : Log.Edited)
      if (I->getParent())
        AddedLatency += Prices.getInstructionLatency(*I);

  bool Reshapes = FollowsFlow && Log.ChangesEdges;
  SmallVector<Sighting, 32> Old;
  Changes.inspectAt(Since, [&] {
    gather();
    for (const Instruction *I : Affected) {
      const BasicBlock *BB = Old.emplace_back(sight(I)).BB;
      if (!BB || Reshapes)
        continue;
      getFacts(*BB, /*IsEarlier=*/true);
      if (FollowsFlow && isa<PHINode, ICmpInst>(I) &&
          Remembered[BB].Entries > 0 && !OldCounters.contains(BB))
        OldCounters[BB] = summarizeCounter(*BB);
    }
    if (Known.PricesWaits && !Reshapes)
      addEarlierWaits();
  });

  if (Reshapes || changesCounter()) {
    Before = {};
    Skipped.clear();
    analyseFlow();
    Changes.inspectAt(Since, [&] {
      for (const Sighting &S : Old)
        if (S.BB)
          getFacts(*S.BB, /*IsEarlier=*/true);
      if (Known.PricesWaits)
        addEarlierWaits();
    });
    addUntouchedWork();
  }
  for (auto [I, Earlier] : zip_equal(Affected, Old))
    addWork(Earlier, sight(I));
  if (Known.PricesWaits)
    addLaterWaits();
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
