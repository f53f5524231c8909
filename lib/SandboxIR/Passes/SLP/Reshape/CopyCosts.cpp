//===- CopyCosts.cpp - The price of a vectorized copy ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CopyCosts.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

InstructionCost getIterationCost(Vectorizer &V, ArrayRef<BasicBlock *> Blocks) {
  InstructionCost Cost = 0;
  for (BasicBlock *BB : Blocks)
    Cost += (getRunCost(V, *BB) + VectorCosts::Unit) /
            (BB == Blocks.front() || BB == Blocks.back() ? 1 : 2);
  return Cost;
}

bool priceCopy(Vectorizer &V, InstructionCost Before, InstructionCost After) {
  SearchContext &SC = V.getSearchContext();
  // After includes latency, so cancel the adjustments of the nested attempts.
  SC.setCost(Before, After);
  SC.adjustCost(After - Before - SC.getCostSoFar().getDelta());
  return After * 4 <= Before * 3 || After >= Before ||
         SC.giveUp("it gains too little to pay for a second copy of the code");
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
