//===- Replay.cpp - Flipping records, and telling listeners ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "sandboxir/detail/Journal.h"

#include <array>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

static void flip(Record &R, bool Forward) {
  switch (R.Tag) {
  case Record::Operand:
    return flipOperand(R.Op);
  case Record::UseSwap:
    return flipUseSwap(R.Swap);
  case Record::OperandList:
    return flipOperandList(R);
  case Record::Position:
    return flipPosition(R.Pos);
  case Record::BlockPosition:
    return flipBlockPosition(R);
  case Record::Field:
    return R.Fld.Flip(R.Fld.Object, R.FieldIndex, R.Fld.Bits);
  case Record::Name:
    return flipName(R.Nm);
  case Record::Replaced:
    return flipReplaced(R, Forward);
  case Record::DebugRun:
    return flipDebugRun(R);
  case Record::Boxed:
  case Record::Client:
    return R.Box.Change->flip(Forward);
  case Record::Begin:
  case Record::End:
    return;
  }
}

static Change describeOperand(llvm::Use *U, llvm::Value *To) {
  return {Change::SetOperand, U->getUser(), U->get(), To, U};
}

/// What flipping a record that is no bracket would change.
static SmallVector<Change, 2> describe(const Record &R) {
  switch (R.Tag) {
  case Record::Operand:
    return {describeOperand(R.Op.U, R.Op.Other)};
  case Record::UseSwap:
    return {describeOperand(R.Swap.A, R.Swap.B->get()),
            describeOperand(R.Swap.B, R.Swap.A->get())};
  case Record::Position: {
    llvm::Instruction *I = R.Pos.I;
    InstNode *Next =
        I->getParent() ? std::next(I->getIterator()).getNodePtr() : nullptr;
    return {Change{Change::Move, I, placeAt(Next), placeAt(R.Pos.Before)}};
  }
  case Record::BlockPosition:
    return {Change{Change::Move, R.BlockPos.BB, placeOf(*R.BlockPos.BB),
                   R.BlockPos.Place}};
  case Record::Field:
    if (R.Owner == Record::AnnouncedValue)
      return {Change{Change::Update, static_cast<llvm::Value *>(R.Fld.Object)}};
    return {};
  case Record::Boxed:
    if (R.Box.Subject)
      return {Change{Change::Update, R.Box.Subject}};
    return {};
  default:
    return {};
  }
}

void Journal::announce(const Change &C) {
  size_t Size = Log.size();
  notify(&Listener::willChange, C);
  for (const Record &R : drop_begin(Log, Size))
    if (R.Tag == Record::End && R.Group == Change::Erase &&
        (R.Bracket.Subject == C.Subject || R.Bracket.Subject == C.To))
      reportMisuse(
          "a listener erased a value that the edit it was told of still needs");
}

void Journal::perform(Record R) {
  Edit Whole(*this);
  SmallVector<Change, 2> Heard;
  if (!GroupDepth && hasListeners())
    Heard = describe(R);
  for (const Change &C : Heard)
    announce(C);
  flip(R, /*Forward=*/true);
  Log.push_back(R);
  for (const Change &C : Heard)
    notify(&Listener::didChange, C);
}

void Journal::update(llvm::Value *Subject, function_ref<void()> Steps) {
  Edit Whole(*this);
  if (GroupDepth)
    return Steps();
  beginGroup(Change::Update, Subject);
  Steps();
  endGroup(Change::Update, Subject);
}

/// What a bracket stands for when it is passed in the given direction.
static Change::Kind getGroupKind(const Record &R, bool Forward) {
  if (Forward || R.Group == Change::Update)
    return R.Group;
  return R.Group == Change::Create ? Change::Erase : Change::Create;
}

static bool isBracket(const Record &R) {
  return R.Tag == Record::Begin || R.Tag == Record::End;
}

static bool opensGroup(const Record &R, bool Forward) {
  return (R.Tag == Record::Begin) == Forward;
}

void Journal::replaySilently(Record &R, bool Forward) {
  if (!isBracket(R))
    return flip(R, Forward);
  bool Opens = opensGroup(R, Forward);
  if (getGroupKind(R, Forward) == (Opens ? Change::Create : Change::Erase))
    Owner.setErased(R.Bracket.Subject, !Opens);
}

void Journal::replay(Record &R, bool Forward) {
  if (isBracket(R)) {
    replaySilently(R, Forward);
    bool Opens = opensGroup(R, Forward);
    GroupDepth += Opens ? 1 : -1;
    return notify(Opens ? &Listener::willChange : &Listener::didChange,
                  Change{getGroupKind(R, Forward), R.Bracket.Subject});
  }
  if (GroupDepth || !hasListeners())
    return flip(R, Forward);
  SmallVector<Change, 2> Heard = describe(R);
  for (const Change &C : Heard)
    notify(&Listener::willChange, C);
  flip(R, Forward);
  for (const Change &C : Heard)
    notify(&Listener::didChange, C);
}

