//===- Rewriter.cpp - What the rewrites share -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

BasicBlock *getUseBlock(const Use &U) {
  auto *User = cast<Instruction>(U.getUser());
  auto *PHI = dyn_cast<PHINode>(User);
  return PHI ? PHI->getIncomingBlock(U) : User->getParent();
}

bool isLiveOut(const Instruction &I) {
  unsigned Seen = 0;
  return any_of(I.uses(), [&](const Use &U) {
    return ++Seen > MaxUsersExamined || getUseBlock(U) != I.getParent();
  });
}

SmallVector<UseGroup> groupLiveOutUses(Instruction &I,
                                       function_ref<bool(const Use &)> Wanted) {
  SmallVector<UseGroup> Groups;
  SmallDenseMap<BasicBlock *, unsigned> GroupOf;
  for (Use &U : I.uses()) {
    BasicBlock *BB = getUseBlock(U);
    if (BB == I.getParent())
      continue;
    auto [Entry, IsNew] = GroupOf.try_emplace(BB, Groups.size());
    if (IsNew)
      Groups.push_back({BB, {}});
    Groups[Entry->second].Uses.push_back(&U);
  }
  erase_if(Groups, [&](const UseGroup &Group) {
    return Group.Block->isEHPad() ||
           (Wanted && !all_of(Group.Uses, [&](Use *U) { return Wanted(*U); }));
  });
  return Groups;
}

Instruction *findInsertionPoint(const UseGroup &Group) {
  Instruction *First = Group.Block->getTerminator();
  for (Use *U : Group.Uses) {
    assert(getUseBlock(*U) == Group.Block && "use is in the wrong group");
    auto *User = cast<Instruction>(U->getUser());
    if (!isa<PHINode>(User) &&
        (First->isTerminator() || User->comesBefore(First)))
      First = User;
  }
  return First;
}

bool Rewriter::tryEdit(Instruction &Anchor, const Twine &Label,
                       function_ref<void()> Rewrite, int Margin) {
  Search S(SC, &Anchor);
  S.setMargin(Margin);
  return S.attemptAndApply(Label, [&] {
    Rewrite();
    return true;
  });
}

void Rewriter::copyIntoBlocks(Instruction &I, ArrayRef<UseGroup> Groups) {
  assert(!I.mayReadOrWriteMemory() && !isa<PHINode>(I) && "cannot be sunk");
  for (const UseGroup &Group : Groups) {
    Instruction *InsertPt = findInsertionPoint(Group);
    if (&Group == &Groups.back() && I.hasNUses(Group.Uses.size())) {
      Edit.salvageDebugInfo(&I);
      return Edit.moveBefore(&I, InsertPt);
    }
    Instruction *Copy = Edit.clone(&I);
    Edit.insertBefore(Copy, InsertPt);
    if (I.hasName())
      Edit.setName(Copy, I.getName() + ".sunk");
    for (Use *U : Group.Uses)
      Edit.setOperand(*U, Copy);
  }
}

void Rewriter::trySink(Instruction &I, const Twine &Label,
                       ArrayRef<UseGroup> Groups) {
  // Sink even at an equal price. The value is then not live through the blocks
  // in between, a gain that the price leaves out.
  auto Try = [&](const Twine &Name, ArrayRef<UseGroup> Some) {
    return tryEdit(I, Name, [&] { copyIntoBlocks(I, Some); }, /*Margin=*/0);
  };
  if (Groups.empty() || Try(Label, Groups) || Groups.size() == 1 ||
      Groups.size() > MaxUsersExamined)
    return;
  for (const UseGroup &Group : Groups)
    Try(Label + " into one block", Group);
}

void Rewriter::replace(Instruction &Old, Value *New) {
  Edit.replaceAllUses(&Old, New);
  Edit.eraseIfDead(&Old);
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
