//===- X86Prices.cpp - Corrections to x86's throughputs -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "X86Prices.h"
#include "Shuffles.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using namespace PatternMatch;

/// An extension that fills both segments of a register.
static constexpr int64_t WideExtension = 5 * Unit / 2;
/// Only half of the vector units move lanes.
static constexpr int64_t LaneMove = 3 * Unit / 2;

static int64_t getBits(const Instruction &I) {
  return I.getType()->getPrimitiveSizeInBits().getKnownMinValue();
}

X86Prices::X86Prices(const Function &F, TargetPrices &Tables,
                     unsigned VectorBits, bool HasMaskRegisters)
    : Tables(Tables), VectorBits(VectorBits),
      HasMaskRegisters(HasMaskRegisters) {
  StringRef CPU = F.getFnAttribute("target-cpu").getValueAsString();
  MayBeAMD = CPU.empty() || CPU.starts_with("x86-64") ||
             CPU.starts_with("znver") || CPU.starts_with("bdver");
}

int64_t X86Prices::countRegisters(const Instruction &I) const {
  return std::max<int64_t>(1,
                           divideCeil(getBits(I), std::max(VectorBits, 64U)));
}

/// Whether what \p I loads becomes the memory operand of its only user.
static bool isMemoryOperand(const Instruction &I) {
  if (!I.hasOneUse())
    return false;
  const Instruction *User = I.user_back();
  return User->isBinaryOp() && !User->isShift() &&
         User->getParent() == I.getParent() &&
         (User->getOperand(1) == &I ||
          (User->isCommutative() && !isa<LoadInst>(User->getOperand(1)) &&
           !isa<Constant>(User->getOperand(1)))) &&
         (!I.getType()->isVectorTy() || getBits(I) >= SegmentBits);
}

bool extendsAcrossSegments(const Instruction &I) {
  return isa<ZExtInst, SExtInst>(I) && I.getType()->isVectorTy() &&
         getBits(I) > SegmentBits && !isa<LoadInst, CmpInst>(I.getOperand(0));
}

/// The price of making the mask in operand 0 as wide as the lanes of \p I.
int64_t X86Prices::priceMaskWidening(const Instruction &I) const {
  const auto *Test = dyn_cast<CmpInst>(I.getOperand(0));
  if (HasMaskRegisters || !Test || !Test->getType()->isVectorTy() ||
      Test->getOperand(0)->getType()->isPtrOrPtrVectorTy() ||
      Test->getOperand(0)->getType()->getScalarSizeInBits() >=
          I.getType()->getScalarSizeInBits())
    return 0;
  // It is doubled, and each new register takes an extract and an extension.
  if (int64_t Registers = countRegisters(I); Registers > 1)
    return (3 * Registers - 2) * LaneMove;
  return getBits(I) > SegmentBits ? WideExtension : LaneMove;
}

InstructionCost X86Prices::priceExtension(const Instruction &I) const {
  int64_t Registers = countRegisters(I), Least = priceMaskWidening(I);
  if (Least && isa<ZExtInst>(I))
    Least += Registers * Unit;
  if (VectorBits == 2 * SegmentBits && extendsAcrossSegments(I))
    Least = Registers * WideExtension + (Registers - 1) * Unit;
  return std::max<InstructionCost>(lookUp(I), Least);
}

/// SSE2 builds most selects, minima and wide compares from several
/// instructions, and from copies of their operands. What the tables leave out
/// of a throughput takes an issue slot but mostly no unit, so it counts half.
InstructionCost X86Prices::priceEmulated(const Instruction &I) const {
  if (VectorBits != SegmentBits)
    return lookUp(I);
  InstructionCost Least = lookUp(I);
  return std::max(Least, (Least + Tables.countInstructions(I) * Unit) / 2);
}

InstructionCost X86Prices::priceSelect(const Instruction &I) const {
  bool OnlyClears =
      I.getOperand(0)->getType()->isVectorTy() &&
      (match(I.getOperand(1), m_Zero()) || match(I.getOperand(2), m_Zero()));
  return (OnlyClears ? countRegisters(I) * Unit : priceEmulated(I)) +
         priceMaskWidening(I);
}

