//===- LCSSA.cpp - Loop-closed SSA form -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   loop: %x = ...                 loop: %x = ...
//   exit: ret i32 %x        =>     exit: %x.lcssa = phi i32 [%x, %loop]
//                                        ret i32 %x.lcssa
//
//===----------------------------------------------------------------------===//

#include "DebugUses.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/CFG.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Utilities/LoopForms.h"
#include "sandboxir/Utilities/SSARepair.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {

namespace {
class LCSSABuilder {
public:
  LCSSABuilder(FunctionAnalyses &FA, SmallVectorImpl<PHINode *> *InsertedPHIs)
      : Ctx(FA.getContext()), DT(FA.getDomTree()), LI(FA.getLoopInfo()),
        InsertedPHIs(InsertedPHIs) {}

  bool run(ArrayRef<Instruction *> Insts);

private:
  /// The PHIs that carry one value out of its loop.
  struct ExitPHIs {
    SmallVector<PHINode *, 4> All, New;
  };

  void rewriteLiveOutUses(Instruction *I, const Loop &L);
  SmallVector<Use> findLiveOutUses(Instruction *I, const Loop &L);
  ExitPHIs placeExitPHIs(Instruction *I, const Loop &L,
                         SmallVectorImpl<Use> &LiveOut);
  ArrayRef<llvm::BasicBlock *> getExits(const Loop &L);

  Context &Ctx;
  const DominatorTree &DT;
  const LoopInfo &LI;
  SmallVectorImpl<PHINode *> *InsertedPHIs;
  DenseMap<const Loop *, SmallVector<llvm::BasicBlock *, 2>> Exits;
  SmallVector<Instruction *> Worklist;
  bool Changed = false;
};
} // namespace

/// A PHI uses its value at the end of the incoming block.
static llvm::BasicBlock *getBlockOfUse(const llvm::Use &U) {
  if (auto *Phi = dyn_cast<llvm::PHINode>(U.getUser()))
    return Phi->getIncomingBlock(U);
  return cast<llvm::Instruction>(U.getUser())->getParent();
}

static bool isOutside(const llvm::Use &U, const Loop &L) {
  llvm::BasicBlock *BB = getBlockOfUse(U);
  return BB && !L.contains(BB);
}

static std::string getLCSSAName(const Instruction *I) {
  return I->hasName() ? (I->getName() + ".lcssa").str() : "";
}

ArrayRef<llvm::BasicBlock *> LCSSABuilder::getExits(const Loop &L) {
  auto [It, IsNew] = Exits.try_emplace(&L);
  if (IsNew)
    L.getUniqueExitBlocks(It->second);
  return It->second;
}

SmallVector<Use> LCSSABuilder::findLiveOutUses(Instruction *I, const Loop &L) {
  SmallVector<Use> LiveOut;
  for (Use &U : make_early_inc_range(I->uses())) {
    if (!isOutside(*U.getLLVM(), L))
      continue;
    Changed = true;
    if (DT.isReachableFromEntry(getBlockOfUse(*U.getLLVM())))
      LiveOut.push_back(U);
    else
      U.set(PoisonValue::get(I->getType()));
  }
  return LiveOut;
}

/// An existing LCSSA PHI for \p I in \p Exit, or null.
static PHINode *findExitPHI(Instruction *I, const Loop &L, BasicBlock *Exit) {
  for (PHINode &Phi : Exit->phis())
    if (all_of(Phi.getLLVM()->incoming_values(), [&](const llvm::Use &U) {
          return U == I->getLLVM() && !isOutside(U, L);
        }))
      return &Phi;
  return nullptr;
}

