//===- SizeTest.cpp - Deep and wide input ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each test runs on a small stack, so that recursion on the input's depth would
// overflow it. Work quadratic in these sizes would not finish.
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/thread.h"

namespace llvm::sandboxir {
namespace {

class SizeTest : public ArithmeticTest {
protected:
  /// Runs \p Edit, sets it aside, redoes it and reverts it.
  void expectExact(function_ref<void()> Edit) {
    SnapshotOptions Lean;
    Lean.Text = Lean.Handles = false;
    Snapshot Before(*M, Lean);
    Transaction First(Ctx);
    Edit();
    EXPECT_FALSE(Ctx.getTracker().empty());
    Attempt Aside = First.setAside();
    Transaction Second(Ctx);
    Ctx.getTracker().redo(std::move(Aside));
    Second.revert();
    EXPECT_TRUE(areAlike(Before, Snapshot(*M, Lean)));
  }

  static void onSmallStack(function_ref<void()> Body) {
    llvm::thread(std::optional<unsigned>(512 * 1024), Body).join();
  }
};

TEST_F(SizeTest, AConstantNested200000Deep) {
  constexpr unsigned Depth = 200000;
  llvm::Constant *Outer = getLLVM<llvm::Constant>("@h");
  for (unsigned N = 0; N != Depth; ++N)
    Outer = llvm::ConstantExpr::getGetElementPtr(
        llvm::Type::getInt8Ty(LLVMCtx), Outer,
        llvm::ConstantInt::get(LLVMCtx, APInt(64, 1)));
  getLLVM("load")->setOperand(0, Outer);
  auto Innermost = [&] {
    Value *V = get("load")->getOperand(0);
    for (unsigned N = 0; N != Depth; ++N)
      V = cast<User>(V)->getOperand(0);
    return V;
  };

  onSmallStack([&] {
    EXPECT_EQ(Innermost(), value("@h"));
    EXPECT_EQ(Snapshot(*M).getText(), "");
    expectExact([&] {
      value("@h")->replaceAllUsesWith(value("@g"));
      EXPECT_EQ(Innermost(), value("@g"));
    });
    // Accepted, this frees the whole nest, as LLVM's own teardown could not.
    Transaction T(Ctx);
    get("load")->eraseFromParent();
    value("@h")->replaceAllUsesWith(value("@g"));
    T.accept();
    EXPECT_TRUE(value("@h")->use_empty());
  });
}

TEST_F(SizeTest, AChainOfAMillionInstructions) {
  constexpr unsigned Length = 1000000;
  IRBuilder<> B(getLLVM("load"));
  llvm::Value *Last = getLLVM("idle");
  for (unsigned N = 0; N != Length; ++N)
    Last = B.CreateFreeze(Last);
  auto EraseAll = [&] {
    Instruction *Idle = get("idle");
    for (auto *I = cast<Instruction>(Ctx.getValue(Last)); I != Idle;) {
      auto *Operand = cast<Instruction>(I->getOperand(0));
      std::exchange(I, Operand)->eraseFromParent();
    }
  };
  onSmallStack([&] {
    expectExact(EraseAll);
    Transaction T(Ctx);
    EraseAll();
    T.accept();
  });
  EXPECT_EQ(block("entry")->size(), 5U);
}

TEST_F(SizeTest, APhiAndASwitchOf100000Entries) {
  constexpr unsigned Width = 100000;
  auto *Phi = get<PHINode>("phi");
  BasicBlock *Side = block("side"), *Exit = block("exit");
  Value *A = value("a");
  terminator("side")->eraseFromParent();
  SwitchInst *Switch = SwitchInst::create(A, Exit, 0, Side, Ctx);
  auto Grow = [&] {
    for (unsigned N = 0; N != Width; ++N) {
      Switch->addCase(ConstantInt::get(Ctx, APInt(32, N)), Exit);
      Phi->addIncoming(A, Side);
    }
  };
  onSmallStack([&] {
    expectExact(Grow);
    Grow();
    expectExact([&] {
      Phi->removeIncomingValueIf([](unsigned N) { return N % 2; });
      while (Switch->getNumCases())
        Switch->removeCase(Switch->case_begin());
    });
    expectExact([&] {
      A->replaceAllUsesWith(value("b"));
      Side->replaceAllUsesWith(block("entry"));
      Exit->replaceAllUsesWith(Side);
      Switch->clone();
      Switch->eraseFromParent();
    });
  });
  EXPECT_EQ(Phi->getNumIncomingValues(), Width + 2);
  EXPECT_EQ(Switch->getNumCases(), Width);
}

TEST_F(SizeTest, Checkpoints100000Deep) {
  constexpr unsigned Depth = 100000;
  Instruction *Y = get("y");
  onSmallStack([&] {
    expectExact([&] {
      for (unsigned N = 0; N != Depth; ++N) {
        Ctx.save();
        Y->setOperand(0, add());
      }
      EXPECT_EQ(Ctx.getTracker().getDepth(), Depth + 1);
      for (unsigned N = 0; N != Depth; ++N)
        N < Depth / 2 ? Ctx.revert() : Ctx.accept();
      EXPECT_EQ(block("entry")->size(), 5 + Depth / 2);
    });
  });
}

} // namespace
} // namespace llvm::sandboxir
