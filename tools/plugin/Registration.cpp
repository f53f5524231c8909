//===- Registration.cpp - Our passes in LLVM's pipelines ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Registration.h"
#include "DefaultPipeline.h"
#include "Passes.h"
#include "SearchFlags.h"
#include "ShrinkPass.h"
#include "TryPasses.h"
#include "llvm/Analysis/CGSCCPassManager.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using sandboxir::PassEntry;

cl::OptionCategory &sandboxir::getFlagCategory() {
  static cl::OptionCategory Category("SandboxIR options");
  return Category;
}

/// Adds the pass that \p Text names, and says whether it is one of ours.
static Expected<bool> parsePass(StringRef Text, FunctionPassManager &FPM) {
  for (const PassEntry &Pass : sandboxir::getPasses()) {
    StringRef Parameters = Text;
    if (!Parameters.consume_front(Pass.Name))
      continue;
    if (!Parameters.empty() && !Parameters.consume_front("<"))
      continue;
    if (Text != Pass.Name && !Parameters.consume_back(">"))
      return createStringError(Text + ": no closing '>' (parameters are "
                                      "separated by ';')");
    if (Error E = Pass.Add(FPM, Parameters))
      return createStringError(Text + ": " + toString(std::move(E)));
    return true;
  }
  return false;
}

/// Like LLVM's own function passes, ours may stand among module or CGSCC
/// passes.
template <typename ManagerT, typename ParseT, typename AdaptT>
static void allowIn(PassBuilder &PB, StringRef Pipeline, ParseT Parse,
                    AdaptT Adapt) {
  PB.registerPipelineParsingCallback(
      [=](StringRef Text, ManagerT &Outer, sandboxir::InnerPipeline Inner) {
        // LLVM learns a pipeline's kind by offering its first name to an empty
        // manager of each kind, and one that starts with ours must be a
        // function pipeline. Only the text tells that offer from the start of
        // `module(...)`.
        bool MayBeOffer = Outer.isEmpty() && Inner.empty() &&
                          (Pipeline.empty() || Text.data() == Pipeline.data());
        FunctionPassManager FPM;
        if (MayBeOffer || !Parse(Text, FPM, Inner))
          return false;
        Outer.addPass(Adapt(std::move(FPM)));
        return true;
      });
}

void sandboxir::registerPasses(PassBuilder &PB, ErrorReporter ReportError,
                               StringRef Pipeline) {
  applySearchFlags(ReportError);
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    for (const PassEntry &Pass : getPasses())
      PIC->addClassToPassName(Pass.ClassName, Pass.Name);

  auto Parse = [&PB, ReportError](StringRef Text, FunctionPassManager &FPM,
                                  InnerPipeline Inner) {
    Expected<bool> IsOurs = parseCleanupAdaptor(PB, Text, FPM, Inner);
    if (IsOurs && !*IsOurs)
      IsOurs = parseTryPass(PB, Text, FPM, Inner, ReportError);
    if (IsOurs && !*IsOurs && Inner.empty())
      IsOurs = parsePass(Text, FPM);
    if (IsOurs)
      return *IsOurs;
    ReportError(IsOurs.takeError());
    return false;
  };
  PB.registerPipelineParsingCallback(Parse);
  allowIn<ModulePassManager>(PB, Pipeline, Parse, [](FunctionPassManager FPM) {
    return createModuleToFunctionPassAdaptor(std::move(FPM));
  });
  allowIn<CGSCCPassManager>(PB, Pipeline, Parse, [](FunctionPassManager FPM) {
    return createCGSCCToFunctionPassAdaptor(std::move(FPM));
  });
  extendDefaultPipelines(PB, ReportError);
  registerShrinkPass(PB, ReportError);
}
