//===- RunLLVMTest.cpp - LLVM's own code in a transaction -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/RunLLVM.h"
#include "../Misuse.h"
#include "sandboxir/Analysis/CostModel.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopVersioning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

namespace llvm::sandboxir {
namespace {

using testing::HasSubstr;
using testing::Not;
using Code = std::function<void(llvm::Function &, FunctionAnalysisManager &)>;

struct Managers {
  Managers() {
    Builder.registerModuleAnalyses(MAM);
    Builder.registerCGSCCAnalyses(CGAM);
    Builder.registerFunctionAnalyses(FAM);
    Builder.registerLoopAnalyses(LAM);
    Builder.crossRegisterProxies(LAM, FAM, CGAM, MAM);
  }

  FunctionAnalysisManager &get() { return FAM; }

  PassBuilder Builder;
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
};

Code passes(StringRef Pipeline) {
  return [Pipeline](llvm::Function &F, FunctionAnalysisManager &FAM) {
    llvm::FunctionPassManager Passes;
    cantFail(PassBuilder().parsePassPipeline(Passes, Pipeline));
    Passes.run(F, FAM);
  };
}

template <typename T = llvm::Instruction>
T *named(llvm::Function &F, StringRef Name) {
  return cast<T>(F.getValueSymbolTable()->lookup(Name));
}

void inlineCall(llvm::Function &F, FunctionAnalysisManager &) {
  InlineFunctionInfo Info;
  EXPECT_TRUE(InlineFunction(*named<llvm::CallBase>(F, "call"), Info,
                             /*MergeAttributes=*/true)
                  .isSuccess());
}

Loop *firstLoop(llvm::Function &F, FunctionAnalysisManager &FAM) {
  return *FAM.getResult<LoopAnalysis>(F).begin();
}

void unrollBy4(llvm::Function &F, FunctionAnalysisManager &FAM) {
  UnrollLoopOptions Options{};
  Options.Count = 4;
  Options.Runtime = Options.AllowExpensiveTripCount = true;
  EXPECT_EQ(UnrollLoop(firstLoop(F, FAM), Options,
                       &FAM.getResult<LoopAnalysis>(F),
                       &FAM.getResult<ScalarEvolutionAnalysis>(F),
                       &FAM.getResult<DominatorTreeAnalysis>(F),
                       &FAM.getResult<AssumptionAnalysis>(F),
                       &FAM.getResult<TargetIRAnalysis>(F),
                       &FAM.getResult<OptimizationRemarkEmitterAnalysis>(F),
                       /*PreserveLCSSA=*/true),
            LoopUnrollResult::PartiallyUnrolled);
}

llvm::Value *expandTripCount(llvm::Function &F, FunctionAnalysisManager &FAM) {
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
#if LLVM_VERSION_MAJOR >= 22
  SCEVExpander Expander(SE, "count");
#else
  SCEVExpander Expander(SE, F.getDataLayout(), "count");
#endif
  return Expander.expandCodeFor(SE.getBackedgeTakenCount(firstLoop(F, FAM)),
                                nullptr, F.getEntryBlock().getTerminator());
}

/// A pass that calls runLLVM() in its turn.
struct NestedRun : PassInfoMixin<NestedRun> {
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM) const {
    Context Inner(F.getContext());
    FunctionAnalyses FA(Inner, F, FAM);
    runLLVM(FA, Run);
    return FA.getPreserved();
  }
  std::function<void(FunctionCopy &)> Run;
};

/// So many symbols that not each is watched.
std::string crowded(StringRef IR) {
  std::string Text = IR.str();
  for (unsigned N = 0; N != 100; ++N)
    Text += "\ndeclare void @crowd" + std::to_string(N) + "()";
  return Text;
}

constexpr const char *CopyLoop = R"(
define i32 @f(ptr %to, ptr %from, i64 %n) {
entry:
  %zero = sub i64 %n, %n
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %source = getelementptr inbounds i32, ptr %from, i64 %i
  %x = load i32, ptr %source
  %target = getelementptr inbounds i32, ptr %to, i64 %i
  store i32 %x, ptr %target
  %next = add nuw nsw i64 %i, 1
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  %last = phi i32 [ %x, %loop ]
  ret i32 %last
})";

