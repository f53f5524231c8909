//===- CheapMul.cpp - Shifts for multiplications, if they pay -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The pass knows nothing about costs: it makes each rewrite for real, and the
// search prices it and takes it back.
//
//===----------------------------------------------------------------------===//

#include "CheapMul.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Function.h"
#include "sandboxir/IRBuilderScope.h"
#include "llvm/IR/PatternMatch.h"

using namespace sandboxir;
using namespace llvm::PatternMatch;

/// Rewrites \p Mul, which is X * Factor, as (X << A) + (X << B), or with minus.
static bool rewrite(SearchContext &SC, Instruction &Mul,
                    const llvm::APInt &Factor, bool Subtract) {
  llvm::APInt Low = Factor & -Factor;
  llvm::APInt High = Subtract ? Factor + Low : Factor - Low;
  if (!High.isPowerOf2())
    return SC.giveUp("the factor is not two powers of two");

  IRBuilderScope B(SC.getContext(), &Mul);
  llvm::Value *X = Mul.getOperand(0)->getLLVM();
  llvm::Value *Left = B->CreateShl(X, High.logBase2());
  llvm::Value *Right = Low.isOne() ? X : B->CreateShl(X, Low.logBase2());
  Value *Result = SC.getContext().wrap(Subtract ? B->CreateSub(Left, Right)
                                                : B->CreateAdd(Left, Right));
  Result->takeName(&Mul);
  Mul.replaceAllUsesWith(Result);
  Mul.eraseFromParent();
  return true;
}

void cheapenMultiplications(SearchContext &SC) {
  Function *F = SC.getContext().wrap(&SC.getAnalyses().getLLVMFunction());
  for (BasicBlock &BB : *F)
    for (Instruction &I : llvm::make_early_inc_range(BB)) {
      const llvm::APInt *Factor = nullptr;
      if (!match(I.getLLVM(), m_Mul(m_Value(), m_APInt(Factor))))
        continue;
      Search S(SC, &I);
      S.attempt("sum", [&] { return rewrite(SC, I, *Factor, false); });
      S.attempt("difference", [&] { return rewrite(SC, I, *Factor, true); });
      S.applyBest();
    }
}

llvm::PreservedAnalyses CheapMulPass::run(llvm::Function &F,
                                          llvm::FunctionAnalysisManager &FAM) {
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  CostModel Costs(FA);
  Budget Work;
  SearchContext SC("cheap-mul", FA, Costs, Work);
  cheapenMultiplications(SC);
  return FA.getPreserved();
}
