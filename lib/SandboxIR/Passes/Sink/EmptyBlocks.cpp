//===- EmptyBlocks.cpp - Bypassing empty blocks ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Loop canonicalization and edge splitting leave blocks with only PHIs and a
// branch, each of which costs a jump.
//
//     br %c, %empty, %other                  br %c, %join, %other
//   empty:
//     br label %join                  =>
//   join:                                  join:
//     %v = phi [%x, %empty], ...             %v = phi [%x, %entry], ...
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// What \p PHI, in the successor of \p BB, receives from \p Pred by way of BB.
static Value *getValueThrough(PHINode &PHI, BasicBlock &BB, BasicBlock *Pred) {
  return PHI.getIncomingValueForBlock(&BB)->DoPHITranslation(&BB, Pred);
}

/// Whether the predecessors of \p BB can branch straight to \p Next.
static bool canBypass(BasicBlock &BB, BasicBlock &Next) {
  if (&BB == &Next || BB.hasAddressTaken() || pred_empty(&BB) ||
      BB.hasNPredecessorsOrMore(MaxEdges) ||
      Next.hasNPredecessorsOrMore(MaxEdges))
    return false;
  for (PHINode &PHI : BB.phis())
    for (const Use &U : PHI.uses())
      if (!isa<PHINode>(U.getUser()) || getUseBlock(U) != &BB)
        return false;

  SmallPtrSet<BasicBlock *, 8> Direct(pred_begin(&Next), pred_end(&Next));
  return all_of(predecessors(&BB), [&](BasicBlock *Pred) {
    if (isa<CallBrInst>(Pred->getTerminator()) || succ_size(Pred) >= MaxEdges)
      return false;
    // Two edges from one block cannot bring different values.
    return !Direct.contains(Pred) || all_of(Next.phis(), [&](auto &PHI) {
      return PHI.getIncomingValueForBlock(Pred) ==
             getValueThrough(PHI, BB, Pred);
    });
  });
}

static MDNode *getLoopID(const BasicBlock &BB) {
  return BB.getTerminator()->getMetadata(LLVMContext::MD_loop);
}

/// The loop metadata of \p BB without its source locations. With -g every loop
/// has an ID for those, which must not change a decision.
static SmallVector<Metadata *, 4> getLoopHints(const BasicBlock &BB) {
  SmallVector<Metadata *, 4> Hints;
  if (MDNode *LoopID = getLoopID(BB))
    for (Metadata *Operand : LoopID->operands())
      if (Operand != LoopID && !isa_and_nonnull<DILocation>(Operand))
        Hints.push_back(Operand);
  return Hints;
}

/// Whether the branch of \p Latch can carry the loop hints of \p BB as well as
/// its own. Comparing loop IDs would not do: with -g, inlining gives each latch
/// of a loop its own ID.
static bool canShareHints(BasicBlock &Latch, BasicBlock &BB) {
  SmallVector<Metadata *, 4> Hints = getLoopHints(BB);
  return Hints == getLoopHints(Latch) &&
         (Hints.empty() ||
          is_contained(successors(&Latch), BB.getSingleSuccessor()));
}

/// Copies \p R to the end of \p Pred, a predecessor of its block.
static void hoistRecord(Editor &Edit, DbgVariableRecord &R, BasicBlock &Pred) {
  DbgVariableRecord *Copy = R.clone();
  auto Translate = [&](Value *V) {
    return V->DoPHITranslation(R.getParent(), &Pred);
  };
  for (unsigned N = 0; N != range_size(R.location_ops()); ++N)
    Copy->replaceVariableLocationOp(N, Translate(R.getVariableLocationOp(N)));
  if (R.isDbgAssign() && R.getAddress())
    Copy->setAddress(Translate(R.getAddress()));
  Edit.insertDebugRecord(Copy, Pred.getTerminator()->getIterator());
}

static void killRecord(Editor &Edit, DbgVariableRecord &R) {
  SmallSetVector<Value *, 2> Named(R.location_ops().begin(),
                                   R.location_ops().end());
  for (Value *V : Named)
    Edit.replaceDebugLocationOp(R, V, PoisonValue::get(V->getType()));
  if (R.isDbgAssign() && R.getAddress())
    Edit.setDebugAddress(R, PoisonValue::get(R.getAddress()->getType()));
}

