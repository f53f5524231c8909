//===- Plugin.cpp - Makes the pass known to opt ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Unroller.h"
#include "sandboxir/Utilities/PassPlugin.h"
#include "llvm/Passes/PassBuilder.h"

using namespace llvm;

static bool parsePass(StringRef Name, FunctionPassManager &FPM,
                      ArrayRef<PassBuilder::PipelineElement>) {
  if (Name != "try-unroll")
    return false;
  FPM.addPass(UnrollerPass());
  return true;
}

static void registerPass(PassBuilder &PB) {
  PB.registerPipelineParsingCallback(parsePass);
  // For -print-after, -print-pipeline-passes and the like.
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(UnrollerPass::name(), "try-unroll");
}

extern "C" SANDBOXIR_PLUGIN_EXPORT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Unroller", "1.0", registerPass};
}
