//===- Searches.cpp - What an attempt costs a real pass -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pass has FunctionAnalyses, a cost model, a budget and the stray-edit guard,
// all with default settings.
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"

#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/ArithmeticInsts.h"
#include "sandboxir/Search/Search.h"

using namespace bench;
using benchmark::State;
namespace sb = ::sandboxir;

namespace {

struct Pass {
  explicit Pass(llvm::Function &F)
      : Ctx(F.getContext()), FA(Ctx, F, &getTargetMachine()), Costs(FA),
        SC("benchmark", FA, Costs, Work), Sites(findSites(F)) {}

  sb::Context Ctx;
  sb::FunctionAnalyses FA;
  sb::CostModel Costs;
  sb::Budget Work;
  sb::SearchContext SC;
  std::vector<llvm::BinaryOperator *> Sites;
};

} // namespace

static void rewrite(sb::Instruction *I) {
  I->replaceAllUsesWith(sb::BinaryOperator::create(
      I->getOpcode(), I->getOperand(0), I->getOperand(1), I, I->getContext()));
  I->eraseFromParent();
}

template <bool IsPriced> static void search(State &S) {
  runOnProgram(S, /*PerEdit=*/true, [](llvm::Function &F) {
    return [P = std::make_shared<Pass>(F)] {
      forEachAttempt(P->Sites, [&](auto Sites) {
        sb::Search(P->SC).attempt([&] {
          for (llvm::Instruction *I : Sites)
            rewrite(P->Ctx.wrap(I));
          return IsPriced;
        });
      });
    };
  });
}
BENCHMARK(search<false>)->Name("given-up/ours");
BENCHMARK(search<true>)->Name("priced/ours");
