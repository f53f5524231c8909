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
    : Kind(Kind),
      VectorBits(Target.getRegisterBitWidth(TTI::RGK_FixedWidthVector)),
      ScalarBits(Target.getRegisterBitWidth(TTI::RGK_Scalar)),
      IsX86(Triple(F.getParent()->getTargetTriple()).isX86()),
      Prices(Target, Kind, IsX86), Latencies(Target, TTI::TCK_Latency, IsX86) {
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
  if (IsX86)
    X86.emplace(F, Prices, VectorBits,
                /*HasMaskRegisters=*/NumRegisters[true] > 16);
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
  // A division by a constant is a multiplication, at worst of each lane alone.
  if (auto *Ty = dyn_cast<FixedVectorType>(I.getType());
      Ty && I.isIntDivRem() && isa<Constant>(I.getOperand(1)))
    return std::min<InstructionCost>(getTargetCost(I),
                                     5 * Unit * Ty->getNumElements());
  return X86 ? X86->get(I) : getTargetCost(I);
}

int64_t Processor::getTargetLatency(const Instruction &I) {
  // The parts of a vector that fills several registers run side by side.
  int64_t Parts = std::max(1U, getRegisters(I.getType()).first);
  return toNumber(Latencies.get(I)) * Cycle / Parts;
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

/// Whether a few shifts and additions can multiply by \p Factor.
static bool isCheapFactor(const Value *Factor) {
  const auto *C = dyn_cast<ConstantInt>(Factor);
  return C && (C->getValue().abs().ult(32) || C->getValue().popcount() <= 2);
}

void Processor::addDemand(const Instruction &I, double Cost, double Share,
                          MutableArrayRef<double> Ports) const {
  // Each port takes so many instructions a cycle.
  auto Add = [&](Port P, double PerCycle) {
    Ports[P] += Share * Cost / Unit * Cycle / PerCycle;
  };
  auto IsInVectorRegister = [](const Value *V) {
    return V->getType()->isVectorTy() || V->getType()->isFloatingPointTy();
  };
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  Intrinsic::ID ID = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  unsigned Opcode = I.getOpcode();
  if (isa<LoadInst>(I))
    return Add(LoadPort, I.getType()->isVectorTy() ? 2 : 3);
  if (isa<StoreInst>(I))
    return Add(StorePort, IsInVectorRegister(I.getOperand(0)) ? 1 : 2);
  if (Opcode == Instruction::FDiv || ID == Intrinsic::sqrt)
    return Add(DividePort, 2);
  if (!IsInVectorRegister(&I) && !isa<ExtractElementInst, FCmpInst>(I)) {
    if (Opcode == Instruction::Mul && !isCheapFactor(I.getOperand(1)))
      Ports[MultiplyPort] += Share * Cycle;
    return;
  }

  // A processor's vector units take about five eighths of what it can issue.
  Add(VectorPort, 2.5);
  if (Opcode == Instruction::FAdd || Opcode == Instruction::FSub)
    Add(FloatAddPort, 2);
  if (Opcode == Instruction::FMul || ID == Intrinsic::fmuladd ||
      ID == Intrinsic::fma)
    Add(FloatMultiplyPort, 2);
  if (movesBetweenRegisterFiles(I))
    Ports[TransferPort] += Share * Cycle;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
