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

  PB.registerPipelineParsingCallback(
      [ReportError](StringRef Text, FunctionPassManager &FPM,
                    ArrayRef<PassBuilder::PipelineElement> Inner) {
        if (!Inner.empty())
          return false;
        Expected<bool> IsOurs = parsePass(Text, FPM);
        if (IsOurs)
          return *IsOurs;
        ReportError(IsOurs.takeError());
        return false;
      });
  extendDefaultPipelines(PB, ReportError);
}
