//===- OverlapChecks.cpp - Proving at run time that arrays differ ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OverlapChecks.h"
#include "ShortVectors.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxGroups = 24, MaxChecks = 16, MaxDepth = 8;

bool OverlapChecks::isComputable(Value *X, unsigned Depth) const {
  if (!Code.contains(X))
    return true;
  auto *I = cast<Instruction>(X);
  return Depth != MaxDepth && V.spendOnScan(I->getNumOperands()) &&
         isa<GetElementPtrInst, BinaryOperator, CastInst>(I) &&
         !I->isIntDivRem() && all_of(I->operands(), [&](Value *Operand) {
           return isComputable(Operand, Depth + 1);
         });
}

void OverlapChecks::addAccess(const Access &A) {
  AAMDNodes Tags = A.Inst->getAAMetadata();
  auto *G = find_if(
      Groups, [&](auto &G) { return G.Sample.Start.Base == A.Start.Base; });
  if (G == Groups.end()) {
    G = &Groups.emplace_back();
    *G = {A,     A.Start.Offset, A.getEnd().Offset, Tags, {},
          false, false,          std::nullopt};
    uint64_t Steps = 0;
    // The pointer of an access of zero bytes may be poison.
    G->HasComputableBounds =
        A.Size &&
        !V.getDataLayout().isNonIntegralPointerType(A.Pointer->getType()) &&
        (Loop ? Loop->isAffine(A.Pointer, Steps) : isComputable(A.Pointer, 0));
    V.spendOnScan(Steps);
    if (Loop && G->HasComputableBounds && !Code.contains(A.Start.Base->Root))
      G->Stride = 0;
    for (const AddressBase::Term &T : A.Start.Base->Terms)
      if (Code.contains(T.Index))
        G->Stride.reset();
      else if (G->Stride && T.Index == Code.getBlock())
        G->Stride = T.Scale;
    if (G->Stride && !isInt<24>(*G->Stride))
      G->Stride.reset();
  }
  G->Begin = std::min(G->Begin, A.Start.Offset);
  G->End = std::max(G->End, A.getEnd().Offset);
  G->Tags = G->Tags.merge(Tags);
  G->Writes |= A.Writes;
  G->Bytes += A.Size;
  G->WrittenBytes += A.Writes ? A.Size : 0;
  if (isa<StoreInst>(A.Inst))
    G->Stores.push_back(A.Inst);
  Value *Stored = isa<StoreInst>(A.Inst) ? A.Inst->getOperand(0) : nullptr;
  unsigned NumOrigins =
      Stored && isShortVector(V, Stored) ? getNumLanes(Stored) : 1;
  for (unsigned Lane = 0; Lane != NumOrigins; ++Lane)
    GroupOf[getOriginOf(*A.Inst) + Lane] = G - Groups.begin();
}

bool OverlapChecks::isNoAlias(const AccessGroup &A,
                              const AccessGroup &B) const {
  auto Locate = [&](const AccessGroup &G) {
    Value *Root = G.Sample.Start.Base->Root;
    if (auto *Phi = dyn_cast<PHINode>(Root);
        Loop && Code.contains(Phi) && Loop->isInduction(*Phi))
      Root = Loop->getStart(*Phi);
    AAMDNodes Tags = G.Tags;
    if (Loop && DeclaresScopes)
      Tags.Scope = Tags.NoAlias = nullptr;
    return MemoryLocation::getBeforeOrAfter(Root, Tags);
  };
  // Alias analysis compares two pointers at one time, not across iterations.
  MemoryLocation First = Locate(A), Second = Locate(B);
  if (Loop && (Code.contains(First.Ptr) || Code.contains(Second.Ptr)))
    return false;
  AAResults &AA = V.getDependences().getAA();
  return AA.isNoAlias(First, Second) ||
         (!A.Writes && AA.pointsToConstantMemory(First)) ||
         (!B.Writes && AA.pointsToConstantMemory(Second));
}

/// Whether \p Reader follows \p Writer through one array, as a[i - n] does
/// a[i]. Such a loop is most often a recurrence, whose check would always fail.
static bool readsBehind(const AccessGroup &Reader, const AccessGroup &Writer) {
  const AddressBase &Read = *Reader.Sample.Start.Base;
  const AddressBase &Written = *Writer.Sample.Start.Base;
  if (Reader.Writes || Read.Root != Written.Root ||
      !Reader.Stride.value_or(0) || Reader.Stride != Writer.Stride)
    return false;
  return any_of(Read.Terms, [&](const AddressBase::Term &T) {
    return (T.Scale < 0) != (*Reader.Stride < 0) &&
           none_of(Written.Terms,
                   [&](auto &Other) { return Other.Index == T.Index; });
  });
}

