//===- ScalarConstants.h - Numbers, null, undef and poison ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A factory that takes a Type accepts a vector type too, and gives a splat.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SCALARCONSTANTS_H
#define SANDBOXIR_SCALARCONSTANTS_H

#include "sandboxir/Constant.h"
#include "llvm/IR/Constants.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// An integer or a Boolean.
class ConstantInt : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantInt, ConstantInt)

  static ConstantInt *getBool(Context &Ctx, bool V);
  static ConstantInt *getTrue(Context &Ctx) { return getBool(Ctx, true); }
  static ConstantInt *getFalse(Context &Ctx) { return getBool(Ctx, false); }
  static Constant *getBool(Type *Ty, bool V);
  static Constant *getTrue(Type *Ty) { return getBool(Ty, true); }
  static Constant *getFalse(Type *Ty) { return getBool(Ty, false); }

  /// \p V is truncated or extended to the type's width.
  static Constant *get(Type *Ty, uint64_t V, bool IsSigned = false);
  static ConstantInt *get(IntegerType *Ty, uint64_t V, bool IsSigned = false) {
    return cast<ConstantInt>(get(static_cast<Type *>(Ty), V, IsSigned));
  }
  static Constant *getSigned(Type *Ty, int64_t V) {
    return get(Ty, V, /*IsSigned=*/true);
  }
  static ConstantInt *getSigned(IntegerType *Ty, int64_t V) {
    return get(Ty, V, /*IsSigned=*/true);
  }
  static ConstantInt *get(Context &Ctx, const APInt &V);
  /// \p V must have the type's width.
  static Constant *get(Type *Ty, const APInt &V);
  /// Reads digits of radix 2, 8, 10, 16 or 36, which may have a sign.
  static ConstantInt *get(IntegerType *Ty, StringRef Text, uint8_t Radix);

  static bool isValueValidForType(Type *Ty, uint64_t V);
  static bool isValueValidForType(Type *Ty, int64_t V);

  SANDBOXIR_QUERY(const APInt &, getValue)
  SANDBOXIR_QUERY(unsigned, getBitWidth)
  /// An error if the value does not fit in 64 bits.
  /// @{
  uint64_t getZExtValue() const;
  int64_t getSExtValue() const;
  /// @}
  uint64_t getLimitedValue(uint64_t Limit = ~uint64_t(0)) const {
    return getLLVM()->getLimitedValue(Limit);
  }
  SANDBOXIR_QUERY(MaybeAlign, getMaybeAlignValue)
  SANDBOXIR_QUERY(Align, getAlignValue)
  SANDBOXIR_TYPE_QUERY(IntegerType, getIntegerType)

  SANDBOXIR_QUERY(bool, isNegative)
  SANDBOXIR_QUERY(bool, isZero)
  SANDBOXIR_QUERY(bool, isOne)
  SANDBOXIR_QUERY(bool, isMinusOne)
  SANDBOXIR_QUERY1(bool, isMaxValue, /*IsSigned*/ bool)
  SANDBOXIR_QUERY1(bool, isMinValue, /*IsSigned*/ bool)
  SANDBOXIR_QUERY1(bool, equalsInt, uint64_t)
  SANDBOXIR_QUERY1(bool, uge, uint64_t)
};

/// A floating-point number.
class ConstantFP : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantFP, ConstantFP)

  /// \p V is rounded to the type's format.
  static Constant *get(Type *Ty, double V);
  /// \p V must have the type's format.
  static Constant *get(Type *Ty, const APFloat &V);
  static Constant *get(Type *Ty, StringRef Text);
  static ConstantFP *get(const APFloat &V, Context &Ctx);
  static Constant *getNaN(Type *Ty, bool Negative = false,
                          uint64_t Payload = 0);
  static Constant *getQNaN(Type *Ty, bool Negative = false,
                           APInt *Payload = nullptr);
  static Constant *getSNaN(Type *Ty, bool Negative = false,
                           APInt *Payload = nullptr);
  static Constant *getZero(Type *Ty, bool Negative = false);
  static Constant *getNegativeZero(Type *Ty) {
    return getZero(Ty, /*Negative=*/true);
  }
  static Constant *getInfinity(Type *Ty, bool Negative = false);
  static bool isValueValidForType(Type *Ty, const APFloat &V);

  SANDBOXIR_QUERY(const APFloat &, getValueAPF)
  SANDBOXIR_QUERY(const APFloat &, getValue)
  SANDBOXIR_QUERY(bool, isZero)
  SANDBOXIR_QUERY(bool, isNegative)
  SANDBOXIR_QUERY(bool, isInfinity)
  SANDBOXIR_QUERY(bool, isNaN)
  SANDBOXIR_QUERY1(bool, isExactlyValue, const APFloat &)
  SANDBOXIR_QUERY1(bool, isExactlyValue, double)
};

/// The null pointer of one address space.
class ConstantPointerNull : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantPointerNull, ConstantPointerNull)
  static ConstantPointerNull *get(PointerType *Ty);
  SANDBOXIR_TYPE_QUERY(PointerType, getType)
};

/// The token `none`.
class ConstantTokenNone : public Constant {
public:
  SANDBOXIR_VIEW_WITH_ID(ConstantTokenNone, ConstantTokenNone)
  static ConstantTokenNone *get(Context &Ctx);
};

/// `undef` or `poison`, of any type.
class UndefValue : public Constant {
public:
  SANDBOXIR_GET_LLVM(UndefValue)
  static bool classof(const Value *V) {
    return V->getSubclassID() == ClassID::UndefValue ||
           V->getSubclassID() == ClassID::PoisonValue;
  }
  static UndefValue *get(Type *Ty);
  UndefValue *getSequentialElement() const;
  UndefValue *getStructElement(unsigned Index) const;
  UndefValue *getElementValue(Constant *Index) const;
  UndefValue *getElementValue(unsigned Index) const;
  /// The length of an array, a structure or a fixed vector.
  unsigned getNumElements() const;
};

/// `poison`, of any type.
class PoisonValue : public UndefValue {
public:
  SANDBOXIR_VIEW_WITH_ID(PoisonValue, PoisonValue)
  static PoisonValue *get(Type *Ty);
  PoisonValue *getSequentialElement() const;
  PoisonValue *getStructElement(unsigned Index) const;
  PoisonValue *getElementValue(Constant *Index) const;
  PoisonValue *getElementValue(unsigned Index) const;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_SCALARCONSTANTS_H
