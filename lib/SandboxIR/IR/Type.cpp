//===- Type.cpp - Wrappers of types ---------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Type.h"
#include "Validation.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::require;
using detail::unwrapType;

static SmallVector<llvm::Type *> unwrapTypes(Context &Ctx,
                                             ArrayRef<Type *> Types) {
  SmallVector<llvm::Type *> Unwrapped;
  for (Type *Ty : Types)
    Unwrapped.push_back(unwrapType(Ctx, Ty));
  return Unwrapped;
}

#define PRIMITIVE(Class, Name)                                                 \
  Class *Type::Name(Context &Ctx) {                                            \
    return cast<Class>(Ctx.getType(llvm::Type::Name(Ctx.getLLVMContext())));   \
  }
PRIMITIVE(Type, getVoidTy)
PRIMITIVE(Type, getLabelTy)
PRIMITIVE(Type, getTokenTy)
PRIMITIVE(Type, getHalfTy)
PRIMITIVE(Type, getBFloatTy)
PRIMITIVE(Type, getFloatTy)
PRIMITIVE(Type, getDoubleTy)
PRIMITIVE(Type, getFP128Ty)
PRIMITIVE(IntegerType, getInt1Ty)
PRIMITIVE(IntegerType, getInt8Ty)
PRIMITIVE(IntegerType, getInt16Ty)
PRIMITIVE(IntegerType, getInt32Ty)
PRIMITIVE(IntegerType, getInt64Ty)
PRIMITIVE(Type, getX86_FP80Ty)
PRIMITIVE(Type, getPPC_FP128Ty)
PRIMITIVE(Type, getX86_AMXTy)
PRIMITIVE(Type, getMetadataTy)
PRIMITIVE(IntegerType, getInt128Ty)
#undef PRIMITIVE

IntegerType *Type::getIntNTy(Context &Ctx, unsigned NumBits) {
  return IntegerType::get(Ctx, NumBits);
}

bool Type::canLosslesslyBitCastTo(Type *Ty) const {
  return LLVMTy->canLosslesslyBitCastTo(unwrapType(Ty));
}

bool Type::isSized(SmallPtrSetImpl<Type *> *Visited) const {
  if (!Visited)
    return LLVMTy->isSized();
  SmallPtrSet<llvm::Type *, 8> LLVMVisited;
  for (Type *Ty : *Visited)
    LLVMVisited.insert(unwrapType(Ty));
  return LLVMTy->isSized(&LLVMVisited);
}

int Type::getFPMantissaWidth() const {
  require(isFPOrFPVectorTy(), "getFPMantissaWidth needs a floating-point type");
  return LLVMTy->getFPMantissaWidth();
}

const fltSemantics &Type::getFltSemantics() const {
  require(isFloatingPointTy(), "getFltSemantics needs a floating-point type");
  return LLVMTy->getFltSemantics();
}

unsigned Type::getIntegerBitWidth() const {
  require(isIntegerTy(), "getIntegerBitWidth needs an integer type");
  return LLVMTy->getIntegerBitWidth();
}

unsigned Type::getPointerAddressSpace() const {
  require(isPtrOrPtrVectorTy(), "getPointerAddressSpace needs a pointer type");
  return LLVMTy->getPointerAddressSpace();
}

Type *Type::getScalarType() const {
  return Ctx->getType(LLVMTy->getScalarType());
}

Type *Type::getWithNewType(Type *ElementType) const {
  if (const auto *Vector = dyn_cast<VectorType>(this))
    return VectorType::get(ElementType, Vector);
  return ElementType;
}

Type *Type::getWithNewBitWidth(unsigned NumBits) const {
  require(isIntOrIntVectorTy(), "only integer types can change their width");
  return getWithNewType(IntegerType::get(*Ctx, NumBits));
}

Type *Type::getContainedType(unsigned Idx) const {
  detail::checkIndex("getContainedType", Idx, getNumContainedTypes());
  return Ctx->getType(LLVMTy->getContainedType(Idx));
}

SmallVector<Type *> Type::subtypes() const {
  SmallVector<Type *> Parts;
  for (llvm::Type *Part : LLVMTy->subtypes())
    Parts.push_back(Ctx->getType(Part));
  return Parts;
}

static const ArrayType &asArray(const Type &Ty) {
  require(Ty.isArrayTy(), "the type is not an array");
  return cast<ArrayType>(Ty);
}

static const StructType &asStruct(const Type &Ty) {
  require(Ty.isStructTy(), "the type is not a structure");
  return cast<StructType>(Ty);
}

Type *Type::getArrayElementType() const {
  return asArray(*this).getElementType();
}

uint64_t Type::getArrayNumElements() const {
  return asArray(*this).getNumElements();
}

Type *Type::getStructElementType(unsigned Idx) const {
  return asStruct(*this).getElementType(Idx);
}

unsigned Type::getStructNumElements() const {
  return asStruct(*this).getNumElements();
}

void Type::dump() const { dbgs() << *this << '\n'; }