class RunLLVMTest : public SandboxTest {
protected:
  llvm::Function &f() { return *M->getFunction("f"); }

  /// Holds \p Run on @f to plain LLVM: given up, reverted, redone and kept.
  void check(const Code &Run) {
    Managers Host;
    FunctionAnalyses FA(Ctx, f(), Host.FAM);
    auto Try = [&](bool Keep) {
      return runLLVM(FA, [&](FunctionCopy &Copy) {
        Run(Copy.getFunction(), Copy.getAnalysisManager());
        return Keep;
      });
    };
    Snapshot Before(*M);
    EXPECT_FALSE(Try(false));
    EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
    EXPECT_TRUE(revertsExactly([&] { Try(true); }));
    EXPECT_TRUE(redoesExactly([&] { Try(true); }));
    EXPECT_TRUE(acceptsAs([&] { Try(true); },
                          [&](PlainModule &P) {
                            Run(*P.M->getFunction("f"), Managers().get());
                          }));
    EXPECT_TRUE(verifies());
  }

  template <typename CodeT> bool run(CodeT &&Run) {
    FunctionAnalyses FA(Ctx, f());
    return runLLVM(FA, Run);
  }
};

TEST_F(RunLLVMTest, UnrollLoop) {
  parse(CopyLoop);
  check(unrollBy4);
  EXPECT_THAT(print(), HasSubstr("%x.3 = load"));
}

TEST_F(RunLLVMTest, SCEVExpander) {
  parse(CopyLoop);
  check(expandTripCount);
  EXPECT_THAT(print(), HasSubstr("declare i64 @llvm.umax.i64"));
}

TEST_F(RunLLVMTest, SplitEdge) {
  parse(CopyLoop);
  check([](llvm::Function &F, FunctionAnalysisManager &) {
    auto *Header = named<llvm::BasicBlock>(F, "loop");
    SplitEdge(Header, Header);
  });
  EXPECT_EQ(f().size(), 4u);
}

TEST_F(RunLLVMTest, LoopVersioning) {
  parse(CopyLoop);
  check([](llvm::Function &F, FunctionAnalysisManager &FAM) {
    Loop *L = firstLoop(F, FAM);
    const LoopAccessInfo &Accesses =
        FAM.getResult<LoopAccessAnalysis>(F).getInfo(*L);
    LoopVersioning Versions(Accesses,
                            Accesses.getRuntimePointerChecking()->getChecks(),
                            L, &FAM.getResult<LoopAnalysis>(F),
                            &FAM.getResult<DominatorTreeAnalysis>(F),
                            &FAM.getResult<ScalarEvolutionAnalysis>(F));
    Versions.versionLoop();
    Versions.annotateLoopWithNoAlias();
  });
  EXPECT_THAT(print(), HasSubstr("loop.lver.orig:"));
}

