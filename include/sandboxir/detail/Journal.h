//===- Journal.h - The one place that mutates IR --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every edit appends records to a flat log and flips them. A checkpoint is an
// index into the log, and a revert flips back down to it. With no checkpoint
// open, an edit is committed as soon as it is complete.
//
// Nothing that a record points to is freed before the outermost commit: not an
// erased value, nor an old name, nor the operands that a PHI has outgrown. So
// records hold plain pointers, and a revert restores addresses too.
//
// The journal knows only LLVM's types, and trusts its caller's arguments.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_JOURNAL_H
#define SANDBOXIR_DETAIL_JOURNAL_H

#include "sandboxir/Error.h"
#include "sandboxir/Listener.h"
#include "sandboxir/detail/Compat.h"
#include "sandboxir/detail/Record.h"
#include "sandboxir/detail/SpareInstructions.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/simple_ilist.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Support/SaveAndRestore.h"

#include <cstring>
#include <memory>
#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Keeps wrappers in step with the lives of their values.
class WrapperOwner {
public:
  virtual void setErased(llvm::Value *V, bool Erased) = 0;
  /// \p V is about to be freed.
  virtual void release(llvm::Value *V) = 0;
  /// \p V is about to be freed, but may be rebuilt. Returns its wrapper, if
  /// any.
  virtual void *detach(llvm::Value *V) = 0;
  /// Gives a detached wrapper to \p V, or drops it if \p V is null.
  virtual void attach(void *Wrapper, llvm::Value *V) = 0;

protected:
  ~WrapperOwner() = default;
};

/// Hears of checkpoints, and reads the log when it wants to know of edits.
/// Unlike a Listener, it leaves edits on their fastest path.
class LogReader {
public:
  explicit LogReader(Journal &Log);
  LogReader(const LogReader &) = delete;
  LogReader &operator=(const LogReader &) = delete;
  virtual ~LogReader();

  virtual void didSave() {}
  virtual void willRevert() {}
  virtual void didRevert() {}
  virtual void didAccept() {}
  /// The last chance to read the records that are in the log.
  virtual void willCommit() {}
  virtual void didCommit() {}
  /// These bracket a client's look at an earlier state.
  virtual void willInspect() {}
  virtual void didInspect() {}
  /// The edit that Journal::awaitNextEdit() asked for was made.
  virtual void didEdit() {}

protected:
  /// Null once the journal is gone.
  Journal *Log;

private:
  friend class Journal;
};

/// What some records add up to.
struct EditCount {
  /// Operands set, and values made, placed or erased.
  uint64_t NumSteps = 0;
  /// Whether a listener would have heard of anything.
  bool Any = false;
};

/// Looks for edits that went around the journal; see Check/EditGuard.cpp.
class Auditor {
public:
  enum Ending { Accepted, Reverted, RevertedNothing };

  virtual ~Auditor() = default;
  /// The first wrapper was made in the function \p G, or for the global \p G.
  virtual void meet(llvm::GlobalValue &G, bool IsInside) = 0;
  /// A checkpoint has opened, and the work that was waited for is done.
  virtual void didSave() = 0;
  /// A checkpoint that was audited has closed.
  virtual void didClose(Ending How) = 0;
  /// The records from \p First on are about to be committed.
  virtual void willCommit(size_t First) = 0;
  /// Reports what can be found now, and expects untracked edits next. The
  /// client is done with \p Forgotten or, if that is null, with everything.
  virtual void suspend(llvm::Value *Forgotten) = 0;

  /// The function that was last met from inside.
  llvm::Function *Focus = nullptr;
};

/// Ends the program, saying that \p What went around the sandbox, and what to
/// do.
[[noreturn]] void reportStrayEdit(const Twine &What);

class DeletionWatch;
struct WatchDeleter {
  void operator()(DeletionWatch *Watch) const;
};

