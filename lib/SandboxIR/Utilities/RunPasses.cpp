//===- RunPasses.cpp - LLVM's passes in a transaction ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// This file is apart from RunLLVM.cpp so that only a client which runs passes
// links LLVM's PassBuilder.
//
//===----------------------------------------------------------------------===//

#include "BetweenPasses.h"
#include "sandboxir/Error.h"
#include "sandboxir/Utilities/RunLLVM.h"
#include "sandboxir/detail/WorkingCopy.h"

#include "llvm/Passes/PassBuilder.h"

#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {

namespace {

/// Lends a manager that is not part of a pipeline the analyses that it lacks.
class LentAnalyses {
public:
  explicit LentAnalyses(FunctionAnalysisManager &FAM) : FAM(FAM) {
    for (const auto &Entry : detail::getRegistered(FAM))
      Own.insert(Entry.first);
    Builder.registerModuleAnalyses(MAM);
    Builder.registerCGSCCAnalyses(CGAM);
    Builder.registerFunctionAnalyses(FAM);
    Builder.registerLoopAnalyses(LAM);
    Builder.crossRegisterProxies(LAM, FAM, CGAM, MAM);
  }
  ~LentAnalyses() {
    FAM.clear();
    auto &Registered = detail::getRegistered(FAM);
    for (AnalysisKey *Key : to_vector(make_first_range(Registered)))
      if (!Own.contains(Key))
        Registered.erase(Key);
  }

private:
  FunctionAnalysisManager &FAM;
  SmallPtrSet<AnalysisKey *, 32> Own;
  PassBuilder Builder;
  LoopAnalysisManager LAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
};

} // namespace

void FunctionCopy::run(llvm::FunctionPassManager &Passes) {
  Work.setConstantsPinned(false);
  std::optional<LentAnalyses> Lent;
  if (!detail::getRegistered(FAM).contains(
          ModuleAnalysisManagerFunctionProxy::ID()))
    Lent.emplace(FAM);
  if (!OnlyPasses) {
    Work.watchNewOperands();
    invalidate();
  }
  FAM.registerPass([] { return detail::BetweenPasses(); });
  getResult<detail::BetweenPasses>().Work = &Work;
  Passes.run(F, FAM);
  Work.setConstantsPinned(!OnlyPasses);
}

void FunctionCopy::run(StringRef Pipeline, TargetMachine *TM) {
  PassBuilder Builder(TM);
  llvm::FunctionPassManager Passes;
  // Without function(), LLVM takes no loop pass as the first.
  if (Error E = Builder.parsePassPipeline(Passes,
                                          ("function(" + Pipeline + ")").str()))
    reportMisuse("runLLVM() cannot run '" + Pipeline +
                 "': " + toString(std::move(E)));
  run(Passes);
}

bool runLLVM(FunctionAnalyses &FA, llvm::FunctionPassManager &Passes) {
  auto Run = [&](FunctionCopy &Copy) {
    Copy.run(Passes);
    return true;
  };
  return detail::runOnCopy(FA, Run, /*OnlyPasses=*/true);
}

bool runLLVM(FunctionAnalyses &FA, StringRef Pipeline, TargetMachine *TM) {
  auto Run = [&](FunctionCopy &Copy) {
    Copy.run(Pipeline, TM);
    return true;
  };
  return detail::runOnCopy(FA, Run, /*OnlyPasses=*/true);
}

} // namespace v1
} // namespace llvm::sandboxir
