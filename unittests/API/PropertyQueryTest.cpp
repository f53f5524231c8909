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

/// Adds the attributes and operands that the common sample lacks.
struct PropertyQueryTest : APITest {
  PropertyQueryTest() {
    parse(Sample + std::string(R"(
declare nonnull ptr @promising()
define void @passing(ptr sret(i8) %sret, ptr byval(i16) %byval, ptr byref(i32) dereferenceable_or_null(8) %byref, i32 range(i32 0, 9) %small, ptr inalloca(i64) %inalloca) nofree norecurse gc "shadow-stack" prefix i32 1 prologue i8 2 !prof !{!"function_entry_count", i64 7} {
  call void @passing(ptr sret(i8) %sret, ptr byval(i16) %byval, ptr byref(i32) dereferenceable_or_null(8) %byref, i32 noundef %small, ptr inalloca(i64) %inalloca) noinline
  ret void
})"));
  }
};

template <typename T> auto listMetadata(T *Owner) {
  SmallVector<std::pair<unsigned, MDNode *>> All;
  Owner->getAllMetadata(All);
  return All;
}

/// The queries that calls and functions share.
template <typename WrapperT, typename LLVMT>
void checkAttributes(WrapperT *W, LLVMT *L) {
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
  SAME(onlyAccessesInaccessibleMemory());
  SAME(onlyAccessesInaccessibleMemOrArgMem());
  SAME(doesNoCfCheck());
  for (unsigned N = 0; N != L->arg_size(); ++N) {
    SAME(getParamAlign(N));
    SAME(getParamByValType(N));
    SAME(getParamDereferenceableBytes(N));
    SAME(getParamNoFPClass(N));
    SAME(getParamDereferenceableOrNullBytes(N));
    SAME(getParamByRefType(N));
    SAME(getParamInAllocaType(N));
    SAME(getParamStructRetType(N));
    SAME(getParamPreallocatedType(N));
  }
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
    SAME(getRange());
    SAME(getPassPointeeByValueCopySize(M->getDataLayout()));
    SAME(getNoFPClass());
    SAME(getParamStackAlign());
    SAME(getPointeeInMemoryValueType());
    if (L->getType()->isPointerTy()) {
      SAME(getDereferenceableBytes());
      SAME(getParamAlign());
      SAME(getParamByValType());
      SAME(hasNonNullAttr());
      SAME(getDereferenceableOrNullBytes());
      SAME(getParamByRefType());
      SAME(getParamStructRetType());
      SAME(getParamInAllocaType());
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
    SAME(isSwiftError());
    SAME(user_empty());
    SAME(getStableDebugLoc());
    AGREE(listMetadata(W), listMetadata(L));
    auto *Add = plain().get<Instruction>("add");
    AGREE(W->isIdenticalTo(Ctx.wrap(Add)), L->isIdenticalTo(Add));
    AGREE(W->isIdenticalToWhenDefined(Ctx.wrap(Add)),
          L->isIdenticalToWhenDefined(Add));
    EXPECT_EQ(W->hasSameSpecialState(Ctx.wrap(Add)), L == Add);
    SmallVector<std::pair<unsigned, MDNode *>> Attachments;
    W->getAllMetadataOtherThanDebugLoc(Attachments);
    AGREE(Attachments, listMetadata(L));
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
      SAME(stripPointerCastsAndAliases());
      SAME(stripPointerCastsSameRepresentation());
      SAME(stripPointerCastsForAliasAnalysis());
      SAME(stripInBoundsConstantOffsets());
      SAME(canBeFreed());
      SAME(getPointerAlignment(M->getDataLayout()));
    }
  });
  FOR_EACH(User, { SAME(isDroppable()); });
  FOR_EACH(LoadInst, { SAME(getPointerOperandType()); });
  FOR_EACH(StoreInst, { SAME(getPointerOperandType()); });
  FOR_EACH(FuncletPadInst, { SAME(arg_operands()); });
  SAME_STATIC(AtomicCmpXchgInst,
              getStrongestFailureOrdering(AtomicOrdering::AcquireRelease));
  uint64_t Total = 0;
  EXPECT_TRUE(terminator("one")->extractProfTotalWeight(Total) && Total == 10);
}

