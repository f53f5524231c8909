//===- CheapMulTest.cpp - The pass, under prices of our choosing ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../CheapMul.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "gmock/gmock.h"

using namespace sandboxir;
using testing::HasSubstr;

namespace {

struct SlowMultiplier : CostModel {
  using CostModel::CostModel;
  llvm::InstructionCost
  getInstructionCost(const llvm::Instruction &I) const override {
    return I.getOpcode() == llvm::Instruction::Mul ? 10 : 1;
  }
};

TEST_F(SandboxTest, RewritesAndRevertsExactly) {
  parse(R"(
    define i32 @f(i32 %x) {
      %y = mul i32 %x, 9
      %z = mul i32 %y, 11
      ret i32 %z
    })");
  FunctionAnalyses FA(Ctx, *function("f"));
  SlowMultiplier Costs(FA);
  Budget Work;
  SearchContext SC("cheap-mul", FA, Costs, Work);

  EXPECT_TRUE(revertsExactly([&] { cheapenMultiplications(SC); }));

  cheapenMultiplications(SC);
  EXPECT_TRUE(verifies());
  EXPECT_THAT(print(), HasSubstr("%1 = shl i32 %x, 3\n  %y = add i32 %1, %x"));
  EXPECT_THAT(print(), HasSubstr("%z = mul i32 %y, 11"));
}

} // namespace