/// Finds a place for the debug records of \p BB, which is about to be bypassed.
static void saveRecords(Editor &Edit, BasicBlock &BB, BasicBlock &Next) {
  Instruction *Jump = BB.getTerminator();
  // Labels and declarations hold on every path, but a value only on this one.
  auto Values =
      make_filter_range(filterDbgVars(Jump->getDbgRecordRange()),
                        [](DbgVariableRecord &R) { return !R.isDbgDeclare(); });
  if (Next.getSinglePredecessor()) {
    for (PHINode &PHI : Next.phis())
      if (auto *Old = dyn_cast<PHINode>(PHI.getIncomingValue(0));
          Old && Old->getParent() == &BB)
        for (DbgVariableRecord *R : Edit.findDebugRecords(Old))
          if (is_contained(R->location_ops(), Old))
            Edit.replaceDebugLocationOp(*R, Old, &PHI);
  } else if (all_of(predecessors(&BB), [](BasicBlock *Pred) {
               return isa<BranchInst>(Pred->getTerminator()) &&
                      Pred->getSingleSuccessor();
             })) {
    for (DbgVariableRecord &R : make_early_inc_range(Values)) {
      for (BasicBlock *Pred : predecessors(&BB))
        hoistRecord(Edit, R, *Pred);
      Edit.eraseDebugRecord(R);
    }
  } else {
    // Every remaining block is also on other paths, so mark the variables
    // unknown.
    for (DbgVariableRecord &R : Values)
      killRecord(Edit, R);
  }
  Edit.moveDebugRecords(Jump->getIterator(), Next.getFirstInsertionPt());
}

static void bypass(Editor &Edit, BasicBlock &BB, BasicBlock &Next) {
  assert(BB.getSingleSuccessor() == &Next && !pred_empty(&BB) &&
         "not a block to bypass");
  SmallVector<BasicBlock *> Preds(predecessors(&BB));
  saveRecords(Edit, BB, Next);
  for (PHINode &PHI : Next.phis()) {
    for (BasicBlock *Pred : drop_begin(Preds))
      Edit.addIncoming(&PHI, getValueThrough(PHI, BB, Pred), Pred);
    unsigned Index = PHI.getBasicBlockIndex(&BB);
    Edit.setIncomingValue(&PHI, Index, getValueThrough(PHI, BB, Preds[0]));
    Edit.setIncomingBlock(&PHI, Index, Preds[0]);
  }
  for (BasicBlock *Pred : Preds) {
    Instruction *Branch = Pred->getTerminator();
    Edit.replaceSuccessorWith(Branch, &BB, &Next);
    if (!getLoopID(*Pred) || !getLoopHints(BB).empty())
      Edit.setMetadata(Branch, LLVMContext::MD_loop, getLoopID(BB));
  }
  Edit.eraseFromParent(&BB);
}

/// The price of the PHI copies that bypassing \p BB moves above a switch. The
/// edges of a jump table cannot be split again, so the copies run for every
/// case.
static int64_t priceCopies(Rewriter &R, BasicBlock &BB, BasicBlock &Next) {
  BasicBlock *Pred = BB.getUniquePredecessor();
  if (!Pred || !isa<SwitchInst>(Pred->getTerminator()))
    return 0;
  // If another edge of the switch is direct, those copies are there already.
  if (is_contained(predecessors(&Next), Pred))
    return 0;
  CostModel &Costs = R.SC.getCostModel();
  double MoreRuns =
      Costs.getBlockFrequency(*Pred) - Costs.getBlockFrequency(BB);
  return std::ceil(std::max(MoreRuns, 0.0) * CostModel::Unit *
                   static_cast<double>(range_size(Next.phis())));
}

/// If \p BB is a latch and is bypassed, its predecessors are added to \p
/// Latches.
static void tryBypass(Rewriter &R, BasicBlock &BB,
                      SmallPtrSetImpl<BasicBlock *> &Latches) {
  auto *Jump = dyn_cast<BranchInst>(&*BB.getFirstNonPHIIt());
  if (!Jump || Jump->isConditional() || !canBypass(BB, *Jump->getSuccessor(0)))
    return;
  BasicBlock &Next = *Jump->getSuccessor(0);
  SmallVector<BasicBlock *> NewLatches;
  if (Latches.contains(&BB) || !getLoopHints(BB).empty())
    append_range(NewLatches, predecessors(&BB));
  auto Bypass = [&] {
    for (BasicBlock *Pred : NewLatches)
      if (Latches.contains(Pred) && !canShareHints(*Pred, BB))
        return R.SC.giveUp("one branch cannot hold the metadata of two loops");
    R.SC.adjustCost(priceCopies(R, BB, Next));
    bypass(R.Edit, BB, Next);
    return true;
  };
  if (Search(R.SC, Jump).attemptAndApply("bypass empty block", Bypass))
    Latches.insert(NewLatches.begin(), NewLatches.end());
}

void bypassEmptyBlocks(Rewriter &R) {
  FunctionAnalyses &FA = R.SC.getAnalyses();
  // Keep preheaders, so that the register allocator can spill outside the loop.
  SmallPtrSet<BasicBlock *, 16> Preheaders;
  SmallPtrSet<BasicBlock *, 16> Latches;
  for (const Loop *L : FA.getLoopInfo().getLoopsInPreorder()) {
    Preheaders.insert(L->getLoopPreheader());
    for (BasicBlock *Pred : predecessors(L->getHeader()))
      if (L->contains(Pred))
        Latches.insert(Pred);
  }

  // A bypass erases only the block that it is given.
  for (BasicBlock &BB : make_early_inc_range(FA.getLLVMFunction()))
    if (!Preheaders.contains(&BB))
      tryBypass(R, BB, Latches);
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
