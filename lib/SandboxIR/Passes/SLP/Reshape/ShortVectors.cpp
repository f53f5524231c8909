//===- ShortVectors.cpp - Structures passed as vectors --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An ABI that passes two floats in one register leaves <2 x float> behind after
// inlining. As scalars, their lanes can join wider vectors.
//
//   %v = load <2 x float>, ptr %p
//   %b = extractelement <2 x float> %v, i64 1
//   =>
//   %b = load float, ptr %p.plus.4
//
//===----------------------------------------------------------------------===//

#include "ShortVectors.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxDepth = 16;

bool isShortVector(Vectorizer &V, const Value *X) {
  auto *Ty = dyn_cast<FixedVectorType>(X->getType());
  return Ty && Ty->getElementType()->isFloatingPointTy() &&
         V.isLaneType(Ty->getElementType()) && V.getBits(Ty) < SegmentBits;
}

static bool isSplittable(Vectorizer &V, Instruction &I) {
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Store->isSimple() && !isNontemporal(I) &&
           isShortVector(V, I.getOperand(0)) &&
           isa<InsertElementInst, BinaryOperator, ShuffleVectorInst, LoadInst>(
               I.getOperand(0));
  auto *Index = isa<ExtractElementInst>(I)
                    ? dyn_cast<ConstantInt>(I.getOperand(1))
                    : nullptr;
  return Index && isShortVector(V, I.getOperand(0)) &&
         isDefinedIn(I.getOperand(0), I.getParent()) &&
         isa<LoadInst, BinaryOperator, ShuffleVectorInst>(I.getOperand(0)) &&
         !Index->uge(getNumLanes(I.getOperand(0)));
}

bool hasShortVectors(Vectorizer &V, BasicBlock &BB) {
  return any_of(BB, [&](Instruction &I) { return isSplittable(V, I); });
}

static AAMDNodes getLaneTags(const Instruction &Access) {
  AAMDNodes Tags = Access.getAAMetadata();
  Tags.TBAAStruct = nullptr;
  return Tags;
}

namespace {

class Splitter {
public:
  Splitter(Vectorizer &V, BasicBlock &BB, CopyInfo *Copies)
      : V(V), BB(BB), Copies(Copies) {}

  /// Lane \p Lane of \p Vector, as a scalar that is available at \p User.
  Value *getLane(Value *Vector, unsigned Lane, Instruction *User,
                 unsigned Depth = 0) {
    if (Value *Known = Lanes.lookup({Vector, Lane}))
      return Known;
    if (isDefinedIn(Vector, &BB) && Depth < MaxDepth)
      if (Value *Scalar = split(*cast<Instruction>(Vector), Lane, Depth + 1))
        return Lanes[{Vector, Lane}] = Scalar;
    return V.emitBefore(User)->CreateExtractElement(Vector, Lane);
  }

  /// The address and alignment of a lane of what \p Access loads or stores.
  std::pair<Value *, Align> locate(IRBuilderScope &E, Instruction &Access,
                                   Type *Ty, unsigned Lane) {
    unsigned Bytes = Lane * V.getBits(Ty) / 8;
    Value *Pointer = getLoadStorePointerOperand(&Access);
    return {Bytes ? E->CreateConstGEP1_32(E->getInt8Ty(), Pointer, Bytes)
                  : Pointer,
            commonAlignment(getLoadStoreAlignment(&Access), Bytes)};
  }

private:
  Value *split(Instruction &I, unsigned Lane, unsigned Depth) {
    Type *Ty = I.getType()->getScalarType();
    if (isa<InsertElementInst>(I) && isa<ConstantInt>(I.getOperand(2)))
      return cast<ConstantInt>(I.getOperand(2))->equalsInt(Lane)
                 ? I.getOperand(1)
                 : getLane(I.getOperand(0), Lane, &I, Depth);
    if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
      int From = Shuffle->getMaskValue(Lane),
          Width = getNumLanes(I.getOperand(0));
      return From < 0
                 ? PoisonValue::get(Ty)
                 : getLane(I.getOperand(From / Width), From % Width, &I, Depth);
    }
    if (!isShortVector(V, &I))
      return nullptr;
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Load->isSimple() && !isNontemporal(I)) {
      IRBuilderScope E = V.emitBefore(&I);
      auto [Pointer, Alignment] = locate(E, I, Ty, Lane);
      LoadInst *Scalar = E->CreateAlignedLoad(Ty, Pointer, Alignment);
      Scalar->setAAMetadata(getLaneTags(I));
      if (Copies)
        Copies->Origins[Scalar] = Copies->Origins.lookup(&I);
      return Scalar;
    }
    auto *Binary = dyn_cast<BinaryOperator>(&I);
    if (!Binary)
      return nullptr;
    Value *Left = getLane(I.getOperand(0), Lane, &I, Depth);
    Value *Right = getLane(I.getOperand(1), Lane, &I, Depth);
    IRBuilderScope E = V.emitBefore(&I);
    E->setFastMathFlags(I.getFastMathFlags());
    return E->CreateBinOp(Binary->getOpcode(), Left, Right);
  }

  Vectorizer &V;
  BasicBlock &BB;
  CopyInfo *Copies;
  DenseMap<std::pair<Value *, unsigned>, Value *> Lanes;
};

} // namespace

void splitShortVectors(Vectorizer &V, BasicBlock &BB, CopyInfo *Copies) {
  SmallVector<Instruction *, 16> Roots;
  for (Instruction &I : BB)
    if (isSplittable(V, I))
      Roots.push_back(&I);

  Splitter Split(V, BB, Copies);
  for (Instruction *I : Roots) {
    Value *Vector = I->getOperand(0);
    if (isa<ExtractElementInst>(I)) {
      unsigned Lane = cast<ConstantInt>(I->getOperand(1))->getZExtValue();
      V.replaceAllUses(I, Split.getLane(Vector, Lane, I));
      continue;
    }
    for (unsigned Lane = 0; Lane != getNumLanes(Vector); ++Lane) {
      Value *Scalar = Split.getLane(Vector, Lane, I);
      IRBuilderScope E = V.emitBefore(I);
      auto [Pointer, Alignment] = Split.locate(E, *I, Scalar->getType(), Lane);
      StoreInst *Store = E->CreateAlignedStore(Scalar, Pointer, Alignment);
      Store->setAAMetadata(getLaneTags(*I));
      if (Copies)
        Copies->Origins[Store] = Copies->Origins.lookup(I) + Lane;
    }
  }
  V.erase(Roots);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
