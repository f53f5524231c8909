//===- LoadWidener.cpp - Wide loads that cover scalar ones ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Lanes that are close together in memory come from one load. Others are loaded
// 128 bits at a time, and those segments are concatenated so that each lane is
// already in the segment where it is needed. The concatenation folds into the
// loads, and the remaining shuffles do not cross segments.
//
//===----------------------------------------------------------------------===//

#include "LoadWidener.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// How far beyond a bundle other accesses are looked for.
static constexpr unsigned ExtentMargin = 256;
/// No target protects memory in smaller units.
static constexpr int64_t MinPageSize = 4096;

/// Whether \p I may allocate, free or synchronize memory, or may not transfer
/// execution to its successor.
static bool isBarrier(const Instruction &I) {
  if (auto *Call = dyn_cast<CallBase>(&I)) {
    if (Call->mayThrow() || !Call->willReturn() || I.isTerminator())
      return true;
    return Dependences::touchesMemory(I) && I.mayWriteToMemory() &&
           (!isa<MemIntrinsic>(I) || I.isVolatile());
  }
  return I.isTerminator() || I.isAtomic() || I.isVolatile();
}

LoadWidener::Range LoadWidener::Extent::getReadable(int64_t Offset) const {
  const Range *Found =
      partition_point(Readable, [&](Range R) { return R.End <= Offset; });
  return Found != Readable.end() ? *Found : Range{Offset, Offset};
}

bool LoadWidener::Extent::isStoredBefore(Range Bytes, Instruction *Load) const {
  return Bytes.Begin < Bytes.End &&
         any_of(
             Stores,
             [&](const Access &Store) {
               return Store.Start.Offset < Bytes.End &&
                      Bytes.Begin < Store.getEnd().Offset &&
                      isDefinedIn(Store.Inst, Load->getParent()) &&
                      Store.Inst->comesBefore(Load);
             });
}

const LoadWidener::Extent *LoadWidener::getExtent(const AddressBase *Base,
                                                  Instruction *First,
                                                  Instruction *Last) {
  auto It = Extents.find(Base);
  if (It != Extents.end() &&
      isDefinedIn(It->second.First, First->getParent()) &&
      isDefinedIn(It->second.Last, First->getParent()) &&
      !First->comesBefore(It->second.First) &&
      !It->second.Last->comesBefore(Last))
    return &It->second;

  for (unsigned Step = 0; Step != ExtentMargin && First->getPrevNode() &&
                          !isBarrier(*First->getPrevNode());
       ++Step)
    First = First->getPrevNode();
  Extent E{First, First, {}, {}, {}};
  SmallVector<Range, 32> Touched;
  unsigned Steps = 0, Limit = getImpl(V).getMaxSpan();
  bool HasPassedLast = false;
  for (Instruction *I = First; Steps < Limit && !isBarrier(*I);
       I = I->getNextNode(), ++Steps) {
    E.Last = I;
    if (I == Last) {
      HasPassedLast = true;
      Limit = Steps + ExtentMargin;
    }
    if (!isa<LoadInst, StoreInst>(I) || isNontemporal(*I))
      continue;
    std::optional<Access> A = V.getDependences().getAccess(*I);
    if (!A || A->Start.Base != Base || !A->Size)
      continue;
    Touched.push_back({A->Start.Offset, A->getEnd().Offset});
    if (A->Writes)
      E.Stores.push_back(*A);
    else if (!I->getType()->isVectorTy())
      E.Offsets.push_back(A->Start.Offset);
  }
  if (!V.spendOnScan(Steps + 2 * Touched.size()) || !HasPassedLast)
    return nullptr;
  sort(Touched, [](Range A, Range B) { return A.Begin < B.Begin; });
  for (Range Next : Touched)
    if (E.Readable.empty() || Next.Begin - E.Readable.back().End >= MinPageSize)
      E.Readable.push_back(Next);
    else
      E.Readable.back().End = std::max(E.Readable.back().End, Next.End);
  sort(E.Offsets);
  E.Offsets.erase(unique(E.Offsets), E.Offsets.end());
  return &(Extents[Base] = std::move(E));
}

