//===- Plugin.cpp - Makes the pass known to opt ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CheapMul.h"
#include "sandboxir/Utilities/PassPlugin.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

static bool parsePass(StringRef Name, FunctionPassManager &FPM,
                      ArrayRef<PassBuilder::PipelineElement>) {
  if (Name != "cheap-mul")
    return false;
  FPM.addPass(CheapMulPass());
  return true;
}

static void registerPass(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(parsePass);
  // For -print-after, -print-pipeline-passes and the like.
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(CheapMulPass::name(), "cheap-mul");
}

extern "C" SANDBOXIR_PLUGIN_EXPORT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "CheapMul", "1.0", registerPass};
}
