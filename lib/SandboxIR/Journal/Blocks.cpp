//===- Blocks.cpp - Creating, moving and erasing blocks -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

llvm::Value *placeOf(llvm::BasicBlock &BB) {
  if (!BB.getParent())
    return nullptr;
  if (llvm::BasicBlock *Next = BB.getNextNode())
    return Next;
  return BB.getParent();
}

static llvm::Function *functionAt(llvm::Value *Place) {
  auto *Next = dyn_cast<llvm::BasicBlock>(Place);
  return Next ? Next->getParent() : cast<llvm::Function>(Place);
}

static void relinkBlock(llvm::BasicBlock &BB, llvm::Value *Place) {
  if (!Place)
    return BB.removeFromParent();
  llvm::Function *F = functionAt(Place);
  auto *Next = dyn_cast<llvm::BasicBlock>(Place);
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  // Only createBlock() uses up a number.
  SaveAndRestore Counter(field<NextBlockNumber>(*F));
#endif
  if (BB.getParent())
    return F->splice(Next ? Next->getIterator() : F->end(), BB.getParent(),
                     BB.getIterator());
  BB.insertInto(F, Next);
}

void flipBlockPosition(Record &R) {
  llvm::BasicBlock &BB = *R.BlockPos.BB;
  llvm::Value *Current = placeOf(BB);
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  // A dominator tree finds its nodes by number, so a block keeps its own.
  if (Current)
    R.BlockNumber = field<BlockNumber>(BB);
#endif
  relinkBlock(BB, R.BlockPos.Place);
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  if (BB.getParent())
    field<BlockNumber>(BB) = R.BlockNumber;
#endif
  R.BlockPos.Place = Current;
}

static Record makeBlockPosition(llvm::BasicBlock *BB, llvm::Value *Place) {
  Record R{Record::BlockPosition};
  R.BlockPos = {BB, Place};
  return R;
}

#if SANDBOXIR_HAS_BLOCK_NUMBERS
void Journal::setNextBlockNumber(llvm::Function &F, unsigned Number) {
  FieldFlip Flip = [](void *Object, unsigned, uint64_t &Bits) {
    auto &Next = field<NextBlockNumber>(*static_cast<llvm::Function *>(Object));
    Next = exchangeBits(Bits, Next);
  };
  setSilentField(&F, Record::OtherObject, Flip, toBits(Number));
}
#endif

llvm::BasicBlock *Journal::createBlock(llvm::Value *Place, const Twine &Name) {
  Edit Whole(*this);
  llvm::BasicBlock *BB = llvm::BasicBlock::Create(Place->getContext());
  beginGroup(Change::Create, BB);
  Record R = makeBlockPosition(BB, Place);
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  llvm::Function *F = functionAt(Place);
  R.BlockNumber = field<NextBlockNumber>(*F);
  setNextBlockNumber(*F, R.BlockNumber + 1);
#endif
  perform(R);
  nameUnnamed(BB, Name);
  endGroup(Change::Create, BB);
  return BB;
}

void Journal::moveBlock(llvm::BasicBlock *BB, llvm::Value *Place) {
  if (Place != BB && Place != placeOf(*BB))
    perform(makeBlockPosition(BB, Place));
}

void Journal::moveBlocks(llvm::Function *From, llvm::Function *To) {
  Edit Whole(*this);
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  setNextBlockNumber(*To, field<NextBlockNumber>(*From));
#endif
  while (!From->empty())
    moveBlock(&From->front(), To);
}

void Journal::eraseBlocks(llvm::Function *F) {
  Edit Whole(*this);
  // Records go first, or each would be told of the death of its value. And a
  // listener must find no branch to a block that is gone.
  for (llvm::BasicBlock &BB : *F) {
    for (llvm::Instruction &I : BB)
      eraseDebugRecordsAt(&I);
    for (llvm::Instruction &I : make_early_inc_range(BB)) {
      if (!I.isTerminator())
        continue;
      if (!I.use_empty())
        replaceDirectUses(&I, llvm::UndefValue::get(I.getType()));
      erase(&I);
    }
  }
  while (!F->empty())
    eraseBlock(&F->back());
}

void Journal::eraseBlock(llvm::BasicBlock *BB) {
  Edit Whole(*this);
  if (llvm::BlockAddress *Address = llvm::BlockAddress::lookup(BB)) {
    // LLVM's stand-in for the address of a block that is gone.
    llvm::Type *Int32 = llvm::Type::getInt32Ty(BB->getContext());
    replaceAllUses(Address,
                   llvm::ConstantExpr::getIntToPtr(
                       llvm::ConstantInt::get(Int32, 1), Address->getType()));
  }
  eraseDebugRecordsAt(BB);
  while (!BB->empty()) {
    llvm::Instruction *I = &BB->back();
    // A PHI of this block, or unreachable code, may use a later instruction.
    if (!I->use_empty())
      replaceDirectUses(I, llvm::UndefValue::get(I->getType()));
    eraseDebugRecordsAt(I);
    erase(I);
  }
  beginGroup(Change::Erase, BB);
  perform(makeBlockPosition(BB, nullptr));
  endGroup(Change::Erase, BB);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
