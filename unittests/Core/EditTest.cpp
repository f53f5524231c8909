//===- EditTest.cpp - Each edit reverts, redoes and matches LLVM's --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Samples.h"
#include "sandboxir/DebugRecords.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
namespace {

using EditTest = CoreTest;
using testing::HasSubstr;

TEST_F(EditTest, Operands) {
  expectExact([](auto &T) { T.get("twice")->setOperand(0, T.value("next")); });
  expectExact([](auto &T) {
    T.get("twice")->replaceUsesOfWith(T.value("next"), T.value("n"));
  });
  expectExact([](auto &T) {
    auto &&Other = T.get("again")->getOperandUse(1);
    T.get("unused")->getOperandUse(0).swap(Other);
  });
  expectExact([](auto &T) {
    T.value("twice")->replaceUsesWithIf(
        T.value("n"), [](auto &U) { return U.getOperandNo() == 1; });
  });
}

TEST_F(EditTest, AnOperandMayChangeItsType) {
  EXPECT_FALSE(get("twice")->replaceUsesOfWith(value("real"), value("n")));
  expectExact([](auto &T) {
    T.get("twice")->replaceUsesOfWith(T.value("n"), T.value("real"));
  });
}

TEST_F(EditTest, Successors) {
  expectExact([](auto &T) {
    T.block("loop")->getTerminator()->replaceSuccessorWith(T.block("done"),
                                                           T.block("loop"));
  });
  expectExact([](auto &T) {
    T.block("loop")->getTerminator()->setSuccessor(1, T.block("done"));
  });
}

TEST_F(EditTest, Names) {
  expectExact([](auto &T) { T.value("twice")->setName("more"); });
  expectExact([](auto &T) { T.value("real")->takeName(T.value("unused")); });
  expectExact([](auto &T) { T.value("done")->setName("n"); });
  expectExact([](auto &T) { T.value("@spare")->setName("table"); });
  expectExact([](auto &T) {
    auto *I = T.get("next");
    auto Place = std::next(I->getIterator());
    I->removeFromParent();
    T.value("i")->setName("next");
    I->insertBefore(Place);
  });
}

TEST_F(EditTest, FlagsAndMetadata) {
  expectExact([](auto &T) { T.get("more")->copyIRFlags(T.value("next")); });
  expectExact([](auto &T) { T.get("next")->andIRFlags(T.value("twice")); });
  expectExact([](auto &T) { T.get("unused")->dropPoisonGeneratingFlags(); });
  expectExact([](auto &T) { T.get("real")->setFast(true); });
  expectExact([](auto &T) { T.get("item")->setMetadata("range", nullptr); });
  expectExact([](auto &T) { T.get("item")->copyMetadata(*T.get("first")); });
  expectExact([](auto &T) {
    T.get("item")->dropUnknownNonDebugMetadata({LLVMContext::MD_range});
  });
  EXPECT_FALSE(get("item")->hasNoSignedWrap());
  EXPECT_FALSE(get("more")->isFast());
}

TEST_F(EditTest, MergedMetadataCoversBoth) {
  get("first")->mergeMetadata(*get("item"));
  EXPECT_THAT(print(), HasSubstr("!{i32 0, i32 9}"));
  EXPECT_FALSE(get("first")->hasMetadata(LLVMContext::MD_noundef));
}

TEST_F(EditTest, MergedTypeTagsStayOnlyIfEqual) {
  MDBuilder Nodes(LLVMCtx);
  auto TagOf = [&](StringRef Name) {
    MDNode *Ty =
        Nodes.createTBAAScalarTypeNode(Name, Nodes.createTBAARoot("C"));
    return Nodes.createTBAAStructTagNode(Ty, Ty, 0);
  };
  auto Merge = [&](MDNode *A, MDNode *B) {
    get("first")->setMetadata(LLVMContext::MD_tbaa, A);
    get("item")->setMetadata(LLVMContext::MD_tbaa, B);
    get("first")->mergeMetadata(*get("item"));
    return get("first")->getMetadata(LLVMContext::MD_tbaa);
  };
  EXPECT_EQ(Merge(TagOf("int"), TagOf("int")), TagOf("int"));
  EXPECT_EQ(Merge(TagOf("int"), TagOf("float")), nullptr);
}

TEST_F(EditTest, Blocks) {
  expectExact([](auto &T) { T.block("done")->moveBefore(T.block("loop")); });
  expectExact([](auto &T) { T.block("done")->moveAfter(T.block("loop")); });
  expectExact(
      [&] {
        BasicBlock *New =
            BasicBlock::create(Ctx, "done", function("sum"), block("done"));
        Builder(Ctx, New).createRet(value("n"));
        block("done")->replaceAllUsesWith(New);
        block("done")->eraseFromParent();
      },
      [](PlainModule &P) {
        llvm::BasicBlock *Done = P.block("done");
        auto *New = llvm::BasicBlock::Create(P.LLVMCtx, "done",
                                             Done->getParent(), Done);
        llvm::ReturnInst::Create(P.LLVMCtx, P.value("n"), New);
        Done->replaceAllUsesWith(New);
        Done->eraseFromParent();
      });
}

TEST_F(EditTest, ErasingABlockWithACycleAndATakenAddress) {
  parse(R"(
@target = global ptr blockaddress(@f, %spin)
define void @f() {
  ret void
spin:
  %i = phi i32 [ %next, %spin ]
  %next = add i32 %i, 1
  br label %spin
})");
  expectExact([&] { block("spin")->eraseFromParent(); },
              [](PlainModule &P) {
                P.block("spin")->dropAllReferences();
                P.block("spin")->eraseFromParent();
              });
  EXPECT_THAT(print(), HasSubstr("inttoptr (i32 1 to ptr)"));
}

TEST_F(EditTest, ReplacingAGlobalRebuildsItsConstants) {
  WeakTrackingVH Handle(getLLVM("item")->getOperand(0));
  auto Edit = [](auto &T) {
    T.value("@table")->replaceAllUsesWith(T.value("@spare"));
  };
  expectExact([&] { Edit(*this); }, Edit, Likeness::Content);
  EXPECT_TRUE(value("@table")->use_empty());
  EXPECT_EQ(Handle, getLLVM("item")->getOperand(0));
}

TEST_F(EditTest, HandlesFollowAChainButLaterUsesStay) {
  WeakTrackingVH Handle(getLLVM("unused"));
  Transaction T(Ctx);
  value("unused")->replaceAllUsesWith(value("twice"));
  value("twice")->replaceAllUsesWith(value("n"));
  get("again")->setOperand(1, value("unused"));
  EXPECT_EQ(Handle, getLLVM("unused"));
  T.accept();
  EXPECT_EQ(Handle, value("n")->getLLVM());
  EXPECT_EQ(get("again")->getOperand(1), value("unused"));
}

struct DebugEditTest : CoreTest {
  DebugEditTest() { parse(DebugIR); }
  DbgVariableRecord &recordAt(StringRef Name) {
    return cast<DbgVariableRecord>(*getLLVM(Name)->getDbgRecordRange().begin());
  }
};

// Every version of LLVM has the form that names the block.
void movePreserving(llvm::Instruction *I, llvm::Instruction *Before) {
  I->moveBeforePreserving(*Before->getParent(), Before->getIterator());
}
void movePreserving(Instruction *I, Instruction *Before) {
  I->moveBeforePreserving(Before);
}

TEST_F(DebugEditTest, RecordsMoveAsInLLVM) {
  expectExact([](auto &T) {
    auto *X = T.get("x");
    T.get("idle")->moveBefore(*X->getParent(), X->getIterator());
  });
  expectExact([](auto &T) { T.get("idle")->moveAfter(T.get("x")); });
  expectExact([](auto &T) {
    T.get("idle")->moveBefore(*T.block("end"), T.block("end")->begin());
  });
  expectExact([](auto &T) {
    movePreserving(T.get("x"), T.block("end")->getTerminator());
  });
  expectExact([](auto &T) {
    auto *Branch = T.block("start")->getTerminator();
    auto *Copy = Branch->clone();
    Branch->eraseFromParent();
    T.get("idle")->clone()->insertInto(T.block("start"),
                                       T.block("start")->end());
    Copy->insertInto(T.block("start"), T.block("start")->end());
  });
}

TEST_F(DebugEditTest, RecordsFollowAReplacement) {
  expectExact([](auto &T) {
    auto *Copy = T.get("x")->clone();
    Copy->insertAfter(T.get("x"));
    T.get("x")->replaceAllUsesWith(Copy);
    Copy->takeName(T.get("x"));
  });
  expectExact([](auto &T) { T.get("x")->replaceAllUsesWith(T.value("b")); });
  expectExact([](auto &T) { T.get("idle")->eraseFromParent(); });
}

TEST_F(DebugEditTest, RecordsAreEditedDirectly) {
  auto Edit = [&] {
    DbgVariableRecord &R = recordAt("idle");
    insertDebugRecord(R.clone(), block("end")->begin());
    replaceDebugLocationOp(R, value("x"), value("a"));
    setDebugExpression(Ctx, R,
                       DIExpression::get(LLVMCtx, {dwarf::DW_OP_deref}));
    eraseDebugRecord(Ctx, recordAt("x"));
    moveDebugRecords(terminator("start"), terminator("end"));
    get("x")->applyMergedLocation(get("x")->getDebugLoc(),
                                  get("idle")->getDebugLoc());
  };
  expectExact(Edit, [](PlainModule &P) {
    auto First = [&](StringRef Name) {
      return cast<DbgVariableRecord>(
          &*P.get(Name)->getDbgRecordRange().begin());
    };
    DbgVariableRecord *R = First("idle");
    llvm::BasicBlock *End = P.block("end");
    End->insertDbgRecordBefore(R->clone(), End->begin());
    R->replaceVariableLocationOp(P.value("x"), P.value("a"));
    R->setExpression(DIExpression::get(P.LLVMCtx, {dwarf::DW_OP_deref}));
    First("x")->eraseFromParent();
    End->front().DebugMarker->absorbDebugValues(
        *P.block("start")->back().DebugMarker, /*InsertAtHead=*/false);
    P.get("x")->applyMergedLocation(P.get("x")->getDebugLoc(),
                                    P.get("idle")->getDebugLoc());
  });
}

TEST_F(DebugEditTest, RevertKeepsTheOrderOfDebugUsers) {
  auto Users = [&] {
    return ValueAsMetadata::get(getLLVM("x"))->getAllDbgVariableRecordUsers();
  };
  auto Before = Users();
  EXPECT_TRUE(
      revertsExactly([&] { get("x")->replaceAllUsesWith(value("a")); }));
  EXPECT_EQ(Users(), Before);
}

} // namespace
} // namespace llvm::sandboxir
