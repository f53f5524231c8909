//===- Arithmetic.h - Emit the parts of a formula -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_ARITHMETIC_H
#define SANDBOXIR_LIB_PASSES_LSR_ARITHMETIC_H

#include "Names.h"

namespace llvm::sandboxir {
inline namespace v1 {

class Context;
class Expander;

namespace lsr {

struct Arithmetic {
  Context &Ctx;
  Expander &Emit;
  Instruction *Where;
  /// Whether to put everything right at \c Where, neither hoisted nor shared.
  /// Instruction selection folds only what is in the block of an access.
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