IntegerType *IntegerType::get(Context &Ctx, unsigned NumBits) {
  require(NumBits >= llvm::IntegerType::MIN_INT_BITS &&
              NumBits <= llvm::IntegerType::MAX_INT_BITS,
          "the width of an integer type is out of range");
  return cast<IntegerType>(
      Ctx.getType(llvm::IntegerType::get(Ctx.getLLVMContext(), NumBits)));
}

PointerType *PointerType::get(Context &Ctx, unsigned AddressSpace) {
  require(isUInt<24>(AddressSpace), "an address space is out of range");
  return cast<PointerType>(
      Ctx.getType(llvm::PointerType::get(Ctx.getLLVMContext(), AddressSpace)));
}

ArrayType *ArrayType::get(Type *ElementType, uint64_t NumElements) {
  require(llvm::ArrayType::isValidElementType(unwrapType(ElementType)),
          "an array cannot hold this element type");
  return cast<ArrayType>(ElementType->getContext().getType(
      llvm::ArrayType::get(ElementType->getLLVM(), NumElements)));
}

Type *ArrayType::getElementType() const {
  return getContext().getType(getLLVM()->getElementType());
}

StructType *StructType::get(Context &Ctx, ArrayRef<Type *> Elements,
                            bool IsPacked) {
  SmallVector<llvm::Type *> Types = unwrapTypes(Ctx, Elements);
  require(all_of(Types, llvm::StructType::isValidElementType),
          "a structure cannot hold this element type");
  return cast<StructType>(Ctx.getType(
      llvm::StructType::get(Ctx.getLLVMContext(), Types, IsPacked)));
}

Type *StructType::getElementType(unsigned Idx) const {
  require(Idx < getNumElements(), "an element index is out of range");
  return getContext().getType(getLLVM()->getElementType(Idx));
}

FunctionType *FunctionType::get(Type *Result, ArrayRef<Type *> Params,
                                bool IsVarArg) {
  require(llvm::FunctionType::isValidReturnType(unwrapType(Result)),
          "a function cannot return this type");
  Context &Ctx = Result->getContext();
  SmallVector<llvm::Type *> Types = unwrapTypes(Ctx, Params);
  require(all_of(Types, llvm::FunctionType::isValidArgumentType),
          "a function cannot take this parameter type");
  return cast<FunctionType>(
      Ctx.getType(llvm::FunctionType::get(Result->getLLVM(), Types, IsVarArg)));
}

Type *FunctionType::getReturnType() const {
  return getContext().getType(getLLVM()->getReturnType());
}

Type *FunctionType::getParamType(unsigned Idx) const {
  require(Idx < getNumParams(), "a parameter index is out of range");
  return getContext().getType(getLLVM()->getParamType(Idx));
}

bool VectorType::isValidElementType(Type *ElementType) {
  return llvm::VectorType::isValidElementType(unwrapType(ElementType));
}

VectorType *VectorType::get(Type *ElementType, ElementCount Count) {
  require(isValidElementType(ElementType),
          "a vector cannot hold this element type");
  require(Count.isNonZero(), "a vector needs at least one element");
  return cast<VectorType>(ElementType->getContext().getType(
      llvm::VectorType::get(ElementType->getLLVM(), Count)));
}

Type *VectorType::getElementType() const { return getScalarType(); }

VectorType *VectorType::getInteger(VectorType *Ty) {
  return get(IntegerType::get(Ty->getContext(), Ty->getScalarSizeInBits()), Ty);
}

VectorType *VectorType::getExtendedElementVectorType(VectorType *Ty) {
  require(Ty->isIntOrIntVectorTy(), "only integer elements can be extended");
  return cast<VectorType>(Ty->getExtendedType());
}

VectorType *VectorType::getTruncatedElementVectorType(VectorType *Ty) {
  Type *Element = Ty->getElementType();
  require(Element->isDoubleTy() || Element->isFloatTy() ||
              (Element->isIntegerTy() && Ty->getScalarSizeInBits() % 2 == 0),
          "the element type has no type of half its width");
  return cast<VectorType>(Ty->getContext().getType(
      llvm::VectorType::getTruncatedElementVectorType(Ty->getLLVM())));
}

VectorType *VectorType::getSubdividedVectorType(VectorType *Ty,
                                                int NumSubdivs) {
  for (int Step = 0; Step < NumSubdivs; ++Step)
    Ty = getTruncatedElementVectorType(getDoubleElementsVectorType(Ty));
  return Ty;
}

VectorType *VectorType::getHalfElementsVectorType(VectorType *Ty) {
  require(Ty->getElementCount().isKnownEven(),
          "a vector of odd length cannot be halved");
  return get(Ty->getElementType(),
             Ty->getElementCount().divideCoefficientBy(2));
}

VectorType *VectorType::getDoubleElementsVectorType(VectorType *Ty) {
  require(isUInt<31>(Ty->getElementCount().getKnownMinValue()),
          "the vector is too long to be doubled");
  return get(Ty->getElementType(), Ty->getElementCount() * 2);
}

} // namespace v1
} // namespace llvm::sandboxir
