//===- Processor.cpp - What one instruction takes -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Processor.h"
#include "Fusion.h"
#include "Shuffles.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

Processor::Processor(const Function &F, const TTI &Target,
                     TTI::TargetCostKind Kind)
    : Target(Target), Kind(Kind),
      VectorBits(Target.getRegisterBitWidth(TTI::RGK_FixedWidthVector)),
      ScalarBits(Target.getRegisterBitWidth(TTI::RGK_Scalar)),
      IsX86(Triple(F.getParent()->getTargetTriple()).isX86()),
      Prices(Target, Kind, IsX86) {
  if (!ScalarBits ||
      !Target.isTypeLegal(IntegerType::get(F.getContext(), ScalarBits))) {
    IsX86 = false;
    return;
  }
  for (bool Vector : {false, true})
    NumRegisters[Vector] =
        Target.getNumberOfRegisters(Target.getRegisterClassForType(Vector));
  // One holds the stack pointer.
  NumRegisters[false] -= NumRegisters[false] != 0;
}

std::pair<unsigned, bool> Processor::getRegisters(Type *Ty) const {
  if (Ty->isFloatingPointTy())
    return {1, true};
  if (auto *Vector = dyn_cast<VectorType>(Ty)) {
    unsigned LaneBits =
        Ty->isPtrOrPtrVectorTy() ? ScalarBits : Ty->getScalarSizeInBits();
    return {divideCeil(Vector->getElementCount().getKnownMinValue() * LaneBits,
                       std::max(VectorBits, 64U)),
            true};
  }
  return {Ty->isPointerTy() || (Ty->isIntegerTy() && !Ty->isIntegerTy(1)),
          false};
}

/// Whether \p I is in a loop of one block, and only used after it. The back end
/// sinks such an extract out of the loop.
static bool isOnlyLiveOut(const Instruction &I) {
  constexpr unsigned MaxScanned = 32;
  const BasicBlock *BB = I.getParent();
  return !I.use_empty() && !I.hasNUsesOrMore(MaxScanned) &&
         succ_size(BB) < MaxScanned && is_contained(successors(BB), BB) &&
         none_of(
             I.users(),
             [&](const User *U) {
               return cast<Instruction>(U)->getParent() == BB;
             });
}

static bool movesBetweenRegisterFiles(const Instruction &I) {
  if (I.getType()->isFPOrFPVectorTy())
    return false;
  if (isa<InsertElementInst>(I))
    return !isa<LoadInst, Constant>(I.getOperand(1));
  return isa<ExtractElementInst>(I) && !isOnlyLiveOut(I);
}

/// Whether x86 reads what \p I loads as the memory operand of its only user.
static bool isMemoryOperand(const Instruction &I) {
  constexpr unsigned MinVectorBits = 128;
  if (!isa<LoadInst>(I) || !I.hasOneUse())
    return false;
  const Instruction *User = I.user_back();
  return User->isBinaryOp() && !User->isShift() &&
         User->getParent() == I.getParent() &&
         (User->getOperand(1) == &I ||
          (User->isCommutative() && !isa<LoadInst>(User->getOperand(1)) &&
           !isa<Constant>(User->getOperand(1)))) &&
         (!I.getType()->isVectorTy() ||
          I.getType()->getPrimitiveSizeInBits().getKnownMinValue() >=
              MinVectorBits);
}

/// Whether \p I extends a compare to lanes wider than those that were compared.
static bool isWiderThanCompared(const Instruction &I) {
  const auto *Test = dyn_cast<CmpInst>(I.getOperand(0));
  return Test && !Test->getOperand(0)->getType()->isPtrOrPtrVectorTy() &&
         Test->getOperand(0)->getType()->getScalarSizeInBits() <
             I.getType()->getScalarSizeInBits();
}

