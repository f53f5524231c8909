//===- EditGuard.cpp - Catches edits that go around the sandbox -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A snapshot for each checkpoint is too dear to be a default, so the guard
// works with a hash of the function, in two ways.
//
// It samples. The function is hashed when a checkpoint opens, and again after
// its revert. That is done for the first transaction, so that a wrong pass
// stops before its damage crashes something else, and then whenever the edits
// since have paid for another.
//
// A function that a SearchContext has pinned is also hashed at its first
// checkpoint. Each commit corrects that hash from the log, and at the end it
// must equal a fresh one. That misses nothing, for two walks over the function.
// A pinned module is treated alike, but a commit hashes the whole of each
// global that it touched.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/detail/EditGuard.h"
#include "../Journal/Flips.h"
#include "Fingerprint.h"
#include "sandboxir/Context.h"
#include "sandboxir/detail/Globals.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/ValueSymbolTable.h"

#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// An audit is followed by this much work for each instruction that it hashed.
static constexpr uint64_t WorkPerHash = 64;
/// Audits of a function that need no work before them, if they find no edit to
/// judge. In a small module, it does not matter what they find.
static constexpr unsigned NumFreeAudits = 8;
/// A module of this size, as in most tests, is hashed whole.
static constexpr unsigned MaxSmallSymbols = 16, MaxSmallInstructions = 512;

/// The records of a sample whose values get a handle.
static constexpr unsigned MaxWatched = 64, MaxWatchedIfSmall = 4096;

class EditGuard final : public Auditor {
public:
  explicit EditGuard(Journal &Log) : Log(Log) {}

  void meet(llvm::GlobalValue &G, bool IsInside) override;
  void didSave() override;
  void didClose(Ending How) override;
  void willCommit(size_t First) override;
  void suspend(llvm::Value *Forgotten) override;

  void pin(llvm::Function &F);
  void unpin(llvm::Value *F);
  void verify(llvm::Value *F);
  void pin(llvm::Module &M);
  void unpin(llvm::Module &M);
  void verify(llvm::Module &M);
  std::shared_ptr<unsigned> handOverToSnapshots();
  void forEachKnownGlobal(function_ref<void(llvm::GlobalValue &)> Visit) const {
    for (const auto &Entry : Subjects)
      Visit(Entry.second->get());
  }

private:
  /// A function with wrappers in it, or a global that stands for its module.
  struct Known final : CallbackVH {
    Known(llvm::GlobalValue &G, EditGuard &Guard)
        : CallbackVH(&G), Guard(Guard) {}
    void deleted() override { Guard.forgetDeleted(*this); }
    llvm::GlobalValue &get() const {
      return *cast<llvm::GlobalValue>(getValPtr());
    }

    EditGuard &Guard;
    unsigned NumPins = 0;
    unsigned FreeAudits = NumFreeAudits;
    /// The next sample stands in for one that found nothing to judge.
    bool IsRepeat = false;
    /// If pinned, and a checkpoint has opened since: the hash that the function
    /// should have without the uncommitted edits.
    std::optional<uint64_t> Committed;
    uint64_t Size = 0;
  };

  struct PinnedModule {
    llvm::Module *M;
    /// As in Known.
    std::optional<uint64_t> Committed;
  };

  /// What one function, or its whole module, hashed to at a checkpoint.
  struct Sample {
    unsigned Depth;
    Known *Subject;
    bool IsWholeModule;
    uint64_t Hash;
  };

  bool isSampling() const { return !SnapshotUsers || !*SnapshotUsers; }
  Known &know(llvm::GlobalValue &G);
  void forgetDeleted(Known &K);
  void drop(Known &K);
  void takeSample(Known &K);
  uint64_t hashCommitted(Known &K);
  void verify(Known &K);
  uint64_t *findCommitted(llvm::Value &V);
  void account(size_t First);
  uint64_t hashCommitted(const llvm::Module &M);
  void accountInModules(size_t First);

