//===- ModuleCostModel.h - Prices of edits all over a module --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_MODULECOSTMODEL_H
#define SANDBOXIR_ANALYSIS_MODULECOSTMODEL_H

#include "sandboxir/Analysis/CostModel.h"

namespace llvm::sandboxir {
inline namespace v1 {

class MachineCosts;
class ModuleAnalyses;

/// Prices a module as a sum over its globals, by their size. Override
/// getGlobalCost() to price something else.
class ModuleCostModel {
public:
  /// \p MA must outlive the model.
  explicit ModuleCostModel(ModuleAnalyses &MA) : MA(MA) {}
  ModuleCostModel(const ModuleCostModel &) = delete;
  ModuleCostModel &operator=(const ModuleCostModel &) = delete;
  virtual ~ModuleCostModel();

  /// The price of \p G, which is in the module. It is asked about earlier
  /// states too, so an override must read nothing but the IR and analyses that
  /// are never outdated.
  ///
  /// A function costs CostModel::Unit for each instruction that the target
  /// expects, and a variable its bytes unless it is writable and zero. An
  /// alias, and what is defined in another module, are free.
  virtual InstructionCost getGlobalCost(const llvm::GlobalValue &G);

  /// The prices, at \p Since and now, of the globals that were touched since.
  /// It takes no time for the others.
  virtual CostChange getChangeSince(Checkpoint Since);

private:
  ModuleAnalyses &MA;
};

/// Prices a module in bytes, by compiling its functions one by one.
class ModuleSizeModel : public ModuleCostModel {
public:
  /// \p MA and \p Machine must outlive the model.
  ModuleSizeModel(ModuleAnalyses &MA, MachineCosts &Machine)
      : ModuleCostModel(MA), Machine(Machine) {}

  /// The bytes of \p G, or an invalid cost if it cannot be compiled.
  InstructionCost getGlobalCost(const llvm::GlobalValue &G) override;

  /// The bytes of all of \p M that can be compiled, when that is done at once.
  /// So this counts padding, shared constants and the machine outliner's work.
  InstructionCost getJointCost(const llvm::Module &M);

private:
  MachineCosts &Machine;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_MODULECOSTMODEL_H
