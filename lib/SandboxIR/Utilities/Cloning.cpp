//===- Cloning.cpp - Tracked copies of blocks and loops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// cloneLoop() with the suffix ".c" adds the blocks on the right, and the second
// entry of the PHI in the exit block. The caller then branches to %ph.c.
//
//   ph:   br label %loop                ph.c:   br label %loop.c
//   loop: %x = ...                      loop.c: %x.c = ...
//         br i1 %c, %loop, %exit                br i1 %c.c, %loop.c, %exit
//   exit: %r = phi [%x, %loop], [%x.c, %loop.c]
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Cloning.h"
#include "DebugUses.h"
#include "sandboxir/CFG.h"
#include "sandboxir/Function.h"
#include "sandboxir/Instructions.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"

namespace llvm::sandboxir {
inline namespace v1 {

static std::string getCopyName(const Value *Original, const Twine &Suffix) {
  return Original->hasName() ? (Original->getName() + Suffix).str() : "";
}

/// The key for \p Scope in a CloneMap: the operand of its declaration.
static Value *wrapScope(Context &Ctx, Metadata *Scope) {
  LLVMContext &C = Ctx.getLLVMContext();
  return Ctx.wrap(MetadataAsValue::get(C, MDNode::get(C, Scope)));
}

/// A noalias scope holds for one execution of its declaration. A copy that kept
/// the scope would wrongly claim not to alias the original's accesses.
static void cloneScope(Context &Ctx, const NoAliasScopeDeclInst &Declaration,
                       CloneMap &Map, const Twine &Suffix) {
  auto *Old = cast<MDNode>(Declaration.getScopeList()->getOperand(0));
  AliasScopeNode Scope(Old);
  MDNode *New =
      MDBuilder(Ctx.getLLVMContext())
          .createAnonymousAliasScope(const_cast<MDNode *>(Scope.getDomain()),
                                     (Scope.getName() + Suffix).str());
  Value *Copy = wrapScope(Ctx, New);
  Map[wrapScope(Ctx, Old)] = Copy;
  // This key differs from the one above if the scope list is a distinct node.
  Map[Ctx.wrap(Declaration.getArgOperand(0))] = Copy;
}

static void remapScopes(Instruction &I, unsigned Kind, const CloneMap &Map) {
  MDNode *List = I.getMetadata(Kind);
  if (!List)
    return;
  SmallVector<Metadata *> Scopes(List->op_begin(), List->op_end());
  for (Metadata *&Scope : Scopes)
    if (Value *Copy = Map.lookup(wrapScope(I.getContext(), Scope)))
      Scope =
          cast<MDNode>(cast<MetadataAsValue>(Copy->getLLVM())->getMetadata())
              ->getOperand(0);
  if (!equal(Scopes, List->operands()))
    I.setMetadata(Kind, MDNode::get(List->getContext(), Scopes));
}

/// Leaves \p I, which came from another function, with a location of line 0.
static void disownDebugInfo(Instruction &I) {
  I.setMetadata(LLVMContext::MD_DIAssignID, nullptr);
  DISubprogram *Scope = I.getLLVM()->getFunction()->getSubprogram();
  I.setDebugLoc(Scope ? DILocation::get(Scope->getContext(), 0, 0, Scope)
                      : nullptr);
  MDNode *ID = I.getMetadata(LLVMContext::MD_loop);
  if (!ID)
    return;
  updateLoopMetadataDebugLocations(*I.getLLVM(), [](Metadata *MD) {
    return isa<DILocation>(MD) ? nullptr : MD;
  });
  // LLVM has set it, and the journal must.
  MDNode *Plain = I.getMetadata(LLVMContext::MD_loop);
  I.getLLVM()->setMetadata(LLVMContext::MD_loop, ID);
  I.setMetadata(LLVMContext::MD_loop, Plain);
}

static BasicBlock *copyBlock(Function *Into, BasicBlock *BB, CloneMap &Map,
                             const Twine &Suffix, BasicBlock *InsertBefore) {
  Context &Ctx = detail::getContextOf(BB);
  BasicBlock *New =
      BasicBlock::create(Ctx, getCopyName(BB, Suffix), Into, InsertBefore);
  Map[BB] = New;
  for (Instruction &I : *BB) {
    Instruction *Copy = I.clone();
    Copy->insertInto(New, New->end());
    if (I.hasName())
      Copy->setName(getCopyName(&I, Suffix));
    if (Into != BB->getParent())
      disownDebugInfo(*Copy);
    else
      for (const DbgRecord &R : I.getLLVM()->getDbgRecordRange())
        insertDebugRecord(R.clone(), Copy);
    Map[&I] = Copy;
    if (auto *Declaration = dyn_cast<NoAliasScopeDeclInst>(I.getLLVM()))
      cloneScope(Ctx, *Declaration, Map, Suffix);
  }
  return New;
}

BasicBlock *cloneBlock(BasicBlock *BB, CloneMap &Map, const Twine &Suffix,
                       BasicBlock *InsertBefore) {
  Function *Into = detail::getContextOf(BB).wrap(BB->getLLVM()->getParent());
  return copyBlock(Into, BB, Map, Suffix, InsertBefore);
}

static void remapRecord(Context &Ctx, DbgVariableRecord &R,
                        const CloneMap &Map) {
  SmallSetVector<llvm::Value *, 2> Operands;
  for (llvm::Value *V : R.location_ops())
    Operands.insert(V);
  for (llvm::Value *V : Operands)
    if (Value *Copy = Map.lookup(Ctx.wrap(V)))
      replaceDebugLocationOp(R, Ctx.wrap(V), Copy);
  if (R.isDbgAssign())
    if (Value *Copy = Map.lookup(Ctx.wrap(R.getAddress())))
      setDebugAddress(R, Copy);
}

void remapInstruction(Instruction *I, const CloneMap &Map) {
  Context &Ctx = detail::getContextOf(I);
  for (Use &U : I->operands())
    if (Value *Copy = Map.lookup(U.get()))
      U.set(Copy);
  if (auto *Phi = dyn_cast<PHINode>(I))
    for (unsigned N = 0, E = Phi->getNumIncomingValues(); N != E; ++N)
      if (Value *Copy = Map.lookup(Phi->getIncomingBlock(N)))
        Phi->setIncomingBlock(N, cast<BasicBlock>(Copy));
  remapScopes(*I, LLVMContext::MD_alias_scope, Map);
  remapScopes(*I, LLVMContext::MD_noalias, Map);
  for (DbgVariableRecord &R : filterDbgVars(I->getLLVM()->getDbgRecordRange()))
    remapRecord(Ctx, R, Map);
}

SmallVector<BasicBlock *> cloneBlocks(ArrayRef<BasicBlock *> Blocks,
                                      CloneMap &Map, const Twine &Suffix,
                                      BasicBlock *InsertBefore) {
  SmallVector<BasicBlock *> Copies;
  for (BasicBlock *BB : Blocks)
    Copies.push_back(cloneBlock(BB, Map, Suffix, InsertBefore));
  for (BasicBlock *Copy : Copies)
    for (Instruction &I : *Copy)
      remapInstruction(&I, Map);
  return Copies;
}

SmallVector<BasicBlock *> cloneBlocksInto(Function *Into,
                                          ArrayRef<BasicBlock *> Blocks,
                                          CloneMap &Map, const Twine &Suffix,
                                          BasicBlock *InsertBefore) {
  SmallVector<BasicBlock *> Copies;
  for (BasicBlock *BB : Blocks)
    Copies.push_back(copyBlock(Into, BB, Map, Suffix, InsertBefore));
  for (BasicBlock *Copy : Copies)
    for (Instruction &I : *Copy) {
      remapInstruction(&I, Map);
      for (llvm::Value *V : I.getLLVM()->operand_values())
        if (llvm::Function *Home = detail::findFunction(*V);
            Home && Home != Into->getLLVM())
          reportMisuse("cloneBlocksInto() found no entry in the map for '" +
                       V->getName() + "', a value of '" + Home->getName() +
                       "'");
    }
  return Copies;
}

/// Gives the PHIs of \p Exit an entry for each edge from the copy of \p L.
static void extendExitPHIs(BasicBlock *Exit, const Loop &L,
                           const CloneMap &Map) {
  for (PHINode &Phi : Exit->phis())
    for (unsigned N = 0, E = Phi.getNumIncomingValues(); N != E; ++N) {
      BasicBlock *From = Phi.getIncomingBlock(N);
      if (!L.contains(From->getLLVM()))
        continue;
      Value *V = Phi.getIncomingValue(N);
      Value *Copy = Map.lookup(V);
      Phi.addIncoming(Copy ? Copy : V, cast<BasicBlock>(Map.lookup(From)));
    }
}

/// Whether a token is live out of \p L. No PHI could merge it with its copy.
static bool hasLiveOutToken(const Loop &L) {
  for (const llvm::BasicBlock *BB : L.blocks())
    for (const llvm::Instruction &I : *BB)
      if (I.getType()->isTokenTy() && any_of(I.users(), [&](auto *U) {
            return !L.contains(cast<llvm::Instruction>(U));
          }))
        return true;
  return false;
}

BasicBlock *cloneLoop(Context &Ctx, const Loop &L, CloneMap &Map,
                      const Twine &Suffix) {
  BasicBlock *Preheader = Ctx.wrap(L.getLoopPreheader());
  if (!Preheader || !L.isSafeToClone() || hasLiveOutToken(L))
    return nullptr;

  BasicBlock *Before = Preheader->getNextNode();
  BasicBlock *NewPreheader = BasicBlock::create(
      Ctx, getCopyName(Preheader, Suffix), Preheader->getParent(), Before);
  Map[Preheader] = NewPreheader;
  SmallVector<BasicBlock *> Blocks;
  for (llvm::BasicBlock *BB : L.blocks())
    Blocks.push_back(Ctx.wrap(BB));

  // Once the copy exists, these values no longer dominate debug uses outside.
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB)
      redirectDebugUses(&I, [&](Instruction *Pos) {
        return L.contains(Pos->getLLVM()) ? &I : nullptr;
      });

  BasicBlock *NewHeader = cloneBlocks(Blocks, Map, Suffix, Before).front();
  // An unreachable block may branch into the loop, but not into its copy.
  for (BasicBlock *BB : Blocks)
    for (PHINode &Phi : BB->phis())
      cast<PHINode>(Map.lookup(&Phi))->removeIncomingValueIf([&](unsigned N) {
        BasicBlock *From = Phi.getIncomingBlock(N);
        return From != Preheader && !L.contains(From->getLLVM());
      });
  // If the old preheader is also an exit, the copy must exit to it too.
  for (BasicBlock *BB : Blocks)
    cast<BasicBlock>(Map.lookup(BB))
        ->getTerminator()
        ->replaceSuccessorWith(NewPreheader, Preheader);
  BranchInst::create(NewHeader, NewPreheader, Ctx)
      ->setDebugLoc(Preheader->getTerminator()->getDebugLoc());

  SmallVector<llvm::BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  for (llvm::BasicBlock *Exit : Exits)
    extendExitPHIs(Ctx.wrap(Exit), L, Map);
  return NewPreheader;
}

} // namespace v1
} // namespace llvm::sandboxir
