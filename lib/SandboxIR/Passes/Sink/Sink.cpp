//===- Sink.cpp - Preparing code for instruction selection ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The order of the rewrites lets each run once. Blocks merge first, so that
// nothing sinks into one that then goes. Users sink before their operands,
// which can then follow them.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Transforms/Sink.h"
#include "Rewrites.h"
#include "SelectionCost.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {

using namespace sink;

static constexpr const char *PassName = "sandbox-sink";

static void sinkIntoUsers(Rewriter &R, llvm::BasicBlock &BB) {
  for (llvm::Instruction &I : make_early_inc_range(reverse(BB))) {
    if (!isa<llvm::CastInst, llvm::CmpInst, llvm::BinaryOperator,
             llvm::GetElementPtrInst>(I))
      continue;
    for (auto *Sink :
         {sinkNoopCast, sinkCompare, sinkMask, sinkBitExtract, sinkAddress})
      if (I.getParent() == &BB && isUsedElsewhere(I))
        Sink(R, I);
  }
}

/// Visits the instructions of the classes \p Ts that are still there when their
/// turn comes.
template <typename BaseT, typename... Ts, typename VisitT>
static void forEachSurvivor(ArrayRef<llvm::BasicBlock *> PostOrder,
                            VisitT Visit) {
  SmallVector<WeakVH, 32> Handles;
  for (llvm::BasicBlock *BB : reverse(PostOrder))
    for (llvm::Instruction &I : *BB)
      if (isa<Ts...>(I))
        Handles.emplace_back(&I);
  for (llvm::Value *V : Handles)
    if (V)
      Visit(*cast<BaseT>(V));
}

static void rewrite(Rewriter &R, llvm::Function &F) {
  for (llvm::BasicBlock &BB : F)
    foldTrivialPHIs(R, BB);
  mergeBlocks(R);
  for (llvm::BasicBlock &BB : make_early_inc_range(F))
    copyReturn(R, BB);
  for (llvm::BasicBlock &BB : F)
    widenSwitch(R, BB);

  SmallVector<llvm::BasicBlock *> Blocks(post_order(&F));
  for (llvm::BasicBlock *BB : Blocks)
    unmergeGEPs(R, *BB);
  forEachSurvivor<llvm::PHINode, llvm::PHINode>(
      Blocks, [&](auto &PHI) { splitAddressPHI(R, PHI); });
  for (llvm::BasicBlock *BB : Blocks)
    sinkIntoUsers(R, *BB);
  forEachSurvivor<llvm::ICmpInst, llvm::ICmpInst>(
      Blocks, [&](auto &Compare) { formOverflowIntrinsic(R, Compare); });
  forEachSurvivor<llvm::CastInst, llvm::ZExtInst, llvm::SExtInst>(
      Blocks, [&](auto &Ext) { promoteExtension(R, Ext); });
  forEachSurvivor<llvm::CastInst, llvm::ZExtInst, llvm::SExtInst>(
      Blocks, [&](auto &Ext) { reuseExtension(R, Ext); });
}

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

  SelectionCost Costs(FA, *Target);
  Budget Work(uint64_t(Options.Budget) * F.getInstructionCount());
  SearchContext SC(PassName, FA, Costs, Work, Options.Search);
  Rewriter R(SC, *Target);
  rewrite(R, F);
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
