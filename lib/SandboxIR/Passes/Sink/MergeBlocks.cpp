//===- MergeBlocks.cpp - Merging a block into its predecessor -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Instruction selection can then match patterns across the old boundary.
//
//     %a = getelementptr i8, %p, 16           %a = getelementptr i8, %p, 16
//     br label %next                   =>     %v = load i32, ptr %a
//   next:
//     %v = load i32, ptr %a
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

void mergeIntoPredecessor(Rewriter &R, BasicBlock &BB) {
  BasicBlock *Pred = BB.getSinglePredecessor();
  if (!Pred || Pred == &BB || BB.hasAddressTaken() ||
      !Pred->getSingleSuccessor() || !isa<BranchInst>(Pred->getTerminator()))
    return;
  // Assume the gain: one jump goes, and all else runs as often as before.
  int64_t Jump = CostModel::Unit * R.SC.getCostModel().getBlockWeight(*Pred);
  Search(R.SC, Pred->getTerminator())
      .attemptAndApply("merge into predecessor", [&] {
        R.SC.setCost(Jump, 0);
        return R.Edit.mergeBlockIntoPredecessor(&BB);
      });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
