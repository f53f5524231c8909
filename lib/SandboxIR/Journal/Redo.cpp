//===- Redo.cpp - Setting an attempt aside, and redoing it ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Constants.h"
#include "Flips.h"
#include "Reaper.h"
#include "sandboxir/detail/DeletionWatch.h"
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
      R.FollowsRebuiltConstant = true;
      R.AnchorOperandNo = After->getOperandNo();
      After = reinterpret_cast<llvm::Use *>(After->getUser());
      return;
    }
}

/// Turns the note of anchorForRedo() back into a use.
static void findAnchor(Record &R, const RebuiltConstants &Rebuilt) {
  llvm::Value *Old = reinterpret_cast<llvm::User *>(R.Op.After);
  R.Op.After =
      &cast<llvm::User>(remap(Rebuilt, Old))->getOperandUse(R.AnchorOperandNo);
}

/// Hashes what a record relies on: where operands lie, and what they hold.
static uint64_t hashShape(const DeletionWatch &Needed) {
  uint64_t Hash = 0;
  auto Mix = [&](const void *P) {
    Hash = (Hash ^ reinterpret_cast<uintptr_t>(P)) * 0x9E3779B97F4A7C15;
  };
  for (llvm::Value *V : Needed.values())
    if (auto *I = dyn_cast_or_null<llvm::Instruction>(V)) {
      Mix(I->getParent());
      Mix(I->getOperandList());
      for (llvm::Value *Operand : I->operand_values())
        Mix(Operand);
    }
  return Hash;
}

void forEachNeededForRedo(const AsideRecords &Attempt, ValueVisitor Visit) {
  SmallPtrSet<llvm::Value *, 4> MadeConstants;
  for (const Record &R : Attempt.Records)
    if (llvm::Constant *C = getMadeConstant(R))
      MadeConstants.insert(C);
  // The attempt's own instructions are in no block, and out of LLVM's reach.
  auto CanBeDeleted = [&](llvm::Value *V) {
    if (auto *I = dyn_cast<llvm::Instruction>(V))
      return I->getParent() != nullptr;
    return !isa<llvm::ConstantData, MetadataAsValue>(V) &&
           !MadeConstants.contains(V);
  };
  for (Record R : Attempt.Records) {
    if (R.Tag == Record::Operand && R.FollowsRebuiltConstant)
      R.Op.After = nullptr;
    forEachNeeded(R, [&](llvm::Value *V) {
      if (CanBeDeleted(V))
        Visit(V);
    });
  }
}

static void watchNeeded(AsideRecords &Attempt) {
  Attempt.Needed.reset(new DeletionWatch([&Attempt](llvm::Value &V) {
    if (Attempt.Deleted.empty())
      Attempt.Deleted = describeDeleted(V);
  }));
  forEachNeededForRedo(Attempt,
                       [&](llvm::Value *V) { Attempt.Needed->add(V); });
  Attempt.Shape = hashShape(*Attempt.Needed);
}

std::unique_ptr<AsideRecords> Journal::setAside(bool IsBrief) {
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
    R.FollowsRebuiltConstant = false;
    if (R.Op.After && isInsideConstant(*R.Op.After))
      anchorForRedo(R, &Log[Size], Made);
  });
  Attempt->Records.assign(Log.begin() + Size, Log.end());
  Attempts.push_back(*Attempt);
  // Value handles cost more than the rest of an attempt.
  constexpr uint64_t FreeRecords = 256, WorkPerRecord = 64;
  if (!IsBrief || hasListeners() ||
      NumBrieflyWatched <= FreeRecords + WorkDone / WorkPerRecord) {
    NumBrieflyWatched += IsBrief ? Attempt->Records.size() : 0;
    watchNeeded(*Attempt);
  }
  Reaper Dead(Owner);
  for (Record &R : reverse(Attempt->Records))
    if (R.Tag == Record::Boxed)
      R.Box.Change->park(Dead);
  closeReverted();
  return Attempt;
}

bool Journal::canRedo(const AsideRecords &Attempt) {
  return Attempt.Source == this && Attempt.StateBefore == getState() &&
         Attempt.Deleted.empty();
}

void Journal::redo(AsideRecords &Attempt) {
  prepareCheckpoint("redo");
  if (Attempt.Source != this)
    reportMisuse("redo() of an attempt from another context, or from before "
                 "Context::clear() or forget()");
  if (Attempt.StateBefore != getState())
    reportMisuse("redo() on another state than the attempt was made from: "
                 "the IR has been edited since");
  if (!Attempt.Deleted.empty())
    reportMisuse("redo() of an attempt that needs " + Attempt.Deleted +
                 ", which LLVM has deleted since; make the attempt anew");
  if (Attempt.Needed && Attempt.Shape != hashShape(*Attempt.Needed))
    reportMisuse("redo() of an attempt whose instructions were edited outside "
                 "the sandbox since; make the attempt anew");
  Attempts.remove(Attempt);
  Attempt.Source = nullptr;
  Attempt.Needed.reset();

  setActivity(Activity::Redoing);
  RebuiltConstants Rebuilt;
  for (Record &R : Attempt.Records) {
    if (R.Tag == Record::Boxed) {
      R.Box.Change->unpark(*this, Rebuilt);
    } else if (LLVM_UNLIKELY(!Rebuilt.empty())) {
      if (R.Tag == Record::Operand && R.FollowsRebuiltConstant)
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
  LastUpdateEnd = Log.size();
  // Attempts that were made on top of this one hold its old constants.
  State = Rebuilt.empty() ? Attempt.StateAfter : ++LastSerial;
  StateSize = Log.size();
  Emission = ModuleMark(Emission.M);
  setActivity(Activity::Editing);
  didAppend();
  if (Checkpoints.empty())
    commit();
  notify(&Listener::didRedo);
}

void Journal::discard(AsideRecords &Attempt) {
  assert(Attempt.Source == this && "the attempt is another journal's");
  Attempts.remove(Attempt);
  Attempt.Source = nullptr;
  Attempt.Needed.reset();
  SaveAndRestore Busy(EditDepth, EditDepth + 1);
  discard(Attempt.Records);
}

AsideRecords::~AsideRecords() {
  if (Source)
    Source->discard(*this);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
