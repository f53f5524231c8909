//===- WidenIV.cpp - Widening of induction variables ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Transforms/WidenIV.h"
#include "../Shared/ProofLimits.h"
#include "Emit.h"
#include "Plan.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "sandboxir/Search/Search.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {

using namespace widen;

/// Widening one variable takes time for each PHI of its loop.
static constexpr unsigned MaxVariables = 128;

/// Whether \p V is a truncate, or adds something to one.
static bool isTruncatedCounter(const llvm::Value *V) {
  const auto *Sum = dyn_cast<llvm::AddOperator>(V);
  return isa<llvm::TruncInst>(Sum ? Sum->getOperand(0) : V);
}

namespace {
class WideningCost : public CostModel {
public:
  explicit WideningCost(FunctionAnalyses &FA)
      : CostModel(FA, {std::nullopt, BlockWeighting::LoopDepth}) {}

  InstructionCost
  getInstructionCost(const llvm::Instruction &I) const override {
    // Strength reduction turns the product of a counter into a sum.
    if (I.getOpcode() == llvm::Instruction::Mul)
      return getTTI().getArithmeticInstrCost(llvm::Instruction::Add,
                                             I.getType(), getCostKind());
    InstructionCost Cost = getTTI().getInstructionCost(&I, getCostKind());
    if (!isa<llvm::ZExtInst, llvm::SExtInst>(I) ||
        isa<llvm::LoadInst>(I.getOperand(0)))
      return Cost;
    // Later passes turn this into shifts of the wide value, which strength
    // reduction then takes for a variable of its own.
    if (isa<llvm::SExtInst>(I) && isTruncatedCounter(I.getOperand(0)))
      return Cost + 2;
    // Targets call many extensions free. But one of a PHI or a truncate takes a
    // copy, and one of a sum hides the recurrence from strength reduction.
    auto *Source = dyn_cast<llvm::Instruction>(I.getOperand(0));
    bool IsMasking = Source && (Source->getOpcode() == llvm::Instruction::And ||
                                Source->getOpcode() == llvm::Instruction::Xor ||
                                Source->getOpcode() == llvm::Instruction::LShr);
    return !Source || IsMasking ? Cost : std::max(Cost, InstructionCost(1));
  }
};
} // namespace

static void widenVariable(llvm::PHINode &IV, const Loop &L, SearchContext &SC,
                          ProofLimits &Limits, unsigned MaxValues) {
  llvm::IntegerType *WideType = findWideType(IV, L, MaxValues);
  if (!WideType)
    return;
  FunctionAnalyses &FA = SC.getAnalyses();
  bool MayProve = Limits.allows(L, FA.getSE());
  Search S(SC, SC.getContext().wrap(&IV), IV.getName());
  for (Extension Kind : {Zero, Sign}) {
    // Planning comes before the attempt, so that it asks about unedited IR.
    std::optional<Plan> P = makePlan(
        IV, L, Kind, WideType, MayProve ? &FA.getSE() : nullptr, MaxValues);
    if (P)
      S.attempt(Kind == Sign ? "signed" : "unsigned",
                [&] { return emit(*P, SC); });
  }
  S.applyBest();
}

PreservedAnalyses WidenIVPass::run(llvm::Function &F,
                                   FunctionAnalysisManager &FAM) {
  if (F.hasOptNone() || F.size() < 2 || FAM.getResult<LoopAnalysis>(F).empty())
    return PreservedAnalyses::all();
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  WideningCost Costs(FA);
  Budget Work(uint64_t(Options.Budget) * F.getInstructionCount());
  SearchContext SC("sandbox-widen-iv", FA, Costs, Work, Options.Search);
  ProofLimits Limits(FA.getLoopInfo());

  // Inner loops come first: the extensions that they hoist may then vanish in
  // the loop around them.
  SmallVector<Loop *, 4> Loops = FA.getLoopInfo().getLoopsInPreorder();
  for (const Loop *L : reverse(Loops)) {
    // One variable may be widened along with another.
    SmallVector<WeakVH> Variables;
    for (llvm::PHINode &PHI : L->getHeader()->phis())
      if (PHI.getType()->isIntegerTy() && Variables.size() < MaxVariables)
        Variables.emplace_back(&PHI);
    for (llvm::Value *IV : Variables)
      if (IV && Work.spend())
        widenVariable(*cast<llvm::PHINode>(IV), *L, SC, Limits,
                      Options.MaxValues);
  }
  return FA.getPreserved();
}

void WidenIVPass::printPipeline(
    raw_ostream &OS, function_ref<StringRef(StringRef)> MapClassName) {
  PassInfoMixin::printPipeline(OS, MapClassName);
  OS << '<' << (Options.Search.AlwaysRevert ? "always-revert;" : "")
     << "budget=" << Options.Budget << ";max-values=" << Options.MaxValues
     << '>';
}

} // namespace v1
} // namespace llvm::sandboxir