TEST_F(PropertyQueryTest, Pointers) {
  const DataLayout &DL = M->getDataLayout();
  APInt Offset(64, 0);
  EXPECT_EQ(get("gep")->stripAndAccumulateInBoundsConstantOffsets(DL, Offset),
            value("p"));
  EXPECT_EQ(Offset, 16);
  EXPECT_EQ(get("gep")->stripAndAccumulateConstantOffsets(DL, Offset, true),
            value("p"));
  EXPECT_EQ(Offset, 32);
  EXPECT_EQ(get("gep")->getPointerOffsetFrom(value("p"), DL), 16);
  bool CanBeNull, CanBeFreed;
  EXPECT_EQ(
      get("slot")->getPointerDereferenceableBytes(DL, CanBeNull, CanBeFreed),
      4U);
  std::string Text;
  raw_string_ostream OS(Text);
  get<sb::Argument>("p")->printAsOperand(OS, /*PrintType=*/false);
  EXPECT_EQ(Text, "%p");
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
    SAME(getPostdominatingDeoptimizeCall());
    SAME(getIrrLoopHeaderWeight());
    if (!L->isEHPad())
      AGREE(W->getFirstNonPHIOrDbgOrAlloca().get(),
            &*L->getFirstNonPHIOrDbgOrAlloca());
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
    SAME(getRange());
    SAME(isNoInline());
    SAME(cannotMerge());
    SAME(getFnAttr("key"));
    SAME(getRetAttr(Attribute::NoUndef));
    SAME(getArgOperandWithAttribute(Attribute::ByVal));
    SAME(isBundleOperand(1));
    SAME(hasOperandBundlesOtherThan(LLVMContext::OB_funclet));
    SAME(countOperandBundlesOfType("deopt"));
    auto *Call = get<sb::CallBase>("call");
    AGREE(W->hasIdenticalOperandBundleSchema(*Call),
          L->hasIdenticalOperandBundleSchema(*Call->getLLVM()));
    for (unsigned N = 0; N != L->arg_size(); ++N) {
      SAME(getParamAttr(N, Attribute::SExt));
      SAME(isByValArgument(N));
      SAME(isInAllocaArgument(N));
      SAME(isPassPointeeByValueArgument(N));
      SAME(isPassingUndefUB(N));
      SAME(doesNotCapture(N));
      SAME(getParamElementType(N));
    }
    checkAttributes(W, L);
    SAME(getOperandBundle("deopt").has_value());
    if (L->hasOperandBundles()) {
      SAME(getBundleOperandsStartIndex());
      SAME(getBundleOperandsEndIndex());
      SAME(getOperandBundleAt(0).getTagID());
      SmallVector<OperandBundleDef> Defs;
      W->getOperandBundlesAsDefs(Defs);
      AGREE(Defs.front().getTag(), StringRef("deopt"));
    }
  });
}

