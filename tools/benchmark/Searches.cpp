//===- Searches.cpp - What an attempt costs a real pass -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pass has FunctionAnalyses, a cost model, a budget and the stray-edit guard,
// all with default settings, and edits through an Editor.
//
//===----------------------------------------------------------------------===//

#include "Inputs.h"

#include "sandboxir/Analysis/FunctionAnalyses.h"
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

static void rewrite(sb::Editor Edit, llvm::BinaryOperator *I) {
  llvm::Value *New = Edit.emitBefore(I)->CreateBinOp(
      I->getOpcode(), I->getOperand(0), I->getOperand(1));
  Edit.replaceAllUses(I, New);
  Edit.eraseFromParent(I);
}

template <bool IsPriced> static void search(State &S) {
  runOnProgram(S, /*PerEdit=*/true, [](llvm::Function &F) {
    return [P = std::make_shared<Pass>(F)] {
      forEachAttempt(P->Sites, [&](auto Sites) {
        sb::Search(P->SC).attempt([&] {
          for (llvm::BinaryOperator *I : Sites)
            rewrite(P->SC.getEditor(), I);
          return IsPriced;
        });
      });
    };
  });
}
BENCHMARK(search<false>)->Name("given-up/ours");
BENCHMARK(search<true>)->Name("priced/ours");
