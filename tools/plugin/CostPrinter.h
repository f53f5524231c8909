//===- CostPrinter.h - The passes that print prices -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_COSTPRINTER_H
#define SANDBOXIR_TOOLS_PLUGIN_COSTPRINTER_H

#include "llvm/IR/PassManager.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Prints the default price of a function and of its blocks, and how often each
/// block is expected to run.
class CostPrinterPass : public PassInfoMixin<CostPrinterPass> {
public:
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }
};

/// Prints the price of a function by MachineCycleModel.
class CyclePrinterPass : public PassInfoMixin<CyclePrinterPass> {
public:
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);
  static bool isRequired() { return true; }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_COSTPRINTER_H
