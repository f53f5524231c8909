//===- RunningSums.cpp - Sums of running sums -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Checksums like Adler-32 add each value of one sum to another. In a body that
// was unrolled by hand, the second is a weighted sum of the same terms:
//
//   a += x; b += a;                b += 3 * a + (3 * x + 2 * y + z);
//   a += y; b += a;       =>       a += x + y + z;
//   a += z; b += a;
//
// Both are then plain reductions, which an SLP vectorizer can pack.
//
//===----------------------------------------------------------------------===//

#include "Prepare.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// How often each value is added, the last to be added first.
using Terms = SmallMapVector<Value *, uint64_t, 16>;

/// Whether \p Term is computed anew in each iteration of \p Body.
static bool isLane(const Value *Term, const BasicBlock *Body) {
  auto *I = dyn_cast<Instruction>(Term);
  return I && I->getParent() == Body && !isa<PHINode>(I);
}

/// The terms of the next value of \p Phi, if that is a sum of a running sum.
static std::optional<Terms> findTerms(const PHINode &Phi) {
  constexpr unsigned MinWeights = 8, MaxWeight = 1024;
  const BasicBlock *Body = Phi.getParent();
  auto IsAdd = [&](const Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    return I && I->getParent() == Body && I->getOpcode() == Instruction::Add;
  };
  Value *Next = Phi.getIncomingValueForBlock(Body);
  if (!Phi.getType()->isIntegerTy() ||
      Phi.getType()->getIntegerBitWidth() < 16 || !IsAdd(Next))
    return std::nullopt;
  Terms Found;
  SmallDenseMap<const Value *, uint64_t, 32> Sums = {{Next, 1}};
  for (const Instruction &I : reverse(*Body)) {
    uint64_t Weight = Sums.lookup(&I);
    if (Weight > MaxWeight)
      return std::nullopt;
    if (Weight)
      for (Value *Operand : I.operands())
        (IsAdd(Operand) ? Sums[Operand] : Found[Operand]) += Weight;
  }
  SmallDenseSet<uint64_t, 32> Weights;
  for (auto [Term, Weight] : Found)
    if (isLane(Term, Body))
      Weights.insert(Weight);
  return Weights.size() >= MinWeights ? std::optional(std::move(Found))
                                      : std::nullopt;
}

bool hasSumOfRunningSum(const Loop &L) {
  return L.getNumBlocks() == 1 &&
         any_of(L.getHeader()->phis(),
                [](PHINode &Phi) { return findTerms(Phi).has_value(); });
}

static APInt truncate(uint64_t Weight, const Type *Ty) {
  return APInt(64, Weight).zextOrTrunc(Ty->getIntegerBitWidth());
}

/// The sum of \p Lanes, as a vector that is built from scalars. As scalars, the
/// products by 1 and 2 would be simplified, and no longer be like the others.
static Value *emitWeightedSum(IRBuilderBase &B, const Terms &Lanes) {
  // Bytes are summed in 32 bits, if that is sure to be exact.
  Type *Ty = Lanes.front().first->getType();
  uint64_t Most = 0;
  for (auto [Term, Weight] : Lanes)
    Most += Weight * UINT8_MAX;
  bool AreBytes =
      Most <= INT32_MAX && all_of(make_first_range(Lanes), [](Value *Term) {
        auto *Byte = dyn_cast<ZExtInst>(Term);
        return Byte && Byte->getSrcTy()->isIntegerTy(8);
      });
  Type *SumTy = AreBytes && Ty->getIntegerBitWidth() > 32 ? B.getInt32Ty() : Ty;

  Value *Vector = PoisonValue::get(
      FixedVectorType::get(AreBytes ? B.getInt8Ty() : Ty, Lanes.size()));
  SmallVector<Constant *, 16> Weights;
  for (auto [Term, Weight] : reverse(Lanes)) {
    Vector = B.CreateInsertElement(
        Vector, AreBytes ? cast<ZExtInst>(Term)->getOperand(0) : Term,
        Weights.size());
    Weights.push_back(B.getInt(truncate(Weight, SumTy)));
  }
  Constant *Factors = ConstantVector::get(Weights);
  Value *Products =
      B.CreateMul(B.CreateZExt(Vector, Factors->getType()), Factors);
  return B.CreateZExt(B.CreateAddReduce(Products), Ty);
}

static void flatten(PHINode &Phi, Terms All) {
  BasicBlock *Body = Phi.getParent();
  auto *Next = cast<Instruction>(Phi.getIncomingValueForBlock(Body));
  IRBuilder<> B(Next);
  Value *Sum = B.getInt(truncate(0, Phi.getType()));
  All.remove_if([&](const auto &Term) {
    if (isLane(Term.first, Body))
      return false;
    Value *Factor = B.getInt(truncate(Term.second, Phi.getType()));
    Sum = B.CreateAdd(Sum, B.CreateMul(Term.first, Factor));
    return true;
  });
  Next->replaceAllUsesWith(B.CreateAdd(Sum, emitWeightedSum(B, All)));
  RecursivelyDeleteTriviallyDeadInstructions(Next);
}

void flattenSumOfRunningSum(Loop &L) {
  for (PHINode &Phi : L.getHeader()->phis())
    if (std::optional<Terms> All = findTerms(Phi))
      return flatten(Phi, std::move(*All));
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
