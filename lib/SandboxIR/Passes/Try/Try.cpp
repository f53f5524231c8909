//===- Try.cpp - Run passes only where they help --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Transforms/Try.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "sandboxir/Search/Search.h"
#include "sandboxir/Utilities/RunLLVM.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {

detail::Alternatives::Alternatives(const char *PassName,
                                   std::vector<Alternative> List,
                                   TryOptions Options)
    : PassName(PassName), List(std::move(List)), Options(std::move(Options)) {
  if (this->Options.AlwaysKeep && this->Options.Search.AlwaysRevert)
    reportMisuse("always-keep and always-revert exclude each other");
}

static std::vector<Alternative> asList(Alternative Passes) {
  std::vector<Alternative> List;
  List.push_back(std::move(Passes));
  return List;
}

TryPass::TryPass(Alternative Passes, TryOptions Options)
    : Only("sandbox-try", asList(std::move(Passes)), std::move(Options)) {}

BestPass::BestPass(std::vector<Alternative> List, TryOptions Options)
    : All("sandbox-best", std::move(List), Options) {
  if (Options.AlwaysKeep)
    reportMisuse("sandbox-best does not take always-keep");
}

/// Settles the price of the running attempt, where the default will not do.
void detail::Alternatives::price(SearchContext &SC) {
  if ((Options.AlwaysKeep || Options.Search.AlwaysRevert) && !SC.isReporting())
    return SC.setCost(1, 0);
  if (SC.getAnalyses().getLLVMFunction().hasMinSize()) {
    CostChange Bytes = MachineSizeModel(SC.getAnalyses(), Machine)
                           .getChangeSince(SC.getCheckpoint());
    if (Bytes.Before.isValid())
      SC.setCost(Bytes.Before, Bytes.After);
  }
  if (Options.AlwaysKeep && !SC.getCostSoFar().getDelta().isValid())
    SC.setCost(0, 0);
}

/// Keeps the one alternative, unless the limit on accepts forbids it.
void detail::Alternatives::keep(SearchContext &SC) {
  Search S(SC);
  S.setMargin(Search::AnyCost);
  // To a search, debug records, name suffixes and remarks alone are no change.
  Attempt Unseen;
  S.attemptAndApply(List.front().Label, [&] {
    Transaction Run(SC.getContext());
    if (runLLVM(SC.getAnalyses(), List.front().Passes)) {
      Run.accept();
      price(SC);
    } else {
      Unseen = Run.setAside();
    }
    return true;
  });
  if (Unseen)
    SC.getContext().getTracker().redo(std::move(Unseen));
}

void detail::Alternatives::choose(SearchContext &SC) {
  auto Run = [&](Alternative &One) {
    if (runLLVM(SC.getAnalyses(), One.Passes))
      price(SC);
    return true;
  };
  Search S(SC);
  for (Alternative &One : drop_end(List))
    S.attempt(One.Label, [&] { return Run(One); });
  S.attemptAndApply(List.back().Label, [&] { return Run(List.back()); });
}

PreservedAnalyses detail::Alternatives::run(llvm::Function &F,
                                            FunctionAnalysisManager &FAM) {
  if (List.empty())
    return PreservedAnalyses::all();
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  CostModel Costs(FA);
  Budget Work;
  SearchContext SC(PassName, FA, Costs, Work, Options.Search);
  Options.AlwaysKeep ? keep(SC) : choose(SC);
  PreservedAnalyses Preserved = FA.getPreserved();
  // A pass can change branch weights and leave the CFG as it is.
  if (FA.hasChanged()) {
    Preserved.abandon<BranchProbabilityAnalysis>();
    Preserved.abandon<BlockFrequencyAnalysis>();
  }
  return Preserved;
}

void detail::Alternatives::print(
    raw_ostream &OS, function_ref<StringRef(StringRef)> MapClassName,
    bool WrapEach) {
  OS << PassName << (Options.AlwaysKeep ? "<always-keep>" : "")
     << (Options.Search.AlwaysRevert ? "<always-revert>" : "") << '(';
  for (Alternative &One : List) {
    OS << (&One == List.data() ? "" : ",") << (WrapEach ? "function(" : "");
    One.Passes.printPipeline(OS, MapClassName);
    OS << (WrapEach ? ")" : "");
  }
  OS << ')';
}

} // namespace v1
} // namespace llvm::sandboxir
