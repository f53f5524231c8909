//===- ExpectedTimeTest.cpp - The default price of an edit ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/CostModel.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Analysis/TargetHooks.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "sandboxir/Utilities/CFG.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Support/TargetSelect.h"
#include <random>

namespace llvm::sandboxir {
namespace {

constexpr int64_t Unit = CostModel::Unit;

struct CountingModel : CostModel {
  using CostModel::CostModel;
  InstructionCost
  getInstructionCost(const llvm::Instruction &I) const override {
    ++NumPriced;
    return CostModel::getInstructionCost(I);
  }
  mutable unsigned NumPriced = 0;
};

struct ExpectedTimeTest : SandboxTest {
  void SetUp() override {
    InitializeAllTargets();
    InitializeAllTargetMCs();
    load("define void @f() {\n ret void\n}");
    if (!FA)
      GTEST_SKIP() << "this LLVM has no x86 target";
  }

  void load(const Twine &IR) {
    Costs.reset();
    FA.reset();
    llvm::Function &F =
        *parse(("target triple = \"x86_64-linux-gnu\"\n" + IR).str())
             .getFunction("f");
    if (const TargetLowering *Lowering = Hooks.getLowering(F)) {
      FA.emplace(Ctx, F, &Lowering->getTargetMachine());
      Costs.emplace(*FA);
    }
  }

  /// Prices \p Edit, and reverts it.
  CostChange price(function_ref<void()> Edit) {
    Transaction T(Ctx);
    Edit();
    return Costs->getChangeSince(T.getCheckpoint());
  }

  void setConstant(StringRef Name, uint64_t To) {
    Instruction *I = get(Name);
    I->setOperand(1, Ctx.wrap(llvm::ConstantInt::get(
                         I->getLLVM()->getOperand(1)->getType(), To)));
  }

  TargetHooks Hooks;
  std::optional<FunctionAnalyses> FA;
  std::optional<CountingModel> Costs;
};

std::string countedLoop(StringRef Bound, StringRef Body) {
  return (R"(
define void @f(ptr %p, i64 %n, i64 %a) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %s = phi i64 [ 0, %entry ], [ %t, %loop ]
)" + Body +
          R"(
  store i64 %t, ptr %p
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, )" +
          Bound + R"(
  br i1 %more, label %loop, label %exit
exit:
  ret void
})")
      .str();
}

TEST_F(ExpectedTimeTest, ALongerStepMakesALoopCheaper) {
  load(countedLoop("1024", "%t = add i64 %s, %a"));
  InstructionCost Whole = Costs->getFunctionCost();
  EXPECT_EQ(Costs->getBlockWeight(*block("loop")->getLLVM()), 1024);
  CostChange Change = price([&] { setConstant("next", 8); });
  EXPECT_EQ(Change.Before, Whole);
  EXPECT_EQ(Change.After, Whole / 8);
  EXPECT_EQ(price([&] { setConstant("more", 512); }).After, Whole / 2);
  EXPECT_EQ(Costs->getBlockWeight(*block("loop")->getLLVM()), 1024);
}

TEST_F(ExpectedTimeTest, AnUnknownCountIsTheSameBeforeAndAfter) {
  load(countedLoop("%n", "%t = add i64 %s, %a"));
  CostChange Change = price([&] { setConstant("next", 64); });
  EXPECT_LT(Change.After * 20, Change.Before);
}

TEST_F(ExpectedTimeTest, WeightsFollowAnAcceptedEdit) {
  load(countedLoop("1024", "%t = add i64 %s, %a"));
  Transaction T(Ctx);
  setConstant("next", 8);
  Costs->getChangeSince(T.getCheckpoint());
  T.accept();
  EXPECT_EQ(Costs->getBlockWeight(*block("loop")->getLLVM()), 128);
}

