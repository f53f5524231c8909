//===- Plugin.cpp - The entry point for opt, clang and lld ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Registration.h"
#include "sandboxir/Utilities/PassPlugin.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"
#include <cstdlib>

using namespace llvm;

/// The fault is the user's, but clang would take report_fatal_error for a crash
/// and ask for a bug report.
static void reportError(Error E) {
  // In one piece, since a linker's threads may all meet the same fault.
  WithColor::error(errs(), "SandboxIR") << toString(std::move(E)) + '\n';
  sys::RunInterruptHandlers(); // Removes the host's unfinished output.
  std::_Exit(1);
}

extern "C" SANDBOXIR_PLUGIN_EXPORT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "SandboxIR", SANDBOXIR_VERSION,
          [](PassBuilder &PB) { sandboxir::registerPasses(PB, reportError); }};
}
