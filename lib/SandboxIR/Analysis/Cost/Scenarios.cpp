//===- Scenarios.cpp - The values that steer control flow -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Scenarios.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

static constexpr unsigned MaxIncrements = 256;
/// Adding a constant goes 1 deeper, since unrolling makes long chains of that,
/// and any other operation goes OperationDepth deeper.
static constexpr unsigned OperationDepth = 8, MaxDepth = 512;

/// The width of \p V, or 0 if it is no integer or pointer that fits a sample.
static unsigned getWidth(const Value *V) {
  Type *Ty = V->getType();
  if (Ty->isPointerTy())
    return 64;
  return Ty->isIntegerTy() && Ty->getIntegerBitWidth() <= 64
             ? Ty->getIntegerBitWidth()
             : 0;
}

static constexpr int64_t AssumedVScale = 2;

/// If \p V is the length of a loop's next vector, as on RISC-V, its value in
/// all iterations but the last.
static std::optional<int64_t> getFullVectorLength(const Value *V) {
  if (const auto *Wider = dyn_cast<ZExtInst>(V))
    V = Wider->getOperand(0);
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  if (!Call ||
      Call->getIntrinsicID() != Intrinsic::experimental_get_vector_length)
    return std::nullopt;
  return cast<ConstantInt>(Call->getArgOperand(1))->getSExtValue() *
         (cast<ConstantInt>(Call->getArgOperand(2))->isOne() ? AssumedVScale
                                                             : 1);
}

static uint64_t toUnsigned(int64_t X, unsigned Width) {
  return X & maskTrailingOnes<uint64_t>(Width);
}

/// An address stays one when anything is added to it.
static Sampled::Trust trustSum(Sampled::Trust A, Sampled::Trust B) {
  return A == Sampled::Apart || B == Sampled::Apart ? Sampled::Apart
                                                    : std::max(A, B);
}

static Sampled::Trust trustOnlyKnown(Sampled::Trust A, Sampled::Trust B) {
  return std::max(A, B) == Sampled::Known ? Sampled::Known : Sampled::Guess;
}

/// \returns \p A + \p B * \p Factor.
static Sampled addScaled(const Sampled &A, const Sampled &B,
                         const PerScenario<int64_t> &Factor) {
  return {tabulate([&](unsigned S) -> int64_t {
            return A.Values[S] + uint64_t(B.Values[S]) * Factor[S];
          }),
          trustSum(A.Basis, B.Basis)};
}

static int64_t applyOperator(unsigned Opcode, int64_t A, int64_t B,
                             unsigned Width) {
  uint64_t UA = toUnsigned(A, Width), UB = toUnsigned(B, Width);
  switch (Opcode) {
  case Instruction::Add:
    return UA + UB;
  case Instruction::Sub:
    return UA - UB;
  case Instruction::Mul:
    return UA * UB;
  case Instruction::UDiv:
    return UB ? UA / UB : 0;
  case Instruction::URem:
    return UB ? UA % UB : 0;
  case Instruction::SDiv:
    return B == -1 ? int64_t(-UA) : B ? A / B : 0;
  case Instruction::SRem:
    return B && B != -1 ? A % B : 0;
  case Instruction::Shl:
    return UA << UB % 64;
  case Instruction::LShr:
    return UA >> UB % 64;
  case Instruction::AShr:
    return A >> UB % 64;
  case Instruction::And:
    return A & B;
  case Instruction::Or:
    return A | B;
  default:
    assert(Opcode == Instruction::Xor && "not an integer operator");
    return A ^ B;
  }
}

static bool compare(CmpInst::Predicate Pred, int64_t A, int64_t B) {
  // Sign extension keeps the unsigned order too.
  return ICmpInst::compare(APInt(64, A), APInt(64, B), Pred);
}

Evaluator::Evaluator(const FlowGraph &Graph, Inputs &Given,
                     const DataLayout &DL)
    : Graph(Graph), Given(Given), DL(DL),
      Iterations(Graph.loops().size(), Sampled{{}, Sampled::Guess}),
      Arrivals(Graph.blocks().size()) {}

