//===- Folds.cpp - Reductions and prefix sums -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// If only the total is needed, each lane keeps its own, and they are combined
// after the loop. Otherwise each vector is scanned in its register:
//
//   terms                 a     b      c       d
//   plus one lane back    a     a+b    b+c     c+d
//   plus two lanes back   a     a+b    a+b+c   a+b+c+d
//
// and the total so far is added to all lanes. A sum that stops at a cap is
// associative too, as long as no term is negative.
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

/// `Phi = Phi op Term`, in any number of steps and under any conditions.
struct Fold {
  PHINode *Phi;
  /// The PHI, and then the steps in order.
  InstructionSet Members;
  /// One of these two names the operation.
  unsigned Opcode = 0;
  Intrinsic::ID ID = Intrinsic::not_intrinsic;
  FastMathFlags Flags = FastMathFlags::getFast();
  /// If not null, each result is at most this, unsigned.
  Value *Cap = nullptr;

  Value *combine(IRBuilderBase &B, Value *X, Value *Y) const;
  Constant *getIdentity(unsigned Width) const;
};

} // namespace

Value *Fold::combine(IRBuilderBase &B, Value *X, Value *Y) const {
  IRBuilderBase::FastMathFlagGuard Guard(B);
  B.setFastMathFlags(Flags);
  if (Opcode)
    return B.CreateBinOp(Instruction::BinaryOps(Opcode), X, Y);
  // Both have counted down from the greatest number.
  if (ID == Intrinsic::usub_sat)
    Y = B.CreateNot(Y);
  Value *Result = B.CreateBinaryIntrinsic(ID, X, Y);
  if (!Cap)
    return Result;
  auto *Ty = cast<VectorType>(X->getType());
  return B.CreateBinaryIntrinsic(
      Intrinsic::umin, Result,
      B.CreateVectorSplat(Ty->getElementCount(),
                          B.CreateZExtOrTrunc(Cap, Phi->getType())));
}

Constant *Fold::getIdentity(unsigned Width) const {
  Type *Ty = FixedVectorType::get(Phi->getType(), Width);
  if (Opcode)
    return ConstantExpr::getBinOpIdentity(Opcode, Ty);
  if (ID == Intrinsic::usub_sat)
    return Constant::getAllOnesValue(Ty);
  // LLVM does not know this one for a vector type.
  Constant *Identity = ConstantExpr::getIntrinsicIdentity(ID, Phi->getType());
  return Identity
             ? ConstantVector::getSplat(ElementCount::getFixed(Width), Identity)
             : Constant::getNullValue(Ty);
}

/// Whether \p I passes the running value on, or combines it with a term by the
/// operation of \p F, which the first such step sets.
static bool addStep(Fold &F, Instruction &I, const LanePlan &Plan) {
  auto IsRunning = [&](Value *V) {
    return isa<Instruction>(V) && F.Members.contains(cast<Instruction>(V));
  };
  if (isa<PHINode>(I))
    return !Plan.isHeaderPHI(&I) && all_of(I.operand_values(), IsRunning);
  if (isa<SelectInst>(I))
    return !IsRunning(I.getOperand(0)) &&
           all_of(drop_begin(I.operand_values()), IsRunning);
  if (count_if(I.operand_values(), IsRunning) != 1)
    return false;
  unsigned Opcode = 0;
  Intrinsic::ID ID = Intrinsic::not_intrinsic;
  if (isa<MinMaxIntrinsic>(I) ||
      match(&I, m_Intrinsic<Intrinsic::uadd_sat>()) ||
      (match(&I, m_Intrinsic<Intrinsic::usub_sat>()) &&
       IsRunning(I.getOperand(0))))
    ID = cast<IntrinsicInst>(I).getIntrinsicID();
  else if (I.getOpcode() == Instruction::Sub && IsRunning(I.getOperand(0)))
    Opcode = Instruction::Add;
  else if (isa<BinaryOperator>(I) && I.isAssociative() && I.isCommutative())
    Opcode = I.getOpcode();
  else
    return false;
  if (isa<FPMathOperator>(I))
    F.Flags &= I.getFastMathFlags();
  if ((F.Opcode || F.ID) && (F.Opcode != Opcode || F.ID != ID))
    return false;
  F.Opcode = Opcode;
  F.ID = ID;
  return true;
}

