//===- Compares.cpp - Sinking compares ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Flags do not survive from one block to the next, so it is cheaper to compare
// again than to save the result and test it.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// Whether the compare \p I becomes a library call or several instructions.
static bool isEmulated(const llvm::Instruction &I,
                       const TargetLowering &Target) {
  if (!isa<llvm::FCmpInst>(I))
    return false;
  llvm::Type *Ty = I.getOperand(0)->getType()->getScalarType();
  return Target.useSoftFloat() || Ty->isFP128Ty() ||
         !Target.isTypeLegal(Target.getValueType(I.getDataLayout(), Ty));
}

void sinkCompare(Rewriter &R, llvm::Instruction &I) {
  if (isa<llvm::CmpInst>(I) && !isEmulated(I, R.Target) &&
      !detail::hasMultipleConditionRegisters(R.Target,
                                             EVT::getEVT(I.getType())))
    R.trySink(I, "sink compare", groupRemoteUses(I));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
