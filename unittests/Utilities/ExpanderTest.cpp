//===- ExpanderTest.cpp - The SCEV expander -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Expander.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Module.h"
#include <random>

using namespace llvm;
using sandboxir::Expander;
using testing::ContainsRegex;
using testing::HasSubstr;

namespace {

constexpr const char *Nest = R"(
define void @f(i64 %a, i64 %b, i32 %n, ptr %p, i1 %c) {
entry:
  %flagged = add nsw i64 %a, %b
  %element = getelementptr inbounds i32, ptr %p, i64 %a
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ %a, %outer ], [ %j.next, %inner ]
  %loaded = load i64, ptr %p
  %j.next = add nuw i64 %j, 2
  br i1 %c, label %inner, label %latch
latch:
  %i.next = add i64 %i, 1
  br i1 %c, label %outer, label %exit
exit:
  %quotient = udiv i64 %a, %b
  ret void
})";

struct ExpanderTest : sandboxir::SandboxTest {
  void SetUp() override {
    FA.emplace(Ctx, *parse(Nest).getFunction("f"));
    SE = &FA->getSE();
    A = scev("a");
    B = scev("b");
  }

  const SCEV *scev(StringRef Name) { return SE->getSCEV(getLLVM<Value>(Name)); }
  const SCEV *number(int64_t N) {
    return SE->getConstant(A->getType(), N, true);
  }
  Loop *loop(StringRef Header) {
    return FA->getLoopInfo().getLoopFor(getLLVM<BasicBlock>(Header));
  }
  const SCEV *recurrence(SmallVector<const SCEV *, 4> Ops, StringRef Header) {
    return SE->getAddRecExpr(Ops, loop(Header), SCEV::FlagAnyWrap);
  }
  /// Expands \p S at the end of \p Block.
  Value *expand(const SCEV *S, StringRef Block, bool PreserveLCSSA = false) {
    sandboxir::Value *V =
        Expander(*FA, *SE, {PreserveLCSSA}).expand(S, terminator(Block));
    return V ? V->getLLVM() : nullptr;
  }
  static StringRef blockOf(Value *V) {
    return cast<Instruction>(V)->getParent()->getName();
  }
  /// Without the no-wrap flags, which differ with what an instance has seen.
  static std::string spell(const SCEV *S) {
    std::string Text;
    raw_string_ostream(Text) << *S;
    for (StringRef Flag : {"<nuw>", "<nsw>", "<nw>"})
      for (size_t At; (At = Text.find(Flag)) != std::string::npos;)
        Text.erase(At, Flag.size());
    return Text;
  }

  std::optional<sandboxir::FunctionAnalyses> FA;
  ScalarEvolution *SE = nullptr;
  const SCEV *A = nullptr, *B = nullptr;
};

TEST_F(ExpanderTest, EachKindIsRecognizedAgainAndRevertsExactly) {
  Type *I64 = A->getType();
  const SCEV *N = scev("n"), *P = scev("p");
  for (const SCEV *S : {
           SE->getVScale(I64),
           SE->getTruncateExpr(A, N->getType()),
           SE->getZeroExtendExpr(N, I64),
           SE->getSignExtendExpr(N, I64),
           SE->getPtrToIntExpr(P, I64),
           SE->getMinusSCEV(number(7), A),
           SE->getAddExpr(P, SE->getMulExpr(number(-12), B), number(5)),
           SE->getMulExpr(number(3), A, B),
           SE->getUDivExpr(A, number(8)),
           SE->getUDivExpr(A, number(7)),
           SE->getUMaxExpr(A, B),
           SE->getSMaxExpr(A, number(1)),
           SE->getUMinExpr(A, B),
           SE->getSMinExpr(A, B),
           recurrence({P, B}, "inner"),
           recurrence({A, number(1), number(2)}, "inner"),
           recurrence({recurrence({B, number(5)}, "outer"), A}, "inner"),
       }) {
    std::string Wanted = spell(S);
    EXPECT_TRUE(revertsExactly([&] {
      Value *V = expand(S, "inner");
      ASSERT_NE(V, nullptr) << Wanted;
      EXPECT_TRUE(verifies());
      EXPECT_EQ(spell(FA->getSE().getSCEV(V)), Wanted);
    })) << Wanted;
  }
}

