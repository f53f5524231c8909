//===- RegionTest.cpp - Regions, their scores, and Utils ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Region.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Analysis/Utils.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/TargetTransformInfo.h"

namespace llvm::sandboxir {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

struct RegionTest : SandboxTest {
  // With no target, an add costs 1 and a division 4.
  TargetTransformInfo TTI{parse(R"(
define void @f(i32 %a) {
  %x = add i32 %a, 1
  %y = udiv i32 %a, %a
  %z = add i32 %a, 3
  ret void
})")
                              .getDataLayout()};

  Instruction *makeAdd(const char *Name) {
    return cast<Instruction>(BinaryOperator::create(
        Instruction::Opcode::Add, value("a"), value("a"), get("x"), Ctx, Name));
  }
  static std::string describe(const Region &R) {
    std::string Text;
    raw_string_ostream OS(Text);
    for (Instruction *I : R.insts())
      OS << I->getName() << ' ';
    for (Instruction *I : R.getAux())
      OS << "aux:" << I->getName() << ' ';
    OS << '+' << R.getScoreboard().getAfterCost() << " -"
       << R.getScoreboard().getBeforeCost();
    return Text;
  }
};

TEST_F(RegionTest, FollowsEditsAndLeavesNoMetadata) {
  Region R(Ctx, TTI);
  EXPECT_EQ(&R.getContext(), &Ctx);
  EXPECT_TRUE(R.empty());
  makeAdd("first");
  Instruction *Second = makeAdd("second");
  R.setAux({get("z"), Second});
  EXPECT_TRUE(R.contains(Second) && !R.contains(get("x")));
  EXPECT_EQ(describe(R), "first second z aux:z aux:second +2 -0");
  EXPECT_THAT(print(), Not(HasSubstr("!")));
  Second->eraseFromParent();
  get("y")->eraseFromParent();
  EXPECT_EQ(describe(R), "first z aux:z +1 -4");
  get("z")->eraseFromParent();
  EXPECT_EQ(describe(R), "first +1 -5");
}

TEST_F(RegionTest, FollowsRevertAndRedo) {
  Region R(Ctx, TTI);
  makeAdd("first");
  R.setAux(makeAdd("second"));
  Transaction Outer(Ctx);
  get("first")->eraseFromParent();
  Transaction Inner(Ctx);
  makeAdd("third");
  get("y")->eraseFromParent();
  get("second")->eraseFromParent();
  EXPECT_EQ(describe(R), "third +1 -4");
  Attempt Aside = Inner.setAside();
  EXPECT_EQ(describe(R), "second aux:second +1 -0");
  Ctx.getTracker().redo(std::move(Aside));
  EXPECT_EQ(describe(R), "third +1 -4");
  Outer.revert();
  EXPECT_EQ(describe(R), "first second aux:second +2 -0");
}

TEST_F(RegionTest, OutlivesTheCheckpointThatItWasMadeIn) {
  Ctx.save();
  Instruction *Early = makeAdd("early");
  get("z")->eraseFromParent();
  Region R(Ctx, TTI);
  R.add(Early);
  Ctx.revert();
  EXPECT_EQ(describe(R), "+0 -0");
}

TEST_F(RegionTest, PricesOnlyWhatIsInABlock) {
  Region R(Ctx, TTI);
  Instruction *Copy = get("y")->clone(), *Z = get("z");
  EXPECT_EQ(describe(R), " +0 -0");
  Copy->insertBefore(Z);
  Z->removeFromParent();
  EXPECT_EQ(describe(R), " +4 -1");
  Z->insertAfter(Copy);
  EXPECT_EQ(describe(R), " +4 -0");
  Copy->removeFromParent();
  Copy->eraseFromParent();
  EXPECT_EQ(describe(R), "+0 -0");
}

TEST_F(RegionTest, MembersByHand) {
  Region R(Ctx, TTI), Other(Ctx, TTI);
  RegionInternalsAttorney::add(R, get("x"));
  R.add(get("y"));
  Other.setAux({get("y"), get("x")});
  Other.clearAux();
  EXPECT_THAT(Other.getAux(), IsEmpty());
  EXPECT_TRUE(R == Other);
  RegionInternalsAttorney::remove(R, get("x"));
  EXPECT_TRUE(R != Other);
  EXPECT_EQ(describe(R), "y +4 -0");

  ScoreBoard Score(R, TTI);
  Score.add(get("y"));
  Score.remove(get("y"));
  Score.remove(get("z"));
  std::string Text;
  raw_string_ostream OS(Text);
  Score.dump(OS);
  OS << R;
  EXPECT_THAT(Text, HasSubstr("BeforeCost: 1\nAfterCost:  0\n  %y = udiv"));

  Ctx.clear();
  EXPECT_TRUE(R.empty());
}

TEST_F(RegionTest, MetadataRoundTrips) {
  {
    Region R(Ctx, TTI), Other(Ctx, TTI);
    R.setAux({get("z"), get("x")});
    Other.add(get("y"));
    EXPECT_TRUE(revertsExactly([&] { R.writeMetadata(); }));
    R.writeMetadata();
    Other.writeMetadata();
  }
  auto Regions = Region::createRegionsFromMD(*function("f"), TTI);
  ASSERT_EQ(Regions.size(), 2U);
  Regions[0]->setActive(false);
  makeAdd("new");
  EXPECT_EQ(describe(*Regions[0]), "x z aux:z aux:x +0 -0");
  EXPECT_EQ(describe(*Regions[1]), "y new +5 -0");
}

struct UtilsTest : SandboxTest {
  llvm::Function &F = *parse(R"(
define i16 @f(ptr noalias %p, ptr %q, ptr addrspace(1) %far, i64 %n, i16 %v) {
entry:
  %p8 = getelementptr i8, ptr %p, i64 8
  %pn = getelementptr i8, ptr %p, i64 %n
  %huge = getelementptr i8, ptr %p, i64 4294967296
  %base = load i32, ptr %p
  %above = load i32, ptr %p8
  %variable = load i32, ptr %pn
  %distant = load i32, ptr %huge
  %elsewhere = load i32, ptr addrspace(1) %far
  %unrelated = load i32, ptr %q
  store i16 %v, ptr %p8
  ret i16 %v
}
define void @g() {
only:
  ret void
})")
                           .getFunction("f");
  FunctionAnalyses FA{Ctx, F};
  LoadInst *Base = get<LoadInst>("base"), *Above = get<LoadInst>("above");
  StoreInst *Store = after<StoreInst>("unrelated");
};

TEST_F(UtilsTest, ExpectedValues) {
  EXPECT_EQ(Utils::getExpectedValue(Base), Base);
  EXPECT_EQ(Utils::getExpectedValue(Store), value("v"));
  EXPECT_EQ(Utils::getExpectedValue(terminator("entry")), value("v"));
  EXPECT_EQ(Utils::getExpectedValue(terminator("only")), nullptr);
  EXPECT_TRUE(Utils::getExpectedType(terminator("only"))->isVoidTy());
  const DataLayout &DL = M->getDataLayout();
  EXPECT_THAT(
      (std::array{Utils::getNumBits(Store), Utils::getNumBits(value("n"), DL),
                  Utils::getNumBits(Base->getType(), DL)}),
      ElementsAre(16, 64, 32));
}

TEST_F(UtilsTest, OnlyRelatedPointersHaveADistance) {
  ScalarEvolution &SE = FA.getSE();
  EXPECT_EQ(Utils::getPointerDiffInBytes(Base, Above, SE), 8);
  EXPECT_EQ(Utils::getPointerDiffInBytes(Store, Base, SE), -8);
  EXPECT_EQ(Utils::getPointerDiffInBytes(Store, Above, SE), 0);
  for (StringRef Name : {"variable", "distant", "elsewhere", "unrelated"})
    EXPECT_EQ(Utils::getPointerDiffInBytes(Base, get<LoadInst>(Name), SE),
              std::nullopt);
  EXPECT_TRUE(Utils::atLowerAddress(Base, Above, SE));
  EXPECT_FALSE(Utils::atLowerAddress(Above, Base, SE));
  EXPECT_FALSE(Utils::atLowerAddress(Base, Base, SE));
  EXPECT_EQ(Utils::getMemInstructionBase(Store), value("p"));
}

TEST_F(UtilsTest, AliasesAndVerification) {
  BatchAAResults AA(FA.getAA());
  EXPECT_EQ(Utils::aliasAnalysisGetModRefInfo(
                AA, Store, Utils::memoryLocationGetOrNone(Above)),
            ModRefInfo::Mod);
  EXPECT_EQ(Utils::aliasAnalysisGetModRefInfo(
                AA, Store, Utils::memoryLocationGetOrNone(Base)),
            ModRefInfo::NoModRef);
  EXPECT_FALSE(Utils::memoryLocationGetOrNone(get("p8")));

  std::string Complaint;
  raw_string_ostream OS(Complaint);
  EXPECT_FALSE(Utils::verifyFunction(function("f"), OS));
  Above->moveBefore(get("p8"));
  EXPECT_TRUE(Utils::verifyFunction(function("f"), OS));
  EXPECT_THAT(Complaint, HasSubstr("does not dominate"));
}

} // namespace
} // namespace llvm::sandboxir
