//===- Merger.h - Making LLVM's result out of the body --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_COPY_MERGER_H
#define SANDBOXIR_LIB_JOURNAL_COPY_MERGER_H

#include "Body.h"

#include "llvm/ADT/BitVector.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Edits the original body until it equals what LLVM made of the copy. The
/// public methods are its steps, in their order.
class WorkingCopy::Merger {
public:
  /// Decides which copies stand for their originals.
  Merger(Journal &J, Body &Parked);
  /// What will stand for \p V in the body, or null if \p V is outside any
  /// block.
  llvm::Value *findInBody(llvm::Value &V) const;

  /// Takes the result out of the function and out of all use lists, and brings
  /// the originals back. The uses of \p Unordered keep the order that they get.
  void liftResult(const SmallPtrSetImpl<llvm::Value *> &Unordered);
  void mergeBlocks();
  void mergeInstructions();
  void eraseDead();
  /// Settles names, debug records and use-list order, and frees the copies.
  void finish();

private:
  struct ResultBlock {
    llvm::BasicBlock *Copy, *Final;
    unsigned Number;
    /// Where its instructions end in Result.
    size_t End;
  };
  /// An operand that may not have been allocated yet.
  struct FutureUse {
    llvm::User *User;
    unsigned OperandNo;
  };
  /// Uses that follow one another, and \p After or else the head of the list.
  struct UseRun {
    llvm::Use *After;
    /// Where they end in Uses.
    size_t End;
  };

  /// The index of the original for which \p Copy stands, or else -1.
  int findIndex(const llvm::Instruction &Copy) const;
  llvm::Value *toFinal(llvm::Value *V) const;
  llvm::Instruction *toFinal(llvm::Instruction *I) const;
  llvm::BasicBlock *toFinal(llvm::BasicBlock *BB) const;
  void checkResult() const;
  void noteLocalUses(llvm::Value &V);
  void noteSharedUses(llvm::Use &First);
  void freeName(llvm::Value &V, StringRef Name);
  void rename(llvm::Value &V, StringRef Name);
  void create(llvm::Instruction &I, InstNode *Before);
  void orderUses();
  void freeCopies();

  // In MergeFields.cpp.
  static bool canBecome(llvm::Instruction &I, llvm::Instruction &Copy);
  void mergeOperands(llvm::Instruction &I, llvm::Instruction &Copy);
  void mergeEntries(llvm::Instruction &I, llvm::Instruction &Copy,
                    bool HasGrown);
  void mergeFields(llvm::Instruction &I, llvm::Instruction &Copy);
  void mergeMetadata(llvm::Instruction &I, llvm::Instruction &Copy);

  // In MergeDebugRecords.cpp.
  bool isSame(Metadata *&Original, Metadata *&Copy) const;
  bool isSame(DbgRecord &Original, DbgRecord &Copy) const;
  void eraseChangedRecords();
  void insertChangedRecords();

  Journal &J;
  Body &Parked;
  llvm::Function &F;
  DenseMap<const llvm::BasicBlock *, unsigned> KeptBlocks;
  SmallVector<ResultBlock, 0> Blocks;
  SmallVector<llvm::Instruction *, 0> Result;
  SmallVector<std::string> ArgumentNames;
  uint32_t NameSuffix = 0;
  unsigned NextNumber = 0;
  /// The DIAssignID that each instruction of the result had.
  DenseMap<llvm::Instruction *, MDNode *> AssignIDs;
  /// Erased originals, and what their value handles should follow.
  SmallVector<Record::PairState, 0> Replaced;
  SmallVector<FutureUse, 0> Uses;
  SmallVector<UseRun, 0> Runs;
  /// Operands of new instructions whose values are created after them.
  SmallVector<std::pair<llvm::Use *, llvm::Value *>, 0> ForwardUses;
  /// The records of the result that differ, and the instructions they go to.
  SmallVector<std::pair<DbgRecord *, llvm::Instruction *>, 0> NewRecords;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_COPY_MERGER_H
