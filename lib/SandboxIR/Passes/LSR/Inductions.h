//===- Inductions.h - The values that grow evenly -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// SCEV would restate a start value from its very roots, through outer and
// earlier loops, and rebuilding that costs instructions and registers. Here
// what is computed before the loop stays a leaf. New set-up code is then plain
// arithmetic in the outer loop, whose own turn comes next. SCEV is asked about
// what takes a proof, such as an extension.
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

/// In iteration N, Start + N * Step.
struct Affine {
  Linear Start;
  Linear Step;
  /// For a pointer, the one that it is derived from. It is an atom of Start.
  const SCEV *Pointer = nullptr;

  unsigned getWidth() const { return Start.getWidth(); }
  bool varies() const { return !Step.isZero(); }
};

class Inductions {
public:
  explicit Inductions(const LoopView &View);

  /// The instructions of the loop that vary, definitions before their uses.
  const MapVector<Instruction *, Affine> &all() const { return Varying; }
  bool contains(Value *V) const;
  /// Describes one of those, or a value that does not vary.
  std::optional<Affine> get(Value *V) const;
  /// Takes over an expression of SCEV's, if it is small and safe to compute
  /// before the loop.
  std::optional<Linear> adopt(const SCEV *S) const;

private:
  unsigned getWidth(Type *Ty) const;
  std::optional<Affine> describeLeaf(Value *V, unsigned Depth) const;
  std::optional<Affine> describePHI(PHINode &PHI) const;
  std::optional<Affine> describeByProof(Instruction &I) const;
  using Lookup = function_ref<std::optional<Affine>(Value *)>;
  std::optional<Affine> describeArithmetic(Value &V, Lookup Get) const;

  const LoopView &View;
  MapVector<Instruction *, Affine> Varying;
  /// Invariant values, of which some stand in the loop.
  mutable DenseMap<Value *, std::optional<Affine>> Invariant;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_INDUCTIONS_H
