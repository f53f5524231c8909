//===- MachineCost.h - Prices that compile the function ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_COST_MACHINECOST_H
#define SANDBOXIR_ANALYSIS_COST_MACHINECOST_H

#include "sandboxir/Analysis/CostModel.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/CodeGen.h"
#include <memory>
#include <optional>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {

/// The bytes that a function adds to an object file. What functions share, such
/// as variables and the head of an unwind table, is left out.
struct MachineSize {
  /// Instructions, and the padding and data between them.
  uint64_t Code = 0;
  /// Constants that the back end keeps in a section of their own.
  uint64_t ConstantPools = 0;
  /// Jump tables that are not part of the code.
  uint64_t JumpTables = 0;
  /// The function's entries in `.eh_frame`, `.ARM.exidx` and the like.
  uint64_t UnwindTables = 0;
  /// Its call sites, landing pads and caught types.
  uint64_t ExceptionTables = 0;
  /// The alignment of the code. Padding before the function is not counted.
  Align Alignment;

  /// The sum of the parts.
  uint64_t getTotal() const {
    return Code + ConstantPools + JumpTables + UnwindTables + ExceptionTables;
  }
};

/// The time that a function takes by its CPU's scheduling model, without that
/// of its callees.
struct MachineCycles {
  /// A block of machine code.
  struct Block {
    /// The block that it came from, or null if the back end added it. Several
    /// may come from one.
    const llvm::BasicBlock *Source;
    /// How often it runs in one call of the function.
    double Frequency;
    /// The cycles that one run adds to those of the blocks before it.
    double Cycles;
  };
  /// A loop of machine code.
  struct Loop {
    /// The source of its header, or null.
    const llvm::BasicBlock *Header;
    /// How often its header runs in one call of the function.
    double Frequency;
    /// The cycles of an average iteration, inner loops included.
    double Cycles;
  };

  /// In the order of their addresses.
  std::vector<Block> Blocks;
  /// Outer loops come before those inside them.
  std::vector<Loop> Loops;
  /// The cycles of one call: the sum of the blocks', each times its frequency.
  double Total = 0;
  /// If false, there is no model for the CPU, and each instruction counts as
  /// one cycle.
  bool HasSchedulingModel = true;
};

/// Measures functions by compiling copies of them, and leaves no trace in their
/// module.
///
/// Keep one as a member of the pass, for one thread. It keeps its back ends,
/// and remembers each figure by the content of the function, so it may serve
/// any number of modules and need not be told of edits. The host program must
/// have registered the target and its `AsmPrinter`, as `opt` and `clang` do.
class MachineCosts {
public:
  /// The back end runs at \p Level. The default is clang's at `-O2`, `-Os` and
  /// `-Oz`.
  explicit MachineCosts(CodeGenOptLevel Level = CodeGenOptLevel::Default);
  MachineCosts(MachineCosts &&Other) noexcept;
  MachineCosts &operator=(MachineCosts &&Other) noexcept;
  ~MachineCosts();

  /// The bytes of \p F, or nothing if it cannot be compiled. A declaration and
  /// an `available_externally` function have none.
  std::optional<MachineSize> getSize(const llvm::Function &F);
  /// The total of getSize(), or an invalid cost.
  InstructionCost getBytes(const llvm::Function &F);
  /// The sum for \p Functions. Only those not seen before are compiled.
  InstructionCost getBytes(ArrayRef<const llvm::Function *> Functions);
  /// The bytes of \p Functions, of one module, when they are compiled together
  /// in this order. That counts the padding between them, and what they save by
  /// sharing constants and outlined code. A change to one compiles all again.
  std::optional<MachineSize>
  getJointSize(ArrayRef<const llvm::Function *> Functions);

  /// The cycles of \p F, or nothing if it has no body or cannot be compiled.
  std::optional<MachineCycles> getCycles(const llvm::Function &F);

  /// How many queries have run the back end. A budget can count these.
  uint64_t getNumCompilations() const;

private:
  struct State;
  std::unique_ptr<State> Impl;
};

/// A CostModel that prices its function as a whole, with MachineCosts. The
/// prices of single instructions and blocks remain those of CostModel.
class MachineCostModel : public CostModel {
public:
  /// The price of the function, or an invalid one if it cannot be compiled.
  InstructionCost getFunctionCost() override;
  /// The prices of the whole function, at \p Since and now.
  CostChange getChangeSince(Checkpoint Since) override;

protected:
  /// \p FA must outlive the model.
  MachineCostModel(FunctionAnalyses &FA,
                   TargetTransformInfo::TargetCostKind Kind);
  /// The price of \p F as it stands.
  virtual InstructionCost measure(const llvm::Function &F) = 0;

private:
  FunctionAnalyses &Analyses;
  /// The last price of a checkpoint's state, which a search's attempts share.
  std::optional<uint64_t> BeforeToken;
  InstructionCost Before;
};

/// Prices a function in bytes.
class MachineSizeModel : public MachineCostModel {
public:
  /// \p FA and \p Machine must outlive the model.
  MachineSizeModel(FunctionAnalyses &FA, MachineCosts &Machine)
      : MachineCostModel(FA, TargetTransformInfo::TCK_CodeSize),
        Machine(Machine) {}

protected:
  InstructionCost measure(const llvm::Function &F) override;

private:
  MachineCosts &Machine;
};

/// Prices one call of a function by its cycles, in the unit of CostModel.
class MachineCycleModel : public MachineCostModel {
public:
  /// The price of one cycle.
  static constexpr int64_t UnitsPerCycle = Cycle;

  /// \p FA and \p Machine must outlive the model.
  MachineCycleModel(FunctionAnalyses &FA, MachineCosts &Machine)
      : MachineCostModel(FA, TargetTransformInfo::TCK_RecipThroughput),
        Machine(Machine) {}

protected:
  InstructionCost measure(const llvm::Function &F) override;

private:
  MachineCosts &Machine;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_COST_MACHINECOST_H