TEST_F(PropertyQueryTest, CallInst) {
  FOR_EACH(CallInst, {
    SAME(isNoTailCall());
    SAME(canReturnTwice());
    SAME(isNonContinuableTrap());
  });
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
    SAME(indices());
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
    SAME(getPartition());
    SAME(getDLLStorageClass());
    SAME(getThreadLocalMode());
    SAME(hasSection());
    SAME(hasSanitizerMetadata());
    SAME(isTagged());
    SAME(isAbsoluteSymbolRef());
    SAME(getSection());
    SAME(getAliaseeObject());
  });
  FOR_EACH(GlobalObject, {
    SAME(hasMetadata());
    AGREE(listMetadata(W), listMetadata(L));
  });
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
    checkAttributes(W, L);
    SAME(getCallingConv());
    SAME(getInstructionCount());
    SAME(getSubprogram());
    SAME(hasProfileData());
    SAME(getEntryCount().has_value());
    SAME(isSpeculatable());
    SAME(doesNotFreeMemory());
    SAME(hasNoSync());
    SAME(doesNotRecurse());
    SAME(mustProgress());
    SAME(isPresplitCoroutine());
    SAME(hasFnAttribute(Attribute::NoFree));
    SAME(hasRetAttribute(Attribute::NonNull));
    SAME(getRetAttribute(Attribute::NonNull));
    SAME(getDenormalMode(APFloat::IEEEsingle()));
    AGREE(std::distance(W->arg_begin(), W->arg_end()),
          L->arg_end() - L->arg_begin());
    if (!L->arg_empty()) {
      SAME(hasParamAttribute(0, Attribute::StructRet));
      SAME(getParamAttribute(0, Attribute::StructRet));
    }
    if (L->hasGC()) {
      SAME(getGC());
      SAME(getPrefixData());
      SAME(getPrologueData());
    }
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
    SAME(getNumContainedTypes());
    if (L->getNumContainedTypes())
      SAME(getContainedType(0));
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
    AGREE(sb::CastInst::isBitOrNoopPointerCastable(W, Ctx.getType(Float),
                                                   M->getDataLayout()),
          CastInst::isBitOrNoopPointerCastable(L, Float, M->getDataLayout()));
    AGREE(sb::CastInst::castIsValid(sb::Instruction::Opcode::SIToFP, W,
                                    Ctx.getType(Float)),
          CastInst::castIsValid(Instruction::SIToFP, L, Float));
  }
  FOR_EACH(Function, { SAME(getFunctionType()->params()); });
  EXPECT_EQ(sb::Type::getInt128Ty(Ctx)->getMask(), APInt::getAllOnes(128));
}

TEST_F(PropertyQueryTest, Module) {
  Module *L = M.get();
  sb::Module *W = Ctx.getModule(L);
  L->addModuleFlag(Module::Error, "flag", 1);
  SAME(getTargetTriple());
  SAME(getModuleIdentifier());
  SAME(getDataLayoutStr());
  SAME(getModuleFlag("flag"));
  SAME(getMDKindID("prof"));
  SAME(getNamedValue("alias"));
  AGREE(make_pointer_range(W->global_objects()),
        make_pointer_range(L->global_objects()));
}

#if SANDBOXIR_HAS_RECENT_METHODS
TEST_F(PropertyQueryTest, RecentMethods) {
  FOR_EACH(Argument, { SAME(hasDeadOnReturnAttr()); });
  FOR_EACH(Constant, { SAME(isMaxSignedValue()); });
  FOR_EACH(Function, { SAME(getMaxBlockNumber()); });
  FOR_EACH(CmpInst, { SAME(isEquivalence()); });
  FOR_EACH(ICmpInst, {
    SAME(getInverseCmpPredicate().dropSameSign());
    SAME(getSwappedCmpPredicate().dropSameSign());
    AGREE(W->getNonStrictCmpPredicate().dropSameSign(),
          L->getNonStrictCmpPredicate());
  });
  FOR_EACH(BasicBlock, {
    SAME(getNumber());
    SAME(hasInsertionPt());
    AGREE(W->getFirstNonPHIOrDbg().get(), &*L->getFirstNonPHIOrDbg());
    AGREE(W->getFirstNonPHIOrDbgOrLifetime().get(),
          &*L->getFirstNonPHIOrDbgOrLifetime());
  });
  FOR_EACH(Instruction, {
    SAME(isFPDivRem());
    SAME(hasNonDebugLocLoopMetadata());
    SAME(hasUBImplyingAttrs());
    SAME(isCommutableOperand(0));
  });
  FOR_EACH(CallBase, {
    SAME(getRetAttributes());
    for (unsigned N = 0; N != L->arg_size(); ++N) {
      SAME(getParamAttributes(N));
      SAME(getCaptureInfo(N));
      if (L->getArgOperand(N)->getType()->isPointerTy())
        SAME(paramHasNonNullAttr(N, true));
    }
  });
}
#endif

} // namespace
} // namespace llvm::api_test
