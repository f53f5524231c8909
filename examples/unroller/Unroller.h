//===- Unroller.h - Unrolls loops where that pays -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef UNROLLER_H
#define UNROLLER_H

#include "sandboxir/Search/Search.h"
#include "llvm/IR/PassManager.h"

/// Tries each innermost loop unrolled 2, 4 and 8 times and then simplified, and
/// keeps whichever of the four forms is the cheapest.
void unrollLoops(sandboxir::SearchContext &SC);

struct UnrollerPass : llvm::PassInfoMixin<UnrollerPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);
};

#endif // UNROLLER_H