/// Whether each of \p Scalars would read the same in front of \p Wide.
bool LoadWidener::isUnchangedBetween(Instruction *Wide,
                                     ArrayRef<Access> Scalars) {
  // A copy holds no barrier either.
  if (const CopyInfo *Copy = getImpl(V).getCopyInfo();
      Copy && Copy->Block == Wide->getParent() &&
      Copy->Unwritten.contains(Scalars.front().Start.Base))
    return true;

  Instruction *First = Wide, *Last = Wide;
  for (const Access &A : Scalars) {
    First = A.Inst->comesBefore(First) ? A.Inst : First;
    Last = Last->comesBefore(A.Inst) ? A.Inst : Last;
  }
  Dependences &Deps = V.getDependences();
  // Most writes are cleared by one query about all the scalars together.
  Access Hull = *min_element(Scalars, [](const Access &A, const Access &B) {
    return A.Start.Offset < B.Start.Offset;
  });
  AAMDNodes Tags = Hull.Inst->getAAMetadata();
  bool HaveSameTags = true;
  for (const Access &A : Scalars) {
    Hull.Size = std::max(Hull.Size, A.getEnd().Offset - Hull.Start.Offset);
    HaveSameTags &= A.Inst->getAAMetadata() == Tags;
  }

  unsigned Steps = 0, Queries = 0;
  auto IsInTheWay = [&](Instruction &I) {
    if (isa<BinaryOperator, CastInst, GetElementPtrInst>(I) ||
        (!isa<CallBase>(I) && !I.mayWriteToMemory()))
      return false;
    if (isBarrier(I))
      return true;
    std::optional<Access> Write = Deps.getAccess(I);
    ++Queries;
    if (Write && HaveSameTags && !Deps.mayOverlap(*Write, Hull))
      return false;
    bool IsAbove = I.comesBefore(Wide);
    for (const Access &A : Scalars) {
      if (I.comesBefore(A.Inst) == IsAbove)
        continue;
      ++Queries;
      if (Write ? Deps.mayOverlap(*Write, A) : Deps.mayConflict(I, A))
        return true;
    }
    return false;
  };
  Instruction *I = First;
  while (I != Last && ++Steps <= getImpl(V).getMaxSpan() && !IsInTheWay(*I))
    I = I->getNextNode();
  return V.spendOnScan(Steps + Queries) && I == Last;
}

/// Loads \p C at \p Near if that is safe, and else beside its own scalars.
Value *LoadWidener::emit(const Chunk &C, Instruction *Near) {
  assert(all_of(C.Scalars,
                [&](const Access &A) {
                  return A.Start.Base == C.Start.Base &&
                         A.Start.Offset >= C.Start.Offset &&
                         A.getEnd().Offset <=
                             C.Start.Offset + C.NumLanes * A.Size;
                }) &&
         "a chunk covers its scalars");
  const Access *First = &C.Scalars.front(), *Last = First;
  auto *Ty = FixedVectorType::get(First->Inst->getType(), C.NumLanes);
  Align Alignment;
  LaneList Scalars;
  SmallDenseSet<int64_t, 16> Offsets;
  for (const Access &A : C.Scalars) {
    First = A.Inst->comesBefore(First->Inst) ? &A : First;
    Last = Last->Inst->comesBefore(A.Inst) ? &A : Last;
    Alignment =
        std::max(Alignment, commonAlignment(cast<LoadInst>(A.Inst)->getAlign(),
                                            A.Start.Offset - C.Start.Offset));
    Scalars.push_back(A.Inst);
    Offsets.insert(A.Start.Offset);
  }

  // !nontemporal must cover exactly the scalars' bytes, and the target must
  // support it for this type.
  bool IsNontemporal = isNontemporal(*First->Inst);
  if (IsNontemporal && (Offsets.size() != C.NumLanes ||
                        !V.getTTI().isLegalNTLoad(Ty, Alignment)))
    return nullptr;

  SmallVector<LoadInst *, 1> &Known = Made[{C.Start.Base, C.Start.Offset, Ty}];
  for (LoadInst *Wide : reverse(Known)) {
    if (!V.spendOnScan(C.Scalars.size()))
      return nullptr;
    if (Wide->getParent() == Near->getParent() &&
        isNontemporal(*Wide) == IsNontemporal &&
        all_of(C.Scalars,
               [&](const Access &A) {
                 AAMDNodes Tags = Wide->getAAMetadata();
                 return !Tags || Tags == A.Inst->getAAMetadata();
               }) &&
        isUnchangedBetween(Wide, C.Scalars))
      return Wide;
  }

  std::optional<Access> Early = V.getDependences().getAccess(*Near);
  for (const Access *At : {Early ? &*Early : First, First, Last}) {
    if (At->Start.Base != C.Start.Base ||
        !isUnchangedBetween(At->Inst, C.Scalars))
      continue;
    Emitter B = P.emitAt(At->Inst);
    Value *Pointer = At->Pointer;
    if (int64_t Bytes = C.Start.Offset - At->Start.Offset)
      Pointer = B->CreatePtrAdd(
          Pointer,
          ConstantInt::getSigned(
              V.getDataLayout().getIndexType(Pointer->getType()), Bytes));
    Known.push_back(B->CreateAlignedLoad(Ty, Pointer, Alignment));
    // The scalars' metadata says nothing of other bytes.
    if (Offsets.size() == C.NumLanes)
      Packing::inherit(Known.back(), Scalars);
    return Known.back();
  }
  return nullptr;
}

