//===- Processor.cpp - What one instruction takes -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Processor.h"
#include "Fusion.h"
#include "Shuffles.h"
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
      IsX86(Triple(F.getParent()->getTargetTriple()).isX86()) {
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

InstructionCost Processor::getTargetCost(const Instruction &I) {
  // No target prices these by their operands, and they are the commonest.
  if (!I.getType()->isIntegerTy() ||
      !(I.isBitwiseLogicOp() || I.getOpcode() == Instruction::Add ||
        I.getOpcode() == Instruction::Sub))
    return Target.getInstructionCost(&I, Kind) * Unit;
  auto [It, IsNew] = Costs.try_emplace({I.getOpcode(), I.getType()});
  if (IsNew)
    It->second =
        Target.getArithmeticInstrCost(I.getOpcode(), I.getType(), Kind) * Unit;
  return It->second;
}

InstructionCost Processor::getCost(const Instruction &I) {
  if (NumRegisters[false])
    if (std::optional<int64_t> Price = priceFused(I, IsX86))
      return *Price;
  if (Kind != TTI::TCK_RecipThroughput)
    return getTargetCost(I);
  if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    if (IsX86 && VectorBits && isa<FixedVectorType>(I.getType()))
      return priceX86Shuffle(*Shuffle, VectorBits);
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
    return IsVector ? 3 * Cycle : isa<SExtInst>(I) ? Cycle : 0;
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
    return Add(LoadPort, 2);
  if (isa<StoreInst>(I))
    return Add(StorePort, 1);
  if (I.getOpcode() == Instruction::FDiv ||
      (Call && Call->getIntrinsicID() == Intrinsic::sqrt))
    return Add(DividePort, 2);
  if (isa<ShuffleVectorInst, InsertElementInst, ExtractElementInst>(I))
    Add(ShufflePort, 2);
  if (getRegisters(I.getType()).second)
    Add(VectorPort, 3);
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
