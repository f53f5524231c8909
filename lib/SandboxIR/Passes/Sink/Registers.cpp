//===- Registers.cpp - The price of live-out values -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sinking ends the live range of one value and extends those of its operands. A
// live-out value is charged in its own block and in each other block that uses
// it. A loop that it is live into counts as one block, because the value holds
// its register for the whole loop.
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// Returns nothing for a value with very many users, which no single rewrite is
/// likely to free.
static std::optional<int64_t> priceLiveRange(const Value &V, const LoopInfo &LI,
                                             CostModel &Costs) {
  if (V.hasNUsesOrMore(MaxUsersExamined + 1))
    return std::nullopt;
  const auto *I = dyn_cast<Instruction>(&V);
  const BasicBlock *DefBB =
      I ? I->getParent() : &cast<Argument>(V).getParent()->front();
  if (!DefBB)
    return 0;

  SmallPtrSet<const BasicBlock *, 8> Regions{DefBB};
  int64_t Weight = 0;
  for (const Use &U : V.uses()) {
    const BasicBlock *Region = getUseBlock(U);
    if (!Region || Region == DefBB)
      continue;
    for (const Loop *L = LI.getLoopFor(Region); L && !L->contains(DefBB);
         L = L->getParentLoop())
      Region = L->getHeader();
    if (Regions.insert(Region).second)
      Weight += Costs.getBlockWeight(*Region);
  }
  return Weight ? (Weight + Costs.getBlockWeight(*DefBB)) * RegisterPrice : 0;
}

void Rewriter::chargeRegisters() {
  SmallSetVector<const Value *, 16> Values;
  auto Add = [&](const Value *V) {
    // Constants and stack addresses are rematerialized, so they are never live.
    if (isa_and_nonnull<Instruction, Argument>(V) && !isa<AllocaInst>(V))
      Values.insert(V);
  };
  Tracker &Changes = SC.getContext().getTracker();
  Changes.forEachChange(SC.getCheckpoint(), [&](const Change &C) {
    if (C.What == Change::SetOperand) {
      Add(C.From);
      Add(C.To);
    } else if (const auto *I = dyn_cast<Instruction>(C.Subject)) {
      Add(I);
      for_each(I->operand_values(), Add);
    }
  });

  const LoopInfo &LI = SC.getAnalyses().getLoopInfo();
  auto Price = [&](const Value *V) {
    return priceLiveRange(*V, LI, SC.getCostModel());
  };
  SmallVector<std::optional<int64_t>, 16> Before;
  Changes.inspectAt(SC.getCheckpoint(),
                    [&] { append_range(Before, map_range(Values, Price)); });
  for (auto [V, Old] : zip_equal(Values, Before))
    if (std::optional<int64_t> New = Price(V); Old && New)
      SC.adjustCost(*New - *Old);
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
