//===- SearchOptions.h - Settings that all searches share -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SEARCH_SEARCHOPTIONS_H
#define SANDBOXIR_SEARCH_SEARCHOPTIONS_H

#include "sandboxir/detail/Namespace.h"

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {

class SearchObserver;

/// Lets only the first few outermost searches keep their result, counted over
/// all passes and functions that share it. Bisecting on the limit finds the one
/// transaction behind a miscompile.
class AcceptLimit {
public:
  /// Lets \p Limit transactions through.
  explicit AcceptLimit(uint64_t Limit) : Limit(Limit) {}

  /// Numbers a transaction that is about to be accepted, from 1. It may go
  /// ahead if its number is at most getLimit().
  uint64_t takeNumber() { return ++Count; }

  /// The number of the last transaction that may go ahead.
  uint64_t getLimit() const { return Limit; }
  /// How many transactions have asked so far.
  uint64_t getCount() const { return Count; }

private:
  const uint64_t Limit;
  std::atomic<uint64_t> Count{0};
};

/// What a user may ask of any pass that searches. A pass embeds it in its own
/// options, as a member named `Search`. Copies share the limit and observers.
struct SearchOptions {
  /// Do all the work, then revert what an outermost search would keep.
  bool AlwaysRevert = false;
  /// Hold every revert to a snapshot of the function; see Checker.h.
  bool Check = false;
  /// Null for no limit.
  std::shared_ptr<AcceptLimit> Limit;
  /// Told of each outermost search; see DiffPrinter and SearchPage.
  std::vector<std::shared_ptr<SearchObserver>> Observers;
};

namespace detail {

/// Makes \p Options, which must outlive every search, apply on top of each
/// SearchContext's own. Null withdraws them.
void setHostOptions(const SearchOptions *Options);

/// \p Own with the host's check and observers, and with its limit if \p Own has
/// none.
SearchOptions addHostOptions(SearchOptions Own);

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_SEARCH_SEARCHOPTIONS_H
