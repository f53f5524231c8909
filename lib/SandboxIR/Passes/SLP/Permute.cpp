//===- Permute.cpp - Networks of shuffles ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lanes from many vectors are merged pairwise. Each step prefers an unpack: a
// shuffle that interleaves within segments, and may keep more lanes than were
// asked for. Unpacks are cheap on every target, and the other rows of a
// transposition reuse them, so n vectors take n log n shuffles, not n * n.
//
//===----------------------------------------------------------------------===//

#include "VectorizerImpl.h"
#include "sandboxir/Vectorize/Packing.h"
#include "llvm/ADT/SetVector.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

using Mask = SmallVector<int, 32>;
using LaneRefs = SmallVector<LaneRef, 32>;

static Mask makeIdentity(unsigned Used, unsigned Size) {
  Mask M(Size, PoisonMaskElem);
  std::iota(M.begin(), M.begin() + Used, 0);
  return M;
}

Value *Packing::shuffle(Value *First, Value *Second, ArrayRef<int> Lanes,
                        Instruction *Near) {
  int Width = getNumLanes(First);
  assert((!Second || Second->getType()->getScalarType() ==
                         First->getType()->getScalarType()) &&
         "the operands of a shuffle share their element type");
  Mask M(Lanes);
  if (Second && Second->getType() != First->getType()) {
    int Other = getNumLanes(Second), Common = std::max(Width, Other);
    for (int &Index : M)
      if (Index >= Width)
        Index += Common - Width;
    First = shuffle(First, nullptr, makeIdentity(Width, Common), Near);
    Second = shuffle(Second, nullptr, makeIdentity(Other, Common), Near);
  }
  if (!Second && ShuffleVectorInst::isIdentityMask(M, Width))
    return First;

  auto Key = std::make_tuple(
      First, Second, static_cast<Value *>(Near->getParent()), ArrayRef<int>(M));
  if (Value *Known = Shuffles.lookup(Key))
    return Known;
  std::get<3>(Key) = ArrayRef<int>(M).copy(Keys);
  Emitter B = emitHoisted(Near, {First, Second});
  return Shuffles[Key] = Second ? B->CreateShuffleVector(First, Second, M)
                                : B->CreateShuffleVector(First, M);
}

static SmallSetVector<Value *, 8> getSources(ArrayRef<LaneRef> From) {
  SmallSetVector<Value *, 8> Sources;
  for (LaneRef Lane : From)
    if (Lane)
      Sources.insert(Lane.Vector);
  return Sources;
}

/// The mask that takes the lanes of \p From that lie in \p A or \p B.
static Mask getMask(ArrayRef<LaneRef> From, Value *A, Value *B) {
  Mask M;
  for (LaneRef Lane : From)
    M.push_back(Lane.Vector == A           ? Lane.Index
                : Lane && Lane.Vector == B ? Lane.Index + getNumLanes(A)
                                           : PoisonMaskElem);
  return M;
}

namespace {

class ShuffleNetwork {
public:
  ShuffleNetwork(Packing &P, Instruction *Near, unsigned LaneBits)
      : P(P), Near(Near),
        SegmentLanes(SegmentBits /
                     std::clamp<unsigned>(LaneBits, 8, SegmentBits)) {}

  Value *build(LaneRefs From) {
    mergeWithinSegments(From);
    return mergeAll(From);
  }

private:
  /// In each segment, takes \p Run lanes from either source in turn, out of the
  /// lower or upper half.
  Mask makeInterleave(int Width, int Run, bool Upper) const {
    int Segment = std::min(SegmentLanes, Width);
    Mask M;
    for (int Lane = 0; Lane != Width; ++Lane) {
      int Within = Lane % Segment, Turn = Within / Run;
      M.push_back(Lane - Within + (Upper ? Segment / 2 : 0) + Turn / 2 * Run +
                  Within % Run + Turn % 2 * Width);
    }
    return M;
  }

  /// If the shuffle of \p A and \p B by \p M holds all lanes in \p Wanted,
  /// emits it and points \p From at it.
  bool mergeBy(ArrayRef<int> M, Value *A, Value *B, ArrayRef<int> Wanted,
               MutableArrayRef<LaneRef> From) {
    Mask Place(getNumLanes(A) + getNumLanes(B), -1);
    for (auto [Lane, Index] : enumerate(M))
      if (Index >= 0)
        Place[Index] = Lane;
    if (any_of(Wanted,
               [&](int Index) { return Index >= 0 && Place[Index] < 0; }))
      return false;
    Value *Merged = P.shuffle(A, B, M, Near);
    for (auto [Lane, Index] : enumerate(Wanted))
      if (Index >= 0)
        From[Lane] = {Merged, Place[Index]};
    return true;
  }

  bool interleave(Value *A, Value *B, MutableArrayRef<LaneRef> From) {
    int Width = getNumLanes(A);
    if (A->getType() != B->getType() || !isPowerOf2_32(Width) || Width < 2)
      return false;
    Mask Wanted = getMask(From, A, B);
    // Only an interleave that leaves A's and B's lanes side by side helps.
    auto *Start = find_if(From, [&](LaneRef L) { return L.Vector == A; });
    auto *End = std::find_if(Start, From.end(),
                             [&](LaneRef L) { return L.Vector != A; });
    int Run = End - Start;
    if (!isPowerOf2_32(Run) || 2 * Run > std::min(SegmentLanes, Width))
      return false;
    for (bool Upper : {false, true}) {
      Mask M = makeInterleave(Width, Run, Upper);
      auto *Found = llvm::find(M, Start->Index);
      if (Found != M.end() && End != From.end() && End->Vector == B &&
          Found + Run < M.end() && Found[Run] == End->Index + Width &&
          mergeBy(M, A, B, Wanted, From))
        return true;
    }
    return false;
  }

