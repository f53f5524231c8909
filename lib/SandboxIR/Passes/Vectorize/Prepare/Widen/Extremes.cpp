//===- Extremes.cpp - A minimum and where it was --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   if (a[i] < least)
//     least = a[i], where = i;
//
// Each lane finds its own best element, and notes the iteration in which it
// did. After the loop the best lane wins, and the notes settle a tie as the
// scalar code would. So a NaN is never taken, and a zero keeps its sign. With
// no compare against the best, the last update wins.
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

/// A condition with the value that it must have, or else an edge.
struct Guard {
  Value *Condition;
  bool Wanted;
  BasicBlock *From = nullptr, *To = nullptr;

  bool operator==(const Guard &G) const {
    return std::tie(Condition, Wanted, From, To) ==
           std::tie(G.Condition, G.Wanted, G.From, G.To);
  }
};

/// `if (Guards && Key Test Best) Phi = New`.
struct Update {
  PHINode *Phi;
  Value *New = nullptr;
  SmallVector<Guard, 2> Guards = {};
  /// Null if there is no such test.
  PHINode *Best = nullptr;
  Value *Key = nullptr;
  CmpInst::Predicate Test = CmpInst::BAD_ICMP_PREDICATE;
  /// Whether it does not matter which of two equal keys is taken.
  bool IgnoresTies = false;
  /// The instructions that spell all this.
  SmallVector<Instruction *, 4> Parts = {};
};

} // namespace

static void addCondition(Update &U, Value *V, bool Wanted,
                         const LanePlan &Plan) {
  Value *X = nullptr, *Y = nullptr;
  auto *I = dyn_cast<Instruction>(V);
  if (I && Plan.L.contains(I) &&
      (Wanted ? match(V, m_LogicalAnd(m_Value(X), m_Value(Y)))
              : match(V, m_LogicalOr(m_Value(X), m_Value(Y))))) {
    U.Parts.push_back(I);
    addCondition(U, X, Wanted, Plan);
    return addCondition(U, Y, Wanted, Plan);
  }
  if (auto *Compare = dyn_cast<CmpInst>(V); Compare && !U.Best)
    for (unsigned Side : {0, 1}) {
      Value *Best = Compare->getOperand(Side);
      if (!Plan.isHeaderPHI(Best) || Plan.Inductions.contains(Best))
        continue;
      U.Parts.push_back(Compare);
      U.Best = cast<PHINode>(Best);
      U.Key = Compare->getOperand(!Side);
      U.Test = Side ? Compare->getPredicate() : Compare->getSwappedPredicate();
      if (!Wanted)
        U.Test = CmpInst::getInversePredicate(U.Test);
      if (isa<FCmpInst>(Compare) && Compare->hasNoNaNs())
        U.Test = CmpInst::getOrderedPredicate(U.Test);
      return;
    }
  U.Guards.push_back({V, Wanted});
}

/// The test by which \p Call, a minimum or a maximum, takes an operand.
static std::optional<CmpInst::Predicate> getTest(const IntrinsicInst &Call) {
  if (auto *MinMax = dyn_cast<MinMaxIntrinsic>(&Call))
    return MinMax->getPredicate();
  bool IsMin = Call.getIntrinsicID() == Intrinsic::minnum;
  if ((IsMin || Call.getIntrinsicID() == Intrinsic::maxnum) &&
      Call.hasNoNaNs() && Call.hasNoSignedZeros())
    return IsMin ? CmpInst::FCMP_OLT : CmpInst::FCMP_OGT;
  return std::nullopt;
}

