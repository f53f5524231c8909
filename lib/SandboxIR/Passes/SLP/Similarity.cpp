//===- Similarity.cpp - How well scalars would pack -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Similarity.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxSummaryDepth = 64;
static constexpr unsigned LookAhead = 3;
/// The charge for an answer that is not cached yet.
static constexpr unsigned StepsPerAnswer = 8;

iterator_range<Use *> getDataOperands(Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Call->args();
  if (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst,
          FreezeInst>(I))
    return I.operands();
  return {I.op_end(), I.op_end()};
}

static uint64_t mix(uint64_t A, uint64_t B) {
  uint64_t X = (A ^ (B + 0x9e3779b97f4a7c15)) * 0xbf58476d1ce4e5b9;
  return (X ^ (X >> 31)) * 0x94d049bb133111eb;
}

static uint64_t mix(uint64_t A, const void *Identity) {
  return mix(A, reinterpret_cast<uintptr_t>(Identity));
}

uint64_t Similarity::getKind(const Value *Scalar) {
  auto *I = dyn_cast<Instruction>(Scalar);
  if (!I)
    return isa<Constant>(Scalar);
  uint64_t Kind = mix(I->getOpcode(), I->getParent());
  if (isa<LoadInst>(I))
    return Kind + isNontemporal(*I);
  if (auto *Cmp = dyn_cast<CmpInst>(I))
    Kind = mix(Kind, std::min(Cmp->getPredicate(), Cmp->getSwappedPredicate()));
  if (auto *Call = dyn_cast<CallInst>(I))
    return mix(Kind, Call->getCalledOperand());
  return isa<CastInst, CmpInst>(I) ? mix(Kind, I->getOperand(0)->getType())
                                   : Kind;
}

bool Similarity::isPromising(ArrayRef<Value *> Lanes) {
  SmallDenseSet<uint64_t, 8> Kinds;
  SmallPtrSet<Value *, 8> Variables;
  for (Value *Scalar : Lanes) {
    if (!Scalar || isa<Constant>(Scalar) || !Variables.insert(Scalar).second)
      continue;
    auto *I = dyn_cast<Instruction>(Scalar);
    if (!I || (!isa<LoadInst, PHINode, ExtractElementInst>(I) &&
               getDataOperands(*I).empty()))
      continue;
    if (!Kinds.insert(isa<BinaryOperator>(I) ? 0 : getKind(I)).second)
      return true;
  }
  return 2 * Variables.size() <= Lanes.size();
}

bool Similarity::isWorthExtracting(ArrayRef<Value *> Lanes) {
  return Lanes.size() >= 2 && isPromising(Lanes) &&
         count_if(Lanes, [](Value *Scalar) {
           auto *I = dyn_cast_or_null<Instruction>(Scalar);
           return I && !getDataOperands(*I).empty();
         }) >= 2;
}

Similarity::Summary Similarity::getSummary(Value *Scalar, unsigned Depth) {
  auto *I = dyn_cast<Instruction>(Scalar);
  if (!I || Depth > MaxSummaryDepth)
    return {getKind(Scalar), 0};
  auto Known = Summaries.find(I);
  if (Known != Summaries.end())
    return Known->second;

  V.spendOnScan(StepsPerAnswer);
  Summary S{mix(getKind(I), I->getType()), 0};
  if (auto *Load = dyn_cast<LoadInst>(I)) {
    Address From = V.getAddress(Load->getPointerOperand());
    S = {mix(S.Shape, From.Base->Root), From.Offset};
  } else if (auto *Extract = dyn_cast<ExtractElementInst>(I)) {
    if (auto *Index = dyn_cast<ConstantInt>(Extract->getIndexOperand()))
      S.Position = Index->getLimitedValue(1024);
  }
  // Summing makes the order of operands irrelevant.
  uint64_t Shapes = 0, Position = S.Position;
  for (Value *Operand : getDataOperands(*I)) {
    Summary Part = isDefinedIn(Operand, I->getParent())
                       ? getSummary(Operand, Depth + 1)
                       : Summary{isa<Constant>(Operand), 0};
    Shapes += mix(1, Part.Shape);
    Position += Part.Position;
  }
  return Summaries[I] = {mix(S.Shape, Shapes), static_cast<int64_t>(Position)};
}

static bool areAlternates(const Instruction &A, const Instruction &B) {
  auto Fold = [](unsigned Opcode) -> unsigned {
    switch (Opcode) {
    case Instruction::Sub:
      return Instruction::Add;
    case Instruction::FSub:
      return Instruction::FAdd;
    case Instruction::Shl:
      return Instruction::Mul;
    default:
      return Opcode;
    }
  };
  return isa<BinaryOperator>(A) && Fold(A.getOpcode()) == Fold(B.getOpcode());
}

int Similarity::score(Value *Previous, Value *Next) {
  return score(Previous, Next, LookAhead);
}

