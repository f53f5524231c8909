//===- PassManagerTest.cpp - Pipelines, managers and the registry ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Analysis/PassRegistry.h"
#include "sandboxir/Analysis/Region.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Passes/PassBuilder.h"

namespace llvm::sandboxir {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// The entries of a pipeline as `[name|arguments]`, or its error.
std::string split(StringRef Pipeline) {
  Expected<SmallVector<sandboxir::detail::PipelineEntry>> Entries =
      sandboxir::detail::splitPipeline(Pipeline);
  if (!Entries)
    return toString(Entries.takeError());
  std::string Text;
  for (const sandboxir::detail::PipelineEntry &Entry : *Entries)
    Text += ("[" + Entry.Name + "|" + Entry.Arguments + "]").str();
  return Text;
}

TEST(PipelineTest, Splits) {
  EXPECT_EQ(split(""), "");
  EXPECT_EQ(split("a,bb<>,c<x,y<z,>>,d"), "[a|][bb|][c|x,y<z,>][d|]");
}

TEST(PipelineTest, NamesTheFaultAndItsPlace) {
  EXPECT_EQ(split("a,,b"),
            "expected the name of a pass at character 3 of the pipeline");
  EXPECT_THAT(split("a,"), HasSubstr("name of a pass at character 3"));
  EXPECT_THAT(split("<x>"), HasSubstr("name of a pass at character 1"));
  EXPECT_THAT(split("a<b<c>"),
              HasSubstr("no '>' closes the '<' at character 2"));
  EXPECT_THAT(split("a<b>>"), HasSubstr("no '<' opens the '>' at character 5"));
  EXPECT_THAT(split("a<b><c>"), HasSubstr("expected ',' at character 5"));
}

TEST(PipelineTest, BoundsItsDepth) {
  auto Nest = [](size_t N) {
    return "a" + std::string(N, '<') + std::string(N, '>');
  };
  EXPECT_THAT(split(Nest(sandboxir::detail::MaxPipelineDepth)),
              HasSubstr("[a|<"));
  EXPECT_THAT(split(Nest(sandboxir::detail::MaxPipelineDepth + 1)),
              HasSubstr("more than 64 deep"));
}

/// Logs its arguments, and claims a change if they are "change".
struct LogPass : FunctionPass {
  LogPass(StringRef Name, StringRef Arguments, std::string &Log)
      : FunctionPass(Name), Arguments(Arguments), Log(Log) {}
  bool runOnFunction(Function &, const Analyses &) override {
    Log += Name + ":" + Arguments + " ";
    return Arguments == "change";
  }
  std::string Arguments, &Log;
};

/// Replaces each member of one opcode by one of another.
template <Instruction::Opcode From, Instruction::Opcode To>
struct Replace : RegionPass {
  Replace() : RegionPass("replace") {}
  bool runOnRegion(Region &R, const Analyses &) override {
    bool Changed = false;
    for (Instruction *I : R) {
      if (I->getOpcode() != From)
        continue;
      I->replaceAllUsesWith(BinaryOperator::create(
          To, I->getOperand(0), I->getOperand(1), I, R.getContext()));
      I->eraseFromParent();
      Changed = true;
    }
    return Changed;
  }
};

struct PassManagerTest : SandboxTest {
  PassManagerTest() {
    parse(R"(
define void @f(i32 %a) {
  %x = udiv i32 %a, %a, !sandboxvec !0
  %y = or i32 %a, %a, !sandboxvec !1
  ret void
}
!0 = distinct !{}
!1 = distinct !{})");
    using Op = Instruction::Opcode;
    Registry.add<Replace<Op::UDiv, Op::Xor>>("cheaper");
    Registry.add<Replace<Op::Or, Op::URem>>("dearer");
    Registry.addFunctionPass("log", [&](StringRef Arguments, const auto &) {
      return makeLog("log", Arguments);
    });
  }

  std::unique_ptr<FunctionPass> makeLog(StringRef Name, StringRef Arguments) {
    return Name == "missing" ? nullptr
                             : std::make_unique<LogPass>(Name, Arguments, Log);
  }
  /// Gives the error, or else whether the pipeline changed the IR.
  std::string run(StringRef Pipeline) {
    FunctionPassManager Manager("all");
    if (Error E = Registry.parse(Manager, Pipeline))
      return toString(std::move(E));
    FunctionAnalyses FA(Ctx, *function("f"));
    return Manager.runOnFunction(*function("f"), Analyses(FA)) ? "changed"
                                                               : "unchanged";
  }