/// Matches `min(Phi + Term, Cap)`, perhaps in a wider type, and `sadd.sat`,
/// where neither the start nor a term is negative.
static bool matchCappedSum(Fold &F, LanePlan &Plan) {
  ScalarEvolution &SE = Plan.SE;
  Value *Next = Plan.getNext(*F.Phi), *Term = nullptr, *Cap = nullptr;
  Type *Ty = F.Phi->getType();
  if (!Ty->isIntegerTy())
    return false;
  unsigned Bits = Ty->getIntegerBitWidth();
  const SCEV *Start = SE.getSCEV(Plan.getStart(*F.Phi));
  const SCEV *SignedMax = SE.getConstant(APInt::getSignedMaxValue(Bits));
  if (F.Members.size() == 2 &&
      (match(Next, m_Intrinsic<Intrinsic::sadd_sat>(m_Specific(F.Phi),
                                                    m_Value(Term))) ||
       match(Next, m_Intrinsic<Intrinsic::sadd_sat>(m_Value(Term),
                                                    m_Specific(F.Phi))))) {
    if (Term == F.Phi || !SE.isKnownNonNegative(SE.getSCEV(Term)))
      return false;
    Plan.Assumed.emplace_back(Start, SignedMax);
    F.ID = Intrinsic::sadd_sat;
    return true;
  }

  Instruction *Min = nullptr, *Sum = nullptr;
  auto Running =
      m_CombineOr(m_Specific(F.Phi), m_ZExtOrSExt(m_Specific(F.Phi)));
  auto Add = m_CombineAnd(m_Instruction(Sum),
                          m_OneUse(m_c_Add(Running, m_Value(Term))));
  if (!match(Next, m_TruncOrSelf(m_CombineAnd(
                       m_Instruction(Min),
                       m_CombineOr(m_c_UMin(Add, m_Value(Cap)),
                                   m_c_SMin(Add, m_Value(Cap)))))) ||
      !isa<MinMaxIntrinsic>(Min) || is_contained(F.Members, Term) ||
      !Plan.L.isLoopInvariant(Cap) ||
      F.Members.size() != (Min == Next ? 3 : 5) ||
      (Min != Next && isObserved(Plan, F.Members)))
    return false;
  // The start and the cap must leave room for any term.
  bool IsSigned = cast<MinMaxIntrinsic>(Min)->isSigned();
  unsigned Wide = Sum->getType()->getIntegerBitWidth();
  APInt Top = IsSigned ? APInt::getSignedMaxValue(Wide) //
                       : APInt::getMaxValue(Wide);
  APInt Greatest = SE.getUnsignedRangeMax(SE.getSCEV(Term));
  if (Greatest.ugt(Top))
    return false;
  if (!(IsSigned ? Sum->hasNoSignedWrap() : Sum->hasNoUnsignedWrap()))
    Top -= Greatest;
  bool IsSignExtended = any_of(F.Members, IsaPred<SExtInst>);
  Top = APIntOps::umin(Top, APInt::getLowBitsSet(Wide, Bits - IsSignExtended));
  Plan.Assumed.emplace_back(SE.getSCEV(Cap), SE.getConstant(Top));
  Plan.Assumed.emplace_back(Start, SE.getConstant(Top.trunc(Bits)));
  F.ID = Intrinsic::uadd_sat;
  F.Cap = Cap;
  return true;
}

/// Emits the steps, from \p Running. \returns the last.
static Value *widenSteps(Widener &W, const Fold &F, Value *Running) {
  W.setVector(F.Phi, Running);
  for (Instruction *I : drop_begin(F.Members)) {
    W.B.SetCurrentDebugLocation(I->getDebugLoc());
    Value *Wide = W.widenOperation(*I);
    // In another order, a sum may wrap.
    if (isa<BinaryOperator>(I))
      cast<Instruction>(Wide)->dropPoisonGeneratingFlags();
    W.setVector(I, Wide);
  }
  return W.getVector(W.Plan.getNext(*F.Phi));
}

