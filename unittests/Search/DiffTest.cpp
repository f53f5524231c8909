//===- DiffTest.cpp - Diffs, as text and as a page ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Search/Diff.h"
#include "../../lib/SandboxIR/Search/Report/LineDiff.h"
#include "SearchFixture.h"
#include "sandboxir/Search/DiffPrinter.h"
#include "sandboxir/Search/SearchPage.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

namespace llvm::sandboxir {
namespace {

using DiffTest = SearchFixture;
using testing::HasSubstr;
using testing::Not;

TEST(LineDiffTest, ShowsChangesInContext) {
  EXPECT_EQ(diffLines("a\nb\n", "a\nb\n"), "");
  EXPECT_EQ(diffLines("", "a\n"), "+a\n");
  EXPECT_EQ(diffLines("a\nb\nc\nd\ne\nf\ng\n", "a\nB\nc\nd\ne\nf\n", 1),
            " a\n-b\n+B\n c\n@@\n f\n-g\n");
  EXPECT_EQ(diffLines("a\nb\nc\nd\n", "b\nc\nd\na\n", 0), "-a\n@@\n+a\n");
}

TEST(LineDiffTest, BothTextsCanBeReadBackFromIt) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 500; ++Round) {
    std::string Texts[2];
    for (std::string &Text : Texts)
      for (unsigned N = Random() % 12; N != 0; --N)
        Text += std::string(Random() % 5, 'x') + "\n";
    if (Texts[0] == Texts[1])
      continue;
    std::string Diff = diffLines(Texts[0], Texts[1], 100), Old, New;
    for (StringRef Line : split(StringRef(Diff).drop_back(), '\n')) {
      if (Line.front() != '+')
        Old += Line.drop_front().str() + "\n";
      if (Line.front() != '-')
        New += Line.drop_front().str() + "\n";
    }
    EXPECT_EQ(Old, Texts[0]);
    EXPECT_EQ(New, Texts[1]);
  }
}

TEST_F(DiffTest, UnnamedValuesKeepTheirNumbers) {
  load(R"(
define i32 @f(i32 %0) {
  %2 = add i32 %0, 1
  %"%3" = add i32 %2, 2
  %3 = add i32 %"%3", 3
  br label %4
4:
  ret i32 %3
})");
  Transaction T(Ctx);
  Instruction &First = function("f")->getEntryBlock().front();
  First.clone()->insertBefore(&First);
  First.setOperand(0, First.getPrevNode());
  Snapshot Edited(*M);
  EXPECT_EQ(getDiff(Ctx, T.getCheckpoint()), R"(@@ %1
 1:
-  %2 = add i32 %0, 1
+  %5 = add i32 %0, 1
+  %2 = add i32 %5, 1
   %"%3" = add i32 %2, 2
   %3 = add i32 %"%3", 3
   br label %4
)");
  EXPECT_TRUE(areAlike(Edited, Snapshot(*M)));
}

TEST_F(DiffTest, BlocksComeAndGo) {
  load(R"(
define void @f() {
entry:
  br label %old
old:
  ret void
})");
  Transaction T(Ctx);
  EXPECT_EQ(getDiff(Ctx, T.getCheckpoint()), "");
  BasicBlock *New = BasicBlock::create(Ctx, "new", function("f"));
  IRBuilderScope(Ctx, New)->CreateUnreachable();
  terminator("entry")->setSuccessor(0, New);
  block("old")->eraseFromParent();
  EXPECT_EQ(getDiff(Ctx, T.getCheckpoint()), R"(@@ %entry
 entry:
-  br label %old
+  br label %new
@@ %old
-old:
-  ret void
@@ %new
+new:
+  unreachable
)");
}

TEST_F(DiffTest, ThePrinterShowsEachAttempt) {
  load("define void @f(i32 %x) {\nentry:\n %a = add i32 %x, 1\n ret void\n}");
  std::string Text;
  raw_string_ostream OS(Text);
  SearchOptions Options;
  Options.Observers.push_back(std::make_shared<DiffPrinter>(OS));
  SearchContext SC = makeContext(Options);
  Search(SC, nullptr, "tidy").attemptAndApply("outer", [&] {
    Search(SC).attemptAndApply("inner", [&] { return grow() != nullptr; });
    return erasing("a")();
  });
  EXPECT_EQ(
      Text,
      R"(*** test-pass on @f: tidy: outer > reverted inner, cost 0 -> 1: loses 1
@@ %entry
 entry:
   %a = add i32 %x, 1
+  %n = sub i32 0, %x
   ret void
*** test-pass on @f: tidy: kept outer, cost 1 -> 0: gains 1
@@ %entry
 entry:
-  %a = add i32 %x, 1
   ret void
)");
}

TEST_F(DiffTest, EachDiffHasTheNumbersOfItsOwnState) {
  load(R"(
define void @f(i32 %0) {
  %2 = add i32 %0, 1
  %3 = add i32 %0, 2
  ret void
})");
  std::string Text;
  raw_string_ostream OS(Text);
  SearchOptions Options;
  Options.Observers.push_back(std::make_shared<DiffPrinter>(OS));
  SearchContext SC = makeContext(Options);
  for (int N = 0; N < 2; ++N)
    Search(SC).attemptAndApply("", [&] {
      function("f")->getEntryBlock().front().eraseFromParent();
      return true;
    });
  EXPECT_THAT(Text, HasSubstr("-  %2 = add i32 %0, 1\n   %3 = add i32 %0, 2"));
  EXPECT_THAT(Text, HasSubstr("-  %2 = add i32 %0, 2\n"));
}

TEST_F(DiffTest, FunctionsWithOneHeadingGetASectionEach) {
  load(R"(
define void @_ZN1AC1Ev() {
  ret void
}
define void @_ZN1AC2Ev() {
  ret void
})");
  std::string Text;
  raw_string_ostream OS(Text);
  SearchPage Page(OS);
  for (const llvm::Function &F : *M) {
    Page.searchEnded("pass", F, {});
    Page.searchEnded("pass", F, {});
  }
  EXPECT_EQ(StringRef(Text).count("<h2>A::A()"), 2U);
}

TEST_F(DiffTest, ThePageEscapesAllText) {
  load(R"(
define void @"<x1>"(i32 %"<x2>") {
  %a = add i32 %"<x2>", 1
  ret void
})");
  std::string Page;
  raw_string_ostream OS(Page);
  {
    SearchOptions Options;
    Options.Observers.push_back(std::make_shared<SearchPage>(OS));
    SearchContext SC("<x3>", *FA, *Costs, Work, Options);
    Search S(SC, nullptr, "<x4>");
    S.attempt("<x5>", erasing("a"));
    S.attempt([&] { return SC.giveUp("<x6>"); });
    S.applyBest();
  }
  EXPECT_THAT(Page, Not(HasSubstr("<x")));
  for (int N = 1; N <= 6; ++N)
    EXPECT_THAT(Page, HasSubstr("&lt;x" + std::to_string(N) + "&gt;"));
  EXPECT_THAT(Page, testing::EndsWith("</html>\n"));
}

} // namespace
} // namespace llvm::sandboxir
