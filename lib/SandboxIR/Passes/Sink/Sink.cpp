//===- Sink.cpp - Preparing code for instruction selection ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The rewrites are ordered so that each needs to run only once. Blocks are
// merged first, so that nothing sinks into a block that is then removed. Users
// sink before their operands, which can then follow them.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Transforms/Sink.h"
#include "Rewrites.h"
#include "SelectionCost.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {

static constexpr const char *PassName = "sandbox-sink";

namespace sink {

static void sinkIntoUsers(Rewriter &R, BasicBlock &BB) {
  for (Instruction &I : make_early_inc_range(reverse(BB))) {
    if (!isa<CastInst, CmpInst, BinaryOperator, GetElementPtrInst>(I))
      continue;
    for (auto *Sink :
         {sinkNoopCast, sinkCompare, sinkMask, sinkBitExtract, sinkAddress})
      if (I.getParent() == &BB && isLiveOut(I))
        Sink(R, I);
  }
}

/// Visits the instructions of the classes \p Ts in reverse post-order, skipping
/// those that an earlier visit has erased.
template <typename BaseT, typename... Ts, typename VisitT>
static void forEachSurvivor(ArrayRef<BasicBlock *> PostOrder, VisitT Visit) {
  SmallVector<WeakVH, 32> Handles;
  for (BasicBlock *BB : reverse(PostOrder))
    for (Instruction &I : *BB)
      if (isa<Ts...>(I))
        Handles.emplace_back(&I);
  for (Value *V : Handles)
    if (V)
      Visit(*cast<BaseT>(V));
}

static void rewrite(Rewriter &R, Function &F) {
  for (BasicBlock &BB : F)
    foldTrivialPHIs(R, BB);
  bypassEmptyBlocks(R);
  for (BasicBlock &BB : make_early_inc_range(F))
    mergeIntoPredecessor(R, BB);
  for (BasicBlock &BB : make_early_inc_range(F))
    copyReturn(R, BB);
  for (BasicBlock &BB : F)
    widenSwitch(R, BB);

  SmallVector<BasicBlock *> Blocks(post_order(&F));
  for (BasicBlock *BB : Blocks)
    unmergeGEPs(R, *BB);
  forEachSurvivor<PHINode, PHINode>(
      Blocks, [&](auto &PHI) { splitAddressPHI(R, PHI); });
  for (BasicBlock *BB : Blocks)
    sinkIntoUsers(R, *BB);
  forEachSurvivor<ICmpInst, ICmpInst>(
      Blocks, [&](auto &Compare) { formOverflowIntrinsic(R, Compare); });
  forEachSurvivor<CastInst, ZExtInst, SExtInst>(
      Blocks, [&](auto &Ext) { promoteExtension(R, Ext); });
  forEachSurvivor<CastInst, ZExtInst, SExtInst>(
      Blocks, [&](auto &Ext) { reuseExtension(R, Ext); });
}

} // namespace sink

PreservedAnalyses SinkPass::run(llvm::Function &F,
                                FunctionAnalysisManager &FAM) {
  if (F.hasOptNone())
    return PreservedAnalyses::all();
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  const TargetLowering *Target = Hooks.getLowering(F);
  if (!Target) {
    FA.getORE().emit([&] {
      return OptimizationRemarkMissed(PassName, "NoTarget", F.getSubprogram(),
                                      &F.front())
             << "nothing tried: the module names no registered target";
    });
    return PreservedAnalyses::all();
  }

  sink::SelectionCost Costs(FA, *Target);
  Budget Work(uint64_t(Options.Budget) * F.getInstructionCount());
  SearchContext SC(PassName, FA, Costs, Work, Options.Search);
  sink::Rewriter R(SC, *Target);
  sink::rewrite(R, F);
  return FA.getPreserved();
}

void SinkPass::printPipeline(raw_ostream &OS,
                             function_ref<StringRef(StringRef)> MapClassName) {
  PassInfoMixin::printPipeline(OS, MapClassName);
  OS << '<' << (Options.Search.AlwaysRevert ? "always-revert;" : "")
     << "budget=" << Options.Budget << '>';
}

} // namespace v1
} // namespace llvm::sandboxir
