//===- CostPrinter.cpp - The passes that print prices ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CostPrinter.h"
#include "sandboxir/Analysis/Cost/MachineCost.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/Support/Format.h"

namespace llvm::sandboxir {
inline namespace v1 {

static void printParts(raw_ostream &OS, const CostBreakdown &Made) {
  OS << "cost " << Made.getTotal() << " (";
  ListSeparator Comma;
  for (auto [P, Amount] : enumerate(Made.Parts))
    if (Amount || P == CostBreakdown::Work)
      OS << Comma << CostBreakdown::getName(CostBreakdown::Part(P)) << ' '
         << Amount;
  OS << ")\n";
}

PreservedAnalyses CostPrinterPass::run(llvm::Function &F,
                                       FunctionAnalysisManager &FAM) {
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  CostModel Costs(FA);
  ModuleSlotTracker Slots(F.getParent(), /*ShouldInitializeAllMetadata=*/false);
  Slots.incorporateFunction(F);
  raw_ostream &OS = errs();
  OS << "Function " << F.getName() << ": cost " << Costs.getFunctionCost()
     << '\n';
  for (const llvm::BasicBlock &BB : F) {
    BB.printAsOperand(OS << "  ", /*PrintType=*/false, Slots);
    OS << format(": runs %.2f, ", Costs.getBlockFrequency(BB));
    printParts(OS, Costs.getBlockBreakdown(BB));
  }
  return PreservedAnalyses::all();
}

PreservedAnalyses CyclePrinterPass::run(llvm::Function &F,
                                        FunctionAnalysisManager &FAM) {
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  MachineCosts Machine;
  errs() << "Function " << F.getName() << ": cost "
         << MachineCycleModel(FA, Machine).getFunctionCost() << '\n';
  return PreservedAnalyses::all();
}

} // namespace v1
} // namespace llvm::sandboxir
