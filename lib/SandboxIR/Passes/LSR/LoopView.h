//===- LoopView.h - One loop and the analyses of it -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_LOOPVIEW_H
#define SANDBOXIR_LIB_PASSES_LSR_LOOPVIEW_H

#include "Target.h"
#include "Weights.h"
#include "llvm/IR/DataLayout.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// A loop with a preheader and one latch. \c SE may be asked only between
/// attempts.
struct LoopView {
  Loop &L;
  const LoopInfo &LI;
  const DominatorTree &DT;
  ScalarEvolution &SE;
  const DataLayout &DL;
  const CostModel &Costs;
  const Target &Machine;
  const TripCounts &Trips;
  const Weights &Weight;
  BasicBlock *Preheader;
  BasicBlock *Latch;
  /// In reverse post-order, those of inner loops included.
  SmallVector<BasicBlock *, 8> Blocks;

  /// The width of a new counter: that of an index, if a Linear can hold it.
  unsigned getIndexWidth() const {
    return std::min(DL.getIndexSizeInBits(0), 64U);
  }
  /// Whether \p BB is in this loop, and in none of its inner loops.
  bool containsDirectly(const BasicBlock *BB) const;
  /// Whether \p BB runs exactly once in each iteration that is completed.
  bool runsEveryIteration(const BasicBlock *BB) const;
  /// Whether each iteration is sure to reach the back edge or an exit edge.
  bool alwaysReachesLatchOrExit() const;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_LOOPVIEW_H
