//===- Arithmetic.cpp - Emit the parts of a formula -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"
#include "sandboxir/Context.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Utilities/Expander.h"

using namespace llvm;
using namespace sandboxir::lsr;

Value *Arithmetic::binary(Instruction::BinaryOps Opcode, Value *LHS,
                          Value *RHS) const {
  if (IsLocal)
    return IRBuilderScope(Ctx, Ctx.wrap(Where))->CreateBinOp(Opcode, LHS, RHS);
  return Emit.emitBinary(Opcode, Ctx.wrap(LHS), Ctx.wrap(RHS), Ctx.wrap(Where))
      ->getLLVM();
}

Value *Arithmetic::add(Value *LHS, Value *RHS) const {
  if (RHS->getType()->isPointerTy())
    std::swap(LHS, RHS);
  if (!LHS->getType()->isPointerTy())
    return binary(Instruction::Add, LHS, RHS);
  if (IsLocal)
    return IRBuilderScope(Ctx, Ctx.wrap(Where))->CreatePtrAdd(LHS, RHS);
  return Emit.emitPtrAdd(Ctx.wrap(LHS), Ctx.wrap(RHS), Ctx.wrap(Where))
      ->getLLVM();
}

Value *Arithmetic::multiply(Value *V, int64_t Factor) const {
  if (Factor == 1)
    return V;
  auto GetNumber = [&](int64_t N) {
    unsigned Width = V->getType()->getIntegerBitWidth();
    return ConstantInt::getSigned(V->getType(), SignExtend64(N, Width));
  };
  if (Factor == -1)
    return binary(Instruction::Sub, GetNumber(0), V);
  if (Factor > 0 && isPowerOf2_64(Factor))
    return binary(Instruction::Shl, V, GetNumber(Log2_64(Factor)));
  return binary(Instruction::Mul, V, GetNumber(Factor));
}

Value *Arithmetic::toInteger(Value *V, unsigned Width) const {
  Type *To = Type::getIntNTy(V->getContext(), Width);
  auto Opcode =
      V->getType()->isPointerTy() ? Instruction::PtrToInt : Instruction::Trunc;
  if (IsLocal)
    return IRBuilderScope(Ctx, Ctx.wrap(Where))->CreateCast(Opcode, V, To);
  return Emit.emitCast(Opcode, Ctx.wrap(V), Ctx.getType(To), Ctx.wrap(Where))
      ->getLLVM();
}
