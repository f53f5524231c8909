//===- AggregateConstants.cpp - Constant arrays, structs, vectors ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/AggregateConstants.h"
#include "Validation.h"
#include "sandboxir/ScalarConstants.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::checkIndex;
using detail::getContextOf;
using detail::require;
using detail::unwrapType;

static Context &getContextOfFirst(ArrayRef<Constant *> Elements) {
  require(!Elements.empty(), "at least one element is needed");
  return getContextOf(Elements.front());
}

/// Checks \p Elements against \p Ty, and wraps what \p Make builds from them,
/// so that a revert frees it if it is new.
template <typename TypeT, typename MakeT>
static Constant *makeAggregate(TypeT *Ty, ArrayRef<Constant *> Elements,
                               MakeT Make) {
  Context &Ctx = getContextOf(Ty);
  auto Parts = detail::unwrapAll(Ctx, Elements);
  require(Parts.size() == Ty->getNumElements(),
          "the number of elements is not that of the type");
  for (auto [Index, Part] : enumerate(Parts))
    require(Part->getType() ==
                llvm::GetElementPtrInst::getTypeAtIndex(Ty->getLLVM(), Index),
            "an element does not have the type of its place");
  SmallVector<llvm::Value *, 8> Inputs(Parts.begin(), Parts.end());
  return Ctx.wrapAs<Constant>(detail::getJournal(Ctx).makeConstant(
      Inputs, [&] { return Make(Parts); }));
}

Constant *ConstantArray::get(ArrayType *Ty, ArrayRef<Constant *> Elements) {
  return makeAggregate(Ty, Elements, [&](ArrayRef<llvm::Constant *> Parts) {
    return llvm::ConstantArray::get(Ty->getLLVM(), Parts);
  });
}

Constant *ConstantStruct::get(StructType *Ty, ArrayRef<Constant *> Elements) {
  return makeAggregate(Ty, Elements, [&](ArrayRef<llvm::Constant *> Parts) {
    return llvm::ConstantStruct::get(Ty->getLLVM(), Parts);
  });
}

StructType *ConstantStruct::getTypeForElements(Context &Ctx,
                                               ArrayRef<Constant *> Elements,
                                               bool Packed) {
  SmallVector<Type *> Types;
  for (llvm::Constant *Part : detail::unwrapAll(Ctx, Elements))
    Types.push_back(Ctx.getType(Part->getType()));
  return StructType::get(Ctx, Types, Packed);
}

StructType *ConstantStruct::getTypeForElements(ArrayRef<Constant *> Elements,
                                               bool Packed) {
  return getTypeForElements(getContextOfFirst(Elements), Elements, Packed);
}

Constant *ConstantVector::get(ArrayRef<Constant *> Elements) {
  getContextOfFirst(Elements);
  return makeAggregate(
      FixedVectorType::get(Elements.front()->getType(), Elements.size()),
      Elements, llvm::ConstantVector::get);
}

Constant *ConstantVector::getSplat(ElementCount Count, Constant *Element) {
  Context &Ctx = getContextOf(Element);
  VectorType::get(Element->getType(), Count); // Checks both arguments.
  llvm::Constant *Part = Element->getLLVM();
  return Ctx.wrapAs<Constant>(detail::getJournal(Ctx).makeConstant(
      {Part}, [&] { return llvm::ConstantVector::getSplat(Count, Part); }));
}

ConstantAggregateZero *ConstantAggregateZero::get(Type *Ty) {
  require(unwrapType(Ty)->isAggregateType() || Ty->isVectorTy(),
          "zeroinitializer needs a structure, an array or a vector");
  return Ty->getContext().wrapAs<ConstantAggregateZero>(
      llvm::ConstantAggregateZero::get(Ty->getLLVM()));
}

static Type *getSequentialElementType(Type *Ty) {
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return Array->getElementType();
  require(Ty->isVectorTy(), "the constant is neither an array nor a vector");
  return Ty->getScalarType();
}

static Type *getStructElementType(Type *Ty, unsigned Index) {
  require(Ty->isStructTy(), "the constant is not a structure");
  return cast<StructType>(Ty)->getElementType(Index);
}

static unsigned getFieldNumber(Constant *Index) {
  auto *Number = dyn_cast_or_null<ConstantInt>(Index);
  require(Number, "the index of a field must be an integer");
  return Number->getLimitedValue(~0U);
}

// The element getters of zeroinitializer, undef and poison.
#define UNIFORM_ELEMENTS(Class, Element, Make)                                 \
  Element *Class::getSequentialElement() const {                               \
    return Make(getSequentialElementType(getType()));                          \
  }                                                                            \
  Element *Class::getStructElement(unsigned Index) const {                     \
    return Make(getStructElementType(getType(), Index));                       \
  }                                                                            \
  Element *Class::getElementValue(unsigned Index) const {                      \
    return getType()->isStructTy() ? getStructElement(Index)                   \
                                   : getSequentialElement();                   \
  }                                                                            \
  Element *Class::getElementValue(Constant *Index) const {                     \
    return getType()->isStructTy() ? getStructElement(getFieldNumber(Index))   \
                                   : getSequentialElement();                   \
  }
