//===- LoopForms.cpp - Preheaders, latches and exits ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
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
/// The distinct predecessors of a block, by the side of a loop they are on.
struct Sides {
  Sides(BasicBlock *BB, const Loop &L) {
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
  return splitBlockPredecessors(Header, Sides(Header, L).Outside.getArrayRef(),
                                ".preheader");
}

BasicBlock *getOrInsertLatch(Context &Ctx, const Loop &L) {
  if (llvm::BasicBlock *Existing = L.getLoopLatch())
    return Ctx.wrap(Existing);
  BasicBlock *Header = Ctx.wrap(L.getHeader());
  Sides Preds(Header, L);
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

/// The outermost of \p L and the loops around it that \p Exit is outside of.
static const Loop *getOutermostLeft(const Loop *L, BasicBlock *Exit) {
  while (L->getParentLoop() && !L->getParentLoop()->contains(Exit->getLLVM()))
    L = L->getParentLoop();
  return L;
}

/// Splitting makes a PHI only where values differ, but a value that leaves
/// \p Left needs one in any case.
static void closeLoopValues(BasicBlock *Dedicated, BasicBlock *Exit,
                            const Loop &Left) {
  for (PHINode &Phi : Exit->phis()) {
    auto *Def = dyn_cast<Instruction>(Phi.getIncomingValueForBlock(Dedicated));
    if (!Def || !Left.contains(Def->getLLVM()))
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

/// Tells \p Made of each new block, and of the outermost loop that it leaves.
static bool
splitSharedExits(Context &Ctx, const Loop &L,
                 function_ref<void(BasicBlock *Dedicated, BasicBlock *Exit,
                                   const Loop &Left)>
                     Made) {
  SmallVector<llvm::BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  bool Changed = false;
  for (llvm::BasicBlock *LLVMExit : Exits) {
    BasicBlock *Exit = Ctx.wrap(LLVMExit);
    Sides Preds(Exit, L);
    if (Preds.Outside.empty())
      continue;
    const Loop *Left = getOutermostLeft(&L, Exit);
    // An exit may be the back edge of an outer loop, which gets a new latch.
    const Loop *Outer = Left->getParentLoop();
    MDNode *LoopID =
        Outer && Outer->getHeader() == LLVMExit ? Outer->getLoopID() : nullptr;
    if (BasicBlock *Dedicated = splitBlockPredecessors(
            Exit, Preds.Inside.getArrayRef(), ".loopexit")) {
      if (LoopID)
        Dedicated->getTerminator()->setMetadata(LLVMContext::MD_loop, LoopID);
      Made(Dedicated, Exit, *Left);
      Changed = true;
    }
  }
  return Changed;
}

bool formDedicatedExits(Context &Ctx, const Loop &L) {
  return splitSharedExits(Ctx, L, closeLoopValues);
}

bool simplifyLoops(FunctionAnalyses &FA) {
  Context &Ctx = FA.getContext();
  // A private copy, which is cheap to keep true as blocks are added.
  LoopInfo LI(FA.getDomTree());
  bool Changed = false;
  auto AddBlock = [&](BasicBlock *New, Loop *Around) {
    Changed |= New != nullptr;
    if (New && Around)
      Around->addBasicBlockToLoop(New->getLLVM(), LI);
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
                     [&](BasicBlock *New, BasicBlock *, const Loop &Left) {
                       AddBlock(New, Left.getParentLoop());
                     });
  return Changed;
}

} // namespace v1
} // namespace llvm::sandboxir
