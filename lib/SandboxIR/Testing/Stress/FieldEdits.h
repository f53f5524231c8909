//===- FieldEdits.h - Edits of flags, fields and operand lists ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_TESTING_STRESS_FIELDEDITS_H
#define SANDBOXIR_LIB_TESTING_STRESS_FIELDEDITS_H

#include "Edit.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/GlobalAlias.h"
#include "llvm/IR/GlobalIFunc.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Operator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

inline FastMathFlags pickFastMath(Random &R) {
  FastMathFlags Flags;
  Flags.setNoNaNs(R.coin());
  Flags.setNoSignedZeros(R.coin());
  Flags.setAllowContract(R.coin());
  return Flags;
}

inline SyncScope::ID pickScope(Random &R) {
  return R.coin() ? SyncScope::System : SyncScope::SingleThread;
}

inline AtomicOrdering pickOrdering(Random &R) {
  return R.coin() ? AtomicOrdering::Acquire
                  : AtomicOrdering::SequentiallyConsistent;
}

inline MDNode *pickNode(Picker &P) {
  LLVMContext &C = P.F.getContext();
  return P.oneIn(3) ? nullptr : MDNode::get(C, MDString::get(C, P.name()));
}

template <typename SideT> void addFlagEdits(EditList<SideT> &Edits) {
#define SANDBOXIR_FLAG(OPERATOR, ...)                                          \
  SANDBOXIR_SETTER_IF(Instruction, isa<llvm::OPERATOR>(X), __VA_ARGS__)
  SANDBOXIR_FLAG(OverflowingBinaryOperator, setHasNoUnsignedWrap(P.coin()));
  SANDBOXIR_FLAG(OverflowingBinaryOperator, setHasNoSignedWrap(P.coin()));
  SANDBOXIR_FLAG(TruncInst, setHasNoSignedWrap(P.coin()));
  SANDBOXIR_FLAG(PossiblyExactOperator, setIsExact(P.coin()));
  SANDBOXIR_FLAG(FPMathOperator, setFast(P.coin()));
  SANDBOXIR_FLAG(FPMathOperator, setHasAllowReassoc(P.coin()));
  SANDBOXIR_FLAG(FPMathOperator, setHasNoNaNs(P.coin()));
  SANDBOXIR_FLAG(FPMathOperator, setHasNoInfs(P.coin()));
  SANDBOXIR_FLAG(FPMathOperator, setHasNoSignedZeros(P.coin()));
  SANDBOXIR_FLAG(FPMathOperator, setHasAllowReciprocal(P.coin()));
  SANDBOXIR_FLAG(FPMathOperator, setHasAllowContract(P.coin()));
  SANDBOXIR_FLAG(FPMathOperator, setHasApproxFunc(P.coin()));
  SANDBOXIR_FLAG(FPMathOperator, setFastMathFlags(pickFastMath(P)));
  SANDBOXIR_FLAG(FPMathOperator, copyFastMathFlags(pickFastMath(P)));
#undef SANDBOXIR_FLAG
  SANDBOXIR_SETTER(PossiblyDisjointInst, setIsDisjoint(P.coin()));
  SANDBOXIR_SETTER(PossiblyNonNegInst, setNonNeg(P.coin()));
  SANDBOXIR_SETTER(Instruction, copyIRFlags(S(P.inst())));
  SANDBOXIR_SETTER(Instruction, andIRFlags(S(P.inst())));
  SANDBOXIR_SETTER(Instruction, dropPoisonGeneratingFlags());
}

template <typename SideT> void addMetadataEdits(EditList<SideT> &Edits) {
  SANDBOXIR_SETTER(Instruction, setMetadata("stress", pickNode(P)));
  SANDBOXIR_SETTER(Instruction,
                   setMetadata(LLVMContext::MD_annotation, pickNode(P)));
  SANDBOXIR_SETTER_IF(Instruction, X->hasMetadata(LLVMContext::MD_DIAssignID),
                      setMetadata(LLVMContext::MD_DIAssignID, nullptr));
  SANDBOXIR_SETTER(Instruction, copyMetadata(*S(P.inst())));
  SANDBOXIR_SETTER(Instruction, dropUnknownNonDebugMetadata());
  SANDBOXIR_SETTER(Instruction, dropPoisonGeneratingAnnotations());
  SANDBOXIR_SETTER(Instruction, dropUBImplyingAttrsAndMetadata());
  SANDBOXIR_SETTER_IF(Instruction, X->getParent(), dropLocation());
  SANDBOXIR_SETTER(Instruction, dropDbgRecords());
  SANDBOXIR_SETTER(Instruction, setDebugLoc(DebugLoc(P.inst()->getDebugLoc())));
  SANDBOXIR_SETTER(Instruction, applyMergedLocation(X->getDebugLoc(),
                                                    P.inst()->getDebugLoc()));
}

