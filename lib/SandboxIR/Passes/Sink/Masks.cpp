//===- Masks.cpp - Sinking masks that are compared with zero --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Many targets test bits without computing the `and`.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

static bool isCompareWithZero(const llvm::User *U) {
  const auto *Compare = dyn_cast<llvm::ICmpInst>(U);
  return Compare && Compare->isEquality() &&
         PatternMatch::match(Compare->getOperand(1), PatternMatch::m_Zero());
}

bool isTestedMask(const llvm::Instruction &I, const TargetLowering &Target) {
  return I.getOpcode() == llvm::Instruction::And &&
         I.getType()->isIntegerTy() && all_of(I.users(), isCompareWithZero) &&
         Target.isMaskAndCmp0FoldingBeneficial(I);
}

void sinkMask(Rewriter &R, llvm::Instruction &I) {
  if (isTestedMask(I, R.Target))
    R.trySink(I, "sink mask", groupRemoteUses(I));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
