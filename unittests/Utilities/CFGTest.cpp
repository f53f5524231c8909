//===- CFGTest.cpp - Edits of control flow, against LLVM ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/CFG.h"
#include "sandboxir/CFG.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace {
using namespace sandboxir;

constexpr const char *Sample = R"(
declare void @g()
define i32 @f(i32 %a, i1 %c, ptr %to) personality ptr @g !dbg !3 {
entry:
  switch i32 %a, label %join [ i32 1, label %left
                               i32 2, label %right
                               i32 3, label %join ], !dbg !5
left:
  %x = add i32 %a, 1
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  br label %tail, !dbg !6
tail:
  %same = phi i32 [ %x, %left ]
    #dbg_value(i32 %same, !4, !DIExpression(), !6)
  %y = add i32 %same, 2, !dbg !6
    #dbg_value(i32 %y, !4, !DIExpression(), !5)
  %z = add i32 %y, 3, !dbg !5
    #dbg_value(i32 %z, !4, !DIExpression(), !5)
  br label %join, !dbg !6
right:
  invoke void @g() to label %jump unwind label %pad, !dbg !6
jump:
  indirectbr ptr %to, [label %join, label %exit]
pad:
  %caught = landingpad i32 cleanup
  br label %exit
dead:
  %d = phi i32 [ %e, %deader ]
  br i1 %c, label %deader, label %join
deader:
  %e = add i32 %d, 1
    #dbg_value(i32 %e, !4, !DIExpression(), !5)
  br label %dead
join:
  %p = phi i32 [ 0, %entry ], [ 0, %entry ], [ %z, %tail ], [ 5, %jump ], [ %d, %dead ]
  %q = phi i32 [ %a, %entry ], [ %a, %entry ], [ %a, %tail ], [ %a, %jump ], [ 9, %dead ]
  %r = add i32 %p, %q, !dbg !6
  ret i32 %r
exit:
  ret i32 0
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = !DILocation(line: 2, scope: !3)
)";

struct CFGUtilitiesTest : SandboxTest {
  CFGUtilitiesTest() { parse(Sample); }

  /// Use lists may differ, since LLVM takes other steps to the same code.
  void expectAsInLLVM(llvm::function_ref<void()> Edit,
                      llvm::function_ref<void(PlainModule &)> Oracle) {
    parse(Sample);
    EXPECT_TRUE(redoesExactly(Edit));
    EXPECT_TRUE(acceptsAs(Edit, Oracle, Likeness::Content));
  }
};

TEST_F(CFGUtilitiesTest, SplitBlock) {
  for (const char *Name : {"same", "y", "z", "x", "caught"}) {
    SCOPED_TRACE(Name);
    expectAsInLLVM([&] { splitBlock(get(Name)); },
                   [&](PlainModule &P) {
                     llvm::SplitBlock(P.get(Name)->getParent(), P.get(Name));
                   });
    EXPECT_TRUE(verifies());
  }
}

TEST_F(CFGUtilitiesTest, AFinalCallStaysWithItsReturn) {
  parse(R"(
declare i32 @llvm.experimental.deoptimize.i32(...)
define i32 @f(i1 %c) {
  br i1 %c, label %again, label %leave
again:
  %tail = musttail call i32 @f(i1 %c)
  ret i32 %tail
leave:
  %deopt = call i32 (...) @llvm.experimental.deoptimize.i32() [ "deopt"() ]
  ret i32 %deopt
})");
  for (const char *Name : {"tail", "deopt"}) {
    EXPECT_DEATH(splitBlock(after(Name)), "split before the call");
    splitBlock(get(Name));
    EXPECT_TRUE(verifies());
  }
}

TEST_F(CFGUtilitiesTest, MergeIntoPredecessor) {
  for (const char *Name : {"entry", "left", "jump", "join", "deader"})
    EXPECT_FALSE(mergeBlockIntoPredecessor(block(Name))) << Name;
  expectAsInLLVM(
      [&] { mergeBlockIntoPredecessor(block("tail")); },
      [](PlainModule &P) { llvm::MergeBlockIntoPredecessor(P.block("tail")); });
  EXPECT_TRUE(verifies());
}

