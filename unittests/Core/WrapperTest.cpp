//===- WrapperTest.cpp - Wrapping, walking and printing -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Samples.h"
#include "sandboxir/CFG.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/ScopedPrinter.h"

#include <random>

namespace llvm::sandboxir {
namespace {

using WrapperTest = CoreTest;
using testing::HasSubstr;

TEST_F(WrapperTest, WrapsLazilyAndOnce) {
  Function *F = Ctx.createFunction(M->getFunction("sum"));
  EXPECT_EQ(Ctx.getNumValues(), 1u);
  EXPECT_EQ(F->getUid(), "SB1.");
  EXPECT_EQ(&F->getEntryBlock().front(), get("twice"));
  EXPECT_EQ(Ctx.getNumValues(), 3u);
  EXPECT_EQ(get("twice")->getLLVM(), getLLVM("twice"));
  EXPECT_EQ(Ctx.getValue(static_cast<llvm::Value *>(nullptr)), nullptr);
  EXPECT_EQ(get("twice")->getType(), value("n")->getType());
  EXPECT_EQ(F->getParent(), Ctx.createModule(M.get()));
}

TEST_F(WrapperTest, ClassesMatchLLVM) {
  EXPECT_TRUE(isa<Argument>(value("n")));
  EXPECT_FALSE(isa<User>(value("n")));
  EXPECT_FALSE(isa<User>(value("loop")));
  EXPECT_TRUE(isa<Constant>(value("@table")));
  EXPECT_FALSE(isa<Instruction>(value("@table")));
  EXPECT_FALSE(isa<Constant>(value("i")));
  EXPECT_STREQ(Value::getSubclassIDStr(value("i")->getSubclassID()), "PHI");
  EXPECT_EQ(get("unused")->getOpcode(), Instruction::Opcode::Mul);
  EXPECT_STREQ(get("unused")->getOpcodeName(), "Mul");
}

TEST_F(WrapperTest, ForgetAndClearLeaveTheIRAlone) {
  Snapshot Before(*M);
  for (BasicBlock &BB : *function("sum"))
    EXPECT_FALSE(BB.front().isErased());
  EXPECT_EQ(Ctx.getNumValues(), 7u);
  Ctx.forget(getLLVM<llvm::BasicBlock>("loop"));
  EXPECT_EQ(Ctx.getNumValues(), 5u);
  Ctx.clear();
  EXPECT_EQ(Ctx.getNumValues(), 0u);
  EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
}

TEST_F(WrapperTest, TableAgreesWithAMapUnderChurn) {
  std::mt19937 Random(1);
  DenseMap<llvm::Value *, Value *> Expected;
  for (unsigned Step = 0; Step != 20000; ++Step) {
    llvm::Value *V =
        llvm::ConstantInt::get(LLVMCtx, APInt(32, Random() % 3000));
    if (Random() % 3 == 0) {
      Ctx.forget(V);
      Expected.erase(V);
    } else {
      Value *Wrapper = Ctx.getValue(V);
      ASSERT_EQ(Wrapper->getLLVM(), V);
      ASSERT_EQ(Expected.try_emplace(V, Wrapper).first->second, Wrapper);
    }
    ASSERT_EQ(Ctx.getNumValues(), Expected.size());
  }
}

TEST_F(WrapperTest, UsesAndOperands) {
  Value *N = value("n");
  std::string Plain = names(N->getLLVM()->users());
  EXPECT_EQ(names(N->users()), Plain);
  EXPECT_EQ(N->getNumUses(), 4u);
  EXPECT_TRUE(N->hasNUses(4) && N->hasNUsesOrMore(3) && !N->hasOneUse());
  EXPECT_TRUE(value("item")->hasOneUse());
  EXPECT_TRUE(value("unused")->use_empty());
  for (Use &U : N->uses())
    EXPECT_EQ(U.getUser()->getOperand(U.getOperandNo()), N);

  User *Unused = get("unused");
  EXPECT_EQ(names(Unused->operand_values()), "n twice");
  EXPECT_EQ(Unused->op_end() - Unused->op_begin(), 2);
  EXPECT_EQ((Unused->op_begin() + 1)->get(), value("twice"));
  EXPECT_TRUE(isa<Argument>(Unused->getOperandUse(0)));
  EXPECT_EQ(dyn_cast<Instruction>(Unused->getOperandUse(1)), get("twice"));
  OperandUseIterator It = Unused->op_begin(), Old = It++;
  EXPECT_EQ(Old, Unused->op_begin());
  EXPECT_EQ(It->getOperandNo(), 1u);
}

TEST_F(WrapperTest, EarlyIncrementOverUsesAndInstructions) {
  expectExact([](auto &T) {
    for (auto &U : make_early_inc_range(T.value("twice")->uses()))
      U.set(T.value("n"));
    for (auto &I : make_early_inc_range(*T.block("start")))
      if (I.use_empty() && !I.isTerminator())
        I.eraseFromParent();
  });
  EXPECT_EQ(block("start")->size(), 1u);
}

TEST_F(WrapperTest, ControlFlowIsAGraph) {
  Function *F = function("sum");
  EXPECT_EQ(names(post_order(F)), "done loop start");
  EXPECT_EQ(names(ReversePostOrderTraversal<Function *>(F)), "start loop done");
  EXPECT_EQ(names(depth_first(block("loop"))), "loop done");
  EXPECT_EQ(names(inverse_depth_first(block("done"))), "done loop start");
  EXPECT_EQ(names(successors(block("loop"))), "loop done");
  EXPECT_EQ(names(predecessors(block("loop"))),
            names(llvm::predecessors(block("loop")->getLLVM())));
  EXPECT_EQ(block("done")->getSinglePredecessor(), block("loop"));
  EXPECT_EQ(block("loop")->getSinglePredecessor(), nullptr);
  EXPECT_EQ(names(block("loop")->phis()), "i total");
  EXPECT_EQ(block("loop")->getFirstInsertionPt()->getName(), "item");
  EXPECT_EQ(block("loop")->end().get(), nullptr);
  EXPECT_EQ(&*block("loop")->rbegin(), terminator("loop"));
  EXPECT_EQ(names(F->args()), "p n scale");
}

TEST_F(WrapperTest, Printing) {
  Instruction *Twice = get("twice");
  EXPECT_EQ(to_string(*Twice),
            "  %twice = add i32 %n, %n ; SB1. (BinaryOperator)");
  std::string Text;
  raw_string_ostream OS(Text);
  Twice->dumpCommonHeader(OS);
  Twice->printAsOperandCommon(OS);
  Twice->dumpCommonFooter(OS);
  Twice->getOperandUse(1).dumpOS(OS);
  EXPECT_EQ(Text, "SB1. BinaryOperator i32 %twice"
                  "  Val:   %twice = add i32 %n, %n\n"
                  "Def:  i32 %n ; SB2. (Argument)\n"
                  "User:   %twice = add i32 %n, %n ; SB1. (BinaryOperator)\n"
                  "OperandNo: 1\n");
  EXPECT_THAT(to_string(*function("sum")),
              HasSubstr("i32 @sum(ptr %p, i32 %n, float %scale) {\nstart:\n"
                        "  %twice = add i32 %n, %n ; SB1. (BinaryOperator)\n"));
  Transaction T(Ctx);
  Instruction *Unused = get("unused");
  Unused->eraseFromParent();
  EXPECT_THAT(to_string(*Unused), HasSubstr("<erased: mul 'unused'>"));
}

} // namespace
} // namespace llvm::sandboxir
