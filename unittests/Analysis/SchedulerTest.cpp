//===- SchedulerTest.cpp - Addresses, order and bundles -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Scheduler.h"
#include "sandboxir/Analysis/Dependences.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Testing/SandboxTest.h"

namespace llvm::sandboxir {
namespace {

struct AddressesTest : SandboxTest {
  AddressesTest() {
    parse(R"(
define void @f(ptr %p, ptr %q, i32 %n, i64 %w) {
entry:
  %field = getelementptr {i32, [4 x i16]}, ptr %p, i64 1, i32 1, i64 2
  %at.n = getelementptr i32, ptr %p, i32 %n
  %exact = add nsw i32 %n, 3
  %wide = sext i32 %exact to i64
  %at.exact = getelementptr i32, ptr %p, i64 %wide
  %wraps = add i32 %n, 3
  %at.wraps = getelementptr i32, ptr %p, i32 %wraps
  %scaled = shl i64 %w, 2
  %odd = or disjoint i64 %scaled, 1
  %at.odd = getelementptr i8, ptr %p, i64 %odd
  %at.w = getelementptr i32, ptr %p, i64 %w
  br label %loop
loop:
  %a = phi ptr [ %p, %entry ], [ %a.next, %loop ]
  %b = phi ptr [ %field, %entry ], [ %b.next, %loop ]
  %c = phi ptr [ %p, %entry ], [ %c.next, %loop ]
  %a.next = getelementptr i8, ptr %a, i64 8
  %b.next = getelementptr i64, ptr %b, i64 1
  %c.next = getelementptr i8, ptr %c, i64 4
  br label %loop
})");
    Pointers.emplace(Ctx, M->getDataLayout());
  }

  std::optional<int64_t> distance(StringRef From, StringRef To) {
    return Pointers->getDistance(value(From)->getLLVM(), value(To)->getLLVM());
  }