UNIFORM_ELEMENTS(ConstantAggregateZero, Constant, Constant::getNullValue)
UNIFORM_ELEMENTS(UndefValue, UndefValue, UndefValue::get)
UNIFORM_ELEMENTS(PoisonValue, PoisonValue, PoisonValue::get)
#undef UNIFORM_ELEMENTS

unsigned UndefValue::getNumElements() const {
  require(getType()->isAggregateType() || isa<FixedVectorType>(getType()),
          "the constant has no fixed number of elements");
  return getLLVM()->getNumElements();
}

bool ConstantDataSequential::isElementTypeCompatible(Type *Ty) {
  return llvm::ConstantDataSequential::isElementTypeCompatible(unwrapType(Ty));
}

#define ELEMENT_READER(Result, Name, HasType)                                  \
  Result ConstantDataSequential::Name(unsigned Index) const {                  \
    checkIndex(#Name, Index, getNumElements());                                \
    require(getElementType()->HasType(),                                       \
            #Name ": the elements have another type");                         \
    return getLLVM()->Name(Index);                                             \
  }
ELEMENT_READER(uint64_t, getElementAsInteger, isIntegerTy)
ELEMENT_READER(APInt, getElementAsAPInt, isIntegerTy)
ELEMENT_READER(APFloat, getElementAsAPFloat, isFloatingPointTy)
ELEMENT_READER(float, getElementAsFloat, isFloatTy)
ELEMENT_READER(double, getElementAsDouble, isDoubleTy)
#undef ELEMENT_READER

StringRef ConstantDataSequential::getAsString() const {
  require(isString(), "the constant is not a string");
  return getLLVM()->getAsString();
}

StringRef ConstantDataSequential::getAsCString() const {
  require(isCString(), "the constant is not a C string");
  return getLLVM()->getAsCString();
}

static void checkRawData(StringRef Data, uint64_t NumElements, Type *Ty) {
  require(ConstantDataSequential::isElementTypeCompatible(Ty),
          "raw data cannot have this element type");
  unsigned Size = Ty->getScalarSizeInBits() / 8;
  require(Data.size() % Size == 0 && Data.size() / Size == NumElements,
          "the data is not as long as the elements");
}

Constant *ConstantDataArray::getRaw(StringRef Data, uint64_t NumElements,
                                    Type *ElementType) {
  checkRawData(Data, NumElements, ElementType);
  return ElementType->getContext().wrap(llvm::ConstantDataArray::getRaw(
      Data, NumElements, ElementType->getLLVM()));
}

Constant *ConstantDataVector::getRaw(StringRef Data, uint64_t NumElements,
                                     Type *ElementType) {
  checkRawData(Data, NumElements, ElementType);
  require(NumElements != 0, "a vector needs at least one element");
  return ElementType->getContext().wrap(llvm::ConstantDataVector::getRaw(
      Data, NumElements, ElementType->getLLVM()));
}

template <typename T> static StringRef asBytes(ArrayRef<T> Elements) {
  return {reinterpret_cast<const char *>(Elements.data()),
          Elements.size() * sizeof(T)};
}

#define FROM_FP_BITS(Class, Word)                                              \
  Constant *Class::getFP(Type *ElementType, ArrayRef<Word> Bits) {             \
    require(unwrapType(ElementType)->isFloatingPointTy(),                      \
            "getFP needs a floating-point type");                              \
    return getRaw(asBytes(Bits), Bits.size(), ElementType);                    \
  }
FROM_FP_BITS(ConstantDataArray, uint16_t)
FROM_FP_BITS(ConstantDataArray, uint32_t)
FROM_FP_BITS(ConstantDataArray, uint64_t)
FROM_FP_BITS(ConstantDataVector, uint16_t)
FROM_FP_BITS(ConstantDataVector, uint32_t)
FROM_FP_BITS(ConstantDataVector, uint64_t)
#undef FROM_FP_BITS

#define VECTOR_OF(Element, GetType)                                            \
  Constant *ConstantDataVector::get(Context &Ctx,                              \
                                    ArrayRef<Element> Elements) {              \
    return getRaw(asBytes(Elements), Elements.size(), Type::GetType(Ctx));     \
  }
VECTOR_OF(uint8_t, getInt8Ty)
VECTOR_OF(uint16_t, getInt16Ty)
VECTOR_OF(uint32_t, getInt32Ty)
VECTOR_OF(uint64_t, getInt64Ty)
VECTOR_OF(float, getFloatTy)
VECTOR_OF(double, getDoubleTy)
#undef VECTOR_OF

Constant *ConstantDataArray::getString(Context &Ctx, StringRef Text,
                                       bool AddNull) {
  return Ctx.wrap(
      llvm::ConstantDataArray::getString(Ctx.getLLVMContext(), Text, AddNull));
}

} // namespace v1
} // namespace llvm::sandboxir