  PassRegistry Registry;
  std::string Log;
  FunctionPassManager::CreatePassFunc Create = [&](StringRef Name,
                                                   StringRef Arguments) {
    return makeLog(Name, Arguments);
  };
};
using PassManagerDeathTest = PassManagerTest;

TEST_F(PassManagerTest, RunsEveryPassInOrder) {
  FunctionPassManager Manager("all", "a<change>,b", Create);
  Manager.addPass(
      std::make_unique<FunctionPassManager>("inner", "c<1,2>", Create));
  EXPECT_TRUE(
      Manager.runOnFunction(*function("f"), Analyses::emptyForTesting()));
  EXPECT_EQ(Log, "a:change b: c:1,2 ");
  EXPECT_EQ(run("log,log<x>"), "unchanged");

  std::string Text;
  raw_string_ostream OS(Text);
  OS << Manager << '\n';
  Manager.printPipeline(OS);
  EXPECT_EQ(Text, "all<a,b,inner<c>>\nall\na\nb\ninner\nc\n");
}

TEST_F(PassManagerTest, AnErrorAddsNoPass) {
  FunctionPassManager Manager("all");
  EXPECT_EQ(toString(Manager.parsePassPipeline("a,missing", Create)),
            "unknown pass 'missing'");
  Manager.runOnFunction(*function("f"), Analyses::emptyForTesting());
  EXPECT_EQ(Log, "");
  EXPECT_EQ(run("cheaper"), "unknown function pass 'cheaper'; there are log, "
                            "regions-from-blocks, regions-from-metadata");
  EXPECT_EQ(run("regions-from-blocks<cheaper<x>>"),
            "in regions-from-blocks: the pass 'cheaper' takes no arguments");
}

TEST_F(PassManagerTest, KeepsOnlyWhatIsCheaper) {
  std::string Before = print();
  EXPECT_EQ(run("regions-from-blocks<keep-if-cheaper<dearer>>"), "unchanged");
  EXPECT_EQ(run("regions-from-blocks<keep-if-cheaper<cheaper,dearer>>"),
            "unchanged");
  EXPECT_EQ(print(), Before);
  // In regions of their own, the gain does not pay for the loss.
  EXPECT_EQ(run("regions-from-metadata<keep-if-cheaper<cheaper,dearer>>"),
            "changed");
  EXPECT_THAT(print(), HasSubstr("= xor"));
  EXPECT_THAT(print(), Not(HasSubstr("= urem")));
}

TEST_F(PassManagerTest, AnalysesAreThoseGiven) {
  FunctionAnalyses FA(Ctx, *function("f"));
  for (const Analyses &A :
       {Analyses(FA), Analyses(FA.getAA(), FA.getSE(), FA.getTTI())}) {
    EXPECT_EQ(&A.getAA(), &FA.getAA());
    EXPECT_EQ(&A.getScalarEvolution(), &FA.getSE());
    EXPECT_EQ(&A.getTTI(), &FA.getTTI());
  }
}

TEST_F(PassManagerTest, StandsInAPipelineOfLLVM) {
  PassBuilder Builder;
  Registry.registerWith(Builder, "mine");
  FunctionAnalysisManager FAM;
  ModuleAnalysisManager MAM;
  LoopAnalysisManager LAM;
  CGSCCAnalysisManager CAM;
  Builder.registerFunctionAnalyses(FAM);
  Builder.registerModuleAnalyses(MAM);
  Builder.crossRegisterProxies(LAM, FAM, CAM, MAM);

  StringRef Pipeline = "mine(log<x>,regions-from-blocks(cheaper,dearer))";
  llvm::FunctionPassManager Outer;
  ASSERT_EQ(toString(Builder.parsePassPipeline(Outer, Pipeline)), "");
  EXPECT_FALSE(Outer.run(*M->getFunction("f"), FAM)
                   .getChecker<ScalarEvolutionAnalysis>()
                   .preserved());
  EXPECT_EQ(Log, "log:x ");
  EXPECT_THAT(print(), HasSubstr("= urem"));

  std::string Text;
  raw_string_ostream OS(Text);
  Outer.printPipeline(OS, [](StringRef Name) { return Name; });
  EXPECT_EQ(Text, Pipeline);
  FAM.clear();
}

TEST_F(PassManagerDeathTest, Misuse) {
  EXPECT_DEATH(FunctionPassManager("all", "a<", Create), "no '>' closes");
  EXPECT_DEATH(
      FunctionPassManager("all", "a", Create).setPassPipeline("b", Create),
      "that is empty");
  EXPECT_DEATH(FunctionPassManager("two words"), "holds a space");
  EXPECT_DEATH(Registry.addRegionPass("log", nullptr), "registered already");
  EXPECT_DEATH(Registry.addRegionPass("a,b", nullptr), "cannot name a pass");
  EXPECT_DEATH(Analyses::emptyForTesting().getTTI(), "has no analyses");
}

} // namespace
} // namespace llvm::sandboxir
