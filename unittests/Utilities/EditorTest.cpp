//===- EditorTest.cpp - Edits of LLVM's own values, against LLVM ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Editor.h"
#include "sandboxir/MemoryInsts.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace {
using namespace llvm;
using sandboxir::PlainModule;

struct EditorTest : sandboxir::SandboxTest {
  sandboxir::Editor Edit{Ctx};

  void SetUp() override {
    parse(R"(
define i32 @f(i32 %a, ptr %p, i1 %c) {
entry:
  %load = load i32, ptr %p
  %add = add nsw i32 %load, %a
  %mul = mul i32 %add, 8
  br i1 %c, label %then, label %join
then:
  %not = xor i32 %mul, -1
  br label %join
join:
  %phi = phi i32 [ %mul, %entry ], [ %not, %then ]
  ret i32 %phi
})");
  }

  BasicBlock *getBlock(StringRef Name) { return getLLVM<BasicBlock>(Name); }

  void expectAsInLLVM(function_ref<void()> Tracked,
                      function_ref<void(PlainModule &)> Plain) {
    EXPECT_TRUE(redoesExactly(Tracked));
    EXPECT_TRUE(acceptsAs(Tracked, Plain));
    EXPECT_TRUE(verifies());
  }
};

TEST_F(EditorTest, ReplacesAnInstruction) {
  expectAsInLLVM(
      [&] {
        Instruction *Mul = getLLVM("mul");
        Value *Shift = Edit.emitBefore(Mul)->CreateShl(Mul->getOperand(0), 3);
        Edit.takeName(Shift, Mul);
        Edit.replaceAllUses(Mul, Shift);
        Edit.erase(Mul);
        EXPECT_TRUE(Edit.isErased(Mul));
      },
      [](PlainModule &P) {
        Instruction *Mul = P.get("mul");
        Value *Shift = IRBuilder<>(Mul).CreateShl(Mul->getOperand(0), 3);
        Shift->takeName(Mul);
        Mul->replaceAllUsesWith(Shift);
        Mul->eraseFromParent();
      });
}

TEST_F(EditorTest, ClonesAndSetsFields) {
  expectAsInLLVM(
      [&] {
        Instruction *Copy = Edit.clone(getLLVM("add"));
        Edit.insertBefore(Copy, getLLVM("not"));
        Edit.dropPoisonGeneratingFlags(Copy);
        Edit.setOperand(getLLVM("not"), 0, Copy);
        Edit.as<sandboxir::LoadInst>(getLLVM("load")).setVolatile(true);
      },
      [](PlainModule &P) {
        Instruction *Copy = P.get("add")->clone();
        Copy->insertBefore(P.get("not")->getIterator());
        Copy->dropPoisonGeneratingFlags();
        P.get("not")->setOperand(0, Copy);
        P.get<LoadInst>("load")->setVolatile(true);
      });
}

TEST_F(EditorTest, SplitsABlock) {
  expectAsInLLVM([&] { Edit.splitBlock(getLLVM("mul"), "tail"); },
                 [](PlainModule &P) {
                   P.get<BasicBlock>("entry")->splitBasicBlock(P.get("mul"),
                                                               "tail");
                 });
}

TEST_F(EditorTest, CopiesABlockOntoAnEdge) {
  auto *PHI = getLLVM<PHINode>("phi");
  EXPECT_TRUE(redoesExactly([&] {
    sandboxir::CloneMap Map;
    BasicBlock *Copy = Edit.cloneBlocks(getBlock("then"), Map, ".copy").front();
    Instruction *Not = Edit.getClone(Map, getLLVM("not"));
    EXPECT_EQ(Not, &Copy->front());
    EXPECT_EQ(Edit.getClone(Map, PHI), nullptr);
    Edit.setSuccessor(getBlock("entry")->getTerminator(), 1, Copy);
    EXPECT_EQ(Edit.removeIncomingValue(PHI, 0), getLLVM("mul"));
    Edit.addIncoming(PHI, Not, Copy);
    EXPECT_TRUE(verifies());
  }));
}

TEST_F(EditorTest, RewritesAUseThroughANewPHI) {
  Use &Result = getBlock("join")->getTerminator()->getOperandUse(0);
  Instruction *Add = getLLVM("add"), *Not = getLLVM("not");
  Edit.rewriteUses(&Result, {{Add->getParent(), Add}, {Not->getParent(), Not}},
                   "new");
  auto *New = getLLVM<PHINode>("new");
  EXPECT_EQ(Result.get(), New);
  EXPECT_EQ(New->getIncomingValueForBlock(getBlock("entry")), Add);
  EXPECT_EQ(New->getIncomingValueForBlock(getBlock("then")), Not);
}

TEST_F(EditorTest, ErasesAChainOutsideATransaction) {
  Edit.replaceAllUses(getLLVM("mul"), getLLVM<Argument>("a"));
  Edit.erase({getLLVM("mul"), getLLVM("add")});
  EXPECT_EQ(getBlock("entry")->size(), 1U);
  EXPECT_FALSE(Edit.eraseIfDead({nullptr, getLLVM("not")}));
}

TEST_F(EditorTest, ReportsMisuse) {
  Instruction *Add = getLLVM("add"), *Null = nullptr;
  LLVMContext Other;
  EXPECT_DEATH(Edit.eraseFromParent(Null), "null pointer");
  EXPECT_DEATH(Edit.erase(Null), "null pointer");
  EXPECT_DEATH(Edit.emitBefore(Null), "null pointer");
  EXPECT_DEATH(Edit.emitAt(BasicBlock::iterator()), "position is in no block");
  EXPECT_DEATH(Edit.setOperand(Add, 0, ConstantInt::getTrue(Other)),
               "another LLVMContext");
  EXPECT_DEATH(Edit.as<sandboxir::LoadInst>(Add), "another class");
}

} // namespace
