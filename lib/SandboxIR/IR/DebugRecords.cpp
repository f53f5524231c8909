//===- DebugRecords.cpp - Tracked edits of debug records ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/DebugRecords.h"
#include "../Journal/Flips.h"

#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::getJournal;
using detail::Journal;
using detail::unwrap;

static Context &getContext(const InsertPosition &Where) {
  if (!Where.getIterator().getContext())
    reportMisuse("the position is unset");
  return *Where.getIterator().getContext();
}

static llvm::Value *getPlace(Context &Ctx, const InsertPosition &Where) {
  return detail::placeAt(unwrap(Ctx, Where).getNodePtr());
}

template <typename RecordT> static RecordT *requireLive(RecordT &R) {
  if (!R.getMarker())
    reportMisuse("the debug record is erased, or not yet inserted");
  return &R;
}

void insertDebugRecord(DbgRecord *New, InsertPosition Where) {
  Context &Ctx = getContext(Where);
  if (!New || New->getMarker())
    reportMisuse("the debug record is null, or already inserted");
  llvm::BasicBlock::iterator It = unwrap(Ctx, Where);
  DbgMarker *Marker = It.getNodeParent()->getMarker(It);
  DbgRecord *Before = It.getHeadBit() && Marker && !Marker->empty()
                          ? &Marker->StoredDbgRecords.front()
                          : nullptr;
  getJournal(Ctx).insertDebugRecord(New, getPlace(Ctx, Where), Before);
}

void eraseDebugRecord(Context &Ctx, DbgRecord &R) {
  llvm::Instruction *Owner = requireLive(R)->getMarker()->MarkedInstr;
  if (!Owner)
    reportMisuse("cannot erase a debug record that trails its block: give the "
                 "block a terminator first");
  getJournal(Ctx).eraseDebugRecord(&R, Owner);
}

void moveDebugRecords(InsertPosition From, InsertPosition To) {
  Context &Ctx = getContext(From);
  getJournal(Ctx).moveDebugRecords(getPlace(Ctx, From), getPlace(Ctx, To),
                                   To.getIterator().getHeadBit());
}

void setDebugLocation(Context &Ctx, DbgVariableRecord &R, Metadata *Location) {
  if (!isa_and_nonnull<ValueAsMetadata, DIArgList, MDNode>(Location))
    reportMisuse("a debug location must be a value, a list or an empty node");
  getJournal(Ctx).setDebugOperand(requireLive(R), Journal::DebugLocation,
                                  Location);
}

void replaceDebugLocationOp(DbgVariableRecord &R, Value *Old, Value *New) {
  Context &Ctx = detail::getContextOf(Old);
  llvm::Value *From = Old->getLLVM(), *To = unwrap(Ctx, New);
  SmallVector<ValueAsMetadata *, 4> Args;
  for (llvm::Value *V : requireLive(R)->location_ops())
    Args.push_back(ValueAsMetadata::get(V == From ? To : V));
  if (R.hasArgList())
    setDebugLocation(Ctx, R, DIArgList::get(Ctx.getLLVMContext(), Args));
  else if (!Args.empty())
    setDebugLocation(Ctx, R, Args.front());
}

template <auto Getter, auto Setter>
static void setExpression(Context &Ctx, DbgVariableRecord &R,
                          DIExpression *Expr) {
  if (!Expr)
    reportMisuse("a debug record's expression cannot be null");
  detail::FieldFlip Flip = [](void *Object, unsigned, uint64_t &Bits) {
    auto *R = cast<DbgVariableRecord>(static_cast<DbgRecord *>(Object));
    (R->*Setter)(detail::exchangeBits(Bits, (R->*Getter)()));
  };
  getJournal(Ctx).setSilentField(static_cast<DbgRecord *>(requireLive(R)),
                                 detail::Record::DebugRecord, Flip,
                                 detail::toBits(Expr));
}

void setDebugExpression(Context &Ctx, DbgVariableRecord &R,
                        DIExpression *Expr) {
  setExpression<&DbgVariableRecord::getExpression,
                &DbgVariableRecord::setExpression>(Ctx, R, Expr);
}

static DbgVariableRecord &requireAssign(DbgVariableRecord &R) {
  if (!requireLive(R)->isDbgAssign())
    reportMisuse("only a #dbg_assign record has an address");
  return R;
}

void setDebugAddress(DbgVariableRecord &R, Value *Address) {
  getJournal(detail::getContextOf(Address))
      .setDebugOperand(&requireAssign(R), Journal::DebugAddress,
                       ValueAsMetadata::get(Address->getLLVM()));
}

void setDebugAddressExpression(Context &Ctx, DbgVariableRecord &R,
                               DIExpression *Expr) {
  setExpression<&DbgVariableRecord::getAddressExpression,
                &DbgVariableRecord::setAddressExpression>(Ctx, requireAssign(R),
                                                          Expr);
}

SmallSetVector<DbgVariableRecord *, 4> findDebugRecords(const Value *V) {
  return detail::findDebugUsers(*V->getLLVM());
}

void Instruction::dropDbgRecords() {
  detail::Journal::Edit Whole(getJournal());
  while (hasDbgRecords())
    eraseDebugRecord(getContext(), *getDbgRecordRange().begin());
}

} // namespace v1
} // namespace llvm::sandboxir
