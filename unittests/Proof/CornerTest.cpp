//===- CornerTest.cpp - Corners of the journal ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Menagerie.h"
#include "sandboxir/DebugRecords.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Utilities/Cloning.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
namespace {

using CornerTest = ArithmeticTest;

TEST_F(CornerTest, AnAssignIDListsOnlyLiveInstructions) {
  parse(proof::Menagerie);
  Instruction *Store = after("x");
  auto *ID = cast<DIAssignID>(Store->getMetadata(LLVMContext::MD_DIAssignID));
  Instruction *Second = Store->clone();
  Second->insertAfter(Store);
  EXPECT_TRUE(redoesExactly([&] {
    Store->eraseFromParent();
    EXPECT_THAT(to_vector(at::getAssignmentInsts(ID)),
                testing::ElementsAre(Second->getLLVM()));
    EXPECT_TRUE(verifies());
  }));
  EXPECT_TRUE(redoesExactly([&] { Store->clone()->insertAfter(Store); }));
}

TEST_F(CornerTest, DebugUsesSurviveAReplacementFromAnotherFunction) {
  parse(R"(
define void @f(i32 %a) !dbg !3 {
  %x = add i32 %a, 1
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  ret void
}
define void @g(i32 %b) !dbg !6 {
  %y = add i32 %b, 1
  ret void
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "u", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition))");
  EXPECT_TRUE(redoesExactly([&] { get("x")->replaceAllUsesWith(get("y")); }));
}

TEST_F(CornerTest, AClonedIndirectBranchCanGrow) {
  parse(proof::Menagerie);
  EXPECT_TRUE(redoesExactly([&] {
    auto *Copy = cast<IndirectBrInst>(terminator("go")->clone());
    for (unsigned N = 0; N != 20; ++N)
      Copy->addDestination(block("left"));
    EXPECT_EQ(Copy->getNumDestinations(), 22U);
  }));
}

TEST_F(CornerTest, AClientsChangeStandsAmongManyRecords) {
  EXPECT_TRUE(redoesExactly([&] {
    for (unsigned N = 0; N != 100; ++N) {
      Ctx.getTracker().emplaceIfTracking<UseSet>(get("y")->getOperandUse(0));
      get("y")->setOperand(0, add());
    }
  }));
}

TEST_F(CornerTest, AClientsChangeRemembersAConstantOfTheAttempt) {
  EXPECT_TRUE(redoesExactly([&] {
    value("@g")->replaceAllUsesWith(value("@h"));
    Ctx.getTracker().emplaceIfTracking<UseSet>(get("load")->getOperandUse(0));
    get("load")->setOperand(0, value("@g"));
  }));
}

TEST_F(CornerTest, ABuildersConstantsAndUsesAreRedoneInTheirOrder) {
  EXPECT_TRUE(redoesExactly([&] {
    IRBuilderScope B(Ctx, get("y"));
    llvm::Value *H = getLLVM<llvm::Value>("@h");
    for (unsigned N : {1, 2}) {
      B->CreateLoad(B->getInt8Ty(), H);
      B->CreateLoad(B->getInt8Ty(),
                    B->CreateConstGEP1_32(B->getInt8Ty(), H, N));
    }
  }));
}

TEST_F(CornerTest, AnOperandIsSetToItsValueBeforeAConstantUsesThat) {
  get("load")->setOperand(0, value("@h"));
  EXPECT_TRUE(redoesExactly([&] {
    get("load")->setOperand(0, value("@h"));
    NoCFIValue::get(get<GlobalValue>("@h"));
  }));
}

TEST_F(CornerTest, MetadataOperandsOutliveAChainOfReplacements) {
  parse(R"(
declare void @llvm.note(metadata)
define void @f(i32 %a) {
  %x = add i32 %a, 1
  %y = add i32 %a, 2
  call void @llvm.note(metadata i32 %x)
  call void @llvm.note(metadata i32 %a)
  ret void
})");
  EXPECT_TRUE(redoesExactly([&] {
    get("x")->replaceAllUsesWith(get("y"));
    value("a")->replaceAllUsesWith(get("x"));
  }));
}

TEST_F(CornerTest, LLVMNamesWhatABuilderMade) {
  EXPECT_TRUE(redoesExactly([&] {
    IRBuilderScope B(Ctx, get("y"));
    B->CreateFreeze(getLLVM("x"))->setName("x");
  }));
}

TEST_F(CornerTest, DebugUsersKeepTheirOrderWhenTheirNodeIsMerged) {
  parse(proof::Menagerie);
  auto RecordBefore = [&](StringRef Name) -> DbgRecord & {
    return *getLLVM(Name)->getDbgRecordRange().begin();
  };
  for (unsigned N = 0; N != 2; ++N)
    insertDebugRecord(RecordBefore("next").clone(), get("more"));
  EXPECT_TRUE(redoesExactly([&] {
    eraseDebugRecord(Ctx, RecordBefore("more"));
    get("add")->replaceAllUsesWith(get("load"));
    // This gives %add a new node, which the revert leaves behind.
    value("a")->replaceAllUsesWith(get("add"));
  }));
}

TEST_F(CornerTest, AClonedLoopLeavesToItsOldPreheader) {
  parse(R"(
define void @f(i1 %c) {
entry:
  br label %outer
outer:
  %n = phi i32 [ 0, %entry ], [ 1, %inner ]
  br label %inner
inner:
  br i1 %c, label %inner, label %outer
})");
  DominatorTree DT(*getLLVM<llvm::Function>("@f"));
  LoopInfo LI(DT);
  CloneMap Map;
  ASSERT_TRUE(
      cloneLoop(Ctx, *LI.getLoopFor(block("inner")->getLLVM()), Map, ".copy"));
  EXPECT_EQ(terminator("inner.copy")->getSuccessor(1), block("outer"));
  EXPECT_TRUE(verifies());
}

TEST_F(CornerTest, AValueIsRenamedToTheStemOfItsName) {
  auto Rename = [](auto *V) {
    V->setName("x1");
    V->setName("x");
  };
  EXPECT_TRUE(acceptsAs([&] { Rename(get("y")); },
                        [&](PlainModule &P) { Rename(P.get("y")); }));
}

TEST_F(CornerTest, ABlockMayHoldNothingButPhis) {
  EXPECT_TRUE(redoesExactly([&] {
    terminator("exit")->eraseFromParent();
    block("exit")->replacePhiUsesWith(block("side"), block("entry"));
    EXPECT_EQ(get<PHINode>("phi")->getIncomingBlock(1), block("entry"));
  }));
}

TEST_F(CornerTest, AGlobalIsRenamedWhileABuilderIsOpen) {
  IRBuilderScope B(Ctx, get("y"));
  value("@g")->setName("h");
  EXPECT_TRUE(revertsExactly([&] { get("x")->setHasNoSignedWrap(); }));
}

} // namespace
} // namespace llvm::sandboxir
