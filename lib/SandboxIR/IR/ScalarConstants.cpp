//===- ScalarConstants.cpp - Numbers, null, undef and poison --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/ScalarConstants.h"
#include "Validation.h"
#include "llvm/Support/Error.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::getContextOf;
using detail::require;
using detail::unwrapType;

static unsigned getIntegerWidth(Type *Ty) {
  require(unwrapType(Ty)->isIntOrIntVectorTy(),
          "an integer constant needs an integer type");
  return Ty->getScalarSizeInBits();
}

ConstantInt *ConstantInt::getBool(Context &Ctx, bool V) {
  return get(Ctx, APInt(1, V));
}

Constant *ConstantInt::getBool(Type *Ty, bool V) {
  return get(Ty, APInt(1, V));
}

Constant *ConstantInt::get(Type *Ty, uint64_t V, bool IsSigned) {
  unsigned Width = getIntegerWidth(Ty);
  APInt Wide(64, V);
  return get(Ty, IsSigned ? Wide.sextOrTrunc(Width) : Wide.zextOrTrunc(Width));
}

ConstantInt *ConstantInt::get(Context &Ctx, const APInt &V) {
  return cast<ConstantInt>(get(IntegerType::get(Ctx, V.getBitWidth()), V));
}

Constant *ConstantInt::get(Type *Ty, const APInt &V) {
  require(getIntegerWidth(Ty) == V.getBitWidth(),
          "the integer does not have the type's width");
  return Ty->getContext().wrap(llvm::ConstantInt::get(Ty->getLLVM(), V));
}

ConstantInt *ConstantInt::get(IntegerType *Ty, StringRef Text, uint8_t Radix) {
  require(is_contained({2, 8, 10, 16, 36}, Radix),
          "the radix must be 2, 8, 10, 16 or 36");
  StringRef Digits = Text;
  bool Negative = Digits.consume_front("-");
  if (!Negative)
    Digits.consume_front("+");
  APInt V;
  if (Digits.getAsInteger(Radix, V))
    reportMisuse("'" + Text + "' is not an integer");
  V = V.zextOrTrunc(getIntegerWidth(Ty));
  return cast<ConstantInt>(get(Ty, Negative ? -V : V));
}

bool ConstantInt::isValueValidForType(Type *Ty, uint64_t V) {
  return unwrapType(Ty)->isIntegerTy() &&
         llvm::ConstantInt::isValueValidForType(Ty->getLLVM(), V);
}

bool ConstantInt::isValueValidForType(Type *Ty, int64_t V) {
  return unwrapType(Ty)->isIntegerTy() &&
         llvm::ConstantInt::isValueValidForType(Ty->getLLVM(), V);
}

uint64_t ConstantInt::getZExtValue() const {
  require(getValue().isIntN(64), "the integer does not fit in 64 bits");
  return getValue().getZExtValue();
}

int64_t ConstantInt::getSExtValue() const {
  require(getValue().isSignedIntN(64), "the integer does not fit in 64 bits");
  return getValue().getSExtValue();
}

static const fltSemantics &getFormat(Type *Ty) {
  require(unwrapType(Ty)->isFPOrFPVectorTy(),
          "a floating-point constant needs a floating-point type");
  return Ty->getLLVM()->getScalarType()->getFltSemantics();
}

Constant *ConstantFP::get(Type *Ty, double V) {
  getFormat(Ty);
  return Ty->getContext().wrap(llvm::ConstantFP::get(Ty->getLLVM(), V));
}

Constant *ConstantFP::get(Type *Ty, const APFloat &V) {
  require(&getFormat(Ty) == &V.getSemantics(),
          "the number does not have the type's format");
  return Ty->getContext().wrap(llvm::ConstantFP::get(Ty->getLLVM(), V));
}

Constant *ConstantFP::get(Type *Ty, StringRef Text) {
  APFloat V(getFormat(Ty));
  if (errorToBool(
          V.convertFromString(Text, APFloat::rmNearestTiesToEven).takeError()))
    reportMisuse("'" + Text + "' is not a floating-point number");
  return get(Ty, V);
}

ConstantFP *ConstantFP::get(const APFloat &V, Context &Ctx) {
  return Ctx.wrapAs<ConstantFP>(llvm::ConstantFP::get(Ctx.getLLVMContext(), V));
}

Constant *ConstantFP::getNaN(Type *Ty, bool Negative, uint64_t Payload) {
  return get(Ty, APFloat::getNaN(getFormat(Ty), Negative, Payload));
}

Constant *ConstantFP::getQNaN(Type *Ty, bool Negative, APInt *Payload) {
  return get(Ty, APFloat::getQNaN(getFormat(Ty), Negative, Payload));
}

Constant *ConstantFP::getSNaN(Type *Ty, bool Negative, APInt *Payload) {
  return get(Ty, APFloat::getSNaN(getFormat(Ty), Negative, Payload));
}

Constant *ConstantFP::getZero(Type *Ty, bool Negative) {
  return get(Ty, APFloat::getZero(getFormat(Ty), Negative));
}

Constant *ConstantFP::getInfinity(Type *Ty, bool Negative) {
  return get(Ty, APFloat::getInf(getFormat(Ty), Negative));
}

bool ConstantFP::isValueValidForType(Type *Ty, const APFloat &V) {
  return llvm::ConstantFP::isValueValidForType(unwrapType(Ty), V);
}

ConstantPointerNull *ConstantPointerNull::get(PointerType *Ty) {
  return getContextOf(Ty).wrapAs<ConstantPointerNull>(
      llvm::ConstantPointerNull::get(Ty->getLLVM()));
}

ConstantTokenNone *ConstantTokenNone::get(Context &Ctx) {
  return Ctx.wrapAs<ConstantTokenNone>(
      llvm::ConstantTokenNone::get(Ctx.getLLVMContext()));
}

UndefValue *UndefValue::get(Type *Ty) {
  return getContextOf(Ty).wrapAs<UndefValue>(
      llvm::UndefValue::get(Ty->getLLVM()));
}

PoisonValue *PoisonValue::get(Type *Ty) {
  return getContextOf(Ty).wrapAs<PoisonValue>(
      llvm::PoisonValue::get(Ty->getLLVM()));
}

} // namespace v1
} // namespace llvm::sandboxir
