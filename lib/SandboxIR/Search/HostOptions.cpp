//===- HostOptions.cpp - Options for every search in a process ------------===//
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

#include "sandboxir/Search/SearchOptions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/DynamicLibrary.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Another release may lay reports out differently, so it must not find ours.
static constexpr const char *Symbol =
    "sandboxir-" SANDBOXIR_VERSION "-search-options";

void detail::setHostOptions(const SearchOptions *Options) {
  sys::DynamicLibrary::AddSymbol(Symbol, const_cast<SearchOptions *>(Options));
}

SearchOptions detail::addHostOptions(SearchOptions Own) {
  const auto *Host = static_cast<const SearchOptions *>(
      sys::DynamicLibrary::SearchForAddressOfSymbol(Symbol));
  if (!Host)
    return Own;
  Own.Check |= Host->Check;
  if (!Own.Limit)
    Own.Limit = Host->Limit;
  append_range(Own.Observers, Host->Observers);
  return Own;
}

} // namespace v1
} // namespace llvm::sandboxir
