//===- Uses.h - The uses of affine values ---------------------------------===//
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

/// An operand that needs the value of its group plus a constant.
struct IVUse {
  Instruction *User;
  unsigned Operand = 0;
  /// The value is computed just before this.
  Instruction *InsertPt;
  int64_t Offset = 0;
  /// If an increment has the same insertion point, whether the use comes after
  /// it.
  bool IsPostInc = false;
  /// How often the value is computed. 0 if a dominating use has the same value.
  Cost Weight = 0;
  /// For an address.
  Access Memory = {};
};

/// An affine value that reaches zero exactly when a compare changes its result.
struct Distance {
  Affine Diff;
  /// A multiple of it whose step is no larger than this cannot wrap to zero
  /// early. 0 if unknown.
  uint64_t MaxStep = 0;
};

/// The forms of a compare: `value Predicate Bound`, or any one of the distances
/// compared with zero.
struct CompareForms {
  CmpInst::Predicate Predicate;
  /// Null for zero.
  Value *Bound = nullptr;
  /// How many preheader instructions die if the first form is used.
  unsigned Savings = 0;
  SmallVector<Distance, 2> Distances = {};
  /// What the compare yields at distance zero.
  bool IsTrueAtZero = true;
};

/// Uses of one kind whose values differ by small constants. They share one
/// formula.
struct UseGroup {
  enum KindType { Address, Basic, Compare };

  KindType Kind;
  /// The value at the first use.
  Affine Rec;
  SmallVector<IVUse, 2> Uses = {};
  /// The weight of computing what the uses have in common.
  Cost SharedWeight = 0;
  /// For a compare, which is the user of the only use.
  std::optional<CompareForms> Condition = std::nullopt;
};

/// Groups the uses of affine values by instructions that are not affine, in
/// order of first use. Fails if there are more than \p MaxGroups, or if a use
/// has no legal insertion point.
std::optional<std::vector<UseGroup>>
collectUses(const LoopView &View, const Inductions &Values, unsigned MaxGroups);

/// Analyses \p Cmp if it tests an induction value against an invariant, or for
/// equality with another.
std::optional<UseGroup> analyzeCompare(const LoopView &View,
                                       const Inductions &Values, ICmpInst &Cmp);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_USES_H
