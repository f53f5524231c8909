//===- Reporter.cpp - Writes the report of one search ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Reporter.h"
#include "DiffMaker.h"
#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "sandboxir/Instruction.h"
#include "llvm/Support/FormatVariadic.h"

namespace llvm::sandboxir {
inline namespace v1 {

Search::Reporter::Reporter(const Instruction *Anchor, const Twine &Name,
                           bool SpansModule)
    : SpansModule(SpansModule) {
  Report.Name = Name.str();
  if (Anchor) {
    AnchorLocation = Anchor->getDebugLoc();
    AnchorBlock = Anchor->getLLVM()->getParent();
  }
}

AttemptReport &Search::Reporter::beginAttempt(const Twine &Label,
                                              unsigned Index) {
  AttemptReport &Tried = Report.Attempts.emplace_back();
  Tried.Label = Label.str();
  if (Tried.Label.empty())
    Tried.Label = "attempt " + std::to_string(Index + 1);
  return Tried;
}

static bool hasLine(const DebugLoc &Location) {
  return Location && Location.getLine() != 0;
}

void Search::Reporter::locate(Context &Ctx, Checkpoint Start,
                              AttemptReport &Tried) {
  Tried.Location = AnchorLocation;
  Tried.Block = AnchorBlock;
  Ctx.getTracker().forEachChange(Start, [&](const Change &C) {
    auto *I = dyn_cast<llvm::Instruction>(C.Subject);
    if (!I)
      return;
    if (!hasLine(Tried.Location) && hasLine(I->getDebugLoc()))
      Tried.Location = I->getDebugLoc();
    if (!Tried.Block)
      Tried.Block = I->getParent();
  });
  if (!SpansModule)
    return;
  llvm::BasicBlock *Lasting = nullptr;
  for (llvm::GlobalValue *G : findTouchedGlobals(Ctx, Start)) {
    auto *F = dyn_cast<llvm::Function>(G);
    if (F && !F->empty() && !Lasting)
      Lasting = &F->getEntryBlock();
    if (!F || !F->isIntrinsic())
      Tried.Globals.push_back(
          ("@" + (G->hasName() ? G->getName() : "<unnamed>")).str());
  }
  // A block of the attempt's own would not outlive a revert.
  if (!AnchorBlock)
    Tried.Block = Lasting;
}

static std::string explainPrice(InstructionCost Delta, InstructionCost Margin) {
  if (!Delta.isValid())
    return "the target cannot price it";
  if (Delta > 0)
    return formatv("loses {0}", Delta);
  if (Delta == 0)
    return "gains nothing";
  InstructionCost Gain = 0 - Delta;
  if (Gain < Margin)
    return formatv("gains {0}, but must gain {1}", Gain, Margin);
  return formatv("gains {0}", Gain);
}

void Search::Reporter::endAttempt(Context &Ctx, Checkpoint Start,
                                  Outcome Verdict,
                                  std::optional<CostChange> Cost,
                                  InstructionCost Margin,
                                  detail::DiffMaker *Diffs) {
  AttemptReport &Tried = Report.Attempts.back();
  Tried.Result = Verdict;
  Tried.Cost = Cost;
  locate(Ctx, Start, Tried);
  if (Diffs)
    Tried.Diff = Diffs->getDiff(Ctx, Start);

  if (Cost)
    Tried.Reason = explainPrice(Cost->getDelta(), Margin);
  else if (Verdict == Outcome::NoChange)
    Tried.Reason = "it changed nothing";
  else if (Tried.Reason.empty())
    Tried.Reason = "it gave up";

  if (Verdict != Outcome::Kept)
    return;
  if (Leader)
    Report.Attempts[*Leader].Result = Outcome::Beaten;
  Leader = Report.Attempts.size() - 1;
}

void Search::Reporter::numberLeader(uint64_t Number) {
  assert(Leader && "no attempt was kept");
  Report.Attempts[*Leader].Reason += formatv(" (transaction {0})", Number);
}

void Search::Reporter::withholdLeader(const Twine &Reason) {
  assert(Leader && "no attempt was kept");
  AttemptReport &Tried = Report.Attempts[*Leader];
  Tried.Result = Outcome::Withheld;
  Tried.Reason += (", but " + Reason).str();
}

/// Recursion is bounded by the nesting of searches.
static void revertInnerWinners(AttemptReport &Outer) {
  for (SearchReport &Inner : Outer.Searches)
    for (AttemptReport &Tried : Inner.Attempts)
      if (Tried.Result == Outcome::Kept) {
        Tried.Result = Outcome::ParentReverted;
        Tried.Reason += ", but the attempt around it was reverted";
        revertInnerWinners(Tried);
      }
}

SearchReport Search::Reporter::finish() {
  for (AttemptReport &Tried : Report.Attempts) {
    if (Tried.Result == Outcome::Beaten)
      Tried.Reason += ", but " + Report.Attempts[*Leader].Label + " won";
    if (Tried.Result != Outcome::Kept)
      revertInnerWinners(Tried);
  }
  return std::move(Report);
}

} // namespace v1
} // namespace llvm::sandboxir
