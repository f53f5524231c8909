//===- Masks.cpp - Sinking masks that are compared with zero --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Many targets test bits without computing the `and`.
//
//     %m = and i32 %x, 4               br %c, %then, %else
//     br %c, %then, %else       =>   then:
//   then:                              %m = and i32 %x, 4
//     %z = icmp eq i32 %m, 0           %z = icmp eq i32 %m, 0
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

static bool isCompareWithZero(const User *U) {
  const auto *Compare = dyn_cast<ICmpInst>(U);
  return Compare && Compare->isEquality() &&
         PatternMatch::match(Compare->getOperand(1), PatternMatch::m_Zero());
}

bool isTestedMask(const Instruction &I, const TargetLowering &Target) {
  return I.getOpcode() == Instruction::And && I.getType()->isIntegerTy() &&
         all_of(I.users(), isCompareWithZero) &&
         Target.isMaskAndCmp0FoldingBeneficial(I);
}

void sinkMask(Rewriter &R, Instruction &I) {
  if (isTestedMask(I, R.Target))
    R.trySink(I, "sink mask", groupLiveOutUses(I));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
