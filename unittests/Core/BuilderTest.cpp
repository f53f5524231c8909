//===- BuilderTest.cpp - Our builder, and LLVM's within a scope -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Samples.h"
#include "sandboxir/IRBuilderScope.h"

#include "llvm/Support/ScopedPrinter.h"

namespace llvm::sandboxir {
namespace {

using BuilderTest = CoreTest;
using testing::HasSubstr;

TEST_F(BuilderTest, EmitsWhatIRBuilderEmits) {
  FastMathFlags Fast = FastMathFlags::getFast();
  expectExact(
      [&] {
        Builder B(Ctx, get("first"));
        Value *N = value("n"), *Scale = value("scale");
        Value *Wide = B.createIntCast(B.createAdd(N, N, "i", true, false),
                                      Type::getInt64Ty(Ctx), /*IsSigned=*/true);
        Value *Address = B.createPtrAdd(B.createAlloca(N->getType()), Wide, "",
                                        GEPNoWrapFlags::inBounds());
        Value *Loaded = B.createLoad(N->getType(), Address, Align(2));
        Value *Less = B.createCmp(llvm::CmpInst::ICMP_SLT, Loaded, N);
        Value *Negated = B.createNeg(B.createNot(N));
        B.createStore(B.createSelect(Less, Negated, N), Address);
        B.createExtractElement(B.createVectorSplat(4, B.createFreeze(N)), N);
        B.setFastMathFlags(Fast);
        B.createIntrinsic(Intrinsic::sqrt, Scale->getType(),
                          B.createFMul(B.createFNeg(Scale), Scale));
        EXPECT_EQ(B.createZExt(N, N->getType()), N);
        EXPECT_EQ(B.createMul(B.getInt32(6), B.getInt32(7)), B.getInt32(42));
      },
      [&](PlainModule &P) {
        IRBuilder<> B(P.get("first"));
        llvm::Value *N = P.value("n"), *Scale = P.value("scale");
        llvm::Value *Wide =
            B.CreateSExt(B.CreateAdd(N, N, "i", true, false), B.getInt64Ty());
        llvm::Value *Address =
            B.CreateInBoundsPtrAdd(B.CreateAlloca(N->getType()), Wide);
        llvm::Value *Loaded =
            B.CreateAlignedLoad(N->getType(), Address, Align(2));
        llvm::Value *Less = B.CreateICmpSLT(Loaded, N);
        llvm::Value *Negated = B.CreateNeg(B.CreateNot(N));
        B.CreateStore(B.CreateSelect(Less, Negated, N), Address);
        llvm::Value *Splat = B.CreateVectorSplat(4, B.CreateFreeze(N));
        Splat->setName("");
        cast<llvm::User>(Splat)->getOperand(0)->setName("");
        B.CreateExtractElement(Splat, N);
        B.setFastMathFlags(Fast);
        B.CreateUnaryIntrinsic(Intrinsic::sqrt,
                               B.CreateFMul(B.CreateFNeg(Scale), Scale));
      });
}

TEST_F(BuilderTest, AFoldedAddressKeepsItsFlags) {
  Builder B(Ctx, get("first"));
  Value *Address = B.createPtrAdd(value("@table"), B.getInt64(8), "",
                                  GEPNoWrapFlags::inBounds());
  ASSERT_TRUE(isa<ConstantExpr>(Address));
  EXPECT_TRUE(cast<GEPOperator>(Address->getLLVM())->isInBounds());
}

TEST_F(BuilderTest, BuildsControlFlow) {
  auto Edit = [&] {
    BasicBlock *Test = BasicBlock::create(Ctx, "test", function("sum"));
    BasicBlock *Trap = BasicBlock::create(Ctx, "trap", function("sum"));
    Builder B(Ctx, Test);
    B.createSwitch(value("n"), Trap, 1)->addCase(B.getInt32(1), Test);
    B.setInsertPoint(Trap);
    B.createPHI(value("n")->getType(), 1)->addIncoming(value("n"), Test);
    B.insert(get("twice")->clone(), "copy");
    B.createUnreachable();
    EXPECT_TRUE(verifies());
    EXPECT_THAT(print(), HasSubstr("%copy = add i32 %n, %n\n  unreachable"));
  };
  EXPECT_TRUE(redoesExactly(Edit));
}

TEST_F(BuilderTest, TakesALocation) {
  parse(DebugIR);
  Builder B(Ctx, get("idle"));
  auto Emit = [&] {
    return cast<Instruction>(B.createNot(value("a")))->getDebugLoc();
  };
  EXPECT_EQ(Emit(), get("idle")->getDebugLoc());
  B.setDebugLoc(get("x")->getDebugLoc());
  EXPECT_EQ(Emit(), get("x")->getDebugLoc());
}

/// Makes all that the inserter cannot see: flags, PHI entries, a declaration, a
/// global and folded constants.
template <typename TestT> void emitPorted(IRBuilderBase &B, TestT &T) {
  auto Get = [&](StringRef Name) { return findNamedValue(*T.M, Name); };
  llvm::Value *N = Get("n");
  llvm::PHINode *Phi = B.CreatePHI(N->getType(), 0, "i");
  llvm::Value *Max =
      B.CreateBinaryIntrinsic(Intrinsic::smax, B.CreateNSWAdd(Phi, N), N);
  Phi->addIncoming(N, cast<llvm::BasicBlock>(Get("loop")));
  llvm::Value *Text = B.CreateGlobalString("text", "table");
  B.CreateStore(Max, B.CreateConstGEP1_64(B.getInt8Ty(), Text, 1));
  B.CreateStore(B.CreatePtrToInt(Get("@spare"), B.getInt64Ty()), Get("p"));
}

TEST_F(BuilderTest, ScopeTakesOverWhatIRBuilderMakes) {
  expectExact([&] { emitPorted(*IRBuilderScope(Ctx, get("first")), *this); },
              [](PlainModule &P) {
                IRBuilder<> B(P.get("first"));
                emitPorted(B, P);
              });
}

TEST_F(BuilderTest, ScopeMixesWithEditsAndCheckpoints) {
  IRBuilderScope B(Ctx, get("real"));
  llvm::Value *N = value("n")->getLLVM();
  B->CreateNot(N, "kept");
  EXPECT_TRUE(redoesExactly([&] {
    value("twice")->replaceAllUsesWith(Ctx.wrap(B->CreateShl(N, 1)));
    B->CreateUnaryIntrinsic(Intrinsic::bswap, N);
    get("twice")->eraseFromParent();
    B->CreateUnaryIntrinsic(Intrinsic::ctpop, N);
  }));
  EXPECT_EQ(names(*block("start")), "twice unused kept real");
  EXPECT_EQ(M->size(), 1u);
}

struct HearingOnce : Listener {
  HearingOnce(Context &Ctx, std::unique_ptr<Listener> &Self)
      : Listener(Ctx), Self(Self) {}
  void willChange(const Change &) override { Self.reset(); }
  std::unique_ptr<Listener> &Self;
};

TEST_F(BuilderTest, TheLastListenerMayLeaveWhileAScopeEmits) {
  Snapshot Before(*M);
  Transaction T(Ctx);
  std::unique_ptr<Listener> Once;
  Once = std::make_unique<HearingOnce>(Ctx, Once);
  IRBuilderScope(Ctx, get("real"))->CreateNot(value("n")->getLLVM());
  ASSERT_THAT(to_string(Ctx.getTracker()), HasSubstr("EndCreate xor"));
  Attempt A = T.setAside();
  EXPECT_TRUE(areAlike(Before, Snapshot(*M)));
}

TEST_F(BuilderTest, DebugRecordsDoNotEndTheTimeToFinishAnInstruction) {
  parse(DebugIR);
  llvm::Value *A = value("a")->getLLVM();
  EXPECT_TRUE(redoesExactly([&] {
    IRBuilderScope B(Ctx, get("x")->getParent()->begin());
    llvm::PHINode *PHI = B->CreatePHI(A->getType(), 1);
    B->SetInsertPoint(getLLVM("x"));
    PHI->addIncoming(B->CreateNot(A), PHI->getParent());
  }));
}

TEST_F(BuilderTest, APHICanBeFinishedAfterItsTerminator) {
  EXPECT_TRUE(revertsExactly([&] {
    BasicBlock *Loop =
        BasicBlock::create(Ctx, "loop", block("start")->getParent());
    IRBuilderScope B(Ctx, Loop);
    llvm::PHINode *Count = B->CreatePHI(B->getInt32Ty(), 1);
    llvm::Value *Next = B->CreateAdd(Count, B->getInt32(1));
    B->CreateBr(Loop->getLLVM());
    Count->addIncoming(Next, Loop->getLLVM());
  }));
}

TEST_F(BuilderTest, CallbacksSeeFinishedInstructions) {
  std::vector<bool> Flags;
  Ctx.registerCreateInstrCallback(
      [&](Instruction *I) { Flags.push_back(I->hasNoSignedWrap()); });
  llvm::Value *N = value("n")->getLLVM();
  IRBuilderScope(Ctx, get("real"))->CreateNSWAdd(N, N);
  EXPECT_THAT(Flags, testing::ElementsAre(true));
}

TEST_F(BuilderTest, ARevertRemovesDeclarations) {
  Module *Wrapped = Ctx.createModule(M.get());
  Type *Int = Type::getInt32Ty(Ctx);
  EXPECT_TRUE(redoesExactly([&] {
    Function *F =
        Wrapped->getOrInsertFunction("g", FunctionType::get(Int, Int, false));
    EXPECT_EQ(F->getArg(0)->getType(), Int);
    Builder(Ctx, get("real")).createCall(F, value("n"));
    EXPECT_EQ(Wrapped->getOrInsertIntrinsic(Intrinsic::umin, Int)->getName(),
              "llvm.umin.i32");
  }));
  EXPECT_EQ(Wrapped->getFunction("g"), nullptr);
  EXPECT_DEATH(Wrapped->getOrInsertIntrinsic(Intrinsic::umin),
               "llvm.umin is overloaded on 1 types, not 0");
}

} // namespace
} // namespace llvm::sandboxir
