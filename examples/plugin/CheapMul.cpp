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
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using sandboxir::SearchContext;

/// Rewrites \p Mul, which is X * Factor, as (X << A) + (X << B), or with minus.
static bool rewrite(SearchContext &SC, Instruction &Mul, const APInt &Factor,
                    bool Subtract) {
  APInt Low = Factor & -Factor;
  APInt High = Subtract ? Factor + Low : Factor - Low;
  if (!High.isPowerOf2())
    return SC.giveUp("the factor is not two powers of two");

  sandboxir::Editor Edit = SC.getEditor();
  auto B = Edit.emitBefore(&Mul);
  Value *X = Mul.getOperand(0);
  Value *Left = B->CreateShl(X, High.logBase2());
  Value *Right = Low.isOne() ? X : B->CreateShl(X, Low.logBase2());
  Value *Result =
      Subtract ? B->CreateSub(Left, Right) : B->CreateAdd(Left, Right);
  Edit.takeName(Result, &Mul);
  Edit.replaceAllUses(&Mul, Result);
  Edit.eraseFromParent(&Mul);
  return true;
}

void cheapenMultiplications(SearchContext &SC) {
  for (BasicBlock &BB : SC.getAnalyses().getLLVMFunction())
    for (Instruction &I : make_early_inc_range(BB)) {
      const APInt *Factor = nullptr;
      if (!match(&I, m_Mul(m_Value(), m_APInt(Factor))))
        continue;
      sandboxir::Search S(SC, &I);
      S.attempt("sum", [&] { return rewrite(SC, I, *Factor, false); });
      S.attempt("difference", [&] { return rewrite(SC, I, *Factor, true); });
      S.applyBest();
    }
}

PreservedAnalyses CheapMulPass::run(Function &F, FunctionAnalysisManager &FAM) {
  sandboxir::Context Ctx(F.getContext());
  sandboxir::FunctionAnalyses FA(Ctx, F, FAM);
  sandboxir::CostModel Costs(FA);
  sandboxir::Budget Work;
  SearchContext SC("cheap-mul", FA, Costs, Work);
  cheapenMultiplications(SC);
  return FA.getPreserved();
}
