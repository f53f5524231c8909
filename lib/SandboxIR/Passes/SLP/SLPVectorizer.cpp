//===- SLPVectorizer.cpp - The sandbox-slp pass ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sets up the search for one function, and visits its blocks in order.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Vectorize/SLPVectorizer.h"
#include "Reshape/LoopHints.h"
#include "Reshape/Strategy.h"
#include "VectorizerImpl.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Vectorize/BackendFaults.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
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

/// Why \p F can have no vectors, if it cannot.
static StringRef getReasonToSkip(Function &F, const TargetTransformInfo &TTI) {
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
  StringRef Reason = getReasonToSkip(F, FAM.getResult<TargetIRAnalysis>(F));
  if (!Reason.empty()) {
    FAM.getResult<OptimizationRemarkEmitterAnalysis>(F).emit([&] {
      return OptimizationRemarkMissed(PassName, "NoVectors", &F)
             << "nothing is vectorized because " << Reason;
    });
    return PreservedAnalyses::all();
  }

  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  CostOptions Pricing;
  Pricing.TimesAddedWork = false;
  CostModel Costs(FA, Pricing);
  uint64_t Size = BaseInstructions;
  for (const BasicBlock &BB : F)
    Size += BB.size();
  Budget Work(Options.Budget * Size);
  SearchContext SC(PassName, FA, Costs, Work, Options.Search);
  VectorizerImpl V(SC, Options, Pieces);
  // Single-block loops come first, so that a tree from outside does not fix the
  // order of their lanes. The other blocks come in post-order, which visits the
  // root of a tree before its operands.
  SmallVector<WeakVH, 16> Loops, Others;
  for (BasicBlock *BB : post_order(&F))
    (getEntryOfSingleBlockLoop(BB) ? Loops : Others).emplace_back(BB);
  auto NotToReshape = findLoopBlocks(FA, forbidsReshaping);
  auto MayCopy = [&](Value *BB) {
    return !F.hasOptSize() && !NotToReshape.contains(BB);
  };
  auto SearchBlocks = [&](ArrayRef<WeakVH> Blocks) {
    for (Value *BB : Blocks)
      if (BB && !V.mustStayScalar(BB) && !Work.isExhausted())
        searchBlock(V, *cast<BasicBlock>(BB), MayCopy(BB));
  };
  SearchBlocks(Loops);
  for (Value *BB : Others)
    if (BB && Options.Unroll && MayCopy(BB) && !Work.isExhausted())
      if (BasicBlock *Remainder = searchIfConversion(V, *cast<BasicBlock>(BB)))
        NotToReshape.insert(Remainder);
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
  // LLVM's own vectorizers, which ran earlier, can emit the miscompiled pattern
  // too, so look for it even if nothing was kept.
  if (avoidBackendFaults(F, FAM.getResult<TargetIRAnalysis>(F),
                         Preserved.areAllPreserved()
                             ? BackendFaults::Miscompiles
                             : BackendFaults::All))
    Preserved.intersect(PreservedAnalyses::allInSet<CFGAnalyses>());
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
