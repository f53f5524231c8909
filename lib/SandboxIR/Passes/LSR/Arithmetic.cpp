//===- Arithmetic.cpp - Emit the parts of a formula -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Arithmetic.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

Value *Arithmetic::binary(Instruction::BinaryOps Opcode, Value *LHS,
                          Value *RHS) const {
  if (IsLocal)
    return Edit.emitBefore(Where)->CreateBinOp(Opcode, LHS, RHS);
  return Edit.emitBinary(Expand, Opcode, LHS, RHS, Where);
}

Value *Arithmetic::add(Value *LHS, Value *RHS) const {
  if (RHS->getType()->isPointerTy())
    std::swap(LHS, RHS);
  assert(RHS->getType()->isIntegerTy() && "cannot add two pointers");
  if (!LHS->getType()->isPointerTy())
    return binary(Instruction::Add, LHS, RHS);
  if (IsLocal)
    return Edit.emitBefore(Where)->CreatePtrAdd(LHS, RHS);
  return Edit.emitPtrAdd(Expand, LHS, RHS, Where);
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
    return Edit.emitBefore(Where)->CreateCast(Opcode, V, To);
  return Edit.emitCast(Expand, Opcode, V, To, Where);
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