  /// Leaves the lanes of \p A and \p B where the result wants them.
  void mergeInPlace(Value *A, Value *B, MutableArrayRef<LaneRef> From) {
    Mask Wanted = getMask(From, A, B);
    Value *Merged = P.shuffle(A, B, Wanted, Near);
    for (auto [Lane, Index] : enumerate(Wanted))
      if (Index >= 0)
        From[Lane] = {Merged, static_cast<int>(Lane)};
  }

  /// Joins two vectors that fit in the result together.
  bool concatenate(Value *A, Value *B, MutableArrayRef<LaneRef> From) {
    unsigned Joined = 2 * getNumLanes(A);
    return A->getType() == B->getType() && Joined <= From.size() &&
           mergeBy(makeIdentity(Joined, Joined), A, B, getMask(From, A, B),
                   From);
  }

  Value *mergeAll(MutableArrayRef<LaneRef> From) {
    auto Sources = getSources(From);
    while (Sources.size() > 2) {
      for (unsigned Next = 0; Next + 1 < Sources.size(); Next += 2) {
        Value *A = Sources[Next], *B = Sources[Next + 1];
        if (!interleave(A, B, From) && !concatenate(A, B, From))
          mergeInPlace(A, B, From);
      }
      Sources = getSources(From);
    }
    // A short result is then a subvector of a shuffle that others can share.
    if (Sources.size() == 2 && From.size() < getNumLanes(Sources[0]) &&
        interleave(Sources[0], Sources[1], From))
      Sources = getSources(From);
    Value *Second = Sources.size() == 2 ? Sources[1] : nullptr;
    return P.shuffle(Sources[0], Second, getMask(From, Sources[0], Second),
                     Near);
  }

  /// The one segment of their vectors in which all of \p Lanes lie, or -1.
  int getCommonSegment(ArrayRef<LaneRef> Lanes) const {
    int Segment = -1;
    for (LaneRef Lane : Lanes) {
      if (!Lane)
        continue;
      if (Segment >= 0 && Segment != Lane.Index / SegmentLanes)
        return -1;
      Segment = Lane.Index / SegmentLanes;
    }
    return Segment;
  }

  /// Builds each segment of the result by shuffles that treat all segments of
  /// their sources alike, which leaves only whole segments to move.
  void mergeWithinSegments(MutableArrayRef<LaneRef> From) {
    auto Sources = getSources(From);
    int Width = getNumLanes(Sources[0]), Size = From.size();
    if (Sources.size() < 2 || Width <= SegmentLanes || Width % SegmentLanes ||
        Size % SegmentLanes || any_of(Sources, [&](Value *Source) {
          return Source->getType() != Sources[0]->getType();
        }))
      return;
    bool StaysInSegment = Width == Size;
    for (int Start = 0; Start != Size; Start += SegmentLanes) {
      int Segment = getCommonSegment(From.slice(Start, SegmentLanes));
      if (Segment < 0)
        return;
      StaysInSegment &= Segment * SegmentLanes == Start;
    }
    if (StaysInSegment)
      return;

    for (int Start = 0; Start != Size; Start += SegmentLanes) {
      MutableArrayRef<LaneRef> Part = From.slice(Start, SegmentLanes);
      int Offset = getCommonSegment(Part) * SegmentLanes;
      LaneRefs Everywhere;
      for (int To = 0; To != Width; To += SegmentLanes)
        for (LaneRef Lane : Part)
          Everywhere.push_back({Lane.Vector, Lane.Index - Offset + To});
      Value *Merged = mergeAll(Everywhere);
      for (int Lane = 0; Lane != SegmentLanes; ++Lane)
        if (Part[Lane])
          Part[Lane] = {Merged, Offset + Lane};
    }
  }

  Packing &P;
  Instruction *Near;
  int SegmentLanes;
};

} // namespace

Value *Packing::permute(ArrayRef<LaneRef> From, Instruction *Near) {
  auto Sources = getSources(From);
  if (Sources.empty())
    reportMisuse("a permutation needs at least one lane");
  LaneRefs Lanes(From);
  // Fold a shuffle of a single-source shuffle into one.
  auto *Inner = dyn_cast<ShuffleVectorInst>(Sources[0]);
  if (Sources.size() == 1 && Inner && isa<PoisonValue>(Inner->getOperand(1)) &&
      !ShuffleVectorInst::isIdentityMask(getMask(From, Inner, nullptr),
                                         getNumLanes(Inner))) {
    int Width = getNumLanes(Inner->getOperand(0));
    if (all_of(From, [&](LaneRef Lane) {
          int Index = Lane ? Inner->getMaskValue(Lane.Index) : 0;
          return Index >= 0 && Index < Width;
        }))
      for (LaneRef &Lane : Lanes)
        if (Lane)
          Lane = {Inner->getOperand(0), Inner->getMaskValue(Lane.Index)};
  }
  return ShuffleNetwork(*this, Near,
                        V.getBits(Sources[0]->getType()->getScalarType()))
      .build(std::move(Lanes));
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
