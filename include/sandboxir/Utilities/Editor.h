//===- Editor.h - Tracked edits of LLVM's own values ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A pass reads LLVM's own values, with LLVM's analyses and matchers, and makes
// every edit through an Editor, so that it can be reverted:
//
//   Editor Edit = SC.getEditor();
//   Value *Shift = Edit.emitBefore(Mul)->CreateShl(Mul->getOperand(0), 3);
//   Edit.takeName(Shift, Mul);
//   Edit.replaceAllUses(Mul, Shift);
//   Edit.erase(Mul);
//
// Where LLVM has `X->method(Y)`, write `Edit.method(X, Y)`. Each call has the
// rules and errors of the wrapper's method, or of the utility, of that name.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_EDITOR_H
#define SANDBOXIR_UTILITIES_EDITOR_H

#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Utilities/Cloning.h"
#include "sandboxir/detail/LLVMNames.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class SCEV;
class SCEVUnknown;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Expander;
class FunctionAnalyses;

namespace editing {
SANDBOXIR_USE_LLVM_NAMES;

/// Makes tracked edits, given LLVM's values. It has no state of its own, so it
/// is cheap to make and to copy. A null argument, an erased one, or one from
/// another LLVMContext is an error, except where a comment allows it.
class Editor {
public:
  /// Hands the edits to \p Ctx.
  explicit Editor(Context &Ctx) : Ctx(Ctx) {}

  /// The sandbox that tracks the edits.
  Context &getContext() const { return Ctx; }

  /// The wrapper of \p V, which must be a \p WrapperT, for a setter that has no
  /// method here: `Edit.as<sandboxir::LoadInst>(Load).setVolatile(true)`.
  template <typename WrapperT> WrapperT &as(const Value *V) const {
    auto *Wrapper = dyn_cast<WrapperT>(wrap(V));
    if (!Wrapper)
      reportMisuse("Editor::as() was given a value of another class");
    return *Wrapper;
  }

  /// \name New instructions
  /// These lend out LLVM's IRBuilder. LLVM's own calls may finish what it emits
  /// until the next edit; see IRBuilderScope.
  /// @{
  IRBuilderScope emitBefore(Instruction *I) { return {Ctx, wrap(I)}; }
  IRBuilderScope emitAt(BasicBlock::iterator It) { return {Ctx, wrap(It)}; }
  IRBuilderScope emitAtEnd(BasicBlock *BB) { return {Ctx, wrap(BB)}; }
  /// A copy of \p I with no name and in no block. Insert it or erase it.
  template <typename InstT> InstT *clone(const InstT *I) {
    return cast<InstT>(wrap(I)->clone()->getLLVM());
  }
  /// @}

  /// \name Operands and uses
  /// @{
  void setOperand(User *U, unsigned Index, Value *To) {
    wrap(U)->setOperand(Index, wrap(To));
  }
  void setOperand(Use &U, Value *To) {
    setOperand(U.getUser(), U.getOperandNo(), To);
  }
  bool replaceUsesOfWith(User *U, Value *From, Value *To) {
    return wrap(U)->replaceUsesOfWith(wrap(From), wrap(To));
  }
  /// Makes every user of \p From, debug records too, use \p To.
  void replaceAllUses(Value *From, Value *To) {
    wrap(From)->replaceAllUsesWith(wrap(To));
  }
  void replaceUsesWithIf(Value *From, Value *To,
                         function_ref<bool(Use &)> ShouldReplace);
  /// @}

  /// \name Position
  /// These do not ask whether a move is safe.
  /// @{
  void moveBefore(Instruction *I, Instruction *Next) {
    wrap(I)->moveBefore(wrap(Next));
  }
  void moveBefore(Instruction *I, BasicBlock::iterator Where) {
    wrap(I)->moveBefore(wrap(Where));
  }
  void moveAfter(Instruction *I, Instruction *Previous) {
    wrap(I)->moveAfter(wrap(Previous));
  }
  /// \p I must be in no block, like a clone.
  void insertBefore(Instruction *I, Instruction *Next) {
    wrap(I)->insertBefore(wrap(Next));
  }
  void insertBefore(Instruction *I, BasicBlock::iterator Where) {
    wrap(I)->insertBefore(wrap(Where));
  }
  /// @}

