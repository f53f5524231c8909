//===- Mixed.cpp - Lanes of several kinds ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each kind becomes a vector of its own, and those are blended. For the lanes
// <%a, %b, %c, %d>:
//
//   %a = mul i32 %x, 3
//   %b = mul i32 %y, 5
//   %c = load i32, ptr %p
//   %d = load i32, ptr %p.plus.4
//   =>
//   %0 = mul <2 x i32> <%x, %y>, <3, 5>
//   %1 = load <2 x i32>, ptr %p
//   %v = shufflevector <2 x i32> %0, %1, <0, 1, 2, 3>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// The shortest aligned part of \p Lanes that holds all that are not null.
static ArrayRef<Value *> trim(ArrayRef<Value *> Lanes) {
  auto IsUnused = [](ArrayRef<Value *> Half) {
    return count(Half, nullptr) == static_cast<ptrdiff_t>(Half.size());
  };
  while (Lanes.size() > 2 && Lanes.size() % 2 == 0) {
    size_t Half = Lanes.size() / 2;
    if (IsUnused(Lanes.take_front(Half)))
      Lanes = Lanes.drop_front(Half);
    else if (IsUnused(Lanes.drop_front(Half)))
      Lanes = Lanes.take_front(Half);
    else
      break;
  }
  return Lanes;
}

Value *packMixed(Packing &P, const Bundle &B) {
  SmallMapVector<std::pair<uint64_t, const void *>, LaneList, 4> Kinds;
  for (auto [Lane, Scalar] : enumerate(B.lanes())) {
    if (!isa_and_nonnull<Instruction>(Scalar) || P.findLane(Scalar))
      continue;
    const void *Base = nullptr;
    if (auto *Load = dyn_cast<LoadInst>(Scalar))
      Base = P.getVectorizer().getAddress(Load->getPointerOperand()).Base;
    LaneList &Lanes = Kinds[{Similarity::getKind(Scalar), Base}];
    Lanes.resize(B.size());
    Lanes[Lane] = Scalar;
  }

  bool HasVector = false;
  for (auto &[Kind, Lanes] : Kinds) {
    if (ArrayRef(Lanes) == B.lanes() || B.size() - count(Lanes, nullptr) < 2)
      continue;
    HasVector |= P.tryVectorize(trim(Lanes), B.getNear()) != nullptr;
  }
  if (!HasVector)
    return nullptr;
  P.noteSaving(-1);
  return P.gather(B);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