InstructionCost X86Prices::priceInsert(const Instruction &I) const {
  const Value *Scalar = I.getOperand(1);
  bool IsFloat = Scalar->getType()->isFloatingPointTy();
  // An integer is first moved to a vector register.
  bool Transfers = !IsFloat && !isa<LoadInst, Constant>(Scalar);
  // A series fills each segment by itself. The tables would extract and insert
  // an upper segment for each of its lanes.
  if (isa<InsertElementInst>(I.getOperand(0)) &&
      isa<ConstantInt>(I.getOperand(2)) && !Scalar->getType()->isIntegerTy(1))
    return Transfers ? 2 * Unit : LaneMove;
  if (Transfers)
    return std::max<InstructionCost>(
        lookUp(I), isa<UndefValue>(I.getOperand(0)) ? Unit : 2 * Unit);
  return IsFloat ? Tables.get(I) * LaneMove : lookUp(I);
}

/// Dividers have become faster, and AMD's as wide as a register. A price is
/// half of the time for which the divider is busy.
InstructionCost X86Prices::priceDivider(const Instruction &I) const {
  Type *Lane = I.getType()->getScalarType();
  if (!MayBeAMD || VectorBits != 2 * SegmentBits ||
      !(Lane->isFloatTy() || Lane->isDoubleTy()))
    return lookUp(I);
  int64_t Division = Lane->isFloatTy() ? 7 : 9;
  int64_t Root = Lane->isFloatTy() ? 10 : 17;
  return countRegisters(I) * (I.isBinaryOp() ? Division : Root) * Unit;
}

/// Without AVX-512, AMD runs a masked store from microcode, lane by lane.
InstructionCost X86Prices::priceMaskedStore(const Instruction &I) const {
  constexpr int64_t PerLane = 2 * Cycle;
  auto *Ty = dyn_cast<FixedVectorType>(I.getOperand(0)->getType());
  if (!Ty || !MayBeAMD || HasMaskRegisters)
    return lookUp(I);
  return std::max<InstructionCost>(lookUp(I), Ty->getNumElements() * PerLane);
}

InstructionCost X86Prices::get(const Instruction &I) const {
  bool IsVector = VectorBits && isa<FixedVectorType>(I.getType());
  switch (I.getOpcode()) {
  case Instruction::Load:
    return isMemoryOperand(I) ? lookUp(I) / 2 : lookUp(I);
  case Instruction::ShuffleVector:
    return IsVector ? priceX86Shuffle(cast<ShuffleVectorInst>(I), VectorBits)
                    : lookUp(I);
  case Instruction::InsertElement:
    return priceInsert(I);
  case Instruction::ExtractElement:
    return Tables.get(I) * (I.getType()->isFloatingPointTy() ? LaneMove : Unit);
  case Instruction::ZExt:
  case Instruction::SExt:
    return IsVector ? priceExtension(I) : lookUp(I);
  case Instruction::Select:
    return IsVector ? priceSelect(I) : lookUp(I);
  case Instruction::ICmp:
    return IsVector ? priceEmulated(I) : lookUp(I);
  case Instruction::Mul:
    // Sixteen bytes are extended to words, multiplied, and packed again.
    if (VectorBits == 2 * SegmentBits && I.getType()->isIntOrIntVectorTy(8) &&
        getBits(I) == SegmentBits && !isa<Constant>(I.getOperand(1)))
      return 2 * WideExtension + 4 * Unit;
    return lookUp(I);
  case Instruction::FDiv:
    return priceDivider(I);
  case Instruction::Call:
    if (IsVector && isa<MinMaxIntrinsic>(I))
      return priceEmulated(I);
    if (match(&I, m_Intrinsic<Intrinsic::sqrt>()))
      return priceDivider(I);
    if (match(&I, m_Intrinsic<Intrinsic::masked_store>()))
      return priceMaskedStore(I);
    return lookUp(I);
  default:
    return lookUp(I);
  }
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
