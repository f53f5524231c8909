//===- Operations.cpp - Lanes of one operation ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Packs binary and unary operators, compares, selects and casts. Commutative
// operands are swapped where that makes them pack better.
//
//   %a = add nsw i32 %x, 1
//   %b = add i32 2, %y
//   =>
//   %v = add <2 x i32> <%x, %y>, <1, 2>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static Value *packBinary(Packing &P, const Bundle &B, BinaryOperator &Leader) {
  LaneList Left = B.getOperands(0), Right = B.getOperands(1);
  if (Leader.isCommutative())
    Similarity::of(P).orderOperands(B.lanes(), Left, Right,
                                    [](Value *) { return true; });
  // A division may trap, so emit it at its last scalar, and fill unused lanes
  // with the leader's operands.
  Instruction *Near = &Leader;
  if (Leader.isIntDivRem())
    for (auto [Scalar, Dividend, Divisor] : zip(B.lanes(), Left, Right)) {
      if (!Scalar) {
        Dividend = Leader.getOperand(0);
        Divisor = Leader.getOperand(1);
      } else if (Near->comesBefore(cast<Instruction>(Scalar))) {
        Near = cast<Instruction>(Scalar);
      }
    }
  Value *L = P.vectorize(Left, Near), *R = P.vectorize(Right, Near);
  Emitter E = P.emitAt(Near, {L, R});
  Value *Vector = E->CreateBinOp(Leader.getOpcode(), L, R);
  Packing::inherit(Vector, B.lanes());
  return Vector;
}

static Value *packCompare(Packing &P, const Bundle &B, CmpInst &Leader) {
  LaneList Left = B.getOperands(0), Right = B.getOperands(1);
  for (auto [Scalar, L, R] : zip(B.lanes(), Left, Right))
    if (Scalar &&
        cast<CmpInst>(Scalar)->getPredicate() != Leader.getPredicate())
      std::swap(L, R);
  if (Leader.isCommutative())
    Similarity::of(P).orderOperands(B.lanes(), Left, Right,
                                    [](Value *) { return true; });
  Value *L = P.vectorize(Left, &Leader), *R = P.vectorize(Right, &Leader);
  Emitter E = P.emitAt(&Leader, {L, R});
  Value *Vector = E->CreateCmp(Leader.getPredicate(), L, R);
  Packing::inherit(Vector, B.lanes());
  return Vector;
}

static Value *packSelect(Packing &P, const Bundle &B, SelectInst &Leader) {
  Value *Condition = Leader.getCondition();
  LaneList Conditions = B.getOperands(0);
  if (any_of(Conditions, [&](Value *C) { return C && C != Condition; }))
    Condition = P.vectorize(Conditions, &Leader);
  Value *True = P.vectorize(B.getOperands(1), &Leader);
  Value *False = P.vectorize(B.getOperands(2), &Leader);
  Emitter E = P.emitAt(&Leader, {Condition, True, False});
  Value *Vector = E->CreateSelect(Condition, True, False);
  Packing::inherit(Vector, B.lanes());
  return Vector;
}

static Value *packUnary(Packing &P, const Bundle &B, Instruction &Leader) {
  Value *Operand = P.vectorize(B.getOperands(0), &Leader);
  Emitter E = P.emitAt(&Leader, Operand);
  Value *Vector = nullptr;
  if (auto *Cast = dyn_cast<CastInst>(&Leader))
    Vector = E->CreateCast(Cast->getOpcode(), Operand, B.getType());
  else
    Vector = E->CreateFNeg(Operand);
  if (Vector != Operand)
    Packing::inherit(Vector, B.lanes());
  return Vector;
}

Value *packOperations(Packing &P, const Bundle &B) {
  Instruction *Leader = B.getLeader();
  // Freeze is left out: a scalar freeze that stays could pick another value
  // than its lane.
  if (!Leader ||
      !isa<BinaryOperator, CmpInst, SelectInst, CastInst, UnaryOperator>(
          Leader) ||
      !P.getVectorizer().isLaneType(Leader->getOperand(0)->getType()))
    return nullptr;
  for (Value *Scalar : B.scalars()) {
    auto *I = cast<Instruction>(Scalar);
    if (I->getOpcode() != Leader->getOpcode() ||
        I->getOperand(0)->getType() != Leader->getOperand(0)->getType())
      return nullptr;
    if (auto *Cmp = dyn_cast<CmpInst>(I))
      if (!is_contained({Cmp->getPredicate(), Cmp->getSwappedPredicate()},
                        cast<CmpInst>(Leader)->getPredicate()))
        return nullptr;
  }

  if (auto *Binary = dyn_cast<BinaryOperator>(Leader))
    return P.define(B.lanes(), packBinary(P, B, *Binary));
  if (auto *Compare = dyn_cast<CmpInst>(Leader))
    return P.define(B.lanes(), packCompare(P, B, *Compare));
  if (auto *Select = dyn_cast<SelectInst>(Leader))
    return P.define(B.lanes(), packSelect(P, B, *Select));
  return P.define(B.lanes(), packUnary(P, B, *Leader));
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
