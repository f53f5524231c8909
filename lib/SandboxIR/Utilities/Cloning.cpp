//===- Cloning.cpp - Tracked copies of blocks and loops -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Cloning.h"
#include "DebugUses.h"
#include "sandboxir/CFG.h"
#include "sandboxir/Function.h"
#include "sandboxir/Instructions.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"

namespace llvm::sandboxir {
inline namespace v1 {

static std::string getCopyName(const Value *Original, const Twine &Suffix) {
  return Original->hasName() ? (Original->getName() + Suffix).str() : "";
}

/// What stands for \p Scope in a CloneMap: the operand that would declare it.
static Value *wrapScope(Context &Ctx, Metadata *Scope) {
  LLVMContext &C = Ctx.getLLVMContext();
  return Ctx.wrap(MetadataAsValue::get(C, MDNode::get(C, Scope)));
}

/// A scope's promise holds for one execution of its declaration. If a copy kept
/// the scope, it would promise the same between the copy and the original.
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
  // This is another value if the list of one scope is a distinct node.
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

BasicBlock *cloneBlock(BasicBlock *BB, CloneMap &Map, const Twine &Suffix,
                       BasicBlock *InsertBefore) {
  if (!BB || !BB->getParent())
    reportMisuse("cloneBlock: the block is null or in no function");
  BasicBlock *New = BasicBlock::create(
      BB->getContext(), getCopyName(BB, Suffix), BB->getParent(), InsertBefore);
  Map[BB] = New;
  for (Instruction &I : *BB) {
    Instruction *Copy = I.clone();
    Copy->insertInto(New, New->end());
    if (I.hasName())
      Copy->setName(getCopyName(&I, Suffix));
    for (const DbgRecord &R : I.getLLVM()->getDbgRecordRange())
      insertDebugRecord(R.clone(), Copy);
    Map[&I] = Copy;
    if (auto *Declaration = dyn_cast<NoAliasScopeDeclInst>(I.getLLVM()))
      cloneScope(BB->getContext(), *Declaration, Map, Suffix);
  }
  return New;
}

static void remapRecord(Context &Ctx, DbgVariableRecord &R,
                        const CloneMap &Map) {
  SmallSetVector<llvm::Value *, 2> Named;
  for (llvm::Value *V : R.location_ops())
    Named.insert(V);
  for (llvm::Value *V : Named)
    if (Value *Copy = Map.lookup(Ctx.wrap(V)))
      replaceDebugLocationOp(R, Ctx.wrap(V), Copy);
  if (R.isDbgAssign())
    if (Value *Copy = Map.lookup(Ctx.wrap(R.getAddress())))
      setDebugAddress(R, Copy);
}

void remapInstruction(Instruction *I, const CloneMap &Map) {
  if (!I)
    reportMisuse("remapInstruction: the instruction is null");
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
    remapRecord(I->getContext(), R, Map);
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

/// No PHI could join such a token with its copy.
static bool hasEscapingToken(const Loop &L) {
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
  if (!Preheader || !L.isSafeToClone() || hasEscapingToken(L))
    return nullptr;

  BasicBlock *Before = Preheader->getNextNode();
  BasicBlock *NewPreheader = BasicBlock::create(
      Ctx, getCopyName(Preheader, Suffix), Preheader->getParent(), Before);
  Map[Preheader] = NewPreheader;
  SmallVector<BasicBlock *> Blocks;
  for (llvm::BasicBlock *BB : L.blocks())
    Blocks.push_back(Ctx.wrap(BB));

  // After the exits, a value of the loop is no longer known on every path.
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB)
      redirectDebugUses(&I, [&](Instruction *Site) {
        return L.contains(Site->getLLVM()) ? &I : nullptr;
      });

  BasicBlock *NewHeader = cloneBlocks(Blocks, Map, Suffix, Before).front();
  // An unreachable block may branch into the loop, but not into its copy.
  for (BasicBlock *BB : Blocks)
    for (PHINode &Phi : BB->phis())
      cast<PHINode>(Map.lookup(&Phi))->removeIncomingValueIf([&](unsigned N) {
        BasicBlock *From = Phi.getIncomingBlock(N);
        return From != Preheader && !L.contains(From->getLLVM());
      });
  // The old preheader may be an exit too, and stays that.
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
