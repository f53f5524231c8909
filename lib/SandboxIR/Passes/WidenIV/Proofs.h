//===- Proofs.h - When an extension commutes with an operator ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_WIDENIV_PROOFS_H
#define SANDBOXIR_LIB_PASSES_WIDENIV_PROOFS_H

#include "Plan.h"
#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {
namespace widen {

/// Whether widening can continue from \p Operand to its user \p I.
bool canFollow(const Instruction &I, const Value &Operand);

/// The extensions of both operands that leave the result of \p Compare alone.
Extension getNeutralExtensions(const ICmpInst &Compare);

/// Whether the program is undefined if \p I is negative, because a `zext nneg`
/// of it is sure to reach an address, a branch or the like.
bool isAssumedNonNegative(const Instruction &I);

/// Uses ScalarEvolution to widen operators that lack the nsw or nuw flag.
class SCEVProver {
public:
  SCEVProver(ScalarEvolution &SE, IntegerType *WideType)
      : SE(SE), WideType(WideType) {}

  /// A wide def that equals an extension of \p Op, where the operand \p Source
  /// is extended by \p Kind.
  std::optional<WideDef> prove(BinaryOperator &Op, const Value &Source,
                               Extension Kind) const;

  /// A wide def of \p Step that equals the next value of \p IV, extended by \p
  /// Kind, whenever the back edge is taken. \p Step may wrap in the last
  /// iteration, as a count down past zero does.
  std::optional<WideDef> proveStep(BinaryOperator &Step, PHINode &IV,
                                   Extension Kind) const;

private:
  ScalarEvolution &SE;
  IntegerType *WideType;
};

} // namespace widen
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_WIDENIV_PROOFS_H
