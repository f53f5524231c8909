//===- Remarks.cpp - Reports as optimization remarks ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Remarks.h"
#include "sandboxir/Search/Budget.h"
#include "sandboxir/Search/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"

namespace llvm::sandboxir {
inline namespace v1 {

template <typename RemarkT>
static void emitRemark(OptimizationRemarkEmitter &ORE, const char *PassName,
                       const llvm::Function &F, StringRef SearchName,
                       const AttemptReport &Tried) {
  const auto *Block = cast_or_null<llvm::BasicBlock>(Tried.Block);
  if (!Block || !Block->getParent() ||
      (Block->getParent() != &F && Tried.Globals.empty()))
    Block = &F.getEntryBlock();
  DiagnosticLocation Location =
      Tried.Location ? DiagnosticLocation(Tried.Location)
                     : DiagnosticLocation(Block->getParent()->getSubprogram());

  RemarkT Remark(PassName, getOutcomeName(Tried.Result), Location, Block);
  if (!SearchName.empty())
    Remark << ore::NV("Search", SearchName) << ": ";
  Remark << (Tried.Result == Outcome::Kept ? "kept " : "reverted ")
         << ore::NV("Attempt", Tried.Label);
  if (Tried.Cost)
    Remark << ", cost " << ore::NV("CostBefore", Tried.Cost->Before) << " -> "
           << ore::NV("CostAfter", Tried.Cost->After);
  Remark << ": " << ore::NV("Reason", Tried.Reason);
  if (Tried.Cost && Tried.Cost->hasWaits()) {
    std::string Parts;
    raw_string_ostream OS(Parts);
    Tried.Cost->printParts(OS);
    Remark << " (" << ore::NV("CostParts", Parts) << ")";
  }
  if (!Tried.Globals.empty())
    Remark << " (in " << ore::NV("Globals", join(Tried.Globals, ", ")) << ")";
  ORE.emit(Remark);
}

void emitRemarks(OptimizationRemarkEmitter &ORE, const char *PassName,
                 const llvm::Function &F, const SearchReport &Report) {
  for (const AttemptReport &Tried : Report.Attempts) {
    // Recursion is bounded by the nesting of searches.
    for (const SearchReport &Inner : Tried.Searches)
      emitRemarks(ORE, PassName, F, Inner);
    if (Tried.Result == Outcome::Kept)
      emitRemark<OptimizationRemark>(ORE, PassName, F, Report.Name, Tried);
    else
      emitRemark<OptimizationRemarkMissed>(ORE, PassName, F, Report.Name,
                                           Tried);
  }
}

void emitBudgetRemark(OptimizationRemarkEmitter &ORE, const char *PassName,
                      const llvm::Function &F, const Budget &Work) {
  OptimizationRemarkMissed Remark(PassName, "BudgetExhausted",
                                  F.getSubprogram(), &F.getEntryBlock());
  Remark << "the search budget of " << ore::NV("Budget", Work.getLimit())
         << " ran out; what was found until then is kept";
  ORE.emit(Remark);
}

} // namespace v1
} // namespace llvm::sandboxir
