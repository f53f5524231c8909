//===- ModuleSearchTest.cpp - Searches that span a module -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Misuse.h"
#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "sandboxir/Analysis/ModuleCostModel.h"
#include "sandboxir/Search/DiffPrinter.h"
#include "sandboxir/Search/Search.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "sandboxir/Utilities/Inlining.h"
#include "llvm/Analysis/LoopInfo.h"

#include <set>

using namespace llvm;
using sandboxir::FunctionAnalyses, sandboxir::Search, sandboxir::SearchContext,
    sandboxir::Transaction;
using testing::HasSubstr;

namespace {

/// An instruction costs 1, and a definition 10 more.
struct CountingCosts : sandboxir::ModuleCostModel {
  using ModuleCostModel::ModuleCostModel;
  InstructionCost getGlobalCost(const GlobalValue &G) override {
    Priced.insert(G.getName().str());
    const auto *F = dyn_cast<Function>(&G);
    return G.isDeclaration() ? 0 : 10 + (F ? F->getInstructionCount() : 0);
  }
  std::set<std::string> Priced;
};

struct ModuleSearchTest : sandboxir::SandboxTest {
  void SetUp() override {
    // So many globals that the guard does not hash them all for each sample.
    std::string IR = R"(
@table = internal constant i32 7
define internal void @spin(ptr %p) {
entry:
  br label %loop
loop:
  %go = load volatile i1, ptr %p
  br i1 %go, label %loop, label %exit
exit:
  ret void
}
define void @one(ptr %p) {
entry:
  call void @spin(ptr %p)
  ret void
}
define void @two(ptr %p) {
entry:
  call void @spin(ptr %p)
  ret void
}
define i32 @far(i32 %x) {
  %y = add i32 %x, 1
  ret i32 %y
}
)";
    for (int N = 0; N != 20; ++N)
      IR += "@g" + std::to_string(N) + " = global i8 1\n";
    MA.emplace(Ctx, parse(IR));
    Costs.emplace(*MA);
  }

  Function &fn(StringRef Name) { return *M->getFunction(Name); }
  SearchContext makeContext(sandboxir::SearchOptions Options = {}) {
    return SearchContext("test-pass", *MA, *Costs, Work, std::move(Options));
  }
  bool inlineInto(StringRef Caller) {
    FunctionAnalyses FA(*MA, fn(Caller));
    return inlineCall(FA, cast<CallBase>(fn(Caller).front().front()));
  }
  bool inlineAll() {
    return inlineInto("one") && inlineInto("two") &&
           Edit.eraseDeadGlobals(&fn("spin"));
  }
  size_t countLoops(Function &F) {
    return FunctionAnalyses(*MA, F).getLoopInfo().getTopLevelLoops().size();
  }

  std::optional<sandboxir::ModuleAnalyses> MA;
  std::optional<CountingCosts> Costs;
  sandboxir::Budget Work;
  sandboxir::Editor Edit{Ctx};
};

TEST_F(ModuleSearchTest, PricesWhatWasTouchedAndNothingElse) {
  sandboxir::SearchOptions Options;
  Options.Check = true;
  SearchContext SC = makeContext(Options);
  Search S(SC);
  EXPECT_FALSE(S.attempt([&] { return inlineInto("one"); }));
  EXPECT_TRUE(S.attempt([&] { return inlineAll(); }));
  EXPECT_FALSE(MA->hasChanged());
  EXPECT_EQ(S.getBestDelta(), 2 * 2 - 14);
  EXPECT_TRUE(S.applyBest());
  EXPECT_EQ(M->getFunction("spin"), nullptr);
  EXPECT_FALSE(MA->getPreserved().areAllPreserved());
  EXPECT_THAT(Costs->Priced, testing::ElementsAre("one", "spin", "two"));
  EXPECT_TRUE(verifies());
}

