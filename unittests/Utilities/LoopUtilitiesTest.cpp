//===- LoopUtilitiesTest.cpp - SSA repair, cloning and loop forms ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each utility runs on random control flow, irreducible and unreachable parts
// included. The result must verify, revert exactly, compute what it did before,
// and satisfy LLVM's own utility or predicate.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/CFG.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "sandboxir/Utilities/Cloning.h"
#include "sandboxir/Utilities/LoopForms.h"
#include "sandboxir/Utilities/SSARepair.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"
#include <random>

namespace llvm::sandboxir {
namespace {

constexpr unsigned NumBlocks = 8;

/// A function whose blocks add up two variables, and hand them to @visit, whose
/// result picks the successor.
std::string makeRandomFunction(unsigned Seed) {
  std::mt19937 Random(Seed);
  std::string IR;
  raw_string_ostream OS(IR);
  OS << "declare i32 @visit(i32)\ndefine void @f() {\nentry:\n"
        "%v0 = alloca i32\n%v1 = alloca i32\n"
        "store i32 1, ptr %v0\nstore i32 2, ptr %v1\nbr label %b0\n";
  for (unsigned B = 0; B < NumBlocks; ++B) {
    auto Variable = [&] { return Random() % 2; };
    OS << formatv("b{0}:\n%in{0} = load i32, ptr %v{1}\n", B, Variable())
       << formatv("%sum{0} = add i32 %in{0}, {1}\n", B, 1 + Random() % 1000)
       << formatv("%way{0} = call i32 @visit(i32 %sum{0})\n", B);
    if (Random() % 2)
      OS << formatv("store i32 %sum{0}, ptr %v{1}\n", B, Variable());
    OS << formatv("switch i32 %way{0}, label %b{1} [", B,
                  B + 1 + Random() % 8 / 7 * (B + 1 < NumBlocks));
    for (unsigned Case = Random() % 3; Case != 0; --Case)
      OS << formatv(" i32 {0}, label %b{1}", Case, Random() % (NumBlocks + 1));
    OS << "]\n";
  }
  OS << "b" << NumBlocks << ":\nret void\n}\n";

  PlainModule P(IR);
  DominatorTree DT(*P.M->getFunction("f"));
  PromoteMemToReg(
      {P.get<llvm::AllocaInst>("v0"), P.get<llvm::AllocaInst>("v1")}, DT);
  IR.clear();
  OS << *P.M;
  return IR;
}

/// The arguments that @visit receives on some random walks through \p F.
std::vector<uint32_t> trace(llvm::Function &F) {
  std::mt19937 Random(0);
  std::vector<uint32_t> Seen;
  DenseMap<llvm::Value *, uint32_t> Values;
  auto Read = [&](llvm::Value *V) -> uint32_t {
    auto *C = dyn_cast<llvm::ConstantInt>(V);
    return C ? C->getZExtValue() : Values.lookup(V);
  };
  llvm::BasicBlock *From = nullptr, *BB = &F.getEntryBlock();
  while (Seen.size() < 300) {
    SmallVector<uint32_t> Incoming;
    for (llvm::PHINode &Phi : BB->phis())
      Incoming.push_back(Read(Phi.getIncomingValueForBlock(From)));
    for (auto [Phi, V] : zip(BB->phis(), Incoming))
      Values[&Phi] = V;
    for (llvm::Instruction &I : *BB) {
      if (isa<llvm::BinaryOperator>(I)) {
        uint32_t Sum = Read(I.getOperand(0)) + Read(I.getOperand(1));
        Values[&I] = Sum;
      } else if (isa<llvm::CallInst>(I)) {
        Seen.push_back(Read(I.getOperand(0)));
      }
    }
    llvm::Instruction *Branch = BB->getTerminator();
    unsigned N = Branch->getNumSuccessors();
    From = BB;
    BB = N == 0 ? &F.getEntryBlock()
                : Branch->getSuccessor(N == 1 ? 0 : Random() % N);
  }
  return Seen;
}

size_t countPHIs(llvm::Function &F) {
  return count_if(instructions(F), IsaPred<llvm::PHINode>);
}

struct LoopUtilitiesTest : SandboxTest {
  /// Runs \p Edit on random functions, of which it must change many.
  void checkOnRandomFunctions(function_ref<void(FunctionAnalyses &)> Edit) {
    constexpr unsigned NumSeeds = 60;
    unsigned NumChanged = 0;
    for (unsigned Seed = 0; Seed < NumSeeds && !HasFailure(); ++Seed) {
      Source = makeRandomFunction(Seed);
      SCOPED_TRACE(Source);
      llvm::Function &F = *parse(Source).getFunction("f");
      std::vector<uint32_t> Expected = trace(F);
      FunctionAnalyses FA(Ctx, F);
      Snapshot Before(*M);
      Transaction T(Ctx);
      Edit(FA);
      ASSERT_TRUE(verifies());
      EXPECT_EQ(trace(F), Expected);
      NumChanged += FA.hasChanged();
      T.revert();
      EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
    }
    EXPECT_GT(NumChanged, NumSeeds / 3);
  }

