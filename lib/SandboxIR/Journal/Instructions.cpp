//===- Instructions.cpp - Creating, moving and erasing instructions -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A Position record moves an instruction and nothing else. What LLVM does on
// the side, passing debug records on and renaming after a clash, is done here
// as further steps with records of their own.
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

void Journal::stepPosition(llvm::Instruction *I, InstNode *Before) {
  if (LLVM_LIKELY(Direct) || GroupDepth) {
    Record &R = append(Record::Position);
    R.Pos = {I, Before};
    return flipPosition(R.Pos);
  }
  Record R{Record::Position};
  R.Pos = {I, Before};
  perform(R);
}

static bool hasDebugRecords(const llvm::Instruction &I) {
  return I.DebugMarker && !I.DebugMarker->empty();
}

void Journal::leaveDebugRecords(llvm::Instruction *I) {
  if (hasDebugRecords(*I))
    moveDebugRecords(I, placeAt(std::next(I->getIterator()).getNodePtr()),
                     /*AtHead=*/true);
}

void Journal::collectDebugRecords(llvm::Instruction *I, InstIterator Where) {
  if (llvm::Value *Site = placeAt(Where.getNodePtr());
      !Where.getHeadBit() && Site != I && debugRecordsAt(Site))
    moveDebugRecords(Site, I, /*AtHead=*/false);
  // No record may trail a terminator.
  if (I->isTerminator())
    if (llvm::Instruction *Last = I->getParent()->getTerminator())
      moveDebugRecords(I->getParent(), Last, /*AtHead=*/false);
}

void Journal::place(llvm::Instruction *I, InstIterator Where) {
  ValueSymbolTable *Table =
      I->hasName() ? Where.getNodeParent()->getValueSymbolTable() : nullptr;
  if (LLVM_LIKELY(!Table || !Table->lookup(I->getName())))
    return stepPosition(I, Where.getNodePtr());
  uint32_t Suffix = field<LastUnique>(*Table);
  logName(I);
  stepPosition(I, Where.getNodePtr());
  logNameSuffix(Table, Suffix);
}

void Journal::insert(llvm::Instruction *I, InstIterator Where) {
  Edit Whole(*this);
  place(I, Where);
  collectDebugRecords(I, Where);
}

void Journal::remove(llvm::Instruction *I) {
  Edit Whole(*this);
  leaveDebugRecords(I);
  stepPosition(I, nullptr);
}

void Journal::move(llvm::Instruction *I, InstIterator Where,
                   bool WithDebugRecords) {
  Edit Whole(*this);
  InstIterator Here = I->getIterator();
  if (!WithDebugRecords && (Where != Here || Where.getHeadBit()))
    leaveDebugRecords(I);
  if (I->hasName() &&
      I->getParent()->getParent() != Where.getNodeParent()->getParent()) {
    // The name may clash in the other function.
    stepPosition(I, nullptr);
    place(I, Where);
  } else if (Where != Here && Where != std::next(Here)) {
    stepPosition(I, Where.getNodePtr());
  }
  if (WithDebugRecords)
    Where.setHeadBit(true);
  collectDebugRecords(I, Where);
}

void Journal::placeNew(llvm::Instruction *I, InstIterator Where,
                       const Twine &Name) {
  place(I, Where);
  collectDebugRecords(I, Where);
  // The name needs no record: it leaves the symbol table with its value.
  if (!Name.isTriviallyEmpty() && !I->getType()->isVoidTy())
    nameUnnamed(I, Name);
}

// Creation and erasure are most of what an attempt does, so each has a short
// cut for when its only steps are operands and a position. It logs the same
// records as the general way, but claims their room at once.

bool Journal::isPlain(const llvm::Instruction &I) const {
  return Direct && Log.hasRoomFor(I.getNumOperands() + 3) &&
         !I.isTerminator() && !I.hasMetadataOtherThanDebugLoc();
}

static void fillBracket(Record &R, Record::Kind Tag, Change::Kind What,
                        llvm::Instruction *I, bool *Erased = nullptr) {
  R.Tag = Tag;
  R.Group = What;
  R.Bracket = {I, Erased};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE static void
fillPosition(Record &R, llvm::Instruction *I, InstNode *Before) {
  Record::PositionState State{I, Before};
  flipPosition(State);
  R.Tag = Record::Position;
  R.Pos = State;
}

void Journal::adopt(llvm::Instruction *I) {
  Edit Whole(*this);
  // LLVM's clone() leaves this unset.
  if (auto *Branch = dyn_cast<llvm::IndirectBrInst>(I))
    field<IndirectBrCapacity>(*Branch) = Branch->getNumOperands();
  beginGroup(Change::Create, I);
  logNewOperands(I);
  endGroup(Change::Create, I);
}

void Journal::adopt(llvm::Instruction *I, InstIterator Where,
                    const Twine &Name) {
  if (isPlain(*I) && Name.isTriviallyEmpty() && !I->hasName() &&
      Where != Where.getNodeParent()->end() && !hasDebugRecords(*Where)) {
    Record *R = Log.appendInPlace(I->getNumOperands() + 3);
    fillBracket(*R++, Record::Begin, Change::Create, I);
    for (llvm::Use &U : I->operands()) {
      R->Tag = Record::Operand;
      R++->Op = {&U, nullptr, nullptr};
    }
    fillPosition(*R++, I, Where.getNodePtr());
    R->DistanceToBegin = I->getNumOperands() + 2;
    return fillBracket(*R, Record::End, Change::Create, I);
  }
  Edit Whole(*this);
  beginGroup(Change::Create, I);
  logNewOperands(I);
  placeNew(I, Where, Name);
  endGroup(Change::Create, I);
}

void Journal::erase(llvm::Instruction *I, bool *Erased) {
  assert((!Erased || !*Erased) && "erased twice");
  if (isPlain(*I) && Erased && I->getParent() && !I->isUsedByMetadata() &&
      !hasDebugRecords(*I)) {
    Record *R = Log.appendInPlace(I->getNumOperands() + 3);
    fillBracket(*R++, Record::Begin, Change::Erase, I);
    fillPosition(*R++, I, nullptr);
    for (llvm::Use &U : I->operands()) {
      R->Tag = Record::Operand;
      R++->Op = {&U, U.get(), previousUse(U)};
      relinkUse(U, nullptr, nullptr);
    }
    *Erased = true;
    R->DistanceToBegin = I->getNumOperands() + 2;
    return fillBracket(*R, Record::End, Change::Erase, I, Erased);
  }
  Edit Whole(*this);
  beginGroup(Change::Erase, I);
  if (I->isUsedByMetadata())
    replaceMetadataUses(I, llvm::SANDBOXIR_DEAD_DEBUG_VALUE::get(I->getType()));
  if (I->hasMetadataOtherThanDebugLoc())
    setMetadata(I, LLVMContext::MD_DIAssignID, nullptr);
  if (I->getParent()) {
    leaveDebugRecords(I);
    stepPosition(I, nullptr);
  }
  for (llvm::Use &U : I->operands())
    stepOperand(U, nullptr);
  endGroup(Change::Erase, I, Erased);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
