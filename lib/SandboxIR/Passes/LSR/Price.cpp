//===- Price.cpp - What a loop costs as it stands -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Price.h"
#include "LateAddresses.h"
#include "Pressure.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

Cost priceLoop(const LoopView &View, ArrayRef<BasicBlock *> After) {
  SmallPtrSet<const BasicBlock *, 16> Region(After.begin(), After.end());
  Region.insert(View.Blocks.begin(), View.Blocks.end());
  Region.insert(View.Preheader);

  Selector Select(View, Region);
  Cost Total = 0;
  auto Add = [&](const BasicBlock *BB) {
    SmallVector<Operation, 0> Operations = Select.select(*BB);
    Cost Weight = View.Weight.get(BB);
    Cost ExitWeight = std::min(Weight, View.Weight.getEntry());
    for (const Operation &Op : Operations)
      Total += Op.Price * (Op.Sinks ? ExitWeight : Weight) / CostModel::Unit;
    return Operations;
  };

  for_each(After, Add);
  std::vector<SmallVector<Operation, 0>> Body(View.Blocks.size());
  for (size_t Index = Body.size(); Index-- > 0;)
    Body[Index] = Add(View.Blocks[Index]);
  // Liveness is not known here, so assume that an operand lives on.
  for (const Operation &Op : Add(View.Preheader))
    if (Op.Overwrites && !Op.Reads[0]->hasOneUse())
      Total += View.Weight.getEntry();
  return Total + priceRegisters(View, Select, Body) + priceLateAddresses(View);
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