  /// \name Erasing
  /// @{
  /// Erases \p I alone, and does not salvage the debug records that name it.
  void eraseFromParent(Instruction *I) { wrap(I)->eraseFromParent(); }
  /// Erases \p Unused whatever their effects, then all that dies with them.
  void erase(ArrayRef<Instruction *> Unused);
  /// Erases those of \p Values that are dead, then all that dies with them.
  /// Nulls, duplicates and erased values are skipped.
  /// \returns whether anything was erased.
  bool eraseIfDead(ArrayRef<Value *> Values);
  /// Erases \p PHI with its users, if nothing with an effect depends on them.
  bool recursivelyDeleteDeadPHINode(PHINode *PHI);
  bool deleteDeadPHIs(BasicBlock *BB);
  /// Whether \p I was erased in the open transaction. Outside a transaction, an
  /// erased instruction is freed at once, and cannot be asked about.
  static bool isErased(const Instruction *I) { return !I->getParent(); }
  /// @}

  /// \name Names, flags and metadata
  /// @{
  void setName(Value *V, const Twine &Name) { wrap(V)->setName(Name); }
  void takeName(Value *V, Value *From) { wrap(V)->takeName(wrap(From)); }
  void copyIRFlags(Instruction *I, const Value *From) {
    wrap(I)->copyIRFlags(wrap(From));
  }
  void andIRFlags(Instruction *I, const Value *Other) {
    wrap(I)->andIRFlags(wrap(Other));
  }
  void dropPoisonGeneratingFlags(Instruction *I) {
    wrap(I)->dropPoisonGeneratingFlags();
  }
  /// A null \p Node removes the attachment.
  void setMetadata(Instruction *I, unsigned Kind, MDNode *Node) {
    wrap(I)->setMetadata(Kind, Node);
  }
  void copyMetadata(Instruction *I, const Instruction *From,
                    ArrayRef<unsigned> Kinds = {}) {
    wrap(I)->copyMetadata(*wrap(From), Kinds);
  }
  void dropUnknownNonDebugMetadata(Instruction *I,
                                   ArrayRef<unsigned> Known = {}) {
    wrap(I)->dropUnknownNonDebugMetadata(Known);
  }
  void setDebugLoc(Instruction *I, const DebugLoc &Loc) {
    wrap(I)->setDebugLoc(Loc);
  }
  /// @}

  /// \name PHIs and successors
  /// None of these keeps the one in step with the other.
  /// @{
  void addIncoming(PHINode *PHI, Value *V, BasicBlock *BB);
  void setIncomingValue(PHINode *PHI, unsigned Index, Value *V);
  void setIncomingBlock(PHINode *PHI, unsigned Index, BasicBlock *BB);
  Value *removeIncomingValue(PHINode *PHI, unsigned Index);
  void replacePhiUsesWith(BasicBlock *BB, BasicBlock *Old, BasicBlock *New) {
    wrap(BB)->replacePhiUsesWith(wrap(Old), wrap(New));
  }
  void setSuccessor(Instruction *I, unsigned Index, BasicBlock *BB) {
    wrap(I)->setSuccessor(Index, wrap(BB));
  }
  void replaceSuccessorWith(Instruction *I, BasicBlock *Old, BasicBlock *New) {
    wrap(I)->replaceSuccessorWith(wrap(Old), wrap(New));
  }
  /// @}

  /// \name Blocks
  /// Utilities/CFG.h says when each of these declines, with null or false.
  /// @{
  /// Makes an empty block before \p InsertBefore, or at the end of \p Parent.
  BasicBlock *createBlock(const Twine &Name, Function *Parent,
                          BasicBlock *InsertBefore = nullptr);
  void moveBefore(BasicBlock *BB, BasicBlock *Next) {
    wrap(BB)->moveBefore(wrap(Next));
  }
  /// Erases \p BB with its instructions, and leaves its successors' PHIs alone.
  void eraseFromParent(BasicBlock *BB) { wrap(BB)->eraseFromParent(); }
  BasicBlock *splitBlock(Instruction *First, const Twine &Name = "");
  BasicBlock *splitEdge(BasicBlock *From, BasicBlock *To,
                        const Twine &Name = "");
  BasicBlock *splitBlockPredecessors(BasicBlock *BB,
                                     ArrayRef<BasicBlock *> Preds,
                                     const Twine &Suffix);
  bool mergeBlockIntoPredecessor(BasicBlock *BB);
  void removePredecessor(BasicBlock *BB, BasicBlock *Pred,
                         bool KeepOneInputPHIs = false);
  bool foldSingleEntryPHINodes(BasicBlock *BB);
  void deleteDeadBlocks(ArrayRef<BasicBlock *> Blocks,
                        bool KeepOneInputPHIs = false);
  bool eliminateUnreachableBlocks(Function &F, bool KeepOneInputPHIs = false);
  /// @}