TEST_F(ExpanderTest, ASequentialMinimumFreezesLaterOperands) {
  expand(SE->getUMinExpr(A, B, /*Sequential=*/true), "entry");
  EXPECT_THAT(print(), HasSubstr("%0 = freeze i64 %b"));
  EXPECT_THAT(print(), HasSubstr("@llvm.umin.i64(i64 %a, i64 %0)"));
}

TEST_F(ExpanderTest, PartialSumsLeaveTheLoopsThatTheyDoNotVaryIn) {
  SmallVector<const SCEV *, 4> Terms = {
      scev("loaded"), SE->getUnknown(getLLVM("i")), B, number(9)};
  auto *Sum = cast<Instruction>(expand(SE->getAddExpr(Terms), "inner"));
  auto *Outer = cast<Instruction>(Sum->getOperand(0));
  EXPECT_EQ(blockOf(Sum), "inner");
  EXPECT_EQ(blockOf(Outer), "outer");
  EXPECT_EQ(blockOf(Outer->getOperand(0)), "entry");
}

TEST_F(ExpanderTest, AReusedValueLosesItsPoisonFlags) {
  const SCEV *Element = scev("element"), *J = scev("j");
  const SCEV *Sum = SE->getAddExpr(A, B);
  EXPECT_TRUE(revertsExactly([&] {
    EXPECT_EQ(expand(Sum, "exit"), getLLVM("flagged"));
    EXPECT_EQ(expand(Element, "exit"), getLLVM("element"));
    EXPECT_EQ(expand(J, "inner"), getLLVM("j"));
    for (StringRef Name : {"flagged", "element", "j.next"})
      EXPECT_FALSE(get(Name)->hasPoisonGeneratingFlags()) << Name.str();
  }));
}

TEST_F(ExpanderTest, AValueThatDoesNotDominateIsNotReused) {
  const SCEV *Next = scev("i.next");
  EXPECT_NE(expand(Next, "outer"), getLLVM("i.next"));
  EXPECT_TRUE(verifies());
}

TEST_F(ExpanderTest, RefusesWithoutAnEdit) {
  const SCEV *Huge = A;
  while (Huge->getExpressionSize() <= Expander::MaxExpressionSize)
    Huge = SE->getUDivExpr(SE->getAddExpr(Huge, B), number(3));
  std::string Before = print();
  for (const SCEV *S : {scev("quotient"), scev("loaded"), scev("j"), Huge,
                        SE->getAddExpr(SE->getMulExpr(A, B), scev("quotient")),
                        SE->getCouldNotCompute()}) {
    EXPECT_FALSE(Expander(*FA, *SE).canExpand(S, terminator("entry")));
    EXPECT_EQ(expand(S, "entry"), nullptr);
  }
  EXPECT_EQ(print(), Before);
}

TEST_F(ExpanderTest, ADivisionThatWasMadeAnywayIsReused) {
  EXPECT_EQ(expand(scev("quotient"), "exit"), getLLVM("quotient"));
}

TEST_F(ExpanderTest, ADivisorThatMayBePoisonIsFrozenAndNotHoisted) {
  Value *V = expand(SE->getUDivExpr(A, SE->getUMaxExpr(B, number(1))), "inner");
  EXPECT_EQ(blockOf(V), "inner");
  EXPECT_THAT(print(), ContainsRegex("%1 = freeze i64 %0\n"
                                     " *%2 = call i64 @llvm.umax.i64.i64 %1"));
}

TEST_F(ExpanderTest, KeepsLCSSAWhereAsked) {
  const SCEV *S = SE->getMulExpr(scev("loaded"), B), *J = scev("j");
  for (bool Preserve : {false, true}) {
    sandboxir::Transaction T(Ctx);
    expand(S, "exit", Preserve);
    EXPECT_EQ(blockOf(expand(J, "exit", Preserve)),
              Preserve ? "exit" : "inner");
    EXPECT_TRUE(verifies());
    EXPECT_EQ(loop("outer")->isRecursivelyLCSSAForm(FA->getDomTree(),
                                                    FA->getLoopInfo()),
              Preserve);
  }
}

TEST_F(ExpanderTest, OneExpanderServesSeveralAttempts) {
  const SCEV *S = recurrence({SE->getMulExpr(A, B), number(3)}, "inner");
  Expander E(*FA, *SE);
  for (int Round = 0; Round < 2; ++Round)
    EXPECT_TRUE(redoesExactly([&] {
      sandboxir::Value *V = E.expand(S, terminator("inner"));
      EXPECT_EQ(E.expand(S, terminator("inner")), V);
      EXPECT_EQ(SE->getExistingSCEV(V->getLLVM()), nullptr);
      EXPECT_TRUE(verifies());
    }));
}

