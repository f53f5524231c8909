//===- SnapshotTest.cpp - What a snapshot notices -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every edit here is made with plain LLVM, and no text is kept, so that each
// must be found by the facts alone.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Snapshot.h"
#include "sandboxir/Testing/Parsing.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instructions.h"

#include <gmock/gmock.h>

using namespace llvm;
using sandboxir::Likeness;
using sandboxir::PlainModule;
using sandboxir::Snapshot;
using testing::HasSubstr;

namespace {

const char Source[] = R"(
@g = global [4 x i32] zeroinitializer
declare void @callee(i32)
define i32 @f(i32 %a, i32 %b, i32 %idle, <2 x i8> %v) !dbg !3 {
entry:
  %x = add i32 %a, %b
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  %y = mul i32 %a, %x
  %load = load i32, ptr @g
  %shuffle = shufflevector <2 x i8> %v, <2 x i8> %v, <2 x i32> <i32 0, i32 1>
  call void @callee(i32 %y)
  switch i32 %a, label %exit [ i32 1, label %side ]
side:
  br label %exit
exit:
  %phi = phi i32 [ %a, %entry ], [ %b, %side ]
  ret i32 %phi
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0,
                            spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "u", scope: !3)
!5 = !DILocation(line: 1, scope: !3))";

class SnapshotTest : public testing::Test {
protected:
  std::unique_ptr<PlainModule> P;

  /// What snapshots of the module, and alike of `@f`, say about \p Edit.
  std::string differenceAfter(function_ref<void()> Edit) {
    P = std::make_unique<PlainModule>(Source);
    const Function &F = *P->get<Function>("@f");
    sandboxir::SnapshotOptions NoText;
    NoText.Text = false;
    Snapshot OfModule(*P->M, NoText), OfFunction(F, NoText);
    Edit();
    std::optional<std::string> Found =
        OfModule.findDifference(Snapshot(*P->M, NoText));
    EXPECT_EQ(Found.has_value(),
              OfFunction.findDifference(Snapshot(F, NoText)).has_value());
    return Found.value_or("none");
  }

  DbgVariableRecord &record() {
    return cast<DbgVariableRecord>(*P->get("y")->getDbgRecordRange().begin());
  }
};

#define EXPECT_FOUND(EDIT, MESSAGE)                                            \
  EXPECT_THAT(differenceAfter([&] { EDIT; }), HasSubstr(MESSAGE))

TEST_F(SnapshotTest, NothingDiffersFromItself) {
  EXPECT_EQ(differenceAfter([] {}), "none");
}

TEST_F(SnapshotTest, Layout) {
  EXPECT_FOUND(P->get("load")->eraseFromParent(),
               "expected %load in %entry in @f, but in its place is %shuffle");
  EXPECT_FOUND(P->block("exit")->back().eraseFromParent(),
               "ret #1 in %exit in @f is missing");
  EXPECT_FOUND(P->get("x")->setName("z"), "in its place is %z");
  EXPECT_FOUND(P->block("side")->moveAfter(P->block("exit")), "expected %side");
  EXPECT_FOUND(P->M->getOrInsertFunction("new", Type::getVoidTy(P->LLVMCtx)),
               "@new");
}

TEST_F(SnapshotTest, Fields) {
  EXPECT_FOUND(P->get("y")->setOperand(0, P->value("b")),
               "operand 0 of %y in %entry in @f should be %a, but is %b");
  EXPECT_FOUND(P->get("x")->setHasNoSignedWrap(), "the flags of %x");
  EXPECT_FOUND(P->get<LoadInst>("load")->setVolatile(true), "field of %load");
  EXPECT_FOUND(
      P->get<LoadInst>("load")->setSyncScopeID(SyncScope::SingleThread),
      "scope of %load");
  EXPECT_FOUND(P->get<ShuffleVectorInst>("shuffle")->setShuffleMask({0, -1}),
               "element 1 of %shuffle in %entry in @f should be 1, but is -1");
  EXPECT_FOUND(P->get<PHINode>("phi")->setIncomingBlock(0, P->block("side")),
               "incoming block 0 of %phi");
  EXPECT_FOUND(
      cast<CallInst>(P->get("shuffle")->getNextNode())->setDoesNotThrow(),
      "the attributes of call #4");
  EXPECT_FOUND(cast<SwitchInst>(P->block("entry")->back())
                   .case_begin()
                   ->setValue(ConstantInt::get(P->LLVMCtx, APInt(32, 7))),
               "should be 1, but is 7");
  EXPECT_FOUND(P->get<GlobalValue>("@g")->setDSOLocal(true), "linkage");
  EXPECT_FOUND(P->get<GlobalObject>("@g")->setSection("s"), "section");
}

TEST_F(SnapshotTest, MetadataAndDebugRecords) {
  EXPECT_FOUND(P->get("load")->setMetadata("k", MDNode::get(P->LLVMCtx, {})),
               "metadata attachments of %load");
  EXPECT_FOUND(P->get("x")->setDebugLoc(record().getDebugLoc()),
               "the debug location of %x");
  EXPECT_FOUND(record().eraseFromParent(), "debug records of %y");
  EXPECT_FOUND(record().replaceVariableLocationOp(0U, P->value("a")),
               "debug record 0 of %y in %entry in @f should be %x, but is %a");
}

TEST_F(SnapshotTest, WhatTheTextDoesNotShow) {
  EXPECT_FOUND(P->get("x")->setOperand(0, P->value("a")),
               "use-list entry 0 of %a");
  EXPECT_FOUND((P->get("x")->setName("y"), P->get("y1")->setName("x")),
               "the last name suffix of @f should be 0, but is 1");
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  EXPECT_FOUND(BasicBlock::Create(P->LLVMCtx, "", P->get<Function>("@f"))
                   ->eraseFromParent(),
               "the next block number of @f should be 3, but is 4");
#endif
  EXPECT_FOUND(ConstantExpr::getPtrToInt(P->get<Constant>("@g"),
                                         P->value("a")->getType()),
               "the number of uses of @g should be 1, but is 2");
  EXPECT_FOUND(P->value("idle")->replaceAllUsesWith(P->value("a")),
               "the value handles of %idle in @f were moved");
}

TEST_F(SnapshotTest, ACopyIsAlikeButNotIdentical) {
  PlainModule A(Source), B(Source);
  Snapshot OfA(*A.M);
  EXPECT_EQ(OfA.findDifference(Snapshot(*B.M), Likeness::Order), std::nullopt);
  EXPECT_NE(OfA.findDifference(Snapshot(*B.M)), std::nullopt);

  B.value("a")->reverseUseList();
  EXPECT_NE(OfA.findDifference(Snapshot(*B.M), Likeness::Order), std::nullopt);
  EXPECT_EQ(OfA.findDifference(Snapshot(*B.M), Likeness::Content),
            std::nullopt);
}

TEST_F(SnapshotTest, TextGivesADiffAndOutlivesTheIR) {
  Snapshot Before(*PlainModule(Source).M);
  PlainModule Edited(Source);
  Edited.get("x")->setHasNoSignedWrap();
  EXPECT_THAT(Before.findDifference(Snapshot(*Edited.M), Likeness::Content),
              testing::Optional(HasSubstr(" entry:\n"
                                          "-  %x = add i32 %a, %b\n"
                                          "+  %x = add nsw i32 %a, %b")));
}

} // namespace
