//===- BranchyLoop.h - Loops whose branches could be selects ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_BRANCHYLOOP_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_BRANCHYLOOP_H

#include "Stretch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// An innermost loop of a few blocks that can run as one, doing the work of all
/// its paths. That needs no masked access: each address that one path reads,
/// every path must touch, and each that one path writes, every path must write.
class BranchyLoop {
public:
  /// Empty unless \p Latch is the only way round and out of such a loop.
  static std::optional<BranchyLoop> analyze(Vectorizer &V, BasicBlock &Latch);

  /// The header first, the latch last, and each block before its successors.
  ArrayRef<BasicBlock *> blocks() const { return Blocks; }

  /// Merges all blocks into the header, and returns that.
  BasicBlock &flatten(Vectorizer &V) const;

private:
  bool findBlocks(BasicBlock &Header, BasicBlock &Latch);
  bool checkAccesses(Vectorizer &V);
  bool isConditional(const Value *X) const;
  bool areEqual(Value *A, Value *B, unsigned Depth) const;
  unsigned getPlace(Instruction &Access);

  SmallVector<BasicBlock *, 8> Blocks;
  /// The addresses that are accessed, as a pointer, an offset and a type.
  SmallVector<std::tuple<Value *, int64_t, Type *>, 16> Places;
  /// What every access promises, on whichever path.
  Align LeastAlignment = Align(Value::MaximumAlignment);
  /// The conditional stores, with their places.
  SmallVector<std::pair<StoreInst *, unsigned>, 8> Stores;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_BRANCHYLOOP_H
