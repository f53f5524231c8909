//===- SearchTest.cpp - Choosing among attempts ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SearchFixture.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"

namespace llvm::sandboxir {
namespace {

using SearchTest = SearchFixture;
using testing::ElementsAre;

TEST_F(SearchTest, AppliesTheCheapestWithoutRunningItAgain) {
  SearchContext SC = makeContext();
  Search S(SC);
  Snapshot Start(*M);
  std::vector<Instruction *> Made;
  EXPECT_TRUE(S.attempt(erasing("a")));
  EXPECT_TRUE(S.attempt([&] {
    Made.push_back(grow());
    return erasing("bcd")();
  }));
  EXPECT_FALSE(S.attempt(erasing("ab"))) << "a tie goes to the earlier";
  EXPECT_FALSE(S.attempt([&] { return !erasing("abcd")(); }));
  EXPECT_TRUE(areAlike(Start, Snapshot(*M)));
  EXPECT_EQ(S.getBestIndex(), 1U);
  EXPECT_EQ(S.getBestDelta(), -2);

  EXPECT_TRUE(S.applyBest());
  EXPECT_EQ(names(), "an");
  EXPECT_THAT(Made, ElementsAre(get("n")));
  EXPECT_EQ(Ctx.getTracker().getDepth(), 0U);
}

TEST_F(SearchTest, TheMarginDecides) {
  SearchContext SC = makeContext();
  auto IsKept = [&](InstructionCost Margin, InstructionCost Delta) {
    Search S(SC);
    S.setMargin(Margin);
    return S.attempt([&] {
      SC.setCost(0, Delta);
      return grow() != nullptr;
    });
  };
  EXPECT_FALSE(IsKept(1, 0));
  EXPECT_TRUE(IsKept(0, 0));
  EXPECT_FALSE(IsKept(3, -2));
  EXPECT_TRUE(IsKept(3, -3));
  EXPECT_TRUE(IsKept(Search::AnyCost, 1000));
  EXPECT_FALSE(IsKept(Search::AnyCost, InstructionCost::getInvalid()));
  EXPECT_FALSE(FA->hasChanged())
      << "a search that is not applied keeps nothing";
}

TEST_F(SearchTest, TheLastAttemptCompetesWithEarlierOnes) {
  SearchContext SC = makeContext();
  Search First(SC);
  First.attempt(erasing("a"));
  EXPECT_TRUE(First.attemptAndApply("", erasing("b")));
  EXPECT_EQ(names(), "bcd");

  Search Second(SC);
  Second.attempt(erasing("b"));
  EXPECT_TRUE(Second.attemptAndApply("", erasing("cd")));
  EXPECT_EQ(names(), "b");
}

TEST_F(SearchTest, AnOuterAttemptPaysForWhatItsSearchesApplied) {
  SearchContext SC = makeContext();
  Search Outer(SC);
  Outer.attempt([&] {
    grow();
    Search Inner(SC);
    Inner.attempt([&] {
      SC.adjustCost(50);
      return erasing("a")();
    });
    Inner.attempt([&] {
      SC.adjustCost(1);
      return erasing("abc")();
    });
    return Inner.applyBest();
  });
  EXPECT_EQ(Outer.getBestDelta(), 1 + 1 - 3);
  EXPECT_TRUE(Outer.applyBest());
  EXPECT_EQ(names(), "dn");
}

TEST_F(SearchTest, AlwaysRevertSparesInnerSearchesAndKeepsNothing) {
  SearchOptions Options;
  Options.AlwaysRevert = true;
  SearchContext SC = makeContext(Options);
  Snapshot Start(*M);
  Search Outer(SC);
  EXPECT_TRUE(Outer.attempt(
      [&] { return Search(SC).attemptAndApply("", erasing("a")); }));
  EXPECT_FALSE(Outer.applyBest());
  EXPECT_TRUE(areAlike(Start, Snapshot(*M)));
  EXPECT_TRUE(FA->getPreserved().areAllPreserved());
}

TEST_F(SearchTest, TheLimitCountsOutermostAcceptsOverAllContexts) {
  SearchOptions Options;
  Options.Limit = std::make_shared<AcceptLimit>(2);
  for (StringRef Names : {"a", "", "b", "c"}) {
    SearchContext SC = makeContext(Options);
    Search(SC).attemptAndApply(
        "", [&] { return Search(SC).attemptAndApply("", erasing(Names)); });
  }
  EXPECT_EQ(names(), "cd");
  EXPECT_EQ(Options.Limit->getCount(), 3U);
}

TEST_F(SearchTest, AnExhaustedBudgetKeepsWhatWasFound) {
  Work = Budget(1);
  SearchContext SC = makeContext();
  Search S(SC);
  EXPECT_TRUE(S.attempt(erasing("a")));
  EXPECT_FALSE(S.attempt(erasing("bcd")));
  EXPECT_TRUE(S.applyBest());
  EXPECT_EQ(names(), "bcd");
  Work.grant(1000);
  EXPECT_TRUE(Search(SC).attemptAndApply("", erasing("b")));
}

TEST_F(SearchTest, NamesAndDebugInformationCostNoBudget) {
  auto Measure = [&] {
    Work = Budget();
    SearchContext SC = makeContext();
    Search(SC).attempt([&] {
      grow()->setDebugLoc(get("a")->getDebugLoc());
      return erasing("a")();
    });
    return Work.getSpent();
  };
  uint64_t WithBoth = Measure();
  StripDebugInfo(*M);
  LLVMCtx.setDiscardValueNames(true);
  EXPECT_GT(WithBoth, 2U);
  EXPECT_EQ(Measure(), WithBoth);
}

TEST_F(SearchTest, TheHostsLimitAppliesUnlessTheClientHasOne) {
  SearchOptions Host, Own;
  Host.Limit = std::make_shared<AcceptLimit>(0);
  Own.Limit = std::make_shared<AcceptLimit>(1);
  detail::setHostOptions(&Host);
  SearchContext Hosted = makeContext(), Limited = makeContext(Own);
  detail::setHostOptions(nullptr);
  SearchContext Free = makeContext();

  Search(Hosted).attemptAndApply("", erasing("a"));
  Search(Limited).attemptAndApply("", erasing("b"));
  Search(Free).attemptAndApply("", erasing("c"));
  EXPECT_EQ(names(), "ad");
  EXPECT_EQ(Host.Limit->getCount(), 1U);
}

TEST_F(SearchTest, MisuseIsNamed) {
  SearchContext SC = makeContext();
  Search S(SC);
  EXPECT_DEATH(SC.giveUp("why"), "no attempt runs");
  EXPECT_DEATH(S.attempt([&] { return S.applyBest(); }), "start a new Search");
  EXPECT_DEATH(S.attempt([&] {
    Ctx.save();
    return true;
  }),
               "must close the checkpoints");
  S.attempt(erasing("a"));
  EXPECT_DEATH((grow(), S.applyBest()), "the IR was edited");
  S.applyBest();
  EXPECT_DEATH(S.applyBest(), "has ended");
}

struct RemarkTest : SearchFixture {
  struct Collector : DiagnosticHandler {
    explicit Collector(std::vector<std::string> &Remarks) : Remarks(Remarks) {}
    bool isPassedOptRemarkEnabled(StringRef) const override { return true; }
    bool isMissedOptRemarkEnabled(StringRef) const override { return true; }
    bool handleDiagnostics(const DiagnosticInfo &Info) override {
      const auto &R = cast<DiagnosticInfoIROptimization>(Info);
      Remarks.push_back((R.isPassed() ? "+" : "-") + R.getRemarkName().str() +
                        " " + R.getLocationStr() + " " + R.getMsg());
      return true;
    }
    std::vector<std::string> &Remarks;
  };

