//===- RemoveBlocks.cpp - Removing edges and dead blocks ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// eliminateUnreachableBlocks() erases %dead, and folds the PHI that used it:
//
//   dead: br label %join
//   join: %p = phi [%x, %entry], [0, %dead]    =>    join: ret i32 %x
//         ret i32 %p
//
//===----------------------------------------------------------------------===//

#include "sandboxir/CFG.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/ScalarConstants.h"
#include "sandboxir/Utilities/CFG.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SetVector.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Replaces \p I with \p V, or with poison if \p V is null or \p I itself.
static void replaceUses(Instruction &I, Value *V) {
  if (!V || V == &I)
    V = PoisonValue::get(I.getType());
  I.replaceAllUsesWith(V);
}

/// Copies the PHIs of \p BB to a list, so that the caller may erase them.
static SmallVector<PHINode *> listPHIs(BasicBlock *BB) {
  detail::getContextOf(BB); // Checks for null.
  return SmallVector<PHINode *>(make_pointer_range(BB->phis()));
}

void removePredecessor(BasicBlock *BB, BasicBlock *Pred,
                       bool KeepOneInputPHIs) {
  for (PHINode *PHI : listPHIs(BB)) {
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
  SmallVector<PHINode *> PHIs = listPHIs(BB);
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

  // Dead blocks may refer to each other, so empty them all first.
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
