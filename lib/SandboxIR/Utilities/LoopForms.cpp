//===- LoopForms.cpp - Preheaders, latches and exits ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each form is reached by splitting the predecessors of one block. A preheader:
//
//   a:    br label %loop             a:    br label %loop.preheader
//   b:    br label %loop             b:    br label %loop.preheader
//   loop: %i = phi [0, %a],    =>    loop.preheader:
//           [1, %b], [%n, %loop]           %i.ph = phi [1, %b], [0, %a]
//                                          br label %loop
//                                    loop: %i = phi [%n, %loop],
//                                            [%i.ph, %loop.preheader]
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/LoopForms.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/CFG.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Utilities/CFG.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {

namespace {
/// The distinct predecessors of a block, inside and outside a loop.
struct LoopPreds {
  LoopPreds(BasicBlock *BB, const Loop &L) {
    for (BasicBlock *Pred : predecessors(BB))
      (L.contains(Pred->getLLVM()) ? Inside : Outside).insert(Pred);
  }

  SmallSetVector<BasicBlock *, 4> Inside, Outside;
};
} // namespace

BasicBlock *getOrInsertPreheader(Context &Ctx, const Loop &L) {
  if (llvm::BasicBlock *Existing = L.getLoopPreheader())
    return Ctx.wrap(Existing);
  BasicBlock *Header = Ctx.wrap(L.getHeader());
  return splitBlockPredecessors(
      Header, LoopPreds(Header, L).Outside.getArrayRef(), ".preheader");
}

BasicBlock *getOrInsertLatch(Context &Ctx, const Loop &L) {
  if (llvm::BasicBlock *Existing = L.getLoopLatch())
    return Ctx.wrap(Existing);
  BasicBlock *Header = Ctx.wrap(L.getHeader());
  LoopPreds Preds(Header, L);
  MDNode *LoopID = L.getLoopID();
  BasicBlock *Latch =
      splitBlockPredecessors(Header, Preds.Inside.getArrayRef(), ".backedge");
  if (!Latch)
    return nullptr;

  Latch->moveAfter(Preds.Inside.front());
  if (LoopID) {
    for (BasicBlock *Old : Preds.Inside)
      Old->getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
    Latch->getTerminator()->setMetadata(LLVMContext::MD_loop, LoopID);
  }
  return Latch;
}

/// The outermost loop that an edge from \p L to \p Exit leaves.
static const Loop *getOutermostExitedLoop(const Loop *L, BasicBlock *Exit) {
  assert(!L->contains(Exit->getLLVM()) && "not an exit block");
  while (L->getParentLoop() && !L->getParentLoop()->contains(Exit->getLLVM()))
    L = L->getParentLoop();
  return L;
}

/// Splitting adds a PHI only where the incoming values differ, but LCSSA form
/// needs one for each live-out value of \p Exited.
static void addLCSSAPHIs(BasicBlock *Dedicated, BasicBlock *Exit,
                         const Loop &Exited) {
  for (PHINode &Phi : Exit->phis()) {
    auto *Def = dyn_cast<Instruction>(Phi.getIncomingValueForBlock(Dedicated));
    if (!Def || !Exited.contains(Def->getLLVM()))
      continue;
    PHINode *Closed =
        PHINode::create(Def->getType(), pred_size(Dedicated),
                        Dedicated->begin(), Def->getContext(),
                        Def->hasName() ? Def->getName() + ".lcssa" : Twine());
    for (BasicBlock *Pred : predecessors(Dedicated))
      Closed->addIncoming(Def, Pred);
    Phi.setIncomingValueForBlock(Dedicated, Closed);
  }
}

/// Gives \p L dedicated exits, and calls \p OnSplit for each new block.
static bool
splitSharedExits(Context &Ctx, const Loop &L,
                 function_ref<void(BasicBlock *Dedicated, BasicBlock *Exit,
                                   const Loop &Exited)>
                     OnSplit) {
  SmallVector<llvm::BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  bool Changed = false;
  for (llvm::BasicBlock *LLVMExit : Exits) {
    BasicBlock *Exit = Ctx.wrap(LLVMExit);
    LoopPreds Preds(Exit, L);
    if (Preds.Outside.empty())
      continue;
    const Loop *Exited = getOutermostExitedLoop(&L, Exit);
    // An exit may be the back edge of an outer loop, which gets a new latch.
    const Loop *Outer = Exited->getParentLoop();
    MDNode *LoopID =
        Outer && Outer->getHeader() == LLVMExit ? Outer->getLoopID() : nullptr;
    if (BasicBlock *Dedicated = splitBlockPredecessors(
            Exit, Preds.Inside.getArrayRef(), ".loopexit")) {
      if (LoopID)
        Dedicated->getTerminator()->setMetadata(LLVMContext::MD_loop, LoopID);
      OnSplit(Dedicated, Exit, *Exited);
      Changed = true;
    }
  }
  return Changed;
}

bool formDedicatedExits(Context &Ctx, const Loop &L) {
  return splitSharedExits(Ctx, L, addLCSSAPHIs);
}

bool simplifyLoops(FunctionAnalyses &FA) {
  Context &Ctx = FA.getContext();
  // A private LoopInfo, updated here so that it is not recomputed for each
  // block.
  LoopInfo LI(FA.getDomTree());
  bool Changed = false;
  auto AddBlock = [&](BasicBlock *New, Loop *Parent) {
    Changed |= New != nullptr;
    if (New && Parent)
      Parent->addBasicBlockToLoop(New->getLLVM(), LI);
  };

  auto Loops = LI.getLoopsInPreorder();
  for (Loop *L : Loops) {
    if (!L->getLoopPreheader())
      AddBlock(getOrInsertPreheader(Ctx, *L), L->getParentLoop());
    if (!L->getLoopLatch())
      AddBlock(getOrInsertLatch(Ctx, *L), L);
  }
  // Exits come last, since a new latch may be a shared exit of an inner loop.
  for (Loop *L : reverse(Loops))
    splitSharedExits(Ctx, *L,
                     [&](BasicBlock *New, BasicBlock *, const Loop &Exited) {
                       AddBlock(New, Exited.getParentLoop());
                     });
  return Changed;
}

} // namespace v1
} // namespace llvm::sandboxir
