//===- ExtendedLoads.cpp - Extensions of strided loads --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// When the stride equals the size of the extended type, a wide load already has
// each element inside its lane. Clearing the bytes between them extends them.
//
//   %x = load i8, ptr %p
//   %y = load i8, ptr %p.plus.2
//   %a = zext i8 %x to i16
//   %b = zext i8 %y to i16
//   =>
//   %w = load <4 x i8>, ptr %p
//   %z = shufflevector <4 x i8> %w, zeroinitializer, <0, 5, 2, 7>
//   %v = bitcast <4 x i8> %z to <2 x i16>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

Value *packExtendedLoads(Packing &P, const Bundle &B) {
  Vectorizer &V = P.getVectorizer();
  auto *Ext = dyn_cast_or_null<CastInst>(B.getLeader());
  if (!isa_and_nonnull<ZExtInst, SExtInst>(Ext) ||
      !V.isMemoryLaneType(Ext->getSrcTy()))
    return nullptr;
  unsigned Narrow = V.getBits(Ext->getSrcTy());
  unsigned Ratio = V.getBits(Ext->getDestTy()) / Narrow;
  bool IsSigned = isa<SExtInst>(Ext);
  // The sign bit must land at the top, to be shifted down.
  unsigned Place =
      IsSigned == V.getDataLayout().isLittleEndian() ? Ratio - 1 : 0;

  LaneList Spread(B.size() * Ratio);
  int64_t Low = INT64_MAX, High = INT64_MIN;
  for (auto [Lane, Scalar] : enumerate(B.lanes())) {
    if (!Scalar)
      continue;
    auto *I = cast<Instruction>(Scalar);
    if (I->getOpcode() != Ext->getOpcode() ||
        !isa<LoadInst>(I->getOperand(0)) ||
        I->getOperand(0)->getType() != Ext->getSrcTy())
      return nullptr;
    auto *Load = cast<LoadInst>(I->getOperand(0));
    int64_t Offset = V.getAddress(Load->getPointerOperand()).Offset;
    Low = std::min(Low, Offset);
    High = std::max(High, Offset);
    Spread[Lane * Ratio + Place] = Load;
  }
  // Consecutive loads are better extended by a vector extension, and distant
  // ones are better transposed while they are narrow.
  int64_t Bits = (High - Low) * 8, Dense = int64_t(B.size()) * Narrow;
  if (Bits < Dense || Bits > std::max(Ratio, 4U) * Dense)
    return nullptr;

  Bundle Loads(Spread, Ext);
  SmallVector<LaneRef, 16> From = P.loadWide(Loads);
  if (From.empty())
    return nullptr;
  Value *Vector = P.permute(From, Ext);
  SmallVector<int, 64> Mask;
  for (unsigned Lane = 0; Lane != Spread.size(); ++Lane)
    Mask.push_back(Spread[Lane] ? Lane : Spread.size() + Lane);
  Vector =
      P.shuffle(Vector, Constant::getNullValue(Vector->getType()), Mask, Ext);
  {
    Emitter E = P.emitAt(Ext, Vector);
    Vector = E->CreateBitCast(Vector, B.getType());
    if (IsSigned)
      Vector = E->CreateAShr(Vector, (Ratio - 1) * Narrow);
  }
  for (Value *Load : Loads.scalars())
    P.absorb(cast<Instruction>(Load));
  return P.define(B.lanes(), Vector);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
