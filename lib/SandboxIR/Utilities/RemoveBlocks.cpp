//===- RemoveBlocks.cpp - Removing edges and dead blocks ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/CFG.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Utilities/CFG.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Constants.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A null \p V, or \p I itself, stands for poison.
static void replaceUses(Instruction &I, Value *V) {
  if (!V || V == &I)
    V = I.getContext().getValue(llvm::PoisonValue::get(I.getLLVM()->getType()));
  I.replaceAllUsesWith(V);
}

/// A list, so that the caller may erase them.
static SmallVector<PHINode *> listPHIs(BasicBlock *BB, const char *Caller) {
  if (!BB)
    reportMisuse(Twine(Caller) + ": the block is null");
  SmallVector<PHINode *> PHIs;
  for (PHINode &PHI : BB->phis())
    PHIs.push_back(&PHI);
  return PHIs;
}

void removePredecessor(BasicBlock *BB, BasicBlock *Pred,
                       bool KeepOneInputPHIs) {
  for (PHINode *PHI : listPHIs(BB, "removePredecessor")) {
    int Index = Pred ? PHI->getBasicBlockIndex(Pred) : -1;
    if (Index < 0)
      reportMisuse("removePredecessor: a PHI has no entry for the predecessor");
    PHI->removeIncomingValue(static_cast<unsigned>(Index));
    if (KeepOneInputPHIs)
      continue;
    bool IsEmpty = PHI->getNumIncomingValues() == 0;
    Value *Only = IsEmpty ? nullptr : PHI->hasConstantValue();
    if (IsEmpty || Only) {
      replaceUses(*PHI, Only);
      PHI->eraseFromParent();
    }
  }
}

bool foldSingleEntryPHINodes(BasicBlock *BB) {
  SmallVector<PHINode *> PHIs = listPHIs(BB, "foldSingleEntryPHINodes");
  if (!PHIs.empty() && !BB->getUniquePredecessor())
    reportMisuse("foldSingleEntryPHINodes: the block must have exactly one "
                 "predecessor");
  for (PHINode *PHI : PHIs) {
    replaceUses(*PHI, PHI->getIncomingValue(0));
    PHI->eraseFromParent();
  }
  return !PHIs.empty();
}

void deleteDeadBlocks(ArrayRef<BasicBlock *> Blocks, bool KeepOneInputPHIs) {
  SmallSetVector<BasicBlock *, 8> Dead(Blocks.begin(), Blocks.end());
  for (BasicBlock *BB : Dead) {
    if (!BB || BB->isEntryBlock())
      reportMisuse("deleteDeadBlocks: a block is null or the entry");
    if (!all_of(predecessors(BB), [&](auto *P) { return Dead.contains(P); }))
      reportMisuse("deleteDeadBlocks: a live block branches to a dead one");
  }

  // Dead blocks may refer to each other, so all are emptied before any goes.
  for (BasicBlock *BB : Dead) {
    for (BasicBlock *Successor : successors(BB))
      if (!Dead.contains(Successor))
        removePredecessor(Successor, BB, KeepOneInputPHIs);
    while (!BB->empty()) {
      Instruction &Last = BB->back();
      if (!Last.use_empty())
        replaceUses(Last, nullptr);
      Last.eraseFromParent();
    }
  }
  for (BasicBlock *BB : Dead)
    BB->eraseFromParent();
}

bool eliminateUnreachableBlocks(Function &F, bool KeepOneInputPHIs) {
  if (F.empty())
    return false;
  df_iterator_default_set<llvm::BasicBlock *> Reached;
  for ([[maybe_unused]] auto *BB : depth_first_ext(F.getLLVM(), Reached))
    continue;
  SmallVector<BasicBlock *> Dead;
  for (llvm::BasicBlock &BB : *F.getLLVM())
    if (!Reached.contains(&BB))
      Dead.push_back(F.getContext().wrap(&BB));
  deleteDeadBlocks(Dead, KeepOneInputPHIs);
  return !Dead.empty();
}

} // namespace v1
} // namespace llvm::sandboxir
