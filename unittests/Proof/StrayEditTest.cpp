//===- StrayEditTest.cpp - Mistakes that default settings catch -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Misuse.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Builder.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Search/Search.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "sandboxir/Utilities/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

namespace llvm::sandboxir {
namespace {

/// The parameter is how many instructions pad the function. The guard treats a
/// small module differently.
class StrayEditTest : public SandboxTest,
                      public testing::WithParamInterface<unsigned> {
protected:
  void SetUp() override {
    std::string Padding;
    for (unsigned N = 0; N != GetParam(); ++N)
      Padding += "  mul i32 %a, %b\n";
    parse(R"(
define i32 @other(i32 %n) {
  %spare = mul i32 %n, %n
  ret i32 %n
}
define i32 @f(i32 %a, i32 %b, ptr %p) {
entry:
  %dead = mul i32 %a, 7
  %x = add i32 %a, 1
  %y = sub i32 %x, %b
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, %b
  br i1 %done, label %exit, label %loop
exit:
  %far = load i32, ptr %p
)" + Padding +
          "  ret i32 %y\n}");
  }

  llvm::Function &getF() { return *getLLVM<llvm::Function>("@f"); }
  llvm::Value *raw(StringRef Name) { return getLLVM<llvm::Value>(Name); }

  void runPass(function_ref<void(SearchContext &)> Body) {
    FunctionAnalyses FA(Ctx, getF());
    CostModel Costs(FA);
    Budget Work;
    SearchContext SC("test", FA, Costs, Work);
    Body(SC);
  }

  /// Makes 100 attempts, every other one kept, and runs \p Edit in one of them.
  void search(unsigned Index, function_ref<void()> Edit) {
    runPass([&](SearchContext &SC) {
      for (unsigned N = 0; N != 100; ++N) {
        Search S(SC);
        S.setMargin(Search::AnyCost);
        S.attemptAndApply("", [&] {
          get("y")->setOperand(1, value(N % 4 < 2 ? "a" : "b"));
          if (N == Index)
            Edit();
          return N % 2 == 0;
        });
      }
    });
  }
};

INSTANTIATE_TEST_SUITE_P(Sizes, StrayEditTest, testing::Values(0, 1000));

TEST_P(StrayEditTest, ASearchNoticesEveryKindOfStrayEdit) {
  const std::function<void()> Edits[] = {
      [&] { getLLVM("x")->setOperand(1, raw("b")); },
      [&] { getLLVM("y")->setHasNoSignedWrap(); },
      [&] { getLLVM("x")->setName("z"); },
      [&] { getLLVM("dead")->moveAfter(getLLVM("x")); },
      [&] { getLLVM("dead")->eraseFromParent(); },
      [&] { IRBuilder<>(getLLVM("far")).CreateNeg(raw("a")); },
      [&] { getLLVM<llvm::LoadInst>("far")->setAlignment(Align(1)); },
      [&] { getLLVM<llvm::ICmpInst>("done")->swapOperands(); },
      [&] { getLLVM("far")->setMetadata("mark", MDNode::get(LLVMCtx, {})); },
      [&] { getLLVM("far")->getParent()->moveAfter(&getF().front()); },
      [&] { getF().addFnAttr(Attribute::Cold); }};
  for (const auto &Edit : Edits)
    for (unsigned Index : {0, 70, 71})
      EXPECT_MISUSE(search(Index, Edit), "behind the sandbox's back.*runLLVM");
  search(0, [] {});
  EXPECT_TRUE(verifies());
}

TEST_P(StrayEditTest, ASearchNoticesAStrayDeclaration) {
  auto Declare = [&] { M->getOrInsertFunction("new", raw("a")->getType()); };
  EXPECT_MISUSE(search(71, Declare), "declared or erased a global");
  auto Unnamed = [&] { IRBuilder<>(getLLVM("x")).CreateGlobalString("text"); };
  EXPECT_MISUSE(search(71, Unnamed), "declared or erased a global");
}

TEST_P(StrayEditTest, AClientsChangeMayStandForAnEdit) {
  search(70, [&] {
    Ctx.getTracker().emplaceIfTracking<UseSet>(get("x")->getOperandUse(1));
    getLLVM("x")->setOperand(1, raw("b"));
  });
  EXPECT_EQ(get("x")->getOperand(1), value("b"));
}

TEST_P(StrayEditTest, TheGuardFollowsAWidePHI) {
  auto *Phi = get<PHINode>("i");
  for (unsigned N = 0; N != 40; ++N)
    Phi->addIncoming(value("a"), block("entry"));
  search(70, [&] { Phi->setIncomingValue(30, value("b")); });
  EXPECT_MISUSE(search(70, [&] { Phi->getLLVM()->setOperand(31, raw("b")); }),
                "behind the sandbox's back");
}

TEST_P(StrayEditTest, AForgottenModuleMayGoInATransaction) {
  auto Scratch = std::make_unique<llvm::Module>("", LLVMCtx);
  Ctx.wrap(Scratch->getOrInsertFunction("g", raw("a")->getType()).getCallee());
  Ctx.clear();
  Transaction T(Ctx);
  get("x")->setOperand(0, value("b"));
  Scratch.reset();
  T.revert();
  EXPECT_EQ(get("x")->getOperand(0), value("a"));
}

TEST_P(StrayEditTest, AModuleMayGoUnderAnEmptyCheckpoint) {
  get("x");
  Ctx.enableChecker();
  Transaction T(Ctx);
  M.reset();
  T.revert();
  EXPECT_EQ(Ctx.getTracker().getDepth(), 0U);
}

TEST_P(StrayEditTest, AnAttemptOfOnlyStrayEditsStopsAtOnce) {
  auto Pass = [&](SearchContext &SC) {
    Search(SC).attempt(
        [&] { return SimplifyInstructionsInBlock(&getF().front()); });
    std::exit(0);
  };
  EXPECT_MISUSE(runPass(Pass), "behind the sandbox's back");
}

TEST_P(StrayEditTest, APassMayEditWithLLVMAfterForget) {
  runPass([&](SearchContext &SC) {
    auto Try = [&] {
      Search(SC).attempt([&] { return get("x")->setName("z"), false; });
    };
    Try();
    Ctx.forget(getLLVM("dead"));
    getLLVM("dead")->eraseFromParent();
    Try();
  });
  EXPECT_EQ(&block("entry")->front(), get("x"));
}

TEST_P(StrayEditTest, TheFirstBareTransactionIsChecked) {
  auto Sly = [&] {
    Transaction T(Ctx);
    get("x")->setOperand(0, value("b"));
    getLLVM("y")->setOperand(1, raw("a"));
  };
  EXPECT_MISUSE(Sly(), "'f'.* was edited behind");
  get("x");
  EXPECT_MISUSE(Sly(), "'f'.* was edited behind");
}

TEST_P(StrayEditTest, LaterBareTransactionsAreSampled) {
  auto Repeat = [&](bool Sly) {
    for (unsigned N = 0; N != 80000; ++N) {
      Transaction T(Ctx);
      get("x")->setOperand(0, value("b"));
      if (Sly)
        getLLVM("y")->setHasNoSignedWrap(!getLLVM("y")->hasNoSignedWrap());
    }
  };
  Repeat(false);
  EXPECT_MISUSE(Repeat(true), "was edited behind");
}

TEST_P(StrayEditTest, LLVMMayEditBetweenBareTransactions) {
  for (unsigned N = 0; N != 3; ++N) {
    getLLVM("y")->setOperand(1, raw(N % 2 ? "b" : "a"));
    Transaction T(Ctx);
    get("y")->setOperand(1, value("x"));
  }
  EXPECT_EQ(get("y")->getOperand(1), value("a"));
}

TEST_P(StrayEditTest, DeletingWhatTheLogNeedsStopsAtOnce) {
  Transaction T(Ctx);
  get("x")->replaceAllUsesWith(value("a"));
  EXPECT_MISUSE(getLLVM("x")->eraseFromParent(), "LLVM deleted 'x'");
  auto *New = cast<Instruction>(
      Builder(Ctx, get("y")).createXor(value("a"), value("b")));
  EXPECT_MISUSE(New->getLLVM()->eraseFromParent(), "deleted an unnamed xor");
}

TEST_P(StrayEditTest, DestroyingTheModuleInATransaction) {
  for (unsigned N = 0; N != 20; ++N) {
    Transaction T(Ctx);
    get("x")->setOperand(0, value("b"));
  }
  Transaction T(Ctx);
  get("dead")->eraseFromParent();
  EXPECT_MISUSE(M.reset(), "destroyed while a transaction is open");
}

TEST_P(StrayEditTest, NoRedoOverADeletedOrEditedValue) {
  Transaction T(Ctx);
  get("dead")->setOperand(0, value("b"));
  Attempt Aside = T.setAside();
  auto Redo = [&] { Ctx.getTracker().redo(std::move(Aside)); };
  getLLVM("dead")->setOperand(1, raw("b"));
  EXPECT_MISUSE(Redo(), "edited outside the sandbox since");
  getLLVM("dead")->eraseFromParent();
  EXPECT_FALSE(Ctx.getTracker().canRedo(Aside));
  EXPECT_MISUSE(Redo(), "needs 'dead', which LLVM has deleted");
}

TEST_P(StrayEditTest, DeletingWhatTheBestAttemptNeeds) {
  auto Body = [&](SearchContext &SC) {
    Search S(SC);
    S.attempt([&] { return get("dead")->eraseFromParent(), true; });
    getLLVM("dead")->eraseFromParent();
    S.applyBest();
  };
  EXPECT_MISUSE(runPass(Body), "edited since the search's last attempt");
}

TEST_P(StrayEditTest, ALookUpNeedsNoForget) {
  // Most allocators soon give a freed address out again.
  IRBuilder<> B(getLLVM("y"));
  for (unsigned N = 0; N != 100; ++N) {
    auto *I = cast<llvm::Instruction>(N % 2 ? B.CreateICmpEQ(raw("a"), raw("b"))
                                            : B.CreateAdd(raw("a"), raw("b")));
    EXPECT_EQ(isa<BinaryOperator>(Ctx.wrap(I)), N % 2 == 0);
    I->eraseFromParent();
  }
}

TEST_P(StrayEditTest, EditsOfAnotherFunctionArePriced) {
  runPass([&](SearchContext &SC) {
    Search S(SC);
    S.setMargin(Search::AnyCost);
    S.attempt([&] { return get("other:spare")->eraseFromParent(), true; });
    EXPECT_LT(S.getBestDelta(), 0);
  });
}

TEST_P(StrayEditTest, QueryingAnOutdatedScalarEvolution) {
  FunctionAnalyses FA(Ctx, getF());
  ScalarEvolution &SE = FA.getSE();
  auto Query = [&](bool Again) {
    Transaction T(Ctx);
    SE.getSCEV(raw("x"));
    get("next")->setHasNoSignedWrap();
    (Again ? FA.getSE() : SE).getSCEV(raw("i"));
  };
  Query(true);
  {
    Transaction T(Ctx);
    get("next")->setHasNoSignedWrap();
    Ctx.getTracker().inspectAt(T.getCheckpoint(),
                               [&] { SE.getSCEV(raw("y")); });
  }
  EXPECT_MISUSE(Query(false), "call FunctionAnalyses::getSE.. again");
}

TEST_P(StrayEditTest, KeepingALoopPastAnAccept) {
  auto Keep = [&] {
    FunctionAnalyses FA(Ctx, getF());
    splitBlock(get("far"));
    Loop *L = *FA.getLoopInfo().begin();
    splitBlock(get("y"));
    FA.getSE().getBackedgeTakenCount(L);
  };
  EXPECT_MISUSE(Keep(), "find the loop again");
}

} // namespace
} // namespace llvm::sandboxir
