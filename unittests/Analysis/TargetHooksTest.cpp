//===- TargetHooksTest.cpp - Finding a function's target ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/TargetHooks.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Support/TargetSelect.h"

namespace {
using namespace sandboxir;

using TargetHooksTest = SandboxTest;

TEST_F(TargetHooksTest, FollowsTheModuleAndTheFunction) {
  llvm::InitializeAllTargetInfos();
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  TargetHooks Hooks;
  auto Lowering = [&](llvm::StringRef Name) {
    return Hooks.getLowering(*M->getFunction(Name));
  };

  parse("declare void @f()");
  EXPECT_EQ(Lowering("f"), nullptr);

  parse(R"(target triple = "x86_64-unknown-linux-gnu"
           declare void @old() "target-cpu"="x86-64"
           declare void @new() "target-cpu"="x86-64-v3")");
  const llvm::TargetLowering *Old = Lowering("old");
  if (!Old)
    GTEST_SKIP() << "this LLVM has no x86 target";
  EXPECT_FALSE(Old->isTypeLegal(llvm::MVT::v8f32));
  EXPECT_TRUE(Lowering("new")->isTypeLegal(llvm::MVT::v8f32));
  EXPECT_EQ(Lowering("old"), Old);
  EXPECT_TRUE(Old->isTypeLegal(llvm::MVT::i64));

  parse("target triple = \"i686-unknown-linux-gnu\"\n declare void @f()");
  EXPECT_FALSE(Lowering("f")->isTypeLegal(llvm::MVT::i64));

  std::unique_ptr<llvm::Function> Detached(M->getFunction("f"));
  Detached->removeFromParent();
  EXPECT_DEATH(Hooks.getLowering(*Detached), "in no module");
}
} // namespace