TEST_F(ModuleSearchTest, AnInlinerThatLosesLeavesHandlesAndNamesAlone) {
  Function *Spin = &fn("spin");
  WeakVH Callee = Spin;
  WeakTrackingVH Call = &fn("one").front().front();
  auto InlineAndReuseName = [&] {
    ASSERT_TRUE(inlineAll());
    Function *Copy = Edit.cloneFunction(&fn("one"), "spin");
    EXPECT_EQ(Copy->getName(), "spin");
    EXPECT_EQ(countLoops(*Copy), 1U);
    Edit.setComdat(Copy, Edit.getOrInsertComdat(*M, "spin"));
    Edit.moveBefore(Edit.cloneFunction(Copy, "spin"), &fn("one"));
  };
  EXPECT_TRUE(revertsExactly(InlineAndReuseName));
  EXPECT_TRUE(redoesExactly(InlineAndReuseName));
  EXPECT_EQ(Callee, M->getFunction("spin"));
  EXPECT_EQ(Call, &fn("one").front().front());
  EXPECT_EQ(countLoops(*Spin), 1U);

  Transaction T(Ctx);
  InlineAndReuseName();
  EXPECT_EQ(Callee, Spin);
  T.accept();
  EXPECT_EQ(Callee, nullptr);
  EXPECT_TRUE(verifies());
}

TEST_F(ModuleSearchTest, ReportsAnInlinersMisuse) {
  auto &Call = cast<CallBase>(fn("one").front().front());
  FunctionAnalyses Other(*MA, fn("two"));
  EXPECT_MISUSE(inlineCall(Other, Call), "was in the function");
  Transaction T(Ctx);
  Function &Spin = fn("spin");
  ASSERT_TRUE(inlineAll());
  EXPECT_MISUSE(canInline(*MA, Call), "call that is erased");
  EXPECT_MISUSE(countLoops(Spin), "erased");
  EXPECT_MISUSE(Edit.cloneGlobal(&Spin, "copy"), "erased");
}

TEST_F(ModuleSearchTest, AnalysesAreTrueWheneverTheyAreMade) {
  EXPECT_EQ(countLoops(fn("one")), 0U);
  {
    Transaction T(Ctx);
    inlineInto("one");
    FunctionAnalyses Late(*MA, fn("one"));
    EXPECT_EQ(Late.getLoopInfo().getTopLevelLoops().size(), 1U);
    EXPECT_FALSE(Late.hasChanged());
    EXPECT_EQ(countLoops(*Edit.cloneFunction(&fn("one"), "new")), 1U);
    T.revert();
    EXPECT_TRUE(Late.getLoopInfo().empty());
  }
  EXPECT_EQ(countLoops(fn("one")), 0U);
  inlineInto("one");
  EXPECT_EQ(countLoops(fn("one")), 1U);
}

TEST_F(ModuleSearchTest, ADiffShowsEachGlobal) {
  std::string Text;
  raw_string_ostream OS(Text);
  sandboxir::SearchOptions Options;
  Options.Observers.push_back(std::make_shared<sandboxir::DiffPrinter>(OS));
  SearchContext SC = makeContext(Options);
  EXPECT_TRUE(Search(SC).attemptAndApply("all", [&] {
    Edit.eraseFromParent(M->getNamedGlobal("table"));
    function("far")->addFnAttr(Attribute::Cold);
    return inlineAll();
  }));
  for (const char *Part :
       {"*** test-pass on @far: kept all", "@@ @one %entry\n",
        "@@ @two %entry\n", "@@ @table\n-@table = internal constant i32 7\n",
        "@@ @far\n define i32 @far(i32 %x)\n+  cold\n",
        "@@ @spin\n-define internal void @spin(ptr %p)\n",
        "@@ @spin %loop\n-loop:\n"})
    EXPECT_THAT(Text, HasSubstr(Part));
}

TEST_F(ModuleSearchTest, TheGuardSeesEveryFunction) {
  auto Run = [&](bool Stray) {
    SearchContext SC = makeContext();
    Search(SC).attemptAndApply("all", [&] {
      if (Stray)
        getLLVM("far:y")->setHasNoSignedWrap(true);
      return inlineAll();
    });
  };
  EXPECT_MISUSE(Run(true), "module .* was edited behind the sandbox's back");
  Run(false);
  EXPECT_EQ(M->getFunction("spin"), nullptr);
}

TEST_F(ModuleSearchTest, HasNoAnalysesOfOneFunction) {
  EXPECT_MISUSE(makeContext().getAnalyses(), "spans a module");
}

} // namespace
