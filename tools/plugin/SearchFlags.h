//===- SearchFlags.h - Flags for watching any search ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_SEARCHFLAGS_H
#define SANDBOXIR_TOOLS_PLUGIN_SEARCHFLAGS_H

#include "sandboxir/Search/SearchOptions.h"
#include "llvm/Support/Error.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Gives \p Options the limit and the observers that the command line asks for.
/// All passes of the process share them.
Error applySearchFlags(SearchOptions &Options);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_SEARCHFLAGS_H
