//===- BuildVectors.cpp - Trees that end in a vector or aggregate ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A chain of insertelements is replaced by the vector of its elements. A chain
// of insertvalues stays, and extracts its members from such a vector.
//
//   %a = fmul float %x, 2.0
//   %b = fmul float %y, 3.0
//   %0 = insertelement <2 x float> poison, float %a, i32 0
//   %v = insertelement <2 x float> %0, float %b, i32 1
//   =>
//   %v = fmul <2 x float> <%x, %y>, <2.0, 3.0>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxElements = 64;

static bool continuesChain(const Instruction &I) {
  return I.hasOneUse() && I.user_back()->getOpcode() == I.getOpcode() &&
         I.user_back()->getOperand(0) == &I &&
         I.user_back()->getParent() == I.getParent();
}

static void packInsertElements(Vectorizer &V, InsertElementInst &Last) {
  auto *Ty = dyn_cast<FixedVectorType>(Last.getType());
  if (!Ty || Ty->getNumElements() > MaxElements)
    return;
  // A target may crash on pricing pointers of a width that it does not have.
  if (Ty->isPtrOrPtrVectorTy() && !V.isLaneType(Ty->getElementType()))
    return;
  unsigned Size = Ty->getNumElements();
  if (Size > V.getMaxLanes(Ty->getElementType()))
    return;
  LaneList Lanes(Size);
  Value *Rest = &Last;
  while (auto *Insert = dyn_cast<InsertElementInst>(Rest)) {
    auto *Index = dyn_cast<ConstantInt>(Insert->getOperand(2));
    if (!Index || Index->uge(Size) ||
        (Insert != &Last && !continuesChain(*Insert)))
      break;
    Value *&Lane = Lanes[Index->getZExtValue()];
    Lane = Lane ? Lane : Insert->getOperand(1);
    Rest = Insert->getOperand(0);
  }
  if (!Similarity::isPromising(Lanes) || Size - count(Lanes, nullptr) < 2)
    return;

  V.tryPacking("inserted elements", &Last, [&](Packing &P) {
    Value *Vector = P.vectorize(Lanes, &Last);
    if (is_contained(Lanes, nullptr) && !isa<PoisonValue>(Rest)) {
      SmallVector<int, 16> Mask;
      for (auto [Lane, Scalar] : enumerate(Lanes))
        Mask.push_back(Scalar ? Lane : Lane + Size);
      Vector = P.shuffle(Vector, Rest, Mask, &Last);
    }
    return P.replaceRoot(&Last, Vector);
  });
}

static void packInsertValues(Vectorizer &V, InsertValueInst &Last) {
  LaneList Lanes;
  for (auto *Insert = &Last; Insert && Lanes.size() < MaxElements;
       Insert = dyn_cast<InsertValueInst>(Insert->getAggregateOperand())) {
    if (!V.spendOnScan(1))
      return;
    if (Insert->getOperand(1)->getType() == Last.getOperand(1)->getType())
      Lanes.push_back(Insert->getOperand(1));
  }
  if (!V.isLaneType(Lanes.front()->getType()) ||
      !Similarity::isWorthExtracting(Lanes))
    return;
  std::reverse(Lanes.begin(), Lanes.end());
  unsigned NumMembers = Lanes.size();
  Lanes.resize(PowerOf2Ceil(NumMembers));
  unsigned Width =
      std::min<size_t>(Lanes.size(), V.getMaxLanes(Lanes.front()->getType()));
  V.tryPacking("members of an aggregate", &Last, [&](Packing &P) {
    bool IsPacked = false;
    for (unsigned Start = 0; Start < NumMembers; Start += Width)
      IsPacked |=
          P.tryVectorize(ArrayRef(Lanes).slice(Start, Width), &Last) != nullptr;
    return IsPacked;
  });
}

void findBuildVectorSeeds(Vectorizer &V, BasicBlock &BB) {
  SmallVector<WeakVH, 0> Ends;
  for (Instruction &I : BB)
    if (isa<InsertElementInst, InsertValueInst>(I) && !continuesChain(I) &&
        !I.use_empty())
      Ends.emplace_back(&I);
  for (Value *End : Ends) {
    if (!isDefinedIn(End, &BB))
      continue;
    if (auto *Insert = dyn_cast<InsertElementInst>(End))
      packInsertElements(V, *Insert);
    else
      packInsertValues(V, *cast<InsertValueInst>(End));
  }
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
