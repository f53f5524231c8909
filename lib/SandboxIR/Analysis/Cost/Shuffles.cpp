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

/// Only one unit moves lanes between segments, and on some machines slowly.
static constexpr int64_t MoveHalves = 5 * Unit / 2, MoveQuarters = 7 * Unit / 2,
                         MoveWords = 4 * Unit;

namespace {
/// Tells whether each group of lanes comes from a single place.
class Origins {
public:
  explicit Origins(int GroupLanes) : GroupLanes(GroupLanes) {}

  /// Lanes must be added in order.
  void add(int Lane, int Origin) {
    IsSingle &= Lane / GroupLanes != LastGroup || Origin == LastOrigin;
    LastGroup = Lane / GroupLanes;
    LastOrigin = Origin;
  }
  bool isSingle() const { return IsSingle; }

private:
  int GroupLanes, LastGroup = -1, LastOrigin = 0;
  bool IsSingle = true;
};
} // namespace

/// The x86 price of one register of a shuffle. \p Mask numbers the lanes of the
/// source registers consecutively.
static int64_t priceRegister(ArrayRef<int> Mask, int RegisterLanes,
                             int LaneBits) {
  int SegmentLanes = SegmentBits / LaneBits;
  SmallVector<int, 4> Sources;
  bool InPlace = true, InSegment = true, WholeSegments = true, Halves = true,
       Alternates = true;
  int SegmentStart = -1, FirstRun = 0;
  // Where the lanes of each half and each quarter of a wide result come from.
  Origins ByHalf(SegmentLanes), ByQuarter(SegmentLanes / 2);
  // The source of each place that is read. Sources that collide there cannot be
  // blended before they are permuted.
  std::array<int, 64> Owners = {};
  bool Collides = false;
  for (auto [Position, Index] : enumerate(Mask)) {
    int Lane = Position, Within = Lane % SegmentLanes;
    if (!Within)
      SegmentStart = -1;
    if (Index < 0)
      continue;
    int Source = Index / RegisterLanes, From = Index % RegisterLanes;
    if (!is_contained(Sources, Source))
      Sources.push_back(Source);
    int &Owner = Owners[From % Owners.size()];
    Collides |= Owner && Owner != Source + 1;
    Owner = Source + 1;
    ByHalf.add(Lane, From / SegmentLanes);
    ByQuarter.add(Lane, Index / SegmentLanes);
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
  int64_t Blends = (Count - 1) * 3 * Unit / 4;
  auto Permute = [&](int64_t Each) {
    return (Collides ? Count : 1) * Each + Blends;
  };
  bool IsUnpack =
      Count == 2 && (Alternates || LaneBits == 64 || (IsWide && Halves));
  int64_t WithinSegments = IsUnpack ? Unit : Permute(Unit);
  if (InSegment)
    return WithinSegments;

  // Lanes narrower than 32 bits are first arranged within their segments.
  int64_t Cost = Permute(LaneBits == 64 ? MoveQuarters : MoveWords);
  if (!IsWide)
    Cost = Count == 1 ? MoveQuarters + 11 * Unit / 4
                      : Count * (MoveQuarters + Unit) + Blends;
  if (ByHalf.isSingle() && (LaneBits != 64 || Count == 1))
    Cost = std::min(Cost, WithinSegments + MoveHalves);
  if (ByQuarter.isSingle() && Count <= 2)
    Cost = std::min(Cost, (IsWide ? Unit : Permute(Unit)) + MoveQuarters);
  return Cost;
}

/// The price of each register of \p Shuffle, if it is part of a transposition
/// for which the back end has a sequence of its own.
static std::optional<int64_t>
priceTransposition(const ShuffleVectorInst &Shuffle, int LaneBits, int Width) {
  ArrayRef<int> Mask = Shuffle.getShuffleMask();
  int Length = Mask.size();
  bool IsLoaded = isa<LoadInst>(Shuffle.getOperand(0));
  bool IsStored = Shuffle.hasOneUse() && isa<StoreInst>(Shuffle.user_back());
  auto Splits = [&](int Factor) {
    return IsLoaded && Width == Factor * Length &&
           Length * LaneBits >= SegmentBits && isPowerOf2_32(Length) &&
           ShuffleVectorInst::isDeInterleaveMaskOfFactor(Mask, Factor);
  };
  auto Joins = [&](int Factor) {
    return IsStored && Length * LaneBits >= Factor * SegmentBits &&
           ShuffleVectorInst::isInterleaveMask(Mask, Factor, 2 * Width);
  };
  if (LaneBits == 8 && (Splits(3) || Joins(3) || Joins(4)))
    return 4 * Unit;
  if (LaneBits == 64 &&
      ((Length == 4 && Splits(4)) || (Length == 16 && Joins(4))))
    return 3 * Unit;
  return std::nullopt;
}

/// Whether both operands of \p Shuffle are shuffles of the same two vectors.
static bool hasTwinOperands(const ShuffleVectorInst &Shuffle) {
  const auto *Left = dyn_cast<ShuffleVectorInst>(Shuffle.getOperand(0));
  const auto *Right = dyn_cast<ShuffleVectorInst>(Shuffle.getOperand(1));
  return Left && Right &&
         equal(Left->operand_values(), Right->operand_values());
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

  // The back end merges an exchange of segments with the two unpacks before it,
  // and then takes two permutations and a blend for 64-bit lanes.
  if (LaneBits == 64 && Width == RegisterLanes && int(Mask.size()) == Width &&
      hasTwinOperands(Shuffle) && crossesSegments(Shuffle, RegisterBits))
    return 2 * MoveQuarters;
  if (std::optional<int64_t> Each =
          priceTransposition(Shuffle, LaneBits, Width))
    return *Each * divideCeil(Mask.size(), RegisterLanes);
  // A short result is made from segments, which are loaded one by one.
  if (int(Mask.size()) * LaneBits <= SegmentBits &&
      isa<LoadInst>(Shuffle.getOperand(0)) &&
      isa<Constant>(Shuffle.getOperand(1)))
    RegisterLanes = SegmentBits / LaneBits;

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
