//===- VectorCosts.h - Where the target's prices are corrected --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_VECTORIZE_VECTORCOSTS_H
#define SANDBOXIR_LIB_VECTORIZE_VECTORCOSTS_H

#include "VectorizerImpl.h"
#include "sandboxir/Analysis/CostModel.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// `TargetTransformInfo`'s prices in finer units, corrected where they differ
/// from what machines were measured to do.
class VectorCosts : public CostModel {
public:
  /// The price of one simple instruction.
  static constexpr int64_t Unit = 4;

  explicit VectorCosts(FunctionAnalyses &FA);

  InstructionCost getInstructionCost(const Instruction &I) const override;

private:
  InstructionCost getShuffleCost(const ShuffleVectorInst &Shuffle) const;
  bool stallsOnRecentStore(const LoadInst &Load) const;

  const DataLayout &DL;
  unsigned RegisterBits;
  bool IsX86;
};

/// The unweighted price of one run of \p BB: its instructions and spills or, if
/// it is a loop and they take longer, the latency of what it carries.
InstructionCost getRunCost(Vectorizer &V, BasicBlock &BB);

/// The unweighted price of the wait of \p I, if it is a wide load in a loop of
/// one block, and reads part of what the last iteration stored.
InstructionCost getCarriedStall(Vectorizer &V, Instruction &I);

/// Adjusts the running attempt for how it changed the time that \p Loop waits
/// for what it carries.
void chargeForLatency(Vectorizer &V, BasicBlock &Loop);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_VECTORIZE_VECTORCOSTS_H