void Journal::forEachChange(unsigned Depth,
                            function_ref<void(const Change &)> Visit) {
  prepareReading();
  Activity Before = Doing;
  setActivity(Activity::Inspecting);
  for (const Record &R : drop_begin(Log, Checkpoints[Depth].Size)) {
    if (R.Tag == Record::Operand) {
      llvm::Use *U = R.Op.U;
      Visit({Change::SetOperand, U->getUser(), R.Op.Other, U->get(), U});
    } else if (R.Tag == Record::End) {
      Visit({R.Group, R.Bracket.Subject});
    } else if (R.Tag != Record::Begin && R.Tag != Record::Replaced) {
      for (Change &C : describe(R)) {
        std::swap(C.From, C.To);
        Visit(C);
      }
    }
  }
  setActivity(Before);
}

EditCount Journal::countEdits(size_t First) const {
  // A table, since the kinds of record come in no order that predicts well.
  static constexpr auto Steps = [] {
    std::array<uint8_t, Record::Client + 1> Table{};
    Table[Record::Operand] = Table[Record::Position] =
        Table[Record::BlockPosition] = Table[Record::End] = 1;
    Table[Record::UseSwap] = 2;
    return Table;
  }();
  ArrayRef<Record> Records = getRecords().drop_front(First);
  EditCount Count;
  for (const Record &R : Records)
    Count.NumSteps += Steps[R.Tag];
  Count.Any = Count.NumSteps != 0 || any_of(Records, [](const Record &R) {
                return !describe(R).empty();
              });
  if (LastUpdateEnd > First)
    Count.NumSteps -= count_if(Records, [](const Record &R) {
      return R.Tag == Record::End && R.Group == Change::Update;
    });
  return Count;
}

void Journal::inspectAt(unsigned Depth, function_ref<void()> Inspect,
                        bool OnlyReachable) {
  prepareReading();
  if (Rewound)
    reportMisuse("inspectAt() was called inside inspectAt()");
  uint64_t Now = getState();
  rewind(
      Checkpoints[Depth].Size,
      [&] {
        State = Checkpoints[Depth].State;
        tellReaders(&LogReader::willInspect);
        Inspect();
        tellReaders(&LogReader::didInspect);
        State = Now;
      },
      OnlyReachable);
}

void Journal::rewind(size_t Size, function_ref<void()> Inspect,
                     bool OnlyReachable) {
  assert(!Rewound && "the log is rewound already");
  Activity Before = Doing;
  setActivity(Activity::Inspecting);
  SaveAndRestore Nested(Rewound, true);
  auto Records = MutableArrayRef<Record>(Log).drop_front(Size);
  auto Pass = [&](Record &R, bool Forward) __attribute__((always_inline)) {
    // The commonest records first, with no call.
    if (R.Tag == Record::Operand)
      return flipOperand(R.Op);
    if (R.Tag == Record::Position)
      return flipPosition(R.Pos);
    if (R.Tag == Record::End && R.Bracket.Erased) {
      *R.Bracket.Erased = Forward;
      return;
    }
    // A creation marks its wrapper at its Begin, and an erasure at its End.
    bool IsIdle = R.Tag == Record::Client ||
                  (R.Tag == Record::Begin && OnlyReachable) ||
                  (R.Tag == Record::End && R.Group != Change::Erase);
    if (!IsIdle)
      replaySilently(R, Forward);
  };
  for (Record &R : reverse(Records))
    Pass(R, /*Forward=*/false);
  Inspect();
  for (Record &R : Records)
    Pass(R, /*Forward=*/true);
  setActivity(Before);
}

static StringRef getName(const Record &R) {
  static constexpr const char *Groups[] = {"Create", "Erase", "", "", "Update"};
  static constexpr const char *Kinds[] = {"UseSet",
                                          "UseSwap",
                                          "OperandList",
                                          "Position",
                                          "BlockPosition",
                                          "Field",
                                          "Name",
                                          "",
                                          "",
                                          "Replaced",
                                          "DebugRun"};
  return isBracket(R) ? Groups[R.Group] : Kinds[R.Tag];
}

void Journal::print(raw_ostream &OS) const {
  for (auto [N, R] : enumerate(Log)) {
    OS << N << ". ";
    if (R.Tag == Record::Boxed || R.Tag == Record::Client)
      R.Box.Change->print(OS);
    else
      OS << (R.Tag == Record::End ? "End" : "") << getName(R);
    SmallVector<Change, 2> Changes = describe(R);
    llvm::Value *Subject = isBracket(R)      ? R.Bracket.Subject
                           : Changes.empty() ? nullptr
                                             : Changes.front().Subject;
    if (auto *I = dyn_cast_or_null<llvm::Instruction>(Subject))
      OS << ' ' << I->getOpcodeName();
    if (Subject && Subject->hasName())
      OS << " %" << Subject->getName();
    OS << '\n';
  }
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
