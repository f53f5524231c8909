//===- SLPVectorizer.cpp - The sandbox-slp pass ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each block is vectorized as it stands. Where it could be reshaped first, by
// unrolling or behind an overlap check, the shapes compete in one search.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Vectorize/SLPVectorizer.h"
#include "LoopCosts.h"
#include "Reshape/BranchyLoop.h"
#include "Reshape/LoopHints.h"
#include "Reshape/Versions.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Vectorize/BackendFaults.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr const char *PassName = "sandbox-slp";
/// Even the smallest function has the budget of this many instructions, which
/// is what unrolling one short loop takes.
static constexpr unsigned BaseInstructions = 512;

static void searchBlock(VectorizerImpl &V, BasicBlock &BB, bool MayCopy) {
  std::optional<CountedLoop> Loop;
  std::optional<Stretch> Blocked;
  if (MayCopy) {
    Loop = CountedLoop::analyze(V, BB);
    if (V.getOptions().OverlapChecks)
      Blocked = findBlockedStretch(V, BB);
  }

  std::optional<OverlapChecks> Checks;
  SmallVector<UnrollPlan, 2> Plans;
  if (Loop) {
    Checks.emplace(V, Loop->getBody(), &*Loop);
    Plans = planUnrolling(V, *Loop, *Checks);
    // Where lanes follow addresses, unrolling only makes the same vectors
    // longer.
    if (Blocked && Checks->getNumChecks() &&
        (Plans.empty() || Plans.back().LanesAreIterations || V.isThorough()))
      Plans.insert(Plans.begin(), UnrollPlan());
  } else if (Blocked) {
    Checks.emplace(V, *Blocked, nullptr);
  }
  bool VersionsStretch = !Loop && Blocked && Checks->getNumChecks();
  bool Splits = hasShortVectors(V, BB);
  if (!VersionsStretch && Plans.empty() && !Splits) {
    V.vectorizeBlock(BB);
    return;
  }

  SearchContext &SC = V.getSearchContext();
  Search S(SC, V.getContext().wrap(BB.getTerminator()));
  if (!Splits || V.isThorough())
    S.attempt("the block as it is", [&] { return V.vectorizeBlock(BB); });
  if (Splits)
    S.attempt("short vectors split", [&] {
      splitShortVectors(V, BB);
      return V.vectorizeBlock(BB) || SC.giveUp("nothing is worth vectorizing");
    });
  if (VersionsStretch)
    S.attempt("a copy behind an overlap check",
              [&] { return versionStretch(V, *Blocked, *Checks); });
  for (const UnrollPlan &Plan : Plans) {
    std::string Label =
        Plan.NumCopies == 1
            ? "the loop"
            : "the loop unrolled " + utostr(Plan.NumCopies) + " times";
    if (Checks->getNumChecks())
      Label += " behind an overlap check";
    auto Version = [&] {
      return versionLoop(V, *Loop, *Checks, Plan, getRunCost(V, BB));
    };
    if (&Plan == &Plans.back()) {
      S.attemptAndApply(Label, Version);
      return;
    }
    S.attempt(Label, Version);
  }
  S.applyBest();
}

/// Tries the loop that ends in \p Latch without its branches, and unrolled.
/// \returns the one block that remains of the loop, if that was kept.
static BasicBlock *searchBranchyLoop(Vectorizer &V, BasicBlock &Latch) {
  std::optional<BranchyLoop> Branchy = BranchyLoop::analyze(V, Latch);
  if (!Branchy)
    return nullptr;
  SearchContext &SC = V.getSearchContext();
  Search S(SC, V.getContext().wrap(Latch.getTerminator()));
  auto Version = [&] {
    // Each conditional block is taken to run every other time.
    ArrayRef<BasicBlock *> Blocks = Branchy->blocks();
    InstructionCost Cost = 0;
    for (BasicBlock *BB : Blocks)
      Cost += (getRunCost(V, *BB) + VectorCosts::Unit) /
              (BB == Blocks.front() || BB == Blocks.back() ? 1 : 2);
    std::optional<CountedLoop> Loop =
        CountedLoop::analyze(V, Branchy->flatten(V));
    if (!Loop)
      return SC.giveUp("its length is unknown");
    OverlapChecks Checks(V, Loop->getBody(), &*Loop);
    SmallVector<UnrollPlan, 2> Plans = planUnrolling(V, *Loop, Checks);
    return Plans.empty() ? SC.giveUp("its iterations cannot share vectors")
                         : versionLoop(V, *Loop, Checks, Plans.back(), Cost);
  };
  return S.attemptAndApply("the loop unrolled with selects for its branches",
                           Version)
             ? Branchy->blocks().front()
             : nullptr;
}

