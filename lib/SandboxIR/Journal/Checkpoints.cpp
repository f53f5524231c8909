//===- Checkpoints.cpp - Revert and accept --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "Reaper.h"
#include "sandboxir/detail/Journal.h"

#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

void Journal::prepareCheckpoint(const char *Action) {
  if (LLVM_UNLIKELY(isBusy()))
    reportMisuse(Twine(Action) + "() was called from a listener, or in the "
                                 "middle of an edit, revert or inspection");
  if (LLVM_UNLIKELY(Emission.M != nullptr))
    Edit TakeOver(*this);
}

void Journal::requireCheckpoint(const char *Action) {
  if (LLVM_UNLIKELY(!isAtRest()))
    prepareCheckpoint(Action);
  if (LLVM_UNLIKELY(Checkpoints.empty()))
    reportMisuse(Twine(Action) + "() with no checkpoint: call save() first");
}

void Journal::trackClientChange(std::unique_ptr<BoxedChange> Change) {
  if (!isTracking())
    reportMisuse("track() with no checkpoint: call save() first, or use "
                 "emplaceIfTracking()");
  Edit Whole(*this);
  append(Record::Client).Box = {Change.release(), nullptr};
}

void Journal::replayClientChange(BoxedChange &Change, bool Forward) {
  // Its edits go to a log of their own, and are committed at once.
  // Moved, since swap() would reallocate what the caller is walking.
  RecordLog Outer = std::move(Log);
  Activity Before = Doing;
  setActivity(Activity::ReplayingClient);
  {
    SaveAndRestore Depth(EditDepth, EditDepth + 1);
    Change.flip(Forward);
  }
  commit();
  setActivity(Before);
  Log = std::move(Outer);
}

void Journal::undoInnermost(function_ref<void(Record &)> AfterEach) {
  setActivity(Activity::Undoing);
  notify(&Listener::willRevert);
  for (Record &R : reverse(drop_begin(Log, Checkpoints.back().Size))) {
    if (R.Tag == Record::Client)
      replayClientChange(*R.Box.Change, /*Forward=*/false);
    else
      replay(R, /*Forward=*/false);
    if (AfterEach)
      AfterEach(R);
  }
}

/// Leaves what \p Owners created as a whole revert would: erased, and using
/// nothing.
static void finishUndoingCreations(ArrayRef<Record *> Owners,
                                   WrapperOwner &Owner) {
  for (Record *R : Owners) {
    if (R->Tag != Record::Begin)
      continue;
    if (auto *I = dyn_cast<llvm::Instruction>(R->Bracket.Subject))
      for (llvm::Use &U : I->operands())
        relinkUse(U, nullptr, nullptr);
    Owner.setErased(R->Bracket.Subject, true);
  }
}

/// The usual revert. Nobody listens and nothing will be redone, so half a flip
/// is enough, and only the records that own something are visited again.
void Journal::undoAndDiscardUnheard() {
  Doing = Activity::Undoing;
  Direct = false;
  Reaper Dead(Owner);
  SmallVector<Record *, 32> Owners;
  size_t NumFinished = 0;
  Record *First = Log.begin() + Checkpoints.back().Size;
  for (Record *R = Log.end(); R != First;) {
    --R;
    if (LLVM_LIKELY(R->Tag == Record::Operand)) {
      relinkUse(*R->Op.U, R->Op.Other, R->Op.After);
    } else if (R->Tag == Record::Position) {
      flipPosition(R->Pos);
    } else if (R->Tag == Record::End) {
      if (R->Bracket.Erased)
        *R->Bracket.Erased = false;
      else if (R->Group == Change::Erase)
        Owner.setErased(R->Bracket.Subject, false);
      else if (R->Index) {
        // Freeing the instruction undoes the other steps of a plain creation.
        auto *I = cast<llvm::Instruction>(R->Bracket.Subject);
        Record::PositionState Nowhere{I, nullptr};
        flipPosition(Nowhere);
        R -= R->Index;
        Owners.push_back(R);
      }
    } else if (R->Tag == Record::Begin) {
      if (R->Group == Change::Create)
        Owners.push_back(R);
    } else if (R->Tag == Record::Replaced) {
      flipReplaced(*R, /*Forward=*/false);
    } else if (R->Tag == Record::Client) {
      // A client's change can look at what has been undone so far.
      finishUndoingCreations(ArrayRef(Owners).drop_front(NumFinished), Owner);
      NumFinished = Owners.size();
      replayClientChange(*R->Box.Change, /*Forward=*/false);
      Owners.push_back(R);
    } else {
      replaySilently(*R, /*Forward=*/false);
      Owners.push_back(R);
    }
  }
  for (Record *R : Owners)
    discard(*R, Dead);
}

