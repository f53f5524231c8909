//===- Uses.h - Where a loop needs its induction values -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_USES_H
#define SANDBOXIR_LIB_PASSES_LSR_USES_H

#include "Inductions.h"
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// One operand that needs a group's value plus a constant.
struct Site {
  Instruction *User;
  unsigned Operand = 0;
  /// The value is computed just before this.
  Instruction *Position;
  int64_t Offset = 0;
  /// Whether it follows an increment that stands at the same position.
  bool IsLate = false;
  /// 0 if an earlier site has computed the same value by then.
  Cost Weight = 0;
  /// For an address.
  Access Memory = {};
};

/// A value that is zero exactly when a compare's operands count as equal.
struct Distance {
  Affine Left;
  /// Up to this size of step, a multiple is zero no earlier. 0 if unknown.
  uint64_t MaxStep = 0;
};

/// A compare, as `value Predicate Bound` and as distances from zero.
struct Test {
  CmpInst::Predicate Predicate;
  /// Null for zero.
  Value *Bound = nullptr;
  /// How many set-up instructions die if this form is used.
  unsigned Savings = 0;
  SmallVector<Distance, 2> Distances = {};
  /// What the compare yields at distance zero.
  bool IsTrueAtZero = true;
};

/// Uses of one kind whose values differ by small constants. They share one
/// formula.
struct UseGroup {
  enum Kind { Address, Plain, Compare };

  Kind What;
  /// The value at the first site.
  Affine Wanted;
  SmallVector<Site, 2> Sites = {};
  /// The weight of computing what the sites have in common.
  Cost SharedWeight = 0;
  /// For a compare, which is the user of the only site.
  std::optional<Test> Condition = std::nullopt;
};

/// Groups every use of the induction values by something that is not one, in
/// order of first site. Fails if there are more than \p MaxGroups, or if no
/// code may stand where a value is needed.
std::optional<std::vector<UseGroup>>
collectUses(const LoopView &View, const Inductions &Values, unsigned MaxGroups);

/// Describes \p Cmp if it tests an induction value against an invariant, or for
/// equality with another.
std::optional<UseGroup>
describeCompare(const LoopView &View, const Inductions &Values, ICmpInst &Cmp);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_USES_H
