//===- Linear.h - Sums of loop-invariant terms ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Choosing formulae subtracts, scales and truncates the same few sums thousands
// of times. That is cheaper in this form than with SCEV, and equal terms always
// cancel. Only the sums that are emitted are turned into SCEV expressions.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_LINEAR_H
#define SANDBOXIR_LIB_PASSES_LSR_LINEAR_H

#include "sandboxir/detail/LLVMNames.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace llvm {
class SCEV;
class ScalarEvolution;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {
SANDBOXIR_USE_LLVM_NAMES;

/// Products and sums that wrap, as the IR's do.
inline int64_t wrappingMul(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) * B);
}
inline int64_t wrappingAdd(int64_t A, int64_t B) {
  return static_cast<int64_t>(static_cast<uint64_t>(A) + B);
}
inline uint64_t magnitude(int64_t N) {
  return N < 0 ? -static_cast<uint64_t>(N) : N;
}

/// `Constant + Factor1 * Atom1 + Factor2 * Atom2 + ...`, modulo 2^Width. An
/// atom is an opaque SCEV of at least that width. A pointer counts as its
/// address.
class Linear {
public:
  struct Term {
    const SCEV *Atom;
    int64_t Factor;
  };

  Linear() = default;
  Linear(unsigned Width, int64_t Number);
  static Linear ofAtom(const SCEV *Atom, unsigned Width);
  /// Takes apart the sums and multiples at the top of \p S.
  static Linear of(const SCEV *S, ScalarEvolution &SE);

  unsigned getWidth() const { return Width; }
  int64_t getConstant() const { return Number; }
  ArrayRef<Term> terms() const { return Terms; }
  bool isConstant() const { return Terms.empty(); }
  bool isZero() const { return isConstant() && Number == 0; }
  /// Returns V if this sum is exactly `1 * V + 0`, or else null.
  Value *getAsValue() const;

  Linear operator+(const Linear &Other) const;
  Linear operator+(int64_t N) const { return *this + Linear(Width, N); }
  Linear operator-(const Linear &Other) const { return *this + Other * -1; }
  Linear operator*(int64_t Factor) const;
  bool operator==(const Linear &Other) const;
  bool operator!=(const Linear &Other) const { return !(*this == Other); }
  /// Equal sums hash alike, whatever the order of their terms.
  uint32_t hash() const;

  Linear withoutConstant() const;
  Linear times(const Linear &Other, ScalarEvolution &SE) const;
  /// Fails unless \p Divisor divides the constant and every factor.
  std::optional<Linear> dividedBy(int64_t Divisor) const;
  /// The constant by which \p Unit must be multiplied to give this.
  std::optional<int64_t> ratioTo(const Linear &Unit) const;

  Linear truncate(unsigned NewWidth) const;
  /// Some wider sum that truncates to this one.
  Linear widen(unsigned NewWidth, ScalarEvolution &SE) const;
  Linear extend(unsigned NewWidth, bool IsSigned, ScalarEvolution &SE) const;

  /// Returns an integer SCEV or, given \p Pointer, a pointer with that base.
  const SCEV *toSCEV(ScalarEvolution &SE, const SCEV *Pointer = nullptr) const;

private:
  void addTerm(const SCEV *Atom, int64_t Factor);

  SmallVector<Term, 3> Terms;
  int64_t Number = 0;
  unsigned Width = 64;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_LINEAR_H