  static void closeAllLoops(FunctionAnalyses &FA) {
    for (Loop *L : FA.getLoopInfo())
      formLCSSA(FA, *L);
  }

  static void expectClosed(FunctionAnalyses &FA, const Loop &L) {
    EXPECT_TRUE(L.isRecursivelyLCSSAForm(FA.getDomTree(), FA.getLoopInfo()));
  }

  /// Gives \p Pred a copy of \p BB, and repairs the values of \p BB.
  static void duplicateTail(BasicBlock *Pred, BasicBlock *BB) {
    CloneMap Map;
    BasicBlock *Copy = cloneBlock(BB, Map, ".copy");
    Map.erase(BB);
    for (Instruction &I : *Copy)
      if (!isa<PHINode>(I))
        remapInstruction(&I, Map);
    for (PHINode &Phi : Copy->phis())
      Phi.removeIncomingValueIf(
          [&](unsigned N) { return Phi.getIncomingBlock(N) != Pred; });
    for (BasicBlock *Succ : successors(Copy))
      for (PHINode &Phi : Succ->phis())
        Phi.addIncoming(Phi.getIncomingValueForBlock(BB), Copy);
    for (PHINode &Phi : BB->phis())
      Phi.removeIncomingValueIf(
          [&](unsigned N) { return Phi.getIncomingBlock(N) == Pred; });
    Pred->getTerminator()->replaceSuccessorWith(BB, Copy);
    for (Instruction *I : to_vector(make_pointer_range(*BB)))
      repairSSA(I, cast<Instruction>(Map[I]));
  }

