//===- PropertyQueryTest.cpp - Attributes, linkage and the like -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "APITest.h"
#include "sandboxir/Operator.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::api_test {
namespace {

using PropertyQueryTest = APITest;

TEST_F(PropertyQueryTest, User) {
  FOR_EACH(User, { SAME(isDroppable()); });
}

TEST_F(PropertyQueryTest, Argument) {
  FOR_EACH(Argument, {
    SAME(hasByValAttr());
    SAME(hasByRefAttr());
    SAME(hasSwiftSelfAttr());
    SAME(hasSwiftErrorAttr());
    SAME(hasPassPointeeByValueCopyAttr());
    SAME(hasPointeeInMemoryValueAttr());
    SAME(hasNestAttr());
    SAME(hasNoAliasAttr());
    SAME(hasNoCaptureAttr());
    SAME(hasNoFreeAttr());
    SAME(hasStructRetAttr());
    SAME(hasInRegAttr());
    SAME(hasReturnedAttr());
    SAME(onlyReadsMemory());
    SAME(hasInAllocaAttr());
    SAME(hasPreallocatedAttr());
    SAME(hasZExtAttr());
    SAME(hasSExtAttr());
    SAME(getNoFPClass());
    SAME(getParamStackAlign());
    SAME(getPointeeInMemoryValueType());
    if (L->getType()->isPointerTy()) {
      SAME(getDereferenceableBytes());
      SAME(getParamAlign());
      SAME(getParamByValType());
      SAME(hasNonNullAttr());
    }
  });
}

TEST_F(PropertyQueryTest, Instruction) {
  FOR_EACH(Instruction, {
    SAME(isSafeToRemove());
    SAME(isLifetimeStartOrEnd());
    SAME(isLaunderOrStripInvariantGroup());
    SAME(isDebugOrPseudoInst());
    SAME(hasPoisonGeneratingMetadata());
    SAME(hasPoisonGeneratingReturnAttributes());
    SAME(hasPoisonGeneratingAnnotations());
    SAME(getModule());
    SAME(hasDbgRecords());
    SAME(getAAMetadata());
    auto *Add = plain().get<Instruction>("add");
    AGREE(W->isIdenticalTo(Ctx.wrap(Add)), L->isIdenticalTo(Add));
    AGREE(W->isSameOperationAs(Ctx.wrap(Add)), L->isSameOperationAs(Add));
    AGREE(W->isUsedOutsideOfBlock(block("entry")),
          L->isUsedOutsideOfBlock(Add->getParent()));
    AGREE(W->isUsedInBasicBlock(block("entry")),
          L->isUsedInBasicBlock(Add->getParent()));
    if (!L->getType()->isVoidTy() && L->getInsertionPointAfterDef())
      AGREE(&**W->getInsertionPointAfterDef(),
            &**L->getInsertionPointAfterDef());
    if (L->getType()->isPointerTy()) {
      SAME(stripPointerCasts());
      SAME(stripInBoundsOffsets());
      SAME(canBeFreed());
      SAME(getPointerAlignment(M->getDataLayout()));
    }
  });
}

TEST_F(PropertyQueryTest, BasicBlock) {
  FOR_EACH(BasicBlock, {
    SAME(canSplitPredecessors());
    SAME(isLegalToHoistInto());
    AGREE(W->sizeWithoutDebug(), size_t(L->sizeWithoutDebug()));
    SAME(getTerminatingMustTailCall());
    SAME(getTerminatingDeoptimizeCall());
    SAME(getLandingPadInst());
    SAME(getFirstMayFaultInst());
    SAME(getModule());
    SAME(hasNPredecessors(1));
    SAME(hasNPredecessorsOrMore(2));
  });
}

TEST_F(PropertyQueryTest, CallBase) {
  FOR_EACH(CallBase, {
    SAME(hasOperandBundles());
    SAME(hasReadingOperandBundles());
    SAME(hasClobberingOperandBundles());
    SAME(hasDeoptState());
    SAME(getConvergenceControlToken());
    SAME(hasInAllocaArgument());
    SAME(hasByValArgument());
    SAME(isReturnNonNull());
    SAME(isNoBuiltin());
    SAME(isStrictFP());
    SAME(getRetAlign());
    SAME(getRetDereferenceableBytes());
    SAME(getRetDereferenceableOrNullBytes());
    SAME(getRetNoFPClass());
    SAME(getReturnedArgOperand());
    SAME(doesNotAccessMemory());
    SAME(onlyReadsMemory());
    SAME(onlyWritesMemory());
    SAME(onlyAccessesArgMemory());
    SAME(doesNotReturn());
    SAME(doesNotThrow());
    SAME(cannotDuplicate());
    SAME(isConvergent());
    SAME(hasStructRetAttr());
    SAME(returnDoesNotAlias());
    SAME(getMemoryEffects());
    for (unsigned N = 0; N != L->arg_size(); ++N) {
      SAME(getParamAlign(N));
      SAME(getParamByValType(N));
      SAME(getParamDereferenceableBytes(N));
      SAME(getParamNoFPClass(N));
    }
    SAME(getOperandBundle("deopt").has_value());
    if (L->hasOperandBundles()) {
      SAME(getBundleOperandsStartIndex());
      SAME(getBundleOperandsEndIndex());
    }
  });
}

TEST_F(PropertyQueryTest, CallInst) {
  FOR_EACH(CallInst, {
    SAME(isNoTailCall());
    SAME(isNonContinuableTrap());
  });
}

TEST_F(PropertyQueryTest, LoadInst) {
  FOR_EACH(LoadInst, { SAME(getPointerOperandType()); });
}

TEST_F(PropertyQueryTest, StoreInst) {
  FOR_EACH(StoreInst, { SAME(getPointerOperandType()); });
}

TEST_F(PropertyQueryTest, Operator) {
  FOR_EACH(Operator, {
    SAME(hasPoisonGeneratingAnnotations());
    SAME(getOpcode());
  });
}

TEST_F(PropertyQueryTest, GEPOperator) {
  FOR_EACH(GEPOperator, {
    SAME(getSourceElementType());
    SAME(getResultElementType());
    SAME(getPointerOperandType());
    SAME(getPointerOperand());
    SAME(getPointerAddressSpace());
    SAME(getNumIndices());
    SAME(getNoWrapFlags());
    SAME(isInBounds());
    SAME(hasNoUnsignedSignedWrap());
    SAME(hasNoUnsignedWrap());
    SAME(hasIndices());
    SAME(hasAllZeroIndices());
    SAME(hasAllConstantIndices());
  });
}

TEST_F(PropertyQueryTest, Constant) {
  FOR_EACH(Constant, {
    SAME(isNotOneValue());
    SAME(isNegativeZeroValue());
    SAME(isZeroValue());
    SAME(isNotMinSignedValue());
    SAME(isMinSignedValue());
    SAME(isFiniteNonZeroFP());
    SAME(isNormalFP());
    SAME(hasExactInverseFP());
    SAME(isNaN());
    SAME(containsUndefOrPoisonElement());
    SAME(containsPoisonElement());
    SAME(containsUndefElement());
    SAME(containsConstantExpression());
    SAME(isDLLImportDependent());
    SAME(needsRelocation());
    SAME(needsDynamicRelocation());
    SAME(isManifestConstant());
    SAME(stripPointerCasts());
    SAME(isThreadDependent());
  });
}

TEST_F(PropertyQueryTest, ConstantExpr) {
  FOR_EACH(ConstantExpr, {
    SAME(getOpcode());
    SAME(isCast());
  });
}

TEST_F(PropertyQueryTest, GlobalValue) {
  FOR_EACH(GlobalValue, {
    SAME(hasExternalLinkage());
    SAME(hasAvailableExternallyLinkage());
    SAME(hasLinkOnceLinkage());
    SAME(hasLinkOnceAnyLinkage());
    SAME(hasLinkOnceODRLinkage());
    SAME(hasWeakLinkage());
    SAME(hasWeakAnyLinkage());
    SAME(hasWeakODRLinkage());
    SAME(hasAppendingLinkage());
    SAME(hasInternalLinkage());
    SAME(hasPrivateLinkage());
    SAME(hasLocalLinkage());
    SAME(hasExternalWeakLinkage());
    SAME(hasCommonLinkage());
    SAME(hasValidDeclarationLinkage());
    SAME(isDiscardableIfUnused());
    SAME(isWeakForLinker());
    SAME(isDefinitionExact());
    SAME(hasExactDefinition());
    SAME(isInterposable());
    SAME(isDeclarationForLinker());
    SAME(isStrongDefinitionForLinker());
    SAME(isImplicitDSOLocal());
    SAME(canBenefitFromLocalAlias());
    SAME(canBeOmittedFromSymbolTable());
    SAME(hasDLLImportStorageClass());
    SAME(hasDLLExportStorageClass());
    SAME(isThreadLocal());
    SAME(hasPartition());
    SAME(hasSection());
    SAME(hasSanitizerMetadata());
    SAME(isTagged());
    SAME(isAbsoluteSymbolRef());
    SAME(getSection());
    SAME(getAliaseeObject());
  });
}

TEST_F(PropertyQueryTest, GlobalObject) {
  FOR_EACH(GlobalObject, { SAME(hasMetadata()); });
}

TEST_F(PropertyQueryTest, Function) {
  FOR_EACH(Function, {
    SAME(isVarArg());
    SAME(isTargetIntrinsic());
    SAME(isConstrainedFPIntrinsic());
    SAME(hasAddressTaken());
    SAME(isDefTriviallyDead());
    SAME(callsFunctionThatReturnsTwice());
    SAME(nullPointerIsDefined());
    SAME(hasGC());
    SAME(hasPersonalityFn());
    SAME(hasPrefixData());
    SAME(hasPrologueData());
    SAME(getUWTableKind());
    SAME(hasUWTable());
    SAME(needsUnwindTableEntry());
    SAME(hasOptNone());
    SAME(hasMinSize());
    SAME(hasOptSize());
    SAME(hasStackProtectorFnAttr());
    SAME(getFnStackAlign());
    SAME(doesNotAccessMemory());
    SAME(onlyReadsMemory());
    SAME(onlyWritesMemory());
    SAME(onlyAccessesArgMemory());
    SAME(doesNotReturn());
    SAME(doesNotThrow());
    SAME(cannotDuplicate());
    SAME(isConvergent());
    SAME(hasStructRetAttr());
    SAME(returnDoesNotAlias());
    SAME(getMemoryEffects());
    for (unsigned N = 0; N != L->arg_size(); ++N) {
      SAME(getParamAlign(N));
      SAME(getParamByValType(N));
      SAME(getParamDereferenceableBytes(N));
      SAME(getParamNoFPClass(N));
    }
    SAME(getCallingConv());
    SAME(getInstructionCount());
    SAME(getSubprogram());
    if (L->hasPersonalityFn())
      SAME(getPersonalityFn());
    if (!L->empty())
      AGREE(&W->back(), &L->back());
  });
}

TEST_F(PropertyQueryTest, Types) {
  for (Value *V : getAllValues()) {
    Type *L = V->getType();
    sb::Type *W = Ctx.getType(L);
    SAME(subtypes());
    if (L->isIntOrIntVectorTy()) {
      SAME(getWithNewBitWidth(7));
      SAME(getExtendedType());
    }
    if (L->isStructTy()) {
      SAME(getStructNumElements());
      SAME(getStructElementType(1));
    }
    if (L->isArrayTy()) {
      SAME(getArrayNumElements());
      SAME(getArrayElementType());
    }
    Type *Float = Type::getFloatTy(LLVMCtx);
    AGREE(sb::CastInst::isBitCastable(W, Ctx.getType(Float)),
          CastInst::isBitCastable(L, Float));
    AGREE(sb::CastInst::castIsValid(sb::Instruction::Opcode::SIToFP, W,
                                    Ctx.getType(Float)),
          CastInst::castIsValid(Instruction::SIToFP, L, Float));
  }
  FOR_EACH(Function, { SAME(getFunctionType()->params()); });
}

} // namespace
} // namespace llvm::api_test
