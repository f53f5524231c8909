//===- VectorInsts.h - Operations on the lanes of vectors -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORINSTS_H
#define SANDBOXIR_VECTORINSTS_H

#include "sandboxir/Constant.h"
#include "sandboxir/Instruction.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// `extractelement`.
class ExtractElementInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(ExtractElementInst, ExtractElement)
  static Value *create(Value *Vector, Value *Index, InsertPosition Pos,
                       Context &Ctx, const Twine &Name = "");
  static bool isValidOperands(const Value *Vector, const Value *Index);
  SANDBOXIR_VALUE_QUERY(Value, getVectorOperand)
  SANDBOXIR_VALUE_QUERY(Value, getIndexOperand)
  SANDBOXIR_TYPE_QUERY(VectorType, getVectorOperandType)
};

/// `insertelement`.
class InsertElementInst : public Instruction {
public:
  SANDBOXIR_VIEW_WITH_ID(InsertElementInst, InsertElement)
  static Value *create(Value *Vector, Value *Element, Value *Index,
                       InsertPosition Pos, Context &Ctx,
                       const Twine &Name = "");
  static bool isValidOperands(const Value *Vector, const Value *Element,
                              const Value *Index);
};

/// `shufflevector`. Its mask is a field, not an operand.
class ShuffleVectorInst : public Instruction {
  using Shuffle = llvm::ShuffleVectorInst;

public:
  SANDBOXIR_VIEW_WITH_ID(ShuffleVectorInst, ShuffleVector)
  static Value *create(Value *V1, Value *V2, ArrayRef<int> Mask,
                       InsertPosition Pos, Context &Ctx,
                       const Twine &Name = "");
  static Value *create(Value *V1, Value *V2, Value *Mask, InsertPosition Pos,
                       Context &Ctx, const Twine &Name = "");
  static bool isValidOperands(const Value *V1, const Value *V2,
                              ArrayRef<int> Mask);
  static bool isValidOperands(const Value *V1, const Value *V2,
                              const Value *Mask);
  SANDBOXIR_TYPE_QUERY(VectorType, getType)

  /// A new mask must be as long as the old one.
  SANDBOXIR_CHECKED_FIELD(ArrayRef<int>, getShuffleMask, setShuffleMask)
  SANDBOXIR_QUERY1(void, getShuffleMask, SmallVectorImpl<int> &)
  int getMaskValue(unsigned Lane) const {
    detail::checkIndex("getMaskValue", Lane, getShuffleMask().size());
    return getLLVM()->getMaskValue(Lane);
  }
  SANDBOXIR_VALUE_QUERY(Constant, getShuffleMaskForBitcode)
  /// Swaps the operands, and adjusts the mask so the result stays the same.
  void commute();

  /// \name Kinds of shuffle
  /// @{
  SANDBOXIR_QUERY(bool, changesLength)
  SANDBOXIR_QUERY(bool, increasesLength)
  SANDBOXIR_QUERY(bool, isSingleSource)
  SANDBOXIR_QUERY(bool, isIdentity)
  SANDBOXIR_QUERY(bool, isIdentityWithPadding)
  SANDBOXIR_QUERY(bool, isIdentityWithExtract)
  SANDBOXIR_QUERY(bool, isConcat)
  SANDBOXIR_QUERY(bool, isSelect)
  SANDBOXIR_QUERY(bool, isReverse)
  SANDBOXIR_QUERY(bool, isZeroEltSplat)
  SANDBOXIR_QUERY(bool, isTranspose)
  SANDBOXIR_QUERY1(bool, isSplice, /*Index*/ int &)
  SANDBOXIR_QUERY1(bool, isExtractSubvectorMask, /*Index*/ int &)
  SANDBOXIR_QUERY1(bool, isOneUseSingleSourceMask, /*VF*/ int)
  SANDBOXIR_QUERY1(bool, isInterleave, /*Factor*/ unsigned)
  bool isInsertSubvectorMask(int &NumSubElts, int &Index) const {
    return getLLVM()->isInsertSubvectorMask(NumSubElts, Index);
  }
  bool isReplicationMask(int &Factor, int &VF) const {
    return getLLVM()->isReplicationMask(Factor, VF);
  }
  /// @}

