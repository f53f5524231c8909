//===- Plan.h - Which values to widen -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A wide def repeats a narrow instruction on extended operands. Its low bits
// always equal the narrow value, and the plan records whether it also equals
// the zext or the sext of that value. An operand that has no wide def can
// always be extended instead. So any subset of a plan is correct, and only the
// price decides whether it is kept.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_WIDENIV_PLAN_H
#define SANDBOXIR_LIB_PASSES_WIDENIV_PLAN_H

#include "../Shared/Extension.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {
class Loop;
class ScalarEvolution;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace widen {
SANDBOXIR_USE_LLVM_NAMES;

using namespace extension;

struct WideDef {
  /// How to extend the second operand, and how to extend all others. They
  /// differ only in a binary operator. `Both` leaves the choice open.
  Extension Second = Neither, Others = Neither;
  /// The extensions of the narrow value that the wide def equals.
  Extension Equals = Neither;
  /// For a PHI: an incoming value whose wide def is used as it is, even if it
  /// equals no extension. An increment that wraps only in the last iteration is
  /// one.
  const Value *UncheckedInput = nullptr;

  Extension getOperandExtension(unsigned Index) const {
    return Index == 1 ? Second : Others;
  }
};

struct Plan {
  IntegerType *WideType = nullptr;
  /// The induction variable comes first.
  SmallMapVector<Instruction *, WideDef, 8> WideDefs;
  /// The extensions that a wide def replaces.
  SmallVector<CastInst *> Extensions;
  /// Compares to widen, each with the extension for both of its operands.
  SmallVector<std::pair<ICmpInst *, Extension>> Compares;

  /// Whether \p V has a wide def that equals its extension by \p Kind.
  bool hasWideDef(Value *V, Extension Kind) const;
  /// Whether the wide def of \p I can use that of its operand \p Index, with no
  /// new extension.
  bool usesWideOperand(Instruction *I, unsigned Index) const;
};

/// The widest legal type that a value derived from \p IV is extended to inside
/// \p L, or null. Looks at no more than \p MaxValues values.
IntegerType *findWideType(PHINode &IV, const Loop &L, unsigned MaxValues);

/// Plans to extend \p IV, a PHI in the header of \p L, by \p Kind. Without
/// \p SE, only flags and known bits serve as proof.
/// \returns nothing if no extension would vanish.
std::optional<Plan> makePlan(PHINode &IV, const Loop &L, Extension Kind,
                             IntegerType *WideType, ScalarEvolution *SE,
                             unsigned MaxValues);

} // namespace widen
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_WIDENIV_PLAN_H