/// The undone records of an attempt that was set aside.
struct AsideRecords : ilist_node<AsideRecords> {
  /// Null once the journal has discarded the records.
  Journal *Source = nullptr;
  SmallVector<Record, 0> Records;
  uint64_t StateBefore = 0, StateAfter = 0;
  /// On the values that a redo needs, and that the attempt does not own. It is
  /// null if they are not watched.
  std::unique_ptr<DeletionWatch, WatchDeleter> Needed;
  /// A hash of the operands and places of those values.
  uint64_t Shape = 0;
  /// The first of them that was deleted, in words.
  std::string Deleted;

  ~AsideRecords();
};

class Journal {
public:
  using InstIterator = llvm::BasicBlock::iterator;

  explicit Journal(WrapperOwner &Owner) : Owner(Owner) {}
  Journal(const Journal &) = delete;
  Journal &operator=(const Journal &) = delete;
  ~Journal();

  /// Spans a compound edit, so that with no checkpoint open nothing is
  /// committed, and so freed, before its end.
  class Edit {
  public:
    explicit Edit(Journal &J) : J(J) {
      if (LLVM_UNLIKELY(!J.Direct))
        J.prepareEdit();
      ++J.EditDepth;
    }
    Edit(const Edit &) = delete;
    ~Edit() {
      --J.EditDepth;
      if (LLVM_UNLIKELY(!J.Direct))
        J.finishEdit();
    }

  private:
    Journal &J;
  };

  /// \name Operands
  /// @{
  /// \p V may be null.
  void setOperand(llvm::Use &U, llvm::Value *V);
  /// Each use takes the other's value and place in that value's use list.
  void swapUses(llvm::Use &A, llvm::Use &B);
  void replaceAllUses(llvm::Value *Old, llvm::Value *New);
  /// Resizes the operands of a PHI, switch, indirectbr, landingpad or
  /// catchswitch, making room as LLVM does. Operands that come are null; those
  /// that go are dropped. Call it within update(). If given, \p Room is the
  /// capacity to grow to.
  void resizeOperands(llvm::Instruction *I, unsigned NumOperands,
                      unsigned Room = 0);
  void setIncomingBlock(llvm::PHINode *Phi, unsigned Index,
                        llvm::BasicBlock *BB);
  /// Makes the PHIs of \p BB, or of its successors, name \p New for \p Old.
  void replacePhiBlocks(llvm::BasicBlock *BB, llvm::BasicBlock *Old,
                        llvm::BasicBlock *New);
  void replaceSuccessorPhiBlocks(llvm::BasicBlock *BB, llvm::BasicBlock *Old,
                                 llvm::BasicBlock *New);
  /// @}

  /// \name Fields
  /// @{
  /// Sets a field through a pair of LLVM's accessors. The setter must change
  /// nothing else, and the field may not hold a value that can be freed.
  template <auto Getter, auto Setter, typename ObjectT, typename T>
  void setField(ObjectT *Object, const T &New);
  /// Sets a field of up to 64 bits, by flipping it with \p Bits. Listeners hear
  /// of an Update of \p Subject, which \p Flip is given as an llvm::Value.
  void setField(llvm::Value *Subject, FieldFlip Flip, unsigned Index,
                uint64_t Bits);
  /// The same for state that listeners are not told of.
  void setSilentField(void *Object, Record::FieldOwner Owner, FieldFlip Flip,
                      uint64_t Bits);
  /// Runs \p Change, which sets wrap, exactness, fast-math or similar flags of
  /// \p I, and nothing else, through LLVM's own API.
  void setFlags(llvm::Instruction *I, function_ref<void()> Change);
  void setMetadata(llvm::Instruction *I, unsigned Kind, MDNode *Node);
  void setName(llvm::Value *V, const Twine &Name);
  void takeName(llvm::Value *V, llvm::Value *From);
  /// Flips \p Change forward. Listeners hear of an Update of \p Subject.
  void apply(std::unique_ptr<BoxedChange> Change, llvm::Value *Subject);
  /// Listeners hear the edits that \p Steps makes as one Update of \p Subject.
  void update(llvm::Value *Subject, function_ref<void()> Steps);
  /// @}

