//===- Budget.h - A limit on work -------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SEARCH_BUDGET_H
#define SANDBOXIR_SEARCH_BUDGET_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/Support/MathExtras.h"
#include <cstdint>
#include <limits>

namespace llvm::sandboxir {
inline namespace v1 {

/// Limits a search by work, not by time, so that its result is the same on
/// every machine. Search spends one unit for each attempt and one for each
/// step of its edits, such as setting an operand or placing an instruction. A
/// pass spends more for its own analysis.
class Budget {
public:
  /// A limit that is never reached.
  static constexpr uint64_t Unlimited = std::numeric_limits<uint64_t>::max();

  /// Allows \p Limit units of work.
  explicit Budget(uint64_t Limit = Unlimited) : Limit(Limit) {}

  /// Counts \p Units as done. \returns whether any work is still allowed.
  bool spend(uint64_t Units = 1) {
    Spent = SaturatingAdd(Spent, Units);
    return !isExhausted();
  }

  /// Raises the limit by \p Units.
  void grant(uint64_t Units) { Limit = SaturatingAdd(Limit, Units); }

  /// Whether the limit is reached, so that no further attempt runs.
  bool isExhausted() const { return Spent >= Limit; }
  /// The units allowed, grants included.
  uint64_t getLimit() const { return Limit; }
  /// The units done. The last attempt may take it past the limit.
  uint64_t getSpent() const { return Spent; }
  /// The units still allowed.
  uint64_t getRemaining() const { return isExhausted() ? 0 : Limit - Spent; }

private:
  uint64_t Limit;
  uint64_t Spent = 0;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_SEARCH_BUDGET_H
