//===- CountedLoop.cpp - Loops of one block and a known length ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "CountedLoop.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxDepth = 8;

/// Strips constant offsets from \p V within \p BB, adding them to \p Offset.
static Value *stripOffsets(Value *V, BasicBlock *BB, int64_t &Offset) {
  const DataLayout &DL = BB->getDataLayout();
  for (unsigned Depth = 0; Depth != MaxDepth && isDefinedIn(V, BB); ++Depth) {
    auto *I = cast<Instruction>(V);
    APInt Amount;
    if (auto *GEP = dyn_cast<GetElementPtrInst>(I)) {
      Amount = APInt(DL.getIndexTypeSizeInBits(GEP->getType()), 0);
      if (!GEP->accumulateConstantOffset(DL, Amount))
        break;
    } else if (I->getOpcode() == Instruction::Add &&
               isa<ConstantInt>(I->getOperand(1))) {
      Amount = cast<ConstantInt>(I->getOperand(1))->getValue();
    } else {
      break;
    }
    if (!Amount.isSignedIntN(24))
      break;
    Offset += Amount.getSExtValue();
    V = I->getOperand(0);
  }
  return V;
}

std::optional<CountedLoop> CountedLoop::analyze(Vectorizer &V, BasicBlock &BB) {
  CountedLoop L;
  L.Branch = dyn_cast<BranchInst>(BB.getTerminator());
  if (!L.Branch || !L.Branch->isConditional() ||
      !(L.Entry = getEntryOfSingleBlockLoop(&BB)))
    return std::nullopt;
  auto *Test = dyn_cast<ICmpInst>(L.Branch->getCondition());
  if (!Test)
    return std::nullopt;
  L.ExitsIfTrue = L.Branch->getSuccessor(0) != &BB;
  L.Predicate =
      L.ExitsIfTrue ? Test->getInversePredicate() : Test->getPredicate();
  L.Counter = Test->getOperand(0);
  L.Bound = Test->getOperand(1);
  if (isDefinedIn(L.Bound, &BB)) {
    std::swap(L.Counter, L.Bound);
    L.Predicate = CmpInst::getSwappedPredicate(L.Predicate);
  }

  const DataLayout &DL = V.getDataLayout();
  Type *Ty = L.Counter->getType();
  if (Ty->isPointerTy() && (DL.isNonIntegralPointerType(Ty) ||
                            DL.getIndexTypeSizeInBits(Ty) != V.getBits(Ty)))
    return std::nullopt;
  L.Phi = dyn_cast<PHINode>(stripOffsets(L.Counter, &BB, L.CounterOffset));
  if (isDefinedIn(L.Bound, &BB) || !isDefinedIn(L.Phi, &BB) ||
      V.getBits(Ty) > 64 || V.getBits(Ty) < 32 ||
      stripOffsets(L.getNext(*L.Phi), &BB, L.Step) != L.Phi || !L.Step)
    return std::nullopt;
  bool Approaches =
      L.Step > 0 ? ICmpInst::isLT(L.Predicate) || ICmpInst::isLE(L.Predicate)
                 : ICmpInst::isGT(L.Predicate) || ICmpInst::isGE(L.Predicate);
  if ((!Approaches && L.Predicate != CmpInst::ICMP_NE) ||
      !all_of(L.getBody().instructions(),
              [&](Instruction &I) { return isCopyable(V, I); }))
    return std::nullopt;
  return L;
}

bool CountedLoop::isInduction(PHINode &Variable) const {
  Value *Next = getNext(Variable);
  for (unsigned Depth = 0; Depth != MaxDepth && Next != &Variable; ++Depth) {
    auto *I = dyn_cast<Instruction>(Next);
    if (!isDefinedIn(I, getBlock()) ||
        (!isa<GetElementPtrInst>(I) && I->getOpcode() != Instruction::Add))
      return false;
    Next = nullptr;
    for (Use &U : I->operands())
      if (isDefinedIn(U, getBlock())) {
        if (Next || (U.getOperandNo() && isa<GetElementPtrInst>(I)))
          return false;
        Next = U;
      }
    if (!Next)
      return false;
  }
  return Next == &Variable;
}

/// Whether \p V may wrap in the loop, so that its extension is not affine.
static bool mayWrap(const CountedLoop &L, Value *V, bool IsSigned,
                    uint64_t &Steps, unsigned Depth = 0) {
  ++Steps;
  if (!isDefinedIn(V, L.getBlock()))
    return false;
  auto *Variable = dyn_cast<PHINode>(V);
  auto *I = dyn_cast<BinaryOperator>(Variable ? L.getNext(*Variable) : V);
  if (!I || Depth == MaxDepth)
    return true;
  if (I->getOpcode() != Instruction::Or &&
      (!isa<OverflowingBinaryOperator>(I) ||
       !(IsSigned ? I->hasNoSignedWrap() : I->hasNoUnsignedWrap())))
    return true;
  if (Variable)
    return !is_contained(I->operands(), Variable);
  return any_of(I->operands(), [&](Value *X) {
    return mayWrap(L, X, IsSigned, Steps, Depth + 1);
  });
}

