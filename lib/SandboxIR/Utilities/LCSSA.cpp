//===- LCSSA.cpp - Loop-closed SSA form -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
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
class LoopCloser {
public:
  LoopCloser(FunctionAnalyses &FA, SmallVectorImpl<PHINode *> *InsertedPHIs)
      : Ctx(FA.getContext()), DT(FA.getDomTree()), LI(FA.getLoopInfo()),
        InsertedPHIs(InsertedPHIs) {}

  bool run(ArrayRef<Instruction *> Insts);

private:
  /// The PHIs that carry one value out of its loop.
  struct ExitPHIs {
    SmallVector<PHINode *, 4> All, New;
  };

  void close(Instruction *I, const Loop &L);
  SmallVector<Use> findEscapingUses(Instruction *I, const Loop &L);
  ExitPHIs placeExitPHIs(Instruction *I, const Loop &L,
                         SmallVectorImpl<Use> &Escaping);
  ArrayRef<llvm::BasicBlock *> getExits(const Loop &L);
  void noteInserted(PHINode *Phi);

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

static bool escapes(const llvm::Use &U, const Loop &L) {
  llvm::BasicBlock *BB = getBlockOfUse(U);
  return BB && !L.contains(BB);
}

static std::string getClosedName(const Instruction *I) {
  return I->hasName() ? (I->getName() + ".lcssa").str() : "";
}

ArrayRef<llvm::BasicBlock *> LoopCloser::getExits(const Loop &L) {
  auto [It, IsNew] = Exits.try_emplace(&L);
  if (IsNew)
    L.getUniqueExitBlocks(It->second);
  return It->second;
}

SmallVector<Use> LoopCloser::findEscapingUses(Instruction *I, const Loop &L) {
  SmallVector<Use> Escaping;
  for (Use &U : make_early_inc_range(I->uses())) {
    if (!escapes(*U.getLLVM(), L))
      continue;
    Changed = true;
    if (DT.isReachableFromEntry(getBlockOfUse(*U.getLLVM())))
      Escaping.push_back(U);
    else
      U.set(Ctx.wrap(llvm::PoisonValue::get(I->getLLVM()->getType())));
  }
  return Escaping;
}

/// A PHI of \p Exit that already carries \p I out of \p L, and nothing else.
static PHINode *findExitPHI(Instruction *I, const Loop &L, BasicBlock *Exit) {
  for (PHINode &Phi : Exit->phis())
    if (all_of(Phi.getLLVM()->incoming_values(), [&](const llvm::Use &U) {
          return U == I->getLLVM() && !escapes(U, L);
        }))
      return &Phi;
  return nullptr;
}

LoopCloser::ExitPHIs LoopCloser::placeExitPHIs(Instruction *I, const Loop &L,
                                               SmallVectorImpl<Use> &Escaping) {
  ExitPHIs PHIs;
  for (llvm::BasicBlock *LLVMExit : getExits(L)) {
    if (!DT.dominates(I->getLLVM(), LLVMExit))
      continue;
    BasicBlock *Exit = Ctx.wrap(LLVMExit);
    PHINode *Phi = findExitPHI(I, L, Exit);
    if (!Phi) {
      Phi = PHINode::create(I->getType(), pred_size(Exit), Exit->begin(), Ctx,
                            getClosedName(I));
      Phi->setDebugLoc(I->getDebugLoc());
      for (BasicBlock *Pred : predecessors(Exit))
        Phi->addIncoming(I, Pred);
      // An exit that is shared has entries from outside the loop too.
      for (Use &U : Phi->operands())
        if (escapes(*U.getLLVM(), L))
          Escaping.push_back(U);
      PHIs.New.push_back(Phi);
    }
    PHIs.All.push_back(Phi);
  }
  return PHIs;
}

void LoopCloser::noteInserted(PHINode *Phi) {
  if (InsertedPHIs)
    InsertedPHIs->push_back(Phi);
}

void LoopCloser::close(Instruction *I, const Loop &L) {
  SmallVector<Use> Escaping = findEscapingUses(I, L);
  if (Escaping.empty())
    return;
  ExitPHIs PHIs = placeExitPHIs(I, L, Escaping);

  SSARepair Repair(I->getType(), I->getName());
  for (PHINode *Phi : PHIs.All)
    Repair.addDefinition(Phi->getParent(), Phi);
  for (Use U : Escaping) {
    // A sole exit dominates every use, which spares the walk back to it.
    if (PHIs.All.size() == 1)
      U.set(PHIs.All.front());
    else
      Repair.rewriteUse(U);
  }

  for (PHINode *Phi : PHIs.New) {
    if (Phi->use_empty()) {
      llvm::erase(PHIs.All, Phi);
      Phi->eraseFromParent();
    } else {
      noteInserted(Phi);
    }
  }
  for (PHINode *Phi : Repair.getInsertedPHIs())
    noteInserted(Phi);
  // A PHI may stand in another loop, which its own uses may leave.
  append_range(Worklist, PHIs.All);
  append_range(Worklist, Repair.getInsertedPHIs());

  redirectDebugUses(I, [&](Instruction *Site) -> Value * {
    for (PHINode *Phi : PHIs.All)
      if (DT.dominates(Phi->getLLVM(), Site->getLLVM()))
        return Phi;
    return I;
  });
}

bool LoopCloser::run(ArrayRef<Instruction *> Insts) {
  Worklist.assign(Insts.begin(), Insts.end());
  while (!Worklist.empty()) {
    Instruction *I = Worklist.pop_back_val();
    const Loop *L = LI.getLoopFor(I->getLLVM()->getParent());
    // No PHI can hold a token.
    if (L && !I->getLLVM()->getType()->isTokenTy())
      close(I, *L);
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
  return LoopCloser(FA, InsertedPHIs).run(Insts);
}

bool formLCSSA(FunctionAnalyses &FA, const Loop &L) {
  const LoopInfo &LI = FA.getLoopInfo();
  if (LI.getLoopFor(L.getHeader()) != &L)
    reportMisuse("formLCSSA was given a loop of an earlier state of the IR");

  SmallVector<Instruction *> Escaping;
  for (llvm::BasicBlock *BB : L.blocks()) {
    const Loop &Innermost = *LI.getLoopFor(BB);
    for (llvm::Instruction &I : *BB)
      if (any_of(I.uses(), [&](llvm::Use &U) { return escapes(U, Innermost); }))
        Escaping.push_back(FA.getContext().wrap(&I));
  }
  return formLCSSAForInstructions(FA, Escaping);
}

} // namespace v1
} // namespace llvm::sandboxir
