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

/// Whether \p I is of a kind that can have a twin because \p Operand has one.
bool canFollow(const llvm::Instruction &I, const llvm::Value &Operand);

/// The extensions of both operands that leave the result of \p Compare alone.
Extension getNeutralExtensions(const llvm::ICmpInst &Compare);

/// Whether the program is undefined if \p I is negative, because a `zext nneg`
/// of it is sure to reach an address, a branch or the like.
bool isAssumedNonNegative(const llvm::Instruction &I);

/// Proves twins by scalar evolution, for operators that lack the flags.
class RangeProver {
public:
  RangeProver(ScalarEvolution &SE, llvm::IntegerType *WideType)
      : SE(SE), WideType(WideType) {}

  /// A twin that equals an extension of \p Op, where the operand \p Source is
  /// extended by \p Kind.
  std::optional<Twin> prove(llvm::BinaryOperator &Op, const llvm::Value &Source,
                            Extension Kind) const;

  /// A twin of \p Step that equals the extension of \p IV by \p Kind whenever
  /// the back edge is taken. It may wrap on the last trip, as a count down
  /// past zero does.
  std::optional<Twin> proveStep(llvm::BinaryOperator &Step, llvm::PHINode &IV,
                                Extension Kind) const;

private:
  ScalarEvolution &SE;
  llvm::IntegerType *WideType;
};

} // namespace widen
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_WIDENIV_PROOFS_H
