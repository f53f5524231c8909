//===- Instruction.h - The base class of instructions ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_INSTRUCTION_H
#define SANDBOXIR_INSTRUCTION_H

#include "sandboxir/BasicBlock.h"
#include "sandboxir/User.h"

#include "llvm/IR/FMF.h"
#include "llvm/IR/Instruction.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Where a new instruction goes.
class InsertPosition {
public:
  InsertPosition(BBIterator Before) : Before(Before) {}
  inline InsertPosition(Instruction *Before);
  inline InsertPosition(BasicBlock *AtEnd);

  const BBIterator &getIterator() const { return Before; }
  BasicBlock *getBasicBlock() const { return Before.getNodeParent(); }
  operator BBIterator() const { return Before; }
  Instruction &operator*() const { return *Before; }

private:
  BBIterator Before;
};

namespace detail {

[[noreturn]] void reportBadPosition(const Context &Ctx, const BBIterator &It);

/// LLVM's form of a position, which must be in a live block of \p Ctx.
inline llvm::BasicBlock::iterator unwrap(const Context &Ctx,
                                         const InsertPosition &Where) {
  const BBIterator &It = Where.getIterator();
  if (LLVM_UNLIKELY(It.getContext() != &Ctx || !It.getLLVM().getNodeParent() ||
                    !It.getLLVM().getNodeParent()->getParent()))
    reportBadPosition(Ctx, It);
  return It.getLLVM();
}

} // namespace detail

/// An instruction. The subclasses are in Instructions.h.
class Instruction : public User {
public:
  SANDBOXIR_GET_LLVM(Instruction)
  static bool classof(const Value *V) {
    return V->getSubclassID() >= ClassID::Opaque;
  }

  /// Apart from Opaque, these have the values of LLVM's opcodes.
  enum class Opcode : unsigned {
    Opaque = 0,
#define SANDBOXIR_OPCODE(OP, ID) OP = llvm::Instruction::OP,
#include "sandboxir/Values.def"
  };

  Opcode getOpcode() const {
    return getSubclassID() == ClassID::Opaque
               ? Opcode::Opaque
               : static_cast<Opcode>(getEvenIfErased()->getOpcode());
  }
  static const char *getOpcodeName(Opcode Op);
  const char *getOpcodeName() const { return getOpcodeName(getOpcode()); }
  friend raw_ostream &operator<<(raw_ostream &OS, Opcode Op) {
    return OS << getOpcodeName(Op);
  }
  unsigned getNumOfIRInstrs() const { return 1; }

  /// \name Position
  /// Debug records move as they do in LLVM.
  /// @{
  /// Null if the instruction is in no block.
  BasicBlock *getParent() const {
    return getContext().wrap(getEvenIfErased()->getParent());
  }
  Function *getFunction() const;
  Module *getModule() const;
  const DataLayout &getDataLayout() const;
  BBIterator getIterator() const {
    return {getLLVM()->getIterator(), getContext()};
  }
  /// Null at the block's end or start.
  Instruction *getNextNode() const {
    return getContext().wrap(getInserted()->getNextNode());
  }
  Instruction *getPrevNode() const {
    return getContext().wrap(getInserted()->getPrevNode());
  }
  /// Both must be in one block. Edits keep the block's numbering valid.
  bool comesBefore(const Instruction *Other) const;
  /// The first place where the result can be used, if there is a single one.
  std::optional<BBIterator> getInsertionPointAfterDef() const;
  bool isUsedOutsideOfBlock(const BasicBlock *BB) const {
    return getLLVM()->isUsedOutsideOfBlock(detail::unwrap(getContext(), BB));
  }

