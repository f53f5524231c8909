//===- CostModel.h - The price of real IR -----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_COSTMODEL_H
#define SANDBOXIR_ANALYSIS_COSTMODEL_H

#include "sandboxir/Tracker.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Support/InstructionCost.h"
#include <memory>
#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {

class FunctionAnalyses;

/// How much an instruction counts for where it stands.
enum class BlockWeighting {
  /// Every block weighs 1.
  None,
  /// A block weighs 8 times more for each loop around it, up to 6 loops.
  LoopDepth,
  /// The entry weighs 16, and others in proportion to their estimated
  /// frequency, but at least 1.
  Frequency,
};

/// What a CostModel measures.
struct CostOptions {
  /// By default, code size in an `optsize` or `minsize` function and reciprocal
  /// throughput elsewhere.
  std::optional<TargetTransformInfo::TargetCostKind> Kind;
  /// Ignored when code size is priced.
  BlockWeighting Weighting = BlockWeighting::None;
};

/// The sum of the prices that some edits changed, before and after them. Only
/// the difference says anything about the function as a whole.
struct CostChange {
  InstructionCost Before = 0; ///< The sum of the old prices.
  InstructionCost After = 0;  ///< The sum of the new ones.

  /// Negative for a gain. Invalid if the target cannot price what was emitted.
  InstructionCost getDelta() const { return After - Before; }
};

/// Prices instructions that really exist, with `TargetTransformInfo`. Override
/// getInstructionCost() to correct a price.
///
/// Prices are asked about earlier states too, so an override must read nothing
/// but the IR and analyses that are never outdated.
class CostModel {
public:
  /// Prices the function of \p FA, which must outlive the model.
  explicit CostModel(FunctionAnalyses &FA, const CostOptions &Options = {});
  CostModel(const CostModel &) = delete;
  CostModel &operator=(const CostModel &) = delete;
  virtual ~CostModel();

  /// The unweighted price of \p I, which is in a block of the function.
  virtual InstructionCost getInstructionCost(const llvm::Instruction &I) const;

  /// The weighted price of all of \p BB.
  InstructionCost getBlockCost(const llvm::BasicBlock &BB);

  /// The weighted price of the whole function.
  virtual InstructionCost getFunctionCost();

  /// How the edits since \p Since changed getFunctionCost(), in time
  /// proportional to their number. Search asks this of every attempt, so an
  /// override can add what belongs to no single instruction.
  virtual CostChange getChangeSince(Checkpoint Since);

  /// Weights are fixed when the model is made, so that attempts compare. A
  /// later block takes the lesser of the weights that lead to it and from it,
  /// which suits split blocks and edges. Give a new loop its weights with
  /// setBlockWeight().
  int64_t getBlockWeight(const llvm::BasicBlock &BB);
  /// Gives \p BB a weight for as long as it lives. A revert does not undo this.
  void setBlockWeight(const llvm::BasicBlock &BB, int64_t Weight);

  /// What is priced, once the default is settled.
  TargetTransformInfo::TargetCostKind getCostKind() const { return Kind; }
  /// The target's prices, for an override to start from.
  const TargetTransformInfo &getTTI() const { return TTI; }

protected:
  /// Calls \p Visit on the instructions whose price may depend on the edited
  /// instruction \p I: its operands, its users, and a few beyond them. Extend
  /// it if a corrected price looks further, and visit a bounded number.
  virtual void
  forEachDependent(const llvm::Instruction &I,
                   function_ref<void(const llvm::Instruction &)> Visit) const;

private:
  class Weights;

  FunctionAnalyses &FA;
  const TargetTransformInfo &TTI;
  TargetTransformInfo::TargetCostKind Kind;
  std::unique_ptr<Weights> BlockWeights;
  bool WeighsAllBlocks = false;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_COSTMODEL_H