TEST_F(ExpanderTest, ASubstituteHidesWhatIsKnownOfItsLeaf) {
  const SCEV *Sum = scev("flagged");
  const SCEV *Quotient = scev("quotient");
  Expander E(*FA, *SE);
  Expander::LeafMap Substitutes = {{cast<SCEVUnknown>(B), value("loaded")}};
  sandboxir::Instruction *End = terminator("exit");

  EXPECT_FALSE(E.canExpand(Sum, terminator("entry"), Substitutes));
  EXPECT_TRUE(E.canExpand(Quotient, End));
  EXPECT_FALSE(E.canExpand(Quotient, End, Substitutes));
  auto *New = cast<Instruction>(E.expand(Sum, End, Substitutes)->getLLVM());
  EXPECT_THAT(to_vector(New->operand_values()),
              testing::UnorderedElementsAre(getLLVM<Value>("a"),
                                            getLLVM<Value>("loaded")));
}

TEST_F(ExpanderTest, MisuseIsReported) {
  Expander E(*FA, *SE);
  sandboxir::Instruction *End = terminator("entry");
  EXPECT_DEATH(E.expand(nullptr, End), "the expression is null");
  EXPECT_DEATH(E.expand(A, End, {{cast<SCEVUnknown>(A), value("n")}}),
               "another type than its leaf");
  EXPECT_DEATH(E.emitPtrAdd(value("p"), value("i"), End), "does not dominate");
  EXPECT_DEATH(E.emitPtrAdd(value("p"), nullptr, End), "null");
  EXPECT_DEATH(E.emitBinary(Instruction::FAdd, value("a"), value("b"), End),
               "an integer operation");
  EXPECT_DEATH(E.expand(A, get("i")), "no code may precede a PHI");
  EXPECT_DEATH(E.emitBinary(Instruction::Add, value("a"), value("n"),
                            terminator("exit")),
               "two integers of one type");
}

Constant *evaluate(Value *V, const DenseMap<Value *, Constant *> &Arguments) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return isa<Argument>(V) ? Arguments.lookup(V) : cast<Constant>(V);
  SmallVector<Constant *, 3> Operands;
  for (Value *Op : I->operands())
    Operands.push_back(evaluate(Op, Arguments));
  return ConstantFoldInstOperands(I, Operands, I->getDataLayout());
}

TEST_F(ExpanderTest, RandomExpressionsComputeWhatSCEVFolds) {
  std::mt19937_64 Random(1);
  for (int Round = 0; Round < 300; ++Round) {
    SmallVector<const SCEV *, 16> Pool = {
        A, B, number(-1), number(4), number(INT64_MIN), number(Random())};
    auto Pick = [&] { return Pool[Random() % Pool.size()]; };
    for (int Step = 0; Step < 6; ++Step) {
      const SCEV *X = Pick(), *Y = Pick();
      const SCEV *Options[] = {
          SE->getAddExpr(X, Y),
          SE->getMinusSCEV(X, Y),
          SE->getMulExpr(X, Y),
          SE->getSMinExpr(X, Y),
          SE->getUMinExpr(X, Y, /*Sequential=*/true),
          SE->getUDivExpr(X, SE->getUMaxExpr(Y, number(2)))};
      Pool.push_back(Options[Random() % std::size(Options)]);
    }
    const SCEV *S = SE->getAddExpr(Pool.back(), Pick(), Pick());

    ValueToSCEVMapTy Symbolic;
    DenseMap<Value *, Constant *> Concrete;
    for (StringRef Name : {"a", "b"}) {
      const SCEV *N = Symbolic[getLLVM<Value>(Name)] = number(Random());
      Concrete[getLLVM<Value>(Name)] = cast<SCEVConstant>(N)->getValue();
    }
    const SCEV *Wanted = SCEVParameterRewriter::rewrite(S, *SE, Symbolic);
    sandboxir::Transaction T(Ctx);
    Value *V = expand(S, "inner");
    ASSERT_NE(V, nullptr) << spell(S);
    EXPECT_EQ(evaluate(V, Concrete), cast<SCEVConstant>(Wanted)->getValue())
        << spell(S);
  }
}

} // namespace
