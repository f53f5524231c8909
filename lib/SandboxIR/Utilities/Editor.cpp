//===- Editor.cpp - Tracked edits of LLVM's own values --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Editor.h"
#include "sandboxir/DebugRecords.h"
#include "sandboxir/Function.h"
#include "sandboxir/PHINode.h"
#include "sandboxir/Utilities/CFG.h"
#include "sandboxir/Utilities/Expander.h"
#include "sandboxir/Utilities/Local.h"
#include "sandboxir/Utilities/LoopForms.h"
#include "sandboxir/Utilities/SSARepair.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace editing {

template <typename WrapperT> static auto *unwrapOrNull(WrapperT *V) {
  return V ? V->getLLVM() : nullptr;
}

template <typename WrapperT, typename ValueT>
static SmallVector<WrapperT *, 8> wrapAll(const Editor &Edit,
                                          ArrayRef<ValueT *> Values) {
  SmallVector<WrapperT *, 8> Wrappers;
  for (ValueT *V : Values)
    Wrappers.push_back(&Edit.as<WrapperT>(V));
  return Wrappers;
}

BBIterator Editor::wrap(BasicBlock::iterator It) const {
  if (!It.isValid() || !It.getNodeParent())
    detail::reportBadPosition(Ctx, BBIterator());
  return {It, wrap(It.getNodeParent())->getContext()};
}

void Editor::replaceUsesWithIf(Value *From, Value *To,
                               function_ref<bool(Use &)> ShouldReplace) {
  wrap(From)->replaceUsesWithIf(wrap(To), [&](const sandboxir::Use &U) {
    return ShouldReplace(*U.getLLVM());
  });
}

void Editor::erase(ArrayRef<Instruction *> Unused) {
  // One of Unused may be an operand of another, so none may be freed yet.
  if (!Ctx.getTracker().isTracking()) {
    Transaction T(Ctx);
    erase(Unused);
    T.accept();
    return;
  }
  SmallVector<Value *, 32> Operands;
  for (Instruction *I : Unused) {
    append_range(Operands, wrap(I)->getLLVM()->operand_values());
    eraseFromParent(I);
  }
  eraseIfDead(Operands);
}

bool Editor::eraseIfDead(ArrayRef<Value *> Values) {
  SmallVector<sandboxir::Value *, 32> Unused;
  for (Value *V : Values)
    if (auto *I = dyn_cast_or_null<Instruction>(V))
      if (!isErased(I) && I->use_empty())
        Unused.push_back(wrap(I));
  return recursivelyDeleteTriviallyDeadInstructions(Unused);
}

bool Editor::recursivelyDeleteDeadPHINode(PHINode *PHI) {
  return sandboxir::recursivelyDeleteDeadPHINode(&as<sandboxir::PHINode>(PHI));
}

bool Editor::deleteDeadPHIs(BasicBlock *BB) {
  return sandboxir::deleteDeadPHIs(wrap(BB));
}

void Editor::addIncoming(PHINode *PHI, Value *V, BasicBlock *BB) {
  as<sandboxir::PHINode>(PHI).addIncoming(wrap(V), wrap(BB));
}

void Editor::setIncomingValue(PHINode *PHI, unsigned Index, Value *V) {
  as<sandboxir::PHINode>(PHI).setIncomingValue(Index, wrap(V));
}

void Editor::setIncomingBlock(PHINode *PHI, unsigned Index, BasicBlock *BB) {
  as<sandboxir::PHINode>(PHI).setIncomingBlock(Index, wrap(BB));
}

Value *Editor::removeIncomingValue(PHINode *PHI, unsigned Index) {
  return unwrapOrNull(as<sandboxir::PHINode>(PHI).removeIncomingValue(Index));
}

BasicBlock *Editor::createBlock(const Twine &Name, Function *Parent,
                                BasicBlock *InsertBefore) {
  return sandboxir::BasicBlock::create(Ctx, Name, wrap(Parent),
                                       Ctx.wrap(InsertBefore))
      ->getLLVM();
}

BasicBlock *Editor::splitBlock(Instruction *First, const Twine &Name) {
  return sandboxir::splitBlock(wrap(First), Name)->getLLVM();
}

BasicBlock *Editor::splitEdge(BasicBlock *From, BasicBlock *To,
                              const Twine &Name) {
  return unwrapOrNull(sandboxir::splitEdge(wrap(From), wrap(To), Name));
}

