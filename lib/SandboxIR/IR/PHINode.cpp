//===- PHINode.cpp - A value that depends on the predecessor --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/PHINode.h"
#include "Validation.h"
#include "sandboxir/IRBuilderScope.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::require;
using detail::unwrap;

PHINode *PHINode::create(Type *Ty, unsigned NumReserved, InsertPosition Pos,
                         Context &Ctx, const Twine &Name) {
  llvm::Type *LLVMTy = detail::unwrapType(Ctx, Ty);
  require(LLVMTy->isFirstClassType() && !LLVMTy->isTokenTy() &&
              !LLVMTy->isLabelTy() && !LLVMTy->isMetadataTy(),
          "a PHI cannot have this type");
  return detail::emit<PHINode>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreatePHI(LLVMTy, NumReserved, Name);
  });
}

int PHINode::getBasicBlockIndex(const BasicBlock *BB) const {
  return getLLVM()->getBasicBlockIndex(unwrap(getContext(), BB));
}

unsigned PHINode::requireEntryFor(const BasicBlock *BB) const {
  int Index = getBasicBlockIndex(BB);
  require(Index >= 0, "the PHI has no entry for this block");
  return Index;
}

Value *PHINode::getIncomingValueForBlock(const BasicBlock *BB) const {
  return getIncomingValue(requireEntryFor(BB));
}

bool PHINode::isComplete() const {
  require(getParent(), "the instruction is in no block");
  return getLLVM()->isComplete();
}

void PHINode::setIncomingValue(unsigned Index, Value *V) {
  require(unwrap(getContext(), V)->getType() == getLLVM()->getType(),
          "an incoming value must have the PHI's type");
  setOperand(Index, V);
}

void PHINode::setIncomingBlock(unsigned Index, BasicBlock *BB) {
  detail::checkIndex("setIncomingBlock", Index, getNumIncomingValues());
  getJournal().setIncomingBlock(getLLVM(), Index, unwrap(getContext(), BB));
}

void PHINode::setIncomingValueForBlock(const BasicBlock *BB, Value *V) {
  detail::Journal::Edit Whole(getJournal());
  for (unsigned N = requireEntryFor(BB); N < getNumIncomingValues(); ++N)
    if (getLLVM()->getIncomingBlock(N) == BB->getLLVM())
      setIncomingValue(N, V);
}

void PHINode::replaceIncomingBlockWith(const BasicBlock *Old, BasicBlock *New) {
  llvm::BasicBlock *From = unwrap(getContext(), Old);
  llvm::BasicBlock *To = unwrap(getContext(), New);
  detail::Journal::Edit Whole(getJournal());
  for (unsigned N = 0; N < getNumIncomingValues(); ++N)
    if (getLLVM()->getIncomingBlock(N) == From)
      getJournal().setIncomingBlock(getLLVM(), N, To);
}

void PHINode::addIncoming(Value *V, BasicBlock *BB) {
  llvm::PHINode *Phi = getLLVM();
  llvm::Value *Incoming = unwrap(getContext(), V);
  llvm::BasicBlock *Block = unwrap(getContext(), BB);
  require(Incoming->getType() == Phi->getType(),
          "an incoming value must have the PHI's type");
  detail::Journal &J = getJournal();
  J.update(Phi, [&] {
    detail::appendOperand(J, Phi, Incoming);
    J.setIncomingBlock(Phi, Phi->getNumOperands() - 1, Block);
  });
}

/// Removes the entries at \p Indices, and moves the others exactly as LLVM
/// does, since each move changes the order of a use list.
static void removeEntries(detail::Journal &J, llvm::PHINode *Phi,
                          ArrayRef<unsigned> Indices) {
  assert(!Indices.empty() && is_sorted(Indices) && "expected sorted indices");
  auto Move = [&](unsigned From, unsigned To) {
    J.setOperand(Phi->getOperandUse(To), Phi->getIncomingValue(From));
    J.setIncomingBlock(Phi, To, Phi->getIncomingBlock(From));
  };
  J.update(Phi, [&] {
    unsigned Size = Phi->getNumOperands();
    if (SANDBOXIR_PHI_REMOVAL_MOVES_LAST) {
      for (unsigned Gap : reverse(Indices))
        if (Gap != --Size)
          Move(Size, Gap);
    } else {
      unsigned End = std::exchange(Size, Indices.front());
      for (unsigned From = Size; From != End; ++From)
        if (!binary_search(Indices, From))
          Move(From, Size++);
    }
    J.resizeOperands(Phi, Size);
  });
}

Value *PHINode::removeIncomingValue(unsigned Index) {
  Value *Removed = getIncomingValue(Index);
  removeEntries(getJournal(), getLLVM(), Index);
  return Removed;
}

Value *PHINode::removeIncomingValue(const BasicBlock *BB) {
  return removeIncomingValue(requireEntryFor(BB));
}

void PHINode::removeIncomingValueIf(function_ref<bool(unsigned)> ShouldRemove) {
  SmallVector<unsigned> Indices;
  for (unsigned N = 0; N != getNumIncomingValues(); ++N)
    if (ShouldRemove(N))
      Indices.push_back(N);
  if (!Indices.empty())
    removeEntries(getJournal(), getLLVM(), Indices);
}

} // namespace v1
} // namespace llvm::sandboxir
