//===- CostModelTest.cpp - Cost changes against whole prices --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/CostModel.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Analysis/TargetHooks.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Support/TargetSelect.h"
#include <random>

namespace llvm::sandboxir {
namespace {

constexpr StringLiteral OneLoop = R"(
define void @f(ptr %p, i1 %c, i8 %b, i32 %w, i64 %q, float %x,
               <4 x i16> %vh, <4 x i32> %vw, <4 x float> %vx) #0 {
entry:
  br label %loop
loop:
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
)";

/// Grows and rewires code in which many prices depend on neighbours.
class RandomEditor {
public:
  RandomEditor(Context &Ctx, llvm::Function &F, unsigned Seed)
      : Ctx(Ctx), F(F), Random(Seed) {}

  void edit() {
    std::vector<llvm::Instruction *> All;
    for (llvm::BasicBlock &BB : F)
      for (llvm::Instruction &I : BB)
        All.push_back(&I);
    At = All[Random() % All.size()];
    Instruction *I = Ctx.wrap(At);
    unsigned Choice = I->isTerminator() ? 0 : Random() % 8;
    if (Choice < 3) {
      IRBuilderScope Scope(Ctx, I);
      create(*Scope);
    } else if (Choice < 5) {
      unsigned Index = Random() % I->getNumOperands();
      I->setOperand(Index, Ctx.wrap(pick(At->getOperand(Index)->getType())));
    } else if (Choice == 5 && !I->use_empty()) {
      I->replaceAllUsesWith(Ctx.wrap(pick(At->getType())));
    } else if (I->use_empty() && Choice == 6) {
      I->eraseFromParent();
    } else if (I->use_empty()) {
      I->moveBefore(Ctx.wrap(F.back().getTerminator()));
    }
  }

private:
  /// A value that dominates the position, most often a near one.
  llvm::Value *pick(llvm::Type *Ty) {
    if (Ty->isIntOrIntVectorTy() && Ty->getScalarSizeInBits() > 1 &&
        Random() % 6 == 0)
      return llvm::ConstantInt::get(Ty, Random() % 4);
    for (llvm::Instruction *I = At->getPrevNode(); I; I = I->getPrevNode())
      if (I->getType() == Ty && Random() % 3 != 0)
        return I;
    for (llvm::Argument &Arg : F.args())
      if (Arg.getType() == Ty)
        return &Arg;
    return llvm::PoisonValue::get(Ty);
  }

  void create(IRBuilderBase &B) {
    auto TypeOf = [&](unsigned Index) { return F.getArg(Index)->getType(); };
    llvm::Type *Ty = TypeOf(2 + Random() % 7);
    llvm::Value *Address = pick(B.getPtrTy());
    llvm::Value *X = pick(Ty);
    llvm::Value *Y = pick(Ty);
    bool IsFloat = Ty->isFPOrFPVectorTy();
    bool Coin = Random() % 2;
    switch (Random() % 8) {
    case 0:
      B.CreateLoad(Ty, Address);
      return;
    case 1:
      B.CreateStore(X, B.CreateGEP(Ty, Address, pick(B.getInt64Ty())));
      return;
    case 2:
      if (!IsFloat && Ty->isVectorTy())
        B.CreateIntCast(X, TypeOf(Ty == TypeOf(6) ? 7 : 6), Coin);
      else if (!IsFloat)
        B.CreateIntCast(X, TypeOf(2 + Random() % 3), Coin);
      return;
    case 3:
      if (Ty->isVectorTy() && Coin)
        B.CreateVectorSplat(4, pick(Ty->getScalarType()));
      else if (Ty->isVectorTy())
        B.CreateExtractElement(X, Random() % 4);
      return;
    case 4:
      B.CreateSelect(IsFloat ? B.CreateFCmpOLT(X, Y) : B.CreateICmpSLT(X, Y), X,
                     Y);
      return;
    case 5:
      IsFloat ? B.CreateFAdd(X, Y) : B.CreateAdd(X, Y);
      return;
    case 6:
      IsFloat ? B.CreateFNeg(X) : B.CreateShl(X, Y);
      return;
    default:
      IsFloat ? B.CreateFMul(X, Y) : B.CreateMul(X, Y);
    }
  }

  Context &Ctx;
  llvm::Function &F;
  std::mt19937 Random;
  llvm::Instruction *At = nullptr;
};

/// Prices an instruction at 1, or 0 if it has one use, and counts its calls.
struct CountingModel : CostModel {
  using CostModel::CostModel;
  InstructionCost
  getInstructionCost(const llvm::Instruction &I) const override {
    ++NumPriced;
    if (I.getName() == "unpriceable")
      return InstructionCost::getInvalid();
    return I.hasOneUse() ? 0 : 1;
  }
  mutable unsigned NumPriced = 0;
};

struct CostModelTest : SandboxTest {
  llvm::Function &load(const Twine &IR) {
    return *parse(IR.str()).getFunction("f");
  }