template <typename SideT> void addMemoryEdits(EditList<SideT> &Edits) {
  SANDBOXIR_SETTER(AllocaInst, setAllocatedType(S(P.integer(64)->getType())));
  SANDBOXIR_SETTER(AllocaInst, setAlignment(P.alignment()));
  SANDBOXIR_SETTER(AllocaInst, setUsedWithInAlloca(P.coin()));
  SANDBOXIR_SETTER(AllocaInst, setSwiftError(P.coin()));
  SANDBOXIR_SETTER_IF(GetElementPtrInst, X->getNumIndices() == 1,
                      setSourceElementType(S(P.integer(8)->getType())));
  SANDBOXIR_SETTER_IF(GetElementPtrInst, X->getNumIndices() == 1,
                      setResultElementType(S(P.integer(8)->getType())));
  SANDBOXIR_SETTER(LoadInst, setVolatile(P.coin()));
  SANDBOXIR_SETTER(LoadInst, setAlignment(P.alignment()));
  SANDBOXIR_SETTER(LoadInst, setOrdering(pickOrdering(P)));
  SANDBOXIR_SETTER(LoadInst, setSyncScopeID(pickScope(P)));
  SANDBOXIR_SETTER(StoreInst, setOrdering(AtomicOrdering::Release));
  SANDBOXIR_SETTER(StoreInst, setSyncScopeID(pickScope(P)));
  SANDBOXIR_SETTER(StoreInst, setVolatile(P.coin()));
  SANDBOXIR_SETTER(GetElementPtrInst, setIsInBounds(P.coin()));
  SANDBOXIR_SETTER(StoreInst, setAlignment(P.alignment()));
  SANDBOXIR_SETTER(GetElementPtrInst,
                   setNoWrapFlags(P.coin() ? GEPNoWrapFlags::all()
                                           : GEPNoWrapFlags::none()));
  SANDBOXIR_SETTER(FenceInst, setOrdering(pickOrdering(P)));
  SANDBOXIR_SETTER(FenceInst, setSyncScopeID(pickScope(P)));
  SANDBOXIR_SETTER(AtomicRMWInst, setOperation(llvm::AtomicRMWInst::Xchg));
  SANDBOXIR_SETTER(AtomicRMWInst, setAlignment(P.alignment()));
  SANDBOXIR_SETTER(AtomicRMWInst, setVolatile(P.coin()));
  SANDBOXIR_SETTER(AtomicRMWInst, setOrdering(pickOrdering(P)));
  SANDBOXIR_SETTER(AtomicRMWInst, setSyncScopeID(pickScope(P)));
  SANDBOXIR_SETTER(AtomicCmpXchgInst, setAlignment(P.alignment()));
  SANDBOXIR_SETTER(AtomicCmpXchgInst, setVolatile(P.coin()));
  SANDBOXIR_SETTER(AtomicCmpXchgInst, setWeak(P.coin()));
  SANDBOXIR_SETTER(AtomicCmpXchgInst, setSuccessOrdering(pickOrdering(P)));
  SANDBOXIR_SETTER(AtomicCmpXchgInst, setFailureOrdering(pickOrdering(P)));
  SANDBOXIR_SETTER(AtomicCmpXchgInst, setSyncScopeID(pickScope(P)));
}

