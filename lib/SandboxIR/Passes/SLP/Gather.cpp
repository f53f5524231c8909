//===- Gather.cpp - A vector from scalars and from other vectors ----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Vectorize/Packing.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

Value *Packing::gather(const Bundle &B) {
  Instruction *Near = B.getNear();
  unsigned Size = B.size();
  SmallVector<Constant *, 16> Constants(Size,
                                        PoisonValue::get(B.getLaneType()));
  SmallVector<LaneRef, 16> From(Size);
  SmallMapVector<Value *, SmallVector<unsigned, 2>, 8> ToInsert;
  SmallVector<unsigned, 16> ConstantLanes;

  // A load is broadcast straight from memory.
  bool IsSplatOfLoad =
      isa<LoadInst>(B.front()) &&
      all_of(B.scalars(), [&](Value *Scalar) { return Scalar == B.front(); });
  unsigned SourceLanes = 0;
  for (auto [Lane, Scalar] : enumerate(B.lanes())) {
    if (!Scalar)
      continue;
    if (auto *C = dyn_cast<Constant>(Scalar)) {
      Constants[Lane] = C;
      ConstantLanes.push_back(Lane);
    } else if (!IsSplatOfLoad && (From[Lane] = findLane(Scalar))) {
      SourceLanes = getNumLanes(From[Lane].Vector);
    } else {
      ToInsert[Scalar].push_back(Lane);
    }
  }

  // Scalars that fill several lanes are inserted once, and shuffled.
  Value *Repeated = nullptr;
  int NumRepeated = 0;
  for (auto &[Scalar, Lanes] : ToInsert) {
    if (Lanes.size() < 2)
      continue;
    Value *Into = Repeated ? Repeated : PoisonValue::get(B.getType());
    Repeated = emitHoisted(Near, {Into, Scalar})
                   ->CreateInsertElement(Into, Scalar, NumRepeated++);
  }
  NumRepeated = 0;
  for (auto &[Scalar, Lanes] : ToInsert)
    if (Lanes.size() >= 2) {
      for (unsigned Lane : Lanes)
        From[Lane] = {Repeated, NumRepeated};
      ++NumRepeated;
      SourceLanes = Size;
    }

  Value *Vector = ConstantVector::get(Constants);
  if (SourceLanes) {
    // If all constants are equal, take each from the lane of a splat that makes
    // the cheapest mask.
    bool IsUniform = all_of(ConstantLanes, [&](unsigned Lane) {
      return Constants[Lane] == Constants[ConstantLanes.front()];
    });
    for (unsigned Lane : ConstantLanes) {
      From[Lane] = {Vector, static_cast<int>(Lane)};
      if (IsUniform && SourceLanes != Size)
        From[Lane] = {ConstantVector::getSplat(
                          ElementCount::getFixed(SourceLanes), Constants[Lane]),
                      0};
      if (IsUniform && Lane && From[Lane - 1] &&
          getNumLanes(From[Lane - 1].Vector) == SourceLanes &&
          !isa<Constant>(From[Lane - 1].Vector))
        From[Lane] = {ConstantVector::getSplat(
                          ElementCount::getFixed(SourceLanes), Constants[Lane]),
                      From[Lane - 1].Index};
    }
    Vector = permute(From, Near);
  }

  BasicBlock *BB = Near->getParent();
  for (bool IsLocal : {false, true})
    for (auto &[Scalar, Lanes] : ToInsert)
      if (Lanes.size() == 1 && isDefinedIn(Scalar, BB) == IsLocal)
        Vector = emitHoisted(Near, {Vector, Scalar})
                     ->CreateInsertElement(Vector, Scalar, Lanes.front());
  if (!isDefinedIn(Vector, BB))
    return Vector;
  noteSaving(-static_cast<int>(ToInsert.size()));
  return Vector;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