  /// \name Instructions and blocks
  /// Debug records move as they do in LLVM, by the iterator's head bit.
  /// @{
  /// Takes over an instruction that LLVM has just made, and that is nowhere.
  void adopt(llvm::Instruction *I);
  /// The same, and inserts and names it.
  void adopt(llvm::Instruction *I, InstIterator Where, const Twine &Name);
  void insert(llvm::Instruction *I, InstIterator Where);
  void move(llvm::Instruction *I, InstIterator Where, bool WithDebugRecords);
  void remove(llvm::Instruction *I);
  /// \p Erased, the flag of its wrapper, saves looking that up.
  void erase(llvm::Instruction *I, bool *Erased = nullptr);
  /// \p Place is a block to precede, or a function to end.
  llvm::BasicBlock *createBlock(llvm::Value *Place, const Twine &Name);
  void moveBlock(llvm::BasicBlock *BB, llvm::Value *Place);
  void eraseBlock(llvm::BasicBlock *BB);
  /// @}

  /// \name Globals
  /// declare() takes over new ones.
  /// @{
  /// \p Next is of the same class, or null for the end of the list.
  void moveGlobal(llvm::GlobalValue *G, llvm::GlobalValue *Next);
  /// Only its own contents and dead constants may use \p G.
  void eraseGlobal(llvm::GlobalValue *G);
  void eraseBlocks(llvm::Function *F);
  /// \p To has no blocks, and no names that could clash.
  void moveBlocks(llvm::Function *From, llvm::Function *To);
  enum FunctionOperand : unsigned { Personality, PrefixData, PrologueData };
  /// \p C may be null.
  void setFunctionOperand(llvm::Function *F, FunctionOperand Which,
                          llvm::Constant *C);
  Comdat *getOrInsertComdat(llvm::Module &M, StringRef Name);
  /// @}

  /// \name Debug records
  /// A site is an instruction, or a block for the records that trail it.
  /// @{
  void moveDebugRecords(llvm::Value *FromSite, llvm::Value *ToSite,
                        bool AtHead);
  void insertDebugRecord(DbgRecord *New, llvm::Value *Site, DbgRecord *Before);
  void eraseDebugRecord(DbgRecord *R, llvm::Value *Site);
  enum DebugSlot : unsigned { DebugLocation, DebugAddress, DebugAssignID };
  void setDebugOperand(DbgVariableRecord *R, DebugSlot Slot, Metadata *New);
  /// @}

  /// \name What LLVM makes on its own
  /// @{
  /// Runs \p Make, which may build constants out of \p Inputs, and takes over
  /// those that are new, so that a revert frees them.
  llvm::Value *makeConstant(ArrayRef<llvm::Value *> Inputs,
                            function_ref<llvm::Value *()> Make);
  /// Runs \p Declare, and takes over the declarations, variables and aliases
  /// that it appends to \p M.
  void declare(llvm::Module &M, function_ref<void()> Declare);
  /// While an emission is open, instructions given to emit() and globals
  /// appended to \p M are taken over at the next edit, checkpoint or close.
  /// Returns what closeEmission() needs.
  llvm::Module *openEmission(llvm::Module &M);
  void emit(llvm::Instruction *I, InstIterator Where, const Twine &Name);
  void closeEmission(llvm::Module *Outer);
  /// @}

  /// Logs a change that the client has made, or is about to make.
  void trackClientChange(std::unique_ptr<BoxedChange> Change);
  /// Gives \p U the value \p V, after the use \p After, and keeps no record.
  static void restoreOperand(llvm::Use &U, llvm::Value *V, llvm::Use *After);
  /// The use before \p U in its value's use list, if there is one.
  static llvm::Use *getPreviousUse(llvm::Use &U);

