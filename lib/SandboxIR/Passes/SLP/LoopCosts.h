//===- LoopCosts.h - What one iteration waits for from the last -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_LOOPCOSTS_H
#define SANDBOXIR_LIB_PASSES_SLP_LOOPCOSTS_H

#include "VectorCosts.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// The unweighted price of one run of \p BB: its instructions or, if
/// it is a loop and they take longer, the latency of what it carries.
InstructionCost getRunCost(Vectorizer &V, BasicBlock &BB);

/// The unweighted price of the wait of \p I, if it is a wide load in a loop,
/// and reads part of what the last iteration stored.
InstructionCost getCarriedStall(Vectorizer &V, Instruction &I);

/// Adjusts the running attempt for how it changed the time that \p Loop waits
/// for what it carries. The attempt has emitted \p NumEmitted instructions.
void chargeForLatency(Vectorizer &V, BasicBlock &Loop, size_t NumEmitted);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_LOOPCOSTS_H
