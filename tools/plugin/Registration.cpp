//===- Registration.cpp - Our passes in LLVM's pipelines ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Registration.h"
#include "Passes.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using sandboxir::PassEntry;
using InnerPipeline = ArrayRef<PassBuilder::PipelineElement>;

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

void sandboxir::registerPasses(PassBuilder &PB, void (*ReportError)(Error)) {
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    for (const PassEntry &Pass : getPasses())
      PIC->addClassToPassName(Pass.ClassName, Pass.Name);

  auto ParseFunctionPass = [ReportError](StringRef Text,
                                         FunctionPassManager &FPM,
                                         InnerPipeline Inner) {
    if (!Inner.empty())
      return false;
    Expected<bool> IsOurs = parsePass(Text, FPM);
    if (IsOurs)
      return *IsOurs;
    ReportError(IsOurs.takeError());
    return false;
  };
  PB.registerPipelineParsingCallback(ParseFunctionPass);
  // Like LLVM's own function passes, ours may follow a module pass.
  PB.registerPipelineParsingCallback(
      [=](StringRef Text, ModulePassManager &MPM, InnerPipeline Inner) {
        // LLVM asks with an empty manager to learn a pipeline's kind from its
        // first pass. One that starts with ours must stay a function pipeline.
        FunctionPassManager FPM;
        if (MPM.isEmpty() || !ParseFunctionPass(Text, FPM, Inner))
          return false;
        MPM.addPass(createModuleToFunctionPassAdaptor(std::move(FPM)));
        return true;
      });
  extendDefaultPipelines(PB, ReportError);
}
