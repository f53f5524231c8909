//===- Trace.cpp - Code that is timed as one ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Trace.h"
#include "llvm/IR/CFG.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// The blocks of a loop with more than this many are timed one by one.
static constexpr unsigned MaxBlocks = 96;

Trace::Trace(const BasicBlock &BB, FactsFn GetFacts) {
  BlockFacts Own = GetFacts(BB);
  SmallSetVector<const BasicBlock *, 4> Members;
  Members.insert(&BB);
  // Remembered facts may name a header that is gone, so it has to be reached.
  for (unsigned N = 0; Own.Header && N != Members.size() && N <= MaxBlocks; ++N)
    for (const BasicBlock *Next : successors(Members[N]))
      if (Next == &BB || GetFacts(*Next).Header == Own.Header) {
        Members.insert(Next);
        IsLoop |= Next == Own.Header;
      }
  IsLoop &= Members.size() <= MaxBlocks;
  if (!IsLoop || Members.size() == 1) {
    Blocks.push_back({&BB, Own});
    return;
  }
  SmallVector<const BasicBlock *, 8> Region = {Own.Header};
  append_range(Region, Members);
  FlowGraph Graph(Region);
  for (const BasicBlock *Member : Graph.blocks())
    Blocks.push_back({Member, GetFacts(*Member)});
  if (!Graph.find(&BB)) {
    IsLoop = false;
    Blocks.assign({{&BB, Own}});
  }
}

bool Trace::isLongerThan(size_t Limit) const {
  for (const Block &B : Blocks)
    for (auto It = B.BB->begin(); It != B.BB->end(); ++It)
      if (Limit-- == 0)
        return true;
  return false;
}

void Trace::read(const CostModel &Prices) {
  for (const Block &B : Blocks) {
    float Share = B.Facts.Frequency / Blocks.front().Facts.Frequency;
    for (const Instruction &I : *B.BB) {
      if (I.isDebugOrPseudoInst())
        continue;
      Positions[&I] = Steps.size();
      Steps.push_back(
          {&I, Share, float(toNumber(Prices.getInstructionCost(I)))});
      Work += Share * Steps.back().Cost;
    }
  }
}

std::optional<unsigned> Trace::find(const Value *V) const {
  auto It = isa<Instruction>(V) ? Positions.find(V) : Positions.end();
  return It == Positions.end() ? std::nullopt : std::optional(It->second);
}

double Trace::getShare(const BasicBlock *BB) const {
  for (const Block &B : Blocks)
    if (B.BB == BB)
      return B.Facts.Frequency / Blocks.front().Facts.Frequency;
  return 0;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
