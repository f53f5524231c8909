//===- LocalTest.cpp - Dead code and salvage, against LLVM ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Local.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

namespace {
using namespace sandboxir;

struct LocalTest : SandboxTest {
  void parseBody(llvm::StringRef Body) {
    parse(("define void @f(i32 %a, i32 %b, ptr %p, i1 %c) !dbg !3 {\n" + Body +
           R"(
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = distinct !DIAssignID()
)")
              .str());
  }

  void expectDeletionAsInLLVM(llvm::StringRef Name) {
    auto Delete = [&] {
      recursivelyDeleteTriviallyDeadInstructions(get(Name));
    };
    EXPECT_TRUE(redoesExactly(Delete));
    EXPECT_TRUE(acceptsAs(Delete, [&](PlainModule &P) {
      llvm::RecursivelyDeleteTriviallyDeadInstructions(P.get(Name));
    }));
    EXPECT_TRUE(verifies());
  }
};

TEST_F(LocalTest, DeletesOperandsAndSalvagesEachKindOfRecord) {
  parseBody(R"(
  %kept = add i32 %a, %b
  store i32 %kept, ptr %p
  %x = add i32 %kept, 3
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  %y = mul i32 %x, %b
    #dbg_value(i32 %y, !4, !DIExpression(), !5)
    #dbg_value(!DIArgList(i32 %y, i32 %x), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
  %field = getelementptr i8, ptr %p, i64 8
    #dbg_declare(ptr %field, !4, !DIExpression(), !5)
    #dbg_assign(i32 %x, !4, !DIExpression(), !6, ptr %field, !DIExpression(), !5)
  %element = getelementptr i32, ptr %field, i32 %y
    #dbg_declare(ptr %element, !4, !DIExpression(), !5)
    #dbg_assign(i32 0, !4, !DIExpression(), !6, ptr %element, !DIExpression(), !5)
  %loaded = load i32, ptr %element
    #dbg_value(!DIArgList(i32 %a, i32 %loaded), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
  %root = xor i32 %loaded, %loaded
  ret void)");
  expectDeletionAsInLLVM("root");
  EXPECT_EQ(get("kept")->getParent()->size(), 3U);
}

TEST_F(LocalTest, DropsALocationThatGrowsTooLarge) {
  std::string Body = "%v0 = add i32 %a, %b\n";
  for (int I = 1; I <= 20; ++I)
    Body += "%v" + std::to_string(I) + " = mul i32 %v" + std::to_string(I - 1) +
            ", %b\n";
  parseBody(Body + "#dbg_value(i32 %v20, !4, !DIExpression(), !5)\nret void");
  expectDeletionAsInLLVM("v20");
}

TEST_F(LocalTest, LeavesWhatIsUsedOrHasAnEffect) {
  parseBody("%x = add i32 %a, 1\n store i32 %x, ptr %p\n"
            "%v = load volatile i32, ptr %p\n ret void");
  EXPECT_FALSE(recursivelyDeleteTriviallyDeadInstructions(
      {get("x"), get("v"), value("a"), nullptr}));
}

TEST_F(LocalTest, TakesDuplicatesOutsideATransaction) {
  parseBody("entry:\n %x = add i32 %a, 1\n %y = add i32 %x, %x\n ret void");
  EXPECT_TRUE(recursivelyDeleteTriviallyDeadInstructions(
      {get("y"), get("x"), get("y")}));
  EXPECT_EQ(block("entry")->size(), 1U);
}

TEST_F(LocalTest, DeletesAVeryLongChain) {
  constexpr int Length = 50000;
  std::string Body = "entry:\n br label %loop\nloop:\n"
                     "%v0 = phi i32 [0, %entry], [%v" +
                     std::to_string(Length) + ", %loop]\n";
  for (int I = 1; I <= Length; ++I)
    Body += "%v" + std::to_string(I) + " = add i32 %v" + std::to_string(I - 1) +
            ", 1\n";
  parseBody(Body + "br label %loop");
  EXPECT_TRUE(deleteDeadPHIs(block("loop")));
  EXPECT_EQ(block("loop")->size(), 1U);
}

TEST_F(LocalTest, DeletesADeadCounterAsLLVMDoes) {
  parseBody(R"(
entry:
  %start = add i32 %a, 1
  br label %loop
loop:
  %i = phi i32 [ %start, %entry ], [ %next, %loop ]
    #dbg_value(i32 %i, !4, !DIExpression(), !5)
  %next = add i32 %i, 1
    #dbg_value(i32 %next, !4, !DIExpression(), !5)
  br label %loop)");
  auto Delete = [&] { recursivelyDeleteDeadPHINode(get<PHINode>("i")); };
  EXPECT_TRUE(redoesExactly(Delete));
  EXPECT_TRUE(acceptsAs(Delete, [](PlainModule &P) {
    llvm::RecursivelyDeleteDeadPHINode(P.get<llvm::PHINode>("i"));
  }));
}

TEST_F(LocalTest, DeletesBranchingCyclesButNotLiveOnes) {
  parseBody(R"(
entry:
  br label %loop
loop:
  %live = phi i32 [ 0, %entry ], [ %live.next, %loop ]
  %x = phi i32 [ 0, %entry ], [ %sum, %loop ]
  %y = phi i32 [ 1, %entry ], [ %x, %loop ]
  %part = add i32 %x, %y
  %sum = add i32 %part, %live
  %live.next = add i32 %live, 1
  store i32 %live.next, ptr %p
  br label %loop)");
  EXPECT_FALSE(recursivelyDeleteDeadPHINode(get<PHINode>("live")));
  EXPECT_TRUE(revertsExactly([&] { deleteDeadPHIs(block("loop")); }));
  EXPECT_TRUE(deleteDeadPHIs(block("loop")));
  EXPECT_EQ(block("loop")->size(), 4U);
  EXPECT_TRUE(verifies());
}
} // namespace