/// Widens \p C to at least \p Width lanes, if there are bytes to read for them.
void LoadWidener::pad(Chunk &C, int64_t Width, const Bundle &Loads,
                      Instruction *Last) {
  const Extent *E = getExtent(C.Start.Base, Loads.getLeader(), Last);
  if (!E)
    return;
  V.spendOnScan(E->Stores.size());
  int64_t Size = C.Scalars.front().Size;
  Range Used = {C.Start.Offset, C.Start.Offset + C.NumLanes * Size};
  Range Readable = E->getReadable(Used.Begin);
  // Prefer a whole, aligned window, which other bundles can reuse.
  int64_t Whole =
      std::max<int64_t>(Width, std::min<int64_t>(SegmentBits / 8 / Size,
                                                 PowerOf2Ceil(Loads.size())));
  for (int64_t Bytes : {Whole * Size, Width * Size}) {
    int64_t Start = Used.Begin - (Used.Begin - Readable.Begin) % Bytes;
    if (Start + Bytes < Used.End || (Used.Begin - Start) % Size)
      Start = Used.Begin;
    Start -= alignTo(std::max<int64_t>(0, Start + Bytes - Readable.End), Size);
    // Padding that was just stored would cause a store-forwarding stall.
    if (Start < Readable.Begin || Start + Bytes < Used.End ||
        E->isStoredBefore({Start, Used.Begin}, Loads.getLeader()) ||
        E->isStoredBefore({Used.End, Start + Bytes}, Loads.getLeader()))
      continue;
    C.Start.Offset = Start;
    C.NumLanes = Bytes / Size;
    return;
  }
}

SmallVector<LaneRef, 16>
LoadWidener::loadWindow(const Bundle &Loads,
                        ArrayRef<std::optional<Access>> Lanes,
                        Instruction *Last) {
  Chunk C{};
  SmallDenseSet<int64_t, 16> Offsets;
  for (const std::optional<Access> &A : Lanes)
    if (A) {
      C.Scalars.push_back(*A);
      Offsets.insert(A->Start.Offset);
    }
  C.Start = C.Scalars.front().Start;
  int64_t Size = C.Scalars.front().Size, End = INT64_MIN;
  for (const Access &A : C.Scalars) {
    if (A.Start.Base != C.Start.Base ||
        (A.Start.Offset - C.Start.Offset) % Size)
      return {};
    C.Start.Offset = std::min(C.Start.Offset, A.Start.Offset);
    End = std::max(End, A.getEnd().Offset);
  }
  int64_t Span = (End - C.Start.Offset) / Size;
  int64_t Width = PowerOf2Ceil(Span);
  int64_t SegmentLanes = SegmentBits / 8 / Size;
  if (Width > std::max<int64_t>(PowerOf2Ceil(Loads.size()), SegmentLanes) ||
      (Span != Offsets.size() && !mayReadGaps()))
    return {};

  C.NumLanes = Span;
  if (Width != Offsets.size() && mayReadGaps())
    pad(C, Width, Loads, Last);
  // The back end would split a load of this length into three or more.
  if (Span != Offsets.size() && popcount(C.NumLanes) > 2)
    return {};

  Value *Wide = emit(C, Loads.getLeader());
  if (!Wide)
    return {};
  SmallVector<LaneRef, 16> From(Lanes.size());
  for (auto [Lane, A] : enumerate(Lanes))
    if (A)
      From[Lane] = {
          Wide, static_cast<int>((A->Start.Offset - C.Start.Offset) / Size)};
  return From;
}

/// Joins \p Parts, of which some may be null, end to end.
Value *LoadWidener::concatenate(ArrayRef<Value *> Parts, Instruction *Near) {
  SmallVector<LaneRef, 32> From;
  int Width = getNumLanes(*find_if(Parts, [](Value *X) { return X; }));
  for (Value *Part : Parts)
    for (int Lane = 0; Lane != Width; ++Lane)
      From.push_back({Part, Lane});
  return P.permute(From, Near);
}