TEST_F(CFGUtilitiesTest, SplitEdge) {
  EXPECT_EQ(splitEdge(block("jump"), block("join")), nullptr);
  EXPECT_EQ(splitEdge(block("right"), block("pad")), nullptr);
  using Edge = std::pair<const char *, const char *>;
  for (Edge E : {Edge("entry", "join"), Edge("tail", "join"),
                 Edge("entry", "right"), Edge("right", "jump")}) {
    SCOPED_TRACE(std::string(E.first) + " to " + E.second);
    expectAsInLLVM([&] { splitEdge(block(E.first), block(E.second)); },
                   [&](PlainModule &P) {
                     llvm::SplitEdge(P.block(E.first), P.block(E.second));
                   });
    EXPECT_TRUE(verifies());
  }
}

TEST_F(CFGUtilitiesTest, SplitEdgeLeavesPHIsInTheirBlock) {
  BasicBlock *New = splitEdge(block("left"), block("tail"), "between");
  EXPECT_EQ(New->getSinglePredecessor(), block("left"));
  EXPECT_EQ(New->getSingleSuccessor(), block("tail"));
  EXPECT_EQ(get("same")->getParent(), block("tail"));
  EXPECT_TRUE(verifies());
}

TEST_F(CFGUtilitiesTest, SplitPredecessors) {
  EXPECT_EQ(splitBlockPredecessors(block("join"), block("jump"), ".n"),
            nullptr);
  EXPECT_EQ(splitBlockPredecessors(block("pad"), block("right"), ".n"),
            nullptr);
  expectAsInLLVM(
      [&] {
        splitBlockPredecessors(block("join"), {block("entry"), block("tail")},
                               ".n");
      },
      [](PlainModule &P) {
        llvm::SplitBlockPredecessors(P.block("join"),
                                     {P.block("entry"), P.block("tail")}, ".n");
      });
  EXPECT_TRUE(verifies());
}

TEST_F(CFGUtilitiesTest, RemovePredecessor) {
  using Edge = std::pair<const char *, const char *>;
  for (bool Keep : {false, true})
    for (Edge E :
         {Edge("dead", "join"), Edge("entry", "join"), Edge("left", "tail")})
      expectAsInLLVM(
          [&] { removePredecessor(block(E.second), block(E.first), Keep); },
          [&](PlainModule &P) {
            P.block(E.second)->removePredecessor(P.block(E.first), Keep);
          });
}

TEST_F(CFGUtilitiesTest, FoldSingleEntryPHIs) {
  expectAsInLLVM(
      [&] { foldSingleEntryPHINodes(block("tail")); },
      [](PlainModule &P) { llvm::FoldSingleEntryPHINodes(P.block("tail")); });
}

TEST_F(CFGUtilitiesTest, EliminateUnreachableBlocks) {
  expectAsInLLVM([&] { eliminateUnreachableBlocks(*function("f")); },
                 [](PlainModule &P) {
                   llvm::EliminateUnreachableBlocks(
                       *P.get<llvm::Function>("@f"));
                 });
  EXPECT_TRUE(verifies());
  EXPECT_FALSE(eliminateUnreachableBlocks(*function("f")));
}

TEST_F(CFGUtilitiesTest, MisuseIsNamed) {
  EXPECT_DEATH(splitEdge(block("left"), block("exit")), "no edge");
  EXPECT_DEATH(deleteDeadBlocks(block("dead")), "a live block branches");
  EXPECT_DEATH(removePredecessor(block("join"), block("pad")), "no entry");
  EXPECT_DEATH(foldSingleEntryPHINodes(block("join")), "exactly one");
  EXPECT_DEATH(splitBlockPredecessors(block("join"), block("pad"), ""),
               "not a predecessor");
}
} // namespace
