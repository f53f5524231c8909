//===- UnrollerTest.cpp - The pass, kept and reverted ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Unroller.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "gmock/gmock.h"

using namespace sandboxir;

namespace {

TEST_F(SandboxTest, UnrollsAndRevertsExactly) {
  parse(R"(
    define i32 @f(i32 %x) {
    entry:
      br label %loop
    loop:
      %i = phi i32 [ 0, %entry ], [ %next, %loop ]
      %sum = phi i32 [ %x, %entry ], [ %more, %loop ]
      %more = add i32 %sum, %i
      %next = add i32 %i, 1
      %done = icmp eq i32 %next, 4
      br i1 %done, label %exit, label %loop
    exit:
      ret i32 %more
    })");
  FunctionAnalyses FA(Ctx, *function("f"));
  CostModel Costs(FA);
  Budget Work;
  SearchContext SC("try-unroll", FA, Costs, Work);

  EXPECT_TRUE(revertsExactly([&] { unrollLoops(SC); }));

  unrollLoops(SC);
  EXPECT_TRUE(verifies());
  EXPECT_THAT(print(), testing::HasSubstr("add i32 %x, 6"));
}

} // namespace