int Similarity::score(Value *Previous, Value *Next, unsigned Depth) {
  // An operation scores the average of its operands, so that a deep tree does
  // not win by its depth alone.
  constexpr int Perfect = 256, Repeated = 224, Close = 144, Related = 96,
                Remote = 24;
  if (Previous == Next)
    return Repeated;
  auto *A = dyn_cast<Instruction>(Previous), *B = dyn_cast<Instruction>(Next);
  if (!A || !B)
    return isa<Constant>(Previous) && isa<Constant>(Next) ? Repeated
           : !A && !B                                     ? Remote
                                                          : 0;
  bool IsSameKind = getKind(A) == getKind(B) && A->getType() == B->getType();
  if (!IsSameKind && !areAlternates(*A, *B))
    return 0;

  if (auto *Load = dyn_cast<LoadInst>(A)) {
    Address From = V.getAddress(Load->getPointerOperand());
    Address To = V.getAddress(cast<LoadInst>(B)->getPointerOperand());
    if (From.Base != To.Base)
      return From.Base->Root == To.Base->Root ? 2 * Remote : Remote;
    int64_t Size =
        V.getDataLayout().getTypeStoreSize(A->getType()).getKnownMinValue();
    int64_t Distance = To.Offset - From.Offset;
    if (Distance == Size || Distance == 0)
      return Distance ? Perfect : Repeated;
    return std::abs(Distance) <= 3 * Size ? Close + (Distance > 0)
                                          : Related + (Distance > 0);
  }
  if (isa<ExtractElementInst>(A))
    return A->getOperand(0) == B->getOperand(0) ? Close : Remote;

  auto Left = getDataOperands(*A), Right = getDataOperands(*B);
  int Count = size(Left);
  if (!Count || !Depth || Count != size(Right))
    return IsSameKind ? Related : 2 * Remote;
  if (auto Known = Scores.find({A, B, Depth}); Known != Scores.end())
    return Known->second;

  auto Pair = [&](int X, int Y) {
    return score(Left.begin()[X], Right.begin()[Y], Depth - 1);
  };
  int Sum = Pair(0, 0) + (Count > 1 ? Pair(1, 1) : 0);
  if (Count > 1 && Sum < Perfect + Repeated &&
      (A->isCommutative() || B->isCommutative()))
    Sum = std::max(Sum, Pair(0, 1) + Pair(1, 0));
  for (int Index = 2; Index < Count; ++Index)
    Sum += Pair(Index, Index);
  V.spendOnScan(StepsPerAnswer);
  return Scores[{A, B, Depth}] =
             (IsSameKind ? 2 * Remote : Remote) + Sum * 3 / 4 / Count;
}

void Similarity::orderOperands(ArrayRef<Value *> Users, LaneList &Left,
                               LaneList &Right,
                               function_ref<bool(Value *)> MaySwap) {
  assert(Left.size() == Users.size() && Right.size() == Users.size() &&
         "each lane has two operands");
  const CopyInfo *Copies = getImpl(V).getCopyInfo();
  SmallDenseMap<uintptr_t, bool, 8> SwappedOrigins;
  SmallVector<unsigned, 16> Ordered;

  // The first lane that cannot be swapped sets the order for the others.
  for (auto [Lane, Scalar] : enumerate(Users))
    if (Scalar && Ordered.empty() && !MaySwap(Scalar))
      Ordered.push_back(Lane);
  for (auto [Lane, Scalar] : enumerate(Users)) {
    if (!Scalar)
      continue;
    if (!Ordered.empty() && MaySwap(Scalar)) {
      auto IsBetterSwapped = [&, Lane = Lane] {
        // From one iteration to the next, both operands should keep their shape
        // and move by the same offset.
        auto Follows = [&](Value *L, Value *R) {
          Value *PreviousL = Left[Ordered.back()],
                *PreviousR = Right[Ordered.back()];
          return getShape(L) == getShape(PreviousL) &&
                 getShape(R) == getShape(PreviousR) &&
                 (getShape(L) != getShape(R) ||
                  getPosition(L) - getPosition(PreviousL) ==
                      getPosition(R) - getPosition(PreviousR));
        };
        if (Copies && Copies->LanesAreIterations &&
            Follows(Left[Lane], Right[Lane]) !=
                Follows(Right[Lane], Left[Lane]))
          return Follows(Right[Lane], Left[Lane]);
        int Gain = 0;
        for (unsigned Other : ArrayRef(Ordered).take_back(2)) {
          auto Fit = [&](Value *Theirs, Value *Ours) {
            return Other < Lane ? score(Theirs, Ours) : score(Ours, Theirs);
          };
          Gain = Gain / 2 + Fit(Left[Other], Right[Lane]) +
                 Fit(Right[Other], Left[Lane]) - Fit(Left[Other], Left[Lane]) -
                 Fit(Right[Other], Right[Lane]);
        }
        return Gain > 0;
      };
      // All copies of one instruction get the same order.
      uintptr_t Origin = Copies ? Copies->Origins.lookup(Scalar) : 0;
      auto Known = SwappedOrigins.find(Origin);
      bool Swap = Origin && Known != SwappedOrigins.end() ? Known->second
                                                          : IsBetterSwapped();
      SwappedOrigins.try_emplace(Origin, Swap);
      if (Swap)
        std::swap(Left[Lane], Right[Lane]);
    } else if (Copies) {
      SwappedOrigins.try_emplace(Copies->Origins.lookup(Scalar), false);
    }
    Ordered.push_back(Lane);
  }
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
