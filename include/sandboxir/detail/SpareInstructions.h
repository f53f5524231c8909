//===- SpareInstructions.h - Reverted instructions, for reuse -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_SPAREINSTRUCTIONS_H
#define SANDBOXIR_DETAIL_SPAREINSTRUCTIONS_H

#include "sandboxir/detail/Namespace.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/InstrTypes.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Keeps some of the binary operators that reverts would free. The next attempt
/// is likely to make the same again, and allocating, constructing and
/// destroying one is a third of what a replacement costs.
class SpareInstructions {
public:
  SpareInstructions() = default;
  SpareInstructions(const SpareInstructions &) = delete;
  SpareInstructions &operator=(const SpareInstructions &) = delete;
  ~SpareInstructions();

  /// Like llvm::BinaryOperator::Create().
  llvm::BinaryOperator *create(llvm::Instruction::BinaryOps Opcode,
                               llvm::Value *LHS, llvm::Value *RHS);
  /// Takes over \p I, which is nowhere and unused, unless something could tell
  /// that from its deletion.
  bool keep(llvm::Instruction &I);

private:
  static constexpr unsigned NumOpcodes =
      llvm::Instruction::BinaryOpsEnd - llvm::Instruction::BinaryOpsBegin;
  using List = SmallVector<llvm::BinaryOperator *, 0>;

  /// One for each opcode, or none before the first is kept.
  SmallVector<List, 0> Lists;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_SPAREINSTRUCTIONS_H