BasicBlock *Editor::splitBlockPredecessors(BasicBlock *BB,
                                           ArrayRef<BasicBlock *> Preds,
                                           const Twine &Suffix) {
  return unwrapOrNull(sandboxir::splitBlockPredecessors(
      wrap(BB), wrapAll<sandboxir::BasicBlock>(*this, Preds), Suffix));
}

bool Editor::mergeBlockIntoPredecessor(BasicBlock *BB) {
  return sandboxir::mergeBlockIntoPredecessor(wrap(BB));
}

void Editor::removePredecessor(BasicBlock *BB, BasicBlock *Pred,
                               bool KeepOneInputPHIs) {
  sandboxir::removePredecessor(wrap(BB), wrap(Pred), KeepOneInputPHIs);
}

bool Editor::foldSingleEntryPHINodes(BasicBlock *BB) {
  return sandboxir::foldSingleEntryPHINodes(wrap(BB));
}

void Editor::deleteDeadBlocks(ArrayRef<BasicBlock *> Blocks,
                              bool KeepOneInputPHIs) {
  sandboxir::deleteDeadBlocks(wrapAll<sandboxir::BasicBlock>(*this, Blocks),
                              KeepOneInputPHIs);
}

bool Editor::eliminateUnreachableBlocks(Function &F, bool KeepOneInputPHIs) {
  return sandboxir::eliminateUnreachableBlocks(*wrap(&F), KeepOneInputPHIs);
}

BasicBlock *Editor::cloneBlock(BasicBlock *BB, CloneMap &Map,
                               const Twine &Suffix, BasicBlock *InsertBefore) {
  return sandboxir::cloneBlock(wrap(BB), Map, Suffix, Ctx.wrap(InsertBefore))
      ->getLLVM();
}

void Editor::remapInstruction(Instruction *I, const CloneMap &Map) {
  sandboxir::remapInstruction(wrap(I), Map);
}

SmallVector<BasicBlock *> Editor::cloneBlocks(ArrayRef<BasicBlock *> Blocks,
                                              CloneMap &Map,
                                              const Twine &Suffix,
                                              BasicBlock *InsertBefore) {
  SmallVector<BasicBlock *> Copies;
  for (sandboxir::BasicBlock *Copy :
       sandboxir::cloneBlocks(wrapAll<sandboxir::BasicBlock>(*this, Blocks),
                              Map, Suffix, Ctx.wrap(InsertBefore)))
    Copies.push_back(Copy->getLLVM());
  return Copies;
}

SmallVector<BasicBlock *> Editor::cloneBlocksInto(Function *Into,
                                                  ArrayRef<BasicBlock *> Blocks,
                                                  CloneMap &Map,
                                                  const Twine &Suffix,
                                                  BasicBlock *InsertBefore) {
  SmallVector<BasicBlock *> Copies;
  for (sandboxir::BasicBlock *Copy : sandboxir::cloneBlocksInto(
           wrap(Into), wrapAll<sandboxir::BasicBlock>(*this, Blocks), Map,
           Suffix, Ctx.wrap(InsertBefore)))
    Copies.push_back(Copy->getLLVM());
  return Copies;
}

BasicBlock *Editor::cloneLoop(const Loop &L, CloneMap &Map,
                              const Twine &Suffix) {
  return unwrapOrNull(sandboxir::cloneLoop(Ctx, L, Map, Suffix));
}

BasicBlock *Editor::getOrInsertPreheader(const Loop &L) {
  return unwrapOrNull(sandboxir::getOrInsertPreheader(Ctx, L));
}

BasicBlock *Editor::getOrInsertLatch(const Loop &L) {
  return unwrapOrNull(sandboxir::getOrInsertLatch(Ctx, L));
}

bool Editor::formDedicatedExits(const Loop &L) {
  return sandboxir::formDedicatedExits(Ctx, L);
}

bool Editor::simplifyLoops(FunctionAnalyses &FA) {
  return sandboxir::simplifyLoops(FA);
}

bool Editor::formLCSSA(FunctionAnalyses &FA, const Loop &L) {
  return sandboxir::formLCSSA(FA, L);
}

bool Editor::formLCSSAForInstructions(FunctionAnalyses &FA,
                                      ArrayRef<Instruction *> Insts) {
  return sandboxir::formLCSSAForInstructions(
      FA, wrapAll<sandboxir::Instruction>(*this, Insts));
}

