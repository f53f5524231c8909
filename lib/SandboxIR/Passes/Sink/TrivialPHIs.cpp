//===- TrivialPHIs.cpp - Folding PHIs that have one value -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LCSSA form leaves PHIs that only copy a value.
//
//   %x.lcssa = phi i32 [%x, %loop]    =>
//   ret i32 %x.lcssa                        ret i32 %x
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

static bool isTrivial(const PHINode &PHI) {
  return PHI.getNumOperands() != 0 && PHI.getOperand(0) != &PHI &&
         all_equal(PHI.operand_values());
}

void foldTrivialPHIs(Rewriter &R, BasicBlock &BB) {
  if (none_of(BB.phis(), isTrivial))
    return;
  Search(R.SC, &BB.front()).attemptAndApply("fold PHIs", [&] {
    // Assume that each PHI saves a copy. Its value was already live into this
    // block.
    R.SC.setCost(count_if(BB.phis(), isTrivial) * CopyPrice *
                     R.SC.getCostModel().getBlockWeight(BB),
                 0);
    for (PHINode &PHI : make_early_inc_range(BB.phis()))
      if (isTrivial(PHI)) {
        R.Edit.replaceAllUses(&PHI, PHI.getOperand(0));
        R.Edit.eraseFromParent(&PHI);
      }
    return true;
  });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