void Evaluator::setIteration(unsigned L, const PerScenario<int64_t> &Number,
                             Sampled::Trust Basis) {
  Iterations[L] = {Number, Basis};
  forget();
}

void Evaluator::addArrival(unsigned Block, const BasicBlock *From,
                           const PerScenario<double> &Flow) {
  for (auto [A, Amount] : zip_equal(Arrivals[Block], Flow)) {
    A.Total += Amount;
    if (Amount > A.Most) {
      A.Most = Amount;
      A.Likeliest = From;
    }
  }
}

Sampled Evaluator::get(const Value *V, Reads &Read) {
  forget();
  Reading = &Read;
  Sampled Result = get(V, 0);
  Reading = nullptr;
  return Result;
}

Sampled Evaluator::makeUp(const Value *V) {
  if (Reading)
    Reading->Leaves.insert(V);
  if (auto It = Given.Chosen.find(V); It != Given.Chosen.end())
    return {It->second, Sampled::Known};
  if (!V->getType()->isPointerTy())
    return {always<int64_t>(1), Sampled::Guess};
  int64_t Next = int64_t(Given.Addresses.size() + 1) << 24;
  return {always(Given.Addresses.try_emplace(V, Next).first->second),
          Sampled::Apart};
}

Sampled Evaluator::get(const Value *V, unsigned Depth) {
  unsigned Width = getWidth(V);
  if (!Width)
    return {{}, Sampled::Guess};
  if (const auto *C = dyn_cast<ConstantInt>(V))
    return {always(C->getSExtValue()), Sampled::Known};
  if (isa<ConstantPointerNull>(V))
    return {{}, Sampled::Known};
  if (auto It = Memo.find(V); It != Memo.end())
    return It->second;

  const auto *I = dyn_cast<Instruction>(V);
  std::optional<Sampled> Computed;
  if (I && Depth < MaxDepth && !Given.Chosen.contains(V)) {
    bool IsIncrement = isa<AddOperator, GetElementPtrInst>(I) &&
                       isa<Constant>(I->op_end()[-1]);
    Computed = compute(*I, Depth + (IsIncrement ? 1 : OperationDepth));
  }
  Sampled Result = Computed ? *Computed : makeUp(V);
  for (int64_t &X : Result.Values)
    X = SignExtend64(X, Width);
  return Memo[V] = Result;
}

/// Whether \p Cmp chooses between cases, as `depth < 8` or `in == out` do. The
/// values that were made up to give loops their counts do not settle that.
bool Evaluator::testsMode(const ICmpInst &Cmp) const {
  const Value *Left = Cmp.getOperand(0), *Right = Cmp.getOperand(1);
  if (const auto *C = dyn_cast<ConstantInt>(Right))
    return C->getValue().sgt(1) && Given.Arbitrary.contains(Left);
  return Cmp.isEquality() && Left->getType()->isIntegerTy() &&
         Given.Chosen.contains(Left) && Given.Chosen.contains(Right);
}

/// What the GEP \p I adds to its pointer.
Sampled Evaluator::computeOffset(const Instruction &I, unsigned Depth) {
  Sampled Offset = {{}, Sampled::Known};
  for (auto It = gep_type_begin(I); It != gep_type_end(I); ++It) {
    Sampled Index = get(It.getOperand(), Depth);
    int64_t Scale = 1;
    if (StructType *Struct = It.getStructTypeOrNull())
      Index.Values = always<int64_t>(DL.getStructLayout(Struct)
                                         ->getElementOffset(Index.Values[0])
                                         .getKnownMinValue());
    else
      Scale = It.getSequentialElementStride(DL).getKnownMinValue();
    Offset = addScaled(Offset, Index, always(Scale));
  }
  return Offset;
}