TEST_F(RunLLVMTest, InliningBringsAPersonalityAttributesAndConstants) {
  parse(crowded(R"(
@pair = global [2 x i32] zeroinitializer
declare i32 @personality(...)
declare void @mayThrow()
define i32 @callee(i64 %i) null_pointer_is_valid personality ptr @personality {
  invoke void @mayThrow() to label %fine unwind label %pad
fine:
  %p = getelementptr i32, ptr @pair, i64 %i
  %x = load i32, ptr %p
  ret i32 %x
pad:
  %thrown = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %thrown
}
define i32 @f() {
  %call = call i32 @callee(i64 1)
  ret i32 %call
})"));
  check(inlineCall);
  EXPECT_TRUE(f().hasPersonalityFn());
  EXPECT_TRUE(f().hasFnAttribute(Attribute::NullPointerIsValid));
  EXPECT_THAT(print(), HasSubstr("load i32, ptr getelementptr"));
}

TEST_F(RunLLVMTest, InliningIntoAnInvokeGrowsItsLandingPad) {
  parse(R"(
@type = external constant ptr
declare i32 @personality(...)
declare void @mayThrow()
define i32 @callee() personality ptr @personality {
  call void @mayThrow()
  invoke void @mayThrow() to label %fine unwind label %pad
fine:
  ret i32 1
pad:
  %thrown = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %thrown
}
define i32 @f() personality ptr @personality {
entry:
  %call = invoke i32 @callee() to label %fine unwind label %pad
fine:
  ret i32 %call
pad:
  %code = phi i32 [ 7, %entry ]
  %thrown = landingpad { ptr, i32 } catch ptr @type
  ret i32 %code
})");
  check(inlineCall);
  EXPECT_THAT(print(), Not(HasSubstr("invoke i32 @callee")));
}

TEST_F(RunLLVMTest, InliningTakesTheCountFromTheCallee) {
  parse(crowded(R"(
declare void @leaf()
define i32 @callee() !prof !0 {
  call void @leaf(), !prof !1
  ret i32 1
}
define i32 @f() !prof !2 {
  %call = call i32 @callee()
  ret i32 %call
}
!0 = !{!"function_entry_count", i64 100}
!1 = !{!"branch_weights", i32 100}
!2 = !{!"function_entry_count", i64 40}
)"));
  auto Inline = [](llvm::Function &F, FunctionAnalysisManager &FAM) {
    auto *Call = named<llvm::CallBase>(F, "call");
    ProfileSummaryInfo Summary(*F.getParent());
    InlineFunctionInfo Info(
        nullptr, &Summary, &FAM.getResult<BlockFrequencyAnalysis>(F),
        &FAM.getResult<BlockFrequencyAnalysis>(*Call->getCalledFunction()));
    InlineFunction(*Call, Info);
  };
  {
    // A run of passes expects no inlining, and learns of it from the inner one.
    FunctionAnalyses FA(Ctx, f());
    llvm::FunctionPassManager Nested;
    Nested.addPass(NestedRun{{}, [&](FunctionCopy &Copy) {
                               Inline(Copy.getFunction(),
                                      Copy.getAnalysisManager());
                             }});
    EXPECT_TRUE(revertsExactly([&] { runLLVM(FA, Nested); }));
  }
  check(Inline);
  EXPECT_EQ(M->getFunction("callee")->getEntryCount()->getCount(), 60u);
}

constexpr const char *Recursive = R"(
define i32 @f(i32 %n, i32 %sum) {
entry:
  %done = icmp eq i32 %n, 0
  br i1 %done, label %exit, label %again
again:
  %less = sub i32 %n, 1
  %more = add i32 %sum, %n
  %call = call i32 @f(i32 %less, i32 %more)
  ret i32 %call
exit:
  ret i32 %sum
}
define i32 @other() {
  %r = call i32 @f(i32 3, i32 0)
  ret i32 %r
})";

TEST_F(RunLLVMTest, AFunctionIsInlinedIntoItself) {
  parse(Recursive);
  check(inlineCall);
  EXPECT_THAT(print(), HasSubstr("%call.i = call i32 @f"));
}

TEST_F(RunLLVMTest, ReplacingAnArgumentLeavesItsHandlesAlone) {
  parse(Recursive);
  WeakTrackingVH Handle(f().getArg(0));
  {
    FunctionAnalyses FA(Ctx, f());
    EXPECT_TRUE(revertsExactly([&] { runLLVM(FA, "tailcallelim"); }));
  }
  EXPECT_EQ(Handle, f().getArg(0));
  check(passes("tailcallelim"));
  EXPECT_THAT(print(), HasSubstr("%n.tr = phi"));
}

TEST_F(RunLLVMTest, DebugRecordsAndAssignments) {
  parse(R"(
define i32 @f(i32 %a, i32 %b, i1 %c) !dbg !2 {
entry:
  %slot = alloca i32, !DIAssignID !6
    #dbg_assign(i1 poison, !3, !DIExpression(), !6, ptr %slot, !DIExpression(), !5)
    #dbg_value(i32 %a, !4, !DIExpression(), !5)
  %dead = add i32 %a, %b
    #dbg_value(i32 %dead, !4, !DIExpression(), !5)
    #dbg_value(!DIArgList(i32 %dead, i32 %a), !4, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
  br i1 %c, label %left, label %right, !dbg !5
left:
  store i32 %a, ptr %slot, !DIAssignID !7
    #dbg_assign(i32 %a, !3, !DIExpression(), !7, ptr %slot, !DIExpression(), !5)
  br label %exit
right:
    #dbg_label(!9, !5)
  store i32 %b, ptr %slot, !DIAssignID !8
    #dbg_assign(i32 %b, !3, !DIExpression(), !8, ptr %slot, !DIExpression(), !5)
  br label %exit
exit:
  %x = load i32, ptr %slot
    #dbg_value(i32 %x, !4, !DIExpression(), !5)
  ret i32 %x
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!10, !11}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "/")
!2 = distinct !DISubprogram(name: "f", unit: !0, type: !13, spFlags: DISPFlagDefinition)
!3 = !DILocalVariable(name: "slot", scope: !2, type: !12)
!4 = !DILocalVariable(name: "v", scope: !2, type: !12)
!5 = !DILocation(line: 1, scope: !2)
!6 = distinct !DIAssignID()
!7 = distinct !DIAssignID()
!8 = distinct !DIAssignID()
!9 = !DILabel(scope: !2, name: "right", file: !1, line: 2)
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !DISubroutineType(types: !{})
)");
  check(passes("dce"));
  EXPECT_THAT(print(), HasSubstr("!DIArgList(i32 %a, i32 %b)"));
  // LLVM 19 sinks no store to an alloca.
  if (LLVM_VERSION_MAJOR >= 22)
    check(passes("simplifycfg<sink-common-insts>"));
  check(passes("sroa"));
  EXPECT_THAT(print(), Not(HasSubstr("alloca")));
}

