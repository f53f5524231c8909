//===- VectorCosts.h - Where the target's prices are corrected --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_VECTORCOSTS_H
#define SANDBOXIR_LIB_PASSES_SLP_VECTORCOSTS_H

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
  /// The price of a cycle, in which four simple instructions can start.
  static constexpr int64_t Cycle = 4 * Unit;
  /// The wait of a load that overlaps a store, but cannot be served by it.
  static constexpr int64_t ForwardingStall = 10 * Cycle;

  explicit VectorCosts(FunctionAnalyses &FA);

  InstructionCost getInstructionCost(const Instruction &I) const override;

private:
  void forEachDependent(
      const Instruction &I,
      function_ref<void(const Instruction &)> Visit) const override;
  InstructionCost getShuffleCost(const ShuffleVectorInst &Shuffle) const;
  bool stallsOnRecentStore(const LoadInst &Load) const;

  const DataLayout &DL;
  unsigned RegisterBits;
  bool IsX86;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_VECTORCOSTS_H