void Journal::closeReverted() {
  OpenCheckpoint Closed = Checkpoints.pop_back_val();
  Log.truncate(Closed.Size);
  State = Closed.State;
  StateSize = Closed.Size;
  if (LLVM_UNLIKELY(Emission.M != nullptr))
    Emission = ModuleMark(Emission.M);
  if (LLVM_UNLIKELY(hasListeners()))
    notify(&Listener::didRevert);
  setActivity(Activity::Editing);
}

void Journal::revert() {
  requireCheckpoint("revert");
  if (LLVM_LIKELY(!hasListeners())) {
    undoAndDiscardUnheard();
  } else {
    undoInnermost();
    discard(MutableArrayRef<Record>(Log).drop_front(Checkpoints.back().Size));
  }
  closeReverted();
}

void Journal::accept() {
  requireCheckpoint("accept");
  Checkpoints.pop_back();
  updateDirect();
  if (Checkpoints.empty())
    commit();
  notify(&Listener::didAccept);
}

/// Frees what a record holds of the side that lost.
static void freeOtherSide(Record &R) {
  if (R.Tag == Record::Name)
    freeName(R.Nm.Other);
  else if (R.Tag == Record::OperandList)
    freeOperandList(R.List.Other);
}

/// LLVM frees an instruction's marker when it leaves its block. We keep it, for
/// the way back, until that is closed.
static void freeSpareMarker(llvm::Instruction &I) {
  if (!I.getParent() && I.DebugMarker)
    I.DebugMarker->eraseFromParent();
}

void Journal::commit(Record &R, Reaper &Dead) {
  switch (R.Tag) {
  case Record::End:
    if (R.Group == Change::Erase)
      Dead.free(R.Bracket.Subject);
    return;
  case Record::Position:
    return freeSpareMarker(*R.Pos.I);
  case Record::Replaced: {
    auto [Old, New] = R.Pair;
    if (New && Old->hasValueHandle())
      ValueHandleBase::ValueIsRAUWd(Old, New);
    auto *C = dyn_cast<llvm::Constant>(Old);
    if (!C)
      return;
    if (New && C->isUsedByMetadata()) {
      Dead.releaseMetadataOperands(C);
      replaceUsesInNodes(C, New);
    }
    if (R.Index)
      Dead.freeConstant(C);
    // An attempt that is set aside may hold what is about to be freed.
    State = ++LastSerial;
    return;
  }
  case Record::Boxed:
  case Record::Client:
    R.Box.Change->commit();
    delete R.Box.Change;
    return;
  default:
    return freeOtherSide(R);
  }
}

void Journal::commit() {
  getState();
  SaveAndRestore Depth(EditDepth, EditDepth + 1);
  Reaper Dead(Owner);
  Dead.keepMetadata();
  // By index and by value: a client's accept() may edit, and so add records.
  for (size_t N = 0; N != Log.size(); ++N) {
    Record R = Log[N];
    commit(R, Dead);
  }
  getState();
  Log.clear();
  StateSize = 0;
}

void Journal::discard(Record &R, Reaper &Dead) {
  if (R.Tag == Record::Begin && R.Group == Change::Create) {
    Dead.free(R.Bracket.Subject);
  } else if (R.Tag == Record::Boxed || R.Tag == Record::Client) {
    R.Box.Change->discard(Dead);
    delete R.Box.Change;
  } else {
    freeOtherSide(R);
  }
}

void Journal::discard(MutableArrayRef<Record> Records) {
  Reaper Dead(Owner);
  for (Record &R : reverse(Records))
    discard(R, Dead);
}

void Journal::reset() {
  if (isBusy())
    reportMisuse("the context was cleared or destroyed, or forget() was "
                 "called, from a listener or in the middle of an edit");
  while (!Checkpoints.empty())
    revert();
  // Latest first, since an attempt can be made on top of another.
  while (!Attempts.empty())
    discard(Attempts.back());
  renameState();
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
