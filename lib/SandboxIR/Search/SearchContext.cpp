//===- SearchContext.cpp - What a pass's searches share -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frame.h"
#include "Report/DiffMaker.h"
#include "Report/Remarks.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Checker.h"
#include "sandboxir/Error.h"
#include "sandboxir/Search/Report.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

namespace llvm::sandboxir {
inline namespace v1 {

SearchContext::SearchContext(const char *PassName, FunctionAnalyses &FA,
                             CostModel &Costs, Budget &Work,
                             SearchOptions Options)
    : PassName(PassName), FA(FA), Costs(Costs), Work(Work),
      Options(detail::addHostOptions(std::move(Options))),
      WantsRemarks(OptimizationRemarkEmitter::allowExtraAnalysis(
          FA.getLLVMFunction(), PassName)),
      Guard(FA.getContext(), FA.getLLVMFunction()) {
  if (!this->Options.Observers.empty())
    Diffs = std::make_unique<detail::DiffMaker>();
  if (this->Options.Check)
    Checks = std::make_unique<Checker>(
        FA.getContext(), CheckerOptions{&FA.getLLVMFunction(), nullptr});
}

SearchContext::~SearchContext() {
  if (!Work.isExhausted())
    return;
  const llvm::Function &F = FA.getLLVMFunction();
  if (WantsRemarks)
    emitBudgetRemark(FA.getORE(), PassName, F, Work);
  for (const auto &Observer : Options.Observers)
    Observer->budgetRanOut(PassName, F, Work);
}

Context &SearchContext::getContext() const { return FA.getContext(); }

SearchContext::Frame &SearchContext::getRunningAttempt(const char *Caller) {
  if (!Running)
    reportMisuse(Twine(Caller) + " was called while no attempt runs");
  return *Running;
}

bool SearchContext::giveUp(const Twine &Reason) {
  if (AttemptReport *Report = getRunningAttempt("giveUp").Report)
    Report->Reason = Reason.str();
  return false;
}

void SearchContext::adjustCost(InstructionCost Amount) {
  getRunningAttempt("adjustCost").Adjustment += Amount;
}

void SearchContext::setCost(InstructionCost Before, InstructionCost After) {
  getRunningAttempt("setCost").OwnCost = CostChange{Before, After};
}

CostChange SearchContext::getCostSoFar() {
  Frame &Now = getRunningAttempt("getCostSoFar");
  CostChange Cost =
      Now.OwnCost ? *Now.OwnCost : Costs.getChangeSince(Now.Start);
  if (Now.Adjustment < 0)
    Cost.Before -= Now.Adjustment;
  else
    Cost.After += Now.Adjustment;
  return Cost;
}

Checkpoint SearchContext::getCheckpoint() {
  return getRunningAttempt("getCheckpoint").Start;
}

void SearchContext::publish(const SearchReport &Report) {
  const llvm::Function &F = FA.getLLVMFunction();
  if (WantsRemarks)
    emitRemarks(FA.getORE(), PassName, F, Report);
  for (const auto &Observer : Options.Observers)
    Observer->searchEnded(PassName, F, Report);
}

} // namespace v1
} // namespace llvm::sandboxir
