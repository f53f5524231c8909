//===- BitExtracts.cpp - Sinking shifts that extract a field --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A right shift followed by a truncate or a mask of low bits is one instruction
// on some targets. A truncate to a type that no register has is really done by
// its users, so it goes to them first, and the shift follows.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

using namespace llvm::PatternMatch;

bool isBitExtract(const llvm::Use &U, const TargetLowering &Target) {
  return Target.hasExtractBitsInsn() && U->getType()->isIntegerTy() &&
         match(U.get(), m_Shr(m_Value(), m_ConstantInt())) &&
         (isa<llvm::TruncInst>(U.getUser()) ||
          match(U.getUser(), m_And(m_Specific(U.get()), m_LowBitMask())));
}

bool isPartialTruncate(const llvm::Instruction &I,
                       const TargetLowering &Target) {
  return isa<llvm::TruncInst>(I) && isBitExtract(I.getOperandUse(0), Target) &&
         !Target.isTypeLegal(EVT::getEVT(I.getType()));
}

void sinkBitExtract(Rewriter &R, llvm::Instruction &I) {
  auto IsExtract = [&](const llvm::Use &U) {
    return isBitExtract(U, R.Target);
  };
  if (I.isShift() && R.Target.hasExtractBitsInsn())
    return R.trySink(I, "sink bit extract", groupRemoteUses(I, IsExtract));
  if (isPartialTruncate(I, R.Target))
    R.trySink(I, "sink truncate of a shift", groupRemoteUses(I));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