  /// \name Copies of blocks and loops
  /// See Utilities/Cloning.h. Read and write \p Map with getClone() and
  /// setClone().
  /// @{
  BasicBlock *cloneBlock(BasicBlock *BB, CloneMap &Map,
                         const Twine &Suffix = "",
                         BasicBlock *InsertBefore = nullptr);
  void remapInstruction(Instruction *I, const CloneMap &Map);
  SmallVector<BasicBlock *> cloneBlocks(ArrayRef<BasicBlock *> Blocks,
                                        CloneMap &Map, const Twine &Suffix = "",
                                        BasicBlock *InsertBefore = nullptr);
  SmallVector<BasicBlock *>
  cloneBlocksInto(Function *Into, ArrayRef<BasicBlock *> Blocks, CloneMap &Map,
                  const Twine &Suffix = "", BasicBlock *InsertBefore = nullptr);
  BasicBlock *cloneLoop(const Loop &L, CloneMap &Map, const Twine &Suffix = "");
  /// What \p Map has for \p Original, or null if that is no \p ValueT.
  template <typename ValueT>
  ValueT *getClone(const CloneMap &Map, const ValueT *Original) const {
    auto *Copy = Map.lookup(wrap(Original));
    return Copy ? dyn_cast<ValueT>(Copy->getLLVM()) : nullptr;
  }
  /// Makes later remapping replace \p Original by \p Copy.
  void setClone(CloneMap &Map, Value *Original, Value *Copy) const {
    Map[wrap(Original)] = wrap(Copy);
  }
  /// @}

  /// \name Globals
  /// A new one goes to the end of its list, and a name that is taken gets a
  /// suffix. Rename one with setName(), and reach its other setters with as().
  /// @{
  Function *createFunction(FunctionType *Ty, GlobalValue::LinkageTypes Linkage,
                           const Twine &Name, Module &M);
  /// With a null \p Initializer, it is a declaration.
  GlobalVariable *createVariable(Type *Ty, bool IsConstant,
                                 GlobalValue::LinkageTypes Linkage,
                                 Constant *Initializer, const Twine &Name,
                                 Module &M);
  GlobalAlias *createAlias(GlobalValue::LinkageTypes Linkage, const Twine &Name,
                           GlobalValue *Aliasee);
  Comdat *getOrInsertComdat(Module &M, StringRef Name);
  void setLinkage(GlobalValue *G, GlobalValue::LinkageTypes Linkage);
  /// A null \p Group takes \p G out of its comdat.
  void setComdat(GlobalObject *G, Comdat *Group);
  /// A null \p Initializer makes a declaration.
  void setInitializer(GlobalVariable *Variable, Constant *Initializer);
  void setAttributes(Function *F, AttributeList Attributes);
  void setAttributes(CallBase *Call, AttributeList Attributes);
  void moveBefore(GlobalValue *G, GlobalValue *Next);
  void deleteBody(Function *F);
  void eraseFromParent(GlobalValue *G);
  /// Whether \p G was erased in the open transaction.
  static bool isErased(const GlobalValue *G) { return !G->getParent(); }

  /// Erases those of \p Globals that are unused definitions which no other
  /// module can need, then all that dies with them. A comdat goes whole or not
  /// at all.
  /// \returns whether anything was erased.
  bool eraseDeadGlobals(ArrayRef<GlobalValue *> Globals);
  /// The same for the globals that have lost a use since \p Since.
  bool eraseDeadGlobals(Checkpoint Since);

  /// A copy of \p G in no comdat, with its linkage and all else. The copy of a
  /// function has its own debug info, and calls what the original calls.
  GlobalValue *cloneGlobal(GlobalValue *G, const Twine &Name);
  /// The same for a function. Where \p Fixed has a constant for a parameter,
  /// the copy uses that and lacks the parameter. Null entries fix nothing.
  Function *cloneFunction(Function *F, const Twine &Name,
                          ArrayRef<Constant *> Fixed = {});