  /// These need an instruction that is in no block.
  void insertInto(BasicBlock *BB, const BBIterator &Where);
  void insertBefore(InsertPosition Where);
  void insertAfter(Instruction *Other);
  /// These need an instruction that is in a block.
  void moveBefore(BasicBlock &BB, const BBIterator &Where);
  void moveBefore(InsertPosition Where) {
    getJournal().move(getInserted(), detail::unwrap(getContext(), Where),
                      /*WithDebugRecords=*/false);
  }
  void moveAfter(Instruction *Other);
  /// Takes along the debug records that precede the instruction.
  void moveBeforePreserving(InsertPosition Where);
  void moveAfterPreserving(Instruction *Other);
  /// As in LLVM, the caller must insert or erase the instruction later.
  void removeFromParent();
  /// The instruction may have no user but itself, and need not be in a block.
  /// It is freed at the outermost accept.
  void eraseFromParent();
  /// A copy with no name, in no block.
  Instruction *clone() const;
  /// @}

  /// \name Successors of a terminator
  /// @{
  unsigned getNumSuccessors() const;
  BasicBlock *getSuccessor(unsigned Index) const;
  void setSuccessor(unsigned Index, BasicBlock *BB);
  void replaceSuccessorWith(BasicBlock *Old, BasicBlock *New);
  /// @}

  SANDBOXIR_QUERY(bool, isTerminator)
  SANDBOXIR_QUERY(bool, isUnaryOp)
  SANDBOXIR_QUERY(bool, isBinaryOp)
  SANDBOXIR_QUERY(bool, isIntDivRem)
  SANDBOXIR_QUERY(bool, isShift)
  SANDBOXIR_QUERY(bool, isLogicalShift)
  SANDBOXIR_QUERY(bool, isArithmeticShift)
  SANDBOXIR_QUERY(bool, isBitwiseLogicOp)
  SANDBOXIR_QUERY(bool, isCast)
  SANDBOXIR_QUERY(bool, isEHPad)
  SANDBOXIR_QUERY(bool, isFuncletPad)
  SANDBOXIR_QUERY(bool, isSpecialTerminator)
  SANDBOXIR_QUERY(bool, isOnlyUserOfAnyOperand)
  SANDBOXIR_QUERY(bool, isAssociative)
  SANDBOXIR_QUERY(bool, isCommutative)
  SANDBOXIR_QUERY(bool, isIdempotent)
  SANDBOXIR_QUERY(bool, isNilpotent)
  SANDBOXIR_QUERY(bool, mayWriteToMemory)
  SANDBOXIR_QUERY(bool, mayReadFromMemory)
  SANDBOXIR_QUERY(bool, mayReadOrWriteMemory)
  SANDBOXIR_QUERY(bool, mayHaveSideEffects)
  SANDBOXIR_QUERY(bool, willReturn)
  SANDBOXIR_QUERY(bool, isAtomic)
  SANDBOXIR_QUERY(bool, isVolatile)
  SANDBOXIR_QUERY(bool, isFenceLike)
  SANDBOXIR_QUERY(bool, hasPoisonGeneratingFlags)
  SANDBOXIR_QUERY(bool, hasMetadata)
  SANDBOXIR_QUERY(bool, hasMetadataOtherThanDebugLoc)
  SANDBOXIR_QUERY(bool, isSafeToRemove)
  SANDBOXIR_QUERY(bool, isLifetimeStartOrEnd)
  SANDBOXIR_QUERY(bool, isLaunderOrStripInvariantGroup)
  SANDBOXIR_QUERY(bool, isDebugOrPseudoInst)
#if SANDBOXIR_HAS_RECENT_METHODS
  SANDBOXIR_QUERY(bool, isFPDivRem)
  SANDBOXIR_QUERY(bool, hasNonDebugLocLoopMetadata)
  SANDBOXIR_QUERY(bool, hasUBImplyingAttrs)
  SANDBOXIR_QUERY1(bool, isCommutableOperand, unsigned)
#endif
  bool hasAtomicLoad() const {
    return isAtomic() && getLLVM()->hasAtomicLoad();
  }
  bool hasAtomicStore() const {
    return isAtomic() && getLLVM()->hasAtomicStore();
  }
  bool mayThrow(bool IncludePhaseOneUnwind = false) const {
    return getLLVM()->mayThrow(IncludePhaseOneUnwind);
  }
  /// Null if the instruction accesses no memory.
  SANDBOXIR_TYPE_QUERY(Type, getAccessType)

