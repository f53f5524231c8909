//===- Clamps.cpp - Sums that saturate in both directions -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   total = min(max(total + a[i], low), high);
//
// The order of the terms matters here. But each iteration applies a function of
// the form `x -> min(max(x + shift, low), high)`, and two such functions in a
// row are again one. So neighbouring lanes are composed until one is left, and
// only that is applied to the total. It is all done in a type that cannot wrap.
//
//===----------------------------------------------------------------------===//

#include "Recurrences.h"
#include "Widener.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

using namespace PatternMatch;

namespace {

struct ClampedSum {
  PHINode *Phi;
  Value *Term = nullptr;
  bool Subtracts = false;
  /// How the total is read. The term is always signed.
  bool IsSigned = true;
  int64_t Low = 0, High = 0;
  /// Holds the sum of all lanes' terms, and a total.
  Type *Wide = nullptr;
};

/// `x -> min(max(x + Shift, Low), High)`, in each lane.
struct Clamp {
  Value *Shift, *Low, *High;

  Value *apply(IRBuilderBase &B, Value *X) const {
    X = B.CreateBinaryIntrinsic(Intrinsic::smax, B.CreateAdd(X, Shift), Low);
    return B.CreateBinaryIntrinsic(Intrinsic::smin, X, High);
  }
  template <typename ChangeT> Clamp map(ChangeT Change) const {
    return {Change(Shift), Change(Low), Change(High)};
  }
};

} // namespace

static void emitClampedSum(Widener &W, const ClampedSum &S) {
  IRBuilderBase &B = W.B;
  Type *Ty = FixedVectorType::get(S.Wide, W.Width);
  Value *Terms = B.CreateSExtOrTrunc(W.getVector(S.Term), Ty);
  Clamp All = {S.Subtracts ? B.CreateNeg(Terms) : Terms,
               ConstantInt::getSigned(Ty, S.Low),
               ConstantInt::getSigned(Ty, S.High)};
  for (unsigned Half = W.Width / 2; Half; Half /= 2) {
    auto Take = [&](unsigned Parity) {
      return All.map([&](Value *V) {
        return B.CreateShuffleVector(V, createStrideMask(Parity, 2, Half));
      });
    };
    Clamp First = Take(0), Second = Take(1);
    All = {B.CreateAdd(First.Shift, Second.Shift), Second.apply(B, First.Low),
           Second.apply(B, First.High)};
  }
  PHINode *Total =
      W.carry(W.Before.CreateIntCast(W.getStart(S.Phi), S.Wide, S.IsSigned));
  Value *Next =
      All.map([&](Value *V) { return B.CreateExtractElement(V, uint64_t(0)); })
          .apply(B, Total);
  W.setNext(Total, Next);
  W.setResult(S.Phi, W.After.CreateTrunc(Next, S.Phi->getType()));
}

static void setRangeOfType(ClampedSum &S) {
  unsigned Bits = S.Phi->getType()->getIntegerBitWidth();
  S.Low = S.IsSigned ? minIntN(Bits) : 0;
  S.High = S.IsSigned ? maxIntN(Bits) : int64_t(maxUIntN(Bits));
}

static bool matchIntrinsic(ClampedSum &S, Value *Next) {
  auto *Call = cast<SaturatingInst>(Next);
  // A reduction does the unsigned ones for less.
  if (!Call->isSigned())
    return false;
  S.Subtracts = Call->getBinaryOp() == Instruction::Sub;

  bool IsFirst = Call->getLHS() == S.Phi;
  S.Term = IsFirst ? Call->getRHS() : Call->getLHS();
  setRangeOfType(S);
  return IsFirst || (Call->getRHS() == S.Phi && !S.Subtracts);
}

/// Matches a sum that does not wrap, under constant minima and maxima.
static bool matchSteps(ClampedSum &S, Value *Next, ScalarEvolution &SE) {
  Value *V = Next, *Running = nullptr;
  match(Next, m_Trunc(m_Value(V)));
  if (V->getType()->getIntegerBitWidth() > 64)
    return false;
  std::optional<int64_t> Low, High;
  while (auto *Step = dyn_cast<MinMaxIntrinsic>(V)) {
    auto *Limit = dyn_cast<ConstantInt>(Step->getRHS());
    auto &Side = Step->getIntrinsicID() == Intrinsic::smax ? Low : High;
    // InstCombine makes a minimum unsigned once its operand is not negative.
    if (!Limit || Side || Step->getIntrinsicID() == Intrinsic::umax ||
        (!Step->isSigned() &&
         (Limit->isNegative() ||
          !SE.isKnownNonNegative(SE.getSCEV(Step->getLHS())))))
      return false;
    Side = Limit->getSExtValue();
    V = Step->getLHS();
  }
  auto Total =
      m_CombineAnd(m_Value(Running), m_ZExtOrSExtOrSelf(m_Specific(S.Phi)));
  S.Subtracts = match(V, m_Sub(Total, m_Value(S.Term)));
  if (!Low || !High ||
      (!S.Subtracts && !match(V, m_c_Add(Total, m_Value(S.Term)))) ||
      !cast<Instruction>(V)->hasNoSignedWrap())
    return false;
  S.IsSigned = !isa<ZExtInst>(Running);
  setRangeOfType(S);
  bool Fits = S.Low <= *Low && *Low <= *High && *High <= S.High;
  S.Low = *Low;
  S.High = *High;
  return Fits;
}

std::optional<Recurrence> matchClampedSum(LanePlan &Plan, PHINode &Phi) {
  if (!Phi.getType()->isIntegerTy() || Phi.getType()->getIntegerBitWidth() > 32)
    return std::nullopt;
  ScalarEvolution &SE = Plan.SE;
  InstructionSet Members = findCycle(Plan, Phi);
  Value *Next = Plan.getNext(Phi);
  ClampedSum S{&Phi};
  if (!(isa<SaturatingInst>(Next) ? matchIntrinsic(S, Next)
                                  : matchSteps(S, Next, SE)) ||
      is_contained(Members, S.Term) || isObserved(Plan, Members))
    return std::nullopt;

  auto CountBits = [&](Value *V, bool IsSigned) {
    const SCEV *E = SE.getSCEV(V);
    return IsSigned ? SE.getSignedRange(E).getMinSignedBits()
                    : SE.getUnsignedRange(E).getActiveBits() + 1;
  };
  // There are at most 64 lanes.
  constexpr unsigned Room = 8;
  unsigned TermBits = CountBits(S.Term, true);
  if (TermBits + Room > 64)
    return std::nullopt;
  bool FitsWord = TermBits + Room <= 32 && isInt<31>(S.Low) &&
                  isInt<31>(S.High) &&
                  CountBits(Plan.getStart(Phi), S.IsSigned) <= 31;
  S.Wide = Type::getIntNTy(Phi.getContext(), FitsWord ? 32 : 64);
  return Recurrence{std::move(Members),
                    [S](Widener &W) { emitClampedSum(W, S); },
                    /*IsSpecial=*/true};
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
