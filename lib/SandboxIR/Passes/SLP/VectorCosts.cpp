//===- VectorCosts.cpp - Where the target's prices are corrected ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorCosts.h"
#include "ByteWords.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

using TTI = TargetTransformInfo;
static constexpr int64_t Unit = VectorCosts::Unit;

VectorCosts::VectorCosts(FunctionAnalyses &FA)
    : CostModel(FA, {std::nullopt, BlockWeighting::LoopDepth}),
      DL(FA.getLLVMFunction().getDataLayout()),
      RegisterBits(getTTI().getRegisterBitWidth(TTI::RGK_FixedWidthVector)),
      IsX86(
          Triple(FA.getLLVMFunction().getParent()->getTargetTriple()).isX86()) {
}

/// The x86 price of one register of a shuffle. \p Mask numbers the lanes of the
/// source registers consecutively.
static int64_t priceRegister(ArrayRef<int> Mask, int RegisterLanes,
                             int LaneBits) {
  int SegmentLanes = SegmentBits / LaneBits;
  SmallVector<int, 4> Sources;
  bool InPlace = true, InSegment = true, WholeSegments = true, Halves = true,
       Alternates = true;
  int SegmentStart = -1, FirstRun = 0;
  for (auto [Position, Index] : enumerate(Mask)) {
    int Lane = Position, Within = Lane % SegmentLanes;
    if (!Within)
      SegmentStart = -1;
    if (Index < 0)
      continue;
    int Source = Index / RegisterLanes, From = Index % RegisterLanes;
    if (!is_contained(Sources, Source))
      Sources.push_back(Source);
    InPlace &= From == Lane;
    InSegment &= From / SegmentLanes == Lane / SegmentLanes;
    WholeSegments &= From % SegmentLanes == Within &&
                     (SegmentStart < 0 || SegmentStart == Index - Within);
    SegmentStart = Index - Within;
    Halves &= (Source == Sources[0]) == (2 * Within < SegmentLanes);
    // An unpack takes runs of equal length from either source, at one place.
    if (!FirstRun && Source != Sources[0])
      FirstRun = Lane;
    if (FirstRun && Lane / FirstRun % 2)
      Alternates &=
          Source != Sources[0] && Mask[Lane - FirstRun] % RegisterLanes == From;
    else if (FirstRun)
      Alternates &= Source == Sources[0];
  }
  int Count = Sources.size();
  bool IsWide = LaneBits >= 32;
  if (InPlace)
    return std::max(0, Count - 1) * (IsWide ? 3 * Unit / 4 : Unit);
  if (WholeSegments)
    return 3 * Unit / 2 * std::max(1, Count - 1);
  if (InSegment && Count == 2 &&
      (Alternates || LaneBits == 64 || (IsWide && Halves)))
    return Unit;
  // Only one unit moves lanes between segments, and on some machines slowly.
  int64_t Each = InSegment ? Unit : LaneBits == 32 ? 4 * Unit : 5 * Unit / 2;
  return Count * Each + (Count - 1) * 3 * Unit / 4;
}

// TargetTransformInfo prices most x86 shuffles as if they crossed segments, and
// those that change length as if by single lanes.
InstructionCost
VectorCosts::getShuffleCost(const ShuffleVectorInst &Shuffle) const {
  int LaneBits = DL.getTypeSizeInBits(Shuffle.getType()->getScalarType());
  LaneBits =
      std::clamp<int>(PowerOf2Ceil(LaneBits == 1 ? 32 : LaneBits), 8, 64);
  int RegisterLanes = RegisterBits / LaneBits;
  int Width = getNumLanes(Shuffle.getOperand(0));
  int Padded = alignTo(Width, RegisterLanes);
  auto *Zero = dyn_cast<Constant>(Shuffle.getOperand(1));
  bool ClearsLanes = Zero && Zero->isNullValue();

  SmallVector<int, 32> Mask;
  for (int Index : Shuffle.getShuffleMask())
    Mask.push_back(Index < Width ? Index
                   : ClearsLanes ? -1
                                 : Index - Width + Padded);
  bool IsSplat = *max_element(Mask) == 0;
  if (IsSplat) {
    auto *Insert = dyn_cast<InsertElementInst>(Shuffle.getOperand(0));
    return Insert && isa<LoadInst>(Insert->getOperand(1)) && LaneBits >= 32
               ? 0
               : Unit;
  }
  // A segment is loaded into place, or stored from it, by one instruction.
  if (Width * LaneBits == SegmentBits && isa<LoadInst>(Shuffle.getOperand(0)) &&
      isa<LoadInst>(Shuffle.getOperand(1)) && Shuffle.isConcat())
    return Unit / 2;

  int64_t Cost = 0;
  for (ArrayRef<int> Rest = Mask; !Rest.empty();
       Rest = Rest.drop_front(std::min<size_t>(RegisterLanes, Rest.size())))
    Cost +=
        priceRegister(Rest.take_front(RegisterLanes), RegisterLanes, LaneBits) +
        (ClearsLanes ? Unit / 2 : 0);
  return Cost;
}

