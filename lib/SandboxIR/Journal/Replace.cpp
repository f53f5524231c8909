//===- Replace.cpp - Replacing all uses of a value ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM's own replacement cannot be undone: it tells value handles, merges
// metadata nodes and destroys constants. Here uses are set one by one, new
// constants are built beside the old, and the rest waits for the commit.
//
//===----------------------------------------------------------------------===//

#include "Constants.h"
#include "Flips.h"
#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// For a value that no constant uses, with nobody listening: each use is at the
/// head of its list when its turn comes.
void Journal::stepAllUses(llvm::Value *Old, llvm::Value *New) {
  for (llvm::Use &U : make_early_inc_range(Old->uses())) {
    append(Record::Operand).Op = {&U, Old, nullptr};
    relinkUse(U, New, nullptr);
  }
}

void Journal::replaceDirectUses(llvm::Value *Old, llvm::Value *New) {
  if (!isa<llvm::Constant, llvm::BasicBlock>(Old)) {
    while (!Old->use_empty())
      setOperandSlowly(*Old->use_begin(), New);
    return;
  }
  SmallVector<llvm::Use *> Uses(make_pointer_range(Old->uses()));
  for (llvm::Use *U : Uses)
    if (U->get() == Old && !isInsideConstant(*U))
      setOperand(*U, New);
}

/// LLVM drops a node that is handed from one function to another.
static bool shareFunction(llvm::Value *A, llvm::Value *B) {
  auto *I = dyn_cast<llvm::Instruction>(A), *J = dyn_cast<llvm::Instruction>(B);
  return I && J && I->getParent() && J->getParent() &&
         I->getFunction() == J->getFunction();
}

/// Whether a `metadata` operand holds \p V. LLVM may free that operand, if the
/// node has to be merged with another on its way back.
static bool isMetadataOperand(llvm::Value *V) {
  ValueAsMetadata *Node = ValueAsMetadata::getIfExists(V);
  return Node && MetadataAsValue::getIfExists(V->getContext(), Node);
}

void Journal::logReplaced(llvm::Value *Old, llvm::Value *New, bool Retired) {
  // If New has no metadata node, it can take over that of Old, which costs the
  // same for any number of users and can be taken back.
  bool TakesNode = false;
  if (New && Old->isUsedByMetadata()) {
    TakesNode = shareFunction(Old, New) && !New->isUsedByMetadata() &&
                !isMetadataOperand(Old);
    if (!TakesNode)
      replaceMetadataUses(Old, New);
  }
  Record &R = append(Record::Replaced);
  R.TookNode = TakesNode;
  R.IsRetired = Retired;
  R.Pair = {Old, New};
  flipReplaced(R, /*Forward=*/true);
}

void Journal::replaceInConstants(llvm::Value *Old, llvm::Value *New) {
  SmallVector<llvm::Constant *> Users = findConstantUsers(Old);
  if (!Users.empty() && isa<llvm::Constant>(Old) && !isa<llvm::Constant>(New))
    reportMisuse("replaceAllUsesWith: only a constant can replace a value "
                 "that other constants use");
  if (is_contained(Users, New))
    reportMisuse("replaceAllUsesWith: the replacement is built from the value "
                 "that it replaces");

  SmallPtrSet<llvm::Value *, 16> Live;
  for (llvm::Constant *C : Users)
    if (C->isUsedByMetadata() || C->hasValueHandle() ||
        any_of(C->uses(), [&](llvm::Use &U) {
          return !isInsideConstant(U) || Live.contains(U.getUser());
        }))
      Live.insert(C);

  RebuiltConstants Rebuilt{{Old, New}};
  for (llvm::Constant *C : reverse(Users)) {
    llvm::Value *Twin = nullptr;
    if (Live.contains(C)) {
      ConstantRecipe Recipe(C);
      for (llvm::Value *&Op : Recipe.Operands)
        Op = remap(Rebuilt, Op);
      Twin = makeConstant(Recipe.Operands, [&] { return Recipe.build(); });
      Rebuilt[C] = Twin;
      replaceDirectUses(C, Twin);
    }
    logReplaced(C, Twin, /*Retired=*/true);
  }
}

void Journal::replacePhiBlocks(llvm::BasicBlock *BB, llvm::BasicBlock *Old,
                               llvm::BasicBlock *New) {
  Edit Whole(*this);
  // Not phis(), which runs off the end of a block that has nothing else yet.
  for (llvm::Instruction &I : *BB) {
    auto *Phi = dyn_cast<llvm::PHINode>(&I);
    if (!Phi)
      return;
    for (unsigned N = 0; N != Phi->getNumIncomingValues(); ++N)
      if (Phi->getIncomingBlock(N) == Old)
        setIncomingBlock(Phi, N, New);
  }
}

void Journal::replaceSuccessorPhiBlocks(llvm::BasicBlock *BB,
                                        llvm::BasicBlock *Old,
                                        llvm::BasicBlock *New) {
  Edit Whole(*this);
  SmallPtrSet<llvm::BasicBlock *, 8> Seen;
  for (llvm::BasicBlock *Successor : llvm::successors(BB))
    if (Seen.insert(Successor).second)
      replacePhiBlocks(Successor, Old, New);
}

void Journal::replaceAllUses(llvm::Value *Old, llvm::Value *New) {
  if (LLVM_LIKELY(Direct && isa<llvm::Instruction>(Old))) {
    logReplaced(Old, New, /*Retired=*/false);
    return stepAllUses(Old, New);
  }
  Edit Whole(*this);
  if (isa<llvm::Constant, llvm::BasicBlock>(Old))
    replaceInConstants(Old, New);
  logReplaced(Old, New, /*Retired=*/false);
  replaceDirectUses(Old, New);
  if (auto *BB = dyn_cast<llvm::BasicBlock>(Old))
    replaceSuccessorPhiBlocks(BB, BB, cast<llvm::BasicBlock>(New));
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
