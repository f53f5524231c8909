//===- PHINode.h - A value that depends on the predecessor ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_PHINODE_H
#define SANDBOXIR_PHINODE_H

#include "sandboxir/Instruction.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// `phi`. Its incoming values are its operands; the blocks are not.
class PHINode : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(PHINode, PHI)
  /// Makes a PHI with no entries, and room for \p NumReserved.
  static PHINode *create(Type *Ty, unsigned NumReserved, InsertPosition Pos,
                         Context &Ctx, const Twine &Name = "");

  using const_block_iterator =
      detail::WrappingIterator<BasicBlock, llvm::BasicBlock *const *>;
  const_block_iterator block_begin() const {
    return {getLLVM()->block_begin(), {&getContext()}};
  }
  const_block_iterator block_end() const {
    return {getLLVM()->block_end(), {&getContext()}};
  }
  iterator_range<const_block_iterator> blocks() const {
    return {block_begin(), block_end()};
  }
  op_range incoming_values() const { return operands(); }

  SANDBOXIR_QUERY(unsigned, getNumIncomingValues)
  static unsigned getOperandNumForIncomingValue(unsigned Index) {
    return Index;
  }
  static unsigned getIncomingValueNumForOperand(unsigned OpIdx) {
    return OpIdx;
  }
  Value *getIncomingValue(unsigned Index) const { return getOperand(Index); }
  SANDBOXIR_VALUE_AT(BasicBlock, getIncomingBlock, getNumIncomingValues)
  BasicBlock *getIncomingBlock(const Use &U) const {
    return getIncomingBlock(getUseOperandNo(U));
  }
  /// The first entry for \p BB, or -1.
  int getBasicBlockIndex(const BasicBlock *BB) const;
  /// An error if there is no entry for \p BB.
  Value *getIncomingValueForBlock(const BasicBlock *BB) const;

  /// The only incoming value other than the PHI itself, or else null.
  SANDBOXIR_VALUE_QUERY(Value, hasConstantValue)
  SANDBOXIR_QUERY(bool, hasConstantOrUndefValue)
  /// Whether every predecessor has an entry.
  bool isComplete() const;

  /// As in LLVM, \p V must have the PHI's type, unlike in setOperand().
  void setIncomingValue(unsigned Index, Value *V);
  void setIncomingBlock(unsigned Index, BasicBlock *BB);
  /// Sets every entry for \p BB, of which there must be one.
  void setIncomingValueForBlock(const BasicBlock *BB, Value *V);
  void replaceIncomingBlockWith(const BasicBlock *Old, BasicBlock *New);
  /// Sets the blocks of the entries from \p ToIndex on.
  template <typename RangeT>
  void copyIncomingBlocks(RangeT &&Blocks, unsigned ToIndex = 0) {
    for (BasicBlock *BB : Blocks)
      setIncomingBlock(ToIndex++, BB);
  }
  void addIncoming(Value *V, BasicBlock *BB);

  /// \name Removing entries
  /// The others are left in the order that LLVM leaves, which differs between
  /// its versions. A PHI that becomes empty is not erased.
  /// @{
  Value *removeIncomingValue(unsigned Index);
  /// Removes the first entry for \p BB.
  Value *removeIncomingValue(const BasicBlock *BB);
  /// \p ShouldRemove is asked about every index before anything changes.
  void removeIncomingValueIf(function_ref<bool(unsigned)> ShouldRemove);
  /// @}

private:
  unsigned requireEntryFor(const BasicBlock *BB) const;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_PHINODE_H
