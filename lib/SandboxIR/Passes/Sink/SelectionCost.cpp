//===- SelectionCost.cpp - Prices for a selector that sees one block ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SelectionCost.h"
#include "AddressMode.h"
#include "Rewrites.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

bool SelectionCost::foldsIntoUsers(const llvm::Instruction &I) const {
  if (I.use_empty() || isUsedElsewhere(I))
    return false;
  if (isTestedMask(I, Target))
    return true;
  bool IsAddress = isAddressArithmetic(I);
  return all_of(I.uses(), [&](const llvm::Use &U) {
    return IsAddress ? foldsIntoAddresses(U, Target) : isBitExtract(U, Target);
  });
}

bool SelectionCost::isFreeExtension(const llvm::Instruction &I) const {
  const auto *Source = dyn_cast<llvm::Instruction>(I.getOperand(0));
  // Nothing is known of the high bits of a register from another block.
  if (!Source || Source->getParent() != I.getParent() ||
      isa<llvm::PHINode, llvm::TruncInst>(Source))
    return false;
  if (const auto *Load = dyn_cast<llvm::LoadInst>(Source))
    return Target.isExtLoad(Load, &I, I.getDataLayout());
  return isa<llvm::ZExtInst>(I) &&
         Target.isZExtFree(Source->getType(), I.getType());
}

/// With a single register for flags, a condition that leaves its block must be
/// put in an ordinary one, and tested again in each block that it decides.
int SelectionCost::priceCondition(const llvm::Instruction &I) const {
  if (!I.getType()->isIntOrIntVectorTy(1) ||
      detail::hasMultipleConditionRegisters(Target, EVT::getEVT(I.getType())))
    return 0;
  bool FeedsPHI = !I.use_empty() && isa<llvm::PHINode>(I.user_back());
  return FeedsPHI || isUsedElsewhere(I) ? InstructionPrice : 0;
}

static int priceRetest(const llvm::Instruction &I) {
  const auto *Condition = dyn_cast<llvm::Instruction>(I.getOperand(0));
  return Condition && Condition->getParent() != I.getParent() ? InstructionPrice
                                                              : 0;
}

InstructionCost
SelectionCost::getInstructionCost(const llvm::Instruction &I) const {
  switch (I.getOpcode()) {
  case llvm::Instruction::PHI:
    return CopyPrice;
  case llvm::Instruction::Br:
  case llvm::Instruction::Select:
    return InstructionPrice + priceRetest(I);
  case llvm::Instruction::Switch:
    return (getWiderSwitchType(I, Target) ? 2 : 1) * InstructionPrice;
  case llvm::Instruction::ICmp:
  case llvm::Instruction::FCmp:
    return InstructionPrice + priceCondition(I);
  case llvm::Instruction::ExtractValue:
    return priceCondition(I);
  case llvm::Instruction::ZExt:
  case llvm::Instruction::SExt:
    if (isFreeExtension(I))
      return 0;
    break;
  default:
    break;
  }
  if (isNoopCast(I, Target) || isPartialTruncate(I, Target))
    return isUsedElsewhere(I) ? CopyPrice : 0;
  if (const auto *Trunc = dyn_cast<llvm::TruncInst>(&I))
    if (Target.isTruncateFree(Trunc->getSrcTy(), Trunc->getDestTy()))
      return 0;
  return foldsIntoUsers(I) ? 0 : InstructionPrice;
}

void SelectionCost::forEachDependent(
    const llvm::Instruction &I,
    function_ref<void(const llvm::Instruction &)> Visit) const {
  if (isa<llvm::PHINode, llvm::CallBase>(I) || I.isTerminator())
    return;
  for (const llvm::Value *Operand : I.operand_values())
    if (const auto *Def = dyn_cast<llvm::Instruction>(Operand))
      Visit(*Def);
  if (I.hasNUsesOrMore(MaxUsersExamined + 1))
    return;
  for (const llvm::User *U : I.users())
    if (isa<llvm::BranchInst, llvm::SelectInst, llvm::CastInst>(U))
      Visit(*cast<llvm::Instruction>(U));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