LCSSABuilder::ExitPHIs
LCSSABuilder::placeExitPHIs(Instruction *I, const Loop &L,
                            SmallVectorImpl<Use> &LiveOut) {
  ExitPHIs PHIs;
  for (llvm::BasicBlock *LLVMExit : getExits(L)) {
    if (!DT.dominates(I->getLLVM(), LLVMExit))
      continue;
    BasicBlock *Exit = Ctx.wrap(LLVMExit);
    PHINode *Phi = findExitPHI(I, L, Exit);
    if (!Phi) {
      Phi = PHINode::create(I->getType(), pred_size(Exit), Exit->begin(), Ctx,
                            getLCSSAName(I));
      Phi->setDebugLoc(I->getDebugLoc());
      for (BasicBlock *Pred : predecessors(Exit))
        Phi->addIncoming(I, Pred);
      // An exit that is not dedicated also has entries from outside the loop.
      for (Use &U : Phi->operands())
        if (isOutside(*U.getLLVM(), L))
          LiveOut.push_back(U);
      PHIs.New.push_back(Phi);
    }
    PHIs.All.push_back(Phi);
  }
  return PHIs;
}

void LCSSABuilder::rewriteLiveOutUses(Instruction *I, const Loop &L) {
  SmallVector<Use> LiveOut = findLiveOutUses(I, L);
  if (LiveOut.empty())
    return;
  ExitPHIs PHIs = placeExitPHIs(I, L, LiveOut);

  SSARepair Repair(I->getType(), I->getName());
  for (PHINode *Phi : PHIs.All)
    Repair.addDefinition(Phi->getParent(), Phi);
  for (Use U : LiveOut) {
    // A single exit PHI dominates every use, so no SSA update is needed.
    if (PHIs.All.size() == 1)
      U.set(PHIs.All.front());
    else
      Repair.rewriteUse(U);
  }

  for (PHINode *Phi : PHIs.New) {
    if (Phi->use_empty()) {
      llvm::erase(PHIs.All, Phi);
      Phi->eraseFromParent();
    } else if (InsertedPHIs) {
      InsertedPHIs->push_back(Phi);
    }
  }
  if (InsertedPHIs)
    append_range(*InsertedPHIs, Repair.getInsertedPHIs());
  // A new PHI may be in another loop, and be live out of that one.
  append_range(Worklist, PHIs.All);
  append_range(Worklist, Repair.getInsertedPHIs());

  redirectDebugUses(I, [&](Instruction *Pos) -> Value * {
    for (PHINode *Phi : PHIs.All)
      if (DT.dominates(Phi->getLLVM(), Pos->getLLVM()))
        return Phi;
    return I;
  });
}

bool LCSSABuilder::run(ArrayRef<Instruction *> Insts) {
  Worklist.assign(Insts.begin(), Insts.end());
  while (!Worklist.empty()) {
    Instruction *I = Worklist.pop_back_val();
    const Loop *L = LI.getLoopFor(I->getLLVM()->getParent());
    // No PHI can hold a token.
    if (L && !I->getLLVM()->getType()->isTokenTy())
      rewriteLiveOutUses(I, *L);
  }
  return Changed;
}

bool formLCSSAForInstructions(FunctionAnalyses &FA,
                              ArrayRef<Instruction *> Insts,
                              SmallVectorImpl<PHINode *> *InsertedPHIs) {
  for (Instruction *I : Insts)
    if (!I || !I->getParent() ||
        I->getLLVM()->getFunction() != &FA.getLLVMFunction())
      reportMisuse("formLCSSAForInstructions: an instruction is null or not in "
                   "the function");
  return LCSSABuilder(FA, InsertedPHIs).run(Insts);
}

bool formLCSSA(FunctionAnalyses &FA, const Loop &L) {
  const LoopInfo &LI = FA.getLoopInfo();
  if (LI.getLoopFor(L.getHeader()) != &L)
    reportMisuse("formLCSSA was given a loop of an earlier state of the IR");

  SmallVector<Instruction *> LiveOut;
  for (llvm::BasicBlock *BB : L.blocks()) {
    const Loop &Innermost = *LI.getLoopFor(BB);
    for (llvm::Instruction &I : *BB)
      if (any_of(I.uses(),
                 [&](llvm::Use &U) { return isOutside(U, Innermost); }))
        LiveOut.push_back(FA.getContext().wrap(&I));
  }
  return formLCSSAForInstructions(FA, LiveOut);
}

} // namespace v1
} // namespace llvm::sandboxir
