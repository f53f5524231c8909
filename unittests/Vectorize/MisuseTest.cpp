//===- MisuseTest.cpp - Pieces that break the vectorizer's rules ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/TargetHooks.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "sandboxir/Vectorize/Packing.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

namespace {
using namespace llvm::sandboxir::slp;

struct MisuseTest : llvm::sandboxir::SandboxTest {
  void SetUp() override {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargets();
    llvm::InitializeAllTargetMCs();
    parse(R"(
target triple = "x86_64-unknown-linux-gnu"
define i32 @f(i32 %x, i32 %y, i64 %long, <2 x i32> %pair) {
  %a = add i32 %x, 1
  %b = add i32 %y, 2
  %c = mul i32 %a, %b
  ret i32 %c
})");
    A = getLLVM("a");
    B = getLLVM("b");
    Long = getLLVM<Value>("long");
    Pair = getLLVM<Value>("pair");
    Lowering = Hooks.getLowering(*A->getFunction());
    if (!Lowering)
      GTEST_SKIP() << "this LLVM has no x86 target";
  }

  /// Runs the pass with \p Find as its only seed finder.
  void seed(const SeedFinder &Find) {
    llvm::LoopAnalysisManager LAM;
    llvm::FunctionAnalysisManager FAM;
    llvm::CGSCCAnalysisManager CGAM;
    llvm::ModuleAnalysisManager MAM;
    FAM.registerPass(
        [&] { return Lowering->getTargetMachine().getTargetIRAnalysis(); });
    llvm::PassBuilder PB;
    PB.registerModuleAnalyses(MAM);
    PB.registerFunctionAnalyses(FAM);
    PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);
    Pieces.SeedFinders = {Find};
    llvm::sandboxir::SLPVectorizerPass({}, Pieces).run(*A->getFunction(), FAM);
  }

  /// Runs \p Emit in an attempt.
  void pack(llvm::function_ref<void(Packing &)> Emit) {
    seed([&](Vectorizer &V, BasicBlock &) {
      V.tryPacking("test", A, [&](Packing &P) {
        Emit(P);
        return true;
      });
    });
  }

  void packBoth() {
    pack([&](Packing &P) { P.vectorize({A, B}, B); });
  }

  llvm::sandboxir::TargetHooks Hooks;
  const llvm::TargetLowering *Lowering = nullptr;
  Extensions Pieces = Extensions::getBuiltIn();
  Instruction *A = nullptr, *B = nullptr;
  Value *Long = nullptr, *Pair = nullptr;
};

TEST_F(MisuseTest, Bundles) {
  EXPECT_DEATH(Bundle({nullptr, nullptr}, B), "needs a lane that is not null");
  EXPECT_DEATH(Bundle({A, B}, nullptr), "needs a place");
  EXPECT_DEATH(Bundle({Pair, Pair}, B), "must be scalars");
  EXPECT_DEATH(Bundle({A, Long}, B), "differ in type");
}

TEST_F(MisuseTest, CallsOfPacking) {
  EXPECT_DEATH(pack([](Packing &P) { P.defer([] {}); }),
               "only a packer can defer");
  EXPECT_DEATH(pack([&](Packing &P) { P.define({A}, Long); }),
               "a lane for each scalar");
  EXPECT_DEATH(pack([&](Packing &P) { P.define({A, B, A}, Pair); }),
               "a lane for each scalar");
  EXPECT_DEATH(pack([&](Packing &P) { P.permute({LaneRef()}, B); }),
               "at least one lane");
}

TEST_F(MisuseTest, PackOutsideAnAttempt) {
  EXPECT_DEATH(seed([](Vectorizer &V, BasicBlock &) {
                 V.pack([](Packing &) { return true; });
               }),
               "must run inside an attempt");
}

TEST_F(MisuseTest, PackerOfTheWrongType) {
  Pieces.Packers = {[&](Packing &, const Bundle &) { return Long; }};
  EXPECT_DEATH(packBoth(), "a packer returned a value of the wrong type");
}

TEST_F(MisuseTest, IdiomOfTheWrongType) {
  Pieces.Idioms = {[&](Packing &, Instruction &) { return Long; }};
  EXPECT_DEATH(packBoth(), "an idiom returned a value of the wrong type");
}

} // namespace