/// The blocks whose innermost loop is to keep its shape.
static SmallPtrSet<Value *, 16> findSettledBlocks(LoopInfo &Loops) {
  SmallPtrSet<Value *, 16> Settled;
  for (Loop *L : Loops.getLoopsInPreorder())
    if (forbidsReshaping(L->getLoopID()))
      for (BasicBlock *BB : L->blocks())
        if (Loops.getLoopFor(BB) == L)
          Settled.insert(BB);
  return Settled;
}

/// Why \p F can have no vectors, if it cannot.
static StringRef findObstacle(Function &F, const TargetTransformInfo &TTI) {
  if (F.hasFnAttribute(Attribute::NoImplicitFloat))
    return "the function is marked noimplicitfloat";
  if (TTI.getNumberOfRegisters(TTI.getRegisterClassForType(/*Vector=*/true)) &&
      TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
              .getFixedValue() >= 64)
    return "";
  if (Triple(F.getParent()->getTargetTriple()).getArch() == Triple::UnknownArch)
    return "the module names no target; give it a target triple, or pass "
           "-mtriple";
  return "the target has no vector registers; choose one that has with -mcpu "
         "or -mattr";
}

static PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM,
                             const SLPOptions &Options,
                             const Extensions &Pieces) {
  if (F.hasOptNone())
    return PreservedAnalyses::all();
  StringRef Obstacle = findObstacle(F, FAM.getResult<TargetIRAnalysis>(F));
  if (!Obstacle.empty()) {
    FAM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
      return OptimizationRemarkMissed(PassName, "NoVectors", &F)
             << "nothing is vectorized because " << Obstacle;
    });
    return PreservedAnalyses::all();
  }

  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  VectorCosts Costs(FA);
  Budget Work(uint64_t(Options.Budget) *
              (F.getInstructionCount() + BaseInstructions));
  SearchContext SC(PassName, FA, Costs, Work, Options.Search);
  VectorizerImpl V(SC, Options, Pieces);
  // Innermost loops come first, before a tree from outside settles their lanes.
  // Otherwise users come before what they use, as trees grow from their roots.
  SmallVector<WeakVH, 16> Loops, Others;
  for (BasicBlock *BB : post_order(&F))
    (getEntryOfSingleBlockLoop(BB) ? Loops : Others).emplace_back(BB);
  SmallPtrSet<Value *, 16> Settled = findSettledBlocks(FA.getLoopInfo());
  auto MayCopy = [&](Value *BB) {
    return !F.hasOptSize() && !Settled.contains(BB);
  };
  auto SearchBlocks = [&](ArrayRef<WeakVH> Blocks) {
    for (Value *BB : Blocks)
      if (BB && !V.mustStayScalar(BB) && !Work.isExhausted())
        searchBlock(V, *cast<BasicBlock>(BB), MayCopy(BB));
  };
  SearchBlocks(Loops);
  for (Value *BB : Others)
    if (BB && Options.Unroll && MayCopy(BB) && !Work.isExhausted())
      if (BasicBlock *Remainder = searchBranchyLoop(V, *cast<BasicBlock>(BB)))
        Settled.insert(Remainder);
  SearchBlocks(Others);
  return FA.getPreserved();
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

using namespace llvm;

PreservedAnalyses
sandboxir::SLPVectorizerPass::run(llvm::Function &F,
                                  FunctionAnalysisManager &FAM) {
  PreservedAnalyses Preserved = slp::run(F, FAM, Options, Pieces);
  if (Options.Search.AlwaysRevert || F.hasOptNone() ||
      F.hasFnAttribute(Attribute::NoImplicitFloat))
    return Preserved;
  // LLVM's own vectorizers, which ran before, lead to the miscompile too.
  if (avoidBackendFaults(F, FAM.getResult<TargetIRAnalysis>(F),
                         Preserved.areAllPreserved()
                             ? BackendFaults::Miscompiles
                             : BackendFaults::All))
    Preserved.intersect(PreservedAnalyses::allInSet<CFGAnalyses>());
  return Preserved;
  return Preserved;
}

void sandboxir::SLPVectorizerPass::printPipeline(
    raw_ostream &OS, function_ref<StringRef(StringRef)> MapClassName) const {
  SmallVector<std::string, 4> Parameters;
  if (Options.Search.AlwaysRevert)
    Parameters.push_back("always-revert");
  if (Options.Budget != SLPOptions::DefaultBudget)
    Parameters.push_back("budget=" + utostr(Options.Budget));
  if (!Options.Unroll)
    Parameters.push_back("no-unroll");
  if (!Options.OverlapChecks)
    Parameters.push_back("no-overlap-checks");
  OS << MapClassName(name());
  if (!Parameters.empty())
    OS << '<' << join(Parameters, ";") << '>';
}