  /// Gives the value of new parameter \p Index at \p Call. It may emit code
  /// before that.
  using ArgumentMaker = function_ref<Value *(CallBase &Call, unsigned Index)>;
  /// In the \p Sources of replaceFunction(), a parameter that \p F lacks.
  static constexpr int NewParameter = -1;
  /// Replaces \p F by a function of type \p Ty, which takes over its name,
  /// place, attributes and blocks, and rewrites its calls. Parameter N
  /// continues the one that `Sources[N]` numbers. Those that go must be unused,
  /// and so must the results of the calls if the return type becomes `void`.
  /// \returns null, having changed nothing, unless \p F has local linkage, is
  /// used only by calls, and has a signature that nothing else depends on.
  Function *replaceFunction(Function *F, FunctionType *Ty,
                            ArrayRef<int> Sources,
                            ArgumentMaker MakeArgument = nullptr);
  /// @}

  /// \name Loop forms
  /// See Utilities/LoopForms.h.
  /// @{
  BasicBlock *getOrInsertPreheader(const Loop &L);
  BasicBlock *getOrInsertLatch(const Loop &L);
  bool formDedicatedExits(const Loop &L);
  bool simplifyLoops(FunctionAnalyses &FA);
  bool formLCSSA(FunctionAnalyses &FA, const Loop &L);
  bool formLCSSAForInstructions(FunctionAnalyses &FA,
                                ArrayRef<Instruction *> Insts);
  /// @}

  /// \name SSA repair
  /// See Utilities/SSARepair.h.
  /// @{
  /// The value that a variable has at the end of a block.
  using Definition = std::pair<BasicBlock *, Value *>;
  /// Points each use of \p Original at whichever of it and \p Copies reaches
  /// it.
  void repairSSA(Instruction *Original, ArrayRef<Instruction *> Copies);
  /// Points each of \p Uses at the definition that reaches it, through new PHIs
  /// called \p Name where several do.
  void rewriteUses(ArrayRef<Use *> Uses, ArrayRef<Definition> Definitions,
                   const Twine &Name = "");
  /// The same for the debug records that name \p Old in other blocks. Those
  /// that would need a new PHI lose their location.
  void rewriteDebugUses(Instruction *Old, ArrayRef<Definition> Definitions);
  /// @}

  /// \name Code for SCEV expressions
  /// See Utilities/Expander.h.
  /// @{
  using LeafMap = DenseMap<const SCEVUnknown *, Value *>;
  bool canExpand(const Expander &E, const SCEV *S, const Instruction *Where,
                 const LeafMap &Substitutes = LeafMap()) const;
  /// \returns null, having changed nothing, unless canExpand() holds.
  Value *expand(Expander &E, const SCEV *S, Instruction *Where,
                const LeafMap &Substitutes = LeafMap());
  Value *emitBinary(Expander &E, Instruction::BinaryOps Opcode, Value *LHS,
                    Value *RHS, Instruction *Where);
  Value *emitCast(Expander &E, Instruction::CastOps Opcode, Value *V, Type *To,
                  Instruction *Where);
  Value *emitPtrAdd(Expander &E, Value *Pointer, Value *Bytes,
                    Instruction *Where);
  /// @}

  /// \name Debug records
  /// See DebugRecords.h.
  /// @{
  SmallSetVector<DbgVariableRecord *, 4> findDebugRecords(const Value *V) const;
  void insertDebugRecord(DbgRecord *New, BasicBlock::iterator Where);
  void eraseDebugRecord(DbgRecord &R);
  void moveDebugRecords(BasicBlock::iterator From, BasicBlock::iterator To);
  void setDebugLocation(DbgVariableRecord &R, Metadata *Location);
  void replaceDebugLocationOp(DbgVariableRecord &R, Value *Old, Value *New);
  void setDebugExpression(DbgVariableRecord &R, DIExpression *Expr);
  void setDebugAddress(DbgVariableRecord &R, Value *Address);
  /// Restates the records that name \p I in terms of its operands.
  void salvageDebugInfo(Instruction *I);
  /// @}

private:
  template <typename ValueT>
  auto wrap(const ValueT *V) const
      -> decltype(std::declval<Context &>().wrap(V)) {
    if (LLVM_UNLIKELY(!V))
      detail::reportForeign(nullptr);
    return Ctx.wrap(V);
  }
  BBIterator wrap(BasicBlock::iterator It) const;

  Context &Ctx;
};

} // namespace editing

using editing::Editor;

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_UTILITIES_EDITOR_H
