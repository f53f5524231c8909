//===- FunctionAnalysesTest.cpp - Analyses against fresh ones -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionAliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Passes/PassBuilder.h"
#include <random>

namespace llvm::sandboxir {
namespace {

constexpr StringLiteral NestedLoops = R"(
define void @f(ptr %p, i32 %n, i1 %c) {
entry:
  %small = icmp ult i32 %n, 100
  call void @llvm.assume(i1 %small)
  br i1 %c, label %outer, label %exit
outer:
  %i = phi i32 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i32 [ %i, %outer ], [ %j.next, %inner ]
  %wide = sext i32 %j to i64
  %slot = getelementptr i32, ptr %p, i64 %wide
  %x = load i32, ptr %slot
  %j.next = add i32 %j, 2
  %more = icmp ne i32 %j.next, %n
  br i1 %more, label %inner, label %latch
latch:
  %i.next = add nsw i32 %i, 1
  %again = icmp slt i32 %i.next, 50
  br i1 %again, label %outer, label %exit
exit:
  ret void
other:
  ret void
}
declare void @llvm.assume(i1)
)";

std::string describe(llvm::Function &F, DominatorTree &DT, LoopInfo &LI,
                     ScalarEvolution &SE) {
  std::string Text;
  raw_string_ostream OS(Text);
  // Queries teach ScalarEvolution new flags, so only a later round counts.
  for (int Round = 0; Round < 2; ++Round) {
    Text.clear();
    for (llvm::BasicBlock &BB : F) {
      DomTreeNode *Node = DT.getNode(&BB);
      if (!Node)
        continue;
      OS << BB.getName() << " depth " << LI.getLoopDepth(&BB);
      if (Node->getIDom())
        OS << " under " << Node->getIDom()->getBlock()->getName();
      if (Loop *L = LI.getLoopFor(&BB))
        OS << " in " << L->getName() << " x " << *SE.getBackedgeTakenCount(L);
      for (llvm::Instruction &I : BB)
        if (SE.isSCEVable(I.getType()))
          OS << "\n  " << *SE.getSCEV(&I) << ' '
             << SE.getUnsignedRange(SE.getSCEV(&I));
      OS << '\n';
    }
  }
  return Text;
}

struct FunctionAnalysesTest : SandboxTest {
  llvm::Function &load(StringRef IR = NestedLoops) {
    return *parse(IR).getFunction("f");
  }

  static void expectTrue(FunctionAnalyses &FA) {
    llvm::Function &F = FA.getLLVMFunction();
    DominatorTree DT(F);
    LoopInfo LI(DT);
    AssumptionCache AC(F);
    ScalarEvolution SE(F, FA.getTLI(), AC, DT, LI);
    EXPECT_EQ(describe(F, FA.getDomTree(), FA.getLoopInfo(), FA.getSE()),
              describe(F, DT, LI, SE));
  }

  /// Puts a new block on the edge to the successor \p Index of \p From.
  BasicBlock *divert(BasicBlock *From, unsigned Index) {
    BasicBlock *To = From->getTerminator()->getSuccessor(Index);
    BasicBlock *New = BasicBlock::create(Ctx, "via", From->getParent());
    IRBuilderScope(Ctx, New)->CreateBr(To->getLLVM());
    From->getTerminator()->setSuccessor(Index, New);
    To->replacePhiUsesWith(From, New);
    return New;
  }

  Value *constant(unsigned N) {
    return Ctx.wrap(llvm::ConstantInt::get(llvm::Type::getInt32Ty(LLVMCtx), N));
  }

