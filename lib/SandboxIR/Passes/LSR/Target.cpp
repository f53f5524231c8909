//===- Target.cpp - What the machine does in one instruction --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Target.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

const Use *getAddress(const Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return &I.getOperandUse(isa<StoreInst>(I));
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::prefetch:
  case Intrinsic::masked_load:
    return &I.getOperandUse(0);
  case Intrinsic::masked_store:
    return &I.getOperandUse(1);
  default:
    return nullptr;
  }
}

Access Access::of(const Use &Address) {
  Type *Ty = cast<Instruction>(Address.getUser())->getAccessType();
  return {Ty ? Ty : Type::getInt8Ty(Address->getContext()),
          Address->getType()->getPointerAddressSpace()};
}

Target::Target(const Function &F, const TargetTransformInfo &TTI)
    : TTI(TTI), Types(F.getContext()) {
  // TTI has no hook for these two.
  Triple Machine(F.getParent()->getTargetTriple());
  IsTwoAddress = Machine.isX86();
  BranchesCompare =
      Machine.isRISCV() || Machine.isLoongArch() || Machine.isMIPS();
  unsigned All = TTI.getNumberOfRegisters(TTI.getRegisterClassForType(false));
  // One is the stack pointer.
  NumRegisters = std::max(All, 2U) - 1;
  // A machine that scales an index in an address can do so in a sum too.
  for (unsigned Shift : {1, 2, 3})
    if (isLegalAddress({Type::getIntNTy(Types, 8 << Shift)}, 1 << Shift, 0))
      AddableScales |= 1 << Shift;
}

bool Target::isLegalAddress(Access A, int64_t Scale, int64_t Offset) const {
  if (Scale == 0 && Offset == 0)
    return true;
  // Some targets' hooks overflow on numbers that none of them could encode.
  return isInt<32>(Scale) && isInt<32>(Offset) &&
         TTI.isLegalAddressingMode(A.Ty, nullptr, Offset, /*HasBaseReg=*/true,
                                   Scale, A.AddressSpace);
}

bool Target::canPostIncrement(Access A, int64_t Step) const {
  return isInt<9>(Step) && A.Ty->isSingleValueType() &&
         TTI.isIndexedLoadLegal(TargetTransformInfo::MIM_PostInc, A.Ty);
}

bool Target::canAddScaled(int64_t Scale) const {
  return Scale > 0 && isPowerOf2_64(Scale) && (AddableScales & Scale);
}

bool Target::canAddImmediate(int64_t N) const {
  return isInt<8>(N) || (isInt<32>(N) && TTI.isLegalAddImmediate(N));
}

bool Target::canCompareImmediate(int64_t N) const {
  return N == 0 ||
         (!BranchesCompare && isInt<32>(N) && TTI.isLegalICmpImmediate(N));
}

bool Target::isTruncateFree(unsigned From, unsigned To) const {
  return From == To || TTI.isTruncateFree(Type::getIntNTy(Types, From),
                                          Type::getIntNTy(Types, To));
}

unsigned Target::getMultiplyCost(int64_t Factor) const {
  if (Factor == 1)
    return 0;
  if (canAddScaled(Factor) || (Factor > 1 && canAddScaled(Factor - 1)))
    return 1;
  if (Factor == -1 || (Factor > 0 && isPowerOf2_64(Factor)))
    return 1 + IsTwoAddress;
  return MultiplyCost;
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
