//===- VersionTracker.cpp - Names for the states of a function ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VersionTracker.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/IntrinsicInst.h"

#include <tuple>

namespace llvm::sandboxir {
inline namespace v1 {

using detail::Record;

/// Comparing the edges of a larger switch at each new case would be quadratic.
static constexpr unsigned MaxComparedOperands = 64;

namespace {

/// What some records may have done to the CFG and the assumptions of a
/// function.
class Suspects {
public:
  Suspects(const llvm::Function &F, ArrayRef<Record> Records);

  bool changeAssumptions() const { return Assumptions; }
  /// \p Rewind runs its argument on the IR as it was before the records.
  bool changeCFG(function_ref<void(function_ref<void()>)> Rewind) const;

private:
  /// A block, an operand number of its terminator, and that successor. With a
  /// null successor it stands for the block itself.
  using Edge =
      std::tuple<const llvm::BasicBlock *, unsigned, const llvm::Value *>;

  void addOperand(const llvm::Use &U, const llvm::Value *Other);
  void addIfAssumption(const llvm::Value &V);
  bool isElsewhere(const llvm::Instruction &I) const {
    return I.getParent() && I.getFunction() && I.getFunction() != &F;
  }
  SmallVector<Edge, 8> listEdges() const;

  const llvm::Function &F;
  SmallPtrSet<const llvm::Instruction *, 4> Terminators;
  SmallPtrSet<const llvm::BasicBlock *, 4> Blocks;
  bool Assumptions = false;
  bool HasNewBlock = false;
};

} // namespace

void Suspects::addIfAssumption(const llvm::Value &V) {
  if (const auto *Assume = dyn_cast<AssumeInst>(&V))
    Assumptions |= !isElsewhere(*Assume);
}

void Suspects::addOperand(const llvm::Use &U, const llvm::Value *Other) {
  const auto *I = dyn_cast<llvm::Instruction>(U.getUser());
  if (!I)
    return;
  if (I->isTerminator() && (isa_and_nonnull<llvm::BasicBlock>(Other) ||
                            isa_and_nonnull<llvm::BasicBlock>(U.get())))
    Terminators.insert(I);
  addIfAssumption(*I);
  // An erased call has lost its callee.
  if (const auto *Callee = dyn_cast_or_null<llvm::Function>(Other))
    Assumptions |=
        Callee->getIntrinsicID() == Intrinsic::assume && !isElsewhere(*I);
}

// Records of debug information are passed over, so that -g changes no result.
Suspects::Suspects(const llvm::Function &F, ArrayRef<Record> Records) : F(F) {
  for (const Record &R : Records)
    if (R.Tag == Record::Operand) {
      addOperand(*R.Op.U, R.Op.Other);
    } else if (R.Tag == Record::UseSwap) {
      addOperand(*R.Swap.A, R.Swap.B->get());
      addOperand(*R.Swap.B, R.Swap.A->get());
    } else if (R.Tag == Record::Position) {
      if (R.Pos.I->isTerminator())
        Terminators.insert(R.Pos.I);
      addIfAssumption(*R.Pos.I);
    } else if (R.Tag == Record::BlockPosition) {
      const llvm::BasicBlock *BB = R.BlockPos.BB;
      HasNewBlock |= Blocks.insert(BB).second && !R.BlockPos.Place &&
                     BB->getParent() == &F;
    } else if (R.Tag == Record::Field && R.Owner == Record::AnnouncedValue) {
      addIfAssumption(*static_cast<llvm::Value *>(R.Fld.Object));
    }
}

SmallVector<Suspects::Edge, 8> Suspects::listEdges() const {
  SmallVector<Edge, 8> Edges;
  Edges.emplace_back(nullptr, 0, F.empty() ? nullptr : &F.getEntryBlock());
  for (const llvm::BasicBlock *BB : Blocks)
    if (BB->getParent() == &F)
      Edges.emplace_back(BB, 0, nullptr);
  for (const llvm::Instruction *I : Terminators)
    if (I->getParent() && I->getFunction() == &F)
      for (const llvm::Use &U : I->operands())
        if (isa_and_nonnull<llvm::BasicBlock>(U.get()))
          Edges.emplace_back(I->getParent(), U.getOperandNo(), U.get());
  sort(Edges);
  return Edges;
}

bool Suspects::changeCFG(
    function_ref<void(function_ref<void()>)> Rewind) const {
  if (Terminators.empty() && Blocks.empty())
    return false;
  if (HasNewBlock || any_of(Terminators, [&](const llvm::Instruction *I) {
        return I->getNumOperands() > MaxComparedOperands && !isElsewhere(*I);
      }))
    return true;
  // Replacing a branch by one with the same targets changes nothing.
  SmallVector<Edge, 8> Before;
  Rewind([&] { Before = listEdges(); });
  return Before != listEdges();
}

VersionTracker::VersionTracker(Context &Ctx, const llvm::Function &F,
                               bool IsAhead)
    : LogReader(detail::getJournal(Ctx)), F(F), Saved(Log->getDepth()) {
  markAllRead();
  if (!IsAhead)
    return;
  auto Renew = [&](Versions &State) {
    State.Code = State.CFG = State.Assumptions = State.Aliasing = ++LastVersion;
  };
  for_each(Saved, Renew);
  Renew(Current);
}

void VersionTracker::markAllRead() {
  Token = Log->getState();
  NumRead = Log->size();
}

void VersionTracker::readLog() {
  // The log is being undone, or is that of a client's change.
  if (Log->isReverting())
    return;
  assert(NumRead <= Log->size() && "records left the log unannounced");
  Suspects Edits(F, Log->getRecords().drop_front(NumRead));
  Current.Code = ++LastVersion;
  if (Edits.changeCFG([&](auto Inspect) { Log->rewind(NumRead, Inspect); }))
    Current.CFG = Current.Aliasing = LastVersion;
  if (Edits.changeAssumptions())
    Current.Assumptions = Current.Aliasing = LastVersion;
  markAllRead();
}

void VersionTracker::didRevert() {
  assert(Saved.size() == Log->getDepth() + 1 && "a checkpoint was missed");
  Reverting = false;
  Current = Saved.pop_back_val();
  markAllRead();
}

void VersionTracker::willCommit() {
  if (!Log->isReverting()) {
    getCurrent();
  } else if (!Reverting) {
    // A client's change edits as it is redone, and its records do not stay.
    Current.Code = Current.CFG = Current.Assumptions = Current.Aliasing =
        ++LastVersion;
  }
}

void VersionTracker::didCommit() {
  if (!Log->isReverting())
    NumRead = 0;
}

} // namespace v1
} // namespace llvm::sandboxir