static Update matchUpdate(PHINode &Phi, const LanePlan &Plan) {
  Update U{&Phi, Plan.getNext(Phi)};
  U.IgnoresTies = Phi.getType()->isIntegerTy();
  while (auto *I = dyn_cast<Instruction>(U.New)) {
    size_t Olds = count(I->operand_values(), &Phi);
    auto *Join = dyn_cast<PHINode>(I);
    auto *Call = dyn_cast<IntrinsicInst>(I);
    if (isa<SelectInst>(I) && Olds == 1 && I->getOperand(0) != &Phi) {
      bool Wanted = I->getOperand(2) == &Phi;
      addCondition(U, I->getOperand(0), Wanted, Plan);
      U.New = I->getOperand(Wanted ? 1 : 2);
    } else if (Join && Olds && Olds + 1 == I->getNumOperands() &&
               !Plan.isHeaderPHI(I)) {
      const Use &New = *find_if(I->operands(), [&](Value *V) { //
        return V != &Phi;
      });
      U.Guards.push_back(
          {nullptr, true, Join->getIncomingBlock(New), Join->getParent()});
      U.New = New;
    } else if (Call && Olds == 1 && !U.Best && getTest(*Call)) {
      U.Best = &Phi;
      U.Test = *getTest(*Call);
      U.IgnoresTies = true;
      U.New = U.Key = I->getOperand(I->getOperand(0) == &Phi);
    } else {
      break;
    }
    U.Parts.push_back(I);
  }
  return U;
}

/// \p Updates happen together. The first says when.
static void emitUpdates(Widener &W, ArrayRef<Update> Updates) {
  const Update &Lead = Updates.front();
  IRBuilderBase &B = W.B, &After = W.After;
  // A position is worked out after the loop, from the iteration.
  auto IsPosition = [&](const Update &U) {
    return U.Phi != Lead.Best && W.Inductions.contains(U.New);
  };
  // The first lane's iteration counted from 1, and then the other updates.
  SmallVector<std::pair<PHINode *, Value *>, 4> Carried;
  auto Carry = [&](Value *Start, Value *New) {
    Carried.emplace_back(W.carry(W.Before.CreateVectorSplat(W.Width, Start)),
                         New);
  };
  Value *Now =
      B.CreateAdd(B.CreateTrunc(W.getIndex(), B.getInt32Ty()), B.getInt32(1));
  Carry(B.getInt32(0), B.CreateVectorSplat(W.Width, Now));
  for (const Update &U : Updates)
    if (!IsPosition(U))
      Carry(W.getStart(U.Phi), W.getVector(U.New));

  Value *Taken = nullptr;
  auto Require = [&](Value *Mask) {
    Taken = Taken ? B.CreateLogicalAnd(Taken, Mask) : Mask;
  };
  for (const Guard &G : Lead.Guards) {
    if (!G.Condition) {
      Require(W.getEdgeMask(G.From, G.To));
      continue;
    }
    Value *Mask = W.getVector(G.Condition);
    // It may be poison where the scalar code's compare keeps it from counting.
    if (Lead.Best)
      Mask = B.CreateFreeze(Mask);
    Require(G.Wanted ? Mask : B.CreateNot(Mask));
  }
  if (Lead.Best)
    Require(B.CreateCmp(Lead.Test, Carried[1].second, Carried[1].first));
  SmallVector<Value *, 4> Lanes;
  for (auto [Old, New] : Carried) {
    Lanes.push_back(B.CreateSelect(Taken, New, Old));
    W.setNext(Old, Lanes.back());
  }

  Lanes[0] = After.CreateSelect(
      After.CreateIsNull(Lanes[0]), Lanes[0],
      After.CreateAdd(Lanes[0], After.CreateStepVector(Lanes[0]->getType())));
  for (unsigned Half = W.Width / 2; Half; Half /= 2) {
    SmallVector<Value *, 4> Others;
    for (Value *&V : Lanes) {
      Others.push_back(
          After.CreateShuffleVector(V, createSequentialMask(Half, Half, 0)));
      V = After.CreateShuffleVector(V, createSequentialMask(0, Half, 0));
    }
    // Of two lanes, the later one wins if it would have replaced the earlier.
    Value *OtherWins = After.CreateICmpUGT(Others[0], Lanes[0]);
    if (Lead.Best) {
      Value *Replaces = After.CreateCmp(Lead.Test, Others[1], Lanes[1]);
      Value *Stays =
          After.CreateNot(After.CreateCmp(Lead.Test, Lanes[1], Others[1]));
      OtherWins = After.CreateSelect(OtherWins, Replaces, Stays);
    }
    for (auto [V, Other] : zip(Lanes, Others))
      V = After.CreateSelect(OtherWins, Other, V);
  }

  Value **Lane = Lanes.begin();
  Value *When = After.CreateExtractElement(*Lane++, uint64_t(0));
  for (const Update &U : Updates) {
    if (!IsPosition(U)) {
      W.setResult(U.Phi, After.CreateExtractElement(*Lane++, uint64_t(0)));
      continue;
    }
    Value *Position = emitInductionAt(After, W.Inductions.lookup(U.New),
                                      After.CreateSub(When, B.getInt32(1)));
    W.setResult(U.Phi, After.CreateSelect(After.CreateIsNull(When),
                                          W.getStart(U.Phi), Position));
  }
}

