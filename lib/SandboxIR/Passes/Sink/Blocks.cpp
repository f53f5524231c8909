//===- Blocks.cpp - Merging blocks that do next to nothing ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Loop forms and split edges leave blocks with only PHIs and a branch. Each
// costs a jump, and hides one block from the selection of another.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/DebugRecords.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Utilities/CFG.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

static bool isTrivial(const llvm::PHINode &PHI) {
  return PHI.getNumOperands() != 0 && PHI.getOperand(0) != &PHI &&
         all_equal(PHI.operand_values());
}

void foldTrivialPHIs(Rewriter &R, llvm::BasicBlock &BB) {
  if (none_of(BB.phis(), isTrivial))
    return;
  Search(R.SC, R.Ctx.wrap(&BB.front())).attemptAndApply("fold PHIs", [&] {
    // The users got the value from another block before, too.
    R.SC.setCost(count_if(BB.phis(), isTrivial) * CopyPrice *
                     R.SC.getCostModel().getBlockWeight(BB),
                 0);
    for (llvm::PHINode &PHI : make_early_inc_range(BB.phis()))
      if (isTrivial(PHI)) {
        R.Ctx.wrap(&PHI)->replaceAllUsesWith(R.Ctx.wrap(PHI.getOperand(0)));
        R.Ctx.wrap(&PHI)->eraseFromParent();
      }
    return true;
  });
}

/// What \p PHI, in the successor of \p BB, receives from \p Pred by way of BB.
static llvm::Value *getValueThrough(llvm::PHINode &PHI, llvm::BasicBlock &BB,
                                    llvm::BasicBlock *Pred) {
  return PHI.getIncomingValueForBlock(&BB)->DoPHITranslation(&BB, Pred);
}

/// Whether the predecessors of \p BB can branch straight to \p Next.
static bool canBypass(llvm::BasicBlock &BB, llvm::BasicBlock &Next) {
  if (&BB == &Next || BB.hasAddressTaken() || pred_empty(&BB) ||
      BB.hasNPredecessorsOrMore(MaxEdges) ||
      Next.hasNPredecessorsOrMore(MaxEdges))
    return false;
  for (llvm::PHINode &PHI : BB.phis())
    for (const llvm::Use &U : PHI.uses())
      if (!isa<llvm::PHINode>(U.getUser()) || getUseBlock(U) != &BB)
        return false;

  SmallPtrSet<llvm::BasicBlock *, 8> Direct(llvm::pred_begin(&Next),
                                            llvm::pred_end(&Next));
  return all_of(llvm::predecessors(&BB), [&](llvm::BasicBlock *Pred) {
    if (isa<llvm::CallBrInst>(Pred->getTerminator()) ||
        llvm::succ_size(Pred) >= MaxEdges)
      return false;
    // Two edges from one block cannot bring different values.
    return !Direct.contains(Pred) || all_of(Next.phis(), [&](auto &PHI) {
      return PHI.getIncomingValueForBlock(Pred) ==
             getValueThrough(PHI, BB, Pred);
    });
  });
}

static MDNode *getLoopID(const llvm::BasicBlock &BB) {
  return BB.getTerminator()->getMetadata(LLVMContext::MD_loop);
}

/// The loop metadata of \p BB without its source locations. With -g every loop
/// has an ID for those, which must not change a decision.
static SmallVector<Metadata *, 4> getLoopHints(const llvm::BasicBlock &BB) {
  SmallVector<Metadata *, 4> Hints;
  if (MDNode *LoopID = getLoopID(BB))
    for (Metadata *Operand : LoopID->operands())
      if (Operand != LoopID && !isa_and_nonnull<DILocation>(Operand))
        Hints.push_back(Operand);
  return Hints;
}

/// Whether the branch of \p Latch can stand for that of \p BB as well. The IDs
/// cannot tell: with -g, inlining gives each latch of a loop its own.
static bool canShareHints(llvm::BasicBlock &Latch, llvm::BasicBlock &BB) {
  SmallVector<Metadata *, 4> Hints = getLoopHints(BB);
  return Hints == getLoopHints(Latch) &&
         (Hints.empty() ||
          is_contained(llvm::successors(&Latch), BB.getSingleSuccessor()));
}