constexpr const char *ComputedGoto = R"(
@other = global i8 0
@table = constant [3 x ptr] [ptr blockaddress(@f, %one), ptr blockaddress(@f, %two), ptr @other]
define i32 @f(i64 %i, ptr %out) {
entry:
  %slot = getelementptr ptr, ptr @table, i64 1
  %target = load ptr, ptr %slot
  store ptr blockaddress(@f, %two), ptr %out
  indirectbr ptr %target, [label %one, label %two]
one:
  ret i32 1
two:
  ret i32 2
}
define ptr @outside() {
  ret ptr blockaddress(@f, %one)
})";

TEST_F(RunLLVMTest, ATableOfBlockAddressesFolds) {
  parse(ComputedGoto);
  FunctionAnalyses FA(Ctx, f());
  auto Fold = [&] { runLLVM(FA, "instsimplify,simplifycfg"); };
  EXPECT_TRUE(revertsExactly(Fold));
  EXPECT_TRUE(redoesExactly(Fold));
  // LLVM changes the table in place, so the order of uses may differ.
  EXPECT_TRUE(acceptsAs(
      Fold,
      [](PlainModule &P) {
        passes("instsimplify,simplifycfg")(*P.M->getFunction("f"),
                                           Managers().get());
      },
      Likeness::Content));
  EXPECT_THAT(print(), HasSubstr("ret ptr inttoptr (i32 1 to ptr)"));
  EXPECT_THAT(print(), HasSubstr("ret i32 2"));
}

TEST_F(RunLLVMTest, TakingTheAddressOfOldAndNewBlocks) {
  parse(ComputedGoto);
  check([](llvm::Function &F, FunctionAnalysisManager &) {
    auto *One = named<llvm::BasicBlock>(F, "one");
    llvm::BasicBlock *Rest = One->splitBasicBlock(One->begin(), "rest");
    llvm::BasicBlock *Last = Rest->splitBasicBlock(Rest->begin(), "last");
    llvm::IRBuilder<>(&Last->front())
        .CreateStore(llvm::BlockAddress::get(Rest), F.getArg(1));
  });
  check([](llvm::Function &F, FunctionAnalysisManager &) {
    auto *Last = named<llvm::BasicBlock>(F, "last");
    Last->front().setOperand(0, llvm::BlockAddress::get(Last));
  });
  EXPECT_THAT(print(), HasSubstr("store ptr blockaddress(@f, %last)"));
}

