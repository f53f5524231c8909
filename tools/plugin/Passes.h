//===- Passes.h - The passes, by name ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_PASSES_H
#define SANDBOXIR_TOOLS_PLUGIN_PASSES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Support/Error.h"

namespace llvm::sandboxir {
inline namespace v1 {

struct PassEntry {
  /// The name in a pipeline.
  StringRef Name;
  /// The name by which LLVM's instrumentation knows the pass.
  StringRef ClassName;
  /// Adds the pass with the parameters that stood between its angle brackets.
  Error (*Add)(FunctionPassManager &FPM, StringRef Parameters);
};

/// Every pass of the project.
ArrayRef<PassEntry> getPasses();

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_PASSES_H
