//===- ChangePricer.h - The price of a transaction --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_CHANGEPRICER_H
#define SANDBOXIR_LIB_ANALYSIS_COST_CHANGEPRICER_H

#include "Edits.h"
#include "State.h"
#include "TripCounts.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/MapVector.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using DependentsFn = function_ref<void(
    const Instruction &, function_ref<void(const Instruction &)>)>;

/// Does CostModel::getChangeSince() once, for the function of FA.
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

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_CHANGEPRICER_H