TEST_F(ExpectedTimeTest, ShorteningARecurrenceGainsAtEqualWork) {
  load(countedLoop("1024", R"(
  %x = xor i64 %s, %a
  %y = xor i64 %x, %i
  %z = xor i64 %y, %n
  %t = xor i64 %z, 5)"));
  CostChange Change = price([&] {
    get("x")->setOperand(0, value("n"));
    get("z")->setOperand(1, value("s"));
  });
  EXPECT_LT(Change.getDelta(), -1024 * CostModel::Cycle);
  EXPECT_EQ(Change.BeforeParts.Parts[CostBreakdown::Work], 0);
  std::string Parts;
  raw_string_ostream OS(Parts);
  Change.printParts(OS);
  EXPECT_EQ(Parts.rfind("latency ", 0), 0U) << Parts;
}

/// Puts an operation of \p Opcode in the place of \p Old.
void substitute(Instruction *Old, llvm::Instruction::BinaryOps Opcode) {
  llvm::Instruction *I = Old->getLLVM();
  llvm::Value *New =
      IRBuilderScope(Old->getContext(), Old)
          ->CreateBinOp(Opcode, I->getOperand(0), I->getOperand(1));
  Old->replaceAllUsesWith(Old->getContext().wrap(New));
  Old->eraseFromParent();
}

TEST_F(ExpectedTimeTest, SubstitutesArePricedAsTheWholeFunctionIs) {
  using Op = llvm::Instruction;
  constexpr Op::BinaryOps Opcodes[] = {Op::Add, Op::Mul, Op::Xor, Op::UDiv};
  constexpr unsigned Length = 10;
  std::mt19937 Random(1);
  unsigned NumWithWaits = 0;
  for (unsigned Program = 0; Program != 20; ++Program) {
    std::string Body = "%x0 = load i64, ptr %p\n";
    auto Pick = [&](unsigned Below) {
      return Random() % 4 ? "%x" + std::to_string(Random() % Below) : "%s";
    };
    for (unsigned N = 1; N <= Length; ++N) {
      Body += "%x" + std::to_string(N) + " = " +
              Op::getOpcodeName(Opcodes[Random() % 3]) + " i64 " + Pick(N);
      Body += ", " + Pick(N) + "\n";
    }
    load(countedLoop("1024", Body + "%t = add i64 %x9, %x10"));
    InstructionCost Whole = Costs->getFunctionCost();
    // Later attempts meet what the earlier ones left in the model's memory.
    for (unsigned Round = 0; Round != 20; ++Round) {
      Transaction T(Ctx);
      for (unsigned N = 1; N <= Length; ++N)
        if (Random() % 4 == 0)
          substitute(get("x" + std::to_string(N)), Opcodes[Random() % 4]);
      CostChange Change = Costs->getChangeSince(T.getCheckpoint());
      InstructionCost Error =
          Costs->getFunctionCost() - Whole - Change.getDelta();
      EXPECT_TRUE(Error >= -2 && Error <= 2) << Program << ", " << Round;
      NumWithWaits += Change.hasWaits();
    }
  }
  EXPECT_GT(NumWithWaits, 100U);
}

TEST_F(ExpectedTimeTest, ASecondSubstituteNeedsNoOldPrice) {
  load(countedLoop("1024", "%x = mul i64 %s, %a\n%t = xor i64 %x, %n"));
  auto Try = [&] {
    Costs->NumPriced = 0;
    return price([&] { substitute(get("x"), llvm::Instruction::Add); })
        .getDelta();
  };
  InstructionCost First = Try();
  EXPECT_LT(First, -1024 * CostModel::Cycle);
  EXPECT_EQ(Try(), First);
  // The substitute, its operand and its user.
  EXPECT_EQ(Costs->NumPriced, 3U);
}

TEST_F(ExpectedTimeTest, AddedWorkCanBeLeftUntimed) {
  load(countedLoop("1024", "%t = add i64 %s, %a"));
  auto Lengthen = [&] {
    llvm::Value *S = value("s")->getLLVM();
    llvm::Value *Square = IRBuilderScope(Ctx, get("t"))->CreateMul(S, S);
    get("t")->setOperand(0, Ctx.wrap(Square));
  };
  CostChange Timed = price(Lengthen);
  EXPECT_TRUE(Timed.hasWaits());
  CostOptions Options;
  Options.TimesAddedWork = false;
  Costs.emplace(*FA, Options);
  CostChange Untimed = price(Lengthen);
  EXPECT_FALSE(Untimed.hasWaits());
  EXPECT_EQ(Untimed.getDelta(), Timed.AfterParts.Parts[CostBreakdown::Work]);
}

TEST_F(ExpectedTimeTest, RareCodeIsStillWorthImproving) {
  load(R"(
define void @f(i1 %c, i64 %a) {
  br i1 %c, label %rare, label %exit, !prof !{!"branch_weights", i32 1, i32 9999}
rare:
  %x = add i64 %a, 1
  br label %exit
exit:
  ret void
})");
  EXPECT_EQ(price([&] { get("x")->eraseFromParent(); }).getDelta(), -1);
}

TEST_F(ExpectedTimeTest, RemovingATestDoesNotChargeForTheCodeBehindIt) {
  load(R"(
define void @f(ptr %p, i1 %c, i1 %d) {
entry:
  br i1 %c, label %second, label %exit
second:
  br i1 %d, label %loop, label %exit
loop:
  %i = phi i64 [ 0, %second ], [ %next, %loop ]
  store i64 %i, ptr %p
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 1000
  br i1 %more, label %loop, label %exit
exit:
  ret void
})");
  CostChange Change = price([&] {
    IRBuilderScope(Ctx, terminator("entry"))
        ->CreateBr(block("second")->getLLVM());
    terminator("entry")->eraseFromParent();
  });
  EXPECT_LE(Change.getDelta(), 0);
}

TEST_F(ExpectedTimeTest, ASmallEditOfALargeBlockPricesLittle) {
  std::string IR = "define i64 @f(i64 %x0) {\n";
  for (int N = 0; N < 5000; ++N)
    IR += "%x" + std::to_string(N + 1) + " = add i64 %x" + std::to_string(N) +
          ", 1\n";
  load(IR + "ret i64 %x5000\n}");
  CostChange Change = price([&] {
    get("x70")->replaceAllUsesWith(value("x69"));
    get("x70")->eraseFromParent();
  });
  EXPECT_EQ(Change.getDelta(), -Unit);
  EXPECT_LE(Costs->NumPriced, 10U);
}

TEST_F(ExpectedTimeTest, ASplitInALargeFunctionPricesLittle) {
  std::string IR = "define void @f(ptr %p, i64 %n) {\nl0:\nbr label %l1\n";
  for (int N = 1; N < 2000; ++N) {
    std::string Own = std::to_string(N);
    IR += "l" + Own + ":\n%i" + Own + " = phi i64 [0, %l" +
          std::to_string(N - 1) + "], [%j" + Own + ", %l" + Own + "]\n%j" +
          Own + " = add i64 %i" + Own + ", 1\nstore i64 %j" + Own +
          ", ptr %p\n%c" + Own + " = icmp ult i64 %j" + Own +
          ", 100\nbr i1 %c" + Own + ", label %l" + Own + ", label %l" +
          std::to_string(N + 1) + "\n";
  }
  load(IR + "l2000:\nret void\n}");
  EXPECT_EQ(price([&] { splitBlock(get("c900")); }).getDelta(), 0);
  EXPECT_LE(Costs->NumPriced, 40U);
  CostChange Halved = price([&] { setConstant("j900", 2); });
  EXPECT_EQ(Halved.Before, Costs->getBlockCost(*block("l900")->getLLVM()));
  EXPECT_EQ(Halved.After * 2, Halved.Before);
}

} // namespace
} // namespace llvm::sandboxir