InstructionCost Processor::getCost(const Instruction &I) {
  if (NumRegisters[false])
    if (std::optional<int64_t> Price = priceFused(I, IsX86))
      return *Price;
  if (Kind != TTI::TCK_RecipThroughput)
    return getTargetCost(I);
  // A branch is fused with its compare, but only within a block.
  if (const auto *Branch = dyn_cast<BranchInst>(&I);
      Branch && Branch->isConditional()) {
    const auto *Test = dyn_cast<Instruction>(Branch->getCondition());
    if (!Test || Test->getParent() != I.getParent())
      return std::max<InstructionCost>(Unit, getTargetCost(I));
  }
  if (isa<ExtractElementInst>(I) && isOnlyLiveOut(I))
    return 1;
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    if (IsX86 && VectorBits && isa<FixedVectorType>(I.getType()))
      return priceX86Shuffle(*Shuffle, VectorBits);
  if (IsX86 && isMemoryOperand(I))
    return getTargetCost(I) / 2;
  // Such an insert is a move and a shuffle, but for the first lane.
  if (IsX86 && isa<InsertElementInst>(I) && movesBetweenRegisterFiles(I))
    return std::max<InstructionCost>(
        getTargetCost(I), isa<UndefValue>(I.getOperand(0)) ? Unit : 2 * Unit);
  // Only half of the vector units move lanes.
  if (IsX86 && isa<InsertElementInst, ExtractElementInst>(I) &&
      I.getType()->isFPOrFPVectorTy())
    return getTargetCost(I) * 3 / 2;
  // A mask is widened by doubling, and each new register takes an extract and
  // an extension across segments.
  if (int64_t Parts = getRegisters(I.getType()).first;
      IsX86 && VectorBits <= 256 && Parts > 1 && isa<ZExtInst, SExtInst>(I) &&
      isWiderThanCompared(I))
    return std::max<InstructionCost>(getTargetCost(I),
                                     (3 * Parts - 2) * 3 * Unit / 2 +
                                         (isa<ZExtInst>(I) ? Parts * Unit : 0));
  // A division by a constant is a multiplication, at worst of each lane alone.
  if (auto *Ty = dyn_cast<FixedVectorType>(I.getType());
      Ty && I.isIntDivRem() && isa<Constant>(I.getOperand(1)))
    return std::min<InstructionCost>(getTargetCost(I),
                                     5 * Unit * Ty->getNumElements());
  return getTargetCost(I);
}

int64_t Processor::getTargetLatency(const Instruction &I) {
  auto Ask = [&] {
    // The parts of a vector that fills several registers run side by side.
    int64_t Parts = std::max(1U, getRegisters(I.getType()).first);
    return toNumber(Target.getInstructionCost(&I, TTI::TCK_Latency)) * Cycle /
           Parts;
  };
  if (!I.isBinaryOp() ||
      (isa<Constant>(I.getOperand(1)) &&
       (I.isIntDivRem() || I.getOpcode() == Instruction::Mul ||
        (I.isShift() && I.getType()->isVectorTy()))))
    return Ask();
  auto [It, IsNew] = Latencies.try_emplace({I.getOpcode(), I.getType()});
  if (IsNew) {
    int64_t Parts = std::max(1U, getRegisters(I.getType()).first);
    It->second = toNumber(Target.getArithmeticInstrCost(
                     I.getOpcode(), I.getType(), TTI::TCK_Latency)) *
                 Cycle / Parts;
  }
  return It->second;
}

int64_t Processor::getLatency(const Instruction &I) {
  bool IsVector = getRegisters(I.getType()).second;
  switch (I.getOpcode()) {
  case Instruction::PHI:
  case Instruction::GetElementPtr:
  case Instruction::Freeze:
  case Instruction::ExtractValue:
  case Instruction::InsertValue:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    return 0;
  case Instruction::Load:
    return (IsVector ? 7 : 4) * Cycle;
  case Instruction::BitCast:
    return IsVector != getRegisters(I.getOperand(0)->getType()).second
               ? 3 * Cycle
               : 0;
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
    if (!IsVector)
      return isa<SExtInst>(I) ? Cycle : 0;
    // Lanes move further in a wide vector.
    return std::max(I.getType()->getPrimitiveSizeInBits().getKnownMinValue(),
                    I.getOperand(0)
                        ->getType()
                        ->getPrimitiveSizeInBits()
                        .getKnownMinValue()) > 128
               ? 3 * Cycle
               : Cycle;
  case Instruction::ExtractElement:
    return (IsVector ? 1 : 4) * Cycle;
  case Instruction::InsertElement:
    return Cycle;
  case Instruction::ShuffleVector:
    return IsX86 && VectorBits &&
                   crossesSegments(cast<ShuffleVectorInst>(I), VectorBits)
               ? 4 * Cycle
               : Cycle;
  case Instruction::FCmp:
    return 2 * Cycle;
  case Instruction::ICmp:
  case Instruction::Select:
  case Instruction::FNeg:
    return Cycle;
  default:
    if (I.isCast())
      return 4 * Cycle;
    if (I.isBinaryOp() || (isa<IntrinsicInst>(I) && !I.getType()->isVoidTy()))
      return getTargetLatency(I);
    return 0;
  }
}

void Processor::addDemand(const Instruction &I, double Cost, double Share,
                          MutableArrayRef<double> Ports) const {
  // Each port takes so many instructions a cycle.
  auto Add = [&](Port P, double PerCycle) {
    Ports[P] += Share * Cost / Unit * Cycle / PerCycle;
  };
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (isa<LoadInst>(I))
    return Add(LoadPort, I.getType()->isVectorTy() ? 2 : 3);
  if (isa<StoreInst>(I))
    return Add(StorePort, 2);
  if (I.getOpcode() == Instruction::FDiv ||
      (Call && Call->getIntrinsicID() == Intrinsic::sqrt))
    return Add(DividePort, 2);
  if (isa<ShuffleVectorInst, InsertElementInst, ExtractElementInst>(I))
    Add(ShufflePort, 3);
  if (movesBetweenRegisterFiles(I))
    Ports[TransferPort] += Share * Cycle;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
