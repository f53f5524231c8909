//===- SearchContext.cpp - What a pass's searches share -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Frame.h"
#include "Report/DiffMaker.h"
#include "Report/Remarks.h"
#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "sandboxir/Analysis/ModuleCostModel.h"
#include "sandboxir/Checker.h"
#include "sandboxir/Error.h"
#include "sandboxir/Search/Report.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

namespace llvm::sandboxir {
inline namespace v1 {

SearchContext::SearchContext(const char *PassName, FunctionAnalyses &FA,
                             CostModel &Costs, Budget &Work,
                             SearchOptions Options)
    : PassName(PassName), Ctx(FA.getContext()), FA(&FA), Costs(&Costs),
      Work(Work), Options(detail::addHostOptions(std::move(Options))),
      WantsRemarks(OptimizationRemarkEmitter::allowExtraAnalysis(
          FA.getLLVMFunction(), PassName)),
      Guard(FA.getContext(), FA.getLLVMFunction()) {
  if (!this->Options.Observers.empty())
    Diffs = std::make_unique<detail::DiffMaker>(/*ShowGlobals=*/false);
  if (this->Options.Check)
    Checks = std::make_unique<Checker>(
        FA.getContext(), CheckerOptions{&FA.getLLVMFunction(), nullptr});
}

SearchContext::SearchContext(const char *PassName, ModuleAnalyses &MA,
                             ModuleCostModel &Costs, Budget &Work,
                             SearchOptions Options)
    : PassName(PassName), Ctx(MA.getContext()), MA(&MA), ModuleCosts(&Costs),
      Work(Work), Options(detail::addHostOptions(std::move(Options))),
      WantsRemarks(OptimizationRemarkEmitter::allowExtraAnalysis(
          Ctx.getLLVMContext(), PassName)),
      Guard(Ctx, MA.getLLVMModule()) {
  if (!this->Options.Observers.empty())
    Diffs = std::make_unique<detail::DiffMaker>(/*ShowGlobals=*/true);
  if (this->Options.Check)
    Checks = std::make_unique<Checker>(Ctx);
}

/// Remarks and observers need a function. That of a search over a module is the
/// first that it edited and that is still there, or failing that any.
static const llvm::Function *findHome(const llvm::Module &M,
                                      const SearchReport &Report) {
  for (const AttemptReport &Tried : Report.Attempts)
    if (const auto *BB = cast_or_null<llvm::BasicBlock>(Tried.Block))
      if (BB->getParent())
        return BB->getParent();
  auto First = find_if(M, [](const llvm::Function &F) { return !F.empty(); });
  return First == M.end() ? nullptr : &*First;
}

SearchContext::~SearchContext() {
  if (!Work.isExhausted() || !isReporting())
    return;
  const llvm::Function *F =
      FA ? &FA->getLLVMFunction() : findHome(MA->getLLVMModule(), {});
  if (!F)
    return;
  OptimizationRemarkEmitter Plain(F, nullptr);
  if (WantsRemarks)
    emitBudgetRemark(FA ? FA->getORE() : Plain, PassName, *F, Work);
  for (const auto &Observer : Options.Observers)
    Observer->budgetRanOut(PassName, *F, Work);
}

void SearchContext::reportOtherScope() const {
  reportMisuse(MA ? "this search spans a module, and has no analyses or cost "
                    "model of one function; use getModuleAnalyses()"
                  : "this search is of one function, and has no analyses or "
                    "cost model of the module");
}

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
  CostChange Cost = Now.OwnCost ? *Now.OwnCost
                    : Costs     ? Costs->getChangeSince(Now.Start)
                                : ModuleCosts->getChangeSince(Now.Start);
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
  const llvm::Function *F =
      FA ? &FA->getLLVMFunction() : findHome(MA->getLLVMModule(), Report);
  if (!F)
    return;
  OptimizationRemarkEmitter Plain(F, nullptr);
  if (WantsRemarks)
    emitRemarks(FA ? FA->getORE() : Plain, PassName, *F, Report);
  for (const auto &Observer : Options.Observers)
    Observer->searchEnded(PassName, *F, Report);
}

} // namespace v1
} // namespace llvm::sandboxir
