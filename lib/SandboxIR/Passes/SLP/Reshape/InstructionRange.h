//===- InstructionRange.h - Consecutive instructions ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_INSTRUCTIONRANGE_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_INSTRUCTIONRANGE_H

#include "../VectorizerImpl.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Consecutive instructions of a block, from First up to End.
struct InstructionRange {
  Instruction *First, *End;

  BasicBlock *getBlock() const { return First->getParent(); }
  auto instructions() const {
    return make_range(First->getIterator(), End->getIterator());
  }
  bool contains(const Value *V) const {
    return isDefinedIn(V, getBlock()) &&
           !cast<Instruction>(V)->comesBefore(First) &&
           cast<Instruction>(V)->comesBefore(End);
  }
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_INSTRUCTIONRANGE_H
