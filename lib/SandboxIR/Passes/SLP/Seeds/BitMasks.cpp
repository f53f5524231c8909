//===- BitMasks.cpp - Words that are put together bit by bit --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   %0 = zext i1 %a to i8
//   %1 = select i1 %b, i8 2, i8 0
//   %2 = or i8 %0, %1
//   ...
//   =>
//   %m = bitcast <8 x i1> <%a, %b, ...> to i8
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "llvm/IR/PatternMatch.h"
#include <map>

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

using namespace PatternMatch;

static constexpr unsigned MinBits = 4;

namespace {

/// Where the bits of a word come from.
struct Word {
  explicit Word(Instruction &Root) : Root(Root) {
    IsValid = trace(&Root, 0, maskTrailingOnes<uint64_t>(getSize(&Root))) &&
              isRegular();
  }

  Instruction &Root;
  /// For each place, a value and the number of its bit.
  std::map<int, std::pair<Value *, unsigned>> Bits;
  /// A whole word that is or-ed to them, or null.
  Value *Other = nullptr;
  SmallVector<Instruction *, 32> Parts;
  bool IsValid = false;

private:
  static int getSize(const Value *V) {
    return V->getType()->getIntegerBitWidth();
  }
  bool trace(Value *V, int Shift, uint64_t Wanted);
  bool isRegular() const;

  bool HasSum = false;
};

} // namespace

/// Traces the bits \p Wanted of \p V, which end up \p Shift places higher.
bool Word::trace(Value *V, int Shift, uint64_t Wanted) {
  constexpr unsigned MaxParts = 512;
  if (getSize(V) > 64 || Parts.size() == MaxParts)
    return false;
  Wanted &= maskTrailingOnes<uint64_t>(getSize(V));
  if (!Wanted)
    return false;
  auto *I = dyn_cast<Instruction>(V);
  Value *X = nullptr, *Y = nullptr;
  uint64_t C = 0;
  auto TraceCondition = [&] {
    return has_single_bit(C) && (C & Wanted) &&
           trace(Y, Shift + countr_zero(C), 1);
  };
  // An i1 is a lane, however it was computed.
  if (I && I->getParent() == Root.getParent() && getSize(V) > 1) {
    Parts.push_back(I);
    // Nothing carries in a sum of different bits, if all of those are seen.
    if (match(V, m_Or(m_Value(X), m_Value(Y))) ||
        (isMask_64(Wanted) && match(V, m_Add(m_Value(X), m_Value(Y))))) {
      HasSum |= I->getOpcode() == Instruction::Add;
      return trace(X, Shift, Wanted) && trace(Y, Shift, Wanted);
    }
    if (match(V, m_Select(m_Value(Y), m_ConstantInt(C), m_Zero())))
      return TraceCondition();
    if (match(V, m_Select(m_Value(Y), m_Or(m_Value(X), m_ConstantInt(C)),
                          m_Deferred(X))))
      return TraceCondition() && trace(X, Shift, Wanted);
    if (match(V, m_And(m_Value(X), m_ConstantInt(C))))
      return trace(X, Shift, Wanted & C);
    if (match(V, m_Shl(m_Value(X), m_ConstantInt(C))) && C < 64)
      return trace(X, Shift + C, Wanted >> C);
    if (match(V, m_LShr(m_Value(X), m_ConstantInt(C))) && C < 64)
      return trace(X, Shift - C, Wanted << C);
    if (isa<ZExtInst, TruncInst>(V))
      return trace(I->getOperand(0), Shift, Wanted);
    Parts.pop_back();
  }
  if (has_single_bit(Wanted)) {
    int Bit = countr_zero(Wanted);
    return Bits.try_emplace(Shift + Bit, V, Bit).second;
  }
  return !std::exchange(Other, V) && !Shift && V->getType() == Root.getType() &&
         Wanted == maskTrailingOnes<uint64_t>(getSize(V));
}

/// Whether the places are adjacent, and each takes the same bit of its value.
bool Word::isRegular() const {
  if (Bits.size() < MinBits || (Other && HasSum) ||
      Bits.rbegin()->first - Bits.begin()->first + 1 != int(Bits.size()))
    return false;
  auto First = Bits.begin()->second;
  return all_of(make_second_range(Bits), [&](auto Own) {
    return Own.first->getType() == First.first->getType() &&
           Own.second == First.second;
  });
}

static bool packWord(Packing &P, const Word &W) {
  LaneList Lanes;
  for (auto [Source, Bit] : make_second_range(W.Bits))
    Lanes.push_back(Source);
  // A bitcast puts the first lane where the first byte would go.
  if (W.Root.getDataLayout().isBigEndian())
    std::reverse(Lanes.begin(), Lanes.end());
  Value *Vector = P.tryVectorize(Lanes, &W.Root);
  if (!Vector)
    return P.getVectorizer().getSearchContext().giveUp("the bits do not pack");
  Value *Result = nullptr;
  {
    Emitter E = P.emitAt(&W.Root, Vector);
    auto [Place, Source] = *W.Bits.begin();
    if (!Source.first->getType()->isIntegerTy(1))
      Vector = E->CreateIsNotNull(
          E->CreateAnd(Vector, uint64_t(1) << Source.second));
    Result = E->CreateZExt(E->CreateBitCast(Vector, E->getIntNTy(Lanes.size())),
                           W.Root.getType());
    if (Place)
      Result = E->CreateShl(Result, Place);
    if (W.Other)
      Result = E->CreateOr(Result, W.Other);
  }
  return P.replaceRoot(&W.Root, Result);
}

void findBitMaskSeeds(Vectorizer &V, BasicBlock &BB) {
  SmallVector<WeakVH, 0> Roots;
  SmallPtrSet<Instruction *, 16> Seen;
  for (Instruction &I : reverse(BB)) {
    if (!I.getType()->isIntegerTy() || I.use_empty() ||
        (I.getOpcode() != Instruction::Or &&
         I.getOpcode() != Instruction::Add && !isa<SelectInst>(I)) ||
        I.getType()->getIntegerBitWidth() > 64 || Seen.contains(&I))
      continue;
    Word W(I);
    if (!V.spendOnScan(W.Parts.size()))
      return;
    // If something is added to a mask, that may be an operand.
    if (W.IsValid || W.Bits.size() < MinBits ||
        !is_contained(I.operand_values(), W.Other))
      Seen.insert(W.Parts.begin(), W.Parts.end());
    if (W.IsValid)
      Roots.emplace_back(&I);
  }
  for (Value *Root : Roots)
    if (isDefinedIn(Root, &BB))
      if (Word W(*cast<Instruction>(Root)); W.IsValid)
        V.tryPacking("mask of " + Twine(W.Bits.size()) + " bits", &W.Root,
                     [&](Packing &P) { return packWord(P, W); });
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