  /// \name Checkpoints
  /// @{
  /// Returns the new checkpoint's serial number.
  uint64_t save() {
    if (LLVM_UNLIKELY(!isAtRest()))
      prepareCheckpoint("save");
    uint64_t Now = getState(), Serial = ++LastSerial;
    OpenCheckpoint &New = Checkpoints.emplace_back();
    New = {Log.size(), Now, Serial};
    Direct = !needsAttention();
    if (LLVM_UNLIKELY(WorkDone >= NextAudit))
      Guard->didSave();
    tellReaders(&LogReader::didSave);
    if (LLVM_UNLIKELY(hasListeners()))
      notify(&Listener::didSave);
    return Serial;
  }
  void revert();
  void accept();
  /// If \p IsBrief, only a sample of attempts watch the values that they need.
  std::unique_ptr<AsideRecords> setAside(bool IsBrief = false);
  void redo(AsideRecords &Attempt);
  bool canRedo(const AsideRecords &Attempt);
  /// Reverts every checkpoint and discards every attempt.
  void reset();

  unsigned getDepth() const { return Checkpoints.size(); }
  /// \p Depth counts from zero at the outermost checkpoint.
  uint64_t getSerial(unsigned Depth) const { return Checkpoints[Depth].Serial; }
  /// How many records the log had when the checkpoint opened.
  size_t getSizeAt(unsigned Depth) const { return Checkpoints[Depth].Size; }
  uint64_t getStateAt(unsigned Depth) const { return Checkpoints[Depth].State; }
  ArrayRef<Record> readRecordsAt(unsigned Depth) {
    prepareReading();
    return getRecords().drop_front(getSizeAt(Depth));
  }
  void forEachChange(unsigned Depth, function_ref<void(const Change &)> Visit);
  EditCount countEditsAt(unsigned Depth) {
    prepareReading();
    return countEdits(Checkpoints[Depth].Size);
  }
  /// Calls LogReader::didEdit() once, after the next edit that a listener would
  /// hear of.
  void awaitNextEdit();
  /// \p OnlyReachable is as for rewind().
  void inspectAt(unsigned Depth, function_ref<void()> Inspect,
                 bool OnlyReachable = false);

  uint64_t getState() {
    if (StateSize != Log.size())
      renameState();
    return State;
  }
  /// Gives the present state a name that no attempt has.
  void renameState() {
    State = ++LastSerial;
    StateSize = Log.size();
  }
  bool isTracking() const {
    return !Checkpoints.empty() && Doing == Activity::Editing;
  }
  bool isReverting() const {
    return Doing == Activity::Undoing || Doing == Activity::ReplayingClient;
  }
  /// Whether the body is parked; see WorkingCopy.h.
  bool isRunningLLVM() const { return Doing == Activity::RunningLLVM; }
  size_t size() const { return Log.size(); }
  void print(raw_ostream &OS) const;
  /// @}

  /// \name Auditing
  /// @{
  void setAuditor(std::unique_ptr<Auditor> New) { Guard = std::move(New); }
  Auditor *getAuditor() const { return Guard.get(); }
  /// Calls Auditor::didSave() once \p Work more records or checkpoints are
  /// done.
  void scheduleAudit(uint64_t Work) { NextAudit = WorkDone + Work; }
  /// Watches what the innermost checkpoint's records point to, and calls
  /// Auditor::didClose() at its end.
  void auditInnermost();
  /// Limits that watching to the next \p NumRecords records.
  void allowWatching(size_t NumRecords) { WatchAllowance = NumRecords; }
  /// Whether the innermost checkpoint is open, and holds no edit yet.
  bool isInnermostEmpty() const {
    return !isBusy() && !Checkpoints.empty() &&
           Checkpoints.back().Size == Log.size();
  }
  ArrayRef<Record> getRecords() const { return Log; }
  /// Runs \p Inspect on the IR as it was when the log had \p Size records.
  /// If it looks at \p OnlyReachable values, the wrappers of those that were
  /// made since need not be marked as erased.
  void rewind(size_t Size, function_ref<void()> Inspect,
              bool OnlyReachable = true);
  /// Whether a checkpoint may open or close with no further ado.
  bool isAtRest() const { return !isBusy() && !Emission.M; }
  /// Whether an edit, a notification, a replay or an inspection is under way.
  bool isBusy() const {
    return EditDepth || Notifying || Doing != Activity::Editing;
  }
  /// @}

