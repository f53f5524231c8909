//===- CheckerTest.cpp - The checker, and the matchers, can fail ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Checker.h"
#include "Arithmetic.h"
#include "Menagerie.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Search/Search.h"

#include <gtest/gtest-spi.h>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

struct JournalTestAccess {
  /// Makes the journal forget its last record of kind \p Tag, as if the edit
  /// had not been logged. The record is given back by repair().
  static std::optional<Record> lose(Context &Ctx, Record::Kind Tag) {
    for (Record &R : reverse(getJournal(Ctx).Log))
      if (R.Tag == Tag) {
        Record Lost = R;
        R.Tag = Record::Field;
        R.Owner = Record::OtherObject;
        R.Fld = {nullptr, [](void *, unsigned, uint64_t &) {}, 0};
        return Lost;
      }
    return std::nullopt;
  }

  /// Undoes and frees a lost record.
  static void repair(Context &Ctx, Record Lost) {
    SnapshotsInCharge NoGuard(Ctx);
    Journal &J = getJournal(Ctx);
    J.save();
    J.Log.push_back(Lost);
    J.revert();
  }

  static Record &last(Context &Ctx) { return getJournal(Ctx).Log.back(); }
};

} // namespace detail
} // namespace v1

namespace {

using Access = detail::JournalTestAccess;
using detail::Record;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class CheckerTest : public ArithmeticTest {
protected:
  /// What a new checker says about the revert of \p Edit.
  std::vector<std::string> faultsOf(function_ref<void()> Edit,
                                    const llvm::Function *Only = nullptr) {
    std::vector<std::string> Faults;
    Checker Check(
        Ctx, {Only, [&](StringRef Fault) { Faults.push_back(Fault.str()); }});
    Transaction T(Ctx);
    Edit();
    T.revert();
    EXPECT_GT(Check.getNumComparisons(), 0U);
    return Faults;
  }

  /// \p Edit must revert without complaint, but not once a record is lost.
  void expectLossCaught(Record::Kind Tag, function_ref<void()> Edit,
                        const char *Message) {
    SCOPED_TRACE(Message);
    EXPECT_THAT(faultsOf(Edit), IsEmpty());
    std::optional<Record> Lost;
    auto EditAndLose = [&] {
      Edit();
      Lost = Access::lose(Ctx, Tag);
    };
    EXPECT_THAT(faultsOf(EditAndLose), ElementsAre(HasSubstr(Message)));
    ASSERT_TRUE(Lost);
    Access::repair(Ctx, *Lost);
  }
};

TEST_F(CheckerTest, CatchesALostRecordOfUses) {
  expectLossCaught(
      Record::Operand, [&] { get("y")->setOperand(0, value("b")); },
      "operand 0 of %y in %entry in @f should be %a, but is %b");
  expectLossCaught(
      Record::UseSwap, [&] { get<BinaryOperator>("y")->swapOperands(); },
      "operand 0 of %y in %entry in @f should be %a, but is %x");
}

TEST_F(CheckerTest, CatchesAUseThatReturnsToTheWrongPlace) {
  auto Edit = [&] {
    get("y")->setOperand(0, value("b"));
    Access::last(Ctx).Op.After = nullptr;
  };
  EXPECT_THAT(faultsOf(Edit),
              ElementsAre(HasSubstr(
                  "use-list entry 0 of %a in @f should be %idle, but is %y")));
}

TEST_F(CheckerTest, CatchesALostOperandList) {
  // The PHI is left with the list that it grew into, whose operands are null.
  expectLossCaught(
      Record::OperandList,
      [&] { get<PHINode>("phi")->addIncoming(value("a"), block("side")); },
      "operand 0 of %phi in %exit in @f should be %y, but is nothing");
}

TEST_F(CheckerTest, CatchesALostRecordOfPlaces) {
  expectLossCaught(
      Record::Position, [&] { get("idle")->moveBefore(get("y")); },
      "expected %y in %entry in @f, but in its place is %idle");
  expectLossCaught(
      Record::BlockPosition, [&] { block("side")->moveAfter(block("exit")); },
      "expected %side in @f, but in its place is %exit");
}

TEST_F(CheckerTest, CatchesALostFieldOrName) {
  expectLossCaught(
      Record::Field, [&] { get("x")->setHasNoSignedWrap(); },
      "the flags of %x");
  expectLossCaught(
      Record::Field, [&] { add("x"); },
      "the last name suffix of @f should be 0, but is 1");
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  expectLossCaught(
      Record::Field, [&] { BasicBlock::create(Ctx, "", function("f")); },
      "the next block number of @f");
#endif
  expectLossCaught(
      Record::Name, [&] { get("x")->setName("z"); }, "in its place is %z");
  expectLossCaught(
      Record::Boxed, [&] { get<GlobalVariable>("@g")->setSection("s"); },
      "section");
}

TEST_F(CheckerTest, CatchesALostDeclaration) {
  Module *Wrapped = function("f")->getParent();
  EXPECT_THAT(faultsOf([&] { Wrapped->getOrInsertIntrinsic(Intrinsic::trap); }),
              IsEmpty());
  auto Edit = [&] {
    Wrapped->getOrInsertIntrinsic(Intrinsic::trap);
    for (Record::Kind Tag : {Record::Field, Record::Begin, Record::End})
      EXPECT_TRUE(Access::lose(Ctx, Tag));
  };
  EXPECT_THAT(faultsOf(Edit), ElementsAre(HasSubstr("@llvm.trap")));
}

TEST_F(CheckerTest, CatchesALostRecordOfDebugInfo) {
  parse(proof::Menagerie);
  expectLossCaught(
      Record::DebugRun, [&] { get("x")->moveAfter(get("slot")); },
      "the number of debug records of %x");
  expectLossCaught(
      Record::Replaced, [&] { get("add")->replaceAllUsesWith(get("load")); },
      "should be %add, but is %load");
  expectLossCaught(
      Record::Boxed, [&] { get("next")->replaceAllUsesWith(value("a")); },
      "should be %next, but is %a");
}

TEST_F(CheckerTest, CatchesALostChangeOfAClient) {
  auto Edit = [&] {
    Ctx.getTracker().emplaceIfTracking<UseSet>(get("y")->getOperandUse(0));
    getLLVM("y")->setOperand(0, getLLVM<llvm::Value>("b"));
  };
  expectLossCaught(Record::Client, Edit, "operand 0 of %y");
}

TEST_F(CheckerTest, CatchesAnEditBehindTheSandboxsBack) {
  const llvm::Function *F = getLLVM<llvm::Function>("@f");
  EXPECT_THAT(
      faultsOf([&] { getLLVM("x")->setHasNoSignedWrap(); }, F),
      ElementsAre(HasSubstr("the flags of %x in %entry in @f changed")));
  EXPECT_THAT(faultsOf([&] { getLLVM("load")->eraseFromParent(); }, F),
              ElementsAre(HasSubstr("expected %load")));
  EXPECT_THAT(
      faultsOf([&] { getLLVM("idle")->replaceAllUsesWith(getLLVM("x")); }, F),
      ElementsAre(HasSubstr("the value handles of %idle")));
}

TEST_F(CheckerTest, BlamesTheInnermostCheckpoint) {
  unsigned Depth = 0;
  Checker Check(
      Ctx, {nullptr, [&](StringRef) { Depth = Ctx.getTracker().getDepth(); }});
  Transaction Outer(Ctx);
  add();
  Transaction Inner(Ctx);
  getLLVM("x")->setHasNoSignedWrap();
  Inner.revert();
  EXPECT_EQ(Depth, 1U);
}

TEST_F(CheckerTest, IsFatalWhenSwitchedOnInTheContext) {
  auto Sly = [&] {
    Transaction T(Ctx);
    get("y")->getLLVM()->setName("z");
  };
  Ctx.enableChecker();
  EXPECT_TRUE(redoesExactly([&] { get("x")->replaceAllUsesWith(add()); }));
  EXPECT_TRUE(
      redoesExactly([&] { value("@g")->replaceAllUsesWith(value("@h")); }));
  EXPECT_DEATH(Sly(), "the revert was not exact: expected %y");
  Ctx.enableChecker(false);
  EXPECT_DEATH(Sly(), "'f'.* was edited behind the sandbox's back");
}

TEST_F(CheckerTest, IsSwitchedOnByTheOptionsOfASearch) {
  auto SearchSlyly = [&](bool Check) {
    FunctionAnalyses FA(Ctx, *function("f"));
    CostModel Costs(FA);
    Budget Work(100);
    SearchOptions Options;
    Options.Check = Check;
    SearchContext SC("sly", FA, Costs, Work, Options);
    Search(SC).attempt([&] {
      getLLVM("x")->setHasNoSignedWrap();
      return false;
    });
  };
  EXPECT_DEATH(SearchSlyly(true), "not exact: the flags of %x");
  EXPECT_DEATH(SearchSlyly(false), "pass -sandbox-check");
  // Even though nothing has a wrapper.
  Ctx.enableChecker();
  EXPECT_DEATH(SearchSlyly(false), "not exact: the flags of %x");
}

TEST_F(CheckerTest, MatchersShowADiff) {
  auto Honest = [&] { get("x")->setHasNoUnsignedWrap(); };
  auto Sly = [&] { getLLVM("x")->setHasNoSignedWrap(); };
  EXPECT_THAT(Honest, RevertsExactly(Ctx, *M));
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(Sly, RevertsExactly(Ctx, *M)),
                          "-  %x = add i32 %a, %b\n+  %x = add nsw i32 %a, %b");
  EXPECT_THAT(revertsExactly([] {}).message(), HasSubstr("changed nothing"));

  EXPECT_THAT(*M, Verifies());
  get("y")->moveBefore(get("x"));
  EXPECT_NONFATAL_FAILURE(EXPECT_THAT(*M, Verifies()), "does not dominate");
}

TEST_F(CheckerTest, AcceptsAsComparesUseLists) {
  auto Edit = [&] { get("y")->setOperand(0, value("b")); };
  EXPECT_TRUE(acceptsAs(
      Edit, [](PlainModule &P) { P.get("y")->setOperand(0, P.value("b")); }));
  parse(ArithmeticIR);
  testing::AssertionResult Result = acceptsAs(Edit, [](PlainModule &P) {
    P.get("y")->setOperand(0, P.value("b"));
    P.value("b")->reverseUseList();
  });
  EXPECT_THAT(Result.message(), HasSubstr("use-list entry 0 of %b"));
}

} // namespace
} // namespace llvm::sandboxir