  std::string Source;
};

TEST_F(LoopUtilitiesTest, RepairPlacesThePHIsOfSSAUpdater) {
  for (unsigned Seed = 0; Seed < 30; ++Seed) {
    parse(makeRandomFunction(Seed));
    EXPECT_TRUE(acceptsAs(
        [&] {
          SSARepair Repair(value("sum0")->getType(), "v");
          for (StringRef Name : {"sum0", "sum2", "sum5"})
            Repair.addDefinition(get(Name)->getParent(), value(Name));
          get("way7")->setOperand(0, Repair.getValueAtEnd(block("b6")));
          get("way4")->setOperand(0, Repair.getValueAtEnd(block("b4")));
        },
        [](PlainModule &P) {
          SSAUpdater Updater;
          Updater.Initialize(P.get("sum0")->getType(), "v");
          for (StringRef Name : {"sum0", "sum2", "sum5"})
            Updater.AddAvailableValue(P.get(Name)->getParent(), P.get(Name));
          P.get("way7")->setOperand(
              0, Updater.GetValueAtEndOfBlock(P.block("b6")));
          P.get("way4")->setOperand(
              0, Updater.GetValueAtEndOfBlock(P.block("b4")));
        },
        Likeness::Content));
  }
}

TEST_F(LoopUtilitiesTest, RepairMendsTailDuplication) {
  checkOnRandomFunctions([&](FunctionAnalyses &) {
    for (StringRef Name : {"b2", "b5"}) {
      BasicBlock *BB = block(Name);
      if (!pred_empty(BB) && !BB->getUniquePredecessor() &&
          !is_contained(predecessors(BB), BB))
        duplicateTail(*predecessors(BB).begin(), BB);
    }
  });
}

TEST_F(LoopUtilitiesTest, SimplifiedLoopsSatisfyLLVM) {
  checkOnRandomFunctions([](FunctionAnalyses &FA) {
    bool Changed = simplifyLoops(FA);
    EXPECT_EQ(Changed, FA.hasChanged());
    for (Loop *L : FA.getLoopInfo().getLoopsInPreorder())
      EXPECT_TRUE(L->isLoopSimplifyForm());
    EXPECT_FALSE(simplifyLoops(FA));
  });
}

TEST_F(LoopUtilitiesTest, LCSSATakesNoMorePHIsThanLLVMs) {
  checkOnRandomFunctions([&](FunctionAnalyses &FA) {
    closeAllLoops(FA);
    for (Loop *L : FA.getLoopInfo()) {
      expectClosed(FA, *L);
      EXPECT_FALSE(formLCSSA(FA, *L));
    }
    EXPECT_FALSE(FA.hasChangedCFG());

    PlainModule P(Source);
    DominatorTree DT(*P.M->getFunction("f"));
    LoopInfo LI(DT);
    for (Loop *L : LI)
      formLCSSARecursively(*L, DT, &LI, nullptr);
    EXPECT_LE(countPHIs(FA.getLLVMFunction()),
              countPHIs(*P.M->getFunction("f")));
  });
}

TEST_F(LoopUtilitiesTest, DedicatedExitsKeepLCSSA) {
  checkOnRandomFunctions([&](FunctionAnalyses &FA) {
    closeAllLoops(FA);
    if (FA.getLoopInfo().empty())
      return;
    const Loop *L = FA.getLoopInfo().getLoopsInPreorder().back();
    llvm::BasicBlock *Header = L->getHeader();
    formDedicatedExits(Ctx, *L);
    L = FA.getLoopInfo().getLoopFor(Header);
    EXPECT_TRUE(L->hasDedicatedExits());
    expectClosed(FA, *L->getOutermostLoop());
  });
}

TEST_F(LoopUtilitiesTest, AClonedLoopCanStandInForTheOriginal) {
  checkOnRandomFunctions([&](FunctionAnalyses &FA) {
    simplifyLoops(FA);
    closeAllLoops(FA);
    if (FA.getLoopInfo().empty())
      return;
    const Loop &L = **FA.getLoopInfo().begin();
    BasicBlock *Preheader = Ctx.wrap(L.getLoopPreheader());
    BasicBlock *Header = Ctx.wrap(L.getHeader());
    CloneMap Map;
    BasicBlock *NewPreheader = cloneLoop(Ctx, L, Map, ".copy");
    ASSERT_EQ(NewPreheader, Map.lookup(Preheader));
    Preheader->getTerminator()->eraseFromParent();
    BranchInst::create(NewPreheader, Header,
                       Ctx.wrap(llvm::ConstantInt::getTrue(LLVMCtx)), Preheader,
                       Ctx);
    EXPECT_TRUE(verifies());

    // The trace must not see a new choice.
    Preheader->getTerminator()->eraseFromParent();
    BranchInst::create(NewPreheader, Preheader, Ctx);
    for (PHINode &Phi : Header->phis())
      Phi.removeIncomingValue(Preheader);
  });
}

constexpr StringLiteral WithDebugRecords = R"(
define i32 @f(i1 %c) !dbg !3 {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ], [ %next, %side ]
  %next = add i32 %i, 1
    #dbg_value(!DIArgList(i32 %i, i32 %next), !4, !DIExpression(
        DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !5)
  br i1 %c, label %loop, label %side, !llvm.loop !6
side:
  br i1 %c, label %loop, label %exit, !llvm.loop !6
exit:
    #dbg_value(i32 %next, !4, !DIExpression(), !5)
    #dbg_value(i32 %i, !4, !DIExpression(), !5)
  ret i32 %next
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, unit: !0,
                            spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = distinct !{!6}
)";

