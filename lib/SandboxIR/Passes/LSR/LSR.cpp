//===- LSR.cpp - Speculative loop strength reduction ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On a target with no scaled index, a pointer replaces the index:
//
//   %i = phi i64 [0], [%next]               %p = phi ptr [%a], [%next]
//   %p = getelementptr i32, %a, %i
//   store i32 7, ptr %p               =>    store i32 7, ptr %p
//   %next = add i64 %i, 1                   %next = getelementptr i8, %p, 4
//   %done = icmp eq i64 %next, %n           %done = icmp eq ptr %next, %end
//
// For each loop, Inductions finds the affine values and Uses groups their uses.
// Candidates proposes new IVs, Formulae lists the ways to compute each group
// from each IV, and Solver picks the best few combinations by an estimate.
// Rewriter emits each of those as an attempt, and Price prices the emitted
// code.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Transforms/LSR.h"
#include "Price.h"
#include "Rewriter.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Search/Search.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

static constexpr const char *PassName = "sandbox-lsr";
/// A smaller gain is within the error of the price.
static constexpr Cost MinGain = HeaderWeight / 32;
/// The budget that it takes to price one instruction.
static constexpr unsigned WorkToPrice = 8;
/// A loop is analysed with all that it holds, so a deep nest would take
/// quadratic time. Its outer loops hardly ever run.
static constexpr unsigned MaxLevelsInside = 16;

namespace {

/// Reduces the loops of one function, whose blocks and edges stay as they are.
class Reducer {
public:
  Reducer(SearchContext &SC, const LSROptions &Options)
      : SC(SC), FA(SC.getAnalyses()), Options(Options),
        Machine(FA.getLLVMFunction(), FA.getTTI()),
        Trips(FA.getLoopInfo(), FA.getDomTree(), FA.getSE()),
        Weight(FA.getLLVMFunction(), SC.getCostModel(), Trips) {}

  /// \returns what the loops that it rewrote cost before and after.
  CostChange run();

private:
  void reduce(Loop &L);
  void search(const LoopView &View, const Inductions &Values,
              const SearchSpace &Space, size_t Size);
  void refuse(const Loop &L, StringRef Why) const;

  SearchContext &SC;
  FunctionAnalyses &FA;
  const LSROptions &Options;
  Target Machine;
  TripCounts Trips;
  Weights Weight;
  CostChange Total;
};

} // namespace

static bool isSimple(const Loop *L) {
  return L->getLoopPreheader() && L->getLoopLatch();
}

void Reducer::refuse(const Loop &L, StringRef Why) const {
  FA.getORE().emit([&] {
    return OptimizationRemarkMissed(PassName, "NotAttempted", L.getStartLoc(),
                                    L.getHeader())
           << "loop left alone: " << Why;
  });
}

void Reducer::search(const LoopView &View, const Inductions &Values,
                     const SearchSpace &Space, size_t Size) {
  SmallVector<Solution, 4> Solutions =
      solve(Space, Options.MaxAttempts, SC.getBudget());
  if (Solutions.empty())
    return;
  SmallSetVector<BasicBlock *, 4> After;
  for (const UseGroup &G : Space.Groups)
    for (const IVUse &U : G.Uses)
      if (!View.L.contains(U.InsertPt))
        After.insert(U.InsertPt->getParent());
  After.remove(View.Preheader);
  auto Price = [&] {
    return Weight.toPrice(priceLoop(View, After.getArrayRef()));
  };
  int64_t Original = Price();
  bool KeepLCSSA = View.L.isLCSSAForm(View.DT);

  Search S(SC, View.Latch->getTerminator());
  S.setMargin(std::max<int64_t>(1, Weight.toPrice(MinGain)));
  for (const Solution &Chosen : Solutions) {
    Rewriter Rewrite(FA, View, Values, Space, Chosen, KeepLCSSA);
    S.attempt(SC.isReporting() ? Rewrite.describe() : "", [&] {
      if (!Rewrite.run())
        return SC.giveUp("a start value cannot be computed before the loop");
      SC.getBudget().spend(Size * WorkToPrice);
      SC.setCost(Original, Price());
      return true;
    });
  }
  InstructionCost Delta = S.getBestDelta();
  if (S.applyBest()) {
    Total.Before += Original;
    Total.After += Original + Delta;
  }
}

