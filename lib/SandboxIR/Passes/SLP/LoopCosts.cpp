//===- LoopCosts.cpp - What one iteration waits for from the last ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LoopCosts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"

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

/// How many blocks of a loop are looked at.
static constexpr unsigned MaxBlocks = 8;

/// The term of \p Base for the nearest loop above \p BB, if that moves it.
static const AddressBase::Term *findInduction(const AddressBase &Base,
                                              BasicBlock *BB) {
  if (none_of(Base.Terms, [](auto &T) { return isa<BasicBlock>(T.Index); }))
    return nullptr;
  SmallSetVector<BasicBlock *, MaxBlocks> Above;
  Above.insert(BB);
  for (unsigned Next = 0; Next != Above.size() && Next != MaxBlocks; ++Next) {
    BasicBlock *Header = Above[Next];
    for (const AddressBase::Term &T : Base.Terms)
      if (T.Index == Header)
        return isInt<32>(T.Scale) ? &T : nullptr;
    if (Header->hasNPredecessorsOrMore(MaxBlocks) ||
        is_contained(predecessors(Header), Header))
      break;
    Above.insert(pred_begin(Header), pred_end(Header));
  }
  return nullptr;
}

/// The blocks that an iteration runs from \p Header on, roughly in order. Some
/// that follow the loop may be among them.
static SmallSetVector<BasicBlock *, MaxBlocks>
findIteration(BasicBlock *Header) {
  SmallSetVector<BasicBlock *, MaxBlocks> Blocks;
  Blocks.insert(Header);
  for (unsigned Next = 0; Next != Blocks.size(); ++Next) {
    auto *Branch = dyn_cast<BranchInst>(Blocks[Next]->getTerminator());
    if (Branch && Blocks.size() < MaxBlocks &&
        !is_contained(successors(Branch), Header))
      Blocks.insert(succ_begin(Branch), succ_end(Branch));
  }
  return Blocks;
}

InstructionCost getCarriedStall(Vectorizer &V, Instruction &I) {
  constexpr unsigned Window = 128;
  if (!isa<LoadInst>(I) || !I.getType()->isVectorTy())
    return 0;
  Dependences &Deps = V.getDependences();
  std::optional<Access> Load = Deps.getAccess(I);
  const AddressBase::Term *Induction =
      Load ? findInduction(*Load->Start.Base, I.getParent()) : nullptr;
  if (!Induction)
    return 0;

  auto Blocks = findIteration(cast<BasicBlock>(Induction->Index));
  if (!Blocks.contains(I.getParent()))
    return 0;
  V.spendOnScan(Window);
  unsigned Steps = 0;
  for (BasicBlock *BB : reverse(Blocks))
    for (Instruction &Earlier : reverse(*BB)) {
      if (++Steps > Window)
        return 0;
      std::optional<Access> Store =
          isa<StoreInst>(Earlier) ? Deps.getAccess(Earlier) : std::nullopt;
      if (!Store || Store->Start.Base != Load->Start.Base)
        continue;
      Store->Start.Offset -= Induction->Scale;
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
  size_t MaxSize = 256 + 64 * NumEmitted;
  if (hasNItemsOrMore(Loop, MaxSize)) {
    V.spendOnScan(MaxSize / 4);
    return;
  }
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