  /// As in LLVM, further edits must make the operands and users fit. Neither
  /// the old type nor the new one may be void.
  void mutateType(Type *Ty);

  /// \name Comparing instructions
  /// @{
  bool isIdenticalTo(const Instruction *Other) const {
    return getLLVM()->isIdenticalTo(detail::unwrap(getContext(), Other));
  }
  bool isIdenticalToWhenDefined(const Instruction *Other) const {
    return getLLVM()->isIdenticalToWhenDefined(
        detail::unwrap(getContext(), Other));
  }
  /// \p Flags are llvm::Instruction::OperationEquivalenceFlags.
  bool isSameOperationAs(const Instruction *Other, unsigned Flags = 0) const {
    return getLLVM()->isSameOperationAs(detail::unwrap(getContext(), Other),
                                        Flags);
  }
  /// False if the opcodes differ.
  bool hasSameSpecialState(const Instruction *Other,
                           bool IgnoreAlignment = false) const;
  /// @}

  /// \name Flags
  /// A flag that an instruction cannot have reads as false, and is an error to
  /// set.
  /// @{
  bool hasNoUnsignedWrap() const;
  bool hasNoSignedWrap() const;
  bool isExact() const;
  void setHasNoUnsignedWrap(bool B = true);
  void setHasNoSignedWrap(bool B = true);
  void setIsExact(bool B = true);
  bool hasNonNeg() const;
  void setNonNeg(bool B = true);

  FastMathFlags getFastMathFlags() const;
  bool isFast() const { return getFastMathFlags().isFast(); }
  bool hasAllowReassoc() const { return getFastMathFlags().allowReassoc(); }
  bool hasNoNaNs() const { return getFastMathFlags().noNaNs(); }
  bool hasNoInfs() const { return getFastMathFlags().noInfs(); }
  bool hasNoSignedZeros() const { return getFastMathFlags().noSignedZeros(); }
  bool hasAllowReciprocal() const {
    return getFastMathFlags().allowReciprocal();
  }
  bool hasAllowContract() const { return getFastMathFlags().allowContract(); }
  bool hasApproxFunc() const { return getFastMathFlags().approxFunc(); }
  void setFast(bool B);
  void setHasAllowReassoc(bool B);
  void setHasNoNaNs(bool B);
  void setHasNoInfs(bool B);
  void setHasNoSignedZeros(bool B);
  void setHasAllowReciprocal(bool B);
  void setHasAllowContract(bool B);
  void setHasApproxFunc(bool B);
  /// Adds \p FMF to the flags that are set.
  void setFastMathFlags(FastMathFlags FMF);
  /// Replaces the flags with \p FMF.
  void copyFastMathFlags(FastMathFlags FMF);

  /// Copies the flags that this instruction and \p From can both have.
  void copyIRFlags(const Value *From, bool IncludeWrapFlags = true);
  /// Intersects the flags with those of \p Other.
  void andIRFlags(const Value *Other);
  void dropPoisonGeneratingFlags();
  /// @}

  /// \name Metadata
  /// @{
  SANDBOXIR_QUERY1(bool, hasMetadata, unsigned)
  SANDBOXIR_QUERY1(MDNode *, getMetadata, unsigned)
  SANDBOXIR_QUERY1(MDNode *, getMetadata, StringRef)
  /// Null removes it.
  void setMetadata(unsigned Kind, MDNode *Node);
  void setMetadata(StringRef Kind, MDNode *Node);
  /// Copies the listed kinds, or with none listed all, the location included.
  void copyMetadata(const Instruction &From, ArrayRef<unsigned> Kinds = {});
  /// Keeps only the metadata that is true of \p Other as well, so that this
  /// instruction can replace it. The location is left alone.
  void mergeMetadata(const Instruction &Other);
  /// Removes all but the listed kinds and debug information.
  void dropUnknownNonDebugMetadata(ArrayRef<unsigned> Known = {});
  void eraseMetadataIf(function_ref<bool(unsigned, MDNode *)> ShouldErase);
  using AttachmentList = SmallVectorImpl<std::pair<unsigned, MDNode *>>;
  SANDBOXIR_QUERY1(void, getAllMetadata, AttachmentList &)
  SANDBOXIR_QUERY1(void, getAllMetadataOtherThanDebugLoc, AttachmentList &)
  SANDBOXIR_QUERY(AAMDNodes, getAAMetadata)
  SANDBOXIR_METADATA_EDIT(setAAMetadata, (const AAMDNodes &Nodes), (Nodes))
  SANDBOXIR_METADATA_EDIT(addAnnotationMetadata, (StringRef Text), (Text))
  SANDBOXIR_METADATA_EDIT(addAnnotationMetadata,
                          (const SmallVector<StringRef> &Texts), (Texts))
  SANDBOXIR_METADATA_EDIT(setNoSanitizeMetadata, (), ())
  SANDBOXIR_METADATA_EDIT(swapProfMetadata, (), ())
  bool extractProfTotalWeight(uint64_t &Total) const;

