//===- FunctionAnalyses.cpp - Analyses that follow edits ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The pass manager's results serve while their version is 0, and private ones
// after that. ScalarEvolution is replaced, never told to forget, because it
// keeps the no-wrap flags that it inferred from code that is gone.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "EvolutionWatch.h"
#include "OwnManager.h"
#include "VersionTracker.h"
#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "sandboxir/Context.h"
#include "sandboxir/Function.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionAliasAnalysis.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/Target/TargetMachine.h"

#include <deque>

namespace llvm::sandboxir {
inline namespace v1 {

namespace {
struct Frequencies {
  Frequencies(llvm::Function &F, LoopInfo &LI, TargetLibraryInfo &TLI,
              DominatorTree &DT, uint64_t Code)
      : Probabilities(F, LI, &TLI, &DT), BFI(F, Probabilities, LI), Code(Code) {
  }

  BranchProbabilityInfo Probabilities;
  BlockFrequencyInfo BFI;
  /// The version of the code whose conditions and weights it has read.
  uint64_t Code;
};

struct AliasStack {
  AliasStack(llvm::Function &F, TargetLibraryInfo &TLI, AssumptionCache &AC,
             DominatorTree &DT)
      : Basic(F.getDataLayout(), F, TLI, AC, &DT), AA(TLI) {}

  BasicAAResult Basic;
  AAResults AA;
};
} // namespace

class FunctionAnalyses::Impl : public VersionTracker {
public:
  /// If \p IsAhead, \p FAM may know the function in another state.
  Impl(Context &Ctx, llvm::Function &F, FunctionAnalysisManager &FAM,
       bool IsAhead = false);
  ~Impl() override;

  /// The current versions, for a getter to look its result up by.
  const Versions &now();

  /// Null if its pipeline would show edits to the manager's ScalarEvolution.
  AAResults *getManagersAA();

  /// Frees what is outdated for good, and computes a result for \p Cache.
  template <typename CacheT, typename... ArgTs>
  auto &compute(CacheT &Cache, ArgTs &&...Args) {
    forEachCache([&](auto &C) {
      C.dropUnreachable(getCurrent(), getSaved(), Dropper{*this});
    });
    return Cache.emplace(getCurrent(), std::forward<ArgTs>(Args)...);
  }

  void willInspect() override { Lent.check(); }
  void didInspect() override { Lent.excuse(); }
  void didEdit() override { Lent.didEdit(); }
  void didRevert() override {
    VersionTracker::didRevert();
    if (Lent.didRevertTo(getCurrent().Code))
      Log->awaitNextEdit();
  }
  void didAccept() override {
    Lent.check();
    VersionTracker::didAccept();
  }

  /// A result dies before the values that it knows.
  void willRevert() override {
    Lent.check();
    const Versions &Then = getSaved().back();
    forEachCache([&](auto &C) { C.dropNewerThan(Then, Dropper{*this}); });
    if (Frequencies *Profile = Profiles.find(Then))
      if (Profile->Code > Then.Code)
        Profiles.dropNewest();
    VersionTracker::willRevert();
  }

  Context &Ctx;
  llvm::Function &F;
  /// Set if there is no pass manager.
  std::unique_ptr<FunctionAnalysisManager> OwnFAM;
  FunctionAnalysisManager &FAM;
  /// The versions at construction.
  const Versions First = getCurrent();
  /// Set if the manager's emitter cannot be asked for.
  std::optional<OptimizationRemarkEmitter> OwnORE;

  // Each may refer to those before it.
  VersionedCache<AssumptionCache, &Versions::Assumptions> Assumptions;
  VersionedCache<DominatorTree, &Versions::CFG> Dominators;
  VersionedCache<LoopInfo, &Versions::CFG> Loops;
  VersionedCache<Frequencies, &Versions::CFG> Profiles;
  VersionedCache<AliasStack, &Versions::Aliasing> Aliases;
  VersionedCache<ScalarEvolution, &Versions::Code> Evolutions;
  EvolutionWatch Lent{
      [this] { return FAM.getCachedResult<ScalarEvolutionAnalysis>(F); }};

private:
  /// So many results outlive the accept that outdated them, so that a Loop or
  /// SCEV that a client has kept is stale, and can be caught, but does not
  /// dangle.
  static constexpr size_t MaxRetired = 8;

  /// Oldest first, which frees a result before those that it refers to.
  std::deque<std::shared_ptr<void>> Retired;

  template <typename ResultT> void free(ResultT *Result) {
    if constexpr (std::is_same_v<ResultT, ScalarEvolution>)
      Lent.remove(*Result);
    delete Result;
  }

  struct Dropper {
    template <typename ResultT>
    void operator()(std::unique_ptr<ResultT> Result, bool WasAccepted) const {
      auto Free = [Self = &Owner](ResultT *R) { Self->free(R); };
      if (!WasAccepted)
        return Free(Result.release());
      Owner.Retired.emplace_back(Result.release(), Free);
      if (Owner.Retired.size() > MaxRetired)
        Owner.Retired.pop_front();
    }

    Impl &Owner;
  };

  template <typename VisitT> void forEachCache(VisitT Visit) {
    Visit(Evolutions);
    Visit(Aliases);
    Visit(Profiles);
    Visit(Loops);
    Visit(Dominators);
    Visit(Assumptions);
  }
};

FunctionAnalyses::Impl::Impl(Context &Ctx, llvm::Function &F,
                             FunctionAnalysisManager &FAM, bool IsAhead)
    : VersionTracker(Ctx, F, IsAhead), Ctx(Ctx), F(F), FAM(FAM) {
  if (F.isDeclaration())
    reportMisuse("cannot analyse '" + F.getName() + "', which has no body");
  if (&F.getContext() != &Ctx.getLLVMContext())
    reportMisuse("the function to analyse belongs to another LLVMContext");
  if (IsAhead) {
    OwnORE.emplace(&F, nullptr);
    return;
  }
  if (!Ctx.getTracker().empty())
    reportMisuse("FunctionAnalyses must be made before a transaction's first "
                 "edit, or the pass manager would cache what may be reverted; "
                 "a module pass can make them from ModuleAnalyses");

  // These two would otherwise read the function later, during some attempt.
  if (F.getParent()->getFunction("llvm.assume"))
    (void)FAM.getResult<AssumptionAnalysis>(F).assumptions();
  if (F.getContext().getDiagnosticsHotnessRequested())
    FAM.getResult<OptimizationRemarkEmitterAnalysis>(F);
}

FunctionAnalyses::Impl::~Impl() {
  Lent.finish();
  while (!Retired.empty())
    Retired.pop_front();
  // No PreservedAnalyses can invalidate this one.
  if (First.Assumptions == 0 && getCurrent().Assumptions != 0)
    if (AssumptionCache *AC = FAM.getCachedResult<AssumptionAnalysis>(F))
      AC->clear();
}

const Versions &FunctionAnalyses::Impl::now() {
  if (detail::getJournal(Ctx).isRunningLLVM())
    reportMisuse("the code in runLLVM() asked FunctionAnalyses; the analyses "
                 "of the copy come from FunctionCopy::getResult()");
  const Tracker &Changes = Ctx.getTracker();
  if (Changes.getDepth() != 0 && !Changes.isTracking())
    reportMisuse("an analysis cannot be asked for during a revert, a redo or "
                 "Tracker::inspectAt");
  return getCurrent();
}

AAResults *FunctionAnalyses::Impl::getManagersAA() {
  AAResults &AA = FAM.getResult<AAManager>(F);
  // Only a registered analysis may be asked for. This replaces none.
  FAM.registerPass([] { return SCEVAA(); });
  return FAM.getCachedResult<SCEVAA>(F) ? nullptr : &AA;
}

std::unique_ptr<FunctionAnalysisManager>
detail::makeManager(const TargetMachine *TM) {
  auto FAM = std::make_unique<FunctionAnalysisManager>();
  auto Register = [&](auto... Analyses) {
    (FAM->registerPass([&] { return std::move(Analyses); }), ...);
  };
  AAManager Aliases;
  Aliases.registerFunctionAnalysis<BasicAA>();
  Aliases.registerFunctionAnalysis<ScopedNoAliasAA>();
  Aliases.registerFunctionAnalysis<TypeBasedAA>();
  Register(std::move(Aliases), BasicAA(), ScopedNoAliasAA(), TypeBasedAA(),
           TM ? TM->getTargetIRAnalysis() : TargetIRAnalysis(),
           TargetLibraryAnalysis(), AssumptionAnalysis(),
           DominatorTreeAnalysis(), PostDominatorTreeAnalysis(), LoopAnalysis(),
           BranchProbabilityAnalysis(), BlockFrequencyAnalysis(),
           ScalarEvolutionAnalysis(), OptimizationRemarkEmitterAnalysis(),
           PassInstrumentationAnalysis());
  return FAM;
}

FunctionAnalyses::FunctionAnalyses(Context &Ctx, llvm::Function &F,
                                   FunctionAnalysisManager &FAM)
    : P(std::make_unique<Impl>(Ctx, F, FAM)) {}

FunctionAnalyses::FunctionAnalyses(Context &Ctx, Function &F,
                                   FunctionAnalysisManager &FAM)
    : FunctionAnalyses(Ctx, *detail::unwrap(Ctx, &F), FAM) {}

FunctionAnalyses::FunctionAnalyses(Context &Ctx, llvm::Function &F,
                                   const TargetMachine *TM) {
  std::unique_ptr<FunctionAnalysisManager> FAM = detail::makeManager(TM);
  P = std::make_unique<Impl>(Ctx, F, *FAM);
  P->OwnFAM = std::move(FAM);
}

FunctionAnalyses::FunctionAnalyses(Context &Ctx, Function &F,
                                   const TargetMachine *TM)
    : FunctionAnalyses(Ctx, *detail::unwrap(Ctx, &F), TM) {}

FunctionAnalyses::FunctionAnalyses(ModuleAnalyses &MA, llvm::Function &F)
    : P(std::make_unique<Impl>(MA.getContext(), F, MA.getManagerFor(F),
                               MA.hasChanged() ||
                                   !MA.getContext().getTracker().empty())) {}

FunctionAnalyses::~FunctionAnalyses() = default;

FunctionAnalysisManager &detail::getManager(FunctionAnalyses &FA) {
  return FA.P->FAM;
}

Context &FunctionAnalyses::getContext() const { return P->Ctx; }

llvm::Function &FunctionAnalyses::getLLVMFunction() const { return P->F; }

DominatorTree &FunctionAnalyses::getDomTree() {
  const Versions &Now = P->now();
  if (Now.CFG == 0)
    return P->FAM.getResult<DominatorTreeAnalysis>(P->F);
  if (DominatorTree *DT = P->Dominators.find(Now))
    return *DT;
  return P->compute(P->Dominators, P->F);
}

LoopInfo &FunctionAnalyses::getLoopInfo() {
  const Versions &Now = P->now();
  if (Now.CFG == 0)
    return P->FAM.getResult<LoopAnalysis>(P->F);
  if (LoopInfo *LI = P->Loops.find(Now))
    return *LI;
  return P->compute(P->Loops, getDomTree());
}

BlockFrequencyInfo &FunctionAnalyses::getBFI() {
  const Versions &Now = P->now();
  // The estimate reads conditions too, so the manager makes none after an edit.
  if (Now.Code == 0)
    return P->FAM.getResult<BlockFrequencyAnalysis>(P->F);
  if (Now.CFG == 0)
    if (auto *BFI = P->FAM.getCachedResult<BlockFrequencyAnalysis>(P->F))
      return *BFI;
  if (Frequencies *Profile = P->Profiles.find(Now))
    return Profile->BFI;
  return P
      ->compute(P->Profiles, P->F, getLoopInfo(), getTLI(), getDomTree(),
                Now.Code)
      .BFI;
}

ScalarEvolution &FunctionAnalyses::getSE() {
  const Versions &Now = P->now();
  ScalarEvolution *SE = Now.Code == 0
                            ? &P->FAM.getResult<ScalarEvolutionAnalysis>(P->F)
                            : P->Evolutions.find(Now);
  if (!SE)
    SE = &P->compute(P->Evolutions, P->F, getTLI(), getAssumptionCache(),
                     getDomTree(), getLoopInfo());
  P->Lent.add(*SE, Now.CFG ? &getLoopInfo() : nullptr, Now.Code);
  detail::getJournal(P->Ctx).awaitNextEdit();
  return *SE;
}

AAResults &FunctionAnalyses::getAA() {
  const Versions &Now = P->now();
  if (Now.Aliasing == 0)
    if (AAResults *AA = P->getManagersAA())
      return *AA;
  if (AliasStack *Stack = P->Aliases.find(Now))
    return Stack->AA;

  AliasStack &Stack = P->compute(P->Aliases, P->F, getTLI(),
                                 getAssumptionCache(), getDomTree());
  Stack.AA.addAAResult(Stack.Basic);
  Stack.AA.addAAResult(P->FAM.getResult<ScopedNoAliasAA>(P->F));
  Stack.AA.addAAResult(P->FAM.getResult<TypeBasedAA>(P->F));
  return Stack.AA;
}

AssumptionCache &FunctionAnalyses::getAssumptionCache() {
  const Versions &Now = P->now();
  if (Now.Assumptions == 0)
    return P->FAM.getResult<AssumptionAnalysis>(P->F);
  if (AssumptionCache *AC = P->Assumptions.find(Now))
    return *AC;
  AssumptionCache &AC = P->compute(P->Assumptions, P->F, &getTTI());
  (void)AC.assumptions(); // Scans now, while the version holds.
  return AC;
}

TargetTransformInfo &FunctionAnalyses::getTTI() {
  return P->FAM.getResult<TargetIRAnalysis>(P->F);
}

TargetLibraryInfo &FunctionAnalyses::getTLI() {
  return P->FAM.getResult<TargetLibraryAnalysis>(P->F);
}

OptimizationRemarkEmitter &FunctionAnalyses::getORE() {
  if (P->OwnORE)
    return *P->OwnORE;
  return P->FAM.getResult<OptimizationRemarkEmitterAnalysis>(P->F);
}

bool FunctionAnalyses::hasChanged() const {
  return P->now().Code != P->First.Code;
}

bool FunctionAnalyses::hasChangedCFG() const {
  return P->now().CFG != P->First.CFG;
}

PreservedAnalyses FunctionAnalyses::getPreserved() const {
  if (!hasChanged())
    return PreservedAnalyses::all();
  PreservedAnalyses Preserved;
  if (!hasChangedCFG())
    Preserved.preserveSet<CFGAnalyses>();
  return Preserved;
}

} // namespace v1
} // namespace llvm::sandboxir
