//===- LateAddresses.cpp - Waiting for an address -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A counter that runs up to zero saves a compare, but makes every address
// depend on the trip count:
//
//   %n     = mul i64 %rows, %columns      ; Both were just loaded.
//   %end   = getelementptr i8, %a, %n
//   %first = sub i64 0, %n
//   ...
//   %p = getelementptr i8, %end, %iv
//
// Only the exit test needed %n before, and that is predicted. Now a load of %p
// starts late. After a store to %p, each load must either wait until %p is
// known, or guess that it reads something else. In a short loop, that takes
// longer than the compares did.
//
//===----------------------------------------------------------------------===//

#include "LateAddresses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// What is computed more than this many dominators above the loop is ready.
static constexpr unsigned MaxBlocksAbove = 4;
static constexpr unsigned MaxDepth = 16;
/// Other work goes on for a part of the wait.
static constexpr int64_t WaitDivisor = 2;

namespace {

/// When values are ready in the first iteration.
class FirstIteration {
public:
  explicit FirstIteration(const LoopView &View);
  int64_t getReadyTime(const Value *V, unsigned Depth = 0);

private:
  const LoopView &View;
  SmallVector<const BasicBlock *, MaxBlocksAbove> Above;
  SmallDenseMap<const Value *, int64_t, 32> Times;
};

} // namespace

FirstIteration::FirstIteration(const LoopView &View) : View(View) {
  for (const DomTreeNode *Node = View.DT.getNode(View.Preheader);
       Node && Above.size() != MaxBlocksAbove &&
       View.LI.getLoopFor(Node->getBlock()) == View.L.getParentLoop();
       Node = Node->getIDom())
    Above.push_back(Node->getBlock());
}

int64_t FirstIteration::getReadyTime(const Value *V, unsigned Depth) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth ||
      !(View.L.contains(I) || is_contained(Above, I->getParent())))
    return 0;
  if (const auto *PHI = dyn_cast<PHINode>(I))
    return PHI->getParent() == View.L.getHeader()
               ? getReadyTime(PHI->getIncomingValueForBlock(View.Preheader),
                              Depth + 1)
               : 0;
  if (auto Known = Times.find(I); Known != Times.end())
    return Known->second;
  int64_t Time = 0;
  for (const Value *Operand : I->operand_values())
    Time = std::max(Time, getReadyTime(Operand, Depth + 1));
  // The rest of the price tells apart the forms of an address in the loop.
  if (!View.L.contains(I))
    Time += View.Costs.getInstructionLatency(*I);
  return Times[I] = Time;
}

Cost priceLateAddresses(const LoopView &View) {
  if (View.Costs.getCostKind() == TargetTransformInfo::TCK_CodeSize)
    return 0;
  FirstIteration First(View);
  int64_t Latest = 0;
  for (const BasicBlock *BB : View.Blocks)
    if (View.containsDirectly(BB))
      for (const Instruction &I : *BB)
        if (const Value *Address = getLoadStorePointerOperand(&I))
          Latest = std::max(Latest, First.getReadyTime(Address));
  return Latest * View.Weight.getEntry() / (WaitDivisor * CostModel::Unit);
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