  /// \name Static operations on masks
  /// @{
  static void getShuffleMask(const Constant *Mask, SmallVectorImpl<int> &Lanes);
  static Constant *convertShuffleMaskForBitcode(ArrayRef<int> Mask,
                                                Type *ResultTy);
  static void commuteShuffleMask(MutableArrayRef<int> Mask,
                                 unsigned NumSrcElts) {
    Shuffle::commuteShuffleMask(Mask, NumSrcElts);
  }

// Defines a predicate of a mask, both as an array and as a constant.
#define SANDBOXIR_LIST(...) __VA_ARGS__
#define SANDBOXIR_MASK_TEST(Name, Arguments, ...)                              \
  static bool Name(ArrayRef<int> Mask, __VA_ARGS__) {                          \
    return Shuffle::Name(Mask, SANDBOXIR_LIST Arguments);                      \
  }                                                                            \
  static bool Name(const Constant *Mask, __VA_ARGS__) {                        \
    return Shuffle::Name(unwrapMask(Mask), SANDBOXIR_LIST Arguments);          \
  }
  SANDBOXIR_MASK_TEST(isSingleSourceMask, (NumSrcElts), int NumSrcElts)
  SANDBOXIR_MASK_TEST(isIdentityMask, (NumSrcElts), int NumSrcElts)
  SANDBOXIR_MASK_TEST(isSelectMask, (NumSrcElts), int NumSrcElts)
  SANDBOXIR_MASK_TEST(isReverseMask, (NumSrcElts), int NumSrcElts)
  SANDBOXIR_MASK_TEST(isZeroEltSplatMask, (NumSrcElts), int NumSrcElts)
  SANDBOXIR_MASK_TEST(isTransposeMask, (NumSrcElts), int NumSrcElts)
  SANDBOXIR_MASK_TEST(isSpliceMask, (NumSrcElts, Index), int NumSrcElts,
                      int &Index)
  SANDBOXIR_MASK_TEST(isExtractSubvectorMask, (NumSrcElts, Index),
                      int NumSrcElts, int &Index)
  SANDBOXIR_MASK_TEST(isInsertSubvectorMask, (NumSrcElts, NumSubElts, Index),
                      int NumSrcElts, int &NumSubElts, int &Index)
  SANDBOXIR_MASK_TEST(isReplicationMask, (Factor, VF), int &Factor, int &VF)
#undef SANDBOXIR_MASK_TEST
#undef SANDBOXIR_LIST

  static bool isOneUseSingleSourceMask(ArrayRef<int> Mask, int VF) {
    return Shuffle::isOneUseSingleSourceMask(Mask, VF);
  }
  static bool isInterleaveMask(ArrayRef<int> Mask, unsigned Factor,
                               unsigned NumInputElts,
                               SmallVectorImpl<unsigned> &StartIndexes) {
    return Shuffle::isInterleaveMask(Mask, Factor, NumInputElts, StartIndexes);
  }
  static bool isInterleaveMask(ArrayRef<int> Mask, unsigned Factor,
                               unsigned NumInputElts) {
    return Shuffle::isInterleaveMask(Mask, Factor, NumInputElts);
  }
  static bool isDeInterleaveMaskOfFactor(ArrayRef<int> Mask, unsigned Factor,
                                         unsigned &Index) {
    return Shuffle::isDeInterleaveMaskOfFactor(Mask, Factor, Index);
  }
  static bool isDeInterleaveMaskOfFactor(ArrayRef<int> Mask, unsigned Factor) {
    return Shuffle::isDeInterleaveMaskOfFactor(Mask, Factor);
  }
  static bool isBitRotateMask(ArrayRef<int> Mask, unsigned EltSizeInBits,
                              unsigned MinSubElts, unsigned MaxSubElts,
                              unsigned &NumSubElts, unsigned &RotateAmount) {
    return Shuffle::isBitRotateMask(Mask, EltSizeInBits, MinSubElts, MaxSubElts,
                                    NumSubElts, RotateAmount);
  }
  /// @}

private:
  static const llvm::Constant *unwrapMask(const Constant *Mask);
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORINSTS_H
