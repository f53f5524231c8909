//===- Rewriter.cpp - What the rewrites share -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "sandboxir/Instruction.h"
#include "sandboxir/Utilities/Local.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

llvm::BasicBlock *getUseBlock(const llvm::Use &U) {
  auto *User = cast<llvm::Instruction>(U.getUser());
  auto *PHI = dyn_cast<llvm::PHINode>(User);
  return PHI ? PHI->getIncomingBlock(U) : User->getParent();
}

bool isUsedElsewhere(const llvm::Instruction &I) {
  unsigned Seen = 0;
  return any_of(I.uses(), [&](const llvm::Use &U) {
    return ++Seen > MaxUsersExamined || getUseBlock(U) != I.getParent();
  });
}

SmallVector<UseGroup>
groupRemoteUses(llvm::Instruction &I,
                function_ref<bool(const llvm::Use &)> Wanted) {
  SmallVector<UseGroup> Groups;
  SmallDenseMap<llvm::BasicBlock *, unsigned> GroupOf;
  for (llvm::Use &U : I.uses()) {
    llvm::BasicBlock *BB = getUseBlock(U);
    if (BB == I.getParent())
      continue;
    auto [Entry, IsNew] = GroupOf.try_emplace(BB, Groups.size());
    if (IsNew)
      Groups.push_back({BB, {}});
    Groups[Entry->second].Uses.push_back(&U);
  }
  erase_if(Groups, [&](const UseGroup &Group) {
    return Group.Block->isEHPad() ||
           (Wanted &&
            !all_of(Group.Uses, [&](llvm::Use *U) { return Wanted(*U); }));
  });
  return Groups;
}

llvm::Instruction *findFirstUser(const UseGroup &Group) {
  llvm::Instruction *First = Group.Block->getTerminator();
  for (llvm::Use *U : Group.Uses) {
    auto *User = cast<llvm::Instruction>(U->getUser());
    if (!isa<llvm::PHINode>(User) &&
        (First->isTerminator() || User->comesBefore(First)))
      First = User;
  }
  return First;
}

bool Rewriter::tryEdit(llvm::Instruction &Anchor, const Twine &Label,
                       function_ref<void()> Edit, int Margin) {
  Search S(SC, Ctx.wrap(&Anchor));
  S.setMargin(Margin);
  return S.attemptAndApply(Label, [&] {
    Edit();
    chargeRegisters();
    return true;
  });
}

void Rewriter::copyIntoBlocks(llvm::Instruction &I, ArrayRef<UseGroup> Groups) {
  Instruction *Original = Ctx.wrap(&I);
  for (const UseGroup &Group : Groups) {
    Instruction *Place = Ctx.wrap(findFirstUser(Group));
    if (&Group == &Groups.back() && I.hasNUses(Group.Uses.size())) {
      salvageDebugInfo(*Original);
      return Original->moveBefore(Place);
    }
    Instruction *Copy = Original->clone();
    Copy->insertBefore(Place);
    if (I.hasName())
      Copy->setName(I.getName() + ".sunk");
    for (llvm::Use *U : Group.Uses)
      Use(U, Ctx).set(Copy);
  }
}

void Rewriter::trySink(llvm::Instruction &I, const Twine &Label,
                       ArrayRef<UseGroup> Groups) {
  // At the same price, the value is better made where it is needed: it is then
  // not live in the blocks on the way, which the price leaves out.
  auto Try = [&](const Twine &Name, ArrayRef<UseGroup> Some) {
    return tryEdit(I, Name, [&] { copyIntoBlocks(I, Some); }, /*Margin=*/0);
  };
  if (Groups.empty() || Try(Label, Groups) || Groups.size() == 1 ||
      Groups.size() > MaxUsersExamined)
    return;
  for (const UseGroup &Group : Groups)
    Try(Label + " into one block", Group);
}

void Rewriter::replace(llvm::Instruction &Old, llvm::Value *New) {
  Instruction *Dead = Ctx.wrap(&Old);
  Dead->replaceAllUsesWith(Ctx.wrap(New));
  recursivelyDeleteTriviallyDeadInstructions(Dead);
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
