//===- Record.h - One entry of the journal --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A record holds the other value of one piece of state. Flipping it swaps that
// value with the IR's, so the same code does, undoes and redoes an edit.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_RECORD_H
#define SANDBOXIR_DETAIL_RECORD_H

#include "sandboxir/Listener.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/Argument.h"
#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/GlobalValue.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// A link of a block's instruction list: an instruction, or the list's end.
using InstNode = std::remove_pointer_t<
    decltype(std::declval<llvm::BasicBlock::iterator>().getNodePtr())>;

/// The instruction at \p Node, or the block that it ends, or null for null.
/// Later edits may have taken that instruction out of the IR.
inline llvm::Value *placeAt(InstNode *Node) {
  if (!Node)
    return nullptr;
  llvm::BasicBlock::iterator It(*Node);
  if (Node->getParent() && It == Node->getParent()->end())
    return Node->getParent();
  return &*It;
}

/// The function that an instruction, block or argument is in, or null.
inline llvm::Function *findFunction(llvm::Value &V) {
  if (auto *I = dyn_cast<llvm::Instruction>(&V))
    return I->getParent() ? I->getParent()->getParent() : nullptr;
  if (auto *BB = dyn_cast<llvm::BasicBlock>(&V))
    return BB->getParent();
  auto *Arg = dyn_cast<llvm::Argument>(&V);
  return Arg ? Arg->getParent() : nullptr;
}

/// Whether \p U is an operand of a constant that LLVM uniques, and so cannot be
/// set.
inline bool isInsideConstant(const llvm::Use &U) {
  return isa<llvm::Constant>(U.getUser()) &&
         !isa<llvm::GlobalValue>(U.getUser());
}

/// Swaps \p Bits with a field of \p Object, which \p Index may select.
using FieldFlip = void (*)(void *Object, unsigned Index, uint64_t &Bits);

/// Maps the constants of an attempt that was set aside to their rebuilt selves.
using RebuiltConstants = DenseMap<llvm::Value *, llvm::Value *>;

inline llvm::Value *remap(const RebuiltConstants &Rebuilt, llvm::Value *V) {
  llvm::Value *Twin = Rebuilt.lookup(V);
  return Twin ? Twin : V;
}

class Reaper;

using ValueVisitor = function_ref<void(llvm::Value *)>;

/// A change that is too large or too rare for a flat record.
class BoxedChange {
public:
  virtual ~BoxedChange() = default;
  virtual void flip(bool Forward) = 0;
  virtual void print(raw_ostream &OS) const = 0;
  virtual bool canRedo() const { return true; }
  /// Visits the values that flip() changes, apart from the record's subject.
  virtual void forEachEdited(ValueVisitor) const {}
  /// The change stays for good.
  virtual void commit() {}
  /// The change was undone for good.
  virtual void discard(Reaper &) {}
  /// The change was undone, and is kept for a redo.
  virtual void park(Reaper &) {}
  /// The change is about to be redone.
  virtual void unpark(Journal &, RebuiltConstants &) {}
};

struct Record {
  enum Kind : uint8_t {
    Operand,
    UseSwap,
    OperandList,
    Position,
    BlockPosition,
    Field,
    Name,
    /// Begin and End bracket the steps of a Create, Erase or Update.
    Begin,
    End,
    /// All uses were replaced: value handles are told at the commit.
    Replaced,
    DebugRun,
    Boxed,
    Client,
  };

  struct OperandState {
    llvm::Use *U;
    llvm::Value *Other;
    /// The use that U follows in Other's use list, or null for its head.
    llvm::Use *After;
  };
  struct UseSwapState {
    llvm::Use *A, *B;
  };
  struct OperandListState {
    llvm::Instruction *I;
    llvm::Use *Other;
  };
  struct PositionState {
    llvm::Instruction *I;
    /// Null for nowhere.
    InstNode *Before;
  };
  struct BlockPositionState {
    llvm::BasicBlock *BB;
    /// As in Change::To.
    llvm::Value *Place;
  };
  struct FieldState {
    void *Object;
    FieldFlip Flip;
    uint64_t Bits;
  };
  struct NameState {
    llvm::Value *V;
    /// Owned, and in no symbol table.
    llvm::ValueName *Other;
  };
  struct BracketState {
    llvm::Value *Subject;
    /// The flag of an erased subject's wrapper, if that is known.
    bool *Erased;
  };
  struct PairState {
    llvm::Value *From, *To;
  };
  struct BoxedState {
    /// Owned.
    BoxedChange *Change;
    /// Null if listeners are not told.
    llvm::Value *Subject;
  };

  /// What the object of a Field record is.
  enum FieldOwner : uint8_t {
    /// An llvm::Value, and listeners hear of the change.
    AnnouncedValue,
    /// An llvm::Value, but listeners hear nothing.
    SilentValue,
    /// A DbgRecord.
    DebugRecord,
    /// A symbol table or the like.
    OtherObject,
  };

  explicit Record(Kind Tag) : Tag(Tag) {}
  Record() = default;

  Kind Tag;
  union {
    /// Operand, while set aside: Op.After stands for a constant that the redo
    /// has yet to rebuild.
    bool FollowsRebuiltConstant;
    /// Field.
    FieldOwner Owner;
    /// Begin and End.
    Change::Kind Group;
    /// Replaced: Pair.To took over the metadata node of Pair.From.
    bool TookNode;
    /// DebugRun: the records go before those that Pair.To has.
    bool AtHead;
    /// Boxed.
    bool IsMadeConstant;
  };
  union {
    /// Operand, if FollowsRebuiltConstant: which operand of that constant.
    uint32_t AnchorOperandNo;
    /// OperandList: how many operands List.Other has room for.
    uint32_t Capacity;
    /// BlockPosition: the block's other number.
    uint32_t BlockNumber;
    /// Field: the argument of its FieldFlip.
    uint32_t FieldIndex;
    /// End: if not zero, the distance to the Begin of a plain creation or
    /// erasure, whose only steps are a position and the operands.
    uint32_t DistanceToBegin;
    /// Replaced: Pair.From is a constant that the commit frees.
    bool IsRetired;
    /// DebugRun: how many records move, or zero if the two swap their markers.
    uint32_t NumDebugRecords;
  };
  union {
    OperandState Op;
    UseSwapState Swap;
    OperandListState List;
    PositionState Pos;
    BlockPositionState BlockPos;
    FieldState Fld;
    NameState Nm;
    BracketState Bracket;
    PairState Pair;
    BoxedState Box;
  };
};

/// Visits the instructions, blocks, arguments and globals that flipping \p R
/// changes. A debug record counts as part of the instruction that it precedes.
void forEachEdited(const Record &R, ValueVisitor Visit);
/// Visits every value that flipping \p R needs, edited or not.
void forEachNeeded(const Record &R, ValueVisitor Visit);

/// A vector of records whose caller checks for room, so that the usual append
/// makes no call.
struct RecordLog : SmallVector<Record, 0> {
  bool hasRoomFor(unsigned N) const { return Capacity - Size >= N; }
  Record *appendInPlace(unsigned N) {
    return begin() + std::exchange(Size, Size + N);
  }
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_RECORD_H