  SpareInstructions &getSpares() { return Spares; }

  void addListener(Listener &L);
  void removeListener(Listener &L);
  bool hasListeners() const { return !Listeners.empty(); }
  template <typename... ParamTs, typename... ArgTs>
  void notify(void (Listener::*Hook)(ParamTs...), const ArgTs &...Args);

private:
  friend class LogReader;
  friend struct AsideRecords;
  friend struct JournalTestAccess;
  friend class MadeConstant;
  friend class WorkingCopy;

  enum class Activity : uint8_t {
    Editing,
    Undoing,
    Redoing,
    Inspecting,
    /// A client's change is undone or redone, with edits that are not tracked.
    ReplayingClient,
    RunningLLVM,
  };

  struct OpenCheckpoint {
    size_t Size;
    uint64_t State, Serial;
    bool Audited = false;
    /// If Audited, how many values were watched before.
    uint32_t NumWatched = 0;
  };

  /// Where a module's lists ended, so that what LLVM appends can be found.
  struct ModuleMark {
    llvm::Module *M = nullptr;
    llvm::Function *LastFunction = nullptr;
    llvm::GlobalVariable *LastVariable = nullptr;
    llvm::GlobalAlias *LastAlias = nullptr;
    uint32_t NameSuffix = 0;

    ModuleMark() = default;
    explicit ModuleMark(llvm::Module *M);
  };

  Record &append(Record::Kind Tag) {
    if (LLVM_UNLIKELY(!Log.hasRoomFor(1)))
      growLog();
    Record &R = *Log.appendInPlace(1);
    R.Tag = Tag;
    return R;
  }
  void growLog();
  EditCount countEdits(size_t First) const;
  void setActivity(Activity A) {
    Doing = A;
    updateDirect();
  }
  void updateDirect() { Direct = isTracking() && !needsAttention(); }
  bool needsAttention() const {
    return hasListeners() || Emission.M || (NumAudited && WatchAllowance) ||
           AwaitedFrom;
  }
  void tellReaders(void (LogReader::*Hook)()) {
    for (LogReader *Reader : Readers)
      (Reader->*Hook)();
  }
  /// Shows the records of an edit that took the slow path to whoever waits.
  void didAppend() {
    if (LLVM_UNLIKELY(NumAudited))
      watchNewRecords();
    if (LLVM_UNLIKELY(AwaitedFrom))
      reportAwaitedEdit();
  }
  void reportAwaitedEdit();
  inline bool isPlain(const llvm::Instruction &I) const;
  void requireEditable() const;
  void prepareEdit();
  void finishEdit();
  void prepareReading();
  void prepareCheckpoint(const char *Action);
  void requireCheckpoint(const char *Action);

