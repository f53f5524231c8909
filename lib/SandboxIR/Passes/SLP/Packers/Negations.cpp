//===- Negations.cpp - Lanes of which only some are negated ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// All lanes are negated, and a shuffle picks. For the lanes <%x, %b>:
//
//   %b = fneg float %y
//   =>
//   %n = fneg <2 x float> <%x, %y>
//   %v = shufflevector <2 x float> <%x, %y>, %n, <0, 3>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

Value *packNegations(Packing &P, const Bundle &B) {
  LaneList Operands(B.lanes()), Negations(B.size());
  SmallVector<int, 16> Mask;
  for (auto [Lane, Scalar] : enumerate(B.lanes())) {
    if (auto *Negation = dyn_cast_or_null<UnaryOperator>(Scalar)) {
      Negations[Lane] = Negation;
      Operands[Lane] = Negation->getOperand(0);
    }
    Mask.push_back(Negations[Lane] ? Lane + B.size() : Lane);
  }
  if (ArrayRef(Operands) == B.lanes())
    return nullptr;

  Instruction *Near = B.getLeader() ? B.getLeader() : B.getNear();
  Value *Plain = P.vectorize(Operands, Near);
  Value *Negated = P.emitHoisted(Near, Plain)->CreateFNeg(Plain);
  return P.define(Negations, P.shuffle(Plain, Negated, Mask, Near));
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
