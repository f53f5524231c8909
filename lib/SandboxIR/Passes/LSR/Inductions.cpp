//===- Inductions.cpp - The affine values of a loop -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Inductions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

static constexpr unsigned MaxTerms = 8;
static constexpr unsigned MaxLeafDepth = 4;
static constexpr unsigned MaxSCEVSize = 24;
static constexpr unsigned MaxIncrementParts = 64;
static constexpr size_t MaxValuesSearched = 16;

static Affine addScaled(const Affine &A, const Affine &B, int64_t Factor) {
  return {A.Start + B.Start * Factor, A.Step + B.Step * Factor, A.Pointer};
}

static Affine truncate(const Affine &A, unsigned Width) {
  return {A.Start.truncate(Width), A.Step.truncate(Width)};
}

static bool isSmall(const Linear &Sum) {
  return Sum.terms().size() <= MaxTerms &&
         all_of(Sum.terms(), [](const Linear::Term &T) {
           return T.Atom->getExpressionSize() <= 2 * MaxSCEVSize;
         });
}

/// Whether \p V is computed from undef. Two uses of undef may differ, so such a
/// term does not cancel in a formula.
static bool isMadeFromUndef(const Value *V) {
  SmallSetVector<const Value *, MaxValuesSearched> Seen;
  Seen.insert(V);
  for (size_t Next = 0; Next < std::min(Seen.size(), MaxValuesSearched);
       ++Next) {
    const Value *Part = Seen[Next];

    if (isa<PHINode, SelectInst, CastInst, BinaryOperator, GetElementPtrInst>(
            Part))
      for (const Value *Op : cast<User>(Part)->operands())
        if (isa<UndefValue, Instruction>(Op))
          Seen.insert(Op);
  }
  return any_of(Seen, IsaPred<UndefValue>);
}

/// The width of \p Ty, or 0 if this pass makes no IV of that type.
unsigned Inductions::getWidth(Type *Ty) const {
  if (!Ty->isIntOrPtrTy())
    return 0;
  const DataLayout &DL = View.DL;
  unsigned Width = DL.getTypeSizeInBits(Ty);
  if (Ty->isPointerTy() && (DL.isNonIntegralPointerType(Ty) ||
                            DL.getIndexTypeSizeInBits(Ty) != Width))
    return 0;
  return Width >= 8 && Width <= 64 ? Width : 0;
}

bool Inductions::contains(Value *V) const {
  return Varying.count(dyn_cast<Instruction>(V));
}

std::optional<Affine> Inductions::get(Value *V) const {
  if (const auto *Found = Varying.find(dyn_cast<Instruction>(V));
      Found != Varying.end())
    return Found->second;
  if (auto Found = Invariant.find(V); Found != Invariant.end())
    return Found->second;
  if (!View.L.isLoopInvariant(V))
    return std::nullopt;
  return Invariant[V] = isMadeFromUndef(V) ? std::nullopt : analyzeLeaf(V, 0);
}

std::optional<Linear> Inductions::convertSCEV(const SCEV *S) const {
  if (isa<SCEVCouldNotCompute>(S) || S->getExpressionSize() > MaxSCEVSize ||
      !getWidth(S->getType()))
    return std::nullopt;
  bool IsCostlyOrUnsafe = SCEVExprContains(S, [&](const SCEV *Part) {
    if (const auto *Quotient = dyn_cast<SCEVUDivExpr>(Part)) {
      const auto *Divisor = dyn_cast<SCEVConstant>(Quotient->getRHS());
      return !Divisor || !Divisor->getAPInt().isPowerOf2();
    }
    const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
    return Leaf ? isMadeFromUndef(Leaf->getValue()) : isa<SCEVAddRecExpr>(Part);
  });
  if (IsCostlyOrUnsafe || !View.SE.properlyDominates(S, View.L.getHeader()))
    return std::nullopt;
  return Linear::of(S, View.SE);
}

