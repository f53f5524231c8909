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
/// Restates an expression of the original function for its copy, which is much
/// cheaper than analysing the copy's loops.
class Translator : public SCEVRewriteVisitor<Translator> {
public:
  Translator(ScalarEvolution &SE, FunctionCopy &Copy)
      : SCEVRewriteVisitor(SE), Copy(Copy) {}

  const SCEV *visitConstant(const SCEVConstant *S) {
    return SE.getConstant(S->getAPInt());
  }
  const SCEV *visitVScale(const SCEVVScale *S) {
    return SE.getVScale(S->getType());
  }
  const SCEV *visitUnknown(const SCEVUnknown *S) {
    return SE.getUnknown(Copy.get(S->getValue()));
  }
  const SCEV *visitAddRecExpr(const SCEVAddRecExpr *S) {
    SmallVector<const SCEV *, 2> Operands;
    for (const SCEV *Operand : S->operands())
      Operands.push_back(visit(Operand));
    return SE.getAddRecExpr(Operands, Copy.get(S->getLoop()),
                            S->getNoWrapFlags());
  }

private:
  FunctionCopy &Copy;
};
} // namespace

/// The exit test of \p L, if that is like `i < n`. The count of such a loop is
/// a quotient with special cases, which the model cannot solve for `n`.
static std::optional<ExitTest> findRangeTest(const Loop &L,
                                             ScalarEvolution &SE) {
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
  return ExitTest{&L, Counter->getStart(), Counter->getOperand(1), Bound,
                  StaysIfTrue ? Compare->getInversePredicate()
                              : Compare->getPredicate()};
}

std::optional<ExitTest> findExitTest(const Loop &L, ScalarEvolution &SE) {
  const SCEV *Count = SE.getSymbolicMaxBackedgeTakenCount(&L);
  if (isa<SCEVCouldNotCompute, SCEVConstant>(Count))
    return std::nullopt;
  return findRangeTest(L, SE).value_or(
      ExitTest{&L, SE.getZero(Count->getType()), SE.getOne(Count->getType()),
               Count, CmpInst::ICMP_EQ});
}

void Probes::count(const ExitTest &Test, BasicBlock &Where,
                   FunctionCopy &Copy) {
  auto &SE = Copy.getResult<ScalarEvolutionAnalysis>();
#if LLVM_VERSION_MAJOR >= 22
  SCEVExpander Expander(SE, "trips");
#else
  SCEVExpander Expander(SE, Where.getDataLayout(), "trips");
#endif
  Instruction *End = Where.getTerminator();
  Translator ToCopy(SE, Copy);
  const SCEV *Start = ToCopy.visit(Test.Start), *Step = ToCopy.visit(Test.Step),
             *Bound = ToCopy.visit(Test.Bound);
  for (const SCEV *S : {Start, Step, Bound})
    if (!SE.dominates(S, &Where) || !Expander.isSafeToExpandAt(S, End))
      return;
  auto Expand = [&](const SCEV *S) {
    return Expander.expandCodeFor(S, nullptr, End);
  };
  List.push_back({&Where, Expand(Start), Expand(Step), Expand(Bound), Test.Exit,
                  getLoopEstimatedTripCount(Copy.get(Test.L))});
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