std::optional<Sampled> Evaluator::compute(const Instruction &I,
                                          unsigned Depth) {
  auto Operand = [&](unsigned N) { return get(I.getOperand(N), Depth); };
  auto Combine = [&](auto Trust, auto Apply) {
    Sampled A = Operand(0), B = Operand(1);
    return Sampled{tabulate([&](unsigned S) -> int64_t {
                     return Apply(A.Values[S], B.Values[S]);
                   }),
                   Trust(A.Basis, B.Basis)};
  };
  auto Worse = [](Sampled::Trust A, Sampled::Trust B) {
    return std::max(A, B);
  };

  if (const auto *Phi = dyn_cast<PHINode>(&I))
    return computePhi(*Phi, Depth);
  if (isa<GetElementPtrInst>(I)) {
    Sampled Base = Operand(0);
    return addScaled(Base, computeOffset(I, Depth), always<int64_t>(1));
  }
  // A made-up divisor says nothing of its quotient, which is an input itself.
  if (I.isIntDivRem() && isa<Constant>(I.getOperand(0)))
    return std::nullopt;
  if (I.isBinaryOp()) {
    auto Apply = [&](int64_t A, int64_t B) {
      return applyOperator(I.getOpcode(), A, B, getWidth(&I));
    };
    if (getWidth(&I) == 1)
      return Combine(Worse, Apply);
    return Combine(isa<AddOperator, SubOperator>(I) ? trustSum : trustOnlyKnown,
                   Apply);
  }
  if (const auto *Cmp = dyn_cast<ICmpInst>(&I); Cmp && testsMode(*Cmp))
    return std::nullopt;
  if (const auto *Cmp = dyn_cast<ICmpInst>(&I);
      Cmp && Cmp->isUnsigned() && I.getOperand(0)->getType()->isIntegerTy() &&
      Operand(0).Basis == Sampled::Apart)
    // The distance between two arrays exceeds whatever it is checked against.
    return Sampled{always<int64_t>(compare(Cmp->getPredicate(), 1, 0)),
                   Sampled::Apart};
  if (const auto *Cmp = dyn_cast<ICmpInst>(&I))
    return Combine(Cmp->isUnsigned() ? trustSum : trustOnlyKnown,
                   [&](int64_t A, int64_t B) {
                     return compare(Cmp->getPredicate(), A, B);
                   });
  if (const auto *Extreme = dyn_cast<MinMaxIntrinsic>(&I))
    return Combine(trustSum, [&](int64_t A, int64_t B) {
      return compare(Extreme->getPredicate(), A, B) ? A : B;
    });
  if (isa<CastInst, FreezeInst>(I) && getWidth(I.getOperand(0))) {
    Sampled Result = Operand(0);
    if (isa<ZExtInst>(I))
      for (int64_t &X : Result.Values)
        X = toUnsigned(X, getWidth(I.getOperand(0)));
    return Result;
  }
  if (isa<SelectInst>(I)) {
    // The condition's inputs are not worth choosing: the result can be chosen.
    size_t NumLeaves = Reading ? Reading->Leaves.size() : 0;
    Sampled Test = Operand(0);
    if (Test.Basis == Sampled::Guess) {
      while (Reading && Reading->Leaves.size() > NumLeaves)
        Memo.erase(Reading->Leaves.pop_back_val());
      return std::nullopt;
    }
    Sampled A = Operand(1), B = Operand(2);
    return Sampled{tabulate([&](unsigned S) {
                     return Test.Values[S] ? A.Values[S] : B.Values[S];
                   }),
                   Worse(Test.Basis, Worse(A.Basis, B.Basis))};
  }
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    if (Call->getIntrinsicID() == Intrinsic::vscale)
      return Sampled{always(AssumedVScale), Sampled::Known};
  if (std::optional<int64_t> Lanes = getFullVectorLength(&I))
    return Sampled{always(*Lanes), Sampled::Known};
  return std::nullopt;
}

