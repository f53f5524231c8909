//===- HostOptions.h - Options for every search in a process ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each plugin has its own hidden copy of this library, and only one of them can
// define a flag of a given name. So the one that does, sandbox-opt or our
// plugin, leaves the options in LLVM's table of symbols, which all share.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_SEARCH_HOSTOPTIONS_H
#define SANDBOXIR_LIB_SEARCH_HOSTOPTIONS_H

#include "sandboxir/Search/SearchOptions.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Makes \p Options, which must outlive every search, apply on top of each
/// SearchContext's own. Null withdraws them.
void setHostOptions(const SearchOptions *Options);

/// \p Own with the host's check and observers, and with its limit if \p Own has
/// none.
SearchOptions addHostOptions(SearchOptions Own);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_SEARCH_HOSTOPTIONS_H