template <typename SideT> void addOperationEdits(EditList<SideT> &Edits) {
  SANDBOXIR_SETTER_IF(BinaryOperator, X->isCommutative(), swapOperands());

#if SANDBOXIR_HAS_SAMESIGN
  SANDBOXIR_SETTER(ICmpInst, setSameSign(P.coin()));
#endif

  SANDBOXIR_SETTER(CmpInst, setPredicate(X->getInversePredicate()));
  SANDBOXIR_SETTER(CmpInst, swapOperands());
  // Each passes through ill-typed IR, on which other edits could not work.
  SANDBOXIR_EDIT_IN(inst, "setOperand of another type", 1, BinaryOperator, true,
                    {
                      llvm::Value *Old = X->getOperand(0);
                      S(X)->setOperand(0, S(&P.F));
                      S(X)->setOperand(0, S(Old));
                    });
  SANDBOXIR_EDIT_IN(inst, "mutateType", 1, LoadInst, true, {
    llvm::Type *Old = X->getType();
    S(X)->mutateType(S(P.integer(8)->getType()));
    S(X)->mutateType(S(Old));
  });
  SANDBOXIR_SETTER(
      SelectInst, setCondition(S(P.valueOfType(X->getCondition()->getType()))));
  SANDBOXIR_SETTER(SelectInst, setTrueValue(S(P.valueOfType(X->getType()))));
  SANDBOXIR_SETTER(SelectInst, setFalseValue(S(P.valueOfType(X->getType()))));
  SANDBOXIR_SETTER(SelectInst, swapValues());
  SANDBOXIR_SETTER_IF(ShuffleVectorInst,
                      isa<llvm::FixedVectorType>(X->getType()), commute());
  SANDBOXIR_SETTER(
      ShuffleVectorInst,
      setShuffleMask(SmallVector<int>(X->getShuffleMask().size(),
                                      P.coin() ? 0 : llvm::PoisonMaskElem)));
}

template <typename SideT> void addCallEdits(EditList<SideT> &Edits) {
  SANDBOXIR_SETTER(
      CallBase,
      setCalledOperand(S(P.valueOfType(X->getCalledOperand()->getType()))));
  SANDBOXIR_SETTER_IF(CallBase,
                      X->getType() == P.F.getReturnType() &&
                          X->arg_size() == P.F.arg_size() &&
                          X->getCalledOperand()->getType() == P.F.getType(),
                      setCalledFunction(S(&P.F)));
  SANDBOXIR_SETTER_IF(
      CallBase, X->arg_size() && !isa<MetadataAsValue>(X->getArgOperand(0)),
      setArgOperand(0, S(P.valueOfType(X->getArgOperand(0)->getType()))));
  SANDBOXIR_SETTER(
      CallBase, setCallingConv(P.coin() ? CallingConv::Fast : CallingConv::C));
  SANDBOXIR_SETTER(CallBase, setAttributes(AttributeList()));
  SANDBOXIR_SETTER(CallBase, addFnAttr(Attribute::Cold));
  SANDBOXIR_SETTER(CallBase, removeFnAttr(Attribute::NoUnwind));
  SANDBOXIR_SETTER_IF(CallBase, !X->getType()->isVoidTy(),
                      addRetAttr(Attribute::NoUndef));
  SANDBOXIR_SETTER(CallBase, removeRetAttr(Attribute::NoUndef));
  SANDBOXIR_SETTER_IF(CallBase, X->arg_size(),
                      addParamAttr(0, Attribute::NoUndef));
  SANDBOXIR_SETTER_IF(CallBase, X->arg_size(),
                      removeParamAttr(0, Attribute::NoUndef));
  SANDBOXIR_SETTER(CallInst,
                   setTailCallKind(P.coin() ? llvm::CallInst::TCK_Tail
                                            : llvm::CallInst::TCK_None));
  SANDBOXIR_SETTER(InvokeInst, setNormalDest(S(P.block())));
  SANDBOXIR_SETTER(InvokeInst, setUnwindDest(S(P.block())));
  SANDBOXIR_SETTER(CallBrInst, setDefaultDest(S(P.block())));
  SANDBOXIR_SETTER_IF(CallBrInst, X->getNumIndirectDests(),
                      setIndirectDest(0, S(P.block())));
}

