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
#include <array>
#include <memory>
#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {

class FunctionAnalyses;
namespace cost {
struct State;
} // namespace cost

/// How much an instruction counts for where it stands. All but the last are
/// fixed when the model is made, and make a price a plain sum over
/// instructions.
enum class BlockWeighting {
  /// Every block weighs 1.
  None,
  /// A block weighs 8 times more for each loop around it, up to 6 loops.
  LoopDepth,
  /// The entry weighs 16, and others in proportion to their estimated
  /// frequency, but at least 1.
  Frequency,
  /// A block weighs as much as it is expected to run in one call, before an
  /// edit and after it, and the time that it waits is priced too.
  Expected,
};

/// What a CostModel measures.
struct CostOptions {
  /// By default, code size in an `optsize` or `minsize` function and reciprocal
  /// throughput elsewhere.
  std::optional<TargetTransformInfo::TargetCostKind> Kind;
  /// Ignored when code size is priced.
  BlockWeighting Weighting = BlockWeighting::Expected;
  /// If false, an edit that adds work and leaves control flow alone is priced
  /// by that work only. This is faster, and suits a pass that gains by saving
  /// work.
  bool TimesAddedWork = true;
};

/// What a price is made of.
struct CostBreakdown {
  /// All but the first are times in which no instruction of the IR can start.
  enum Part {
    Work,     ///< The prices of the instructions.
    Latency,  ///< Waiting for a chain of results.
    Ports,    ///< Waiting for one kind of execution unit.
    Spills,   ///< Storing and loading values that find no register.
    Stalls,   ///< Loads that a recent store cannot serve.
    Branches, ///< Mispredictions.
    NumParts,
  };
  std::array<int64_t, NumParts> Parts = {}; ///< Indexed by Part.

  /// The sum of the parts.
  int64_t getTotal() const;
  /// A word for \p P, such as "latency".
  static StringRef getName(Part P);
};

/// The sum of the prices that some edits changed, before and after them. Only
/// the difference says anything about the function as a whole.
struct CostChange {
  InstructionCost Before = 0; ///< The sum of the old prices.
  InstructionCost After = 0;  ///< The sum of the new ones.
  /// What the model found each to be made of. Adjustments are in neither.
  CostBreakdown BeforeParts = {}, AfterParts = {};

  /// Negative for a gain. Invalid if the target cannot price what was emitted.
  InstructionCost getDelta() const { return After - Before; }
  /// Whether it has a part other than work.
  bool hasWaits() const;
  /// Prints the parts, as in "work 40 -> 16, latency 0 -> 32".
  void printParts(raw_ostream &OS) const;
};

/// Prices code that really exists, by the time that a call of its function is
/// expected to take, or by its size. Override getInstructionCost() to correct a
/// price.
///
/// Prices are asked about earlier states too, so an override must read nothing
/// but the IR and analyses that are never outdated.
class CostModel {
public:
  /// The price of one simple instruction, in time or in size.
  static constexpr int64_t Unit = 4;
  /// The price of a cycle, in which four simple instructions can start.
  static constexpr int64_t Cycle = 4 * Unit;

  /// Prices the function of \p FA, which must outlive the model.
  explicit CostModel(FunctionAnalyses &FA, const CostOptions &Options = {});
  CostModel(const CostModel &) = delete;
  CostModel &operator=(const CostModel &) = delete;
  virtual ~CostModel();

  /// The unweighted price of \p I, which is in a block of the function.
  virtual InstructionCost getInstructionCost(const llvm::Instruction &I) const;

  /// How long after its operands the result of \p I is ready, as a price.
  virtual int64_t getInstructionLatency(const llvm::Instruction &I) const;

  /// The weighted price of all of \p BB. The waits of an innermost loop are in
  /// the price of its header.
  InstructionCost getBlockCost(const llvm::BasicBlock &BB);
  /// What that is made of.
  CostBreakdown getBlockBreakdown(const llvm::BasicBlock &BB);

  /// The weighted price of the whole function.
  virtual InstructionCost getFunctionCost();

  /// How the edits since \p Since changed getFunctionCost(), in time
  /// proportional to their number. Search asks this of every attempt, so an
  /// override can add what belongs to no single instruction.
  virtual CostChange getChangeSince(Checkpoint Since);

  /// What an instruction of \p BB counts for. Where weights are fixed, a later
  /// block takes the lesser of those that lead to it and from it, which suits
  /// split blocks and edges.
  double getBlockFrequency(const llvm::BasicBlock &BB);
  /// The same, rounded, and at least 1.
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
  FunctionAnalyses &FA;
  const TargetTransformInfo &TTI;
  TargetTransformInfo::TargetCostKind Kind;
  std::unique_ptr<cost::State> Known;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_COSTMODEL_H
