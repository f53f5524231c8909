//===- BasicBlock.cpp - Creating and erasing blocks -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/BasicBlock.h"
#include "Validation.h"
#include "sandboxir/Function.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::describe;
using detail::unwrap;

BasicBlock *BasicBlock::create(Context &Ctx, const Twine &Name,
                               Function *Parent, BasicBlock *InsertBefore) {
  llvm::Value *Place = unwrap(Ctx, Parent);
  if (InsertBefore) {
    if (unwrap(Ctx, InsertBefore)->getParent() != Place)
      reportMisuse(describe(*InsertBefore->getLLVM()) + " is not in " +
                   describe(*Place));
    Place = InsertBefore->getLLVM();
  }
  return Ctx.wrap(detail::getJournal(Ctx).createBlock(Place, Name));
}

static llvm::BasicBlock *unwrapSibling(const BasicBlock &BB,
                                       BasicBlock *Other) {
  llvm::BasicBlock *Sibling = unwrap(BB.getContext(), Other);
  if (Sibling->getParent() != BB.getLLVM()->getParent())
    reportMisuse("a block cannot move to another function");
  return Sibling;
}

void BasicBlock::moveBefore(BasicBlock *Other) {
  getJournal().moveBlock(getLLVM(), unwrapSibling(*this, Other));
}

void BasicBlock::moveAfter(BasicBlock *Other) {
  llvm::Value *Next = unwrapSibling(*this, Other)->getNextNode();
  getJournal().moveBlock(getLLVM(), Next ? Next : getLLVM()->getParent());
}

void BasicBlock::eraseFromParent() {
  llvm::BasicBlock *BB = getLLVM();
  auto RequireNoUserOutside = [&](llvm::Value &V) {
    for (llvm::User *U : V.users())
      if (auto *I = dyn_cast<llvm::Instruction>(U); I && I->getParent() != BB)
        reportMisuse("cannot erase " + describe(*BB) + ": " + describe(V) +
                     " still has users outside it, such as " + describe(*I));
  };
  RequireNoUserOutside(*BB);
  for (llvm::Instruction &I : *BB)
    RequireNoUserOutside(I);
  getJournal().eraseBlock(BB);
}

void BasicBlock::replacePhiUsesWith(BasicBlock *Old, BasicBlock *New) {
  getJournal().replacePhiBlocks(getLLVM(), unwrap(getContext(), Old),
                                unwrap(getContext(), New));
}

void BasicBlock::replaceSuccessorsPhiUsesWith(BasicBlock *Old,
                                              BasicBlock *New) {
  getJournal().replaceSuccessorPhiBlocks(getLLVM(), unwrap(getContext(), Old),
                                         unwrap(getContext(), New));
}

static llvm::BasicBlock &requireNotEmpty(llvm::BasicBlock &BB) {
  if (BB.empty())
    reportMisuse(describe(BB) + " is empty");
  return BB;
}

Instruction &BasicBlock::front() const {
  return *getContext().wrap(&requireNotEmpty(*getLLVM()).front());
}

Instruction &BasicBlock::back() const {
  return *getContext().wrap(&requireNotEmpty(*getLLVM()).back());
}

LandingPadInst *BasicBlock::getLandingPadInst() const {
  auto First = getLLVM()->getFirstNonPHIIt();
  if (First == getLLVM()->end())
    return nullptr;
  return getContext().wrapAs<LandingPadInst>(
      dyn_cast<llvm::LandingPadInst>(&*First));
}

} // namespace v1
} // namespace llvm::sandboxir