/// Copies \p R to the end of \p Pred, a predecessor of its block.
static void hoistRecord(Context &Ctx, DbgVariableRecord &R,
                        llvm::BasicBlock &Pred) {
  DbgVariableRecord *Copy = R.clone();
  auto Translate = [&](llvm::Value *V) {
    return V->DoPHITranslation(R.getParent(), &Pred);
  };
  for (unsigned N = 0; N != range_size(R.location_ops()); ++N)
    Copy->replaceVariableLocationOp(N, Translate(R.getVariableLocationOp(N)));
  if (R.isDbgAssign() && R.getAddress())
    Copy->setAddress(Translate(R.getAddress()));
  insertDebugRecord(Copy, Ctx.wrap(Pred.getTerminator()));
}

static void killRecord(Context &Ctx, DbgVariableRecord &R) {
  auto GetPoison = [&](llvm::Value *V) {
    return Ctx.wrap(llvm::PoisonValue::get(V->getType()));
  };
  SmallSetVector<llvm::Value *, 2> Named(R.location_ops().begin(),
                                         R.location_ops().end());
  for (llvm::Value *V : Named)
    replaceDebugLocationOp(R, Ctx.wrap(V), GetPoison(V));
  if (R.isDbgAssign() && R.getAddress())
    setDebugAddress(R, GetPoison(R.getAddress()));
}

/// Finds a place for the debug records of \p BB, which is about to be bypassed.
static void saveRecords(Context &Ctx, llvm::BasicBlock &BB,
                        llvm::BasicBlock &Next) {
  Instruction *Jump = Ctx.wrap(BB.getTerminator());
  // Labels and declarations hold on every path, but a value only on this one.
  auto Values =
      make_filter_range(filterDbgVars(Jump->getDbgRecordRange()),
                        [](DbgVariableRecord &R) { return !R.isDbgDeclare(); });
  if (Next.getSinglePredecessor()) {
    for (llvm::PHINode &PHI : Next.phis())
      if (auto *Old = dyn_cast<llvm::PHINode>(PHI.getIncomingValue(0));
          Old && Old->getParent() == &BB)
        for (DbgVariableRecord *R : findDebugRecords(Ctx.wrap(Old)))
          if (is_contained(R->location_ops(), Old))
            replaceDebugLocationOp(*R, Ctx.wrap(Old), Ctx.wrap(&PHI));
  } else if (all_of(llvm::predecessors(&BB), [](llvm::BasicBlock *Pred) {
               return isa<llvm::BranchInst>(Pred->getTerminator()) &&
                      Pred->getSingleSuccessor();
             })) {
    for (DbgVariableRecord &R : make_early_inc_range(Values)) {
      for (llvm::BasicBlock *Pred : llvm::predecessors(&BB))
        hoistRecord(Ctx, R, *Pred);
      eraseDebugRecord(Ctx, R);
    }
  } else {
    // No block is on this path alone. Unknown is better than a stale value.
    for (DbgVariableRecord &R : Values)
      killRecord(Ctx, R);
  }
  moveDebugRecords(Jump, Ctx.wrap(&Next)->getFirstInsertionPt());
}

static void bypass(Rewriter &R, llvm::BasicBlock &BB, llvm::BasicBlock &Next) {
  Context &Ctx = R.Ctx;
  SmallVector<llvm::BasicBlock *> Preds(llvm::predecessors(&BB));
  saveRecords(Ctx, BB, Next);
  for (llvm::PHINode &PHI : Next.phis()) {
    auto *Wrapper = cast<PHINode>(Ctx.wrap(&PHI));
    for (llvm::BasicBlock *Pred : drop_begin(Preds))
      Wrapper->addIncoming(Ctx.wrap(getValueThrough(PHI, BB, Pred)),
                           Ctx.wrap(Pred));
    unsigned Index = PHI.getBasicBlockIndex(&BB);
    Wrapper->setIncomingValue(Index,
                              Ctx.wrap(getValueThrough(PHI, BB, Preds[0])));
    Wrapper->setIncomingBlock(Index, Ctx.wrap(Preds[0]));
  }
  for (llvm::BasicBlock *Pred : Preds) {
    Instruction *Branch = Ctx.wrap(Pred->getTerminator());
    Branch->replaceSuccessorWith(Ctx.wrap(&BB), Ctx.wrap(&Next));
    if (!getLoopID(*Pred) || !getLoopHints(BB).empty())
      Branch->setMetadata(LLVMContext::MD_loop, getLoopID(BB));
  }
  Ctx.wrap(&BB)->eraseFromParent();
}

