//===- LifetimeTest.cpp - Who frees what, and threads ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Under the sanitizers, these also show that nothing leaks or dangles.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "Menagerie.h"
#include "sandboxir/Testing/Stress.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/ScopedPrinter.h"

#include <thread>

namespace llvm::sandboxir {
namespace {

class LifetimeTest : public ArithmeticTest {
protected:
  /// Makes, erases and outgrows something of each kind that must be freed.
  Instruction *editIn(Context &C) {
    Instruction *New = C.wrap(getLLVM("x"))->clone();
    New->insertBefore(C.wrap(getLLVM("y")));
    C.wrap(getLLVM("idle"))->eraseFromParent();
    C.wrap(getLLVM("load"))->setName("renamed");
    Function *F = C.wrap(getLLVM<llvm::Function>("@f"));
    C.wrapAs<PHINode>(getLLVM("phi"))
        ->addIncoming(New, BasicBlock::create(C, "block", F));
    F->getParent()->getOrInsertIntrinsic(Intrinsic::trap);
    C.getValue(getLLVM<llvm::Value>("@g"))
        ->replaceAllUsesWith(C.getValue(getLLVM<llvm::Value>("@h")));
    return New;
  }
};

TEST_F(LifetimeTest, ADestroyedContextRevertsWhatIsOpen) {
  Snapshot Before(*M);
  WeakVH Made;
  {
    Context Brief(LLVMCtx);
    Brief.save();
    Made = editIn(Brief)->getLLVM();
    Brief.save();
    Brief.wrap(getLLVM("x"))->setName("inner");
  }
  EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
  EXPECT_EQ(Made, nullptr);
}

TEST_F(LifetimeTest, WithNothingOpenAContextMayOutliveTheModule) {
  Transaction T(Ctx);
  editIn(Ctx);
  T.accept();
  M.reset();
  Ctx.clear();
  EXPECT_EQ(Ctx.getNumValues(), 0U);
}

TEST_F(LifetimeTest, AnAttemptMayOutliveItsContext) {
  Snapshot Before(*M);
  Attempt Aside;
  WeakVH Made;
  {
    Context Brief(LLVMCtx);
    Transaction T(Brief);
    Made = editIn(Brief)->getLLVM();
    Aside = T.setAside();
    EXPECT_NE(Made, nullptr);
  }
  EXPECT_EQ(Made, nullptr);
  EXPECT_FALSE(Ctx.getTracker().canRedo(Aside));
  EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
}

TEST_F(LifetimeTest, AnAttemptMayOutliveWhatItWasMadeOn) {
  Snapshot Before(*M);
  Transaction Outer(Ctx);
  Instruction *New = editIn(Ctx);
  Transaction Inner(Ctx);
  New->replaceAllUsesWith(add());
  New->eraseFromParent();
  Attempt Aside = Inner.setAside();
  Outer.revert();
  EXPECT_FALSE(Ctx.getTracker().canRedo(Aside));
  Aside = Attempt();
  EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
}

TEST_F(LifetimeTest, AConstantThatIsSetAsideCanStillBeAsked) {
  Type *Byte = Type::getInt8Ty(Ctx), *Pointer = value("@h")->getType();
  Transaction T(Ctx);
  Value *Address = GetElementPtrInst::create(
      Byte, value("@h"), ConstantInt::get(Byte, 3), get("y"), Ctx);
  Attempt Aside = T.setAside();

  EXPECT_TRUE(Address->isErased());
  EXPECT_EQ(Address->getType(), Pointer);
  EXPECT_TRUE(isa<ConstantExpr>(Address));
  EXPECT_FALSE((isa<GlobalValue, UndefValue>(Address)));
  EXPECT_TRUE(Address->use_empty());
  EXPECT_FALSE(Address->hasName());
  EXPECT_THAT(to_string(*Address),
              testing::StartsWith("<erased: an unnamed constant>"));

  Ctx.getTracker().redo(std::move(Aside));
  EXPECT_EQ(cast<User>(Address)->getOperand(0), value("@h"));
}

TEST_F(LifetimeTest, OnlyTheOutermostAcceptFrees) {
  WeakVH Idle(getLLVM("idle"));
  Transaction Outer(Ctx), Inner(Ctx);
  editIn(Ctx);
  Inner.accept();
  EXPECT_NE(Idle, nullptr);
  Outer.accept();
  EXPECT_EQ(Idle, nullptr);
}

TEST_F(LifetimeTest, RevertsLeaveNoWrappersBehind) {
  auto Try = [&] {
    Transaction T(Ctx);
    editIn(Ctx);
  };
  Try();
  size_t Wrappers = Ctx.getNumValues();
  for (unsigned N = 0; N != 10; ++N)
    Try();
  EXPECT_EQ(Ctx.getNumValues(), Wrappers);
}

/// Stresses a module of its own, and then shows an edit and its wrapper's ID.
std::string work(unsigned Seed) {
  PlainModule IR(proof::Menagerie);
  FunctionAnalysisManager FAM;
  StressOptions Options;
  Options.Seed = Seed;
  for (llvm::Function &F : *IR.M)
    if (!F.empty())
      StressPass(Options).run(F, FAM);
  Context Ctx(IR.LLVMCtx);
  Instruction *X = Ctx.wrap(IR.get("x"));
  X->setName("add");
  std::string Text = X->getUid();
  raw_string_ostream(Text) << *IR.M;
  return Text;
}

TEST(ThreadTest, ContextsShareNoState) {
  std::string Alone = work(0);
  std::vector<std::string> Results(4);
  std::vector<std::thread> Threads;
  for (unsigned N = 0; N != Results.size(); ++N)
    Threads.emplace_back([&Results, N] { Results[N] = work(N); });
  for (std::thread &Thread : Threads)
    Thread.join();
  EXPECT_THAT(Results, testing::Each(Alone));
}

} // namespace
} // namespace llvm::sandboxir
