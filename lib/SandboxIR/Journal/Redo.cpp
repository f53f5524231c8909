//===- Redo.cpp - Setting an attempt aside, and redoing it ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Constants.h"
#include "Flips.h"
#include "Reaper.h"
#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using MadeConstants = DenseMap<llvm::Value *, const Record *>;

/// Prepares \p R, just undone, for a redo, where its use follows one inside a
/// constant. The attempt's constants are freed meanwhile. One that is rebuilt
/// before \p R is redone is noted for that time; others are passed over.
static void anchorForRedo(Record &R, const Record *First,
                          std::optional<MadeConstants> &Made) {
  if (!Made) {
    Made.emplace();
    for (const Record &Earlier : ArrayRef(First, &R))
      if (llvm::Constant *C = getMadeConstant(Earlier))
        (*Made)[C] = &Earlier;
  }
  // A use that was set to the value it had is in this very list.
  for (llvm::Use *&After = R.Op.After;
       After && (After == R.Op.U || isInsideConstant(*After));
       After = previousUse(*After))
    if (const Record *Maker = Made->lookup(After->getUser());
        Maker && Maker < &R) {
      R.Flag = true;
      R.Index = After->getOperandNo();
      After = reinterpret_cast<llvm::Use *>(After->getUser());
      return;
    }
}

/// Turns the note of anchorForRedo() back into a use.
static void findAnchor(Record &R, const RebuiltConstants &Rebuilt) {
  llvm::Value *Old = reinterpret_cast<llvm::User *>(R.Op.After);
  R.Op.After = &cast<llvm::User>(remap(Rebuilt, Old))->getOperandUse(R.Index);
}

std::unique_ptr<AsideRecords> Journal::setAside() {
  requireCheckpoint("setAside");
  size_t Size = Checkpoints.back().Size;
  for (const Record &R : drop_begin(Log, Size))
    if (R.Tag == Record::Client && !R.Box.Change->canRedo())
      reportMisuse("cannot set an attempt aside: it holds a client's change "
                   "that can only be undone (see IRChangeBase::canRedo)");

  auto Attempt = std::make_unique<AsideRecords>();
  Attempt->Source = this;
  Attempt->StateBefore = Checkpoints.back().State;
  Attempt->StateAfter = getState();
  std::optional<MadeConstants> Made;
  undoInnermost([&](Record &R) {
    if (R.Tag != Record::Operand)
      return;
    R.Flag = false;
    if (R.Op.After && isInsideConstant(*R.Op.After))
      anchorForRedo(R, &Log[Size], Made);
  });
  Attempt->Records.assign(Log.begin() + Size, Log.end());
  Attempts.push_back(*Attempt);
  Reaper Dead(Owner);
  for (Record &R : reverse(Attempt->Records))
    if (R.Tag == Record::Boxed)
      R.Box.Change->park(Dead);
  closeReverted();
  return Attempt;
}

bool Journal::canRedo(const AsideRecords &Attempt) {
  return Attempt.Source == this && Attempt.StateBefore == getState();
}

void Journal::redo(AsideRecords &Attempt) {
  prepareCheckpoint("redo");
  if (Attempt.Source != this)
    reportMisuse("redo() of an attempt from another context, or from before "
                 "Context::clear() or forget()");
  if (!canRedo(Attempt))
    reportMisuse("redo() on another state than the attempt was made from: "
                 "the IR has been edited since");
  Attempts.remove(Attempt);
  Attempt.Source = nullptr;

  setActivity(Activity::Redoing);
  RebuiltConstants Rebuilt;
  for (Record &R : Attempt.Records) {
    if (R.Tag == Record::Boxed) {
      R.Box.Change->unpark(*this, Rebuilt);
    } else if (LLVM_UNLIKELY(!Rebuilt.empty())) {
      if (R.Tag == Record::Operand && R.Flag)
        findAnchor(R, Rebuilt);
      if (R.Tag == Record::Operand)
        R.Op.Other = remap(Rebuilt, R.Op.Other);
      else if (R.Tag == Record::Replaced)
        R.Pair = {remap(Rebuilt, R.Pair.From), remap(Rebuilt, R.Pair.To)};
    }
    if (R.Tag == Record::Client)
      replayClientChange(*R.Box.Change, /*Forward=*/true);
    else
      replay(R, /*Forward=*/true);
  }
  Log.append(Attempt.Records);
  // Attempts that were made on top of this one hold its old constants.
  State = Rebuilt.empty() ? Attempt.StateAfter : ++LastSerial;
  StateSize = Log.size();
  Emission = ModuleMark(Emission.M);
  setActivity(Activity::Editing);
  if (Checkpoints.empty())
    commit();
  notify(&Listener::didRedo);
}

void Journal::discard(AsideRecords &Attempt) {
  Attempts.remove(Attempt);
  Attempt.Source = nullptr;
  discard(Attempt.Records);
}

AsideRecords::~AsideRecords() {
  if (Source)
    Source->discard(*this);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
