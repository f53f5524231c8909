//===- FlowGraph.cpp - The order and the loops of some blocks -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "FlowGraph.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

FlowGraph::FlowGraph(ArrayRef<const BasicBlock *> Region) {
  findOrder(Region);
  findLoops();
}

void FlowGraph::findOrder(ArrayRef<const BasicBlock *> Region) {
  SmallPtrSet<const BasicBlock *, 32> Inside(Region.begin(), Region.end());
  SmallPtrSet<const BasicBlock *, 32> Unseen = Inside;
  SmallVector<std::pair<const BasicBlock *, const_succ_iterator>, 16> Stack;
  auto Enter = [&](const BasicBlock *BB) {
    if (Unseen.erase(BB))
      Stack.emplace_back(BB, succ_begin(BB));
  };
  for (const BasicBlock *Root : Region) {
    if (Root->isEntryBlock() ||
        any_of(predecessors(Root), [&](const BasicBlock *Pred) {
          return Pred && Pred->getParent() && !Inside.contains(Pred);
        }))
      Enter(Root);
    while (!Stack.empty()) {
      auto &[BB, Next] = Stack.back();
      if (Next != succ_end(BB))
        Enter(*Next++);
      else
        Blocks.push_back(Stack.pop_back_val().first);
    }
  }
  std::reverse(Blocks.begin(), Blocks.end());
  Numbers.reserve(Blocks.size());
  for (auto [Number, BB] : enumerate(Blocks))
    Numbers[BB] = Number;
}

void FlowGraph::findLoops() {
  Loops.emplace_back();
  LoopOf.assign(Blocks.size(), Outside);
  SmallVector<unsigned, 16> Work;
  for (unsigned Header = Blocks.size(); Header--;) {
    // Stopping at the header's number also ends the walk in irreducible flow.
    auto AddPredecessors = [&](unsigned Block) {
      for (const BasicBlock *Pred : predecessors(Blocks[Block]))
        if (std::optional<unsigned> N = find(Pred); N && *N >= Header)
          Work.push_back(*N);
    };
    AddPredecessors(Header);
    if (Work.empty())
      continue;
    unsigned New = Loops.size();
    Loops.emplace_back().Members.push_back(Header);
    LoopOf[Header] = New;
    while (!Work.empty()) {
      unsigned Block = Work.pop_back_val(), Top = LoopOf[Block];
      while (Loops[Top].Parent != Outside)
        Top = Loops[Top].Parent;
      if (Top == New)
        continue;
      if (Top == Outside) {
        LoopOf[Block] = New;
      } else {
        Loops[Top].Parent = New;
        Loops[New].IsInnermost = false;
        Block = Loops[Top].Members.front();
      }
      AddPredecessors(Block);
    }
  }
  for (Loop &L : reverse(drop_begin(Loops)))
    L.Depth = Loops[L.Parent].Depth + 1;
  for (auto [Block, L] : enumerate(LoopOf))
    Loops[isHeader(Block) ? Loops[L].Parent : L].Members.push_back(Block);
}

std::optional<unsigned> FlowGraph::find(const BasicBlock *BB) const {
  auto It = Numbers.find(BB);
  return It == Numbers.end() ? std::nullopt : std::optional(It->second);
}

bool FlowGraph::contains(unsigned L, const BasicBlock *BB) const {
  std::optional<unsigned> Block = find(BB);
  if (!Block)
    return false;
  unsigned Inner = LoopOf[*Block];
  while (Loops[Inner].Depth > Loops[L].Depth)
    Inner = Loops[Inner].Parent;
  return Inner == L;
}

bool isMarkedVectorized(const BasicBlock &Header) {
  return !Header.hasNPredecessorsOrMore(8) &&
         any_of(predecessors(&Header), [&](const BasicBlock *Pred) {
           MDNode *ID =
               Pred && Pred->getTerminator()
                   ? Pred->getTerminator()->getMetadata(LLVMContext::MD_loop)
                   : nullptr;
           // A latch also precedes the block that its loop leaves to.
           return ID && isa<PHINode>(Header.front()) &&
                  (Pred == &Header || !is_contained(successors(Pred), Pred)) &&
                  ID->getNumOperands() && ID->getOperand(0) == ID &&
                  findOptionMDForLoopID(ID, "llvm.loop.isvectorized");
         });
}

bool isFallback(const BasicBlock &BB) {
  const BasicBlock *Next = BB.getSingleSuccessor();
  return Next && BB.hasNPredecessorsOrMore(2) && isMarkedVectorized(*Next);
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
