//===- PropertyTest.cpp - Laws that random edits must obey ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each seed is one test of the law. SANDBOXIR_SEEDS=N runs N of them.
//
//===----------------------------------------------------------------------===//

#include "../../lib/SandboxIR/Testing/Stress/MirroredEdits.h"
#include "../../lib/SandboxIR/Testing/Stress/Walk.h"
#include "Menagerie.h"
#include "sandboxir/Testing/SandboxTest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"

#include <set>

namespace llvm::sandboxir {
namespace {
using namespace stress;

/// When LLVM frees a block, it leaves these to the next one at that address.
void dropTrailingRecords(llvm::BasicBlock &BB) {
  if (DbgMarker *Trailing = BB.getTrailingDbgRecords()) {
    Trailing->eraseFromParent();
    BB.deleteTrailingDbgRecords();
  }
}

/// The menagerie, whose blocks may end up without terminators.
struct Specimen : PlainModule {
  Specimen() : PlainModule(proof::Menagerie) {}
  ~Specimen() {
    for (llvm::Function &F : *M)
      for_each(F, dropTrailingRecords);
  }
};

/// Makes the mirrored edits with no sandbox at all.
struct PlainSide {
  template <typename T> T *operator()(T *V) const { return V; }
  llvm::Use &operator()(llvm::Use &U) const { return U; }
  llvm::BasicBlock::iterator operator()(llvm::BasicBlock::iterator It) const {
    return It;
  }
  static llvm::Instruction *unwrap(llvm::Instruction *I) { return I; }

  void eraseLoose(llvm::Instruction *I) { I->deleteValue(); }
  void eraseBlock(llvm::BasicBlock *BB) {
    dropTrailingRecords(*BB);
    BB->eraseFromParent();
  }
  void createBlock(StringRef Name, llvm::Function &F,
                   llvm::BasicBlock *Before) {
    llvm::BasicBlock::Create(F.getContext(), Name, &F, Before);
  }
  void insertRecord(DbgRecord *New, llvm::BasicBlock::iterator Where) {
    Where.getNodeParent()->insertDbgRecordBefore(New, Where);
  }
  void eraseRecord(DbgRecord &R) { R.eraseFromParent(); }
  void replaceLocation(DbgVariableRecord &R, llvm::Value *Old,
                       llvm::Value *New) {
    R.replaceVariableLocationOp(Old, New);
  }
  void withBuilder(llvm::BasicBlock::iterator Where,
                   function_ref<void(IRBuilderBase &)> Emit) {
    IRBuilder<> B(Where.getNodeParent(), Where);
    Emit(B);
  }

  bool SparesConstants;
};

unsigned getNumSeeds() {
  unsigned Count = 140;
  if (std::optional<std::string> Text =
          sys::Process::GetEnv("SANDBOXIR_SEEDS")) {
    EXPECT_TRUE(to_integer(*Text, Count)) << "SANDBOXIR_SEEDS is no number";
  }
  return Count;
}

const char *getFunctionName(unsigned Seed) {
  return proof::MenagerieFunctions[Seed % std::size(proof::MenagerieFunctions)];
}

testing::AssertionResult succeeds(Error E, const Walk &Walker) {
  if (!E)
    return testing::AssertionSuccess();
  std::string Text = toString(std::move(E)) + "\n";
  raw_string_ostream OS(Text);
  Walker.printTrace(OS);
  return testing::AssertionFailure() << Text;
}

/// Leaves the module fit to be destroyed.
template <typename SideT> void tidy(SideT &S, LooseList &Loose) {
  for (llvm::Instruction *I : Loose)
    dropUses(S, I);
  for (llvm::Instruction *I : Loose)
    S.eraseLoose(I);
  Loose.clear();
}

/// Makes \p Steps in turn, on either side.
template <typename SideT>
testing::AssertionResult replay(SideT &S, const EditList<SideT> &Edits,
                                ArrayRef<Step> Steps, llvm::Function &F) {
  LooseList Loose;
  Picker P(F, Loose);
  bool Applied = all_of(Steps, [&](const Step &Next) {
    P.survey(Next.Where);
    P.reseed(Next.Seed);
    return Edits[Next.Edit].Apply(S, P);
  });
  tidy(S, Loose);
  return Applied ? testing::AssertionSuccess()
                 : testing::AssertionFailure() << "an edit did not apply";
}

class PropertyTest : public testing::Test {
protected:
  void chooseEdits(bool WithConstants) {
    Edits = getMirroredSandboxEdits(WithConstants);
    PlainEdits = getMirroredEdits<PlainSide>();
    if (WithConstants)
      addConstantEdits(PlainEdits);
    Level = WithConstants ? Likeness::Content : Likeness::Order;
  }

  /// Whether plain LLVM makes \p Actual of a fresh copy by \p Steps.
  testing::AssertionResult plainLLVMAgrees(unsigned Seed, ArrayRef<Step> Steps,
                                           const llvm::Module &Actual) {
    Specimen Copy;
    PlainSide Plain{Level == Likeness::Order};
    if (auto Result = replay(Plain, PlainEdits, Steps,
                             *Copy.get<llvm::Function>(getFunctionName(Seed)));
        !Result)
      return Result;
    return areAlike(Snapshot(*Copy.M), Snapshot(Actual), Level);
  }

  /// The same for the sandbox with no checkpoint open.
  testing::AssertionResult agreesUntracked(unsigned Seed,
                                           ArrayRef<Step> Steps) {
    Specimen IR;
    Context Ctx(IR.LLVMCtx);
    SandboxSide Side(Ctx);
    Side.SparesConstants = Level == Likeness::Order;
    if (auto Result = replay(Side, Edits, Steps,
                             *IR.get<llvm::Function>(getFunctionName(Seed)));
        !Result)
      return Result;
    return plainLLVMAgrees(Seed, Steps, *IR.M);
  }