  Journal &Log;
  SmallDenseMap<llvm::Value *, std::unique_ptr<Known>, 2> Subjects;
  const llvm::Module *LastModule = nullptr;
  /// Stands in for the focus, while only globals have wrappers.
  Known *LastKnown = nullptr;
  SmallVector<Known *, 1> Pinned;
  /// One entry for each pin.
  SmallVector<PinnedModule, 0> Modules;
  /// Of the open checkpoints, outermost first.
  SmallVector<Sample, 2> Samples;
  /// Shared, since a Checker may outlive its context.
  std::shared_ptr<unsigned> SnapshotUsers;
};

Auditor &getAuditor(Journal &J) {
  if (!J.getAuditor())
    J.setAuditor(std::make_unique<EditGuard>(J));
  return *J.getAuditor();
}

static EditGuard &getGuard(Context &Ctx) {
  return static_cast<EditGuard &>(getAuditor(getJournal(Ctx)));
}

[[noreturn]] static void reportEditOf(const llvm::GlobalValue &G,
                                      bool IsWholeModule) {
  reportStrayEdit("'" + G.getName() + "'" +
                  (IsWholeModule ? ", or the module around it," : "") +
                  " was edited behind the sandbox's back");
}

[[noreturn]] static void reportEditOf(const llvm::Module &M) {
  reportStrayEdit("the module '" + M.getName() +
                  "' was edited behind the sandbox's back");
}

EditGuard::Known &EditGuard::know(llvm::GlobalValue &G) {
  std::unique_ptr<Known> &K = Subjects[&G];
  if (!K)
    K = std::make_unique<Known>(G, *this);
  LastModule = G.getParent();
  return *(LastKnown = K.get());
}

void EditGuard::meet(llvm::GlobalValue &G, bool IsInside) {
  if (!G.getParent() || (!IsInside && G.getParent() == LastModule))
    return;
  bool IsNew = !Subjects.contains(&G);
  Known &K = know(G);
  Focus = IsInside ? cast<llvm::Function>(&G) : nullptr;
  if (!IsNew)
    return;
  // Wrappers are lazy, so a transaction often opens before its IR is known.
  Log.scheduleAudit(0);
  if (Log.isInnermostEmpty())
    takeSample(K);
}

void EditGuard::forgetDeleted(Known &K) {
  // Only the journal frees values while it is busy.
  if (!Log.isBusy()) {
    if (Log.size())
      reportMisuse("'" + static_cast<llvm::Value *>(K)->getName() +
                   "', or its module, was destroyed while a transaction is "
                   "open; accept or revert the transaction first");
    // An attempt that is set aside may point to the module.
    Log.renameState();
  }
  drop(K);
}

void EditGuard::drop(Known &K) {
  llvm::Value *V = K;
  llvm::erase(Pinned, &K);
  erase_if(Samples, [&](const Sample &S) { return S.Subject == &K; });
  if (LastKnown == &K) {
    Focus = nullptr;
    LastKnown = nullptr;
  }
  LastModule = nullptr;
  Subjects.erase(V);
}

static bool isSmall(const llvm::Module &M) {
  if (M.getValueSymbolTable().size() > MaxSmallSymbols)
    return false;
  unsigned Count = 0;
  for (const llvm::Function &F : M)
    for (const llvm::BasicBlock &BB : F)
      for ([[maybe_unused]] const llvm::Instruction &I : BB)
        if (++Count > MaxSmallInstructions)
          return false;
  return true;
}

static uint64_t hashSubject(const llvm::GlobalValue &G, bool IsWholeModule,
                            uint64_t &Size) {
  Size = 0;
  if (IsWholeModule)
    return hashModule(*G.getParent(), Size);
  const auto *F = dyn_cast<llvm::Function>(&G);
  return F ? hashFunction(*F, Size) : hashValue(G);
}