std::optional<Affine> Inductions::analyzeArithmetic(Value &V,
                                                    Lookup Get) const {
  auto *Op = dyn_cast<Operator>(&V);
  unsigned Width = getWidth(V.getType());
  if (!Op || !Width)
    return std::nullopt;
  unsigned Opcode = Op->getOpcode();
  if (auto *Or = dyn_cast<PossiblyDisjointInst>(Op); Or && Or->isDisjoint())
    Opcode = Instruction::Add;

  switch (Opcode) {
  case Instruction::Trunc:
  case Instruction::PtrToInt:
    if (auto A = Get(Op->getOperand(0)); A && A->getWidth() >= Width)
      return truncate(*A, Width);
    return std::nullopt;
  case Instruction::GetElementPtr: {
    std::optional<Affine> Sum = Get(Op->getOperand(0));
    for (auto It = gep_type_begin(Op); Sum && It != gep_type_end(Op); ++It) {
      if (StructType *Record = It.getStructTypeOrNull()) {
        uint64_t Field = cast<ConstantInt>(It.getOperand())->getZExtValue();
        TypeSize At = View.DL.getStructLayout(Record)->getElementOffset(Field);
        if (At.isScalable())
          return std::nullopt;
        Sum->Start = Sum->Start + static_cast<int64_t>(At.getFixedValue());
        continue;
      }
      TypeSize Stride = It.getSequentialElementStride(View.DL);
      std::optional<Affine> Index = Get(It.getOperand());
      if (Index && Index->getWidth() < Width && !Index->varies())
        Index = Affine{Index->Start.extend(Width, true, View.SE), {Width, 0}};
      if (Stride.isScalable() || !Index || Index->getWidth() != Width)
        return std::nullopt;
      Sum = addScaled(*Sum, *Index, Stride.getFixedValue());
    }
    return Sum;
  }
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Shl:
  case Instruction::Xor:
    break;
  default:
    return std::nullopt;
  }

  std::optional<Affine> A = Get(Op->getOperand(0));
  std::optional<Affine> B = A ? Get(Op->getOperand(1)) : std::nullopt;
  if (!B)
    return std::nullopt;
  if (Opcode == Instruction::Add || Opcode == Instruction::Sub)
    return addScaled(*A, *B, Opcode == Instruction::Add ? 1 : -1);
  if (Opcode == Instruction::Mul && B->varies())
    std::swap(A, B);
  if (B->varies())
    return std::nullopt;
  if (Opcode == Instruction::Mul)
    return Affine{A->Start.times(B->Start, View.SE),
                  A->Step.times(B->Start, View.SE)};
  if (!B->Start.isConstant())
    return std::nullopt;
  int64_t N = B->Start.getConstant();
  if (Opcode == Instruction::Xor && N == -1)
    return addScaled(*B, *A, -1);
  if (Opcode == Instruction::Shl && N >= 0 && N < Width)
    return addScaled({{Width, 0}, {Width, 0}}, *A, uint64_t(1) << N);
  return std::nullopt;
}

/// Analyses a loop-invariant value. It looks through operations on one value
/// and constants, which relate two leaves and take at most one instruction to
/// repeat.
std::optional<Affine> Inductions::analyzeLeaf(Value *V, unsigned Depth) const {
  unsigned Width = getWidth(V->getType());
  if (!Width)
    return std::nullopt;
  Linear Zero(Width, 0);
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return Affine{{Width, Number->getSExtValue()}, Zero};

  auto *Op = dyn_cast<Operator>(V);
  if (Op && Depth < MaxLeafDepth && Op->getNumOperands() != 0 &&
      all_of(drop_begin(Op->operand_values()), IsaPred<ConstantInt>)) {
    auto Deeper = [&](Value *Part) { return analyzeLeaf(Part, Depth + 1); };
    if (std::optional<Affine> Parts = analyzeArithmetic(*V, Deeper))
      return Parts;
  }
  if (isa<ZExtInst, SExtInst>(V) && !isa<Constant>(Op->getOperand(0))) {
    const SCEV *Narrow = View.SE.getUnknown(Op->getOperand(0));
    const SCEV *Wide = isa<ZExtInst>(V)
                           ? View.SE.getZeroExtendExpr(Narrow, V->getType())
                           : View.SE.getSignExtendExpr(Narrow, V->getType());
    if (isa<SCEVZeroExtendExpr>(Wide) == isa<ZExtInst>(V))
      return Affine{Linear::of(Wide, View.SE), Zero};
  }
  const SCEV *Atom = View.SE.getUnknown(V);
  return Affine{Linear::ofAtom(Atom, Width), Zero,
                V->getType()->isPointerTy() ? Atom : nullptr};
}