template <typename SideT> void addHandlerEdits(EditList<SideT> &Edits) {
  SANDBOXIR_SETTER(LandingPadInst, setCleanup(P.coin()));
  SANDBOXIR_SETTER_IF(LandingPadInst, P.F.getAddressSpace() == 0,
                      addClause(S(&P.F)));
  SANDBOXIR_SETTER(CatchSwitchInst, addHandler(S(P.block())));
  SANDBOXIR_SETTER_IF(CatchSwitchInst, X->getNumHandlers(),
                      removeHandler(S(X)->handler_begin()));
  SANDBOXIR_SETTER(CatchSwitchInst, setParentPad(S(X->getParentPad())));
  SANDBOXIR_SETTER_IF(CatchSwitchInst, X->hasUnwindDest(),
                      setUnwindDest(S(P.block())));
  SANDBOXIR_SETTER(FuncletPadInst,
                   setParentPad(S(P.valueOfType(X->getType()))));
  SANDBOXIR_SETTER_IF(
      FuncletPadInst, X->arg_size(),
      setArgOperand(0, S(P.valueOfType(X->getArgOperand(0)->getType()))));
  SANDBOXIR_SETTER(CatchReturnInst, setSuccessor(S(P.block())));
  SANDBOXIR_SETTER_IF(CatchReturnInst, P.inst<llvm::CatchPadInst>(),
                      setCatchPad(S(P.inst<llvm::CatchPadInst>())));
  SANDBOXIR_SETTER_IF(CleanupReturnInst, X->hasUnwindDest(),
                      setUnwindDest(S(P.block())));
  SANDBOXIR_SETTER_IF(CleanupReturnInst, P.inst<llvm::CleanupPadInst>(),
                      setCleanupPad(S(P.inst<llvm::CleanupPadInst>())));
  SANDBOXIR_SETTER_IF(CatchPadInst, P.inst<llvm::CatchSwitchInst>(),
                      setCatchSwitch(S(P.inst<llvm::CatchSwitchInst>())));
}

template <typename SideT> void addBranchEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT_IN(inst, "setSuccessor", 3, Instruction,
                    X->isTerminator() && X->getNumSuccessors(), {
                      unsigned Index = P.below(X->getNumSuccessors());
                      S(X)->setSuccessor(Index, S(P.block()));
                    });
  SANDBOXIR_SETTER_IF(
      Instruction, X->isTerminator() && X->getNumSuccessors(),
      replaceSuccessorWith(S(X->getSuccessor(0)), S(P.block())));
  SANDBOXIR_SETTER(BranchInst, setSuccessor(0, S(P.block())));
  SANDBOXIR_SETTER_IF(BranchInst, X->isConditional(), swapSuccessors());
  SANDBOXIR_SETTER_IF(
      BranchInst, X->isConditional(),
      setCondition(S(P.valueOfType(X->getCondition()->getType()))));

  SANDBOXIR_SETTER(
      SwitchInst, setCondition(S(P.valueOfType(X->getCondition()->getType()))));
  SANDBOXIR_SETTER(SwitchInst, setDefaultDest(S(P.block())));
  SANDBOXIR_EDIT_IN(
      inst, "CaseHandle::setValue", 1, SwitchInst, X->getNumCases(),
      S(X)->case_begin()->setValue(
          S(P.integer(X->getCondition()->getType()->getIntegerBitWidth()))));
  SANDBOXIR_SETTER(IndirectBrInst,
                   setAddress(S(P.valueOfType(X->getAddress()->getType()))));
  SANDBOXIR_SETTER(IndirectBrInst, addDestination(S(P.block())));
  SANDBOXIR_SETTER_IF(IndirectBrInst, X->getNumDestinations(),
                      removeDestination(P.below(X->getNumDestinations())));
  SANDBOXIR_EDIT_IN(inst, "SwitchInst::addCase", 3, SwitchInst, true, {
    llvm::ConstantInt *Key =
        P.integer(X->getCondition()->getType()->getIntegerBitWidth());
    S(X)->addCase(S(Key), S(P.block()));
  });
  SANDBOXIR_EDIT_IN(
      inst, "SwitchInst::removeCase", 3, SwitchInst, X->getNumCases(),
      S(X)->removeCase(S(X)->case_begin() + P.below(X->getNumCases())));
}

template <typename SideT> void addPhiEdits(EditList<SideT> &Edits) {
#define SANDBOXIR_ENTRY(...)                                                   \
  SANDBOXIR_SETTER_IF(PHINode, X->getNumOperands(), __VA_ARGS__)
  SANDBOXIR_ENTRY(setIncomingValue(X->getNumOperands() / 2,
                                   S(P.valueOfType(X->getType()))));
  SANDBOXIR_ENTRY(setIncomingBlock(X->getNumOperands() / 2, S(P.block())));
  SANDBOXIR_ENTRY(
      replaceIncomingBlockWith(S(X->getIncomingBlock(0)), S(P.block())));
  SANDBOXIR_ENTRY(setIncomingValueForBlock(S(X->getIncomingBlock(0)),
                                           S(P.valueOfType(X->getType()))));
#undef SANDBOXIR_ENTRY
  SANDBOXIR_EDIT_IN(inst, "PHINode::addIncoming", 4, PHINode, true, {
    for (unsigned N = P.oneIn(4) ? 5 : 1; N; --N) {
      llvm::Value *V = P.valueOfType(X->getType());
      S(X)->addIncoming(S(V), S(P.block()));
    }
  });
  // Each leaves an entry, since LLVM erases a PHI that has none.
  SANDBOXIR_EDIT_IN(inst, "PHINode::removeIncomingValue", 3, PHINode,
                    X->getNumOperands() > 1, {
                      unsigned Index = P.below(X->getNumOperands());
                      if (P.coin())
                        S(X)->removeIncomingValue(Index);
                      else
                        S(X)->removeIncomingValue(
                            S(X->getIncomingBlock(Index)));
                    });
  SANDBOXIR_EDIT_IN(inst, "PHINode::removeIncomingValueIf", 2, PHINode,
                    X->getNumOperands() > 1, {
                      unsigned Parity = P.below(2);
                      S(X)->removeIncomingValueIf(
                          [&](unsigned N) { return N % 2 == Parity; });
                    });
}

