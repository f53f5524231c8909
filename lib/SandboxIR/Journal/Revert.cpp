//===- Revert.cpp - Undoing the innermost checkpoint ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// There are two ways back. One flips each record whole and tells listeners, so
// that the records can be redone. The other is for when nobody listens and
// nothing will be redone, and does the least that restores the IR.
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "Reaper.h"
#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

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
  tellReaders(&LogReader::willRevert);
  notify(&Listener::willRevert);
  bool IsHeard = hasListeners();
  for (Record &R : reverse(drop_begin(Log, Checkpoints.back().Size))) {
    if (R.Tag == Record::Client)
      replayClientChange(*R.Box.Change, /*Forward=*/false);
    else if (IsHeard)
      replay(R, /*Forward=*/false);
    else if (R.Tag == Record::Operand)
      flipOperand(R.Op);
    else
      replaySilently(R, /*Forward=*/false);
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

/// Undoes the steps before \p End, whose kinds are known. \returns their Begin.
static Record *undoPlainErasure(Record *End) {
  Record *Begin = End - End->DistanceToBegin, *Position = Begin + 1;
  assert(Begin->Tag == Record::Begin && Position->Tag == Record::Position &&
         "not the layout of a plain erasure");
  for (Record *R = End - 1; R != Position; --R)
    linkUse(*R->Op.U, R->Op.Other, R->Op.After);
  flipPosition(Position->Pos);
  return Begin;
}

/// The usual revert. Nobody listens and nothing will be redone, so half a flip
/// is enough, and only the records that own something are visited again.
void Journal::undoAndDiscardUnheard() {
  Doing = Activity::Undoing;
  Direct = false;
  tellReaders(&LogReader::willRevert);
  Reaper Dead(Owner, &Spares);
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
      if (R->Group == Change::Erase) {
        if (R->Bracket.Erased)
          *R->Bracket.Erased = false;
        else
          Owner.setErased(R->Bracket.Subject, false);
        if (R->DistanceToBegin)
          R = undoPlainErasure(R);
      } else if (R->DistanceToBegin) {
        // Freeing the instruction undoes the other steps of a plain creation.
        auto *I = cast<llvm::Instruction>(R->Bracket.Subject);
        if (LLVM_UNLIKELY(!I->getParent()))
          reportStrayEdit("a new instruction was removed or erased behind the "
                          "sandbox's back");
        Record::PositionState Nowhere{I, nullptr};
        flipPosition(Nowhere);
        R -= R->DistanceToBegin;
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
  assert(Doing == Activity::Undoing && GroupDepth == 0 &&
         "a revert must end outside all groups");
  OpenCheckpoint Closed = Checkpoints.pop_back_val();
  size_t NumUndone = Log.size() - Closed.Size;
  WorkDone += NumUndone + 1;
  Log.truncate(Closed.Size);
  LastUpdateEnd = std::min(LastUpdateEnd, Closed.Size);
  State = Closed.State;
  StateSize = Closed.Size;
  if (LLVM_UNLIKELY(Emission.M != nullptr))
    Emission = ModuleMark(Emission.M);
  if (AwaitedFrom)
    AwaitedFrom = Closed.Size;
  tellReaders(&LogReader::didRevert);
  if (LLVM_UNLIKELY(hasListeners()))
    notify(&Listener::didRevert);
  if (LLVM_UNLIKELY(NumAudited))
    endAudit(Closed, NumUndone ? Auditor::Reverted : Auditor::RevertedNothing);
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
  Reaper Dead(Owner, &Spares);
  for (Record &R : reverse(Records))
    discard(R, Dead);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
