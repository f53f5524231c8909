//===- SelectionCost.cpp - Prices for a selector that sees one block ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SelectionCost.h"
#include "AddressMode.h"
#include "Rewrites.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The rewrites change how many instructions there are, and not what they wait
/// for. This kind of cost leaves waits out, which halves the time of the pass.
static TargetTransformInfo::TargetCostKind chooseKind(const Function &F) {
  return F.hasOptSize() ? TargetTransformInfo::TCK_CodeSize
                        : TargetTransformInfo::TCK_SizeAndLatency;
}

SelectionCost::SelectionCost(FunctionAnalyses &FA, const TargetLowering &Target)
    : CostModel(FA, {chooseKind(FA.getLLVMFunction())}), FA(FA),
      Target(Target) {}

bool SelectionCost::foldsIntoUsers(const Instruction &I) const {
  if (I.use_empty() || isLiveOut(I))
    return false;
  if (isTestedMask(I, Target))
    return true;
  bool IsAddress = isAddressArithmetic(I);
  return all_of(I.uses(), [&](const Use &U) {
    return IsAddress ? foldsIntoAddresses(U, Target) : isBitExtract(U, Target);
  });
}

bool SelectionCost::isFreeExtension(const Instruction &I) const {
  const auto *Source = dyn_cast<Instruction>(I.getOperand(0));
  // Nothing is known of the high bits of a register from another block.
  if (!Source || Source->getParent() != I.getParent() ||
      isa<PHINode, TruncInst>(Source))
    return false;
  if (const auto *Load = dyn_cast<LoadInst>(Source))
    return Target.isExtLoad(Load, &I, I.getDataLayout());
  return isa<ZExtInst>(I) && Target.isZExtFree(Source->getType(), I.getType());
}

/// On a target with one flags register, a live-out condition must be copied to
/// a general register, and tested again in each block that uses it.
int64_t SelectionCost::priceCondition(const Instruction &I) const {
  if (!I.getType()->isIntOrIntVectorTy(1) ||
      detail::hasMultipleConditionRegisters(Target, EVT::getEVT(I.getType())))
    return 0;
  bool FeedsPHI = !I.use_empty() && isa<PHINode>(I.user_back());
  return FeedsPHI || isLiveOut(I) ? Unit : 0;
}

static int64_t priceRetest(const Instruction &I) {
  const auto *Condition = dyn_cast<Instruction>(I.getOperand(0));
  return Condition && Condition->getParent() != I.getParent() ? CostModel::Unit
                                                              : 0;
}

InstructionCost SelectionCost::getInstructionCost(const Instruction &I) const {
  switch (I.getOpcode()) {
  case Instruction::PHI:
    return CopyPrice;
  case Instruction::Br:
  case Instruction::Select:
    return Unit + priceRetest(I);
  case Instruction::Switch:
    return (getWiderSwitchType(I, Target) ? 2 : 1) * Unit;
  case Instruction::ICmp:
  case Instruction::FCmp:
    return Unit + priceCondition(I);
  case Instruction::ExtractValue:
    return priceCondition(I);
  case Instruction::ZExt:
  case Instruction::SExt:
    if (isFreeExtension(I))
      return 0;
    break;
  default:
    break;
  }
  if (isNoopCast(I, Target) || isIllegalTruncate(I, Target))
    return isLiveOut(I) ? CopyPrice : 0;
  if (const auto *Trunc = dyn_cast<TruncInst>(&I))
    if (Target.isTruncateFree(Trunc->getSrcTy(), Trunc->getDestTy()))
      return 0;
  if (foldsIntoUsers(I))
    return 0;
  // Each of these is one instruction, if it does not fold.
  if (isa<GetElementPtrInst, WithOverflowInst>(I) ||
      (I.getType()->isIntOrPtrTy() && !I.isIntDivRem() &&
       isa<CastInst, BinaryOperator, LoadInst>(I)))
    return Unit;
  return CostModel::getInstructionCost(I);
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
