//===- SearchFlags.h - Flags for watching any search ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_SEARCHFLAGS_H
#define SANDBOXIR_TOOLS_PLUGIN_SEARCHFLAGS_H

#include "Registration.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Gives every search in the process, in any plugin, the limit and observers
/// that the command line asks for. Later calls share those of the first.
void applySearchFlags(ErrorReporter ReportError);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_SEARCHFLAGS_H
