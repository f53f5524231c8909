//===- Bits.cpp - A bit from each iteration -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   mask |= (a[i] > t) << i;   mask = mask << 1 | (a[i] > t);   n += a[i] > t;
//
// The bits of all lanes move into one scalar, so the recurrence needs no vector
// that is wider than the compare.
//
//===----------------------------------------------------------------------===//

#include "Recurrences.h"
#include "Widener.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

using namespace PatternMatch;

/// Makes the next value from the old one, and a word with a bit for each lane.
using Step = std::function<Value *(Widener &, Value *Old, Value *Word)>;

/// \p Bit is 0 or 1.
static Recurrence makeRecurrence(PHINode &Phi, InstructionSet Members,
                                 Value *Bit, bool IsReversed, Step Advance) {
  auto Emit = [=, &Phi](Widener &W) {
    Value *Bits = W.B.CreateIsNotNull(W.getVector(Bit));
    if (IsReversed)
      Bits = W.B.CreateVectorReverse(Bits);
    // A bitcast puts the first lane where the first byte would go.
    if (Phi.getDataLayout().isBigEndian())
      Bits = W.B.CreateVectorReverse(Bits);
    PHINode *Old = W.carry(W.getStart(&Phi));
    Value *Next =
        Advance(W, Old, W.B.CreateBitCast(Bits, W.B.getIntNTy(W.Width)));
    W.setNext(Old, Next);
    W.setResult(&Phi, Next);
  };
  return Recurrence{std::move(Members), Emit, /*IsSpecial=*/true};
}

/// Whether \p Bit is a compare of values that are narrower than itself.
static bool comparesNarrower(Value *Bit) {
  Value *Test = nullptr, *Left = nullptr;
  if (!match(Bit, m_ZExt(m_Value(Test))))
    return false;
  while (match(Test, m_LogicalOp(m_Value(Left), m_Value())))
    Test = Left;
  return isa<CmpInst>(Test) &&
         cast<CmpInst>(Test)->getOperand(0)->getType()->getScalarSizeInBits() <
             Bit->getType()->getScalarSizeInBits();
}

std::optional<Recurrence> matchBits(LanePlan &Plan, PHINode &Phi) {
  Type *Ty = Phi.getType();
  if (!Ty->isIntegerTy() || !isPowerOf2_32(Ty->getIntegerBitWidth()))
    return std::nullopt;
  InstructionSet Members = findCycle(Plan, Phi);
  if (Members.size() > 3 || isObserved(Plan, Members))
    return std::nullopt;
  ScalarEvolution &SE = Plan.SE;
  Value *Next = Plan.getNext(Phi), *Bit = nullptr, *Place = nullptr;
  auto IsInput = [&](Value *V) { return !is_contained(Members, V); };
  auto IsBit = [&] {
    return IsInput(Bit) && SE.getUnsignedRangeMax(SE.getSCEV(Bit)).ule(1);
  };
  auto Join = [](auto X, auto Y) {
    return m_CombineOr(m_c_Or(X, Y), m_c_Add(X, Y));
  };

  if (match(Next, m_c_Add(m_Specific(&Phi), m_Value(Bit))) && IsBit()) {
    if (!comparesNarrower(Bit))
      return std::nullopt;
    return makeRecurrence(
        Phi, Members, Bit, false, [Ty](Widener &W, Value *Old, Value *Word) {
          Value *Count = W.B.CreateUnaryIntrinsic(Intrinsic::ctpop, Word);
          return W.B.CreateAdd(Old, W.B.CreateZExtOrTrunc(Count, Ty));
        });
  }

  if (match(Next, Join(m_Shl(m_Specific(&Phi), m_One()), m_Value(Bit))) &&
      IsBit())
    return makeRecurrence(
        Phi, Members, Bit, true, [Ty](Widener &W, Value *Old, Value *Word) {
          Word = W.B.CreateZExtOrTrunc(Word, Ty);
          return W.Width >= Ty->getIntegerBitWidth()
                     ? Word
                     : W.B.CreateOr(W.B.CreateShl(Old, W.Width), Word);
        });

  auto Single = m_Shl(m_One(), m_Value(Place));
  auto Term = m_CombineOr(m_Select(m_Value(Bit), Single, m_Zero()),
                          m_Shl(m_Value(Bit), m_Value(Place)));
  if (!(match(Next, m_c_Or(m_Specific(&Phi), Term)) ||
        match(Next, m_Select(m_Value(Bit), m_c_Or(m_Specific(&Phi), Single),
                             m_Specific(&Phi)))) ||
      !IsBit() || !IsInput(Place))
    return std::nullopt;
  const SCEVAddRecExpr *Places = Plan.getAffine(Place);
  if (!Places)
    return std::nullopt;
  bool Falls = Places->getOperand(1)->isAllOnesValue();
  if (!Falls && !Places->getOperand(1)->isOne())
    return std::nullopt;
  // The places must start inside the word, and not wrap round.
  unsigned Size = Ty->getIntegerBitWidth();
  Type *Long = Plan.Trips->getType();
  if (Size < 8 || Size > 64)
    return std::nullopt;
  const SCEV *First = SE.getNoopOrZeroExtend(Places->getStart(), Long);
  Plan.Assumed.emplace_back(First, SE.getConstant(Long, Size - 1));
  Plan.Assumed.emplace_back(
      Plan.Trips, Falls ? SE.getAddExpr(First, SE.getOne(Long))
                        : SE.getConstant(Long, maxUIntN(Size) - Size + 1));
  return makeRecurrence(
      Phi, Members, Bit, Falls, [=](Widener &W, Value *Old, Value *Word) {
        Value *Lowest = W.getLane(Place, 0);
        if (Falls)
          Lowest = W.B.CreateSub(
              Lowest, W.B.CreateZExtOrTrunc(W.B.getInt64(W.Width - 1), Ty));
        // Beyond the word, the scalar code has no bit or has poison.
        Lowest = W.B.CreateAnd(Lowest, Size - 1);
        return W.B.CreateOr(
            Old, W.B.CreateShl(W.B.CreateZExtOrTrunc(Word, Ty), Lowest));
      });
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