  void editAtRandom(llvm::Function &F, std::mt19937 &Random) {
    BasicBlock *BB = Ctx.wrap(&*std::next(F.begin(), Random() % F.size()));
    Instruction *Branch = BB->getTerminator();
    Instruction *Step = get(Random() % 2 ? "i.next" : "j.next");
    switch (Random() % 6) {
    case 0:
      return Step->setHasNoSignedWrap(!Step->hasNoSignedWrap());
    case 1:
      return Step->setOperand(1, constant(1 + Random() % 3));
    case 2:
      return get("small")->setOperand(1, constant(1 + Random() % 200));
    case 3:
      if (unsigned N = Branch->getNumSuccessors())
        divert(BB, Random() % N);
      return;
    case 4:
      Branch->clone()->insertBefore(Branch);
      return Branch->eraseFromParent();
    default:
      if (!Branch->replaceUsesOfWith(block("exit"), block("other")))
        Branch->replaceUsesOfWith(block("other"), block("exit"));
    }
  }
};

TEST_F(FunctionAnalysesTest, AgreeWithFreshOnesThroughRandomEdits) {
  for (unsigned Seed = 0; Seed < 25 && !HasFailure(); ++Seed) {
    SCOPED_TRACE(Seed);
    llvm::Function &F = load();
    FunctionAnalyses FA(Ctx, F);
    Tracker &Changes = Ctx.getTracker();
    std::mt19937 Random(Seed);
    for (int Step = 0; Step < 60 && !HasFailure(); ++Step) {
      unsigned Choice = Random() % 10;
      if (Choice < 5) {
        editAtRandom(F, Random);
      } else if (Choice < 7 || Changes.getDepth() == 0) {
        Changes.save();
      } else if (Choice == 7) {
        Changes.revert();
      } else if (Choice == 8) {
        Changes.accept();
      } else {
        Attempt Aside = Changes.setAside();
        expectTrue(FA);
        Changes.redo(std::move(Aside));
      }
      if (Random() % 2)
        expectTrue(FA);
    }
    while (Changes.getDepth() != 0)
      Changes.revert();
    expectTrue(FA);
  }
}

TEST_F(FunctionAnalysesTest, NoWrapFlagsOfAnAttemptDieWithIt) {
  FunctionAnalyses FA(Ctx, load());
  auto NeverWraps = [&] {
    return cast<SCEVAddRecExpr>(FA.getSE().getSCEV(getLLVM("j")))
        ->hasNoSignedWrap();
  };
  EXPECT_FALSE(NeverWraps());
  {
    Transaction T(Ctx);
    get("j.next")->setHasNoSignedWrap();
    EXPECT_TRUE(NeverWraps());
  }
  EXPECT_FALSE(NeverWraps());

  get("j.next")->setHasNoSignedWrap();
  EXPECT_TRUE(NeverWraps());
  get("j.next")->setHasNoSignedWrap(false);
  EXPECT_FALSE(NeverWraps());
}

TEST_F(FunctionAnalysesTest, ResultsOutliveAnAttempt) {
  FunctionAnalyses FA(Ctx, load());
  Transaction Outer(Ctx);
  divert(block("entry"), 0);
  Loop *Inner = FA.getLoopInfo().getLoopFor(block("inner")->getLLVM());
  const SCEV *Before = FA.getSE().getSCEV(getLLVM("j"));
  {
    Transaction T(Ctx);
    divert(block("inner"), 0);
    EXPECT_NE(FA.getSE().getSCEV(getLLVM("j")), Before);
    EXPECT_EQ(cast<SCEVAddRecExpr>(Before)->getLoop()->getNumBlocks(), 1U);
  }
  EXPECT_EQ(FA.getLoopInfo().getLoopFor(block("inner")->getLLVM()), Inner);
  EXPECT_EQ(FA.getSE().getSCEV(getLLVM("j")), Before);
}

TEST_F(FunctionAnalysesTest, OnlyOtherEdgesAreAChangeOfCFG) {
  FunctionAnalyses FA(Ctx, load());
  DominatorTree *DT = &FA.getDomTree();
  Ctx.save();
  Ctx.accept();
  {
    Transaction T(Ctx);
    divert(block("entry"), 0);
    EXPECT_FALSE(FA.getPreserved().allAnalysesInSetPreserved<CFGAnalyses>());
  }
  EXPECT_TRUE(FA.getPreserved().areAllPreserved());

  Transaction T(Ctx);
  Instruction *Branch = terminator("latch");
  Branch->setOperand(0, value("c"));
  Branch->clone()->insertBefore(Branch);
  Branch->eraseFromParent();
  block("exit")->moveBefore(block("outer"));
  T.accept();
  EXPECT_EQ(&FA.getDomTree(), DT);
  EXPECT_FALSE(FA.getPreserved().areAllPreserved());
  EXPECT_TRUE(FA.getPreserved().allAnalysesInSetPreserved<CFGAnalyses>());

  block("other")->moveBefore(block("entry"));
  EXPECT_TRUE(FA.hasChangedCFG());
  EXPECT_EQ(FA.getDomTree().getRoot(), block("other")->getLLVM());
}

TEST_F(FunctionAnalysesTest, ReplacingABlockChangesTheCFG) {
  FunctionAnalyses FA(Ctx, load());
  block("exit")->replaceAllUsesWith(block("other"));
  EXPECT_TRUE(FA.hasChangedCFG());
  expectTrue(FA);
  block("exit")->eraseFromParent();
  expectTrue(FA);
}

TEST_F(FunctionAnalysesTest, AnOpenBuilderScopeIsSeen) {
  FunctionAnalyses FA(Ctx, load());
  Transaction T(Ctx);
  terminator("exit")->eraseFromParent();
  IRBuilderScope B(Ctx, block("exit"));
  B->CreateBr(block("other")->getLLVM());
  EXPECT_TRUE(FA.hasChangedCFG());
  expectTrue(FA);
}

TEST_F(FunctionAnalysesTest, FrequenciesCoverNewBlocks) {
  FunctionAnalyses FA(Ctx, load());
  Transaction T(Ctx);
  BasicBlock *New = divert(block("inner"), 0);
  EXPECT_GT(FA.getBFI().getBlockFreq(New->getLLVM()),
            FA.getBFI().getBlockFreq(block("outer")->getLLVM()));
}

TEST_F(FunctionAnalysesTest, FrequenciesForgetRevertedWeights) {
  FunctionAnalyses FA(Ctx, load());
  auto LoopIsCold = [&] {
    return FA.getBFI().getBlockFreq(block("outer")->getLLVM()) <
           FA.getBFI().getEntryFreq();
  };
  {
    Transaction T(Ctx);
    terminator("entry")->setMetadata(
        LLVMContext::MD_prof, MDBuilder(LLVMCtx).createBranchWeights(1, 9999));
    EXPECT_TRUE(LoopIsCold());
  }
  Transaction T(Ctx);
  get("x")->eraseFromParent();
  EXPECT_FALSE(LoopIsCold());
}

/// The accesses overlap unless the assumption holds.
constexpr StringLiteral AssumedApart = R"(
define void @f(ptr %p, i64 %n) {
entry:
  %nonzero = icmp ne i64 %n, 0
  call void @llvm.assume(i1 %nonzero)
  %q = getelementptr inbounds i8, ptr %p, i64 %n
  br label %next
next:
  ret void
}
declare void @llvm.assume(i1)
)";

