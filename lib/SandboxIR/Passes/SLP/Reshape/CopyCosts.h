//===- CopyCosts.h - The price of a vectorized copy -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_COPYCOSTS_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_COPYCOSTS_H

#include "../LoopCosts.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// The unweighted price of one iteration of a loop of several \p Blocks, with
/// the header first and the latch last. The others count as half.
InstructionCost getIterationCost(Vectorizer &V, ArrayRef<BasicBlock *> Blocks);

/// Sets the cost of the running attempt, or gives the attempt up if it saves
/// less than the quarter that a second copy of the code has to earn.
bool priceCopy(Vectorizer &V, InstructionCost Before, InstructionCost After);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_COPYCOSTS_H
