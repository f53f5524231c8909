//===- BitExtracts.cpp - Sinking shifts that extract a field --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// On some targets, a right shift and a truncate or low mask are one
// instruction.
//
//     %s = lshr i64 %x, 8              br %c, %then, %else
//     br %c, %then, %else       =>   then:
//   then:                              %s = lshr i64 %x, 8
//     %f = and i64 %s, 255             %f = and i64 %s, 255
//
// A truncate to an illegal type is carried out by its users. So it sinks to
// them first, and the shift then follows it.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

using namespace PatternMatch;

bool isBitExtract(const Use &U, const TargetLowering &Target) {
  return Target.hasExtractBitsInsn() && U->getType()->isIntegerTy() &&
         match(U.get(), m_Shr(m_Value(), m_ConstantInt())) &&
         (isa<TruncInst>(U.getUser()) ||
          match(U.getUser(), m_And(m_Specific(U.get()), m_LowBitMask())));
}

bool isIllegalTruncate(const Instruction &I, const TargetLowering &Target) {
  return isa<TruncInst>(I) && isBitExtract(I.getOperandUse(0), Target) &&
         !Target.isTypeLegal(EVT::getEVT(I.getType()));
}

void sinkBitExtract(Rewriter &R, Instruction &I) {
  auto IsExtract = [&](const Use &U) { return isBitExtract(U, R.Target); };
  if (I.isShift() && R.Target.hasExtractBitsInsn())
    return R.trySink(I, "sink bit extract", groupLiveOutUses(I, IsExtract));
  if (isIllegalTruncate(I, R.Target))
    R.trySink(I, "sink truncate of a shift", groupLiveOutUses(I));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
