//===- Fusion.cpp - What the back end makes one instruction of ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion.h"
#include "sandboxir/Analysis/ByteWords.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using namespace PatternMatch;

/// Whether \p I adds a constant that becomes the displacement of addresses.
static bool isDisplacement(const Instruction &I) {
  constexpr unsigned MaxUsers = 8;
  const APInt *Offset = nullptr;
  return match(&I, m_AddLike(m_Value(), m_APInt(Offset))) &&
         Offset->isSignedIntN(16) && !I.use_empty() &&
         isa<GetElementPtrInst>(I.user_back()) &&
         !I.hasNUsesOrMore(MaxUsers + 1) &&
         all_of(I.users(), IsaPred<GetElementPtrInst>);
}

/// Whether \p I is part of a sum of absolute differences of bytes, all of which
/// x86 does in one instruction.
static bool isInSumOfDifferences(const Instruction &I) {
  const Instruction *Sum = &I;
  for (unsigned Step = 0;
       Step != 4 && Sum->getType()->isVectorTy() && Sum->hasOneUse(); ++Step)
    Sum = Sum->user_back();
  Value *Left = nullptr, *Right = nullptr;
  return isa<ZExtInst, BinaryOperator, CallInst>(I) &&
         match(Sum,
               m_Intrinsic<Intrinsic::vector_reduce_add>(
                   m_ZExtOrSelf(m_Intrinsic<Intrinsic::abs>(m_Sub(
                       m_ZExt(m_Value(Left)), m_ZExt(m_Value(Right))))))) &&
         Left->getType()->isIntOrIntVectorTy(8) &&
         Left->getType() == Right->getType() && &I != Left && &I != Right;
}

/// Whether only the sum of all lanes of \p I is ever used.
static bool isOnlySummed(const Instruction &I) {
  constexpr unsigned MaxAdditions = 16;
  const Instruction *Sum = &I;
  for (unsigned N = 0; N != MaxAdditions && Sum->hasOneUse(); ++N) {
    Sum = Sum->user_back();
    if (Sum->getOpcode() != Instruction::Add)
      return match(Sum, m_Intrinsic<Intrinsic::vector_reduce_add>());
  }
  // A running sum goes round its loop, and out of it.
  return Sum != &I && Sum->hasNUses(2) &&
         any_of(Sum->operand_values(), [](const Value *V) {
           return isa<PHINode>(V) && V->hasOneUse();
         });
}

/// Whether \p I multiplies 16-bit numbers for a sum of 32-bit ones. An x86
/// instruction does that for 16 lanes, and adds them in pairs.
static bool isInDotProduct(const Instruction &I) {
  auto IsNarrow = [](const Value *V) {
    return isa<SExtInst, ZExtInst>(V) &&
           cast<CastInst>(V)->getSrcTy()->getScalarSizeInBits() <=
               (isa<SExtInst>(V) ? 16 : 15);
  };
  return I.getOpcode() == Instruction::Mul &&
         all_of(I.operand_values(), IsNarrow) && isOnlySummed(I);
}

static std::optional<int64_t> priceDotProduct(const Instruction &I) {
  constexpr unsigned MinLanes = 8, LanesAtOnce = 16;
  auto *Ty = dyn_cast<FixedVectorType>(I.getType());
  if (!Ty || !Ty->isIntOrIntVectorTy(32) || Ty->getNumElements() < MinLanes)
    return std::nullopt;
  int64_t Each = divideCeil(Ty->getNumElements(), LanesAtOnce) * Unit;
  if (isInDotProduct(I))
    return Each;
  // A factor is only extended to 16 bits.
  if (isa<CastInst>(I) && I.hasOneUse() && isInDotProduct(*I.user_back()))
    return I.getOperand(0)->getType()->isIntOrIntVectorTy(16) ? 0 : Each;
  return std::nullopt;
}

std::optional<int64_t> priceFused(const Instruction &I, bool IsX86) {
  if (ByteWord Word = findByteWord(I); !Word.empty())
    return &I == Word.front() ? Unit : 0;
  if (!I.getType()->isIntOrIntVectorTy())
    return std::nullopt;
  if (IsX86 && (I.getType()->isVectorTy() || isa<CallInst>(I)) &&
      isInSumOfDifferences(I))
    return I.getType()->isVectorTy() ? 1 : 4 * Unit;
  if (!I.getType()->isVectorTy() && isDisplacement(I))
    return 0;
  return IsX86 ? priceDotProduct(I) : std::nullopt;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
