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
  if (Expander.isSafeToExpandAt(Count, End))
    List.push_back({&Where, Expander.expandCodeFor(Count, nullptr, End),
                    getLoopEstimatedTripCount(&L)});
}

void Probes::insert() {
  for (Probe &P : List) {
    auto *Before = cast<BasicBlock>(P.Block);
    BasicBlock *Body = Before->splitBasicBlock(Before->getTerminator());
    BasicBlock *After = Body->splitBasicBlock(Body->getTerminator());
    Body->getTerminator()->eraseFromParent();
    IRBuilder<> B(Body);
    Type *Ty = P.BackedgeCount->getType();
    PHINode *Counter = B.CreatePHI(Ty, 2);
    Counter->addIncoming(ConstantInt::get(Ty, 0), Before);
    Counter->addIncoming(B.CreateAdd(Counter, ConstantInt::get(Ty, 1)), Body);
    MDNode *Weights =
        P.ProfiledTrips
            ? MDBuilder(B.getContext())
                  .createBranchWeights(1, std::max(*P.ProfiledTrips, 1U) - 1)
            : nullptr;
    B.CreateCondBr(B.CreateICmpEQ(Counter, P.BackedgeCount), After, Body,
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
