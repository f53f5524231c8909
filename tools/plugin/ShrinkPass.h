//===- ShrinkPass.h - sandbox-shrink in pipelines -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_SHRINKPASS_H
#define SANDBOXIR_TOOLS_PLUGIN_SHRINKPASS_H

#include "Registration.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Lets \p PB parse `sandbox-shrink`, and makes `-sandbox-shrink` add it to the
/// default pipelines.
void registerShrinkPass(PassBuilder &PB, ErrorReporter ReportError);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_SHRINKPASS_H
