//===- Flips.h - Swapping each kind of record with the IR -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The flips that an attempt makes most are inline, so that both an edit and the
// loop that undoes it get them without a call.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_FLIPS_H
#define SANDBOXIR_LIB_JOURNAL_FLIPS_H

#include "LLVMInternals.h"
#include "sandboxir/detail/Journal.h"

#include "llvm/ADT/SetVector.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// The pointer to \p U in its value's list, or null if it is in no list.
static inline llvm::Use **linkTo(llvm::Use &U) {
  // Where every value has a list, LLVM leaves a stale link in an emptied use.
  if (!SANDBOXIR_CONSTANT_DATA_HAS_NO_USES && !U.get())
    return nullptr;
  return internals::field<internals::UsePrev>(U);
}

static inline llvm::Use *previousUse(llvm::Use &U) {
  using namespace internals;
  llvm::Use **Link = linkTo(U);
  if (!Link || Link == &field<UseList>(*U.get()))
    return nullptr;
  ptrdiff_t NextOffset = reinterpret_cast<char *>(&field<UseNext>(U)) -
                         reinterpret_cast<char *>(&U);
  return reinterpret_cast<llvm::Use *>(reinterpret_cast<char *>(Link) -
                                       NextOffset);
}

/// Gives the unlinked \p U the value \p V, and the place behind \p After.
static inline void linkUse(llvm::Use &U, llvm::Value *V, llvm::Use *After) {
  using namespace internals;
  field<UseVal>(U) = V;
  if (!V || !keepsUseList(*V)) {
    field<UseNext>(U) = nullptr;
    field<UsePrev>(U) = nullptr;
    return;
  }
  // If After was set behind our back, following it would corrupt two lists.
  llvm::Use **Link = After && After->get() == V ? &field<UseNext>(*After)
                                                : &field<UseList>(*V);
  llvm::Use *Next = *Link;
  field<UseNext>(U) = Next;
  field<UsePrev>(U) = Link;
  *Link = &U;
  if (Next)
    field<UsePrev>(*Next) = &field<UseNext>(U);
}

static inline void relinkUse(llvm::Use &U, llvm::Value *V, llvm::Use *After) {
  using namespace internals;
  if (llvm::Use **Link = linkTo(U)) {
    llvm::Use *Next = field<UseNext>(U);
    *Link = Next;
    if (Next)
      field<UsePrev>(*Next) = Link;
  }
  linkUse(U, V, After);
}

static inline void flipOperand(Record::OperandState &S) {
  llvm::Use &U = *S.U;
  llvm::Value *Current = U.get();
  llvm::Use *After = previousUse(U);
  relinkUse(U, S.Other, S.After);
  S.Other = Current;
  S.After = After;
}

/// Moves the name of \p I between the symbol tables of two blocks or of none.
void transferName(llvm::Instruction &I, llvm::BasicBlock *From,
                  llvm::BasicBlock *To);
/// Gives \p I, which has just entered a numbered block, a number that fits.
void assignOrder(llvm::Instruction &I);

LLVM_ATTRIBUTE_ALWAYS_INLINE static void
flipPosition(Record::PositionState &S) {
  using namespace internals;
  llvm::Instruction &I = *S.I;
  llvm::BasicBlock *From = I.getParent();
  InstNode *Before = S.Before;
  S.Before = nullptr;
  if (From) {
    S.Before = std::next(I.getIterator()).getNodePtr();
    bareList(*From).remove(I);
  }
  llvm::BasicBlock *To = Before ? Before->getParent() : nullptr;
  I.setParent(To);
  if (To) {
    bareList(*To).insert(llvm::BasicBlock::iterator(*Before), I);
    if (To->isInstrOrderValid())
      assignOrder(I);
  }
  if (I.hasName() && From != To)
    transferName(I, From, To);
}

void Journal::stepOperand(llvm::Use &U, llvm::Value *V) {
  append(Record::Operand).Op = {&U, U.get(), previousUse(U)};
  relinkUse(U, V, nullptr);
}

void Journal::logNewOperands(llvm::User *U) {
  for (llvm::Use &Op : U->operands())
    append(Record::Operand).Op = {&Op, nullptr, nullptr};
  if (auto *I = dyn_cast<llvm::Instruction>(U);
      LLVM_UNLIKELY(I && I->hasMetadataOtherThanDebugLoc()))
    logAssignID(I);
}

void flipUseSwap(Record::UseSwapState &S);
void flipOperandList(Record &R);
void flipBlockPosition(Record &R);
void flipName(Record::NameState &S);
/// The FieldFlip of a symbol table's last suffix.
void flipNameSuffix(void *Table, unsigned, uint64_t &Bits);
void flipDebugRun(Record &R);

/// Gives the metadata node of \p From to \p To, keeping its users' order.
void handOverNode(llvm::Value *From, llvm::Value *To);

inline void flipReplaced(Record &R, bool Forward) {
  if (auto [From, To] = R.Pair; R.TookNode)
    handOverNode(Forward ? From : To, Forward ? To : From);
}

/// As in Change::To.
llvm::Value *placeOf(llvm::BasicBlock &BB);
/// The records at a site, or null if there are none.
inline DbgMarker *debugRecordsAt(llvm::Value *Site) {
  auto *I = dyn_cast<llvm::Instruction>(Site);
  DbgMarker *Marker = I ? I->DebugMarker
                        : cast<llvm::BasicBlock>(Site)->getTrailingDbgRecords();
  return Marker && !Marker->empty() ? Marker : nullptr;
}

/// The instruction that \p R precedes, or null.
inline llvm::Value *findSite(const DbgRecord &R) {
  return R.getMarker() ? R.getMarker()->MarkedInstr : nullptr;
}

/// The records that name \p V, an instruction or argument.
SmallSetVector<DbgVariableRecord *, 4> findDebugUsers(llvm::Value &V);

/// How many operands a PHI, switch or the like has room for.
unsigned &capacityOf(llvm::Instruction &I);
/// Gives \p Clone, whose operands are in no use list, the room that \p I has.
/// Its operands may then be null.
void copyCapacity(llvm::Instruction &I, llvm::Instruction &Clone);

void freeName(llvm::ValueName *Name);
inline void freeOperandList(llvm::Use *List) {
  llvm::Use::zap(List, List, /*del=*/true);
}

/// Frees what a record holds of the side that lost.
inline void freeOtherSide(Record &R) {
  if (R.Tag == Record::Name)
    freeName(R.Nm.Other);
  else if (R.Tag == Record::OperandList)
    freeOperandList(R.List.Other);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_FLIPS_H