  void checkAgainstWholeFunction(StringRef Triple, StringRef Features) {
    InitializeAllTargets();
    InitializeAllTargetMCs();
    TargetHooks Hooks;
    for (unsigned Seed = 0; Seed < 12; ++Seed) {
      llvm::Function &F =
          load("target triple = \"" + Triple + "\"" + OneLoop +
               "attributes #0 = { \"target-features\"=\"" + Features + "\" }");
      const TargetLowering *Lowering = Hooks.getLowering(F);
      if (!Lowering)
        GTEST_SKIP() << "this LLVM has no target " << Triple.str();
      FunctionAnalyses FA(Ctx, F, &Lowering->getTargetMachine());
      CostModel Costs(FA, {Seed % 4 ? TargetTransformInfo::TCK_RecipThroughput
                                    : TargetTransformInfo::TCK_CodeSize,
                           static_cast<BlockWeighting>(Seed % 3)});
      RandomEditor Editor(Ctx, F, Seed);
      for (unsigned Step = 0; Step < 200; ++Step) {
        InstructionCost Before = Costs.getFunctionCost();
        Transaction T(Ctx);
        for (unsigned N = 0; N <= Step % 3; ++N)
          Editor.edit();
        if (Costs.getChangeSince(T.getCheckpoint()).getDelta() !=
            Costs.getFunctionCost() - Before) {
          std::string After = print();
          T.revert();
          ASSERT_EQ(print(), After) << "wrong cost change with seed " << Seed;
          FAIL() << "a cost change without an edit";
        }
        if (Step % 4 != 0)
          T.accept();
      }
    }
  }
};

TEST_F(CostModelTest, ChangeEqualsRepricingOnX86) {
  checkAgainstWholeFunction("x86_64-linux-gnu", "+avx2,+fma");
}

TEST_F(CostModelTest, ChangeEqualsRepricingOnAArch64) {
  checkAgainstWholeFunction("aarch64-linux-gnu", "+neon");
}

TEST_F(CostModelTest, ChangeEqualsRepricingOnRISCV) {
  checkAgainstWholeFunction("riscv64-linux-gnu", "+v,+m");
}

TEST_F(CostModelTest, ManyUsersAreNotPriced) {
  std::string IR = "define void @f(i32 %a) {\n  %x = add i32 %a, 1\n";
  for (int N = 0; N < 2000; ++N)
    IR += "  add i32 %x, %x\n";
  FunctionAnalyses FA(Ctx, load(IR + "  ret void\n}"));
  CountingModel Costs(FA);
  Transaction T(Ctx);
  get("x")->setHasNoSignedWrap();
  after("x")->eraseFromParent();
  EXPECT_EQ(Costs.getChangeSince(T.getCheckpoint()).getDelta(), -1);
  EXPECT_LE(Costs.NumPriced, 4U);
}

TEST_F(CostModelTest, OnlyAnEditedInvalidPriceSpoilsTheChange) {
  FunctionAnalyses FA(Ctx, load(R"(
define void @f(i32 %a) {
  %unpriceable = add i32 %a, 1
  %x = add i32 %unpriceable, 1
  ret void
})"));
  CountingModel Costs(FA);
  Transaction T(Ctx);
  get("x")->eraseFromParent();
  EXPECT_EQ(Costs.getChangeSince(T.getCheckpoint()).getDelta(), -1);
  get("unpriceable")->eraseFromParent();
  EXPECT_FALSE(Costs.getChangeSince(T.getCheckpoint()).getDelta().isValid());
}

TEST_F(CostModelTest, BlocksComeAndGoWithTheirWeights) {
  FunctionAnalyses FA(Ctx, load(OneLoop + "attributes #0 = { nounwind }"));
  CountingModel Costs(FA, {std::nullopt, BlockWeighting::LoopDepth});
  auto Divert = [&](unsigned Index) {
    Instruction *Branch = terminator("loop");
    BasicBlock *New = BasicBlock::create(Ctx, "", function("f"));
    IRBuilderScope(Ctx, New)->CreateBr(Branch->getSuccessor(Index)->getLLVM());
    Branch->setSuccessor(Index, New);
    return New;
  };
  EXPECT_EQ(Costs.getFunctionCost(), 1 + 8 + 1);

  Transaction Outer(Ctx);
  BasicBlock *BackEdge = Divert(0);
  Divert(1);
  EXPECT_EQ(Costs.getChangeSince(Outer.getCheckpoint()).getDelta(), 8 + 1);

  Transaction Inner(Ctx);
  terminator("loop")->setSuccessor(0, block("loop"));
  BackEdge->eraseFromParent();
  EXPECT_EQ(Costs.getChangeSince(Inner.getCheckpoint()).getDelta(), -8);
}

TEST_F(CostModelTest, FrequencyWeighsTheEntryAt16) {
  FunctionAnalyses FA(Ctx, load(OneLoop + "attributes #0 = { nounwind }"));
  CostModel Costs(FA, {std::nullopt, BlockWeighting::Frequency});
  EXPECT_EQ(Costs.getBlockWeight(*block("entry")->getLLVM()), 16);
  EXPECT_EQ(Costs.getBlockWeight(*block("loop")->getLLVM()), 16 * 32);
}

TEST_F(CostModelTest, OptsizePricesSizeWithoutWeights) {
  FunctionAnalyses FA(Ctx, load(OneLoop + "attributes #0 = { optsize }"));
  CostModel Costs(FA, {std::nullopt, BlockWeighting::LoopDepth});
  EXPECT_EQ(Costs.getCostKind(), TargetTransformInfo::TCK_CodeSize);
  EXPECT_EQ(Costs.getBlockWeight(*block("loop")->getLLVM()), 1);
}

} // namespace
} // namespace llvm::sandboxir
