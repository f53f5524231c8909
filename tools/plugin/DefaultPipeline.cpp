//===- DefaultPipeline.cpp - Our place in clang's -O2 ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// sandbox-vectorize runs in the place of LLVM's vectorizers, so the passes that
// tidy up after those follow it. Any other pass runs later than they do. So two
// of them run again, on just the functions that it changed.
//
//===----------------------------------------------------------------------===//

#include "DefaultPipeline.h"
#include "ScalarLoopPasses.h"
#include "VectorizerPlace.h"
#include "sandboxir/Vectorize/BackendFaults.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Vectorize/VectorCombine.h"

using namespace llvm;

static cl::opt<std::string> DefaultPasses(
    "sandbox-passes", cl::init("sandbox-vectorize"), cl::value_desc("pipeline"),
    cl::desc("The function passes to add to -O2 and above (sandbox-vectorize)"),
    cl::cat(sandboxir::getFlagCategory()));

static constexpr StringLiteral AdaptorName = "sandbox-with-cleanup";

namespace {

/// Runs some passes, and then the clean-up if they changed the function.
class CleanupPassAdaptor : public PassInfoMixin<CleanupPassAdaptor> {
public:
  explicit CleanupPassAdaptor(FunctionPassManager Passes)
      : Passes(std::move(Passes)) {
    Cleanup.addPass(VectorCombinePass());
    Cleanup.addPass(InstCombinePass());
    // Those two make and move shuffles.
    Cleanup.addPass(sandboxir::AvoidBackendFaultsPass());
  }

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM) {
    PreservedAnalyses Preserved = Passes.run(F, FAM);
    if (!Preserved.areAllPreserved())
      Preserved.intersect(Cleanup.run(F, FAM));
    return Preserved;
  }

  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)> Name) {
    OS << AdaptorName;
    if (Passes.isEmpty())
      return;
    OS << '(';
    Passes.printPipeline(OS, Name);
    OS << ')';
  }

  /// Each pass inside is skipped, or not, on its own account.
  static bool isRequired() { return true; }

private:
  FunctionPassManager Passes;
  FunctionPassManager Cleanup;
};

} // namespace

std::string sandboxir::spellPipeline(InnerPipeline Pipeline) {
  SmallVector<std::string, 4> Parts;
  for (const PassBuilder::PipelineElement &Element : Pipeline) {
    Parts.push_back(Element.Name.str());
    if (!Element.InnerPipeline.empty())
      Parts.back() += "(" + spellPipeline(Element.InnerPipeline) + ")";
  }
  return join(Parts, ",");
}

static Error addWithCleanup(PassBuilder &PB, FunctionPassManager &FPM,
                            StringRef Text) {
  FunctionPassManager Passes;
  if (!Text.empty())
    if (Error E = PB.parsePassPipeline(Passes, Text))
      return E;
  FPM.addPass(CleanupPassAdaptor(std::move(Passes)));
  return Error::success();
}

Expected<bool> sandboxir::parseCleanupAdaptor(PassBuilder &PB, StringRef Name,
                                              FunctionPassManager &FPM,
                                              InnerPipeline Inner) {
  if (Name != AdaptorName)
    return false;
  if (Error E = addWithCleanup(PB, FPM, spellPipeline(Inner)))
    return E;
  return true;
}

static bool extendsPipeline(OptimizationLevel Level) {
  return Level.getSpeedupLevel() >= 2 && !DefaultPasses.empty();
}

void sandboxir::extendDefaultPipelines(PassBuilder &PB,
                                       ErrorReporter ReportError) {
  auto Check = [ReportError](Error E) {
    if (E)
      ReportError(
          createStringError("-sandbox-passes: " + toString(std::move(E))));
  };
  registerVectorizerPlace(PB, ReportError);
  PB.registerVectorizerStartEPCallback([&PB, Check](FunctionPassManager &FPM,
                                                    OptimizationLevel Level) {
    StringRef Passes = DefaultPasses;
    StringRef Vectorize = takeLeadingVectorize(Passes);
    if (extendsPipeline(Level) && !Vectorize.empty())
      Check(PB.parsePassPipeline(
          FPM,
          spellVectorizerPlace(PB, Vectorize, Level == OptimizationLevel::Oz)));
  });
  auto Extend = [&PB, Check](FunctionPassManager &FPM,
                             OptimizationLevel Level) {
    if (!extendsPipeline(Level))
      return;
    StringRef Passes = DefaultPasses;
    if (!takeLeadingVectorize(Passes).empty())
      Check(PB.parsePassPipeline(FPM, VectorizerFenceName));
    if (!Passes.empty())
      Check(addWithCleanup(PB, FPM, Passes));
  };
#if SANDBOXIR_HAS_VECTORIZER_END_EP
  PB.registerVectorizerEndEPCallback(Extend);
#else
  PB.registerOptimizerLastEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel Level, auto...) {
        FunctionPassManager FPM;
        Extend(FPM, Level);
        if (!FPM.isEmpty())
          MPM.addPass(createModuleToFunctionPassAdaptor(std::move(FPM)));
      });
#endif
  // Last, since the marks must outlive our passes.
  registerScalarLoopPasses(PB, extendsPipeline);
}
