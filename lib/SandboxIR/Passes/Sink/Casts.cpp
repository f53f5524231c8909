//===- Casts.cpp - Sinking casts that do nothing --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A cast that is used in another block gets a virtual register and a copy of
// its own. Beside its users it vanishes.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The type of the register that holds a \p Ty.
static EVT getRegisterType(llvm::Type *Ty, const DataLayout &DL,
                           const TargetLowering &Target) {
  EVT VT = Target.getValueType(DL, Ty, /*AllowUnknown=*/true);
  if (VT.isInteger() && Target.getTypeAction(Ty->getContext(), VT) ==
                            TargetLowering::TypePromoteInteger)
    return Target.getTypeToTransformTo(Ty->getContext(), VT);
  return VT;
}

bool isNoopCast(const llvm::Instruction &I, const TargetLowering &Target) {
  if (const auto *Cast = dyn_cast<llvm::AddrSpaceCastInst>(&I))
    return Target.isFreeAddrSpaceCast(Cast->getSrcAddressSpace(),
                                      Cast->getDestAddressSpace());
  if (!isa<llvm::TruncInst, llvm::BitCastInst, llvm::PtrToIntInst,
           llvm::IntToPtrInst>(I))
    return false;
  const DataLayout &DL = I.getDataLayout();
  llvm::Type *From = I.getOperand(0)->getType(), *To = I.getType();
  if (!isa<llvm::BitCastInst>(I) &&
      DL.getTypeSizeInBits(From->getScalarType()) <
          DL.getTypeSizeInBits(To->getScalarType()))
    return false;
  return getRegisterType(From, DL, Target) == getRegisterType(To, DL, Target);
}

/// The address of a non-integral pointer may change, so such a cast can give
/// another result in another place.
static bool dependsOnPlace(const llvm::Instruction &I) {
  auto IsNonIntegral = [&](const llvm::Value *V) {
    return I.getDataLayout().isNonIntegralPointerType(
        V->getType()->getScalarType());
  };
  return !isa<llvm::BitCastInst>(I) &&
         (IsNonIntegral(&I) || IsNonIntegral(I.getOperand(0)));
}

void sinkNoopCast(Rewriter &R, llvm::Instruction &I) {
  // A cast of a constant was put there to keep the constant in a register.
  if (isNoopCast(I, R.Target) && !isa<llvm::Constant>(I.getOperand(0)) &&
      !dependsOnPlace(I))
    R.trySink(I, "sink cast", groupRemoteUses(I));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