static void emitReduction(Widener &W, const Fold &F) {
  PHINode *Totals = W.carry(W.Before.CreateInsertElement(
      F.getIdentity(W.Width), W.getStart(F.Phi), uint64_t(0)));
  Value *Rest = widenSteps(W, F, Totals);
  W.setNext(Totals, Rest);
  for (unsigned Half = W.Width / 2; Half; Half /= 2) {
    auto Take = [&](unsigned From) {
      return W.After.CreateShuffleVector(Rest,
                                         createSequentialMask(From, Half, 0));
    };
    Value *Low = Take(0);
    Rest = F.combine(W.After, Low, Take(Half));
  }
  W.setResult(F.Phi, W.After.CreateExtractElement(Rest, uint64_t(0)));
}

static void emitScan(Widener &W, const Fold &F) {
  int Width = W.Width;
  Constant *Identity = F.getIdentity(Width);
  // Each lane takes the lane that Source names, or the identity for -1.
  auto Move = [&](Value *V, function_ref<int(int)> Source) {
    SmallVector<int, 16> Mask;
    for (int Lane = 0; Lane != Width; ++Lane)
      Mask.push_back(Source(Lane) < 0 ? Width + Lane : Source(Lane));
    return W.B.CreateShuffleVector(V, Identity, Mask);
  };
  // Shifts are cheapest within 128 bits. Beyond that, halves are joined.
  int Segment = 128 / PowerOf2Ceil(F.Phi->getType()->getScalarSizeInBits());
  Value *Terms = widenSteps(W, F, Identity);
  // A term is subtracted again below, which would not undo poison.
  if (F.Opcode == Instruction::Add)
    Terms = W.B.CreateFreeze(Terms);
  Value *Sums = Terms;
  for (int Back = 1; Back != Width; Back *= 2)
    Sums = F.combine(W.B, Sums, Move(Sums, [&](int Lane) {
                       if (Back < Segment)
                         return Lane % Segment < Back ? -1 : Lane - Back;
                       return Lane & Back ? (Lane & -Back) - 1 : -1;
                     }));

  PHINode *Total =
      W.carry(W.Before.CreateVectorSplat(Width, W.getStart(F.Phi)));
  Value *NextTotal =
      F.combine(W.B, Total, Move(Sums, [&](int) { return Width - 1; }));
  W.setNext(Total, NextTotal);
  W.setResult(F.Phi, W.After.CreateExtractElement(NextTotal, uint64_t(0)));

  Value *Inclusive = F.combine(W.B, Total, Sums), *Exclusive = nullptr;
  if (F.Opcode == Instruction::Add)
    Exclusive = W.B.CreateSub(Inclusive, Terms);
  else
    Exclusive = W.B.CreateShuffleVector(
        Total, Inclusive, createSequentialMask(Width - 1, Width, 0));
  widenSteps(W, F, Exclusive);
  W.setVector(W.Plan.getNext(*F.Phi), Inclusive);
}

std::optional<Recurrence> matchFold(LanePlan &Plan, PHINode &Phi) {
  Fold F{&Phi, findCycle(Plan, Phi)};
  if (F.Members.front() != &Phi || Phi.getType()->getScalarSizeInBits() > 64)
    return std::nullopt;
  if (!matchCappedSum(F, Plan) &&
      !(all_of(drop_begin(F.Members),
               [&](Instruction *I) { return addStep(F, *I, Plan); }) &&
        (F.Opcode || F.ID)))
    return std::nullopt;
  F.Flags.setNoInfs(false);
  F.Flags.setNoNaNs(false);
  bool IsScan = isObserved(Plan, F.Members);
  bool Saturates = is_contained(
      {Intrinsic::uadd_sat, Intrinsic::sadd_sat, Intrinsic::usub_sat}, F.ID);
  if (!IsScan)
    Plan.LeastTrips = std::max(Plan.LeastTrips, 8U);
  auto Emit = [F, IsScan](Widener &W) {
    (IsScan ? emitScan : emitReduction)(W, F);
  };
  return Recurrence{F.Members, Emit, IsScan || Saturates};
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