  RemarkTest() {
    LLVMCtx.setDiagnosticHandler(std::make_unique<Collector>(Remarks));
  }
  std::vector<std::string> Remarks;
};

TEST_F(RemarkTest, EveryAttemptHasOne) {
  SearchContext SC = makeContext();
  Search S(SC, get("b"), "dead code");
  S.attempt("one", erasing("a"));
  S.attempt("two", erasing("ab"));
  S.attempt("growth", [&] { return grow() != nullptr; });
  S.attempt("doubt",
            [&] { return SC.giveUp("lane " + Twine(3) + " aliases"); });
  S.attempt(erasing(""));
  S.applyBest();
  EXPECT_THAT(
      Remarks,
      ElementsAre("-Beaten f.c:12:2 dead code: reverted one, cost 1 -> 0: "
                  "gains 1, but two won",
                  "+Kept f.c:12:2 dead code: kept two, cost 2 -> 0: gains 2",
                  "-Unprofitable f.c:12:2 dead code: reverted growth, cost 0 "
                  "-> 1: loses 1",
                  "-GaveUp f.c:12:2 dead code: reverted doubt: lane 3 aliases",
                  "-NoChange f.c:12:2 dead code: reverted attempt 5: it "
                  "changed nothing"));
}

TEST_F(RemarkTest, AnInnerWinnerSharesTheFateOfItsAttempt) {
  SearchContext SC = makeContext();
  Search Outer(SC);
  Outer.setMargin(5);
  Outer.attemptAndApply("outer", [&] {
    return Search(SC).attemptAndApply("inner", erasing("a"));
  });
  EXPECT_THAT(Remarks,
              ElementsAre("-ParentReverted f.c:11:2 reverted inner, cost 1 -> "
                          "0: gains 1, but the attempt around it was reverted",
                          "-Unprofitable f.c:11:2 reverted outer, cost 1 -> 0: "
                          "gains 1, but must gain 5"));
}

TEST_F(RemarkTest, ASavingIsPartOfTheOldPrice) {
  SearchContext SC = makeContext();
  Search(SC).attemptAndApply("saving", [&] {
    SC.adjustCost(-5);
    grow();
    return erasing("a")();
  });
  EXPECT_THAT(Remarks,
              ElementsAre("+Kept f.c:11:2 kept saving, cost 6 -> 1: gains 5"));
}

TEST_F(RemarkTest, LimitsAreReported) {
  Work = Budget(1);
  SearchOptions Options;
  Options.Limit = std::make_shared<AcceptLimit>(0);
  {
    SearchContext SC = makeContext(Options);
    for (StringRef Name : {"c", "d"})
      Search(SC).attemptAndApply(Name, erasing(Name));
  }
  EXPECT_THAT(
      Remarks,
      ElementsAre("-Withheld f.c:10:0 reverted c, cost 1 -> 0: gains 1 "
                  "(transaction 1), but the limit on accepted transactions is "
                  "reached",
                  "-BudgetExhausted f.c:10:0 the search budget of 1 ran out; "
                  "what was found until then is kept"));
}

} // namespace
} // namespace llvm::sandboxir
