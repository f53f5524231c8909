//===- Copier.h - Copying instructions --------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_COPIER_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_COPIER_H

#include "InstructionRange.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Whether \p I always completes, touches no memory but that of a plain access,
/// and may be duplicated.
bool isCopyable(Vectorizer &V, Instruction &I);

/// The key that identifies all copies of \p I. If \p I is a short vector, the
/// key plus N identifies the copies of lane N.
inline uintptr_t getOriginOf(const Instruction &I) {
  return reinterpret_cast<uintptr_t>(&I);
}

/// Copies instructions, each using the copies of its operands.
class Copier {
public:
  void map(Value *From, Value *To) { Copies[From] = To; }
  Value *lookup(Value *V) const {
    Value *Copy = Copies.lookup(V);
    return Copy ? Copy : V;
  }

  /// Emits a copy of \p I, with a chain of constant offsets folded into one.
  Instruction *copy(IRBuilderBase &B, Instruction &I);

  /// Emits \p V again, with those of its operands in \p Code that are not
  /// mapped yet. The copies have no poison-generating flags.
  Value *recompute(IRBuilderBase &B, Value *V, const InstructionRange &Code);

private:
  DenseMap<Value *, Value *> Copies;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_COPIER_H