/// Strips constant offsets from \p Pointer, adding them to \p Offset. Unlike
/// LLVM's functions for that, it does not follow a long chain to its end.
static const Value *stripOffsets(const Value *Pointer, int64_t &Offset,
                                 const DataLayout &DL) {
  constexpr unsigned MaxSteps = 16;
  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    auto *GEP = dyn_cast<GEPOperator>(Pointer);
    if (!GEP)
      break;
    APInt Bytes(DL.getIndexTypeSizeInBits(GEP->getType()), 0);
    if (!GEP->accumulateConstantOffset(DL, Bytes) || !Bytes.isSignedIntN(48))
      break;
    Offset += Bytes.getSExtValue();
    Pointer = GEP->getPointerOperand();
  }
  return Pointer;
}

bool VectorCosts::stallsOnRecentStore(const LoadInst &Load) const {
  constexpr unsigned Window = 48;
  int64_t Start = 0;
  const Value *Base = stripOffsets(Load.getPointerOperand(), Start, DL);
  int64_t End = Start + DL.getTypeStoreSize(Load.getType()).getKnownMinValue();
  const Instruction *I = Load.getPrevNode();
  for (unsigned Step = 0; I && Step != Window; I = I->getPrevNode(), ++Step) {
    // A callee fills a temporary in pieces that cannot be seen from here.
    if (isa<CallInst>(I) && !isa<IntrinsicInst>(I) && I->mayWriteToMemory())
      return isa<AllocaInst>(Base);
    auto *Store = dyn_cast<StoreInst>(I);
    int64_t From = 0;
    if (!Store || stripOffsets(Store->getPointerOperand(), From, DL) != Base)
      continue;
    int64_t To =
        From +
        DL.getTypeStoreSize(Store->getOperand(0)->getType()).getKnownMinValue();
    if (From < End && Start < To)
      return From > Start || To < End;
  }
  return false;
}

/// Whether \p I is part of a sum of absolute differences of bytes, all of which
/// x86 does in one instruction.
static bool isInSumOfDifferences(const Instruction &I) {
  using namespace PatternMatch;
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

// An edit of one part of a word can keep all the others from being fused.
void VectorCosts::forEachDependent(
    const Instruction &I, function_ref<void(const Instruction &)> Visit) const {
  CostModel::forEachDependent(I, Visit);
  for (const Instruction *Member : findByteWord(I))
    Visit(*Member);
}

InstructionCost VectorCosts::getInstructionCost(const Instruction &I) const {
  if (ByteWord Word = findByteWord(I); !Word.empty())
    return &I == Word.front() ? Unit : 0;
  if (getCostKind() == TTI::TCK_CodeSize)
    return getTTI().getInstructionCost(&I, getCostKind()) * Unit;

  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    if (IsX86 && isa<FixedVectorType>(Shuffle->getType()))
      return getShuffleCost(*Shuffle);
  if (IsX86 && I.getType()->isIntOrIntVectorTy() && isInSumOfDifferences(I))
    return I.getType()->isVectorTy() ? 1 : 4 * Unit;
  if (isa<ExtractElementInst>(I)) {
    // The back end sinks what only a loop's exit needs.
    constexpr unsigned MaxScanned = 32;
    if (!I.use_empty() && !I.hasNUsesOrMore(MaxScanned) &&
        succ_size(I.getParent()) < MaxScanned &&
        is_contained(successors(I.getParent()), I.getParent()) &&
        none_of(I.users(),
                [&](const User *U) { return isDefinedIn(U, I.getParent()); }))
      return 1;
  }
  InstructionCost Cost = getTTI().getInstructionCost(&I, getCostKind()) * Unit;
  if (auto *Load = dyn_cast<LoadInst>(&I))
    if (I.getType()->isVectorTy() && stallsOnRecentStore(*Load))
      Cost += ForwardingStall / 2;
  return Cost;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
