//===- Plan.h - Which values get a wide twin --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A twin is a wide instruction that repeats a narrow one on extended operands.
// Its low bits always equal the narrow value; the plan records which extension
// of that value it equals in full. No entry depends on its operands having
// twins of their own, since an operand can always be extended. So any part of a
// plan is correct, and only the cost decides whether it is kept.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_WIDENIV_PLAN_H
#define SANDBOXIR_LIB_PASSES_WIDENIV_PLAN_H

#include "../Shared/Extension.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {
class BinaryOperator;
class CastInst;
class ICmpInst;
class Instruction;
class IntegerType;
class Loop;
class PHINode;
class ScalarEvolution;
class Value;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace widen {

using namespace extension;

struct Twin {
  /// How to extend the second operand, and how to extend all others. They
  /// differ only in a binary operator. `Both` leaves the choice open.
  Extension Second = Neither, Others = Neither;
  /// The extensions of the narrow value that the twin equals.
  Extension Equals = Neither;
  /// For a PHI: an incoming value whose twin serves whatever it equals.
  const llvm::Value *TrustedInput = nullptr;

  Extension getOperandExtension(unsigned Index) const {
    return Index == 1 ? Second : Others;
  }
};

struct Plan {
  llvm::IntegerType *WideType = nullptr;
  /// The induction variable comes first.
  SmallMapVector<llvm::Instruction *, Twin, 8> Twins;
  /// The extensions that a twin replaces.
  SmallVector<llvm::CastInst *> Extensions;
  /// Compares to widen, each with the extension for both of its operands.
  SmallVector<std::pair<llvm::ICmpInst *, Extension>> Compares;

  /// Whether \p V has a twin that equals its extension by \p Kind.
  bool hasTwin(llvm::Value *V, Extension Kind) const;
  /// Whether operand \p Index of \p I, which has a twin, needs no extension.
  bool takesTwin(llvm::Instruction *I, unsigned Index) const;
};

/// The widest legal type that a value derived from \p IV is extended to inside
/// \p L, or null. Looks at no more than \p MaxValues values.
llvm::IntegerType *findWideType(llvm::PHINode &IV, const Loop &L,
                                unsigned MaxValues);

/// Plans to extend \p IV, a PHI in the header of \p L, by \p Kind. Without
/// \p SE, only flags and known bits serve as proof.
/// \returns nothing if no extension would vanish.
std::optional<Plan> makePlan(llvm::PHINode &IV, const Loop &L, Extension Kind,
                             llvm::IntegerType *WideType, ScalarEvolution *SE,
                             unsigned MaxValues);

} // namespace widen
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_WIDENIV_PLAN_H
