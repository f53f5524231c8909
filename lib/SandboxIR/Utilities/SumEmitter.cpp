//===- SumEmitter.cpp - Add up terms, invariant ones first ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SumEmitter.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using sandboxir::detail::SumEmitter;

void SumEmitter::add(llvm::Value *V, const APInt &Factor) {
  if (!V->getType()->isPointerTy())
    return Terms.push_back(
        {V, Factor.abs(), Factor.isNegative(), Emit.getDepth(V)});
  assert(!Pointer && Factor.isOne() &&
         "a sum has one pointer at most, unscaled");
  Pointer = V;
}

SumEmitter::Signed SumEmitter::combine(Signed LHS, Signed RHS) const {
  if (!LHS.V)
    return RHS;
  if (LHS.IsNegative == RHS.IsNegative)
    return {Emit.binary(llvm::Instruction::Add, LHS.V, RHS.V), LHS.IsNegative};
  if (LHS.IsNegative)
    std::swap(LHS, RHS);
  return {Emit.binary(llvm::Instruction::Sub, LHS.V, RHS.V), false};
}

Value *SumEmitter::resolve(Signed S) const {
  if (!S.IsNegative)
    return S.V;
  return Emit.binary(llvm::Instruction::Sub,
                     llvm::Constant::getNullValue(S.V->getType()), S.V);
}

SumEmitter::Signed SumEmitter::addLevel(Signed Sum, unsigned Depth) const {
  SmallVector<APInt, 4> Magnitudes;
  for (const Term &T : Terms)
    if (T.Depth == Depth && !is_contained(Magnitudes, T.Magnitude))
      Magnitudes.push_back(T.Magnitude);

  for (const APInt &Magnitude : Magnitudes) {
    Signed Part;
    for (const Term &T : Terms)
      if (T.Depth == Depth && T.Magnitude == Magnitude)
        Part = combine(Part, {T.V, T.IsNegative});
    llvm::Type *Ty = Part.V->getType();
    if (!Magnitude.isPowerOf2())
      Part.V = Emit.binary(llvm::Instruction::Mul, Part.V,
                           llvm::ConstantInt::get(Ty, Magnitude));
    else if (!Magnitude.isOne())
      Part.V = Emit.binary(llvm::Instruction::Shl, Part.V,
                           llvm::ConstantInt::get(Ty, Magnitude.logBase2()));
    Sum = combine(Sum, Part);
  }
  return Sum;
}

Value *SumEmitter::finish() {
  assert((Pointer || !Terms.empty()) && "SCEV folds a sum of constants");
  SmallVector<unsigned, 4> Depths;
  for (const Term &T : Terms)
    Depths.push_back(T.Depth);
  unsigned PointerDepth = Pointer ? Emit.getDepth(Pointer) : 0;
  if (Pointer)
    Depths.push_back(PointerDepth);
  sort(Depths);
  Depths.erase(llvm::unique(Depths), Depths.end());

  llvm::Value *Number =
      llvm::ConstantInt::get(Emit.getPosition()->getContext(), Offset);
  Signed Sum;
  for (unsigned Depth : Depths) {
    Sum = addLevel(Sum, Depth);
    bool ReachedPointer = Pointer && Depth >= PointerDepth;
    if (ReachedPointer && Sum.V)
      Pointer = Emit.ptrAdd(Pointer, resolve(std::exchange(Sum, {})));
    if (Depth != Depths.front() || Offset.isZero())
      continue;
    if (ReachedPointer)
      Pointer = Emit.ptrAdd(Pointer, Number);
    else
      Sum = combine(Sum, {Number, false});
  }
  return Pointer ? Pointer : resolve(Sum);
}
