//===- Fusion.cpp - What the back end makes one instruction of ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Fusion.h"
#include "sandboxir/Analysis/Addresses.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using namespace PatternMatch;

/// The most pieces that a word is put together from.
static constexpr unsigned MaxPieces = 8;

namespace {
/// A narrow access to the bits of a word from \p Shift up.
struct Piece {
  const Instruction *Access;
  uint64_t Shift;
};
} // namespace

/// The price of one access in place of \p Pieces, if they lie side by side in
/// memory, in either byte order.
static std::optional<int64_t> priceMerged(MutableArrayRef<Piece> Pieces) {
  if (Pieces.size() < 2 || !isPowerOf2_64(Pieces.size()))
    return std::nullopt;
  sort(Pieces, [](auto &A, auto &B) { return A.Shift < B.Shift; });
  const Instruction &First = *Pieces.front().Access;
  auto GetBits = [](const Instruction &I) {
    return (isa<StoreInst>(I) ? I.getOperand(0)->getType() : I.getType())
        ->getScalarSizeInBits();
  };
  const DataLayout &DL = First.getDataLayout();
  unsigned Bits = GetBits(First);
  if (Bits % 8 || Bits * Pieces.size() > 64)
    return std::nullopt;

  auto [Base, Start] = decomposeAddress(getLoadStorePointerOperand(&First), DL);
  bool Rises = true, Falls = Bits == 8;
  for (auto [N, P] : enumerate(Pieces)) {
    if (P.Access->getParent() != First.getParent() || P.Access->isVolatile() ||
        P.Access->isAtomic() || GetBits(*P.Access) != Bits ||
        P.Shift != Pieces.front().Shift + N * Bits)
      return std::nullopt;
    auto [Own, At] = decomposeAddress(getLoadStorePointerOperand(P.Access), DL);
    if (!(Own == Base))
      return std::nullopt;
    Rises &= At - Start == int64_t(N * Bits / 8);
    Falls &= Start - At == int64_t(N);
  }
  if (!Rises && !Falls)
    return std::nullopt;
  bool Swaps = Rises != DL.isLittleEndian();
  return Unit * (1 + Swaps + (Pieces.front().Shift != 0));
}

/// Gathers the loads that \p V extends, shifts and ors together.
static bool gatherLoads(const Value *V, SmallVectorImpl<Piece> &Pieces,
                        unsigned Depth = 0) {
  const Value *A = nullptr, *B = nullptr;
  if (Depth == MaxPieces || Pieces.size() == MaxPieces ||
      (Depth && !V->hasOneUse()))
    return false;
  if (match(V, m_Or(m_Value(A), m_Value(B))))
    return gatherLoads(A, Pieces, Depth + 1) &&
           gatherLoads(B, Pieces, Depth + 1);
  uint64_t Shift = 0;
  if (match(V, m_Shl(m_OneUse(m_Value(A)), m_ConstantInt(Shift))))
    V = A;
  if (!match(V, m_ZExt(m_OneUse(m_Value(A)))) || !isa<LoadInst>(A))
    return false;
  Pieces.push_back({cast<LoadInst>(A), Shift});
  return true;
}

/// p[0] << 8 | p[1] is one load, and perhaps a byte swap.
static std::optional<int64_t> priceInMergedLoad(const Instruction &I) {
  SmallVector<const Instruction *, MaxPieces> Ors;
  const Instruction *Above = &I;
  for (unsigned Step = 0; Step != MaxPieces + 3; ++Step) {
    if (Above->getOpcode() == Instruction::Or)
      Ors.push_back(Above);
    if (!Above->hasOneUse())
      break;
    const Instruction *Next = Above->user_back();
    if (Next->getOpcode() != Instruction::Or &&
        (!Ors.empty() || !(isa<ZExtInst>(Next) || Next->isShift())))
      break;
    Above = Next;
  }
  for (const Instruction *Root : reverse(Ors))
    if (SmallVector<Piece, MaxPieces> Pieces; gatherLoads(Root, Pieces))
      if (std::optional<int64_t> Price = priceMerged(Pieces))
        return Root == &I ? *Price : 0;
  return std::nullopt;
}

/// p[0] = x >> 8, p[1] = x is one store, and perhaps a byte swap.
static std::optional<int64_t> priceInMergedStore(const Instruction &I) {
  const Instruction *Store = &I;
  for (unsigned Step = 0; Step != 2 && Store->hasOneUse(); ++Step)
    Store = Store->user_back();
  const Value *Word = nullptr;
  if (!isa<StoreInst>(Store) ||
      !match(Store->getOperand(0), m_Trunc(m_Value(Word))))
    return std::nullopt;
  if (const Value *Whole = nullptr;
      match(Word, m_LShr(m_Value(Whole), m_ConstantInt())))
    Word = Whole;
  if (Word == &I || isa<Constant>(Word) || !Word->getType()->isIntegerTy() ||
      Word->hasNUsesOrMore(2 * MaxPieces + 1))
    return std::nullopt;

  SmallVector<Piece, MaxPieces> Pieces;
  for (const User *U : Word->users()) {
    uint64_t Shift = 0;
    if (U->hasOneUse() &&
        match(U, m_LShr(m_Specific(Word), m_ConstantInt(Shift))))
      U = U->user_back();
    if (isa<TruncInst>(U) && U->hasOneUse() && isa<StoreInst>(U->user_back()))
      Pieces.push_back({cast<StoreInst>(U->user_back()), Shift});
  }
  if (none_of(Pieces, [&](const Piece &P) { return P.Access == Store; }))
    return std::nullopt;
  std::optional<int64_t> Price = priceMerged(Pieces);
  return Price && &I != Pieces.front().Access ? 0 : Price;
}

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

std::optional<int64_t> priceFused(const Instruction &I, bool IsX86) {
  if (isa<StoreInst>(I))
    return priceInMergedStore(I);
  if (!I.getType()->isIntOrIntVectorTy())
    return std::nullopt;
  if (IsX86 && (I.getType()->isVectorTy() || isa<CallInst>(I)) &&
      isInSumOfDifferences(I))
    return I.getType()->isVectorTy() ? 1 : 4 * Unit;
  if (I.getType()->isVectorTy())
    return std::nullopt;
  if (isDisplacement(I))
    return 0;
  switch (I.getOpcode()) {
  case Instruction::Load:
  case Instruction::ZExt:
  case Instruction::Shl:
  case Instruction::Or:
    return priceInMergedLoad(I);
  case Instruction::LShr:
  case Instruction::Trunc:
    return priceInMergedStore(I);
  default:
    return std::nullopt;
  }
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
