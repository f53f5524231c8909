//===- Edits.cpp - What a transaction touched -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Edits.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using detail::Record;

void Edits::addEdited(const Instruction &I) {
  if (std::exchange(LastEdited, &I) == &I)
    return;
  if (isLive(I))
    Instructions.add(I).IsEdited = true;
  else
    Gone.push_back(&I);
}

static bool isArithmetic(const Instruction &I) {
  return isa<BinaryOperator, CastInst, CmpInst, SelectInst>(I) &&
         !I.getType()->isVectorTy();
}

/// \p I came, went or moved.
void Edits::noteKind(const Instruction &I) {
  ChangesEdges |= I.isTerminator();
  IsArithmetic &= isArithmetic(I);
}

void Edits::addUpdate(const Value *V) {
  if (const auto *I = dyn_cast_or_null<Instruction>(V)) {
    addEdited(*I);
    EditsInPlace |= !isArithmetic(*I);
  }
}

void Edits::addOperand(const Use &U, const Value *Old) {
  const auto *I = dyn_cast<Instruction>(U.getUser());
  if (!I)
    return;
  addEdited(*I);
  EditsInPlace |= Old && U.get() && Old != LastReplaced;
  for (const Value *V : {Old, static_cast<const Value *>(U.get())}) {
    if (!V)
      continue;
    if (const auto *Def = dyn_cast<Instruction>(V)) {
      if (isLive(*Def))
        Instructions.add(*Def).IsReused = true;
    } else if (isa<BasicBlock>(V) ||
               (isa<BranchInst>(I) && isa<ConstantInt>(V))) {
      if (const auto *BB = dyn_cast<BasicBlock>(V))
        Rewired.insert(BB);
      if (I->getParent())
        Rewired.insert(I->getParent());
      ChangesEdges = true;
    }
  }
}

void Edits::addBlock(const BasicBlock &BB) {
  Moved.insert(&BB);
  Rewired.insert(&BB);
  ChangesEdges = true;
}

void Edits::addEnd(const Record &R) {
  const Value *Subject = R.Bracket.Subject;
  if (R.Group == Change::Update)
    return addUpdate(Subject);
  if (const auto *BB = dyn_cast<BasicBlock>(Subject))
    return addBlock(*BB);
  const auto *I = dyn_cast<Instruction>(Subject);
  if (!I)
    return;
  addEdited(*I);
  noteKind(*I);
  bool IsMade = R.Group == Change::Create;
  NumMade += IsMade;
  Growth += IsMade ? 1 : -1;
  if (isa<LoadInst, StoreInst, CallBase>(I))
    MemoryGrowth += IsMade ? 1 : -1;
  if (IsMade && isLive(*I))
    Instructions.add(*I).IsNew = true;
}

void Edits::addReplacement(const Value *Old, const Value *New) {
  LastReplaced = Old;
  const auto *From = dyn_cast<Instruction>(Old);
  const auto *To = dyn_cast_or_null<Instruction>(New);
  if (From && To && !isLive(*From) && isLive(*To))
    if (Affected &A = Instructions.add(*To); A.IsNew && !A.Replaced) {
      A.Replaced = From;
      ++NumSubstitutes;
      return;
    }
  EditsInPlace = true;
}

Edits::Edits(ArrayRef<Record> Records) {
  for (const Record &R : Records)
    switch (R.Tag) {
    case Record::Operand:
      addOperand(*R.Op.U, R.Op.Other);
      break;
    case Record::UseSwap:
      addOperand(*R.Swap.A, R.Swap.B->get());
      addOperand(*R.Swap.B, R.Swap.A->get());
      break;
    case Record::Position:
      addEdited(*R.Pos.I);
      noteKind(*R.Pos.I);
      EditsInPlace |= R.Pos.Before && R.Pos.I->getParent();
      break;
    case Record::BlockPosition:
      if (!R.BlockPos.Place || !R.BlockPos.BB->getParent())
        addBlock(*R.BlockPos.BB);
      break;
    case Record::End:
      addEnd(R);
      break;
    case Record::Replaced:
      addReplacement(R.Pair.From, R.Pair.To);
      break;
    case Record::Field:
      if (R.Owner == Record::AnnouncedValue)
        addUpdate(static_cast<const Value *>(R.Fld.Object));
      break;
    case Record::Boxed:
      addUpdate(R.Box.Subject);
      break;
    default:
      break;
    }
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
