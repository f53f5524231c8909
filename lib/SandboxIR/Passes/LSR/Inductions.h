//===- Inductions.h - The affine values of a loop -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds the values that are affine in the iteration number. ScalarEvolution
// would expand a start value through outer and earlier loops, and rebuilding
// that costs instructions and registers. Here a value from before the loop
// stays a leaf. New preheader code is then plain arithmetic in the outer loop,
// which is reduced next. ScalarEvolution is asked only where a proof is needed,
// as for a sext.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_INDUCTIONS_H
#define SANDBOXIR_LIB_PASSES_LSR_INDUCTIONS_H

#include "Linear.h"
#include "LoopView.h"
#include "llvm/ADT/MapVector.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// The recurrence {Start,+,Step}: in iteration N, it is Start + N * Step.
struct Affine {
  Linear Start;
  Linear Step;
  /// For a pointer, its base, which is an atom of Start.
  const SCEV *Pointer = nullptr;

  unsigned getWidth() const { return Start.getWidth(); }
  bool varies() const { return !Step.isZero(); }
};

class Inductions {
public:
  explicit Inductions(const LoopView &View);

  /// The affine instructions with a step other than zero, defs before uses.
  const MapVector<Instruction *, Affine> &all() const { return Varying; }
  bool contains(Value *V) const;
  /// The recurrence of one of those, or of a loop-invariant value.
  std::optional<Affine> get(Value *V) const;
  /// Converts \p S, if it is small and safe to compute in the preheader.
  std::optional<Linear> convertSCEV(const SCEV *S) const;

private:
  unsigned getWidth(Type *Ty) const;
  std::optional<Affine> analyzeLeaf(Value *V, unsigned Depth) const;
  std::optional<Affine> analyzePHI(PHINode &PHI) const;
  std::optional<Affine> analyzeWithSCEV(Instruction &I) const;
  using Lookup = function_ref<std::optional<Affine>(Value *)>;
  std::optional<Affine> analyzeArithmetic(Value &V, Lookup Get) const;

  const LoopView &View;
  MapVector<Instruction *, Affine> Varying;
  /// A cache of the invariant values, including those computed inside the loop.
  mutable DenseMap<Value *, std::optional<Affine>> Invariant;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_INDUCTIONS_H
