//===- SumEmitter.h - Add up terms, invariant ones first ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_UTILITIES_SUMEMITTER_H
#define SANDBOXIR_LIB_UTILITIES_SUMEMITTER_H

#include "OperationEmitter.h"
#include "llvm/ADT/APInt.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Emits a pointer or zero, plus a constant, plus constant multiples of values.
/// Partial sums are hoisted out of the loops in which they are invariant, and
/// terms with the same factor share one multiplication.
class SumEmitter {
public:
  SumEmitter(const OperationEmitter &Emit, unsigned Width)
      : Emit(Emit), Offset(Width, 0) {}

  void add(const APInt &Number) { Offset += Number; }
  /// A pointer must have the factor 1.
  void add(llvm::Value *V, const APInt &Factor);
  llvm::Value *finish();

private:
  struct Term {
    llvm::Value *V;
    APInt Magnitude;
    bool IsNegative;
    unsigned Depth;
  };

  /// V, or -V if IsNegative.
  struct Signed {
    llvm::Value *V = nullptr;
    bool IsNegative = false;
  };

  Signed combine(Signed LHS, Signed RHS) const;
  Signed addLevel(Signed Sum, unsigned Depth) const;
  llvm::Value *resolve(Signed S) const;

  const OperationEmitter &Emit;
  llvm::Value *Pointer = nullptr;
  APInt Offset;
  SmallVector<Term, 4> Terms;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_UTILITIES_SUMEMITTER_H
