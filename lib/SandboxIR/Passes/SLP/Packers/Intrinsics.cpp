//===- Intrinsics.cpp - Lanes of one intrinsic ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Packs calls of an intrinsic that works lane by lane.
//
//   %a = call float @llvm.sqrt(float %x)
//   %b = call float @llvm.sqrt(float %y)
//   =>
//   %v = call <2 x float> @llvm.sqrt(<2 x float> <%x, %y>)
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"
#include "llvm/Analysis/VectorUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Whether the last argument of \p ID says that some input yields poison.
static bool hasPoisonFlagArgument(Intrinsic::ID ID) {
  return ID == Intrinsic::abs || ID == Intrinsic::ctlz || ID == Intrinsic::cttz;
}

Value *packIntrinsics(Packing &P, const Bundle &B) {
  auto *Leader = dyn_cast_or_null<IntrinsicInst>(B.getLeader());
  if (!Leader || !isTriviallyVectorizable(Leader->getIntrinsicID()))
    return nullptr;
  for (Value *Scalar : B.scalars()) {
    auto *Call = dyn_cast<IntrinsicInst>(Scalar);
    if (!Call || Call->getCalledFunction() != Leader->getCalledFunction() ||
        Call->hasOperandBundles() || Call->isStrictFP())
      return nullptr;
  }
  Intrinsic::ID ID = Leader->getIntrinsicID();
  unsigned NumVectors = Leader->arg_size() - hasPoisonFlagArgument(ID);
  SmallVector<LaneList, 3> Operands;
  for (unsigned Index = 0; Index != NumVectors; ++Index) {
    if (Leader->paramHasAttr(Index, Attribute::ImmArg) ||
        ID == Intrinsic::powi ||
        !P.getVectorizer().isLaneType(Leader->getArgOperand(Index)->getType()))
      return nullptr;
    Operands.push_back(B.getOperands(Index));
  }
  if (Leader->isCommutative())
    Similarity::of(P).orderOperands(B.lanes(), Operands[0], Operands[1],
                                    [](Value *) { return true; });

  SmallVector<Value *, 3> Arguments;
  for (const LaneList &Lanes : Operands)
    Arguments.push_back(P.vectorize(Lanes, Leader));
  Emitter E = P.emitAt(Leader, Arguments);
  if (hasPoisonFlagArgument(ID))
    Arguments.push_back(E->getInt1(all_of(B.scalars(), [](Value *Scalar) {
      return cast<ConstantInt>(cast<User>(Scalar)->getOperand(1))->isOne();
    })));
  Value *Vector = E->CreateIntrinsic(B.getType(), ID, Arguments);
  Packing::inherit(Vector, B.lanes());
  return P.define(B.lanes(), Vector);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