  std::optional<Addresses> Pointers;
};

TEST_F(AddressesTest, SeesThroughArithmeticThatCannotWrap) {
  EXPECT_EQ(distance("p", "field"), 20);
  EXPECT_EQ(distance("at.n", "at.exact"), 12);
  EXPECT_EQ(distance("at.odd", "at.w"), -1);
  EXPECT_EQ(distance("at.n", "at.wraps"), std::nullopt);
  EXPECT_EQ(distance("p", "q"), std::nullopt);
}

TEST_F(AddressesTest, RelatesPointersThatMoveInStep) {
  EXPECT_EQ(distance("a", "b.next"), 28);
  EXPECT_EQ(distance("a", "c"), std::nullopt);
  EXPECT_EQ(distance("a", "p"), std::nullopt);
}

TEST_F(AddressesTest, FollowsEditAndRevert) {
  ASSERT_EQ(distance("at.n", "at.exact"), 12);
  ASSERT_EQ(distance("a", "b"), 20);
  Transaction T(Ctx);
  get("exact")->setHasNoSignedWrap(false);
  EXPECT_EQ(distance("at.n", "at.exact"), std::nullopt);
  get("b.next")->setOperand(1, value("w"));
  EXPECT_EQ(distance("a", "b"), std::nullopt);
  T.revert();
  EXPECT_EQ(distance("at.n", "at.exact"), 12);
  EXPECT_EQ(distance("a", "b"), 20);
}

TEST_F(AddressesTest, FollowsWhatHappensBetweenQuestions) {
  auto Step = [&](StringRef Name, uint64_t Bytes) {
    get(Name)->setOperand(1, Ctx.wrap(llvm::ConstantInt::get(
                                 value("w")->getLLVM()->getType(), Bytes)));
  };
  ASSERT_EQ(distance("a", "c"), std::nullopt);
  Transaction Outer(Ctx);
  Step("c.next", 8);
  Transaction Inner(Ctx);
  Step("a.next", 16);
  Inner.revert();
  EXPECT_EQ(distance("a", "c"), 0);
  Ctx.getTracker().inspectAt(Outer.getCheckpoint(), [&] {
    EXPECT_EQ(distance("a", "c"), std::nullopt);
  });
  Attempt Aside = Outer.setAside();
  EXPECT_EQ(distance("a", "c"), std::nullopt);
  Ctx.getTracker().redo(std::move(Aside));
  EXPECT_EQ(distance("a", "c"), 0);
  Step("c.next", 4);
  EXPECT_EQ(distance("a", "c"), std::nullopt);
}

TEST_F(AddressesTest, FollowsAnnouncedEditsByLLVM) {
  ASSERT_EQ(distance("at.n", "at.exact"), 12);
  llvm::Instruction *Exact = getLLVM("exact");
  Ctx.forget(Exact->getFunction());
  Exact->setHasNoSignedWrap(false);
  EXPECT_EQ(distance("at.n", "at.exact"), std::nullopt);
}

TEST_F(AddressesTest, ForgetsAPointerThatARevertFrees) {
  // Most allocators soon give a freed address out again.
  llvm::Value *P = value("p")->getLLVM();
  for (int64_t Offset = 1; Offset != 20; ++Offset) {
    Transaction T(Ctx);
    llvm::Value *New = nullptr;
    {
      IRBuilderScope B(Ctx, get("field"));
      New = B->CreatePtrAdd(P, B->getInt64(Offset));
    }
    EXPECT_EQ(Pointers->getDistance(P, New), Offset);
  }
}

TEST_F(AddressesTest, ForgetsAConstantThatLLVMFrees) {
  auto *Table = new llvm::GlobalVariable(
      *M, value("w")->getLLVM()->getType(), /*isConstant=*/false,
      llvm::GlobalValue::ExternalLinkage, nullptr, "table");
  for (int64_t Offset = 1; Offset != 20; ++Offset) {
    llvm::Constant *Folded = llvm::ConstantExpr::getGetElementPtr(
        llvm::Type::getInt8Ty(M->getContext()), Table,
        llvm::ConstantInt::get(Table->getValueType(), Offset));
    EXPECT_EQ(Pointers->getDistance(Table, Folded), Offset);
    Table->removeDeadConstantUsers();
  }
}

TEST_F(AddressesTest, FollowsAPHIToAnotherBlock) {
  ASSERT_EQ(distance("a", "b"), 20);
  Transaction T(Ctx);
  get("b")->moveBefore(get("field"));
  EXPECT_EQ(distance("a", "b"), std::nullopt);
  T.revert();
  EXPECT_EQ(distance("a", "b"), 20);
}

struct SchedulerTest : SandboxTest {
  SchedulerTest() {
    parse(R"(
declare i32 @may_exit() memory(none)
define void @f(ptr %p, ptr %q, ptr noalias %r, i32 %n) {
entry:
  %p1 = getelementptr i32, ptr %p, i64 1
  store i32 0, ptr %p
  %same = load i32, ptr %p
  %twice = add i32 %same, %same
  %apart = load i32, ptr %r
  %next = load i32, ptr %p1
  store i32 1, ptr %p1
  %unknown = load i32, ptr %q
  %call = call i32 @may_exit()
  %pure = mul i32 %n, %n
  %traps = udiv i32 1, %n
  ret void
})");
    FA.emplace(Ctx, *M->getFunction("f"));
    Deps.emplace(*FA);
    First = after("p1");
    Second = after("next");
  }

  std::string order() {
    std::string Names;
    for (llvm::Instruction &I : *block("entry")->getLLVM())
      Names += (I.hasName() ? I.getName() : I.getOpcodeName()).str() + " ";
    return Names;
  }

