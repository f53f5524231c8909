//===- Probes.cpp - The same trip counts in every trial -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Probes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

namespace {
/// What a probe's counter does, before it is expanded.
struct Test {
  const SCEV *Start, *Step, *Bound;
  CmpInst::Predicate Exit;
};
} // namespace

/// The exit test of \p L, if that is like `i < n`. The count of such a loop is
/// a quotient with special cases, which the model cannot solve for `n`.
static std::optional<Test> findRangeTest(const Loop &L, ScalarEvolution &SE) {
  ICmpInst *Compare = L.getLatchCmpInst();
  if (!Compare || Compare->isEquality() ||
      L.getExitingBlock() != L.getLoopLatch() ||
      !Compare->getOperand(0)->getType()->isIntegerTy())
    return std::nullopt;
  auto *Counter = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Compare->getOperand(0)));
  const SCEV *Bound = SE.getSCEV(Compare->getOperand(1));
  if (!Counter || Counter->getLoop() != &L || !Counter->isAffine() ||
      !SE.isLoopInvariant(Bound, &L))
    return std::nullopt;
  bool StaysIfTrue =
      L.contains(L.getLoopLatch()->getTerminator()->getSuccessor(0));
  return Test{Counter->getStart(), Counter->getOperand(1), Bound,
              StaysIfTrue ? Compare->getInversePredicate()
                          : Compare->getPredicate()};
}

void Probes::count(Loop &L, BasicBlock &Where, ScalarEvolution &SE) {
  const SCEV *Count = SE.getSymbolicMaxBackedgeTakenCount(&L);
  if (isa<SCEVCouldNotCompute, SCEVConstant>(Count))
    return;
#if LLVM_VERSION_MAJOR >= 22
  SCEVExpander Expander(SE, "trips");
#else
  SCEVExpander Expander(SE, Where.getDataLayout(), "trips");
#endif
  Instruction *End = Where.getTerminator();
  Test T = findRangeTest(L, SE).value_or(Test{SE.getZero(Count->getType()),
                                              SE.getOne(Count->getType()),
                                              Count, CmpInst::ICMP_EQ});
  for (const SCEV *S : {T.Start, T.Step, T.Bound})
    if (!SE.dominates(S, &Where) || !Expander.isSafeToExpandAt(S, End))
      return;
  auto Expand = [&](const SCEV *S) {
    return Expander.expandCodeFor(S, nullptr, End);
  };
  List.push_back({&Where, Expand(T.Start), Expand(T.Step), Expand(T.Bound),
                  T.Exit, getLoopEstimatedTripCount(&L)});
}

void Probes::insert() {
  for (Probe &P : List) {
    auto *Before = cast<BasicBlock>(P.Block);
    BasicBlock *Body = Before->splitBasicBlock(Before->getTerminator());
    BasicBlock *After = Body->splitBasicBlock(Body->getTerminator());
    Body->getTerminator()->eraseFromParent();
    IRBuilder<> B(Body);
    PHINode *Counter = B.CreatePHI(P.Start->getType(), 2);
    Counter->addIncoming(P.Start, Before);
    Counter->addIncoming(B.CreateAdd(Counter, P.Step), Body);
    MDNode *Weights =
        P.ProfiledTrips
            ? MDBuilder(B.getContext())
                  .createBranchWeights(1, std::max(*P.ProfiledTrips, 1U) - 1)
            : nullptr;
    B.CreateCondBr(B.CreateICmp(P.Exit, Counter, P.Bound), After, Body,
                   Weights);
    P.Block = Body;
  }
}

void Probes::remove() {
  for (Probe &P : List) {
    auto *Body = cast_or_null<BasicBlock>(P.Block);
    auto *Branch = Body ? dyn_cast<BranchInst>(Body->getTerminator()) : nullptr;
    if (Branch && Branch->isConditional())
      Branch->setCondition(ConstantInt::getBool(
          Body->getContext(), Branch->getSuccessor(0) != Body));
  }
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
