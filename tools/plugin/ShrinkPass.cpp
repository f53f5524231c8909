//===- ShrinkPass.cpp - sandbox-shrink in pipelines -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ShrinkPass.h"
#include "PassParameters.h"
#include "sandboxir/Transforms/Shrink.h"
#include "llvm/Pass.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using sandboxir::ShrinkPass;

static constexpr StringLiteral PassName = "sandbox-shrink";

static cl::opt<std::string> Shrink(
    "sandbox-shrink", cl::ValueOptional, cl::value_desc("parameters"),
    cl::desc("End -O1 and above with sandbox-shrink, which makes code smaller"),
    cl::cat(sandboxir::getFlagCategory()));

static bool addPass(ModulePassManager &MPM, StringRef Text,
                    sandboxir::ErrorReporter ReportError,
                    bool IsLinked = false) {
  sandboxir::ShrinkOptions Options;
  // The linker has chosen one copy of each definition by now.
  if (IsLinked)
    Options.SharedWeight = 100;
  sandboxir::PassParameters Parameters;
  Parameters.addFlag("always-revert", Options.Search.AlwaysRevert);
  Parameters.addNumber("budget", Options.Budget);
  Parameters.addNumber("shared-weight", Options.SharedWeight);
  if (Error E = Parameters.parse(Text)) {
    ReportError(createStringError(PassName + "<" + Text +
                                  ">: " + toString(std::move(E))));
    return false;
  }
  MPM.addPass(ShrinkPass(std::move(Options)));
  return true;
}

void sandboxir::registerShrinkPass(PassBuilder &PB, ErrorReporter ReportError) {
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(ShrinkPass::name(), PassName);
  PB.registerPipelineParsingCallback(
      [=](StringRef Text, ModulePassManager &MPM,
          ArrayRef<PassBuilder::PipelineElement> Inner) {
        return Inner.empty() && Text.consume_front(PassName) &&
               (Text.empty() ||
                (Text.consume_front("<") && Text.consume_back(">"))) &&
               addPass(MPM, Text, ReportError);
      });
  auto Extend = [=](ModulePassManager &MPM, OptimizationLevel Level,
                    ThinOrFullLTOPhase Phase = ThinOrFullLTOPhase::None) {
    // What pays in one file need not pay once the linker has seen them all.
    if (Shrink.getNumOccurrences() && Level != OptimizationLevel::O0 &&
        Phase != ThinOrFullLTOPhase::ThinLTOPreLink &&
        Phase != ThinOrFullLTOPhase::FullLTOPreLink)
      addPass(MPM, Shrink, ReportError, Phase != ThinOrFullLTOPhase::None);
  };
  PB.registerOptimizerLastEPCallback(Extend);
  PB.registerFullLinkTimeOptimizationLastEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel Level) {
        Extend(MPM, Level, ThinOrFullLTOPhase::FullLTOPostLink);
      });
}