  std::optional<FunctionAnalyses> FA;
  std::optional<Dependences> Deps;
  Instruction *First, *Second;
};

TEST_F(SchedulerTest, KnowsEachKindOfDependence) {
  EXPECT_TRUE(Deps->mustPrecede(get("same"), get("twice")));
  EXPECT_TRUE(Deps->mustPrecede(First, get("same")));
  EXPECT_TRUE(Deps->mustPrecede(get("next"), Second));
  EXPECT_TRUE(Deps->mustPrecede(First, get("unknown")));
  EXPECT_TRUE(Deps->mustPrecede(Second, get("call")));
  EXPECT_TRUE(Deps->mustPrecede(get("call"), get("traps")));

  EXPECT_FALSE(Deps->mustPrecede(First, get("next")));
  EXPECT_FALSE(Deps->mustPrecede(First, get("apart")));
  EXPECT_FALSE(Deps->mustPrecede(get("same"), get("unknown")));
  EXPECT_FALSE(Deps->mustPrecede(get("call"), get("pure")));
}

TEST_F(SchedulerTest, APromiseHoldsOnlyOnceACallHasReturned) {
  Deps.reset();
  FA.reset();
  parse(R"(
@g = global i32 0
declare i32 @may_exit() memory(none)
define void @f() {
  %call = call i32 @may_exit()
  %plain = load i32, ptr @g
  %promised = load i32, ptr @g, !noundef !{}
  ret void
})");
  FA.emplace(Ctx, *M->getFunction("f"));
  Deps.emplace(*FA);
  EXPECT_FALSE(Deps->mustPrecede(get("call"), get("plain")));
  EXPECT_TRUE(Deps->mustPrecede(get("call"), get("promised")));
}

TEST_F(SchedulerTest, AnswersAlikeAfterTheBlocksChange) {
  Transaction T(Ctx);
  IRBuilderScope(Ctx, BasicBlock::create(Ctx, "new", function("f")))
      ->CreateRetVoid();
  ASSERT_TRUE(FA->hasChangedCFG());
  EXPECT_TRUE(Deps->mustPrecede(First, get("unknown")));
  EXPECT_FALSE(Deps->mustPrecede(First, get("apart")));
}

TEST_F(SchedulerTest, KnownOverlapsHoldWhileTheyLive) {
  {
    KnownOverlaps Known(*Deps, *block("entry")->getLLVM());
    Known.addToGroup(Deps->getAddresses().get(value("p")->getLLVM()).Base, 0);
    Known.addToGroup(Deps->getAddresses().get(value("q")->getLLVM()).Base, 1);
    EXPECT_TRUE(Deps->mustPrecede(First, get("unknown")));
    Known.separate(1, 0);
    EXPECT_FALSE(Deps->mustPrecede(First, get("unknown")));
  }
  EXPECT_TRUE(Deps->mustPrecede(First, get("unknown")));
}

TEST_F(SchedulerTest, SinksDependentsBelowTheBundle) {
  EXPECT_TRUE(revertsExactly([&] {
    EXPECT_EQ(Scheduler(*Deps).trySchedule({Second, First}), Second);
    EXPECT_EQ(
        order(),
        "p1 apart next store store same twice unknown call pure traps ret ");
    EXPECT_TRUE(verifies());
  }));
}

TEST_F(SchedulerTest, RefusesWithoutAChange) {
  std::string Before = order();
  Scheduler S(*Deps);
  EXPECT_EQ(S.trySchedule({get("same"), get("twice")}), nullptr);
  EXPECT_EQ(S.trySchedule({First, get("twice")}), nullptr);
  EXPECT_EQ(S.trySchedule({First, Second}, get("unknown")), nullptr);
  EXPECT_EQ(S.trySchedule({First, First}), nullptr);
  EXPECT_EQ(S.trySchedule({First, terminator("entry")}), nullptr);
  EXPECT_EQ(Scheduler(*Deps, 3).trySchedule({First, Second}), nullptr);
  EXPECT_EQ(order(), Before);
}

TEST_F(SchedulerTest, FollowsEditAndRevert) {
  Scheduler S(*Deps);
  ASSERT_TRUE(S.canSchedule({First, Second}));
  Transaction T(Ctx);
  get("p1")->setOperand(0, value("q"));
  EXPECT_FALSE(S.canSchedule({First, Second}));
  T.revert();
  EXPECT_TRUE(S.canSchedule({First, Second}));
}

} // namespace
} // namespace llvm::sandboxir