/// Adds the updates that happen whenever the first does.
static void addFollowers(SmallVectorImpl<Update> &Updates,
                         const LanePlan &Plan) {
  for (PHINode &Phi : Plan.L.getHeader()->phis()) {
    Update &Lead = Updates.front();
    Update U = matchUpdate(Phi, Plan);
    if (&Phi == Lead.Phi || U.Best != Lead.Best || U.Key != Lead.Key ||
        U.Guards != Lead.Guards)
      continue;
    if (Updates.size() == 1 && Lead.IgnoresTies &&
        CmpInst::getStrictPredicate(U.Test) ==
            CmpInst::getStrictPredicate(Lead.Test))
      Lead.Test = U.Test;
    if (U.Test == Lead.Test)
      Updates.push_back(std::move(U));
  }
}

std::optional<Recurrence> matchExtreme(LanePlan &Plan, PHINode &Phi) {
  SmallVector<Update, 2> Updates = {matchUpdate(Phi, Plan)};
  if (const Update &Lead = Updates.front(); Lead.Best) {
    CmpInst::Predicate Strict = CmpInst::getStrictPredicate(Lead.Test);
    if (Lead.Best != &Phi || Lead.New != Lead.Key ||
        !CmpInst::isStrictPredicate(Strict) || CmpInst::isUnordered(Strict))
      return std::nullopt;
    addFollowers(Updates, Plan);
    // That is a plain reduction.
    if (Updates.size() == 1 && Updates.front().IgnoresTies &&
        Phi.getType()->isIntegerTy())
      return std::nullopt;
  } else if (Lead.Guards.empty()) {
    return std::nullopt;
  }

  // A lane's best is not the true one, so nothing else may depend on it.
  InstructionSet Parts, Members;
  for (const Update &U : Updates) {
    Parts.insert(U.Phi);
    Parts.insert(U.Parts.begin(), U.Parts.end());
    InstructionSet Dependents = findDependents(Plan, *U.Phi);
    Members.insert(Dependents.begin(), Dependents.end());
  }
  auto IsMember = [&](Value *V) { return is_contained(Members, V); };
  if (!all_of(Members, [&](Instruction *I) { return Parts.contains(I); }) ||
      isObserved(Plan, Members) || any_of(Updates, [&](const Update &U) {
        return IsMember(U.New) || any_of(U.Guards, [&](const Guard &G) {
                 return IsMember(G.Condition);
               });
      }))
    return std::nullopt;

  for (const Update &U : Updates)
    if (const SCEVAddRecExpr *Affine = Plan.getAffine(U.New);
        Affine && !isa<PHINode>(U.New))
      Plan.Inductions[U.New] = Affine;
  Plan.LeastRuns = 3;
  Plan.LeastTrips = std::max(Plan.LeastTrips, 24U);
  Plan.Assumed.emplace_back(
      Plan.Trips, Plan.SE.getConstant(Plan.Trips->getType(), UINT32_MAX));
  return Recurrence{std::move(Members),
                    [Updates](Widener &W) { emitUpdates(W, Updates); },
                    /*IsSpecial=*/true};
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
