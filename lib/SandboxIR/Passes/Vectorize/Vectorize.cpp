//===- Vectorize.cpp - The sandbox-vectorize pass -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Vectorize/Vectorize.h"
#include "Contest.h"
#include "Steering.h"
#include "sandboxir/Vectorize/BackendFaults.h"
#include "sandboxir/Vectorize/ScalarLoops.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// Why \p F can have no contest, if it cannot.
static StringRef getReasonToSkip(Function &F, const TargetTransformInfo &TTI) {
  if (F.hasFnAttribute(Attribute::NoImplicitFloat))
    return "the function is marked noimplicitfloat";
  if (!VectorizePass::supports(TTI))
    return "the target has no vector registers of a fixed 64 bits or more, or "
           "the module names no target";
  return "";
}

static PreservedAnalyses search(Function &F, FunctionAnalysisManager &FAM,
                                const VectorizeOptions &Options,
                                MachineCosts &Machine) {
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  StringRef Reason = getReasonToSkip(F, FA.getTTI());
  if (!Reason.empty()) {
    FA.getORE().emit([&] {
      return OptimizationRemarkMissed(PassName, "NoVectors", &F)
             << "there is no contest because " << Reason;
    });
    return PreservedAnalyses::all();
  }
  CostModel Costs(FA);
  Budget Work;
  SearchContext SC(PassName, FA, Costs, Work, Options.Search);
  runContest(SC, Options, Machine,
             FAM.getResult<ModuleAnalysisManagerFunctionProxy>(F)
                 .getCachedResult<ProfileSummaryAnalysis>(*F.getParent()));
  return FA.getPreserved();
}

/// A loop that the loop vectorizer refused has had no contest, so it gets what
/// it would get in LLVM's pipeline. \returns whether that changed \p F.
static bool packRefusedLoops(Function &F, FunctionAnalysisManager &FAM) {
  SmallPtrSet<const BasicBlock *, 8> Blocks;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (L->isInnermost() && isRequested(*L) && !isForbidden(*L))
      for (const BasicBlock *BB : L->blocks())
        if (none_of(*BB, isMarkedScalar))
          Blocks.insert(BB);
  return !Blocks.empty() && runLLVMSLP(F, FAM, [&](const BasicBlock &BB) {
    return Blocks.contains(&BB);
  });
}

/// Hands the loops that ask to be vectorized to LLVM, whatever the price.
/// \returns whether there were any.
static bool obeyPragmas(Function &F, FunctionAnalysisManager &FAM,
                        const VectorizeOptions &Options) {
  SmallVector<DebugLoc, 2> Locations;
  SmallDenseMap<const Loop *, unsigned> Indices;
  for (Loop *L : FAM.getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (L->isInnermost() && isRequested(*L)) {
      Indices[L] = Locations.size();
      Locations.push_back(L->getStartLoc());
    }
  if (Locations.empty())
    return false;

  Plan AsAsked(Locations.size(), Choice{Contestant::LoopVectorizer});
  auto Done = runLoopVectorizer(F, FAM, Options.Interleave, [&](const Loop &L) {
    auto It = Indices.find(&L);
    return It == Indices.end() ? nullptr : &AsAsked[It->second];
  });
  bool IsPacked = Options.SLPVectorizer && packRefusedLoops(F, FAM);
  if (IsPacked || !Done.empty())
    cleanUp(F, FAM);
  SmallPtrSet<const Choice *, 4> IsDone(Done.begin(), Done.end());
  auto &ORE = FAM.getResult<OptimizationRemarkEmitterAnalysis>(F);
  for (auto [Asked, Location] : zip(AsAsked, Locations))
    if (IsDone.contains(&Asked))
      ORE.emit(
          OptimizationRemark(PassName, "Pragma", Location, &F.getEntryBlock())
          << "loop given to loop-vectorize, as its pragma asks");
    else
      ORE.emit(OptimizationRemarkMissed(PassName, "Pragma", Location,
                                        &F.getEntryBlock())
               << "loop not vectorized: loop-vectorize cannot do what its "
                  "pragma asks");
  return true;
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

using namespace llvm;

bool sandboxir::VectorizePass::supports(const TargetTransformInfo &TTI) {
  return TTI.getNumberOfRegisters(
             TTI.getRegisterClassForType(/*Vector=*/true)) &&
         TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
                 .getFixedValue() >= 64;
}

PreservedAnalyses sandboxir::VectorizePass::run(llvm::Function &F,
                                                FunctionAnalysisManager &FAM) {
  if (F.hasOptNone())
    return PreservedAnalyses::all();
  PreservedAnalyses Preserved = contest::search(F, FAM, Options, Machine);
  if (Options.Search.AlwaysRevert)
    return Preserved;
  FAM.invalidate(F, Preserved);
  if (contest::obeyPragmas(F, FAM, Options))
    Preserved = PreservedAnalyses::none();
  if (!F.hasFnAttribute(Attribute::NoImplicitFloat) &&
      avoidBackendFaults(F, FAM.getResult<TargetIRAnalysis>(F),
                         Preserved.areAllPreserved()
                             ? BackendFaults::Miscompiles
                             : BackendFaults::All))
    Preserved.intersect(PreservedAnalyses::allInSet<CFGAnalyses>());
  return Preserved;
}

void sandboxir::VectorizePass::printPipeline(
    raw_ostream &OS, function_ref<StringRef(StringRef)> MapClassName) const {
  SmallVector<StringRef, 4> Parameters;
  if (Options.Search.AlwaysRevert)
    Parameters.push_back("always-revert");
  if (!Options.LoopVectorizer)
    Parameters.push_back("no-loop-vectorize");
  if (!Options.SLPVectorizer)
    Parameters.push_back("no-slp-vectorizer");
  if (!Options.Interleave)
    Parameters.push_back("no-interleave");
  OS << MapClassName(name());
  if (!Parameters.empty())
    OS << '<' << join(Parameters, ";") << '>';
}
