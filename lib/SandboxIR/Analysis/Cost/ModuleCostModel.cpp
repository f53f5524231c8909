//===- ModuleCostModel.cpp - Prices of edits all over a module ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/ModuleCostModel.h"
#include "sandboxir/Analysis/Cost/MachineCost.h"
#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "sandboxir/Context.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

namespace llvm::sandboxir {
inline namespace v1 {

ModuleCostModel::~ModuleCostModel() = default;

static uint64_t getBytesInFile(const llvm::GlobalVariable &Variable) {
  if (Variable.getSection() == "llvm.metadata" ||
      (!Variable.isConstant() && Variable.getInitializer()->isNullValue()))
    return 0;
  return Variable.getDataLayout()
      .getTypeAllocSize(Variable.getValueType())
      .getKnownMinValue();
}

InstructionCost ModuleCostModel::getGlobalCost(const llvm::GlobalValue &G) {
  if (G.isDeclarationForLinker())
    return 0;
  if (const auto *Variable = dyn_cast<llvm::GlobalVariable>(&G))
    return static_cast<int64_t>(getBytesInFile(*Variable));
  const auto *F = dyn_cast<llvm::Function>(&G);
  if (!F)
    return 0;
  const TargetTransformInfo &TTI = MA.getTTI(*F);
  InstructionCost Sum = 0;
  for (const llvm::Instruction &I : instructions(F))
    Sum += TTI.getInstructionCost(&I, TargetTransformInfo::TCK_CodeSize);
  return Sum * CostModel::Unit;
}

CostChange ModuleCostModel::getChangeSince(Checkpoint Since) {
  SmallVector<llvm::GlobalValue *> Touched =
      findTouchedGlobals(MA.getContext(), Since);
  auto Price = [&] {
    InstructionCost Sum = 0;
    for (llvm::GlobalValue *G : Touched)
      if (G->getParent() == &MA.getLLVMModule())
        Sum += getGlobalCost(*G);
    return Sum;
  };
  CostChange Cost;
  MA.getContext().getTracker().inspectAt(Since, [&] { Cost.Before = Price(); });
  Cost.After = Price();
  return Cost;
}

InstructionCost ModuleSizeModel::getGlobalCost(const llvm::GlobalValue &G) {
  const auto *F = dyn_cast<llvm::Function>(&G);
  return F ? Machine.getBytes(*F) : ModuleCostModel::getGlobalCost(G);
}

InstructionCost ModuleSizeModel::getJointCost(const llvm::Module &M) {
  SmallVector<const llvm::Function *> Functions(make_pointer_range(M));
  std::optional<MachineSize> Code = Machine.getJointSize(Functions);
  if (!Code) {
    erase_if(Functions, [&](auto *F) { return !Machine.getSize(*F); });
    Code = Machine.getJointSize(Functions);
  }
  if (!Code)
    return InstructionCost::getInvalid();
  InstructionCost Sum = static_cast<int64_t>(Code->getTotal());
  for (const llvm::GlobalVariable &Variable : M.globals())
    Sum += ModuleCostModel::getGlobalCost(Variable);
  return Sum;
}

} // namespace v1
} // namespace llvm::sandboxir
