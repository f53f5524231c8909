//===- TryPasses.h - The passes that take other passes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_TRYPASSES_H
#define SANDBOXIR_TOOLS_PLUGIN_TRYPASSES_H

#include "DefaultPipeline.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Adds `sandbox-try` or `sandbox-best`, and says whether \p Text names one.
Expected<bool> parseTryPass(PassBuilder &PB, StringRef Text,
                            FunctionPassManager &FPM, InnerPipeline Inner,
                            ErrorReporter ReportError);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_TRYPASSES_H
