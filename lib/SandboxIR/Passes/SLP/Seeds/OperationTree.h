//===- OperationTree.h - Many applications of one operation -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_SEEDS_OPERATIONTREE_H
#define SANDBOXIR_LIB_PASSES_SLP_SEEDS_OPERATIONTREE_H

#include "sandboxir/Vectorize/Packing.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// A tree of one commutative operation, whose inner results have no other use.
struct OperationTree {
  enum Kind : uint8_t { None, Binary, MinMax, Logical };

  Kind What = None;
  /// An opcode or, for MinMax, an intrinsic.
  unsigned Operation = 0;
  /// Whether the leaves may be combined in any order.
  bool IsReassociable = false;
  /// The flags that all nodes have in common.
  FastMathFlags Flags;
  Instruction *Root = nullptr;
  LaneList Leaves;
  /// The root comes first.
  SmallVector<Instruction *, 16> Nodes;

  /// Emits the operation on two scalars or vectors.
  Value *combine(IRBuilderBase &B, Value *Left, Value *Right) const;
  /// Emits the operation on all lanes of \p Vector.
  Value *reduce(IRBuilderBase &B, Value *Vector) const;

  /// Sorts the leaves into groups that may pack, each in the order of its
  /// loads. Leaves that are like no other go to \p Others.
  SmallVector<LaneList, 2> groupLeaves(Vectorizer &V, LaneList &Others) const;
};

/// Calls \p Visit on each tree of \p BB with at least \p MinLeaves, last first,
/// while the budget lasts. It may change the block.
void forEachOperationTree(Vectorizer &V, BasicBlock &BB, unsigned MinLeaves,
                          function_ref<void(OperationTree &)> Visit);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_SEEDS_OPERATIONTREE_H