  /// Looks for the first step after which the two sides differ.
  std::string blame(unsigned Seed, ArrayRef<Step> Steps) {
    for (size_t N = 1; N <= Steps.size(); ++N)
      if (auto Result = agreesUntracked(Seed, Steps.take_front(N)); !Result)
        return ("\nfirst at edit " + Twine(N) + ", " +
                Edits[Steps[N - 1].Edit].Name + ": " + Result.message())
            .str();
    return "\nbut only in a transaction";
  }

  void checkAgainstPlainLLVM() {
    for (unsigned Seed = 0, E = getNumSeeds(); Seed != E; ++Seed) {
      SCOPED_TRACE("seed " + std::to_string(Seed));
      Specimen IR;
      Context Ctx(IR.LLVMCtx);
      Walk Walker(Ctx, *IR.get<llvm::Function>(getFunctionName(Seed)), Seed,
                  /*CheckInner=*/false);
      Walker.getSide().SparesConstants = Level == Likeness::Order;
      Walker.open();
      ASSERT_TRUE(succeeds(Walker.edit(Edits, 100), Walker));
      Walker.accept();
      tidy(Walker.getSide(), Walker.getLoose());
      ArrayRef<Step> Steps = Walker.getStanding();
      ASSERT_TRUE(plainLLVMAgrees(Seed, Steps, *IR.M)) << blame(Seed, Steps);
      ASSERT_TRUE(Seed % 4 || agreesUntracked(Seed, Steps))
          << blame(Seed, Steps);
      for (const Step &Made : Steps)
        Seen.insert(Made.Edit);
    }
  }

  EditList<SandboxSide> Edits;
  EditList<PlainSide> PlainEdits;
  Likeness Level = Likeness::Order;
  std::set<unsigned> Seen;
};

// Whatever was reverted, set aside or redone on the way, what stands is what
// plain LLVM makes of the same edits.
TEST_F(PropertyTest, AcceptedEditsEqualPlainLLVMs) {
  chooseEdits(/*WithConstants=*/false);
  checkAgainstPlainLLVM();
  // An edit that never applies would test nothing.
  for (auto [N, Kind] : enumerate(Edits))
    EXPECT_EQ(Seen.count(N), 1U) << Kind.Name;
}

TEST_F(PropertyTest, SoDoReplacementsInConstants) {
  chooseEdits(/*WithConstants=*/true);
  checkAgainstPlainLLVM();
}

// The walk holds its own reverts and redos to snapshots of the function. Here
// the whole of it is held to the printed module as well.
TEST_F(PropertyTest, ARevertIsExactAndARedoEqualsTheFirstDoing) {
  EditList<SandboxSide> All = getSandboxEdits();
  Specimen IR;
  for (unsigned Seed = 0, E = getNumSeeds(); Seed != E; ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    Context Ctx(IR.LLVMCtx);
    Walk Walker(Ctx, *IR.get<llvm::Function>(getFunctionName(Seed)), Seed,
                /*CheckInner=*/true);
    testing::AssertionResult Inner(true);
    testing::AssertionResult Outer = redoesExactly(Ctx, *IR.M, [&] {
      Walker.open();
      Inner = succeeds(Walker.edit(All, 100), Walker);
      Walker.open();
      Walker.getSide().createBlock(
          "always", *IR.get<llvm::Function>("@resolve"), nullptr);
      while (Ctx.getTracker().getDepth() > 1)
        Walker.accept();
    });
    ASSERT_TRUE(Inner);
    ASSERT_TRUE(Outer);
  }
}

// A false alarm would end the program.
TEST_F(PropertyTest, TheGuardFollowsEveryCommit) {
  EditList<SandboxSide> All = getSandboxEdits();
  for (unsigned Seed = 0, E = getNumSeeds(); Seed != E; ++Seed) {
    SCOPED_TRACE("seed " + std::to_string(Seed));
    Specimen IR;
    Context Ctx(IR.LLVMCtx);
    llvm::Function &F = *IR.get<llvm::Function>(getFunctionName(Seed));
    detail::GuardedIR Guard(Ctx, F);
    Walk Walker(Ctx, F, Seed, /*CheckInner=*/false);
    for (unsigned NumEdits : {1, 1, 1, 2, 3, 5, 10, 30}) {
      Walker.open();
      ASSERT_TRUE(succeeds(Walker.edit(All, NumEdits), Walker));
      Walker.accept();
      Guard.verify();
    }
    tidy(Walker.getSide(), Walker.getLoose());
  }
}

TEST_F(PropertyTest, AFaultIsNamedWithTheEditsThatLedToIt) {
  EditList<SandboxSide> Untracked = {
      {"a sly edit", [](SandboxSide &, Picker &P) {
         P.inst<llvm::LoadInst>()->setVolatile(true);
         return true;
       }}};
  Specimen IR;
  Context Ctx(IR.LLVMCtx);
  Walk Walker(Ctx, *IR.get<llvm::Function>("@fields"), 1, /*CheckInner=*/false);
  Walker.open();
  ASSERT_TRUE(succeeds(Walker.edit(Untracked, 1), Walker));
  testing::AssertionResult Result = succeeds(Walker.revert(), Walker);
  EXPECT_FALSE(Result);
  EXPECT_THAT(
      Result.message(),
      testing::AllOf(
          testing::HasSubstr("field of %seen in block #0 in @fields changed"),
          testing::HasSubstr("a sly edit: %seen\n")));
}

} // namespace
} // namespace llvm::sandboxir