  // A "step" logs and makes one part of an edit, and a "log" only notes what is
  // already so. Both need an Edit around them.
  void logBracket(Record::Kind Tag, Change::Kind What, llvm::Value *Subject,
                  bool *Erased = nullptr) {
    Record &R = append(Tag);
    R.Group = What;
    R.DistanceToBegin = 0;
    R.Bracket = {Subject, Erased};
  }
  /// Tells listeners of a new edit, which they may precede with their own.
  void announce(const Change &C);
  void beginGroup(Change::Kind What, llvm::Value *Subject) {
    if (LLVM_UNLIKELY(hasListeners()))
      announce({What, Subject});
    logBracket(Record::Begin, What, Subject);
    ++GroupDepth;
  }
  void endGroup(Change::Kind What, llvm::Value *Subject,
                bool *Erased = nullptr) {
    --GroupDepth;
    logBracket(Record::End, What, Subject, Erased);
    if (What == Change::Update)
      LastUpdateEnd = std::max(LastUpdateEnd, Log.size());
    if (Erased)
      *Erased = true;
    else if (What == Change::Erase)
      Owner.setErased(Subject, true);
    if (LLVM_UNLIKELY(hasListeners()))
      notify(&Listener::didChange, Change{What, Subject});
  }
  /// Flips \p R forward and logs it, telling listeners.
  void perform(Record R);
  void logBoxed(std::unique_ptr<BoxedChange> Change);
  void logMadeConstant(llvm::Constant *C);
  void setNextBlockNumber(llvm::Function &F, unsigned Number);
  inline void logNewOperands(llvm::User *U);
  void logNameSuffix(ValueSymbolTable *Table, uint32_t Before);
  void logName(llvm::Value *V);
  void logFunctionOperands(llvm::Function *F);
  void logAssignID(llvm::Instruction *I);
  inline void stepAllUses(llvm::Value *Old, llvm::Value *New);
  inline void logReplaced(llvm::Value *Old, llvm::Value *New, bool Retired);
  inline void stepOperand(llvm::Use &U, llvm::Value *V);
  void setOperandSlowly(llvm::Use &U, llvm::Value *V);
  void stepPosition(llvm::Instruction *I, InstNode *Before);
  void nameUnnamed(llvm::Value *V, const Twine &Name);
  void place(llvm::Instruction *I, InstIterator Where);
  void placeNew(llvm::Instruction *I, InstIterator Where, const Twine &Name);
  void leaveDebugRecords(llvm::Instruction *I);
  void collectDebugRecords(llvm::Instruction *I, InstIterator Where);
  void eraseDebugRecordsAt(llvm::Value *Site);
  void replaceDirectUses(llvm::Value *Old, llvm::Value *New);
  void replaceInConstants(llvm::Value *Old, llvm::Value *New);
  void replaceMetadataUses(llvm::Value *Old, llvm::Value *New);
  static void replaceUsesInNodes(llvm::Value *Old, llvm::Value *New);
  void beginAdoption(const ModuleMark &Mark,
                     SmallVectorImpl<llvm::User *> &Made);
  void endAdoption(ArrayRef<llvm::User *> Made, size_t NumAnnounced);
  void adoptEmitted();

  void replay(Record &R, bool Forward);
  void replaySilently(Record &R, bool Forward);
  void replayClientChange(BoxedChange &Change, bool Forward);
  void undoInnermost(function_ref<void(Record &)> AfterEach = nullptr);
  void undoAndDiscardUnheard();
  void closeReverted();
  void watchNewRecords();
  void endAudit(const OpenCheckpoint &Closed, Auditor::Ending How);
  void commit();
  void commit(Record &R, Reaper &Dead);
  void discard(Record &R, Reaper &Dead);
  void discard(MutableArrayRef<Record> Records);
  void discard(AsideRecords &Attempt);