void EditGuard::takeSample(Known &K) {
  // A function that the journal holds out of its module.
  if (!K.get().getParent())
    return;
  bool IsWholeModule = isSampling() && isSmall(*K.get().getParent());
  if (!isSampling())
    Log.allowWatching(SIZE_MAX);
  else if (IsWholeModule)
    Log.allowWatching(MaxWatchedIfSmall);
  else if (!std::exchange(K.IsRepeat, false))
    Log.allowWatching(MaxWatched);
  Log.auditInnermost();
  if (!isSampling())
    return;
  uint64_t Hash = K.Committed && !IsWholeModule && !Log.size()
                      ? *K.Committed
                      : hashSubject(K.get(), IsWholeModule, K.Size);
  Samples.push_back({Log.getDepth(), &K, IsWholeModule, Hash});
  bool IsFree = IsWholeModule && K.FreeAudits;
  K.FreeAudits -= IsFree;
  Log.scheduleAudit(IsFree ? 0 : 2 * WorkPerHash * K.Size);
}

void EditGuard::didSave() {
  for (Known *K : Pinned)
    if (!K->Committed)
      K->Committed = hashCommitted(*K);
  for (PinnedModule &Pin : Modules)
    if (!Pin.Committed)
      Pin.Committed = hashCommitted(*Pin.M);
  if (LastKnown)
    takeSample(*LastKnown);
}

void EditGuard::didClose(Ending How) {
  while (!Samples.empty() && Samples.back().Depth > Log.getDepth()) {
    Sample S = Samples.pop_back_val();
    Known &K = *S.Subject;
    // The first revert of an edit is the one worth checking.
    if (How != Reverted && !S.IsWholeModule && K.FreeAudits) {
      --K.FreeAudits;
      K.IsRepeat = true;
      Log.scheduleAudit(0);
    }
    if (How == Accepted ||
        (How == RevertedNothing && !S.IsWholeModule && K.Committed))
      continue;
    if (hashSubject(K.get(), S.IsWholeModule, K.Size) != S.Hash)
      reportEditOf(K.get(), S.IsWholeModule);
  }
}

uint64_t EditGuard::hashCommitted(Known &K) {
  uint64_t Hash = 0;
  Log.rewind(
      0, [&] { Hash = hashSubject(K.get(), /*IsWholeModule=*/false, K.Size); });
  return Hash;
}

void EditGuard::verify(Known &K) {
  if (K.Committed && *K.Committed != hashCommitted(K))
    reportEditOf(K.get(), /*IsWholeModule=*/false);
}

void EditGuard::verify(llvm::Value *F) {
  // A rewind needs every record to be complete.
  if (!Log.isAtRest())
    return;
  for (Known *K : Pinned)
    if (*K == F)
      verify(*K);
}

uint64_t EditGuard::hashCommitted(const llvm::Module &M) {
  uint64_t Hash = 0, Size = 0;
  Log.rewind(0, [&] { Hash = hashModule(M, Size); });
  return Hash;
}

void EditGuard::verify(llvm::Module &M) {
  for (PinnedModule &Pin : Modules)
    if (Pin.M == &M && Pin.Committed && Log.isAtRest() &&
        *Pin.Committed != hashCommitted(M))
      reportEditOf(M);
}

void EditGuard::suspend(llvm::Value *Forgotten) {
  for (PinnedModule &Pin : Modules) {
    verify(*Pin.M);
    Pin.Committed.reset();
  }
  // The hashes are taken again with the next sample, so that a pass which often
  // edits with LLVM does not become quadratic.
  for (Known *K : Pinned) {
    verify(*K);
    K->Committed.reset();
  }
  SmallVector<Known *, 2> Gone;
  if (!Forgotten)
    for (const auto &Entry : Subjects)
      Gone.push_back(Entry.second.get());
  else if (auto It = Subjects.find(Forgotten); It != Subjects.end())
    Gone.push_back(It->second.get());
  for (Known *K : Gone)
    if (!K->NumPins)
      drop(*K);
}

/// The hash of the pinned function that \p V is or is in, or null.
uint64_t *EditGuard::findCommitted(llvm::Value &V) {
  llvm::Value *Home = isa<llvm::Function>(V) ? &V : findFunction(V);
  for (Known *K : Pinned)
    if (*K == Home && K->Committed)
      return &*K->Committed;
  return nullptr;
}