OverlapChecks::OverlapChecks(Vectorizer &V, const InstructionRange &Code,
                             const CountedLoop *Loop)
    : V(V), Code(Code), Loop(Loop) {
  for (Instruction &I : Code.instructions()) {
    DeclaresScopes |= isa<NoAliasScopeDeclInst>(I);
    if (std::optional<Access> A = V.getDependences().getAccess(I))
      addAccess(*A);
    if (Groups.size() > MaxGroups) {
      IsComplete = false;
      return;
    }
  }
  for (unsigned Second = 0; Second != Groups.size(); ++Second)
    for (unsigned First = 0; First != Second; ++First) {
      const AccessGroup &A = Groups[First], &B = Groups[Second];
      if (!A.Writes && !B.Writes)
        continue;
      if (isNoAlias(A, B))
        NoAliasPairs.push_back({First, Second});
      else if (V.getOptions().OverlapChecks && A.HasComputableBounds &&
               B.HasComputableBounds &&
               A.Sample.Pointer->getType() == B.Sample.Pointer->getType() &&
               !readsBehind(A, B) && !readsBehind(B, A) &&
               CheckedPairs.size() != MaxChecks)
        CheckedPairs.push_back({First, Second});
      else
        IsComplete = false;
    }
}

Value *OverlapChecks::emitConflict(IRBuilderBase &B, Copier &First,
                                   Value *Count, unsigned Copies) const {
  assert(!Loop == !Count && "a trip count is given exactly for a loop");
  if (CheckedPairs.empty())
    return nullptr;
  Copier Second;
  auto GetAddress = [&](Copier &Iteration, const AccessGroup &G) {
    Value *Pointer = Iteration.recompute(B, G.Sample.Pointer, Code);
    return B.CreatePtrToInt(Pointer,
                            V.getDataLayout().getIndexType(Pointer->getType()));
  };
  auto GetStride = [&](const AccessGroup &G, Value *Start) -> Value * {
    if (!Loop || G.Stride)
      return ConstantInt::getSigned(Start->getType(), G.Stride.value_or(0));
    for (PHINode &Phi : Code.getBlock()->phis())
      if (Loop->isInduction(Phi))
        Second.map(&Phi, First.recompute(B, Loop->getNext(Phi), Code));
    // The second address may be poison if there is no second iteration.
    return B.CreateFreeze(B.CreateSub(GetAddress(Second, G), Start));
  };

  // The first byte and the length of what a group accesses. Groups with the
  // same stride keep their distance, so for them one unrolled iteration is
  // enough.
  DenseMap<std::pair<unsigned, unsigned>, std::pair<Value *, Value *>> Ranges;
  auto GetRange = [&](unsigned Index, bool SameStride) {
    auto &Range = Ranges[{Index, SameStride}];
    if (Range.first)
      return Range;
    const AccessGroup &G = Groups[Index];
    Value *Start = GetAddress(First, G), *Stride = GetStride(G, Start);
    Type *Ty = Start->getType();
    Value *Begin = B.CreateAdd(
        Start, ConstantInt::getSigned(Ty, G.Begin - G.Sample.Start.Offset));
    Value *Length = ConstantInt::get(Ty, G.End - G.Begin);
    if (!Loop || G.Stride == 0)
      return Range = {Begin, Length};
    // A vector load waits long for the stores that it straddles, so what the
    // last few rounds wrote counts too.
    constexpr unsigned RecentRounds = 3;
    unsigned Back =
        SameStride && G.Writes && Copies > 1 ? RecentRounds * Copies : 0;
    if (Back)
      Begin =
          B.CreateSub(Begin, B.CreateMul(Stride, ConstantInt::get(Ty, Back)));
    Value *Steps = SameStride ? ConstantInt::get(Ty, Back + Copies - 1)
                              : B.CreateSub(B.CreateZExtOrTrunc(Count, Ty),
                                            ConstantInt::get(Ty, 1));
    Value *Extent = B.CreateMul(Stride, Steps), *Zero = ConstantInt::get(Ty, 0);
    Value *Descends = B.CreateICmpSLT(Stride, Zero);
    Begin = B.CreateAdd(Begin, B.CreateSelect(Descends, Extent, Zero));
    Length = B.CreateAdd(Length,
                         B.CreateSelect(Descends, B.CreateNeg(Extent), Extent));
    return Range = {Begin, Length};
  };

  Value *Conflict = nullptr;
  for (auto [X, Y] : CheckedPairs) {
    bool SameStride = Groups[X].Stride && Groups[X].Stride == Groups[Y].Stride;
    auto [BeginX, LengthX] = GetRange(X, SameStride);
    auto [BeginY, LengthY] = GetRange(Y, SameStride);
    // They overlap if X's last byte is less than both lengths past Y's first.
    Value *LastX =
        B.CreateSub(LengthX, ConstantInt::get(LengthX->getType(), 1));
    Value *Distance = B.CreateAdd(B.CreateSub(BeginX, BeginY), LastX);
    Value *Overlaps = B.CreateICmpULT(Distance, B.CreateAdd(LastX, LengthY));
    Conflict = Conflict ? B.CreateOr(Conflict, Overlaps) : Overlaps;
  }
  return Conflict;
}

unsigned OverlapChecks::getGroup(uintptr_t Origin) const {
  auto It = GroupOf.find(Origin);
  return It != GroupOf.end() ? It->second : Groups.size();
}

void OverlapChecks::separateGroups(KnownOverlaps &Known) const {
  for (auto [X, Y] :
       concat<const std::pair<unsigned, unsigned>>(NoAliasPairs, CheckedPairs))
    Known.separate(X, Y);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