template <typename SideT> void addGlobalEdits(EditList<SideT> &Edits) {
  using Global = llvm::GlobalValue;
  SANDBOXIR_GLOBAL_SETTER(GlobalValue,
                          setUnnamedAddr(P.coin() ? Global::UnnamedAddr::Global
                                                  : Global::UnnamedAddr::None));
  SANDBOXIR_GLOBAL_SETTER_IF(GlobalValue, !X->hasLocalLinkage(),
                             setVisibility(P.coin()
                                               ? Global::HiddenVisibility
                                               : Global::DefaultVisibility));
  SANDBOXIR_GLOBAL_SETTER_IF(
      GlobalValue, !X->isDeclaration(),
      setLinkage(P.coin() ? Global::InternalLinkage : Global::WeakODRLinkage));
  SANDBOXIR_GLOBAL_SETTER_IF(
      GlobalValue, !X->hasLocalLinkage(),
      setDLLStorageClass(P.coin() ? Global::DLLExportStorageClass
                                  : Global::DefaultStorageClass));
  SANDBOXIR_GLOBAL_SETTER(GlobalValue, setDSOLocal(true));
  SANDBOXIR_GLOBAL_SETTER(GlobalValue, setPartition(P.name()));
  SANDBOXIR_GLOBAL_SETTER(GlobalVariable, setThreadLocal(P.coin()));
  SANDBOXIR_GLOBAL_SETTER(GlobalVariable, addAttribute("stress", P.name()));
  SANDBOXIR_GLOBAL_SETTER(GlobalObject,
                          setComdat(P.coin() ? P.F.getComdat() : nullptr));
  SANDBOXIR_GLOBAL_SETTER(GlobalObject, setMetadata("stress", pickNode(P)));
  SANDBOXIR_GLOBAL_SETTER(Function, addFnAttr("stress", P.name()));
  SANDBOXIR_GLOBAL_SETTER(Function, setDoesNotThrow());
  SANDBOXIR_GLOBAL_SETTER(Function, setCallingConv(CallingConv::Fast));
  SANDBOXIR_GLOBAL_SETTER(Function, setGC("shadow-stack"));
  SANDBOXIR_GLOBAL_SETTER(Function, clearGC());
  SANDBOXIR_GLOBAL_SETTER(GlobalObject, setSection(P.name()));
  SANDBOXIR_GLOBAL_SETTER(Function, setAlignment(MaybeAlign(P.alignment())));
  SANDBOXIR_GLOBAL_SETTER(GlobalVariable,
                          setAlignment(MaybeAlign(P.alignment())));
  SANDBOXIR_GLOBAL_SETTER(GlobalVariable, setConstant(P.coin()));
  SANDBOXIR_GLOBAL_SETTER(GlobalVariable, setExternallyInitialized(P.coin()));
  SANDBOXIR_GLOBAL_SETTER(GlobalVariable, setInitializer(nullptr));
  SANDBOXIR_GLOBAL_SETTER_IF(
      GlobalVariable, X->getValueType()->isSized(),
      setInitializer(S(X->getValueType() == P.F.getType()
                           ? &P.F
                           : llvm::Constant::getNullValue(X->getValueType()))));
  SANDBOXIR_GLOBAL_SETTER_IF(GlobalAlias, X->getType() == P.F.getType(),
                             setAliasee(S(&P.F)));
  SANDBOXIR_GLOBAL_SETTER_IF(GlobalIFunc, X->getType() == P.F.getType(),
                             setResolver(S(&P.F)));
}

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_TESTING_STRESS_FIELDEDITS_H
