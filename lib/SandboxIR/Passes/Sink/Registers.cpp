//===- Registers.cpp - The price of values held between blocks ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Sinking trades one live value for its operands. A value is charged where it
// is defined and wherever else it is needed. In a loop that it enters from
// outside it is charged once, since it holds its register throughout.
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// Nothing for a value with so many users that it is live wherever it matters.
static std::optional<int64_t>
priceLiveRange(const llvm::Value &V, const LoopInfo &LI, CostModel &Costs) {
  if (V.hasNUsesOrMore(MaxUsersExamined + 1))
    return std::nullopt;
  const auto *I = dyn_cast<llvm::Instruction>(&V);
  const llvm::BasicBlock *Home =
      I ? I->getParent() : &cast<llvm::Argument>(V).getParent()->front();
  if (!Home)
    return 0;

  SmallPtrSet<const llvm::BasicBlock *, 8> Regions{Home};
  int64_t Weight = 0;
  for (const llvm::Use &U : V.uses()) {
    const llvm::BasicBlock *Region = getUseBlock(U);
    if (!Region || Region == Home)
      continue;
    for (const Loop *L = LI.getLoopFor(Region); L && !L->contains(Home);
         L = L->getParentLoop())
      Region = L->getHeader();
    if (Regions.insert(Region).second)
      Weight += Costs.getBlockWeight(*Region);
  }
  return Weight ? (Weight + Costs.getBlockWeight(*Home)) * RegisterPrice : 0;
}

void Rewriter::chargeRegisters() {
  SmallSetVector<const llvm::Value *, 16> Values;
  auto Add = [&](const llvm::Value *V) {
    // Constants and stack slots are made again wherever they are needed.
    if (isa_and_nonnull<llvm::Instruction, llvm::Argument>(V) &&
        !isa<llvm::AllocaInst>(V))
      Values.insert(V);
  };
  Tracker &Changes = Ctx.getTracker();
  Changes.forEachChange(SC.getCheckpoint(), [&](const Change &C) {
    if (C.What == Change::SetOperand) {
      Add(C.From);
      Add(C.To);
    } else if (const auto *I = dyn_cast<llvm::Instruction>(C.Subject)) {
      Add(I);
      for_each(I->operand_values(), Add);
    }
  });

  const LoopInfo &LI = SC.getAnalyses().getLoopInfo();
  auto Price = [&](const llvm::Value *V) {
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
