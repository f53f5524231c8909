//===- BasicBlock.h - A block, and positions in it ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_BASICBLOCK_H
#define SANDBOXIR_BASICBLOCK_H

#include "sandboxir/Value.h"

#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/Instructions.h"

#include <iterator>

namespace llvm::sandboxir {
inline namespace v1 {

class CallInst;
class LandingPadInst;
class PHINode;

/// A position in a block. Like LLVM's iterator, it knows whether it points
/// before or after the debug records that precede its instruction.
class BBIterator {
public:
  using difference_type = std::ptrdiff_t;
  using value_type = Instruction;
  using pointer = Instruction *;
  using reference = Instruction &;
  using iterator_category = std::bidirectional_iterator_tag;

  BBIterator() = default;
  BBIterator(llvm::BasicBlock::iterator It, Context &Ctx) : It(It), Ctx(&Ctx) {}

  Instruction &operator*() const { return Ctx->wrapAs<Instruction>(*It); }
  Instruction *operator->() const { return &**this; }
  /// Null at the end of the block.
  Instruction *get() const {
    llvm::BasicBlock *BB = getLLVM().getNodeParent();
    return BB && It == BB->end() ? nullptr : &**this;
  }
  BasicBlock *getNodeParent() const {
    return Ctx->wrap(getLLVM().getNodeParent());
  }
  llvm::BasicBlock::iterator getLLVM() const { return It; }
  Context *getContext() const { return Ctx; }
  bool getHeadBit() const { return It.getHeadBit(); }
  void setHeadBit(bool BeforeDebugRecords) {
    It.setHeadBit(BeforeDebugRecords);
  }

  BBIterator &operator++() {
    ++It;
    return *this;
  }
  BBIterator &operator--() {
    --It;
    return *this;
  }
  BBIterator operator++(int) { return {It++, *Ctx}; }
  BBIterator operator--(int) { return {It--, *Ctx}; }
  bool operator==(const BBIterator &Other) const { return It == Other.It; }
  bool operator!=(const BBIterator &Other) const { return It != Other.It; }

private:
  llvm::BasicBlock::iterator It;
  Context *Ctx = nullptr;
};

/// A basic block. CFG.h has its edges, and Utilities/CFG.h splits and merges.
class BasicBlock : public Value {
public:
  SANDBOXIR_GET_LLVM(BasicBlock)
  static bool classof(const Value *V) {
    return V->getSubclassID() == ClassID::Block;
  }

  /// Makes an empty block before \p InsertBefore, or at the end of \p Parent.
  static BasicBlock *create(Context &Ctx, const Twine &Name, Function *Parent,
                            BasicBlock *InsertBefore = nullptr);
  /// Moves the block within its function.
  /// @{
  void moveBefore(BasicBlock *Other);
  void moveAfter(BasicBlock *Other);
  /// @}
  /// Erases the block and its instructions, none of which may have a user
  /// outside it. The PHIs of its successors are left as they are.
  void eraseFromParent();
  /// Replaces the incoming block \p Old with \p New in this block's PHIs.
  void replacePhiUsesWith(BasicBlock *Old, BasicBlock *New);
  /// The same in each successor.
  void replaceSuccessorsPhiUsesWith(BasicBlock *Old, BasicBlock *New);

  /// Null if erased.
  Function *getParent() const {
    return getContext().wrap(
        static_cast<llvm::BasicBlock *>(getLLVMEvenIfErased())->getParent());
  }
  SANDBOXIR_VALUE_QUERY(BasicBlock, getNextNode)
  SANDBOXIR_VALUE_QUERY(BasicBlock, getPrevNode)

  using iterator = BBIterator;
  using reverse_iterator = std::reverse_iterator<iterator>;
  iterator begin() const { return {getLLVM()->begin(), getContext()}; }
  iterator end() const { return {getLLVM()->end(), getContext()}; }
  reverse_iterator rbegin() const { return reverse_iterator(end()); }
  reverse_iterator rend() const { return reverse_iterator(begin()); }
  SANDBOXIR_QUERY(bool, empty)
  SANDBOXIR_QUERY(size_t, size)
  Instruction &front() const;
  Instruction &back() const;

  /// Null if the block does not end in one.
  SANDBOXIR_VALUE_QUERY(Instruction, getTerminator)
  iterator getFirstNonPHIIt() const {
    return {getLLVM()->getFirstNonPHIIt(), getContext()};
  }
  iterator getFirstInsertionPt() const {
    return {getLLVM()->getFirstInsertionPt(), getContext()};
  }
  iterator getFirstNonPHIOrDbgOrAlloca() const {
    return {getLLVM()->getFirstNonPHIOrDbgOrAlloca(), getContext()};
  }
#if SANDBOXIR_HAS_RECENT_METHODS
  iterator getFirstNonPHIOrDbg() const {
    return {getLLVM()->getFirstNonPHIOrDbg(), getContext()};
  }
  iterator getFirstNonPHIOrDbgOrLifetime() const {
    return {getLLVM()->getFirstNonPHIOrDbgOrLifetime(), getContext()};
  }
  SANDBOXIR_QUERY(bool, hasInsertionPt)
#endif
  SANDBOXIR_VALUE_QUERY(Instruction, getFirstMayFaultInst)
  SANDBOXIR_VALUE_QUERY(CallInst, getTerminatingMustTailCall)
  SANDBOXIR_VALUE_QUERY(CallInst, getTerminatingDeoptimizeCall)
  SANDBOXIR_VALUE_QUERY(CallInst, getPostdominatingDeoptimizeCall)
  /// Null if the block starts with no `landingpad`.
  LandingPadInst *getLandingPadInst() const;
  auto phis() const {
    return detail::wrapRange<PHINode>(getContext(), getLLVM()->phis());
  }

  SANDBOXIR_VALUE_QUERY(BasicBlock, getSinglePredecessor)
  SANDBOXIR_VALUE_QUERY(BasicBlock, getUniquePredecessor)
  SANDBOXIR_VALUE_QUERY(BasicBlock, getSingleSuccessor)
  SANDBOXIR_VALUE_QUERY(BasicBlock, getUniqueSuccessor)
  SANDBOXIR_QUERY(bool, isEntryBlock)
  SANDBOXIR_QUERY(bool, isEHPad)
  SANDBOXIR_QUERY(bool, isLandingPad)
  SANDBOXIR_QUERY(bool, hasAddressTaken)
  SANDBOXIR_QUERY1(bool, hasNPredecessors, unsigned)
  SANDBOXIR_QUERY1(bool, hasNPredecessorsOrMore, unsigned)
  SANDBOXIR_QUERY(bool, canSplitPredecessors)
  SANDBOXIR_QUERY(bool, isLegalToHoistInto)
  SANDBOXIR_QUERY(std::optional<uint64_t>, getIrrLoopHeaderWeight)
  SANDBOXIR_QUERY(size_t, sizeWithoutDebug)
  SANDBOXIR_QUERY(const DataLayout &, getDataLayout)
  Module *getModule() const {
    return getContext().getModule(getLLVM()->getModule());
  }
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  SANDBOXIR_QUERY(unsigned, getNumber)
#endif
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_BASICBLOCK_H
