//===- WidenIV.cpp - Widening of induction variables ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   %i = phi i32 [0], [%next]              %i = phi i64 [0], [%next]
//   %x = sext i32 %i to i64            =>
//   %p = getelementptr i8, %a, %x          %p = getelementptr i8, %a, %i
//   %next = add nsw i32 %i, 1              %next = add nsw i64 %i, 1
//
// For each IV, Plan.cpp chooses the values to widen and Emit.cpp widens them. A
// zero-extended and a sign-extended version are tried, and the cheaper is kept
// if it beats the original.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Transforms/WidenIV.h"
#include "../Shared/ProofLimits.h"
#include "Emit.h"
#include "Plan.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Search/Search.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {

namespace widen {

/// Widening one variable takes time for each PHI of its loop.
static constexpr unsigned MaxIVs = 128;

/// Whether \p V is a truncate, or adds something to one.
static bool isTruncatedCounter(const Value *V) {
  const auto *Sum = dyn_cast<AddOperator>(V);
  return isa<TruncInst>(Sum ? Sum->getOperand(0) : V);
}

namespace {
class WideningCost : public CostModel {
public:
  using CostModel::CostModel;

  InstructionCost getInstructionCost(const Instruction &I) const override {
    // Strength reduction turns the product of a counter into a sum.
    if (I.getOpcode() == Instruction::Mul)
      return getTTI().getArithmeticInstrCost(Instruction::Add, I.getType(),
                                             getCostKind()) *
             Unit;
    InstructionCost Cost = CostModel::getInstructionCost(I);
    if (!isa<ZExtInst, SExtInst>(I) || isa<LoadInst>(I.getOperand(0)))
      return Cost;
    // InstCombine turns this into two shifts of the wide value, for which
    // strength reduction then creates another IV.
    if (isa<SExtInst>(I) && isTruncatedCounter(I.getOperand(0)))
      return Cost + 2 * Unit;
    // Targets report many extensions as free. But extending a PHI or a truncate
    // takes a copy, and extending a sum hides the recurrence from strength
    // reduction.
    auto *Source = dyn_cast<Instruction>(I.getOperand(0));
    bool IsMasking = Source && (Source->getOpcode() == Instruction::And ||
                                Source->getOpcode() == Instruction::Xor ||
                                Source->getOpcode() == Instruction::LShr);
    return !Source || IsMasking ? Cost : std::max(Cost, InstructionCost(Unit));
  }
};
} // namespace

static void widenIV(PHINode &IV, const Loop &L, SearchContext &SC,
                    ProofLimits &Limits, unsigned MaxValues) {
  IntegerType *WideType = findWideType(IV, L, MaxValues);
  if (!WideType)
    return;
  FunctionAnalyses &FA = SC.getAnalyses();
  bool MayProve = Limits.allows(L, FA.getSE());
  Search S(SC, &IV, IV.getName());
  for (Extension Kind : {Zero, Sign}) {
    // Plan outside the attempt, so that ScalarEvolution sees only unedited IR.
    std::optional<Plan> P = makePlan(
        IV, L, Kind, WideType, MayProve ? &FA.getSE() : nullptr, MaxValues);
    if (P)
      S.attempt(Kind == Sign ? "signed" : "unsigned",
                [&] { return emit(*P, SC); });
  }
  S.applyBest();
}

static void widenLoops(SearchContext &SC, unsigned MaxValues) {
  FunctionAnalyses &FA = SC.getAnalyses();
  ProofLimits Limits(FA.getLoopInfo());

  // Inner loops come first: the extensions that they hoist may then vanish in
  // the loop around them.
  SmallVector<Loop *, 4> Loops = FA.getLoopInfo().getLoopsInPreorder();
  for (const Loop *L : reverse(Loops)) {
    // Widening one IV may erase another, so hold them by handles.
    SmallVector<WeakVH> IVs;
    for (PHINode &PHI : L->getHeader()->phis())
      if (PHI.getType()->isIntegerTy() && IVs.size() < MaxIVs)
        IVs.emplace_back(&PHI);
    for (Value *IV : IVs)
      if (IV && SC.getBudget().spend())
        widenIV(*cast<PHINode>(IV), *L, SC, Limits, MaxValues);
  }
}

} // namespace widen

PreservedAnalyses WidenIVPass::run(llvm::Function &F,
                                   FunctionAnalysisManager &FAM) {
  if (F.hasOptNone() || F.size() < 2 || FAM.getResult<LoopAnalysis>(F).empty())
    return PreservedAnalyses::all();
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  widen::WideningCost Costs(FA);
  Budget Work(uint64_t(Options.Budget) * F.getInstructionCount());
  SearchContext SC("sandbox-widen-iv", FA, Costs, Work, Options.Search);
  widen::widenLoops(SC, Options.MaxValues);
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