TEST_F(LoopUtilitiesTest, ClonedBlocksEqualLLVMs) {
  parse(WithDebugRecords);
  auto Clone = [&] {
    CloneMap Map;
    cloneBlocks({block("loop"), block("side")}, Map, ".copy");
  };
  EXPECT_TRUE(redoesExactly(Clone));
  EXPECT_TRUE(acceptsAs(
      Clone,
      [](PlainModule &P) {
        ValueToValueMapTy Map;
        SmallVector<llvm::BasicBlock *> Copies;
        for (llvm::BasicBlock *BB : {P.block("loop"), P.block("side")}) {
          Copies.push_back(CloneBasicBlock(BB, Map, ".copy", BB->getParent()));
          Map[BB] = Copies.back();
        }
        remapInstructionsInBlocks(Copies, Map);
      },
      Likeness::Content));
}

TEST_F(LoopUtilitiesTest, ACopyHasItsOwnNoAliasScopes) {
  FunctionAnalyses FA(Ctx, *parse(R"(
define void @f(ptr %p, ptr %q, i1 %c) {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !{!2})
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %x, %body ]
  call void @llvm.experimental.noalias.scope.decl(metadata !{!1})
  br label %body
body:
  %x = load i32, ptr %p, !alias.scope !{!1, !2}
  %y = load i32, ptr %q, !noalias !{!1}
  br i1 %c, label %loop, label %exit
exit:
  ret void
}
!0 = distinct !{!0}
!1 = distinct !{!1, !0, !"inner"}
!2 = distinct !{!2, !0, !"outer"}
)")
                                .getFunction("f"));
  MDNode *Old = get("x")->getMetadata(LLVMContext::MD_alias_scope);
  SmallPtrSet<Metadata *, 4> Seen = {Old->getOperand(0)};
  CloneMap Map;
  auto ExpectNewScope = [&] {
    auto GetCopy = [&](Instruction *I) {
      return cast<Instruction>(Map.lookup(I));
    };
    auto *Declared = cast<MDNode>(
        cast<MetadataAsValue>(GetCopy(after("i"))->getOperand(0)->getLLVM())
            ->getMetadata());
    auto *Scope = cast<MDNode>(Declared->getOperand(0));
    EXPECT_TRUE(Seen.insert(Scope).second);
    EXPECT_EQ(AliasScopeNode(Scope).getDomain(),
              AliasScopeNode(cast<MDNode>(Old->getOperand(0))).getDomain());
    EXPECT_EQ(GetCopy(get("y"))->getMetadata(LLVMContext::MD_noalias),
              Declared);
    // What is declared outside the copy stays.
    EXPECT_EQ(GetCopy(get("x"))->getMetadata(LLVMContext::MD_alias_scope),
              MDNode::get(LLVMCtx, {Scope, Old->getOperand(1)}));
    EXPECT_EQ(get("x")->getMetadata(LLVMContext::MD_alias_scope), Old);
  };

  EXPECT_TRUE(redoesExactly([&] {
    CloneMap Scratch;
    cloneBlocks({block("loop"), block("body")}, Scratch, ".copy");
  }));
  cloneLoop(Ctx, **FA.getLoopInfo().begin(), Map, ".loop");
  ExpectNewScope();
  cloneBlocks({block("body"), block("loop")}, Map, ".blocks");
  ExpectNewScope();
  for (BasicBlock *Copy : {cloneBlock(block("loop"), Map, ".one"),
                           cloneBlock(block("body"), Map, ".one")})
    for (Instruction &I : *Copy)
      remapInstruction(&I, Map);
  ExpectNewScope();
}

TEST_F(LoopUtilitiesTest, DebugRecordsFollowPHIsButCauseNone) {
  FunctionAnalyses FA(Ctx, *parse(WithDebugRecords).getFunction("f"));
  closeAllLoops(FA);
  EXPECT_THAT(print(), testing::HasSubstr("#dbg_value(i32 %next.lcssa,"));
  EXPECT_THAT(print(), testing::HasSubstr("#dbg_value(i32 %i,"));
  EXPECT_EQ(countPHIs(FA.getLLVMFunction()), 2U);

  CloneMap Map;
  cloneLoop(Ctx, **FA.getLoopInfo().begin(), Map, ".copy");
  EXPECT_THAT(print(), testing::HasSubstr("#dbg_value(i32 poison,"));
}

