//===- Arithmetic.h - Emit the parts of a formula -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_ARITHMETIC_H
#define SANDBOXIR_LIB_PASSES_LSR_ARITHMETIC_H

#include "sandboxir/Utilities/Editor.h"

namespace llvm::sandboxir {
inline namespace v1 {

namespace lsr {
SANDBOXIR_USE_LLVM_NAMES;

/// Emits operations for a use just before \c Where.
struct Arithmetic {
  Editor &Edit;
  Expander &Expand;
  Instruction *Where;
  /// Whether to emit exactly at \c Where, with no hoisting or reuse.
  /// Instruction selection folds only what is in the block of the access.
  bool IsLocal = false;

  /// One of the two may be a pointer.
  Value *add(Value *LHS, Value *RHS) const;
  Value *binary(Instruction::BinaryOps Opcode, Value *LHS, Value *RHS) const;
  Value *multiply(Value *V, int64_t Factor) const;
  /// \p V is a pointer or an integer, and at least as wide.
  Value *toInteger(Value *V, unsigned Width) const;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_ARITHMETIC_H