/// What an iteration of \p L adds to \p Phi, if that is always the same.
std::optional<Sampled> Evaluator::computeStep(const PHINode &Phi, unsigned L,
                                              unsigned Depth) {
  auto IsInvariant = [&](const Value *V) {
    const auto *I = dyn_cast<Instruction>(V);
    return !I || !Graph.contains(L, I->getParent()) || getFullVectorLength(I);
  };
  const Value *Next = nullptr;
  for (auto [From, V] : zip(Phi.blocks(), Phi.incoming_values())) {
    if (!Graph.contains(L, From))
      continue;
    if (Next && Next != V)
      return std::nullopt;
    Next = V;
  }

  SmallVector<const Instruction *, 4> Increments;
  while (Next != &Phi) {
    const auto *I = dyn_cast_or_null<Instruction>(Next);
    const auto *Or = dyn_cast_or_null<PossiblyDisjointInst>(I);
    if (!I || Increments.size() == MaxIncrements ||
        !(isa<AddOperator, SubOperator, GetElementPtrInst>(I) ||
          (Or && Or->isDisjoint())))
      return std::nullopt;
    bool Swapped = I->isCommutative() && IsInvariant(I->getOperand(0));
    if (!Swapped && !all_of(drop_begin(I->operand_values()), IsInvariant))
      return std::nullopt;
    Increments.push_back(I);
    Next = I->getOperand(Swapped);
  }

  Sampled Step = {{}, Sampled::Known};
  for (const Instruction *I : Increments)
    Step = addScaled(
        Step,
        isa<GetElementPtrInst>(I)
            ? computeOffset(*I, Depth)
            : get(I->getOperand(!IsInvariant(I->getOperand(0))), Depth),
        always<int64_t>(isa<SubOperator>(I) ? -1 : 1));
  return Step;
}

std::optional<Sampled> Evaluator::computePhi(const PHINode &Phi,
                                             unsigned Depth) {
  constexpr unsigned MaxEntries = 16;
  std::optional<unsigned> Block = Graph.find(Phi.getParent());
  if (!Block || Phi.getNumIncomingValues() > MaxEntries)
    return std::nullopt;
  unsigned L = Graph.getLoopOf(*Block);
  std::optional<Sampled> Step;
  if (Graph.isHeader(*Block) && !(Step = computeStep(Phi, L, Depth)))
    return std::nullopt;

  // Where no edge prevails, a value that depends on the inputs is taken.
  const Value *Usual = nullptr;
  for (auto [From, V] : zip(Phi.blocks(), Phi.incoming_values()))
    if (!(Step && Graph.contains(L, From)) && (!Usual || isa<Constant>(Usual)))
      Usual = V;
  if (!Usual)
    return std::nullopt;
  // Until control is followed, a remainder is taken to do all the work.
  if (!Step && Arrivals[*Block].front().Total == 0 &&
      isFallback(*Phi.getParent()))
    Usual = Phi.getIncomingValueForBlock(*min_element(
        Phi.blocks(), [&](const BasicBlock *A, const BasicBlock *B) {
          return Graph.find(A) < Graph.find(B);
        }));
  if (Reading)
    Reading->Phis.push_back(&Phi);

  bool Steers = Given.Steering.contains(&Phi);
  Sampled Result = {{}, Sampled::Known};
  Sampled In = Result;
  std::optional<int> Last;
  for (auto [S, A] : enumerate(Arrivals[*Block])) {
    int Entry =
        A.Most > 0.9 * A.Total ? Phi.getBasicBlockIndex(A.Likeliest) : -1;
    if (std::exchange(Last, Entry) != Entry)
      In = get(Entry < 0 ? Usual : Phi.getIncomingValue(Entry), Depth);
    Result.Values[S] = In.Values[S];
    Result.Basis = trustSum(Result.Basis, In.Basis);
    if (Entry < 0 && !Steers)
      Result.Basis = trustSum(Result.Basis, Sampled::Guess);
  }
  if (!Step)
    return Result;
  Result = addScaled(Result, *Step, Iterations[L].Values);
  if (!Steers)
    Result.Basis = trustSum(Result.Basis, Iterations[L].Basis);
  return Result;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
