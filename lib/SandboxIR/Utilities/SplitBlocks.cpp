//===- SplitBlocks.cpp - Splitting and merging blocks and edges -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// splitBlock() at %y, which mergeBlockIntoPredecessor() reverses:
//
//   bb: %x = ...              bb:       %x = ...
//       %y = ...       =>               br label %bb.split
//       ret i32 %y            bb.split: %y = ...
//                                       ret i32 %y
//
//===----------------------------------------------------------------------===//

#include "sandboxir/CFG.h"
#include "sandboxir/DebugRecords.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/ScalarConstants.h"
#include "sandboxir/Utilities/CFG.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::sandboxir {
inline namespace v1 {

static Instruction *getTerminatorOf(BasicBlock *BB, const char *Caller) {
  Instruction *Terminator = BB ? BB->getTerminator() : nullptr;
  if (!Terminator)
    reportMisuse(Twine(Caller) + ": the block is null or has no terminator");
  return Terminator;
}

static Instruction *createBranch(BasicBlock *To, InsertPosition Where,
                                 const DebugLoc &Loc) {
  return detail::emit<Instruction>(To->getContext(), Where,
                                   [&](IRBuilderBase &B) {
                                     B.SetCurrentDebugLocation(Loc);
                                     return B.CreateBr(To->getLLVM());
                                   });
}

/// Moves \p First and all after it to the end of \p To, with their records.
static void moveTail(Instruction *First, BasicBlock *To) {
  for (Instruction *I = First, *Next; I; I = Next) {
    Next = I->getNextNode();
    I->moveBeforePreserving(To);
  }
}

/// Whether \p I follows a call that must stay in one block with its `ret`.
static bool followsTerminatingCall(const llvm::Instruction &I) {
  const llvm::BasicBlock &BB = *I.getParent();
  const llvm::CallInst *Call = BB.getTerminatingMustTailCall();
  if (!Call)
    Call = BB.getTerminatingDeoptimizeCall();
  return Call && Call->comesBefore(&I);
}

BasicBlock *splitBlock(Instruction *First, const Twine &Name) {
  BasicBlock *Old = First ? First->getParent() : nullptr;
  getTerminatorOf(Old, "splitBlock");
  while (First && (isa<PHINode>(First) || First->isEHPad()))
    First = First->getNextNode();
  if (!First)
    reportMisuse(
        "splitBlock: a block that ends in catchswitch cannot be split");
  if (followsTerminatingCall(*First->getLLVM()))
    reportMisuse("splitBlock: a musttail or deoptimize call cannot be parted "
                 "from its ret: split before the call");

  std::string NewName = Name.str();
  if (NewName.empty())
    NewName = (Old->getName() + ".split").str();
  BasicBlock *New = BasicBlock::create(Old->getContext(), NewName,
                                       Old->getParent(), Old->getNextNode());
  // The branch takes over the debug records that precede First.
  createBranch(New, First, First->getDebugLoc());
  moveTail(First, New);
  New->replaceSuccessorsPhiUsesWith(Old, New);
  return New;
}

bool mergeBlockIntoPredecessor(BasicBlock *BB) {
  getTerminatorOf(BB, "mergeBlockIntoPredecessor");
  BasicBlock *Pred = BB->getUniquePredecessor();
  if (!Pred || Pred == BB || BB->hasAddressTaken() ||
      Pred->getUniqueSuccessor() != BB ||
      !isa<BranchInst, SwitchInst>(Pred->getTerminator()))
    return false;

  foldSingleEntryPHINodes(BB);
  BB->replaceSuccessorsPhiUsesWith(BB, Pred);
  moveDebugRecords(Pred->getTerminator(), BB->getFirstNonPHIIt());
  Pred->getTerminator()->eraseFromParent();
  moveTail(&BB->front(), Pred);
  if (!Pred->hasName())
    Pred->takeName(BB);
  BB->eraseFromParent();
  return true;
}

BasicBlock *splitEdge(BasicBlock *From, BasicBlock *To, const Twine &Name) {
  Instruction *Terminator = getTerminatorOf(From, "splitEdge");
  getTerminatorOf(To, "splitEdge");
  auto Successors = successors(From);
  unsigned Index = std::distance(Successors.begin(), find(Successors, To));
  if (Index == Terminator->getNumSuccessors())
    reportMisuse("splitEdge: there is no edge between the two blocks");
  if (isa<llvm::IndirectBrInst>(Terminator->getLLVM()) || To->isEHPad())
    return nullptr;
  if (isa<BranchInst>(Terminator) && Terminator->getNumSuccessors() == 1 &&
      !To->getSinglePredecessor())
    return splitBlock(Terminator, Name);

  bool HasSinglePred = To->getSinglePredecessor() != nullptr;
  std::string NewName = Name.str();
  if (NewName.empty())
    NewName =
        HasSinglePred
            ? (To->getName() + ".split").str()
            : (From->getName() + "." + To->getName() + "_crit_edge").str();
  BasicBlock *New =
      BasicBlock::create(From->getContext(), NewName, From->getParent(),
                         HasSinglePred ? To : From->getNextNode());
  Instruction &LocSource =
      HasSinglePred ? *To->getFirstNonPHIIt() : *Terminator;
  Instruction *Branch = createBranch(To, New, LocSource.getDebugLoc());
  // The edge may be a back edge, whose new block is then the latch.
  if (!HasSinglePred)
    Branch->copyMetadata(*Terminator, LLVMContext::MD_loop);
  Terminator->setSuccessor(Index, New);
  for (PHINode &PHI : To->phis())
    PHI.setIncomingBlock(PHI.getBasicBlockIndex(From), New);
  return New;
}

/// Replaces the entries of \p PHI for \p Preds with one for \p New.
static void mergeIncomingValues(PHINode &PHI,
                                const SmallPtrSetImpl<BasicBlock *> &Preds,
                                BasicBlock *New) {
  SmallVector<unsigned> Entries;
  for (unsigned Index = PHI.getNumIncomingValues(); Index-- != 0;)
    if (Preds.contains(PHI.getIncomingBlock(Index)))
      Entries.push_back(Index);
  auto GetValue = [&](unsigned Index) { return PHI.getIncomingValue(Index); };

  Context &Ctx = PHI.getContext();
  Value *Merged = nullptr;
  if (Entries.empty()) {
    Merged = PoisonValue::get(PHI.getType());
  } else if (all_equal(map_range(Entries, GetValue))) {
    Merged = GetValue(Entries.front());
  } else {
    Merged = detail::emit(Ctx, New->getTerminator(), [&](IRBuilderBase &B) {
      llvm::PHINode *Old = PHI.getLLVM();
      B.SetCurrentDebugLocation(DebugLoc());
      llvm::PHINode *Part =
          B.CreatePHI(Old->getType(), Entries.size(), Old->getName() + ".ph");
      for (unsigned Index : Entries)
        Part->addIncoming(Old->getIncomingValue(Index),
                          Old->getIncomingBlock(Index));
      return Part;
    });
  }
  for (unsigned Index : Entries)
    PHI.removeIncomingValue(Index);
  PHI.addIncoming(Merged, New);
}

BasicBlock *splitBlockPredecessors(BasicBlock *BB, ArrayRef<BasicBlock *> Preds,
                                   const Twine &Suffix) {
  getTerminatorOf(BB, "splitBlockPredecessors");
  for (BasicBlock *Pred : Preds) {
    Instruction *Terminator = getTerminatorOf(Pred, "splitBlockPredecessors");
    if (!is_contained(successors(Pred), BB))
      reportMisuse("splitBlockPredecessors: a block is not a predecessor");
    if (isa<llvm::IndirectBrInst>(Terminator->getLLVM()))
      return nullptr;
  }
  if (BB->isEHPad())
    return nullptr;

  BasicBlock *New = BasicBlock::create(BB->getContext(), BB->getName() + Suffix,
                                       BB->getParent(), BB);
  createBranch(BB, New, BB->getFirstNonPHIIt()->getDebugLoc());
  for (BasicBlock *Pred : Preds)
    Pred->getTerminator()->replaceSuccessorWith(BB, New);
  SmallPtrSet<BasicBlock *, 8> PredSet(Preds.begin(), Preds.end());
  for (PHINode &PHI : BB->phis())
    mergeIncomingValues(PHI, PredSet, New);
  return New;
}

} // namespace v1
} // namespace llvm::sandboxir
