//===- Shuffles.cpp - The price of a shuffle on x86 -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shuffles.h"
#include "llvm/IR/DataLayout.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

static constexpr int SegmentBits = 128;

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
int64_t priceX86Shuffle(const ShuffleVectorInst &Shuffle, int RegisterBits) {
  const DataLayout &DL = Shuffle.getDataLayout();
  int LaneBits = DL.getTypeSizeInBits(Shuffle.getType()->getScalarType());
  LaneBits =
      std::clamp<int>(PowerOf2Ceil(LaneBits == 1 ? 32 : LaneBits), 8, 64);
  int RegisterLanes = RegisterBits / LaneBits;
  int Width =
      cast<FixedVectorType>(Shuffle.getOperand(0)->getType())->getNumElements();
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

bool crossesSegments(const ShuffleVectorInst &Shuffle, int RegisterBits) {
  int LaneBits =
      std::clamp<int>(Shuffle.getType()->getScalarSizeInBits(), 8, 64);
  int Width = cast<VectorType>(Shuffle.getOperand(0)->getType())
                  ->getElementCount()
                  .getKnownMinValue();
  auto GetSegment = [&](int Lane) {
    return Lane * LaneBits % RegisterBits / SegmentBits;
  };
  for (auto [Lane, Index] : enumerate(Shuffle.getShuffleMask()))
    if (Index >= 0 && GetSegment(Index % Width) != GetSegment(Lane))
      return true;
  return false;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
