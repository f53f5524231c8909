//===- SandboxSide.h - Makes edits through the sandbox --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_TESTING_STRESS_SANDBOXSIDE_H
#define SANDBOXIR_LIB_TESTING_STRESS_SANDBOXSIDE_H

#include "Edit.h"
#include "sandboxir/Constants.h"
#include "sandboxir/DebugRecords.h"
#include "sandboxir/Function.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
class FunctionAnalyses;

namespace stress {

class SandboxSide {
public:
  explicit SandboxSide(Context &Ctx) : Ctx(Ctx) {}

#define SANDBOXIR_WRAP(CLASS)                                                  \
  CLASS *operator()(llvm::CLASS *V) const { return Ctx.wrapAs<CLASS>(V); }
  SANDBOXIR_WRAP(Value)
  SANDBOXIR_WRAP(User)
  SANDBOXIR_WRAP(BasicBlock)
  SANDBOXIR_WRAP(Constant)
  SANDBOXIR_WRAP(ConstantInt)
  SANDBOXIR_WRAP(GlobalValue)
  SANDBOXIR_WRAP(GlobalObject)
  SANDBOXIR_WRAP(GlobalVariable)
  SANDBOXIR_WRAP(GlobalAlias)
  SANDBOXIR_WRAP(GlobalIFunc)
  SANDBOXIR_WRAP(Function)
  SANDBOXIR_WRAP(Instruction)
  SANDBOXIR_WRAP(AllocaInst)
  SANDBOXIR_WRAP(AtomicCmpXchgInst)
  SANDBOXIR_WRAP(AtomicRMWInst)
  SANDBOXIR_WRAP(BinaryOperator)
  SANDBOXIR_WRAP(BranchInst)
  SANDBOXIR_WRAP(CallBase)
  SANDBOXIR_WRAP(CallBrInst)
  SANDBOXIR_WRAP(CallInst)
  SANDBOXIR_WRAP(CatchPadInst)
  SANDBOXIR_WRAP(CatchReturnInst)
  SANDBOXIR_WRAP(CatchSwitchInst)
  SANDBOXIR_WRAP(CleanupPadInst)
  SANDBOXIR_WRAP(CleanupReturnInst)
  SANDBOXIR_WRAP(CmpInst)
  SANDBOXIR_WRAP(FenceInst)
  SANDBOXIR_WRAP(FuncletPadInst)
  SANDBOXIR_WRAP(GetElementPtrInst)
  SANDBOXIR_WRAP(ICmpInst)
  SANDBOXIR_WRAP(IndirectBrInst)
  SANDBOXIR_WRAP(InvokeInst)
  SANDBOXIR_WRAP(LandingPadInst)
  SANDBOXIR_WRAP(LoadInst)
  SANDBOXIR_WRAP(PHINode)
  SANDBOXIR_WRAP(PossiblyDisjointInst)
  SANDBOXIR_WRAP(PossiblyNonNegInst)
  SANDBOXIR_WRAP(SelectInst)
  SANDBOXIR_WRAP(ShuffleVectorInst)
  SANDBOXIR_WRAP(StoreInst)
  SANDBOXIR_WRAP(SwitchInst)
#undef SANDBOXIR_WRAP
  Type *operator()(llvm::Type *Ty) const { return Ctx.getType(Ty); }
  Use operator()(llvm::Use &U) const { return {&U, Ctx}; }
  BBIterator operator()(llvm::BasicBlock::iterator It) const {
    return {It, Ctx};
  }
  static llvm::Instruction *unwrap(Instruction *I) { return I->getLLVM(); }

  // What LLVM spells in another way.
  void eraseLoose(llvm::Instruction *I) { Ctx.wrap(I)->eraseFromParent(); }
  void eraseBlock(llvm::BasicBlock *BB) { Ctx.wrap(BB)->eraseFromParent(); }
  void createBlock(StringRef Name, llvm::Function &F,
                   llvm::BasicBlock *Before) {
    BasicBlock::create(Ctx, Name, Ctx.wrap(&F), Ctx.wrap(Before));
  }
  void insertRecord(DbgRecord *New, llvm::BasicBlock::iterator Where) {
    insertDebugRecord(New, (*this)(Where));
  }
  void eraseRecord(DbgRecord &R) { eraseDebugRecord(Ctx, R); }
  void replaceLocation(DbgVariableRecord &R, llvm::Value *Old,
                       llvm::Value *New) {
    replaceDebugLocationOp(R, Ctx.wrap(Old), Ctx.wrap(New));
  }
  void withBuilder(llvm::BasicBlock::iterator Where,
                   function_ref<void(IRBuilderBase &)> Emit) {
    Emit(*IRBuilderScope(Ctx, (*this)(Where)));
  }

  Context &Ctx;
  /// Leave alone the blocks that a constant names.
  bool SparesConstants = false;
  /// Set while the utilities are used.
  FunctionAnalyses *Analyses = nullptr;
};

/// The edits of getMirroredEdits(), and then, if \p WithConstants, those of
/// addConstantEdits().
EditList<SandboxSide> getMirroredSandboxEdits(bool WithConstants);
/// Those, and every other mutator of the core.
EditList<SandboxSide> getSandboxEdits();
/// The utilities, which need valid IR and keep it valid.
EditList<SandboxSide> getUtilityEdits();
/// Those of them that call runLLVM().
void addLLVMEdits(EditList<SandboxSide> &Edits);
/// Those that make, move and erase globals.
void addGlobalUtilities(EditList<SandboxSide> &Edits);

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_TESTING_STRESS_SANDBOXSIDE_H