/// Corrects the hashes of the pinned functions for the records from \p First
/// on.
void EditGuard::account(size_t First) {
  ArrayRef<Record> Records = Log.getRecords().drop_front(First);
  // A sum needs no order.
  SmallDenseSet<llvm::Value *, 64> Touched;
  Touched.reserve(Records.size() / 2);
  llvm::Value *Last = nullptr;
  auto Touch = [&](llvm::Value *V) {
    if (V && V != std::exchange(Last, V))
      Touched.insert(V);
  };
  SmallPtrSet<llvm::Value *, 8> GotNode;
  SmallSetVector<llvm::Use *, 8> Operands;
  for (const Record &R : Records) {
    if (R.Tag != Record::Operand)
      forEachEdited(R, Touch);
    else if (llvm::User *User = R.Op.U->getUser(); isWide(*User))
      Operands.insert(R.Op.U);
    else
      Touch(User);
    if (R.Tag == Record::Replaced && R.TookNode &&
        GotNode.insert(R.Pair.To).second)
      for (DbgVariableRecord *User : findDebugUsers(*R.Pair.To))
        Touch(findSite(*User));
  }
  // A value's hash names the one before it, so a move changes the hash of what
  // follows the old place and the new one.
  auto TouchFollowers = [&] {
    for (const Record &R : Records)
      if (R.Tag == Record::Position && R.Pos.I->getParent())
        Touch(R.Pos.I->getNextNode());
      else if (R.Tag == Record::BlockPosition && R.BlockPos.BB->getParent())
        Touch(R.BlockPos.BB->getNextNode());
  };
  SmallDenseMap<llvm::BasicBlock *, llvm::Function *, 4> NewParents;
  for (const Record &R : Records)
    if (R.Tag == Record::BlockPosition)
      NewParents[R.BlockPos.BB] = R.BlockPos.BB->getParent();
  auto Apply = [&](uint64_t Sign) {
    for (llvm::Value *V : Touched)
      if (uint64_t *Hash = findCommitted(*V))
        *Hash += Sign * hashValue(*V);
    for (llvm::Use *U : Operands)
      if (uint64_t *Hash = findCommitted(*U->getUser());
          Hash && !Touched.contains(U->getUser()))
        *Hash += Sign * hashOperand(*U);
  };

  TouchFollowers();
  Log.rewind(First, [&] {
    TouchFollowers();
    for (auto [BB, NewParent] : NewParents)
      if (BB->getParent() != NewParent)
        for (llvm::Instruction &I : *BB)
          Touch(&I);
    Apply(-uint64_t(1));
  });
  Apply(1);
}

/// The same for the pinned modules.
void EditGuard::accountInModules(size_t First) {
  SmallDenseSet<llvm::GlobalValue *, 16> Touched;
  auto Touch = [&](llvm::Value *V) {
    if (llvm::GlobalValue *G = findGlobal(*V))
      Touched.insert(G);
  };
  auto FindTouched = [&] {
    for (const Record &R : Log.getRecords().drop_front(First)) {
      forEachEdited(R, Touch);
      if (R.Tag == Record::Replaced && R.TookNode)
        Touch(R.Pair.To);
    }
  };
  auto Apply = [&](uint64_t Sign) {
    uint64_t Size = 0;
    for (PinnedModule &Pin : Modules)
      for (llvm::GlobalValue *G : Touched)
        if (Pin.Committed && G->getParent() == Pin.M)
          *Pin.Committed += Sign * hashSubject(*G, false, Size);
  };
  FindTouched();
  Log.rewind(First, [&] {
    FindTouched();
    Apply(-uint64_t(1));
  });
  Apply(1);
}