TEST_F(RunLLVMTest, ALibraryCallChangesADeclarationAndAddsAString) {
  parse(crowded(R"(
target triple = "x86_64-unknown-linux-gnu"
@str = constant [4 x i8] c"hi\0A\00"
declare i32 @puts(ptr)
declare i32 @printf(ptr, ...)
define void @f() {
  call i32 (ptr, ...) @printf(ptr @str)
  ret void
})"));
  check(passes("instcombine<no-verify-fixpoint>"));
  EXPECT_TRUE(M->getFunction("puts")->doesNotThrow());
  EXPECT_THAT(print(), HasSubstr("@str.1 = private"));
}

TEST_F(RunLLVMTest, AnAlignmentIsRaisedBehindATableOfAnySize) {
  for (unsigned Size : {2, 5000}) {
    std::string Type = "[" + std::to_string(Size) + " x ptr]";
    std::string IR =
        "@g = dso_local global <4 x i32> zeroinitializer, align 1\n"
        "@table = constant " +
        Type + " [ptr @g";
    for (unsigned N = 1; N != Size; ++N)
      IR += ", ptr null";
    parse(crowded(IR + R"(]
define <4 x i32> @f() {
  %p = load ptr, ptr @table
  %x = load <4 x i32>, ptr %p, align 1
  ret <4 x i32> %x
})"));
    FunctionAnalyses FA(Ctx, f());
    auto Raise = [&] {
      runLLVM(FA, "instsimplify,infer-alignment");
      EXPECT_EQ(M->getNamedGlobal("g")->getAlign(), Align(16));
    };
    EXPECT_TRUE(redoesExactly(Raise));
    EXPECT_EQ(M->getNamedGlobal("g")->getAlign(), Align(1));

    // The outer run sees the two passes as one.
    llvm::FunctionPassManager Nested;
    Nested.addPass(NestedRun{{}, [](FunctionCopy &Copy) {
                               Copy.run("instsimplify,infer-alignment");
                             }});
    EXPECT_TRUE(redoesExactly([&] {
      runLLVM(FA, Nested);
      EXPECT_EQ(M->getNamedGlobal("g")->getAlign(), Align(16));
    }));
    EXPECT_EQ(M->getNamedGlobal("g")->getAlign(), Align(1));
  }
}

TEST_F(RunLLVMTest, ATableOfAddressesThatTheBodyDoesNotUseLeavesNoTwin) {
  parse(crowded(R"(
@g = global i32 0
@table = global [2 x ptr] [ptr @g, ptr blockaddress(@f, %taken)]
@last = global i32 0
define void @f(ptr %to) {
  indirectbr ptr %to, [label %taken]
taken:
  ret void
})"));
  run([](FunctionCopy &) { return false; });
  EXPECT_EQ(M->getNamedGlobal("g")->getNumUses(), 1u);
  // While the code runs, the table holds the address of a copy.
  EXPECT_FALSE(run(
      [&](FunctionCopy &Copy) { Copy.watch(*M->getNamedGlobal("table")); }));
  EXPECT_TRUE(verifies());
}

TEST_F(RunLLVMTest, APipelineMayBeginWithALoopPass) {
  parse(CopyLoop);
  FunctionAnalyses FA(Ctx, f());
  EXPECT_TRUE(runLLVM(FA, "loop-instsimplify,dce"));
  EXPECT_THAT(print(), Not(HasSubstr("%zero")));
}

TEST_F(RunLLVMTest, TheListOfUsedGlobalsIsReplaced) {
  for (const char *Tail : {"", "@tail = global i8 0\n"}) {
    parse(std::string(R"(
@kept = global i8 0
@llvm.compiler.used = appending global [1 x ptr] [ptr @kept], section "llvm.metadata"
)") + Tail +
          "define void @f() {\n ret void\n}");
    check([](llvm::Function &F, FunctionAnalysisManager &) {
      for (const char *Name : {"one", "two"})
        appendToCompilerUsed(
            *F.getParent(),
            {llvm::Function::Create(F.getFunctionType(), F.getLinkage(), Name,
                                    F.getParent())});
    });
    EXPECT_THAT(print(), HasSubstr("[ptr @kept, ptr @one, ptr @two]"));
  }
}

TEST_F(RunLLVMTest, ModuleFlagsAndWatchedGlobals) {
  parse(crowded("@far = global i8 0\n@last = global i8 0\n"
                "define void @f() {\n ret void\n}"));
  FunctionAnalyses FA(Ctx, f());
  EXPECT_TRUE(redoesExactly([&] {
    runLLVM(FA, [&](FunctionCopy &Copy) {
      M->addModuleFlag(llvm::Module::Max, "flag", 1);
      llvm::GlobalVariable *Far = M->getNamedGlobal("far");
      Copy.watch(*Far);
      Far->setSection("elsewhere");
      Far->setInitializer(llvm::ConstantInt::get(Far->getValueType(), 5));
    });
    EXPECT_THAT(print(), HasSubstr("i8 5, section \"elsewhere\""));
    EXPECT_TRUE(M->getModuleFlag("flag"));
  }));
}

TEST_F(RunLLVMTest, ConstantsThatOnlyTheOriginalOrTheLogUsesSurvive) {
  parse(R"(
@g = global [4 x i32] zeroinitializer
define void @f() {
  %x = load i32, ptr getelementptr (i32, ptr @g, i64 1)
  %y = load i32, ptr getelementptr (i32, ptr @g, i64 2)
  ret void
})");
  FunctionAnalyses FA(Ctx, f());
  EXPECT_TRUE(redoesExactly([&] {
    get("x")->eraseFromParent();
    runLLVM(FA, [&](FunctionCopy &Copy) {
      named(Copy.getFunction(), "y")->eraseFromParent();
      M->getNamedGlobal("g")->removeDeadConstantUsers();
    });
  }));
}

TEST_F(RunLLVMTest, MixesWithOwnEditsAndKeepsWrappers) {
  parse(CopyLoop);
  FunctionAnalyses FA(Ctx, f());
  Instruction *X = get("x"), *Zero = get("zero"), *More = get("more");
  BasicBlock *Header = block("loop");
  const Loop *L = *FA.getLoopInfo().begin();
  EXPECT_TRUE(redoesExactly([&] {
    X->setName("element");
    llvm::Value *Count = nullptr, *Element = nullptr;
    EXPECT_TRUE(runLLVM(FA, [&](FunctionCopy &Copy) {
      EXPECT_EQ(Copy.get(L)->getHeader(), Copy.get(Header->getLLVM()));
      EXPECT_EQ(Copy.get(X->getLLVM())->getName(), "element");
      Copy.handBack(Copy.get(X->getLLVM()), Element);
      Copy.get(Zero->getLLVM())->eraseFromParent();
      Copy.handBack(
          expandTripCount(Copy.getFunction(), Copy.getAnalysisManager()),
          Count);
    }));
    EXPECT_EQ(Element, X->getLLVM());
    EXPECT_EQ(X->getParent(), Header);
    EXPECT_TRUE(Zero->isErased());
    More->setOperand(1, Ctx.wrap(Count));
    EXPECT_FALSE(FA.hasChangedCFG());
    EXPECT_TRUE(runLLVM(FA, "loop-unroll<runtime>,break-crit-edges"));
    EXPECT_TRUE(FA.hasChangedCFG());
    EXPECT_TRUE(FA.getDomTree().verify());
    EXPECT_TRUE(verifies());
  }));
  EXPECT_EQ(get("zero"), Zero);
  EXPECT_EQ(*FA.getLoopInfo().begin(), L);
}

TEST_F(RunLLVMTest, ListenersAndPricesSeeOnlyTheDifference) {
  struct Ear : Listener {
    using Listener::Listener;
    void didChange(const Change &C) override {
      Heard.emplace_back(C.What, C.Subject->getName());
    }
    std::vector<std::pair<Change::Kind, std::string>> Heard;
  };
  parse(CopyLoop);
  FunctionAnalyses FA(Ctx, f());
  CostModel Costs(FA);
  InstructionCost Before = Costs.getFunctionCost();
  Ear Changes(Ctx);
  Transaction T(Ctx);
  EXPECT_FALSE(runLLVM(FA, "verify"));
  EXPECT_TRUE(Ctx.getTracker().empty());
  runLLVM(FA, [](FunctionCopy &Copy) {
    llvm::Function &F = Copy.getFunction();
    named(F, "zero")->eraseFromParent();
    named(F, "more")->moveAfter(named(F, "i"));
    named(F, "more")->setOperand(0, named(F, "i"));
    named(F, "next")->dropPoisonGeneratingFlags();
  });
  using testing::Pair;
  EXPECT_THAT(Changes.Heard,
              testing::UnorderedElementsAre(Pair(Change::Erase, "zero"),
                                            Pair(Change::Move, "more"),
                                            Pair(Change::SetOperand, "more"),
                                            Pair(Change::Update, "next")));
  EXPECT_LT(Costs.getFunctionCost(), Before);
  EXPECT_LT(Costs.getChangeSince(T.getCheckpoint()).getDelta(), 0);
}

TEST_F(RunLLVMTest, HandlesFollowAReplacementAtTheAccept) {
  parse(CopyLoop);
  FunctionAnalyses FA(Ctx, f());
  WeakTrackingVH Last(getLLVM("last"));
  Transaction T(Ctx);
  runLLVM(FA, "instsimplify");
  EXPECT_EQ(Last->getName(), "last");
  T.accept();
  EXPECT_EQ(Last, getLLVM("x"));
}

TEST_F(RunLLVMTest, TheManagerKeepsItsResults) {
  parse(CopyLoop);
  Managers Host;
  LoopInfo *Loops = &Host.FAM.getResult<LoopAnalysis>(f());
  auto *Summary = &Host.MAM.getResult<ProfileSummaryAnalysis>(*M);
  FunctionAnalyses FA(Ctx, f(), Host.FAM);
  Transaction T(Ctx);
  runLLVM(FA, [&](FunctionCopy &Copy) {
    EXPECT_NE(&Copy.getResult<LoopAnalysis>(), Loops);
    EXPECT_EQ(Copy.getResult<ModuleAnalysisManagerFunctionProxy>()
                  .getCachedResult<ProfileSummaryAnalysis>(*M),
              Summary);
    Copy.run("loop(indvars),simplifycfg");
  });
  T.revert();
  EXPECT_EQ(Host.FAM.getCachedResult<LoopAnalysis>(f()), Loops);
}

TEST_F(RunLLVMTest, NestsWithAContextOfItsOwn) {
  parse(CopyLoop);
  check([](llvm::Function &F, FunctionAnalysisManager &FAM) {
    Context Inner(F.getContext());
    FunctionAnalyses FA(Inner, F, FAM);
    Transaction T(Inner);
    Inner.wrap(named(F, "zero"))->eraseFromParent();
    runLLVM(FA, [](FunctionCopy &Copy) {
      unrollBy4(Copy.getFunction(), Copy.getAnalysisManager());
    });
    T.accept();
  });
  EXPECT_THAT(print(), HasSubstr("%x.3 = load"));
}

TEST_F(RunLLVMTest, AnOpenBuilderScopeDoesNotTakeDeclarationsTwice) {
  parse(CopyLoop);
  FunctionAnalyses FA(Ctx, f());
  EXPECT_TRUE(redoesExactly([&] {
    IRBuilderScope B(Ctx, get("x"));
    B->CreateFreeze(f().getArg(2), "before");
    runLLVM(FA, [](FunctionCopy &Copy) {
      expandTripCount(Copy.getFunction(), Copy.getAnalysisManager());
    });
    B->CreateFreeze(f().getArg(2), "after");
  }));
}

TEST_F(RunLLVMTest, RemarksWaitForTheOutermostAccept) {
  struct Collector : DiagnosticHandler {
    bool handleDiagnostics(const DiagnosticInfo &DI) override {
      Messages.push_back(cast<DiagnosticInfoOptimizationBase>(DI).getMsg());
      return true;
    }
    bool isPassedOptRemarkEnabled(StringRef) const override { return true; }
    bool isAnyRemarkEnabled() const override { return true; }
    std::vector<std::string> Messages;
  };
  auto Handler = std::make_unique<Collector>();
  std::vector<std::string> &Messages = Handler->Messages;
  LLVMCtx.setDiagnosticHandler(std::move(Handler), /*RespectFilters=*/true);
  parse(CopyLoop);
  FunctionAnalyses FA(Ctx, f());
  auto Unroll = [](FunctionCopy &Copy) {
    unrollBy4(Copy.getFunction(), Copy.getAnalysisManager());
  };
  EXPECT_TRUE(redoesExactly([&] { runLLVM(FA, Unroll); }));
  Transaction T(Ctx);
  runLLVM(FA, Unroll);
  EXPECT_THAT(Messages, testing::IsEmpty());
  T.accept();
  // The filter is as it was, so this one is not passed on.
  LLVMCtx.diagnose(OptimizationRemarkMissed("pass", "Name", &f()));
  EXPECT_THAT(Messages, testing::ElementsAre(HasSubstr("factor of 4")));
}

TEST_F(RunLLVMTest, RefusesWhatCannotBeUndone) {
  parse(crowded(std::string(Recursive) + "\ndeclare void @spare()"));
  llvm::Function *Other = M->getFunction("other");
  EXPECT_MISUSE(run([&](FunctionCopy &Copy) {
                  Copy.watch(*Other);
                  Other->eraseFromParent();
                }),
                "deleted 'other' outside the function");
  EXPECT_MISUSE(
      run([&](FunctionCopy &) { M->getFunction("spare")->eraseFromParent(); }),
      "deleted a global");
  EXPECT_MISUSE(run([&](FunctionCopy &) { f().replaceAllUsesWith(Other); }),
                "replaced 'f'");
  EXPECT_MISUSE(run([&](FunctionCopy &) { f().setName("g"); }),
                "renamed a global to 'g'");
  EXPECT_MISUSE(run([&](FunctionCopy &) {
                  ValueToValueMapTy Map;
                  CloneFunction(Other, Map);
                }),
                "defined the function 'other.1'");
  EXPECT_MISUSE(run([&](FunctionCopy &) { M->getOrInsertComdat("group"); }),
                "changed the aliases, comdats");
}

TEST_F(RunLLVMTest, NamesTheMistakesOfItsCode) {
  parse(CopyLoop);
  FunctionAnalyses FA(Ctx, f());
  Instruction *Zero = get("zero");
  auto Run = [&](function_ref<void(FunctionCopy &)> Code) {
    runLLVM(FA, Code);
  };
  EXPECT_MISUSE(Run([&](FunctionCopy &) { Zero->eraseFromParent(); }),
                "edited through the Context");
  EXPECT_MISUSE(Run([&](FunctionCopy &) { Ctx.save(); }), "inside runLLVM");
  EXPECT_MISUSE(Run([&](FunctionCopy &) { FA.getDomTree(); }),
                "asked FunctionAnalyses");
  EXPECT_MISUSE(Run([&](FunctionCopy &) { get("x"); }), "wrapped a value");
  EXPECT_MISUSE(Run([&](FunctionCopy &Copy) { Copy.get(getLLVM("x")); }),
                "needs a value that was in the function");
  EXPECT_MISUSE(Run([&](FunctionCopy &) {
                  getLLVM("more")->setOperand(1, Zero->getLLVM());
                }),
                "use a value of the original");
  EXPECT_MISUSE(
      Run([&](FunctionCopy &) { f().back().back().eraseFromParent(); }),
      "without a terminator");
  EXPECT_MISUSE(runLLVM(FA, "no-such-pass"), "cannot run 'no-such-pass'");
  Transaction T(Ctx);
  get("x")->removeFromParent();
  EXPECT_MISUSE(runLLVM(FA, "dce"), "needs valid IR");
}

} // namespace
} // namespace llvm::sandboxir