  WrapperOwner &Owner;
  RecordLog Log;
  /// A checkpoint is open, and neither a replay nor needsAttention() stands in
  /// the way.
  bool Direct = false;
  Activity Doing = Activity::Editing;
  bool Notifying = false;
  /// inspectAt() has undone records that are still in the log.
  bool Rewound = false;
  unsigned EditDepth = 0;
  unsigned GroupDepth = 0;
  /// State names the IR as it was when the log had StateSize records.
  uint64_t State = 0;
  size_t StateSize = 0;
  uint64_t LastSerial = 0;
  /// No Update ends in the log at or after this index.
  size_t LastUpdateEnd = 0;
  SmallVector<OpenCheckpoint, 4> Checkpoints;
  /// An entry is null if its listener left during a notification.
  SmallVector<Listener *, 2> Listeners;
  SmallVector<LogReader *, 1> Readers;
  /// While an edit is awaited, the first record that could be it.
  std::optional<uint32_t> AwaitedFrom;
  simple_ilist<AsideRecords> Attempts;
  SpareInstructions Spares;
  ModuleMark Emission;
  SmallVector<llvm::Instruction *, 4> Emitted;
  /// Counts the records and checkpoints that were closed, which pay for audits.
  uint64_t WorkDone = 0, NextAudit = UINT64_MAX;
  /// How many records have been watched while they were briefly set aside.
  uint64_t NumBrieflyWatched = 0;
  /// How many open checkpoints are audited.
  unsigned NumAudited = 0;
  size_t NumWatchedRecords = 0, WatchAllowance = 0;
  std::unique_ptr<DeletionWatch, WatchDeleter> Watch;
  std::unique_ptr<Auditor> Guard;
  /// Null until a WorkingCopy asks which constants the records need.
  std::unique_ptr<LogReader> RecordedConstants;
};

/// The auditor of \p J, which is made if there is none.
Auditor &getAuditor(Journal &J);

/// Packs a small field into a record's bits.
template <typename T> uint64_t toBits(const T &Field) {
  static_assert(std::is_trivially_copyable_v<T> && sizeof(Field) <= 8);
  uint64_t Bits = 0;
  std::memcpy(&Bits, static_cast<const void *>(&Field), sizeof(Field));
  return Bits;
}

/// Unpacks a field, and packs \p Current in its place.
template <typename T> T exchangeBits(uint64_t &Bits, const T &Current) {
  T Other = Current;
  std::memcpy(static_cast<void *>(&Other), &Bits, sizeof(Other));
  Bits = toBits(Current);
  return Other;
}

template <auto Getter, auto Setter, typename ObjectT, typename FieldT>
class LargeField final : public BoxedChange {
public:
  LargeField(ObjectT *Object, FieldT New)
      : Object(Object), Other(std::move(New)) {}
  void flip(bool) override {
    FieldT Current = (Object->*Getter)();
    (Object->*Setter)(Other);
    Other = std::move(Current);
  }
  void print(raw_ostream &OS) const override { OS << "Field"; }

private:
  ObjectT *Object;
  FieldT Other;
};

template <auto Getter, auto Setter, typename ObjectT, typename T>
void Journal::setField(ObjectT *Object, const T &New) {
  using FieldT = std::decay_t<decltype((Object->*Getter)())>;
  if constexpr (std::is_trivially_copyable_v<FieldT> && sizeof(FieldT) <= 8) {
    FieldFlip Flip = [](void *Subject, unsigned, uint64_t &Bits) {
      auto *O = static_cast<ObjectT *>(static_cast<llvm::Value *>(Subject));
      (O->*Setter)(exchangeBits<FieldT>(Bits, (O->*Getter)()));
    };
    setField(Object, Flip, 0, toBits<FieldT>(New));
  } else {
    apply(std::make_unique<LargeField<Getter, Setter, ObjectT, FieldT>>(Object,
                                                                        New),
          Object);
  }
}

template <typename... ParamTs, typename... ArgTs>
void Journal::notify(void (Listener::*Hook)(ParamTs...), const ArgTs &...Args) {
  if (Listeners.empty())
    return;
  bool Nested = std::exchange(Notifying, true);
  // By index, since a listener may add or remove others.
  for (size_t N = 0, E = Listeners.size(); N != E; ++N)
    if (Listener *L = Listeners[N])
      (L->*Hook)(Args...);
  Notifying = Nested;
  if (!Nested && is_contained(Listeners, nullptr)) {
    llvm::erase(Listeners, nullptr);
    updateDirect();
  }
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_JOURNAL_H
