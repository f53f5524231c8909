//===- Registration.h - Our passes in LLVM's pipelines ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_REGISTRATION_H
#define SANDBOXIR_TOOLS_PLUGIN_REGISTRATION_H

#include "llvm/Support/Error.h"

namespace llvm {
class PassBuilder;
namespace cl {
class OptionCategory;
} // namespace cl
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// Teaches \p PB the names of our passes. LLVM gives a parsing callback no way
/// to return an error, so bad parameters go to \p ReportError.
void registerPasses(PassBuilder &PB, void (*ReportError)(Error));

/// Puts our vectorizer into the pipelines of -O2 and above. registerPasses()
/// calls it.
void extendDefaultPipelines(PassBuilder &PB, void (*ReportError)(Error));

/// The category of the flags that `sandbox-opt --help` shows.
cl::OptionCategory &getFlagCategory();

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_REGISTRATION_H
