//===- Casts.cpp - Sinking no-op casts ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A live-out cast needs a virtual register and a copy. In the block of its
// users it needs neither.
//
//     %n = ptrtoint ptr %p to i64          br %c, %then, %else
//     br %c, %then, %else           =>   then:
//   then:                                  %n = ptrtoint ptr %p to i64
//     %r = and i64 %n, 7                   %r = and i64 %n, 7
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The type of the register that holds a \p Ty.
static EVT getRegisterType(Type *Ty, const DataLayout &DL,
                           const TargetLowering &Target) {
  EVT VT = Target.getValueType(DL, Ty, /*AllowUnknown=*/true);
  if (VT.isInteger() && Target.getTypeAction(Ty->getContext(), VT) ==
                            TargetLowering::TypePromoteInteger)
    return Target.getTypeToTransformTo(Ty->getContext(), VT);
  return VT;
}

bool isNoopCast(const Instruction &I, const TargetLowering &Target) {
  if (const auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
    return Target.isFreeAddrSpaceCast(Cast->getSrcAddressSpace(),
                                      Cast->getDestAddressSpace());
  if (!isa<TruncInst, BitCastInst, PtrToIntInst, IntToPtrInst>(I))
    return false;
  const DataLayout &DL = I.getDataLayout();
  Type *From = I.getOperand(0)->getType(), *To = I.getType();
  if (!isa<BitCastInst>(I) && DL.getTypeSizeInBits(From->getScalarType()) <
                                  DL.getTypeSizeInBits(To->getScalarType()))
    return false;
  return getRegisterType(From, DL, Target) == getRegisterType(To, DL, Target);
}

/// The address of a non-integral pointer may change, so such a cast can give
/// another result in another place.
static bool hasNonIntegralPointer(const Instruction &I) {
  auto IsNonIntegral = [&](const Value *V) {
    return I.getDataLayout().isNonIntegralPointerType(
        V->getType()->getScalarType());
  };
  return !isa<BitCastInst>(I) &&
         (IsNonIntegral(&I) || IsNonIntegral(I.getOperand(0)));
}

void sinkNoopCast(Rewriter &R, Instruction &I) {
  // A cast of a constant was put there to keep the constant in a register.
  if (isNoopCast(I, R.Target) && !isa<Constant>(I.getOperand(0)) &&
      !hasNonIntegralPointer(I))
    R.trySink(I, "sink cast", groupLiveOutUses(I));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
