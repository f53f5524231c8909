//===- Type.h - Wrappers of types -------------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A context holds one immutable Type for each llvm::Type, so types compare by
// address. The subclasses add no state: they are views that cast<> selects.
// Each call means what it means on the LLVM class of the same name.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TYPE_H
#define SANDBOXIR_TYPE_H

#include "sandboxir/detail/Forward.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Type.h"
#include "llvm/Support/Casting.h"

namespace llvm::sandboxir {
inline namespace v1 {

class Context;
class IntegerType;

/// The type of a value. It lives as long as its context.
class Type {
public:
  Type(const Type &) = delete;
  Type &operator=(const Type &) = delete;

  /// The LLVM type behind this wrapper.
  llvm::Type *getLLVM() const { return LLVMTy; }
  Context &getContext() const { return *Ctx; }

  /// \name Primitive types
  /// @{
  static Type *getVoidTy(Context &Ctx);
  static Type *getLabelTy(Context &Ctx);
  static Type *getTokenTy(Context &Ctx);
  static Type *getHalfTy(Context &Ctx);
  static Type *getBFloatTy(Context &Ctx);
  static Type *getFloatTy(Context &Ctx);
  static Type *getDoubleTy(Context &Ctx);
  static Type *getFP128Ty(Context &Ctx);
  static Type *getX86_FP80Ty(Context &Ctx);
  static Type *getPPC_FP128Ty(Context &Ctx);
  static Type *getX86_AMXTy(Context &Ctx);
  static Type *getMetadataTy(Context &Ctx);
  static IntegerType *getInt1Ty(Context &Ctx);
  static IntegerType *getInt8Ty(Context &Ctx);
  static IntegerType *getInt16Ty(Context &Ctx);
  static IntegerType *getInt32Ty(Context &Ctx);
  static IntegerType *getInt64Ty(Context &Ctx);
  static IntegerType *getInt128Ty(Context &Ctx);
  static IntegerType *getIntNTy(Context &Ctx, unsigned NumBits);
  /// @}

  /// \name Classification
  /// @{
  SANDBOXIR_QUERY(llvm::Type::TypeID, getTypeID)
  SANDBOXIR_QUERY(bool, isVoidTy)
  SANDBOXIR_QUERY(bool, isHalfTy)
  SANDBOXIR_QUERY(bool, isBFloatTy)
  SANDBOXIR_QUERY(bool, is16bitFPTy)
  SANDBOXIR_QUERY(bool, isFloatTy)
  SANDBOXIR_QUERY(bool, isDoubleTy)
  SANDBOXIR_QUERY(bool, isX86_FP80Ty)
  SANDBOXIR_QUERY(bool, isFP128Ty)
  SANDBOXIR_QUERY(bool, isPPC_FP128Ty)
  SANDBOXIR_QUERY(bool, isIEEELikeFPTy)
  SANDBOXIR_QUERY(bool, isFloatingPointTy)
  SANDBOXIR_QUERY(bool, isMultiUnitFPType)
  SANDBOXIR_QUERY(bool, isFPOrFPVectorTy)
  SANDBOXIR_QUERY(bool, isX86_AMXTy)
  SANDBOXIR_QUERY(bool, isTargetExtTy)
  SANDBOXIR_QUERY(bool, isScalableTargetExtTy)
  SANDBOXIR_QUERY(bool, isScalableTy)
  SANDBOXIR_QUERY(bool, isLabelTy)
  SANDBOXIR_QUERY(bool, isMetadataTy)
  SANDBOXIR_QUERY(bool, isTokenTy)
  SANDBOXIR_QUERY(bool, isIntegerTy)
  SANDBOXIR_QUERY1(bool, isIntegerTy, unsigned)
  SANDBOXIR_QUERY(bool, isIntOrIntVectorTy)
  SANDBOXIR_QUERY1(bool, isIntOrIntVectorTy, unsigned)
  SANDBOXIR_QUERY(bool, isIntOrPtrTy)
  SANDBOXIR_QUERY(bool, isFunctionTy)
  SANDBOXIR_QUERY(bool, isStructTy)
  SANDBOXIR_QUERY(bool, isArrayTy)
  SANDBOXIR_QUERY(bool, isPointerTy)
  SANDBOXIR_QUERY(bool, isPtrOrPtrVectorTy)
  SANDBOXIR_QUERY(bool, isVectorTy)
  SANDBOXIR_QUERY(bool, isEmptyTy)
  SANDBOXIR_QUERY(bool, isFirstClassType)
  SANDBOXIR_QUERY(bool, isSingleValueType)
  SANDBOXIR_QUERY(bool, isAggregateType)
  bool canLosslesslyBitCastTo(Type *Ty) const;
  /// Whether values of this type have a size. As in LLVM, \p Visited guards
  /// against recursive structs.
  bool isSized(SmallPtrSetImpl<Type *> *Visited = nullptr) const;
  /// @}

  /// \name Sizes and parts
  /// @{
  SANDBOXIR_QUERY(TypeSize, getPrimitiveSizeInBits)
  SANDBOXIR_QUERY(unsigned, getScalarSizeInBits)
  int getFPMantissaWidth() const;
  const fltSemantics &getFltSemantics() const;
  unsigned getIntegerBitWidth() const;
  unsigned getPointerAddressSpace() const;
  /// The element type of a vector, and any other type itself.
  Type *getScalarType() const;
  /// This scalar or vector type with \p ElementType as its scalar type.
  Type *getWithNewType(Type *ElementType) const;
  /// The same for integers of another width, or of twice the width.
  Type *getWithNewBitWidth(unsigned NumBits) const;
  Type *getExtendedType() const {
    return getWithNewBitWidth(2 * getScalarSizeInBits());
  }
  SANDBOXIR_QUERY(unsigned, getNumContainedTypes)
  Type *getContainedType(unsigned Idx) const;
  SmallVector<Type *> subtypes() const;
  Type *getArrayElementType() const;
  uint64_t getArrayNumElements() const;
  Type *getStructElementType(unsigned Idx) const;
  unsigned getStructNumElements() const;
  /// @}

  void print(raw_ostream &OS, bool IsForDebug = false,
             bool NoDetails = false) const {
    LLVMTy->print(OS, IsForDebug, NoDetails);
  }
  void dumpOS(raw_ostream &OS) const { print(OS); }
  void dump() const;

private:
  friend class Context;
  Type(llvm::Type *LLVMTy, Context &Ctx) : LLVMTy(LLVMTy), Ctx(&Ctx) {}

  llvm::Type *LLVMTy;
  Context *Ctx;
};

inline raw_ostream &operator<<(raw_ostream &OS, const Type &Ty) {
  Ty.print(OS);
  return OS;
}

#define SANDBOXIR_TYPE_VIEW(Class)                                             \
  llvm::Class *getLLVM() const {                                               \
    return static_cast<llvm::Class *>(Type::getLLVM());                        \
  }                                                                            \
  static bool classof(const Type *Ty) {                                        \
    return isa<llvm::Class>(Ty->getLLVM());                                    \
  }

/// An integer of any width.
class IntegerType : public Type {
public:
  SANDBOXIR_TYPE_VIEW(IntegerType)
  static IntegerType *get(Context &Ctx, unsigned NumBits);
  SANDBOXIR_QUERY(unsigned, getBitWidth)
  operator llvm::IntegerType &() const { return *getLLVM(); }
  SANDBOXIR_QUERY(APInt, getMask)
};

/// An opaque pointer into one address space.
class PointerType : public Type {
public:
  SANDBOXIR_TYPE_VIEW(PointerType)
  static PointerType *get(Context &Ctx, unsigned AddressSpace);
  static PointerType *getUnqual(Context &Ctx) { return get(Ctx, 0); }
  SANDBOXIR_QUERY(unsigned, getAddressSpace)
};

/// A fixed number of elements of one type, in memory order.
class ArrayType : public Type {
public:
  SANDBOXIR_TYPE_VIEW(ArrayType)
  static ArrayType *get(Type *ElementType, uint64_t NumElements);
  Type *getElementType() const;
  SANDBOXIR_QUERY(uint64_t, getNumElements)
};

/// A named or literal structure.
class StructType : public Type {
public:
  SANDBOXIR_TYPE_VIEW(StructType)
  /// The literal structure of \p Elements.
  static StructType *get(Context &Ctx, ArrayRef<Type *> Elements,
                         bool IsPacked = false);
  Type *getElementType(unsigned Idx) const;
  SANDBOXIR_QUERY(unsigned, getNumElements)
  SANDBOXIR_QUERY(bool, isPacked)
  SANDBOXIR_QUERY(bool, isLiteral)
  SANDBOXIR_QUERY(bool, isOpaque)
  SANDBOXIR_QUERY(bool, hasName)
  StringRef getName() const { return hasName() ? getLLVM()->getName() : ""; }
  SmallVector<Type *> elements() const { return subtypes(); }
};

/// The signature of a function.
class FunctionType : public Type {
public:
  SANDBOXIR_TYPE_VIEW(FunctionType)
  static FunctionType *get(Type *Result, ArrayRef<Type *> Params,
                           bool IsVarArg);
  static FunctionType *get(Type *Result, bool IsVarArg) {
    return get(Result, {}, IsVarArg);
  }
  Type *getReturnType() const;
  Type *getParamType(unsigned Idx) const;
  SANDBOXIR_QUERY(unsigned, getNumParams)
  SANDBOXIR_QUERY(bool, isVarArg)
  SmallVector<Type *> params() const {
    SmallVector<Type *> Parts = subtypes();
    Parts.erase(Parts.begin());
    return Parts;
  }
};

/// A vector of fixed or scalable length.
class VectorType : public Type {
public:
  SANDBOXIR_TYPE_VIEW(VectorType)
  static VectorType *get(Type *ElementType, ElementCount Count);
  static VectorType *get(Type *ElementType, unsigned NumElements,
                         bool Scalable) {
    return get(ElementType, ElementCount::get(NumElements, Scalable));
  }
  /// A vector of \p ElementType that is as long as \p Other.
  static VectorType *get(Type *ElementType, const VectorType *Other) {
    return get(ElementType, Other->getElementCount());
  }
  static bool isValidElementType(Type *ElementType);

  /// \name Vectors of a related shape
  /// @{
  static VectorType *getInteger(VectorType *Ty);
  static VectorType *getExtendedElementVectorType(VectorType *Ty);
  static VectorType *getTruncatedElementVectorType(VectorType *Ty);
  static VectorType *getSubdividedVectorType(VectorType *Ty, int NumSubdivs);
  static VectorType *getHalfElementsVectorType(VectorType *Ty);
  static VectorType *getDoubleElementsVectorType(VectorType *Ty);
  /// @}

  Type *getElementType() const;
  SANDBOXIR_QUERY(ElementCount, getElementCount)
};

// A vector of a related shape is fixed or scalable as its source is.
#define SANDBOXIR_RESHAPE(Class, Name)                                         \
  static Class *Name(Class *Ty) { return cast<Class>(VectorType::Name(Ty)); }
#define SANDBOXIR_VECTOR_VIEW(Class, Scalable)                                 \
  SANDBOXIR_TYPE_VIEW(Class)                                                   \
  static Class *get(Type *ElementType, unsigned NumElements) {                 \
    return cast<Class>(VectorType::get(ElementType, NumElements, Scalable));   \
  }                                                                            \
  static Class *get(Type *ElementType, const Class *Other) {                   \
    return cast<Class>(VectorType::get(ElementType, Other));                   \
  }                                                                            \
  static Class *getSubdividedVectorType(Class *Ty, int NumSubdivs) {           \
    return cast<Class>(VectorType::getSubdividedVectorType(Ty, NumSubdivs));   \
  }                                                                            \
  SANDBOXIR_RESHAPE(Class, getInteger)                                         \
  SANDBOXIR_RESHAPE(Class, getExtendedElementVectorType)                       \
  SANDBOXIR_RESHAPE(Class, getTruncatedElementVectorType)                      \
  SANDBOXIR_RESHAPE(Class, getHalfElementsVectorType)                          \
  SANDBOXIR_RESHAPE(Class, getDoubleElementsVectorType)

/// A vector whose length is known at compile time.
class FixedVectorType : public VectorType {
public:
  SANDBOXIR_VECTOR_VIEW(FixedVectorType, /*Scalable=*/false)
  SANDBOXIR_QUERY(unsigned, getNumElements)
};

/// A vector whose length is a multiple of `vscale`.
class ScalableVectorType : public VectorType {
public:
  SANDBOXIR_VECTOR_VIEW(ScalableVectorType, /*Scalable=*/true)
  SANDBOXIR_QUERY(unsigned, getMinNumElements)
};

#undef SANDBOXIR_VECTOR_VIEW
#undef SANDBOXIR_RESHAPE
#undef SANDBOXIR_TYPE_VIEW

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TYPE_H