/// An edge of a jump table cannot be split again, so the copies for the PHIs of
/// \p Next would run whichever way the switch goes.
static int64_t priceCopies(Rewriter &R, llvm::BasicBlock &BB,
                           llvm::BasicBlock &Next) {
  llvm::BasicBlock *Pred = BB.getUniquePredecessor();
  if (!Pred || !isa<llvm::SwitchInst>(Pred->getTerminator()))
    return 0;
  // If another edge of the switch is direct, those copies are there already.
  if (is_contained(llvm::predecessors(&Next), Pred))
    return 0;
  CostModel &Costs = R.SC.getCostModel();
  return static_cast<int64_t>(range_size(Next.phis())) * InstructionPrice *
         (Costs.getBlockWeight(*Pred) - Costs.getBlockWeight(BB));
}

static bool tryMergeIntoPredecessor(Rewriter &R, llvm::BasicBlock &BB) {
  llvm::BasicBlock *Pred = BB.getSinglePredecessor();
  if (!Pred || Pred == &BB || BB.hasAddressTaken() ||
      !Pred->getSingleSuccessor() ||
      !isa<llvm::BranchInst>(Pred->getTerminator()))
    return false;
  // Every instruction runs as often as before, and one jump goes.
  int64_t Jump = InstructionPrice * R.SC.getCostModel().getBlockWeight(*Pred);
  return Search(R.SC, R.Ctx.wrap(Pred->getTerminator()))
      .attemptAndApply("merge into predecessor", [&] {
        R.SC.setCost(Jump, 0);
        return mergeBlockIntoPredecessor(R.Ctx.wrap(&BB));
      });
}

/// The predecessors of a bypassed latch join \p Latches.
static void tryBypass(Rewriter &R, llvm::BasicBlock &BB,
                      SmallPtrSetImpl<llvm::BasicBlock *> &Latches) {
  auto *Jump = dyn_cast<llvm::BranchInst>(&*BB.getFirstNonPHIIt());
  if (!Jump || Jump->isConditional() || !canBypass(BB, *Jump->getSuccessor(0)))
    return;
  llvm::BasicBlock &Next = *Jump->getSuccessor(0);
  SmallVector<llvm::BasicBlock *> NewLatches;
  if (Latches.contains(&BB) || !getLoopHints(BB).empty())
    append_range(NewLatches, llvm::predecessors(&BB));
  auto Bypass = [&] {
    for (llvm::BasicBlock *Pred : NewLatches)
      if (Latches.contains(Pred) && !canShareHints(*Pred, BB))
        return R.SC.giveUp("one branch cannot hold the metadata of two loops");
    R.SC.adjustCost(priceCopies(R, BB, Next));
    bypass(R, BB, Next);
    return true;
  };
  if (Search(R.SC, R.Ctx.wrap(Jump))
          .attemptAndApply("bypass empty block", Bypass))
    Latches.insert(NewLatches.begin(), NewLatches.end());
}

void mergeBlocks(Rewriter &R) {
  FunctionAnalyses &FA = R.SC.getAnalyses();
  // The register allocator spills in a preheader what it would else spill in
  // the loop.
  SmallPtrSet<llvm::BasicBlock *, 16> Preheaders;
  SmallPtrSet<llvm::BasicBlock *, 16> Latches;
  for (const Loop *L : FA.getLoopInfo().getLoopsInPreorder()) {
    Preheaders.insert(L->getLoopPreheader());
    for (llvm::BasicBlock *Pred : llvm::predecessors(L->getHeader()))
      if (L->contains(Pred))
        Latches.insert(Pred);
  }

  // Each rewrite erases just the block that it is given.
  for (llvm::BasicBlock &BB : make_early_inc_range(FA.getLLVMFunction()))
    if (!Preheaders.contains(&BB))
      tryBypass(R, BB, Latches);
  for (llvm::BasicBlock &BB : make_early_inc_range(FA.getLLVMFunction()))
    tryMergeIntoPredecessor(R, BB);
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
