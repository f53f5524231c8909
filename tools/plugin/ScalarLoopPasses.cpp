//===- ScalarLoopPasses.cpp - Carrying a pragma past the unroller ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No analysis reads the marks, so these passes preserve all, and LLVM's own
// passes do just what they would do without them.
//
//===----------------------------------------------------------------------===//

#include "ScalarLoopPasses.h"
#include "sandboxir/Vectorize/ScalarLoops.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

namespace {

/// A loop pass, and a function pass too: the adaptor from one to the other
/// would bring the loops into canonical form, and so change the code.
struct MarkScalarLoopsPass : PassInfoMixin<MarkScalarLoopsPass> {
  static constexpr StringLiteral PipelineName = "sandbox-mark-scalar-loops";

  PreservedAnalyses run(Loop &L, LoopAnalysisManager &,
                        LoopStandardAnalysisResults &, LPMUpdater &) {
    sandboxir::markIfScalarLoop(L);
    return PreservedAnalyses::all();
  }

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM) {
    for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
      sandboxir::markIfScalarLoop(*L);
    return PreservedAnalyses::all();
  }

  static bool isRequired() { return true; }
};

struct EraseScalarMarksPass : PassInfoMixin<EraseScalarMarksPass> {
  static constexpr StringLiteral PipelineName = "sandbox-erase-scalar-marks";

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    for (Function &F : M)
      sandboxir::eraseScalarMarks(F);
    return PreservedAnalyses::all();
  }

  static bool isRequired() { return true; }
};

} // namespace

template <typename PassT, typename ManagerT>
static void registerName(PassBuilder &PB) {
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(PassT::name(), PassT::PipelineName);
  PB.registerPipelineParsingCallback(
      [](StringRef Name, ManagerT &Manager,
         ArrayRef<PassBuilder::PipelineElement> Inner) {
        if (Name != PassT::PipelineName || !Inner.empty())
          return false;
        Manager.addPass(PassT());
        return true;
      });
}

void sandboxir::registerScalarLoopPasses(PassBuilder &PB,
                                         bool (*IsWanted)(OptimizationLevel)) {
  registerName<MarkScalarLoopsPass, LoopPassManager>(PB);
  registerName<MarkScalarLoopsPass, FunctionPassManager>(PB);
  registerName<EraseScalarMarksPass, ModulePassManager>(PB);

  auto Mark = [=](auto &Manager, OptimizationLevel Level) {
    if (IsWanted(Level))
      Manager.addPass(MarkScalarLoopsPass());
  };
  PB.registerLateLoopOptimizationsEPCallback(Mark);
  PB.registerVectorizerStartEPCallback(Mark);

  // The marks stay for the linker, if LLVM says that one will optimize.
  auto Erase = [=](ModulePassManager &MPM, OptimizationLevel Level,
                   auto... Phase) {
    if (IsWanted(Level) && ((Phase != ThinOrFullLTOPhase::ThinLTOPreLink &&
                             Phase != ThinOrFullLTOPhase::FullLTOPreLink) &&
                            ...))
      MPM.addPass(EraseScalarMarksPass());
  };
  PB.registerOptimizerLastEPCallback(Erase);
  PB.registerFullLinkTimeOptimizationLastEPCallback(Erase);
}
