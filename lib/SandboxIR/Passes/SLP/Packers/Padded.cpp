//===- Padded.cpp - Integer lanes made to look alike ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Earlier passes turn x * 8 into a shift and drop x * 1, but only in the lanes
// where they can. This undoes that. For the lanes <%a, %b, %z>:
//
//   %a = mul i32 %x, 3
//   %b = shl i32 %y, 3
//   =>
//   %v = mul <3 x i32> <%x, %y, %z>, <3, 8, 1>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

using namespace PatternMatch;

/// The operands with which \p Opcode computes what \p I does, if there are any.
static std::optional<std::pair<Value *, Value *>> restate(BinaryOperator &I,
                                                          unsigned Opcode) {
  Value *Left = I.getOperand(0), *Right = I.getOperand(1);
  if (I.getOpcode() == Opcode ||
      (Opcode == Instruction::Add &&
       match(&I, m_DisjointOr(m_Value(), m_Value()))))
    return {{Left, Right}};
  const APInt *Amount = nullptr;
  if (Opcode == Instruction::Mul &&
      match(&I, m_Shl(m_Value(), m_APInt(Amount))) &&
      Amount->ult(Amount->getBitWidth()))
    return {{Left, ConstantInt::get(I.getType(), APInt::getOneBitSet(
                                                     Amount->getBitWidth(),
                                                     Amount->getZExtValue()))}};
  return std::nullopt;
}

Value *packPadded(Packing &P, const Bundle &B) {
  if (!B.getLaneType()->isIntegerTy())
    return nullptr;
  auto Restate = [](Value *Scalar, BinaryOperator &Model) {
    auto *I = dyn_cast_or_null<BinaryOperator>(Scalar);
    return I && I->getParent() == Model.getParent()
               ? restate(*I, Model.getOpcode())
               : std::nullopt;
  };

  BinaryOperator *Model = nullptr;
  unsigned Most = 0, NumScalars = 0;
  SmallDenseSet<unsigned, 4> Tried;
  for (Value *Scalar : B.scalars()) {
    NumScalars += !isa<Constant>(Scalar);
    auto *I = dyn_cast<BinaryOperator>(Scalar);
    if (!I || I->isIntDivRem() || I->getParent() != B.getNear()->getParent() ||
        !Tried.insert(I->getOpcode()).second)
      continue;
    unsigned Count =
        count_if(B.scalars(), [&](Value *Other) { return Restate(Other, *I); });
    if (Count > Most) {
      Most = Count;
      Model = I;
    }
  }
  if (!Model || 2 * Most < NumScalars)
    return nullptr;

  Constant *Identity = ConstantExpr::getBinOpIdentity(
      Model->getOpcode(), B.getLaneType(), /*AllowRHSConstant=*/true);
  LaneList Left(B.size()), Right(B.size()), Computed(B.size());
  // In one bit the identity 1 is -1, and a product with it can overflow.
  bool KeepsFlags = !B.getLaneType()->isIntegerTy(1);
  for (auto [Lane, Scalar] : enumerate(B.lanes())) {
    if (auto Operands = Restate(Scalar, *Model)) {
      std::tie(Left[Lane], Right[Lane]) = *Operands;
      Computed[Lane] = Scalar;
      KeepsFlags &=
          cast<Instruction>(Scalar)->getOpcode() == Model->getOpcode();
    } else if (Scalar) {
      Left[Lane] = Scalar;
      Right[Lane] = Identity;
    }
  }
  if (Model->isCommutative())
    Similarity::of(P).orderOperands(B.lanes(), Left, Right,
                                    [](Value *) { return true; });

  Instruction *Near = Bundle(Computed, Model).getLeader();
  Value *L = P.vectorize(Left, Near), *R = P.vectorize(Right, Near);
  Emitter E = P.emitAt(Near, {L, R});
  Value *Vector = E->CreateBinOp(Model->getOpcode(), L, R);
  if (KeepsFlags)
    Packing::inherit(Vector, Computed);
  return P.define(Computed, Vector);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
