//===- Edits.h - What a transaction touched ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_EDITS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_EDITS_H

#include "BlockWeights.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using InstSet = SmallSetVector<const Instruction *, 32>;

/// A summary of the log since a checkpoint.
struct Edits {
  Edits(Tracker &Changes, Checkpoint Since);

  InstSet Edited;
  /// The instructions that gained or lost a use.
  InstSet Reused;
  /// The blocks that entered or left a function, with all that they hold.
  BlockSet Moved;
  /// The blocks that may have gained or lost an edge.
  BlockSet Rewired;
  /// Whether a terminator came, went or now leads elsewhere.
  bool ChangesEdges = false;
  /// How many more instructions there are, and how many more access memory.
  int64_t Growth = 0, MemoryGrowth = 0;
  /// Whether all that came, went or moved is scalar arithmetic.
  bool IsArithmetic = true;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_EDITS_H
