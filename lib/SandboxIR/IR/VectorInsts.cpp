//===- VectorInsts.cpp - Operations on vectors and aggregates -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/VectorInsts.h"
#include "Validation.h"
#include "sandboxir/AggregateInsts.h"
#include "sandboxir/IRBuilderScope.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::emit;
using detail::getContextOf;
using detail::require;
using detail::unwrap;

bool ExtractElementInst::isValidOperands(const Value *Vector,
                                         const Value *Index) {
  Context &Ctx = getContextOf(Vector);
  return llvm::ExtractElementInst::isValidOperands(Vector->getLLVM(),
                                                   unwrap(Ctx, Index));
}

Value *ExtractElementInst::create(Value *Vector, Value *Index,
                                  InsertPosition Pos, Context &Ctx,
                                  const Twine &Name) {
  llvm::Value *V = unwrap(Ctx, Vector);
  require(isValidOperands(Vector, Index),
          "extractelement needs a vector and an integer");
  return emit(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateExtractElement(V, Index->getLLVM(), Name);
  });
}

bool InsertElementInst::isValidOperands(const Value *Vector,
                                        const Value *Element,
                                        const Value *Index) {
  Context &Ctx = getContextOf(Vector);
  return llvm::InsertElementInst::isValidOperands(
      Vector->getLLVM(), unwrap(Ctx, Element), unwrap(Ctx, Index));
}

Value *InsertElementInst::create(Value *Vector, Value *Element, Value *Index,
                                 InsertPosition Pos, Context &Ctx,
                                 const Twine &Name) {
  llvm::Value *V = unwrap(Ctx, Vector);
  require(isValidOperands(Vector, Element, Index),
          "insertelement needs a vector, an element of it and an integer");
  return emit(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateInsertElement(V, Element->getLLVM(), Index->getLLVM(), Name);
  });
}

bool ShuffleVectorInst::isValidOperands(const Value *V1, const Value *V2,
                                        ArrayRef<int> Mask) {
  Context &Ctx = getContextOf(V1);
  // LLVM accepts an empty mask and negative lanes, and builds invalid IR.
  return !Mask.empty() && *min_element(Mask) >= PoisonMaskElem &&
         Shuffle::isValidOperands(V1->getLLVM(), unwrap(Ctx, V2), Mask);
}

bool ShuffleVectorInst::isValidOperands(const Value *V1, const Value *V2,
                                        const Value *Mask) {
  Context &Ctx = getContextOf(V1);
  return Shuffle::isValidOperands(V1->getLLVM(), unwrap(Ctx, V2),
                                  unwrap(Ctx, Mask));
}

static void checkShuffle(bool Valid) {
  require(Valid, "a shuffle needs two vectors of one type, and a mask that "
                 "picks their lanes");
}

Value *ShuffleVectorInst::create(Value *V1, Value *V2, ArrayRef<int> Mask,
                                 InsertPosition Pos, Context &Ctx,
                                 const Twine &Name) {
  llvm::Value *First = unwrap(Ctx, V1);
  checkShuffle(isValidOperands(V1, V2, Mask));
  return emit(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateShuffleVector(First, V2->getLLVM(), Mask, Name);
  });
}

Value *ShuffleVectorInst::create(Value *V1, Value *V2, Value *Mask,
                                 InsertPosition Pos, Context &Ctx,
                                 const Twine &Name) {
  checkShuffle(isValidOperands(V1, V2, Mask));
  SmallVector<int, 16> Lanes;
  getShuffleMask(cast<Constant>(Mask), Lanes);
  return create(V1, V2, Lanes, Pos, Ctx, Name);
}

void ShuffleVectorInst::setShuffleMask(ArrayRef<int> New) {
  require(New.size() == getShuffleMask().size(),
          "a new mask must be as long as the old one");
  checkShuffle(isValidOperands(getOperand(0), getOperand(1), New));
  // The constant form of a mask is uniqued and never freed, so it fits a
  // record.
  detail::FieldFlip Flip = [](void *Subject, unsigned, uint64_t &Bits) {
    auto *I = cast<Shuffle>(static_cast<llvm::Value *>(Subject));
    SmallVector<int, 16> Lanes;
    Shuffle::getShuffleMask(
        detail::exchangeBits(Bits, I->getShuffleMaskForBitcode()), Lanes);
    I->setShuffleMask(Lanes);
  };
  getJournal().setField(getLLVM(), Flip, 0,
                        detail::toBits(Shuffle::convertShuffleMaskForBitcode(
                            New, getLLVM()->getType())));
}

void ShuffleVectorInst::commute() {
  auto *Source = dyn_cast<FixedVectorType>(getOperand(0)->getType());
  require(Source, "a shuffle of scalable vectors cannot be commuted");
  SmallVector<int, 16> Mask(getShuffleMask());
  commuteShuffleMask(Mask, Source->getNumElements());
  detail::Journal::Edit Whole(getJournal());
  setShuffleMask(Mask);
  swapOperandsInternal(0, 1);
}

const llvm::Constant *ShuffleVectorInst::unwrapMask(const Constant *Mask) {
  const llvm::Constant *C = unwrap(getContextOf(Mask), Mask);
  require(C->getType()->isVectorTy() && C->getType()->isIntOrIntVectorTy(32) &&
              !C->containsConstantExpression() && !isa<llvm::ConstantExpr>(C),
          "a mask must be a vector of plain i32 constants");
  return C;
}

void ShuffleVectorInst::getShuffleMask(const Constant *Mask,
                                       SmallVectorImpl<int> &Lanes) {
  Shuffle::getShuffleMask(unwrapMask(Mask), Lanes);
}

Constant *ShuffleVectorInst::convertShuffleMaskForBitcode(ArrayRef<int> Mask,
                                                          Type *ResultTy) {
  Context &Ctx = getContextOf(ResultTy);
  require(!Mask.empty(), "a mask needs at least one lane");
  return Ctx.wrap(
      Shuffle::convertShuffleMaskForBitcode(Mask, ResultTy->getLLVM()));
}

Type *ExtractValueInst::getIndexedType(Type *Aggregate,
                                       ArrayRef<unsigned> Indices) {
  Context &Ctx = getContextOf(Aggregate);
  return Ctx.getType(
      llvm::ExtractValueInst::getIndexedType(Aggregate->getLLVM(), Indices));
}

static llvm::Type *getMemberType(llvm::Value *Aggregate,
                                 ArrayRef<unsigned> Indices) {
  llvm::Type *Member =
      llvm::ExtractValueInst::getIndexedType(Aggregate->getType(), Indices);
  require(Member && !Indices.empty(),
          "the indices name no member of the aggregate");
  return Member;
}

Value *ExtractValueInst::create(Value *Aggregate, ArrayRef<unsigned> Indices,
                                InsertPosition Pos, Context &Ctx,
                                const Twine &Name) {
  llvm::Value *Whole = unwrap(Ctx, Aggregate);
  getMemberType(Whole, Indices);
  return emit(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateExtractValue(Whole, Indices, Name);
  });
}

Value *InsertValueInst::create(Value *Aggregate, Value *Member,
                               ArrayRef<unsigned> Indices, InsertPosition Pos,
                               Context &Ctx, const Twine &Name) {
  llvm::Value *Whole = unwrap(Ctx, Aggregate), *Part = unwrap(Ctx, Member);
  require(getMemberType(Whole, Indices) == Part->getType(),
          "the value does not have the member's type");
  return emit(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateInsertValue(Whole, Part, Indices, Name);
  });
}

} // namespace v1
} // namespace llvm::sandboxir