  const DebugLoc &getDebugLoc() const { return getLLVM()->getDebugLoc(); }
  void setDebugLoc(const DebugLoc &Loc);
  /// Takes a location that covers both \p A and \p B.
  void applyMergedLocation(const DebugLoc &A, const DebugLoc &B);
  SANDBOXIR_QUERY(const DebugLoc &, getStableDebugLoc)
  /// Calls keep a location with line 0, as in LLVM.
  void dropLocation() {
    annotate([&] { getInserted()->dropLocation(); });
  }
  void updateLocationAfterHoist() { dropLocation(); }
  /// @}

  /// \name Debug records
  /// DebugRecords.h has the other edits.
  /// @{
  SANDBOXIR_QUERY(bool, hasDbgRecords)
  auto getDbgRecordRange() const { return getLLVM()->getDbgRecordRange(); }
  void dropDbgRecords();
  /// @}

  /// \name Metadata and attributes that imply poison or undefined behaviour
  /// @{
  SANDBOXIR_QUERY(bool, hasPoisonGeneratingMetadata)
  SANDBOXIR_QUERY(bool, hasPoisonGeneratingReturnAttributes)
  SANDBOXIR_QUERY(bool, hasPoisonGeneratingAnnotations)
  SANDBOXIR_METADATA_EDIT(dropPoisonGeneratingMetadata, (), ())
  SANDBOXIR_METADATA_EDIT(dropPoisonGeneratingReturnAttributes, (), ())
  SANDBOXIR_METADATA_EDIT(dropUBImplyingAttrsAndMetadata, (), ())
  void dropUBImplyingAttrsAndUnknownMetadata(ArrayRef<unsigned> Known = {}) {
    annotate([&] { getLLVM()->dropUBImplyingAttrsAndUnknownMetadata(Known); });
  }
  /// The flags, the metadata and the attributes.
  void dropPoisonGeneratingAnnotations();
  /// @}

protected:
  /// Tracks \p Edit, which changes metadata other than !DIAssignID, or a call's
  /// attributes, through LLVM's own API, and nothing else.
  void annotate(function_ref<void()> Edit);

  /// Tracks the creation of \p New, and inserts it at \p Where, a result of
  /// detail::unwrap(). It gets the debug location of the next instruction.
  static Instruction *insertNew(llvm::Instruction *New,
                                llvm::BasicBlock::iterator Where, Context &Ctx,
                                const Twine &Name);

private:
  llvm::Instruction *getEvenIfErased() const {
    return static_cast<llvm::Instruction *>(getLLVMEvenIfErased());
  }
  llvm::Instruction *getInserted() const {
    if (LLVM_UNLIKELY(!getLLVM()->getParent()))
      reportMisuse("the instruction is in no block");
    return getEvenIfErased();
  }
};

InsertPosition::InsertPosition(Instruction *I) {
  if (LLVM_UNLIKELY(!I))
    detail::reportForeign(I);
  Before = I->getIterator();
}

InsertPosition::InsertPosition(BasicBlock *AtEnd) {
  if (LLVM_UNLIKELY(!AtEnd))
    detail::reportForeign(AtEnd);
  Before = AtEnd->end();
}

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_INSTRUCTION_H