SmallVector<LaneRef, 16>
LoadWidener::loadSegments(const Bundle &Loads,
                          ArrayRef<std::optional<Access>> Lanes,
                          Instruction *Last) {
  if (!mayReadGaps())
    return {};
  int64_t Size = V.getBits(Loads.getLaneType()) / 8, Bytes = SegmentBits / 8;
  unsigned SegmentLanes = Bytes / Size;
  unsigned NumSegments = divideCeil(Lanes.size(), SegmentLanes);
  SmallVector<SmallVector<Chunk, 2>, 2> Chunks(NumSegments);
  SmallVector<std::pair<unsigned, int>, 16> Places(Lanes.size());

  // Lanes with a constant stride all get the same offset in their chunks, so
  // that their shuffles are those of a transposition.
  const Access *Previous = nullptr;
  int64_t Phase = 0;
  unsigned NumChunks = 0, NumServed = 0;
  for (auto [Lane, A] : enumerate(Lanes)) {
    if (!A)
      continue;
    SmallVector<Chunk, 2> &Own = Chunks[Lane / SegmentLanes];
    int64_t Offset = A->Start.Offset;
    auto *C = find_if(Own, [&, &A = A](const Chunk &C) {
      int64_t Within = Offset - C.Start.Offset;
      return C.Start.Base == A->Start.Base && Within >= 0 && Within < Bytes &&
             Within % Size == 0;
    });
    if (C == Own.end()) {
      const Extent *E = getExtent(A->Start.Base, Loads.getLeader(), Last);
      if (!E)
        return {};
      Range Readable = E->getReadable(Offset);
      bool IsStrided = Previous && Previous->Start.Base == A->Start.Base &&
                       Offset - Previous->Start.Offset >= Bytes &&
                       E->Offsets.size() > Lanes.size() * SegmentLanes;
      if (!IsStrided)
        Phase = (Offset - Readable.Begin) % Bytes / Size * Size;
      int64_t Start = Offset - Phase;
      Start -=
          alignTo(std::max<int64_t>(0, Start + Bytes - Readable.End), Size);
      if (Start < Readable.Begin)
        return {};
      ++NumChunks;
      NumServed += lower_bound(E->Offsets, Start + Bytes) -
                   lower_bound(E->Offsets, Start);
      C = &Own.emplace_back(Chunk{{A->Start.Base, Start}, SegmentLanes, {}});
    }
    C->Scalars.push_back(*A);
    Places[Lane] = {C - Own.begin(), Lane / SegmentLanes * SegmentLanes +
                                         (Offset - C->Start.Offset) / Size};
    Previous = &*A;
  }
  // A chunk that serves one scalar is no better than that scalar.
  if (2 * NumServed < 3 * NumChunks)
    return {};

  SmallVector<Value *, 8> Sources;
  for (unsigned Index = 0;; ++Index) {
    SmallVector<Value *, 4> Parts(NumSegments);
    for (auto [Part, Own] : zip(Parts, Chunks))
      if (Index < Own.size() && !(Part = emit(Own[Index], Loads.getLeader())))
        return {};
    if (none_of(Parts, [](Value *Part) { return Part; }))
      break;
    Sources.push_back(concatenate(Parts, Loads.getLeader()));
  }
  SmallVector<LaneRef, 16> From(Lanes.size());
  for (auto [Lane, A] : enumerate(Lanes))
    if (A)
      From[Lane] = {Sources[Places[Lane].first], Places[Lane].second};
  return From;
}

SmallVector<LaneRef, 16> LoadWidener::load(const Bundle &Loads) {
  Instruction *Last = Loads.getLeader();
  if (!Last || !V.isMemoryLaneType(Loads.getLaneType()))
    return {};
  SmallVector<std::optional<Access>, 16> Lanes(Loads.size());
  for (auto [A, Scalar] : zip(Lanes, Loads.lanes())) {
    if (!Scalar)
      continue;
    auto *Load = dyn_cast<LoadInst>(Scalar);
    if (!Load || isNontemporal(*Load) != isNontemporal(*Loads.getLeader()) ||
        !(A = V.getDependences().getAccess(*Load)))
      return {};
    Last = Last->comesBefore(Load) ? Load : Last;
  }
  SmallVector<LaneRef, 16> From = loadWindow(Loads, Lanes, Last);
  return From.empty() ? loadSegments(Loads, Lanes, Last) : From;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