void Editor::repairSSA(Instruction *Original, ArrayRef<Instruction *> Copies) {
  sandboxir::repairSSA(wrap(Original),
                       wrapAll<sandboxir::Instruction>(*this, Copies));
}

static void define(const Editor &Edit, SSARepair &Variable,
                   ArrayRef<Editor::Definition> Definitions) {
  for (auto [BB, V] : Definitions)
    Variable.addDefinition(&Edit.as<sandboxir::BasicBlock>(BB),
                           &Edit.as<sandboxir::Value>(V));
}

void Editor::rewriteUses(ArrayRef<Use *> Uses, ArrayRef<Definition> Definitions,
                         const Twine &Name) {
  if (is_contained(Uses, nullptr))
    reportMisuse("a null pointer was given for a use");
  if (Uses.empty())
    return;
  SSARepair Variable(wrap(Uses.front()->get())->getType(), Name);
  define(*this, Variable, Definitions);
  for (Use *U : Uses)
    Variable.rewriteUse(wrap(U->getUser())->getOperandUse(U->getOperandNo()));
}

void Editor::rewriteDebugUses(Instruction *Old,
                              ArrayRef<Definition> Definitions) {
  SSARepair Variable(wrap(Old)->getType());
  define(*this, Variable, Definitions);
  Variable.rewriteDebugUses(wrap(Old));
}

static Expander::LeafMap wrapLeaves(const Editor &Edit,
                                    const Editor::LeafMap &Leaves) {
  Expander::LeafMap Wrapped;
  for (auto [Leaf, V] : Leaves)
    Wrapped[Leaf] = &Edit.as<sandboxir::Value>(V);
  return Wrapped;
}

bool Editor::canExpand(const Expander &E, const SCEV *S,
                       const Instruction *Where,
                       const LeafMap &Substitutes) const {
  return E.canExpand(S, wrap(Where), wrapLeaves(*this, Substitutes));
}

Value *Editor::expand(Expander &E, const SCEV *S, Instruction *Where,
                      const LeafMap &Substitutes) {
  return unwrapOrNull(E.expand(S, wrap(Where), wrapLeaves(*this, Substitutes)));
}

Value *Editor::emitBinary(Expander &E, Instruction::BinaryOps Opcode,
                          Value *LHS, Value *RHS, Instruction *Where) {
  return E.emitBinary(Opcode, wrap(LHS), wrap(RHS), wrap(Where))->getLLVM();
}

Value *Editor::emitCast(Expander &E, Instruction::CastOps Opcode, Value *V,
                        Type *To, Instruction *Where) {
  return E.emitCast(Opcode, wrap(V), Ctx.getType(To), wrap(Where))->getLLVM();
}

Value *Editor::emitPtrAdd(Expander &E, Value *Pointer, Value *Bytes,
                          Instruction *Where) {
  return E.emitPtrAdd(wrap(Pointer), wrap(Bytes), wrap(Where))->getLLVM();
}

SmallSetVector<DbgVariableRecord *, 4>
Editor::findDebugRecords(const Value *V) const {
  return sandboxir::findDebugRecords(wrap(V));
}

void Editor::insertDebugRecord(DbgRecord *New, BasicBlock::iterator Where) {
  sandboxir::insertDebugRecord(New, wrap(Where));
}

void Editor::eraseDebugRecord(DbgRecord &R) {
  sandboxir::eraseDebugRecord(Ctx, R);
}

void Editor::moveDebugRecords(BasicBlock::iterator From,
                              BasicBlock::iterator To) {
  sandboxir::moveDebugRecords(wrap(From), wrap(To));
}

void Editor::setDebugLocation(DbgVariableRecord &R, Metadata *Location) {
  sandboxir::setDebugLocation(Ctx, R, Location);
}

void Editor::replaceDebugLocationOp(DbgVariableRecord &R, Value *Old,
                                    Value *New) {
  sandboxir::replaceDebugLocationOp(R, wrap(Old), wrap(New));
}

void Editor::setDebugExpression(DbgVariableRecord &R, DIExpression *Expr) {
  sandboxir::setDebugExpression(Ctx, R, Expr);
}

void Editor::setDebugAddress(DbgVariableRecord &R, Value *Address) {
  sandboxir::setDebugAddress(R, wrap(Address));
}

void Editor::salvageDebugInfo(Instruction *I) {
  sandboxir::salvageDebugInfo(*wrap(I));
}

} // namespace editing
} // namespace v1
} // namespace llvm::sandboxir
