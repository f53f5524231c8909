//===- Reassociated.cpp - Sums with terms in different orders -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each lane is flattened to its terms, which are matched with those of the
// previous lane and summed in one order. Integer arithmetic wraps, so only the
// no-wrap flags are lost.
//
//   %0 = add i32 %x0, %y0
//   %a = add i32 %0, %z0
//   %1 = add i32 %z1, %x1
//   %b = add i32 %1, %y1
//   =>
//   %0 = add <2 x i32> <%x0, %x1>, <%y0, %y1>
//   %v = add <2 x i32> %0, <%z0, %z1>
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxTerms = 8;

namespace {

struct Term {
  Value *Scalar;
  bool IsNegative;
};

struct Sum {
  SmallVector<Term, MaxTerms> Terms;
  SmallVector<Instruction *, MaxTerms> Inner;
};

} // namespace

static unsigned getGroupOpcode(const Value *V) {
  auto *I = dyn_cast<BinaryOperator>(V);
  if (!I || !I->getType()->isIntegerTy())
    return 0;
  if (I->getOpcode() == Instruction::Sub)
    return Instruction::Add;
  return I->isAssociative() ? I->getOpcode() : 0;
}

static Sum flatten(Instruction &Root) {
  Sum S;
  S.Terms.push_back({&Root, false});
  for (unsigned Next = 0; Next < S.Terms.size() && S.Terms.size() < MaxTerms;) {
    auto [Scalar, IsNegative] = S.Terms[Next];
    if (getGroupOpcode(Scalar) != getGroupOpcode(&Root) ||
        !isDefinedIn(Scalar, Root.getParent()) ||
        (Scalar != &Root && !Scalar->hasOneUse())) {
      ++Next;
      continue;
    }
    auto *I = cast<Instruction>(Scalar);
    if (I != &Root)
      S.Inner.push_back(I);
    S.Terms[Next].Scalar = I->getOperand(0);
    S.Terms.push_back(
        {I->getOperand(1), IsNegative != (I->getOpcode() == Instruction::Sub)});
  }
  return S;
}

/// Orders \p Terms to follow \p Model, best matches first.
static bool align(Similarity &Scores, ArrayRef<Term> Model,
                  SmallVectorImpl<Term> &Terms) {
  if (Terms.size() != Model.size())
    return false;
  SmallVector<std::tuple<int, unsigned, unsigned>, 32> Pairs;
  for (auto [To, Wanted] : enumerate(Model))
    for (auto [From, Found] : enumerate(Terms))
      if (Wanted.IsNegative == Found.IsNegative)
        Pairs.emplace_back(-Scores.score(Wanted.Scalar, Found.Scalar), To,
                           From);
  sort(Pairs);
  SmallVector<Term, MaxTerms> Aligned(Terms.size(), Term{});
  for (auto [Score, To, From] : Pairs)
    if (!Aligned[To].Scalar && Terms[From].Scalar)
      std::swap(Aligned[To], Terms[From]);
  Terms = Aligned;
  return all_of(Terms, [](const Term &T) { return T.Scalar; });
}

Value *packReassociated(Packing &P, const Bundle &B) {
  Instruction *Leader = B.getLeader();
  unsigned Opcode = Leader ? getGroupOpcode(Leader) : 0;
  const CopyInfo *Copies = getImpl(P.getVectorizer()).getCopyInfo();
  if (!Opcode || (Copies && Copies->LanesAreIterations))
    return nullptr;
  Similarity &Scores = Similarity::of(P);
  if (any_of(B.scalars(),
             [&](Value *X) { return getGroupOpcode(X) != Opcode; }) ||
      all_of(B.scalars(), [&](Value *X) {
        return Scores.getShape(X) == Scores.getShape(Leader);
      }))
    return nullptr;

  SmallVector<Sum, 8> Sums;
  for (Value *Scalar : B.scalars()) {
    Sum S = flatten(*cast<Instruction>(Scalar));
    if (S.Terms.size() < 3 ||
        (!Sums.empty() && !align(Scores, Sums.back().Terms, S.Terms)))
      return nullptr;
    Sums.push_back(std::move(S));
  }

  // Add loop-carried terms last, which keeps the dependence cycle short.
  ArrayRef<Term> Model = Sums.front().Terms;
  SmallVector<unsigned, MaxTerms> Order;
  for (bool IsCarried : {false, true})
    for (auto [Index, T] : enumerate(Model))
      if (isa<PHINode>(T.Scalar) == IsCarried)
        Order.push_back(Index);
  Value *Total = nullptr;
  for (unsigned Index : Order) {
    LaneList Lanes;
    const Sum *Next = Sums.begin();
    for (Value *Scalar : B.lanes())
      Lanes.push_back(Scalar ? Next++->Terms[Index].Scalar : nullptr);
    Value *Vector = P.vectorize(Lanes, Leader);
    Emitter E = P.emitAt(Leader, {Total, Vector});
    if (Model[Index].IsNegative)
      Total = Total ? E->CreateSub(Total, Vector) : E->CreateNeg(Vector);
    else
      Total =
          Total ? E->CreateBinOp(Instruction::BinaryOps(Opcode), Total, Vector)
                : Vector;
  }
  for (const Sum &S : Sums)
    for (Instruction *I : S.Inner)
      P.absorb(I);
  return P.define(B.lanes(), Total);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
