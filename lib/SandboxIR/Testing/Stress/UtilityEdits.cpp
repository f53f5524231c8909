//===- UtilityEdits.cpp - Random uses of the utilities --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each of these keeps the function valid, though not its meaning.
//
//===----------------------------------------------------------------------===//

#include "SandboxSide.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Utilities/CFG.h"
#include "sandboxir/Utilities/Cloning.h"
#include "sandboxir/Utilities/Expander.h"
#include "sandboxir/Utilities/Local.h"
#include "sandboxir/Utilities/LoopForms.h"
#include "sandboxir/Utilities/SSARepair.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

using SideT = SandboxSide;

/// Whether any instruction may be put in front of \p I.
static bool isOrdinary(llvm::Instruction *I) {
  return !isa<llvm::PHINode>(I) && !I->isEHPad() &&
         !I->getParent()->getTerminatingMustTailCall() &&
         !I->getParent()->getTerminatingDeoptimizeCall();
}

static bool isPure(llvm::Instruction *I) {
  return isa<llvm::BinaryOperator, llvm::CmpInst>(I);
}

/// Some allocas and their users must stay in the entry block.
static bool isDivisible(llvm::BasicBlock *BB) {
  return none_of(*BB,
                 [](llvm::Instruction &I) { return isa<llvm::AllocaInst>(I); });
}

static void addBlockUtilities(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT_IN(inst, "splitBlock", 2, Instruction,
                    isOrdinary(X) && isDivisible(X->getParent()),
                    splitBlock(S(X), P.name()));
  SANDBOXIR_EDIT("mergeBlockIntoPredecessor", 3,
                 { return mergeBlockIntoPredecessor(S(P.block())); });
  SANDBOXIR_EDIT("splitEdge", 2, {
    llvm::BasicBlock *From = P.block();
    unsigned Count = succ_size(From);
    return Count &&
           splitEdge(S(From),
                     S(From->getTerminator()->getSuccessor(P.below(Count))),
                     P.name());
  });
  SANDBOXIR_EDIT("splitBlockPredecessors", 2, {
    llvm::BasicBlock *BB = P.block();
    SmallVector<BasicBlock *> Preds;
    for (llvm::BasicBlock *Pred : llvm::predecessors(BB))
      if (P.coin() && !is_contained(Preds, S(Pred)))
        Preds.push_back(S(Pred));
    return !Preds.empty() && splitBlockPredecessors(S(BB), Preds, ".side");
  });
  SANDBOXIR_EDIT_IN(
      inst, "removePredecessor", 2, BranchInst, X->isConditional(), {
        unsigned Kept = P.below(2);
        removePredecessor(S(X->getSuccessor(1 - Kept)), S(X->getParent()),
                          /*KeepOneInputPHIs=*/P.coin());
        BranchInst::create(S(X->getSuccessor(Kept)), S(X), S.Ctx);
        S(X)->eraseFromParent();
        eliminateUnreachableBlocks(*S(&P.F));
      });
  SANDBOXIR_EDIT("foldSingleEntryPHINodes", 1, {
    llvm::BasicBlock *BB = P.block();
    return BB->getSinglePredecessor() && foldSingleEntryPHINodes(S(BB));
  });
}

static void addValueUtilities(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT_IN(inst, "salvageDebugInfo", 1, Instruction,
                    X->isUsedByMetadata(), salvageDebugInfo(*S(X)));
  SANDBOXIR_EDIT_IN(inst, "recursivelyDeleteTriviallyDeadInstructions", 2,
                    Instruction, isPure(X), {
                      S(X)->replaceUsesWithIf(
                          S(llvm::PoisonValue::get(X->getType())),
                          [](const Use &) { return true; });
                      recursivelyDeleteTriviallyDeadInstructions(S(X));
                    });
  SANDBOXIR_EDIT("deleteDeadPHIs", 1, { return deleteDeadPHIs(S(P.block())); });
  SANDBOXIR_EDIT_IN(inst, "repairSSA", 2, Instruction, isPure(X), {
    DominatorTree &DT = S.Analyses->getDomTree();
    llvm::BasicBlock *Below = P.block([&](llvm::BasicBlock *BB) {
      return DT.isReachableFromEntry(BB) &&
             DT.properlyDominates(X->getParent(), BB) &&
             isOrdinary(BB->getTerminator());
    });
    if (!Below || !DT.isReachableFromEntry(X->getParent()))
      return false;
    Instruction *Copy = S(X)->clone();
    Copy->insertBefore(S(Below->getTerminator()));
    repairSSA(S(X), {Copy});
  });
  SANDBOXIR_EDIT_IN(
      inst, "Expander::expand", 3, Instruction,
      X->getType()->isIntOrPtrTy() && !X->isTerminator(), {
        llvm::Instruction *Where = X->getParent()->getTerminator();
        if (!isOrdinary(Where) ||
            !S.Analyses->getDomTree().isReachableFromEntry(X->getParent()))
          return false;
        ScalarEvolution &SE = S.Analyses->getSE();
        const SCEV *Sum = SE.getAddExpr(
            SE.getSCEV(X), SE.getOne(SE.getEffectiveSCEVType(X->getType())));
        if (!Expander(*S.Analyses, SE).expand(Sum, S(Where)))
          return false;
      });
}

static bool cloneAndDrop(SideT &S, const Loop &L) {
  constexpr unsigned MaxBlocks = 16;
  CloneMap Map;
  BasicBlock *Entry = L.getNumBlocks() <= MaxBlocks
                          ? cloneLoop(S.Ctx, L, Map, ".copy")
                          : nullptr;
  return Entry && eliminateUnreachableBlocks(*Entry->getParent());
}

static void addLoopUtilities(EditList<SideT> &Edits) {
#define SANDBOXIR_LOOP_EDIT(NAME, RESULT)                                      \
  SANDBOXIR_EDIT(NAME, 1, {                                                    \
    const Loop *L = S.Analyses->getLoopInfo().getLoopFor(P.block());           \
    return L && (RESULT);                                                      \
  })
  SANDBOXIR_LOOP_EDIT("getOrInsertPreheader",
                      !L->getLoopPreheader() &&
                          getOrInsertPreheader(S.Ctx, *L));
  SANDBOXIR_LOOP_EDIT("getOrInsertLatch",
                      !L->getLoopLatch() && getOrInsertLatch(S.Ctx, *L));
  SANDBOXIR_LOOP_EDIT("formDedicatedExits", formDedicatedExits(S.Ctx, *L));
  SANDBOXIR_LOOP_EDIT("formLCSSA", formLCSSA(*S.Analyses, *L));
  SANDBOXIR_LOOP_EDIT("simplifyLoops", simplifyLoops(*S.Analyses));
  SANDBOXIR_LOOP_EDIT("cloneLoop", cloneAndDrop(S, *L));
#undef SANDBOXIR_LOOP_EDIT
}

EditList<SandboxSide> getUtilityEdits() {
  EditList<SideT> Edits;
  addBlockUtilities(Edits);
  addValueUtilities(Edits);
  addLoopUtilities(Edits);
  addLLVMEdits(Edits);
  addGlobalUtilities(Edits);
  return Edits;
}

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir
