//===- Unroller.cpp - Unrolls loops where that pays -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The pass does not predict what would fold after unrolling. It lets LLVM
// unroll and simplify for real, and the search prices the result and takes it
// back.
//
//===----------------------------------------------------------------------===//

#include "Unroller.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "sandboxir/Utilities/RunLLVM.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

static bool unroll(sandboxir::FunctionCopy &Copy, Loop *L, unsigned Count) {
  auto *DT = &Copy.getResult<DominatorTreeAnalysis>();
  auto *LI = &Copy.getResult<LoopAnalysis>();
  auto *SE = &Copy.getResult<ScalarEvolutionAnalysis>();
  auto *AC = &Copy.getResult<AssumptionAnalysis>();
  formLCSSARecursively(*L->getOutermostLoop(), *DT, LI, SE);
  simplifyLoop(L, DT, LI, SE, AC, nullptr, /*PreserveLCSSA=*/true);

  UnrollLoopOptions Options{};
  Options.Count = Count;
  Options.Runtime = Options.AllowExpensiveTripCount = true;
  if (UnrollLoop(L, Options, LI, SE, DT, AC,
                 &Copy.getResult<TargetIRAnalysis>(),
                 &Copy.getResult<OptimizationRemarkEmitterAnalysis>(),
                 /*PreserveLCSSA=*/true) == LoopUnrollResult::Unmodified)
    return false;
  Copy.run(InstCombinePass());
  return true;
}

void unrollLoops(sandboxir::SearchContext &SC) {
  sandboxir::FunctionAnalyses &FA = SC.getAnalyses();
  // Keeping an attempt outdates each Loop, but the other loops keep their
  // blocks.
  SmallVector<WeakVH> Headers;
  for (Loop *L : FA.getLoopInfo().getLoopsInPreorder())
    if (L->isInnermost() && !(hasUnrollTransformation(L) & TM_Disable))
      Headers.emplace_back(L->getHeader());

  for (Value *Header : Headers) {
    Loop *L = FA.getLoopInfo().getLoopFor(cast_or_null<BasicBlock>(Header));
    if (!L || L->getHeader() != Header)
      continue;
    sandboxir::Search S(SC);
    for (unsigned Count : {2, 4, 8})
      S.attempt("unroll by " + Twine(Count), [&] {
        return runLLVM(FA, [&](sandboxir::FunctionCopy &Copy) {
          return unroll(Copy, Copy.get(L), Count);
        });
      });
    S.applyBest();
  }
}

PreservedAnalyses UnrollerPass::run(Function &F, FunctionAnalysisManager &FAM) {
  // A convergent operation may not be copied into a remainder loop.
  if (F.isConvergent())
    return PreservedAnalyses::all();
  sandboxir::Context Ctx(F.getContext());
  sandboxir::FunctionAnalyses FA(Ctx, F, FAM);
  sandboxir::CostModel Costs(FA);
  sandboxir::Budget Work;
  sandboxir::SearchContext SC("try-unroll", FA, Costs, Work);
  unrollLoops(SC);
  return FA.getPreserved();
}
