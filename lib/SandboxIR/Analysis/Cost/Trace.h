//===- Trace.h - Code that is timed as one ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_TRACE_H
#define SANDBOXIR_LIB_ANALYSIS_COST_TRACE_H

#include "Frequencies.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// An innermost loop, or a block that is in none.
class Trace {
public:
  using FactsFn = function_ref<BlockFacts(const BasicBlock &)>;

  struct Block {
    const BasicBlock *BB;
    BlockFacts Facts;
  };
  struct Step {
    const Instruction *I;
    /// How often it runs for each run of the first block.
    float Share;
    float Cost;
  };

  /// Finds the blocks of the trace that holds \p BB.
  Trace(const BasicBlock &BB, FactsFn GetFacts);

  /// In reverse post-order.
  ArrayRef<Block> blocks() const { return Blocks; }
  bool isLoop() const { return IsLoop; }
  /// Takes time in proportion to \p Limit at most.
  bool isLongerThan(size_t Limit) const;

  /// Lists and prices the instructions. What follows needs that.
  void read(const CostModel &Prices);
  ArrayRef<Step> steps() const { return Steps; }
  std::optional<unsigned> find(const Value *V) const;
  double getShare(const BasicBlock *BB) const;
  /// The price of the instructions of one run.
  double getWork() const { return Work; }

private:
  SmallVector<Block, 1> Blocks;
  bool IsLoop = false;
  SmallVector<Step, 32> Steps;
  SmallDenseMap<const Value *, unsigned, 64> Positions;
  double Work = 0;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_TRACE_H
