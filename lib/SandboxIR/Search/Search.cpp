//===- Search.cpp - Keep the best of several attempts ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Search/Search.h"
#include "Frame.h"
#include "Report/Reporter.h"
#include "sandboxir/Context.h"

namespace llvm::sandboxir {
inline namespace v1 {

Search::Search(SearchContext &SC, const Instruction *Anchor, const Twine &Name)
    : SC(SC), Changes(SC.getContext().getTracker()), Parent(SC.Running) {
  if (SC.isReporting())
    Reports = std::make_unique<Reporter>(Anchor, Name, SC.MA != nullptr);
}

Search::~Search() {
  if (Ended)
    return;
  if (Best && Reports)
    Reports->withholdLeader("the pass did not apply it");
  end();
}

void Search::checkUsable(const char *Caller) const {
  if (Ended)
    reportMisuse(Twine(Caller) + " was called on a search that has ended");
  if (SC.Running != Parent)
    reportMisuse(Twine(Caller) + " was called inside an attempt, on a search "
                                 "that began outside it; start a new Search");
  if (Best && !Changes.canRedo(Best))
    reportMisuse(Twine(Caller) +
                 " found that the IR was edited since the search's last "
                 "attempt; edit inside an attempt, or after applyBest");
}

/// Charges the budget for the running attempt. \returns whether it made edits.
bool Search::chargeEdits() {
  // Updates are free, since names and debug locations make their number vary.
  detail::EditCount Edits =
      detail::getJournal(SC.getContext()).countEditsAt(Changes.getDepth() - 1);
  SC.Work.spend(1 + Edits.NumSteps);
  return Edits.Any;
}

Outcome Search::judge(InstructionCost Delta) const {
  if (!Delta.isValid() || 0 - Delta < Margin)
    return Outcome::Unprofitable;
  return BestIndex && BestDelta <= Delta ? Outcome::Beaten : Outcome::Kept;
}

/// \returns the attempt's checkpoint, still open, if it is the new best.
std::optional<Checkpoint> Search::runAttempt(const Twine &Label,
                                             function_ref<bool()> Edit) {
  unsigned Index = NumAttempts++;
  if (SC.Work.isExhausted())
    return std::nullopt;

  SymbolHash = SC.Guard.hashSymbols();
  SearchContext::Frame Frame(
      Changes.save(), Reports ? &Reports->beginAttempt(Label, Index) : nullptr);
  unsigned Depth = Changes.getDepth();
  SC.Running = &Frame;
  bool Completed = Edit();
  if (Changes.getDepth() != Depth)
    reportMisuse("an attempt must close the checkpoints that it opens, and no "
                 "others");

  bool Edited = chargeEdits();
  Outcome Verdict = Completed ? Outcome::NoChange : Outcome::GaveUp;
  std::optional<CostChange> Cost;
  if (Completed && Edited) {
    Cost = SC.getCostSoFar();
    Verdict = judge(Cost->getDelta());
  }
  SC.Running = Parent;
  if (Reports)
    Reports->endAttempt(SC.getContext(), Frame.Start, Verdict, Cost, Margin,
                        SC.Diffs.get());

  if (Verdict != Outcome::Kept) {
    Changes.revert(Frame.Start);
    // Success without an edit is just how an attempt of stray edits looks.
    if (Verdict == Outcome::NoChange &&
        !std::exchange(SC.HasSeenNoChange, true))
      SC.Guard.verify();
    SC.Guard.verifySymbols(SymbolHash);
    return std::nullopt;
  }
  BestIndex = Index;
  BestDelta = Cost->getDelta();
  BestAdjustment = Frame.Adjustment;
  return Frame.Start;
}

bool Search::attempt(const Twine &Label, function_ref<bool()> Edit) {
  checkUsable("attempt");
  std::optional<Checkpoint> Start = runAttempt(Label, Edit);
  if (Start) {
    Best = Changes.setAsideBriefly(*Start);
    SC.Guard.verifySymbols(SymbolHash);
  }
  return Start.has_value();
}

bool Search::attemptAndApply(const Twine &Label, function_ref<bool()> Edit) {
  checkUsable("attemptAndApply");
  // The checker only judges what is undone.
  if (SC.Checks) {
    attempt(Label, Edit);
    return applyBest();
  }
  std::optional<Checkpoint> Start = runAttempt(Label, Edit);
  if (!Start)
    return applyBest();
  Best = Attempt();
  return settleBest(*Start);
}

bool Search::applyBest() {
  checkUsable("applyBest");
  if (!Best) {
    end();
    return false;
  }
  Checkpoint Start = Changes.save();
  Changes.redo(std::move(Best));
  return settleBest(Start);
}

/// Why the options forbid keeping this search's best attempt, or null.
const char *Search::findVeto() {
  if (Parent)
    return nullptr;
  if (SC.Options.AlwaysRevert)
    return "always-revert is set";
  // A pass that runs inside another's attempt opts out with the greatest limit.
  if (AcceptLimit *Limit = SC.Options.Limit.get();
      Limit && Limit->getLimit() != UINT64_MAX) {
    uint64_t Number = Limit->takeNumber();
    if (Reports)
      Reports->numberLeader(Number);
    if (Number > Limit->getLimit())
      return "the limit on accepted transactions is reached";
  }
  return nullptr;
}

/// Closes \p Start, under which the best attempt stands, and ends the search.
bool Search::settleBest(Checkpoint Start) {
  assert(BestIndex && !Best && "the best attempt must stand in the IR");
  const char *Veto = findVeto();
  if (Veto) {
    Changes.revert(Start);
    if (Reports)
      Reports->withholdLeader(Veto);
  } else {
    Changes.accept(Start);
    if (Parent)
      Parent->Adjustment += BestAdjustment;
  }
  end();
  return !Veto;
}

void Search::end() {
  if (SC.Running != Parent)
    reportMisuse("a search must end in the attempt that it began in");
  Ended = true;
  if (!Reports)
    return;
  SearchReport Report = Reports->finish();
  if (Report.Attempts.empty())
    return;
  // Whether an inner winner stays is only known when the outermost search ends.
  if (Parent)
    Parent->Report->Searches.push_back(std::move(Report));
  else
    SC.publish(Report);
}

} // namespace v1
} // namespace llvm::sandboxir