TEST_F(LoopUtilitiesTest, RepairRedirectsDebugRecords) {
  parse(WithDebugRecords);
  Instruction *Copy = get("next")->clone();
  Copy->insertBefore(terminator("side"));
  Copy->setName("copy");
  repairSSA(get("next"), Copy);
  EXPECT_THAT(print(), testing::HasSubstr("#dbg_value(i32 %copy,"));
  EXPECT_THAT(print(), testing::HasSubstr("(i32 %i, i32 %next)"));
  EXPECT_EQ(terminator("exit")->getOperand(0), Copy);
}

TEST_F(LoopUtilitiesTest, ANewLatchTakesTheLoopMetadata) {
  FunctionAnalyses FA(Ctx, *parse(WithDebugRecords).getFunction("f"));
  MDNode *LoopID = terminator("side")->getMetadata(LLVMContext::MD_loop);
  BasicBlock *Latch = getOrInsertLatch(Ctx, **FA.getLoopInfo().begin());
  EXPECT_EQ(Latch->getTerminator()->getMetadata(LLVMContext::MD_loop), LoopID);
  EXPECT_FALSE(terminator("side")->hasMetadata(LLVMContext::MD_loop));
}

TEST_F(LoopUtilitiesTest, AnExitThatIsABackEdgeKeepsItsMetadata) {
  parse(R"(
define void @f(i1 %c) {
entry:
  br label %outer
outer:
  br label %inner
inner:
  br i1 %c, label %outer, label %rest, !llvm.loop !0
rest:
  br label %inner
}
!0 = distinct !{!0})");
  FunctionAnalyses FA(Ctx, *function("f"));
  MDNode *LoopID = terminator("inner")->getMetadata(LLVMContext::MD_loop);
  EXPECT_TRUE(simplifyLoops(FA));
  EXPECT_EQ((*FA.getLoopInfo().begin())->getLoopID(), LoopID);
}

TEST_F(LoopUtilitiesTest, NoPHIJoinsTokens) {
  parse(R"(
define void @f(i1 %c) {
entry:
  br label %loop
loop:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  br i1 %c, label %loop, label %exit
exit:
  call i1 @llvm.coro.alloc(token %id)
  ret void
})");
  FunctionAnalyses FA(Ctx, *function("f"));
  CloneMap Map;
  EXPECT_EQ(cloneLoop(Ctx, **FA.getLoopInfo().begin(), Map), nullptr);
  EXPECT_FALSE(FA.hasChanged());

  SSARepair Repair(get("id")->getType());
  Repair.addDefinition(block("entry"), Ctx.wrap(llvm::ConstantTokenNone::get(
                                           Ctx.getLLVMContext())));
  Repair.addDefinition(block("loop"), get("id"));
  EXPECT_DEATH(Repair.getValueAtStart(block("loop")), "no PHI can join");
}

TEST_F(LoopUtilitiesTest, MisuseIsNamed) {
  FunctionAnalyses FA(Ctx, *parse(WithDebugRecords).getFunction("f"));
  CloneMap Map;
  EXPECT_DEATH(cloneBlock(nullptr, Map), "a null pointer");
  EXPECT_DEATH(remapInstruction(nullptr, Map), "a null pointer");
  EXPECT_DEATH(formLCSSAForInstructions(FA, get("next")->clone()),
               "not in the function");
  EXPECT_DEATH(SSARepair(nullptr), "the type is null");
  EXPECT_DEATH(SSARepair(get("i")->getType()).getValueAtEnd(nullptr), "null");
  EXPECT_DEATH(repairSSA(get("next"), {nullptr}), "a null pointer");
}

TEST_F(LoopUtilitiesTest, AnIndirectBranchGetsNoPreheader) {
  parse(R"(
define void @f(ptr %to) {
entry:
  indirectbr ptr %to, [label %loop, label %exit]
loop:
  br label %loop
exit:
  ret void
})");
  FunctionAnalyses FA(Ctx, *function("f"));
  const Loop &L = **FA.getLoopInfo().begin();
  CloneMap Map;
  EXPECT_EQ(getOrInsertPreheader(Ctx, L), nullptr);
  EXPECT_EQ(cloneLoop(Ctx, L, Map), nullptr);
  EXPECT_FALSE(FA.hasChanged());
}

} // namespace
} // namespace llvm::sandboxir
