//===- Compares.cpp - Sinking compares ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The flags register does not survive from one block to the next, so it is
// cheaper to compare again than to save the result and test it.
//
//     %lt = icmp slt i32 %a, %b          br %c, %then, %else
//     br %c, %then, %else         =>   then:
//   then:                                %lt = icmp slt i32 %a, %b
//     br %lt, %x, %y                     br %lt, %x, %y
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// Whether the compare \p I becomes a library call or several instructions.
static bool isEmulated(const Instruction &I, const TargetLowering &Target) {
  if (!isa<FCmpInst>(I))
    return false;
  Type *Ty = I.getOperand(0)->getType()->getScalarType();
  return Target.useSoftFloat() || Ty->isFP128Ty() ||
         !Target.isTypeLegal(Target.getValueType(I.getDataLayout(), Ty));
}

void sinkCompare(Rewriter &R, Instruction &I) {
  if (isa<CmpInst>(I) && !isEmulated(I, R.Target) &&
      !detail::hasMultipleConditionRegisters(R.Target,
                                             EVT::getEVT(I.getType())))
    R.trySink(I, "sink compare", groupLiveOutUses(I));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