std::optional<Affine> Inductions::analyzePHI(PHINode &PHI) const {
  std::optional<Affine> Result =
      get(PHI.getIncomingValueForBlock(View.Preheader));
  if (!Result)
    return std::nullopt;

  // Walk back from the increment to the PHI, and sum the invariant addends. The
  // one varying operand of each is modelled as {0,+,1}.
  Linear Zero = Result->Step;
  Value *Link = PHI.getIncomingValueForBlock(View.Latch);
  for (unsigned N = 0; Link && Link != &PHI && N < MaxIncrementParts; ++N) {
    Value *Previous = nullptr;
    auto Get = [&](Value *Op) -> std::optional<Affine> {
      if (View.L.isLoopInvariant(Op))
        return get(Op);
      if (std::exchange(Previous, Op) || Op->getType() != PHI.getType())
        return std::nullopt;
      return Affine{Zero, Zero + 1};
    };
    std::optional<Affine> Part = analyzeArithmetic(*Link, Get);
    bool IsAddition = Part && Part->Step == Zero + 1;
    if (IsAddition)
      Result->Step = Result->Step + Part->Start;
    Link = IsAddition ? Previous : nullptr;
  }
  if (Link == &PHI)
    return Result;

  if (!View.Trips.allowsProofs(View.L))
    return std::nullopt;
  const auto *Rec = dyn_cast<SCEVAddRecExpr>(View.SE.getSCEV(&PHI));
  if (!Rec || Rec->getLoop() != &View.L || !Rec->isAffine())
    return std::nullopt;
  std::optional<Linear> Step = convertSCEV(Rec->getOperand(1));
  if (!Step)
    return std::nullopt;
  Result->Step = *Step;
  return Result;
}

std::optional<Affine> Inductions::analyzeWithSCEV(Instruction &I) const {
  bool IsExtension = isa<ZExtInst, SExtInst>(I);
  bool MayBeExact = I.getOpcode() == Instruction::And || I.isShift() ||
                    I.getOpcode() == Instruction::UDiv;
  if (!(IsExtension || MayBeExact) || !contains(I.getOperand(0)) ||
      !View.Trips.allowsProofs(View.L))
    return std::nullopt;
  ScalarEvolution &SE = View.SE;
  const auto *Rec = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(&I));
  bool IsSigned = isa<SExtInst>(I);
  if (!Rec && isa<ZExtInst>(I) && I.hasNonNeg()) {
    IsSigned = true;
    Rec = dyn_cast<SCEVAddRecExpr>(
        SE.getSignExtendExpr(SE.getSCEV(I.getOperand(0)), I.getType()));
  }
  if (!Rec || Rec->getLoop() != &View.L || !Rec->isAffine())
    return std::nullopt;
  std::optional<Linear> Start = convertSCEV(Rec->getStart());
  std::optional<Linear> Step = convertSCEV(Rec->getOperand(1));
  if (!Start && IsExtension)
    Start =
        get(I.getOperand(0))->Start.extend(getWidth(I.getType()), IsSigned, SE);
  if (!Start || !Step)
    return std::nullopt;
  return Affine{*Start, *Step};
}

Inductions::Inductions(const LoopView &View) : View(View) {
  auto Get = [&](Value *V) { return get(V); };
  auto IsKnown = [&](Value *V) {
    return View.L.isLoopInvariant(V) || contains(V) || Invariant.count(V);
  };
  for (BasicBlock *BB : View.Blocks) {
    for (Instruction &I : *BB) {
      auto *PHI = dyn_cast<PHINode>(&I);
      if (!PHI && Varying.empty())
        return;
      if (!getWidth(I.getType()) ||
          (PHI ? BB != View.L.getHeader() : !all_of(I.operands(), IsKnown)))
        continue;
      std::optional<Affine> A =
          PHI ? analyzePHI(*PHI) : analyzeArithmetic(I, Get);
      if (!A && !PHI)
        A = analyzeWithSCEV(I);
      if (!A || !isSmall(A->Start) || !isSmall(A->Step))
        continue;
      if (A->varies())
        Varying.insert({&I, *A});
      else if (!PHI &&
               none_of(I.operands(), [&](Value *V) { return contains(V); }))
        Invariant[&I] = A;
    }
  }
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
