//===- Registration.h - Our passes in LLVM's pipelines ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_REGISTRATION_H
#define SANDBOXIR_TOOLS_PLUGIN_REGISTRATION_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class PassBuilder;
namespace cl {
class OptionCategory;
} // namespace cl
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// Prints an error and exits. LLVM gives its callbacks no way to return one.
using ErrorReporter = void (*)(Error);

/// Teaches \p PB the names of our passes, puts the vectorizer into -O2 and
/// above, and applies our flags. \p Pipeline is the very text that \p PB will
/// parse as a module pipeline, if the caller knows it.
void registerPasses(PassBuilder &PB, ErrorReporter ReportError,
                    StringRef Pipeline = {});

/// The category of the flags that `sandbox-opt --help` shows.
cl::OptionCategory &getFlagCategory();

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_REGISTRATION_H
