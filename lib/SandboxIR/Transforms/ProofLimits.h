//===- ProofLimits.h - Where ScalarEvolution is too slow --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A proof about a loop reads the branches that lead straight to it. If they are
// the exits of earlier loops, it starts proofs about those. Each kept rewrite
// discards them all, so a row of loops would take cubic time.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_TRANSFORMS_PROOFLIMITS_H
#define SANDBOXIR_LIB_TRANSFORMS_PROOFLIMITS_H

#include "llvm/Analysis/LoopInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Whether the one way into \p L leads through too many other loops.
inline bool endsLongRowOfLoops(const Loop &L, const LoopInfo &LI) {
  constexpr unsigned MaxLoopsInARow = 32;
  unsigned Passed = 0;
  const llvm::BasicBlock *BB = L.getLoopPredecessor();
  while (BB && Passed <= MaxLoopsInARow) {
    if (const llvm::BasicBlock *Pred = BB->getSinglePredecessor()) {
      BB = Pred;
      continue;
    }
    const Loop *Earlier = LI.getLoopFor(BB);
    if (!Earlier)
      break;
    BB = Earlier->getLoopPredecessor();
    ++Passed;
  }
  return Passed > MaxLoopsInARow;
}

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_TRANSFORMS_PROOFLIMITS_H
