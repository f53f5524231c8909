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
#include "SelectionCost.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// For a value that stays in a register from one block to another.
static constexpr double RegisterPrice = CostModel::Unit / 8.0;

/// Returns nothing for a value with very many users, which no single rewrite is
/// likely to free.
static std::optional<double> priceLiveRange(const Value &V, const LoopInfo &LI,
                                            CostModel &Costs) {
  if (V.hasNUsesOrMore(MaxUsersExamined + 1))
    return std::nullopt;
  const auto *I = dyn_cast<Instruction>(&V);
  const BasicBlock *DefBB =
      I ? I->getParent() : &cast<Argument>(V).getParent()->front();
  if (!DefBB)
    return 0;

  SmallPtrSet<const BasicBlock *, 8> Regions{DefBB};
  double Weight = 0;
  for (const Use &U : V.uses()) {
    const BasicBlock *Region = getUseBlock(U);
    if (!Region || Region == DefBB)
      continue;
    for (const Loop *L = LI.getLoopFor(Region); L && !L->contains(DefBB);
         L = L->getParentLoop())
      Region = L->getHeader();
    if (Regions.insert(Region).second)
      Weight += Costs.getBlockFrequency(*Region);
  }
  return Weight > 0 ? (Weight + Costs.getBlockFrequency(*DefBB)) * RegisterPrice
                    : 0;
}

double SelectionCost::priceRegistersSince(Checkpoint Since) {
  SmallSetVector<const Value *, 16> Values;
  auto Add = [&](const Value *V) {
    // Constants and stack addresses are rematerialized, so they are never live.
    if (isa_and_nonnull<Instruction, Argument>(V) && !isa<AllocaInst>(V))
      Values.insert(V);
  };
  bool ChangesBlocks = false;
  Tracker &Changes = FA.getContext().getTracker();
  Changes.forEachChange(Since, [&](const Change &C) {
    if (C.What == Change::SetOperand) {
      Add(C.From);
      Add(C.To);
    } else if (const auto *I = dyn_cast<Instruction>(C.Subject)) {
      Add(I);
      for_each(I->operand_values(), Add);
    } else {
      ChangesBlocks |= isa<BasicBlock>(C.Subject);
    }
  });
  // Bypassing a block moves no value, and would make the loops stale.
  if (ChangesBlocks)
    return 0;

  const LoopInfo &LI = FA.getLoopInfo();
  auto Price = [&](const Value *V) { return priceLiveRange(*V, LI, *this); };
  SmallVector<std::optional<double>, 16> Before;
  Changes.inspectAt(Since,
                    [&] { append_range(Before, map_range(Values, Price)); });
  double Delta = 0, Size = 0;
  for (auto [V, Old] : zip_equal(Values, Before))
    if (std::optional<double> New = Price(V); Old && New) {
      Delta += *New - *Old;
      Size += *Old;
    }
  // The order of a sum must not break a tie.
  return std::abs(Delta) <= 1e-9 * Size ? 0 : Delta;
}

CostChange SelectionCost::getChangeSince(Checkpoint Since) {
  CostChange Total = CostModel::getChangeSince(Since);
  double Registers = priceRegistersSince(Since);
  // In a block that seldom runs, a register still decides between equals.
  double Size = std::abs(Registers);
  auto Amount = static_cast<int64_t>(Total.getDelta() == 0 ? std::ceil(Size)
                                                           : std::floor(Size));
  (Registers < 0 ? Total.Before : Total.After) += Amount;
  return Total;
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
