//===- FlowGraph.h - The order and the loops of some blocks -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_FLOWGRAPH_H
#define SANDBOXIR_LIB_ANALYSIS_COST_FLOWGRAPH_H

#include "Units.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// The control flow within a region of a function. Unlike LoopInfo, it reads no
/// block outside the region, and can be made while an earlier state is shown.
class FlowGraph {
public:
  struct Loop {
    /// The header, and then in reverse post-order the blocks that are in no
    /// inner loop and the headers of the loops just inside.
    SmallVector<unsigned, 4> Members;
    unsigned Parent = 0;
    unsigned Depth = 0;
    bool IsInnermost = true;
  };
  /// The number of the loop that stands for the whole region. It has no header.
  static constexpr unsigned Outside = 0;

  /// Leaves out the blocks that control cannot reach from outside \p Region.
  explicit FlowGraph(ArrayRef<const BasicBlock *> Region);

  /// In reverse post-order. A block's position is its number.
  ArrayRef<const BasicBlock *> blocks() const { return Blocks; }
  /// An inner loop comes before those around it, except for Outside.
  ArrayRef<Loop> loops() const { return Loops; }

  std::optional<unsigned> find(const BasicBlock *BB) const;
  unsigned getLoopOf(unsigned Block) const { return LoopOf[Block]; }
  const BasicBlock *getHeader(unsigned L) const {
    return Blocks[Loops[L].Members.front()];
  }
  bool isHeader(unsigned Block) const {
    return LoopOf[Block] != Outside &&
           Loops[LoopOf[Block]].Members.front() == Block;
  }
  bool contains(unsigned L, const BasicBlock *BB) const;

private:
  void findOrder(ArrayRef<const BasicBlock *> Region);
  void findLoops();

  SmallVector<const BasicBlock *, 16> Blocks;
  DenseMap<const BasicBlock *, unsigned> Numbers;
  SmallVector<unsigned, 16> LoopOf;
  SmallVector<Loop, 4> Loops;
};

/// Whether \p Header is that of a loop which a vectorizer made or left behind.
bool isMarkedVectorized(const BasicBlock &Header);
/// Whether \p BB is where the checks of a vectorized loop go when they fail.
bool isFallback(const BasicBlock &BB);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_FLOWGRAPH_H
