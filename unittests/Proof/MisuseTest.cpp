//===- MisuseTest.cpp - Misuse gets a message, in every build type --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Misuse.h"
#include "Arithmetic.h"
#include "sandboxir/DebugRecords.h"
#include "sandboxir/IRBuilderScope.h"

namespace llvm::sandboxir {
namespace {

using MisuseTest = ArithmeticTest;

TEST_F(MisuseTest, ErasingWhatHasUsers) {
  EXPECT_MISUSE(get("x")->eraseFromParent(), "'x'.*still has users");
  EXPECT_MISUSE(block("side")->eraseFromParent(), "'side'.*still has users");
  Transaction T(Ctx);
  get("phi")->setOperand(0, value("a"));
  get("y")->clone()->setOperand(0, get("y"));
  EXPECT_MISUSE(get("y")->eraseFromParent(), "'y'.*still has users");
}

TEST_F(MisuseTest, UsingAnErasedWrapper) {
  Instruction *Idle = get("idle"), *Y = get("y");
  Use Operand = Idle->getOperandUse(0), Other = Y->getOperandUse(1);
  BBIterator Position = Idle->getIterator();
  Transaction Outer(Ctx), Inner(Ctx);
  Idle->eraseFromParent();
  Inner.accept();
  EXPECT_MISUSE(Idle->eraseFromParent(), "erased value.*'idle'");
  EXPECT_MISUSE(Idle->getOperand(0), "erased value");
  EXPECT_MISUSE(Idle->insertBefore(Y), "erased value");
  EXPECT_MISUSE(Idle->setName("z"), "erased value");
  EXPECT_MISUSE(Idle->clone(), "erased value");
  EXPECT_MISUSE(Idle->replaceAllUsesWith(Y), "erased value");
  EXPECT_MISUSE(Y->setOperand(0, Idle), "erased value");
  EXPECT_MISUSE(Y->replaceAllUsesWith(Idle), "erased value");
  EXPECT_MISUSE(Y->moveBefore(Idle), "erased value");
  EXPECT_MISUSE(Y->moveBefore(Position), "erased");
  EXPECT_MISUSE(Operand.set(Y), "erased value");
  EXPECT_MISUSE(Other.swap(Operand), "erased value");
  EXPECT_MISUSE(FreezeInst::create(Idle, Y, Ctx), "erased value");
}

TEST_F(MisuseTest, UsingWhatAnAttemptHolds) {
  Transaction T(Ctx);
  Instruction *Sum = add();
  Attempt Aside = T.setAside();
  EXPECT_MISUSE(get("y")->setOperand(0, Sum), "erased value.*'sum'");
}

TEST_F(MisuseTest, MixingContexts) {
  Context Second(LLVMCtx);
  Instruction *Theirs = Second.wrap(getLLVM("idle")), *Y = get("y");
  EXPECT_MISUSE(Y->setOperand(0, Theirs), "another context");
  EXPECT_MISUSE(Y->replaceAllUsesWith(Theirs), "another context");
  EXPECT_MISUSE(Y->moveBefore(Theirs), "another context");
  EXPECT_MISUSE(Y->takeName(Theirs), "another context");
  EXPECT_MISUSE(FreezeInst::create(Y, Y, Second), "another context");
  EXPECT_MISUSE(IRBuilderScope(Second, Y), "another context");
  EXPECT_MISUSE(Ctx.getTracker().revert(Second.save()), "another context");
  Second.save();
  Attempt Aside = Second.getTracker().setAside();
  EXPECT_MISUSE(Ctx.getTracker().redo(std::move(Aside)), "another context");

  PlainModule Elsewhere(ArithmeticIR);
  EXPECT_MISUSE(Ctx.getValue(Elsewhere.value("x")), "another LLVMContext");
}

TEST_F(MisuseTest, IndexOutOfRange) {
  EXPECT_MISUSE(get("x")->getOperand(2), "index 2 is out of range");
  EXPECT_MISUSE(get("x")->setOperand(~0U, value("a")), "out of range");
  EXPECT_MISUSE(terminator("entry")->getSuccessor(2), "out of range");
  EXPECT_MISUSE(get("x")->setSuccessor(0, block("exit")), "out of range");
  EXPECT_MISUSE(function("f")->getArg(4), "out of range");
  EXPECT_MISUSE(get<PHINode>("phi")->getIncomingBlock(2), "out of range");
  EXPECT_MISUSE(get<PHINode>("phi")->removeIncomingValue(2U), "out of range");
}

TEST_F(MisuseTest, WrongArguments) {
  EXPECT_MISUSE(get("x")->replaceAllUsesWith(value("long")), "another type");
  EXPECT_MISUSE(terminator("exit")->setOperand(0, block("exit")),
                "another type");
  EXPECT_MISUSE(get("x")->setOperand(0, nullptr), "null");
  EXPECT_MISUSE(get("x")->replaceAllUsesWith(get("x")), "with itself");
  EXPECT_MISUSE(function("f")->setAlignment(Align(1ULL << 40)), "maximum");
  EXPECT_MISUSE(get("x")->insertBefore(get("y")), "already in a block");
  EXPECT_MISUSE(
      cast<User>(get("load")->getOperand(0))->setOperand(0, value("@h")),
      "operand of a constant");
}

TEST_F(MisuseTest, ClosingCheckpointsWrongly) {
  Tracker &Changes = Ctx.getTracker();
  EXPECT_MISUSE(Ctx.revert(), "no checkpoint");
  EXPECT_MISUSE(Ctx.accept(), "no checkpoint");
  EXPECT_MISUSE(Changes.setAside(), "no checkpoint");
  Transaction Outer(Ctx);
  Checkpoint Inner = Ctx.save();
  EXPECT_MISUSE(Outer.revert(), "out of order");
  EXPECT_MISUSE(Outer.accept(), "out of order");
  EXPECT_MISUSE(Outer.setAside(), "out of order");
  EXPECT_MISUSE(Ctx.forget(getLLVM("x")), "checkpoint is open");
  Ctx.revert();
  Transaction AtTheSameDepth(Ctx);
  EXPECT_MISUSE(Changes.revert(Inner), "already closed");
}

TEST_F(MisuseTest, RedoOnAnotherState) {
  Transaction T(Ctx);
  add();
  Attempt Aside = T.setAside();
  get("x")->setHasNoSignedWrap();
  EXPECT_MISUSE(Ctx.getTracker().redo(std::move(Aside)), "another state");
}

// Each kind of edit is tried on hearing each kind of record undone.
TEST_F(MisuseTest, EditingFromAListenerDuringARevert) {
  Instruction *X = get("x"), *Y = get("y");
  auto *Phi = get<PHINode>("phi");
  const std::function<void()> Undone[] = {
      [&] { Y->setOperand(0, X); }, [&] { add(); },
      [&] { get("idle")->eraseFromParent(); }};
  const std::function<void()> Meddling[] = {
      [&] { X->setOperand(0, value("b")); },
      [&] { X->setName("z"); },
      [&] { X->setHasNoSignedWrap(); },
      [&] { Y->moveBefore(X); },
      [&] { X->replaceAllUsesWith(value("a")); },
      [&] { Phi->addIncoming(X, block("side")); },
      [&] { add(); }};
  for (const auto &Edit : Undone) {
    Transaction T(Ctx);
    Edit();
    for (const auto &Act : Meddling) {
      Meddler Ear(Ctx, Act);
      EXPECT_MISUSE(T.revert(), "edited from a listener during a revert");
    }
  }
}

TEST_F(MisuseTest, CheckpointsFromAListener) {
  Transaction T(Ctx);
  Meddler Ear(Ctx, [&] { Ctx.revert(); });
  EXPECT_MISUSE(add(), "revert.. was called from a listener");
}

TEST_F(MisuseTest, ClearingFromAListener) {
  Meddler Ear(Ctx, [&] { Ctx.clear(); });
  EXPECT_MISUSE(add(), "cleared.*from a listener");
}

TEST_F(MisuseTest, AListenerErasesWhatIsBeingEdited) {
  Instruction *Idle = get("idle");
  bool Done = false;
  Meddler Ear(Ctx, [&] {
    if (!std::exchange(Done, true))
      Idle->eraseFromParent();
  });
  EXPECT_MISUSE(Idle->setOperand(0, value("b")), "a listener erased");
  EXPECT_MISUSE(Idle->moveBefore(get("y")), "a listener erased");
  EXPECT_MISUSE(Idle->eraseFromParent(), "a listener erased");
  EXPECT_MISUSE(get("y")->setOperand(0, Idle), "a listener erased");
  EXPECT_MISUSE(get("x")->moveBefore(Idle), "a listener erased");
}

TEST_F(MisuseTest, EditingDuringAnInspection) {
  Transaction T(Ctx);
  add();
  EXPECT_MISUSE(Ctx.getTracker().inspectAt(T.getCheckpoint(), [&] { add(); }),
                "inside inspectAt");
}

TEST_F(MisuseTest, UsingADeadWrapper) {
  Instruction *Erased = get("idle");
  Erased->eraseFromParent();
  Transaction T(Ctx);
  Instruction *Reverted = add();
  T.revert();
  for (unsigned N = 0; N != 100; ++N)
    add();
  for (Instruction *Dead : {Erased, Reverted}) {
    EXPECT_TRUE(Dead->isErased());
    EXPECT_MISUSE(Dead->setOperand(0, value("a")), "whose value is gone");
    EXPECT_MISUSE(get("y")->setOperand(0, Dead), "whose value is gone");
    EXPECT_MISUSE(Dead->getType(), "whose value is gone");
  }
  Instruction *X = get("x");
  Ctx.clear();
  get("y");
  EXPECT_MISUSE(X->getName(), "whose value is gone");
}

} // namespace
} // namespace llvm::sandboxir
