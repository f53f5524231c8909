//===- LoopCosts.cpp - What one iteration waits for from the last ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopCosts.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

using TTI = TargetTransformInfo;

static InstructionCost getThroughput(Vectorizer &V, BasicBlock &BB) {
  InstructionCost Cost = 0;
  for (Instruction &I : BB)
    Cost += V.getSearchContext().getCostModel().getInstructionCost(I);
  return Cost;
}

/// The longest path from a PHI of \p Loop round to itself, as a price.
static InstructionCost getCarriedLatency(Vectorizer &V, BasicBlock &Loop) {
  struct Path {
    uint64_t Phis = 0;
    InstructionCost Cycles = 0;
  };
  SmallDenseMap<Value *, Path, 32> Paths;
  unsigned NumPhis = 0;
  for (Instruction &I : Loop) {
    if (auto *Phi = dyn_cast<PHINode>(&I)) {
      if (Phi->getBasicBlockIndex(&Loop) >= 0)
        Paths[Phi].Phis = uint64_t(1) << NumPhis++ % 64;
      continue;
    }
    Path Longest;
    if (!isa<LoadInst, GetElementPtrInst>(I))
      for (Value *Operand : I.operands()) {
        Path From = Paths.lookup(Operand);
        Longest = {Longest.Phis | From.Phis,
                   std::max(Longest.Cycles, From.Cycles)};
      }
    if (!Longest.Phis || I.getType()->isVoidTy())
      continue;
    Longest.Cycles +=
        isa<ShuffleVectorInst>(I) || isa<CallInst>(I) != isa<IntrinsicInst>(I)
            ? InstructionCost(1)
            : V.getTTI().getInstructionCost(&I, TTI::TCK_Latency);
    Paths[&I] = Longest;
  }
  InstructionCost Cycles = 0;
  for (PHINode &Phi : Loop.phis())
    if (Phi.getBasicBlockIndex(&Loop) >= 0) {
      Path Round = Paths.lookup(Phi.getIncomingValueForBlock(&Loop));
      if (Round.Phis & Paths.lookup(&Phi).Phis)
        Cycles = std::max(Cycles, Round.Cycles);
    }
  return Cycles * VectorCosts::Cycle;
}

InstructionCost getCarriedStall(Vectorizer &V, Instruction &I) {
  constexpr unsigned Window = 128;
  BasicBlock *Loop = I.getParent();
  if (!isa<LoadInst>(I) || !I.getType()->isVectorTy() ||
      !getEntryOfSingleBlockLoop(Loop))
    return 0;
  Dependences &Deps = V.getDependences();
  std::optional<Access> Load = Deps.getAccess(I);
  if (!Load)
    return 0;
  int64_t Stride = 0;
  for (const AddressBase::Term &T : Load->Start.Base->Terms)
    if (T.Index == Loop && isInt<32>(T.Scale))
      Stride = T.Scale;
  Instruction *Earlier = Stride ? Loop->getTerminator() : nullptr;
  for (unsigned Step = 0; Earlier && Step != Window;
       Earlier = Earlier->getPrevNode(), ++Step) {
    std::optional<Access> Store =
        isa<StoreInst>(Earlier) ? Deps.getAccess(*Earlier) : std::nullopt;
    if (!Store || Store->Start.Base != Load->Start.Base)
      continue;
    Store->Start.Offset -= Stride;
    if (Deps.mayOverlap(*Store, *Load))
      return Store->Start.Offset > Load->Start.Offset ||
                     Store->getEnd().Offset < Load->getEnd().Offset
                 ? VectorCosts::ForwardingStall
                 : 0;
  }
  return 0;
}

InstructionCost getRunCost(Vectorizer &V, BasicBlock &BB) {
  InstructionCost Cost =
      std::max(getThroughput(V, BB), getCarriedLatency(V, BB));
  for (Instruction &I : BB)
    Cost += getCarriedStall(V, I);
  return Cost;
}

void chargeForLatency(Vectorizer &V, BasicBlock &Loop, size_t NumEmitted) {
  SearchContext &SC = V.getSearchContext();
  if (SC.getCostModel().getCostKind() == TTI::TCK_CodeSize)
    return;
  // An attempt on a tiny part of a loop can hardly change how long that waits,
  // and to read all of the loop for each would take quadratic time.
  if (hasNItemsOrMore(Loop, 256 + 64 * NumEmitted))
    return;
  auto GetWait = [&] {
    V.spendOnScan(4 * Loop.size());
    return std::max<InstructionCost>(0, getCarriedLatency(V, Loop) -
                                            getThroughput(V, Loop));
  };
  InstructionCost Before = 0, After = GetWait();
  if (After == 0)
    return;
  V.getContext().getTracker().inspectAt(SC.getCheckpoint(),
                                        [&] { Before = GetWait(); });
  SC.adjustCost((After - Before) * SC.getCostModel().getBlockWeight(Loop));
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