void EditGuard::willCommit(size_t First) {
  bool HasFunctions =
      any_of(Pinned, [](Known *K) { return K->Committed.has_value(); });
  if (!HasFunctions && Modules.empty())
    return;
  ArrayRef<Record> Records = Log.getRecords().drop_front(First);
  // A client's change may stand for edits that the log does not show.
  bool HasClientEdits =
      Log.isReverting() ||
      any_of(Records, [](const Record &R) { return R.Tag == Record::Client; });
  if (!HasClientEdits) {
    if (HasFunctions)
      account(First);
    if (!Modules.empty())
      accountInModules(First);
    // The commit of a replaced constant merges metadata nodes.
    if (none_of(Records, [](const Record &R) {
          return R.Tag == Record::Replaced &&
                 isa<llvm::Constant>(R.Pair.From) &&
                 R.Pair.From->isUsedByMetadata();
        }))
      return;
    for (Known *K : Pinned)
      if (K->Committed &&
          *K->Committed != hashSubject(K->get(), false, K->Size))
        reportEditOf(K->get(), /*IsWholeModule=*/false);
    for (PinnedModule &Pin : Modules)
      if (uint64_t Size = 0;
          Pin.Committed && *Pin.Committed != hashModule(*Pin.M, Size))
        reportEditOf(*Pin.M);
    Log.scheduleAudit(0);
  }
  for (Known *K : Pinned)
    K->Committed.reset();
  for (PinnedModule &Pin : Modules)
    Pin.Committed.reset();
}

void EditGuard::pin(llvm::Module &M) {
  // A checker finds the module through a global.
  if (!M.global_values().empty())
    know(*M.global_values().begin());
  Focus = nullptr;
  Modules.push_back({&M, std::nullopt});
  Log.scheduleAudit(0);
}

void EditGuard::unpin(llvm::Module &M) {
  Modules.erase(
      find_if(Modules, [&](PinnedModule &Pin) { return Pin.M == &M; }));
}

void EditGuard::pin(llvm::Function &F) {
  Known &K = know(F);
  Focus = &F;
  if (K.NumPins++ == 0)
    Pinned.push_back(&K);
  Log.scheduleAudit(0);
}

void EditGuard::unpin(llvm::Value *F) {
  auto *It = find_if(Pinned, [&](Known *K) { return *K == F; });
  if (It == Pinned.end() || --(*It)->NumPins)
    return;
  (*It)->Committed.reset();
  Pinned.erase(It);
}

std::shared_ptr<unsigned> EditGuard::handOverToSnapshots() {
  if (!SnapshotUsers)
    SnapshotUsers = std::make_shared<unsigned>(0);
  ++*SnapshotUsers;
  Log.scheduleAudit(0);
  return SnapshotUsers;
}

GuardedIR::GuardedIR(Context &Ctx, llvm::Function &F)
    : Guard(getGuard(Ctx)), M(*F.getParent()), F(&F) {
  Guard.pin(F);
}

GuardedIR::GuardedIR(Context &Ctx, llvm::Module &M)
    : Guard(getGuard(Ctx)), M(M) {
  Guard.pin(M);
}

GuardedIR::~GuardedIR() {
  verify();
  F ? Guard.unpin(*F) : Guard.unpin(M);
}

void GuardedIR::verify() { F ? Guard.verify(*F) : Guard.verify(M); }

/// Changes when a global comes or goes, named or not.
size_t GuardedIR::hashSymbols() const {
  const void *LastFunction = M.empty() ? nullptr : &*M.rbegin();
  const void *LastVariable =
      M.global_empty() ? nullptr : &*std::prev(M.global_end());
  return M.getValueSymbolTable().size() +
         reinterpret_cast<uintptr_t>(LastFunction) +
         reinterpret_cast<uintptr_t>(LastVariable);
}

void GuardedIR::verifySymbols(size_t Before) const {
  if (hashSymbols() != Before)
    reportStrayEdit(
        "an attempt declared or erased a global behind the sandbox's back");
}

SnapshotsInCharge::SnapshotsInCharge(Context &Ctx)
    : Guard(getGuard(Ctx)), Count(Guard.handOverToSnapshots()) {}

void SnapshotsInCharge::forEachKnownGlobal(
    function_ref<void(llvm::GlobalValue &)> Visit) const {
  Guard.forEachKnownGlobal(Visit);
}

SnapshotsInCharge::~SnapshotsInCharge() {
  if (std::shared_ptr<unsigned> Users = Count.lock())
    --*Users;
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
