//===- TargetPrices.cpp - What the target says of an instruction ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A query takes longer than a whole edit. What a target reads of an instruction
// is not part of its interface, so beyond the plainest arithmetic only x86 has
// signatures, and a build with assertions checks each against a fresh query.
//
//===----------------------------------------------------------------------===//

#include "TargetPrices.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using Signature = TargetPrices::Signature;

/// What a target is told of the operand \p V, in four bits.
static uint32_t describeOperand(const Value *V) {
  if (!isa<Constant>(V) && !V->getType()->isVectorTy())
    return 0;
  // These are constants to a compare, though getOperandInfo() denies it.
  if (isa<UndefValue, ConstantExpr>(V))
    return 15;
  TTI::OperandValueInfo Info = TTI::getOperandInfo(V);
  return Info.Kind | Info.Properties << 2;
}

/// Whether \p GEP adds one index to a pointer in a register, and any constant
/// offset fits an address.
static bool isPlainOffset(const GetElementPtrInst &GEP) {
  constexpr unsigned MaxSteps = 4, OffsetBits = 24;
  if (GEP.getNumIndices() != 1 || GEP.getType()->isVectorTy())
    return false;
  if (const auto *Index = dyn_cast<ConstantInt>(GEP.getOperand(1)))
    if (!Index->getValue().isSignedIntN(OffsetBits) ||
        GEP.getSourceElementType()->isAggregateType() ||
        GEP.getSourceElementType()->isVectorTy())
      return false;
  const Value *Base = GEP.getOperand(0);
  for (unsigned N = 0; N != MaxSteps && isa<GetElementPtrInst>(Base); ++N)
    Base = cast<GetElementPtrInst>(Base)->getOperand(0);
  return isa<Argument, PHINode, LoadInst, AllocaInst, SelectInst>(Base);
}

static Signature describeForX86(const Instruction &I, bool IsThroughput) {
  auto Make = [&](const Type *Second, uint32_t Details) {
    return Signature{I.getType(), Second, I.getOpcode() | Details << 8};
  };
  auto DescribePair = [&](unsigned First) {
    return describeOperand(I.getOperand(First)) |
           describeOperand(I.getOperand(First + 1)) << 4;
  };
  auto GetType = [&](unsigned N) { return I.getOperand(N)->getType(); };
  auto DescribeLane = [&](unsigned N, uint32_t Details) {
    const auto *Lane = dyn_cast<ConstantInt>(I.getOperand(N));
    return Lane && Lane->getValue().isIntN(8)
               ? Make(GetType(0), Details | Lane->getZExtValue() << 8)
               : Signature();
  };

  switch (I.getOpcode()) {
  case Instruction::PHI:
  case Instruction::Br:
    return Make(nullptr, 0);
  case Instruction::GetElementPtr: {
    const auto &GEP = cast<GetElementPtrInst>(I);
    return isPlainOffset(GEP) ? Make(GEP.getSourceElementType(),
                                     isa<ConstantInt>(I.getOperand(1)))
                              : Signature();
  }
  case Instruction::Load:
    return IsThroughput ? Make(GetType(0), Log2(cast<LoadInst>(I).getAlign()))
                        : Signature();
  case Instruction::Store:
    return IsThroughput
               ? Make(GetType(0), describeOperand(I.getOperand(0)) |
                                      Log2(cast<StoreInst>(I).getAlign()) << 4)
               : Signature();
  case Instruction::ICmp:
  case Instruction::FCmp:
    return Make(GetType(0), DescribePair(0) | cast<CmpInst>(I).getPredicate()
                                                  << 8);
  case Instruction::Select:
    return I.getType()->isIntOrIntVectorTy(1)
               ? Signature()
               : Make(GetType(0), DescribePair(1));
  case Instruction::ExtractElement:
    return DescribeLane(1, 0);
  case Instruction::InsertElement:
    return DescribeLane(2, isa<UndefValue>(I.getOperand(0)) |
                               isa<Constant>(I.getOperand(0)) << 1 |
                               isa<LoadInst>(I.getOperand(1)) << 2 |
                               isa<Constant>(I.getOperand(1)) << 3);
  case Instruction::Mul:
    // A vector product is priced by how narrow its operands really are.
    return I.getType()->isVectorTy() ? Signature()
                                     : Make(nullptr, DescribePair(0));
  default:
    if (I.isCast())
      return Make(GetType(0), isa<LoadInst>(I.getOperand(0)) |
                                  uint32_t(TTI::getCastContextHint(&I)) << 1);
    return I.isBinaryOp() && !I.isIntDivRem() ? Make(nullptr, DescribePair(0))
                                              : Signature();
  }
}

InstructionCost TargetPrices::get(const Instruction &I) {
  // No target prices these by their operands, and they are the commonest.
  bool IsPlain = I.getType()->isIntegerTy() &&
                 (I.isBitwiseLogicOp() || I.getOpcode() == Instruction::Add ||
                  I.getOpcode() == Instruction::Sub);
  auto Ask = [&] {
    return IsPlain
               ? Target.getArithmeticInstrCost(I.getOpcode(), I.getType(), Kind)
               : Target.getInstructionCost(&I, Kind);
  };
  Signature Key = IsPlain ? Signature{I.getType(), nullptr, I.getOpcode()}
                  : IsX86 ? describeForX86(I, Kind == TTI::TCK_RecipThroughput)
                          : Signature();
  if (!Key.Bits)
    return Ask();

  uint64_t Hash = (reinterpret_cast<uintptr_t>(Key.First) +
                   3 * reinterpret_cast<uintptr_t>(Key.Second) +
                   (uint64_t(Key.Bits) << 20)) *
                  0x9E3779B97F4A7C15;
  Slot &S = Slots[Hash >> 58];
  if (S.Key.Bits != Key.Bits || S.Key.First != Key.First ||
      S.Key.Second != Key.Second)
    S = {Key, Ask()};
  assert(S.Price == Ask() && "the price depends on more than its signature");
  return S.Price;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
