//===- Plugin.cpp - The entry point for opt, clang and lld ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Registration.h"
#include "sandboxir/Utilities/PassPlugin.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;

static void reportError(Error E) {
  report_fatal_error(std::move(E), /*gen_crash_diag=*/false);
}

extern "C" SANDBOXIR_PLUGIN_EXPORT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "SandboxIR", SANDBOXIR_VERSION,
          [](PassBuilder &PB) { sandboxir::registerPasses(PB, reportError); }};
}