void Reducer::reduce(Loop &L) {
  if (SC.getBudget().isExhausted() || L.getHeader()->phis().empty())
    return;
  if (!isSimple(&L))
    return refuse(L, "it cannot be given a preheader and a single latch");
  if (!isa<BranchInst, SwitchInst>(L.getLoopLatch()->getTerminator()))
    return refuse(L, "its latch ends in neither a branch nor a switch");
  size_t Size = 0;
  for (const BasicBlock *BB : L.blocks())
    if (Size += BB->sizeWithoutDebug(); Size > Options.MaxLoopSize)
      return refuse(L, "it has more instructions than max-loop-size");
  if (!SC.getBudget().spend(Size))
    return;

  LoopInfo &LI = FA.getLoopInfo();
  LoopBlocksRPO Order(&L);
  Order.perform(&LI);
  LoopView View{L,
                LI,
                FA.getDomTree(),
                FA.getSE(),
                L.getHeader()->getDataLayout(),
                SC.getCostModel(),
                Machine,
                Trips,
                Weight,
                L.getLoopPreheader(),
                L.getLoopLatch(),
                {Order.begin(), Order.end()}};
  Inductions Values(View);
  if (Values.all().empty())
    return;
  Weight.setLoop(L);
  std::optional<std::vector<UseGroup>> Groups =
      collectUses(View, Values, Options.MaxUses);
  if (!Groups)
    return refuse(L, "it has more uses than max-uses, or one in an EH pad");
  SearchSpace Space(View, Values, std::move(*Groups), Options.MaxCandidates);
  SC.getBudget().spend(Space.Groups.size() * Space.Counters.size());
  search(View, Values, Space, Size);
}

CostChange Reducer::run() {
  // Inner loops come first, so that their preheader code is reduced with the
  // outer loop.
  SmallVector<Loop *, 4> Loops = FA.getLoopInfo().getLoopsInPreorder();
  DenseMap<const Loop *, unsigned> LevelsInside;
  for (Loop *L : reverse(Loops)) {
    unsigned Levels = LevelsInside.lookup(L);
    unsigned &InParent = LevelsInside[L->getParentLoop()];
    InParent = std::max(InParent, Levels + 1);
    if (Levels > MaxLevelsInside)
      refuse(*L, "the loops in it are nested too deeply");
    else
      reduce(*L);
  }
  return Total;
}

} // namespace lsr

PreservedAnalyses LSRPass::run(llvm::Function &F,
                               FunctionAnalysisManager &FAM) {
  if (F.hasOptNone() || FAM.getResult<LoopAnalysis>(F).empty())
    return PreservedAnalyses::all();
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  CostModel Costs(FA);
  Budget Work(uint64_t(Options.Budget) * F.getInstructionCount());
  SearchContext SC(lsr::PassName, FA, Costs, Work, Options.Search);

  if (all_of(FA.getLoopInfo().getLoopsInPreorder(), lsr::isSimple)) {
    lsr::Reducer(SC, Options).run();
    return FA.getPreserved();
  }
  // New preheaders and latches stay only if some loop gains.
  Search(SC).attemptAndApply("simplify loops first", [&] {
    SC.getEditor().simplifyLoops(FA);
    CostChange Change = lsr::Reducer(SC, Options).run();
    SC.setCost(Change.Before, Change.After);
    return true;
  });
  return FA.getPreserved();
}

void LSRPass::printPipeline(raw_ostream &OS,
                            function_ref<StringRef(StringRef)> MapClassName) {
  OS << MapClassName(name()) << '<'
     << (Options.Search.AlwaysRevert ? "always-revert;" : "")
     << "max-attempts=" << Options.MaxAttempts
     << ";max-candidates=" << Options.MaxCandidates
     << ";max-uses=" << Options.MaxUses
     << ";max-loop-size=" << Options.MaxLoopSize << ";budget=" << Options.Budget
     << '>';
}

} // namespace v1
} // namespace llvm::sandboxir
