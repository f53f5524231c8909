//===- Commit.cpp - Making edits final ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The outermost accept does what could not have been undone: it frees erased
// values, tells value handles of replacements, and destroys replaced constants.
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "Reaper.h"
#include "sandboxir/detail/Journal.h"

#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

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
    if (R.IsRetired)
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
  assert((Checkpoints.empty() || Doing == Activity::ReplayingClient) &&
         "an open checkpoint could still undo these records");
  getState();
  SaveAndRestore Depth(EditDepth, EditDepth + 1);
  Reaper Dead(Owner);
  Dead.keepMetadata();
  // By index and by value: a client's accept() may edit, and so add records.
  for (size_t N = 0; N != Log.size();) {
    tellReaders(&LogReader::willCommit);
    if (Guard)
      Guard->willCommit(N);
    for (size_t End = Log.size(); N != End; ++N) {
      Record R = Log[N];
      commit(R, Dead);
    }
  }
  WorkDone += Log.size();
  getState();
  Log.clear();
  StateSize = 0;
  // A client's change has a log of its own.
  if (Doing == Activity::Editing) {
    LastUpdateEnd = 0;
    if (AwaitedFrom)
      AwaitedFrom = 0;
  }
  tellReaders(&LogReader::didCommit);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