bool CountedLoop::isAffine(Value *X, uint64_t &Steps, unsigned Depth) const {
  ++Steps;
  BasicBlock *BB = getBlock();
  if (!isDefinedIn(X, BB))
    return true;
  auto *I = cast<Instruction>(X);
  if (auto *Variable = dyn_cast<PHINode>(I))
    return isInduction(*Variable);
  if (Depth == MaxDepth)
    return false;
  switch (I->getOpcode()) {
  case Instruction::Mul:
    if (isDefinedIn(I->getOperand(0), BB) && isDefinedIn(I->getOperand(1), BB))
      return false;
    break;
  case Instruction::Shl:
    if (!isa<ConstantInt>(I->getOperand(1)))
      return false;
    break;
  case Instruction::Or:
    if (!cast<PossiblyDisjointInst>(I)->isDisjoint())
      return false;
    break;
  case Instruction::SExt:
  case Instruction::ZExt:
    if (mayWrap(*this, I->getOperand(0), isa<SExtInst>(I), Steps) &&
        !(isa<ZExtInst>(I) && I->hasNonNeg() &&
          !mayWrap(*this, I->getOperand(0), true, Steps)))
      return false;
    break;
  case Instruction::GetElementPtr: {
    unsigned Width = BB->getDataLayout().getIndexTypeSizeInBits(I->getType());
    for (Value *Index : drop_begin(I->operands()))
      if (Index->getType()->getScalarSizeInBits() < Width &&
          mayWrap(*this, Index, true, Steps))
        return false;
    break;
  }
  case Instruction::Add:
  case Instruction::Sub:
    break;
  default:
    return false;
  }
  return all_of(I->operands(), [&](Value *Operand) {
    return isAffine(Operand, Steps, Depth + 1);
  });
}

std::optional<uint64_t> CountedLoop::getConstantTripCount() const {
  assert(Step && "analyze() accepts only a counter that moves");
  auto *Start = dyn_cast<ConstantInt>(getStart(*Phi));
  auto *End = dyn_cast<ConstantInt>(Bound);
  if (!Start || !End)
    return std::nullopt;
  APInt First =
      Start->getValue() + APInt(Start->getBitWidth(), CounterOffset, true);
  if (!ICmpInst::compare(First, End->getValue(), Predicate))
    return 1;
  APInt Distance = Step > 0 ? End->getValue() - First : First - End->getValue();
  if (!CmpInst::isNonStrictPredicate(Predicate))
    --Distance;
  return SaturatingAdd<uint64_t>(Distance.getZExtValue() / std::abs(Step), 2);
}

// The back edge is taken at least until the counter has covered the distance to
// the bound, since it cannot wrap earlier. The trip count is one more.
Value *CountedLoop::emitTripCount(IRBuilderBase &B, Copier &First) const {
  if (std::optional<uint64_t> Count = getConstantTripCount())
    return B.getInt64(*Count);
  Value *From = First.recompute(B, Counter, getBody()), *To = Bound;
  Value *Passes = Predicate == CmpInst::ICMP_NE
                      ? nullptr
                      : B.CreateICmp(Predicate, From, To);
  if (To->getType()->isPointerTy()) {
    Type *Ty = getBlock()->getDataLayout().getIntPtrType(To->getType());
    From = B.CreatePtrToInt(From, Ty);
    To = B.CreatePtrToInt(To, Ty);
  }
  Value *Distance = B.CreateZExt(
      Step > 0 ? B.CreateSub(To, From) : B.CreateSub(From, To), B.getInt64Ty());
  // An overflow here only makes the count smaller, so it is still a lower
  // bound.
  uint64_t Stride = std::abs(Step);
  if (Passes && Stride > 1 && CmpInst::isStrictPredicate(Predicate))
    Distance = B.CreateAdd(Distance, B.getInt64(Stride - 1));
  if (Stride > 1)
    Distance = B.CreateUDiv(Distance, B.getInt64(Stride));
  Value *Count = B.CreateAdd(
      Distance,
      B.getInt64(Passes && CmpInst::isNonStrictPredicate(Predicate) ? 2 : 1));
  return Passes ? B.CreateSelect(Passes, Count, B.getInt64(1)) : Count;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
