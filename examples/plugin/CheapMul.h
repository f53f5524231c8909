//===- CheapMul.h - Shifts for multiplications, if they pay -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef CHEAPMUL_H
#define CHEAPMUL_H

#include "sandboxir/Search/Search.h"
#include "llvm/IR/PassManager.h"

/// Tries each multiplication by a constant as a sum and as a difference of two
/// shifts, and keeps whichever of the three forms is the cheapest.
void cheapenMultiplications(sandboxir::SearchContext &SC);

struct CheapMulPass : llvm::PassInfoMixin<CheapMulPass> {
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &FAM);
};

#endif // CHEAPMUL_H