TEST_F(FunctionAnalysesTest, AliasAnalysisFollowsAssumptionsAndBlocks) {
  FunctionAnalyses FA(Ctx, load(AssumedApart));
  auto AreApart = [&] {
    return FA.getAA().isNoAlias(value("p")->getLLVM(), LocationSize::precise(1),
                                getLLVM("q"), LocationSize::precise(1));
  };
  {
    Transaction T(Ctx);
    after("nonzero")->eraseFromParent();
    EXPECT_FALSE(AreApart());
  }
  EXPECT_TRUE(AreApart());

  // A stale tree takes a new block for unreachable, and so for dominated.
  Transaction T(Ctx);
  Instruction *Assume = after("nonzero");
  BasicBlock *Early = divert(block("entry"), 0);
  get("q")->moveBefore(Early->getTerminator());
  EXPECT_TRUE(AreApart());
  Assume->moveBefore(terminator("next"));
  EXPECT_FALSE(AreApart());
}

TEST_F(FunctionAnalysesTest, TheManagerSeesOnlyCommittedIR) {
  llvm::Function &F = load(AssumedApart);
  FunctionAnalysisManager FAM;
  PassBuilder().registerFunctionAnalyses(FAM);
  {
    FunctionAnalyses FA(Ctx, F, FAM);
    {
      Transaction T(Ctx);
      after("nonzero")->eraseFromParent();
      divert(block("entry"), 0);
      expectTrue(FA);
    }
    EXPECT_EQ(FAM.getCachedResult<ScalarEvolutionAnalysis>(F), nullptr);
    EXPECT_EQ(FAM.getCachedResult<DominatorTreeAnalysis>(F), nullptr);
    ScalarEvolution *SE = &FA.getSE();
    EXPECT_EQ(SE, FAM.getCachedResult<ScalarEvolutionAnalysis>(F));
    after("nonzero")->clone()->insertBefore(terminator("next"));
  }
  EXPECT_EQ(FAM.getResult<AssumptionAnalysis>(F).assumptions().size(), 2U);
}

TEST_F(FunctionAnalysesTest, NoAliasQueryShowsAnAttemptToTheManager) {
  llvm::Function &F = load();
  FunctionAnalysisManager FAM;
  AAManager Pipeline;
  Pipeline.registerFunctionAnalysis<SCEVAA>();
  FAM.registerPass([&] { return Pipeline; });
  PassBuilder().registerFunctionAnalyses(FAM);
  FunctionAnalyses FA(Ctx, F, FAM);
  {
    Transaction T(Ctx);
    get("j.next")->setHasNoSignedWrap();
    (void)FA.getAA().alias(getLLVM("slot"), F.getArg(0));
  }
  EXPECT_FALSE(cast<SCEVAddRecExpr>(FA.getSE().getSCEV(getLLVM("j")))
                   ->hasNoSignedWrap());
}

TEST_F(FunctionAnalysesTest, MisuseIsNamed) {
  llvm::Function &F = load();
  EXPECT_DEATH(FunctionAnalyses(Ctx, *M->getFunction("llvm.assume")),
               "has no body");
  FunctionAnalyses FA(Ctx, F);
  Transaction T(Ctx);
  get("j.next")->setHasNoSignedWrap();
  EXPECT_DEATH(FunctionAnalyses(Ctx, F), "before a transaction's first edit");
  EXPECT_DEATH(
      Ctx.getTracker().inspectAt(T.getCheckpoint(), [&] { FA.getSE(); }),
      "inspectAt");
}

} // namespace
} // namespace llvm::sandboxir
