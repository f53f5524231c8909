//===- InstructionQueryTest.cpp - What instructions answer ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "APITest.h"
#include "sandboxir/IntrinsicInst.h"
#include "sandboxir/Operator.h"

namespace llvm::api_test {
namespace {

using InstructionQueryTest = APITest;

template <typename WrapperT, typename LLVMT>
void checkFastMathFlags(WrapperT *W, LLVMT *L) {
  SAME(getFastMathFlags());
  SAME(isFast());
  SAME(hasAllowReassoc());
  SAME(hasNoNaNs());
  SAME(hasNoInfs());
  SAME(hasNoSignedZeros());
  SAME(hasAllowReciprocal());
  SAME(hasAllowContract());
  SAME(hasApproxFunc());
}

TEST_F(InstructionQueryTest, AnyInstruction) {
  FOR_EACH(Instruction, {
    SAME(getType());
    SAME(getName());
    SAME(getParent());
    SAME(getFunction());
    SAME(getNextNode());
    SAME(getPrevNode());
    SAME(operands());
    SAME(uses());
    SAME(users());
    SAME(getNumUses());
    SAME(getNumOperands());
    SAME(isTerminator());
    SAME(isUnaryOp());
    SAME(isBinaryOp());
    SAME(isIntDivRem());
    SAME(isShift());
    SAME(isLogicalShift());
    SAME(isArithmeticShift());
    SAME(isBitwiseLogicOp());
    SAME(isCast());
    SAME(isEHPad());
    SAME(isFuncletPad());
    SAME(isSpecialTerminator());
    SAME(isOnlyUserOfAnyOperand());
    SAME(isAssociative());
    SAME(isCommutative());
    SAME(isIdempotent());
    SAME(isNilpotent());
    SAME(mayWriteToMemory());
    SAME(mayReadFromMemory());
    SAME(mayReadOrWriteMemory());
    SAME(mayHaveSideEffects());
    SAME(willReturn());
    SAME(mayThrow());
    SAME(mayThrow(true));
    SAME(isAtomic());
    SAME(isVolatile());
    SAME(isFenceLike());
    SAME(getAccessType());
    SAME(hasMetadata());
    SAME(hasMetadataOtherThanDebugLoc());
    SAME(hasMetadata(LLVMContext::MD_prof));
    SAME(hasPoisonGeneratingFlags());
    AGREE(&W->getDataLayout(), &L->getDataLayout());
    AGREE(isa<sb::OpaqueInst>(W), isa<IndirectBrInst>(L));
    AGREE(isa<sb::UnaryInstruction>(W), (isa<UnaryInstruction, FreezeInst>(L)));
    if (L->isAtomic()) {
      SAME(hasAtomicLoad());
      SAME(hasAtomicStore());
    }
    if (isa<OverflowingBinaryOperator>(L)) {
      SAME(hasNoUnsignedWrap());
      SAME(hasNoSignedWrap());
    }
    if (isa<PossiblyExactOperator>(L))
      SAME(isExact());
    if (isa<FPMathOperator>(L))
      checkFastMathFlags(W, L);
    if (L->isTerminator()) {
      SAME(getNumSuccessors());
      for (unsigned N = 0; N != L->getNumSuccessors(); ++N)
        SAME(getSuccessor(N));
    }
  });
}

TEST_F(InstructionQueryTest, Operators) {
  FOR_EACH(Operator, { SAME(hasPoisonGeneratingFlags()); });
  FOR_EACH(OverflowingBinaryOperator, {
    SAME(hasNoUnsignedWrap());
    SAME(hasNoSignedWrap());
    SAME(getNoWrapKind());
  });
  FOR_EACH(PossiblyExactOperator, { SAME(isExact()); });
  FOR_EACH(FPMathOperator, {
    checkFastMathFlags(W, L);
    SAME(getFPAccuracy());
  });
}

TEST_F(InstructionQueryTest, Arithmetic) {
  FOR_EACH(UnaryOperator,
           { AGREE(unsigned(W->getOpcode()), unsigned(L->getOpcode())); });
  FOR_EACH(BinaryOperator,
           { AGREE(unsigned(W->getOpcode()), unsigned(L->getOpcode())); });
  FOR_EACH(PossiblyDisjointInst, { SAME(isDisjoint()); });
  FOR_EACH(FreezeInst, { SAME(getOperand(0)); });
  FOR_EACH(SelectInst, {
    SAME(getCondition());
    SAME(getTrueValue());
    SAME(getFalseValue());
    for (unsigned N : {0, 1})
      AGREE(W->areInvalidOperands(W->getOperand(N), W, W),
            L->areInvalidOperands(L->getOperand(N), L, L));
  });
}

TEST_F(InstructionQueryTest, Casts) {
  FOR_EACH(CastInst, {
    SAME(getSrcTy());
    SAME(getDestTy());
    SAME(isIntegerCast());
    SAME(isNoopCast(M->getDataLayout()));
  });
  FOR_EACH(PossiblyNonNegInst, { SAME(hasNonNeg()); });
  FOR_EACH(AddrSpaceCastInst, {
    SAME(getPointerOperand());
    SAME(getPointerOperandIndex());
    SAME(getSrcAddressSpace());
    SAME(getDestAddressSpace());
  });
#define CAST(Class) FOR_EACH(Class, { SAME(getDestTy()); })
  CAST(TruncInst);
  CAST(ZExtInst);
  CAST(SExtInst);
  CAST(FPTruncInst);
  CAST(FPExtInst);
  CAST(UIToFPInst);
  CAST(SIToFPInst);
  CAST(FPToUIInst);
  CAST(FPToSIInst);
  CAST(IntToPtrInst);
  CAST(PtrToIntInst);
  CAST(BitCastInst);
#undef CAST
}

// Both forms of a query: of the instruction, and of its predicate.
#define BOTH(Name)                                                             \
  do {                                                                         \
    SAME(Name());                                                              \
    SAME(Name(P));                                                             \
  } while (false)

TEST_F(InstructionQueryTest, EveryPredicate) {
  auto Common = [](sb::CmpInst *W, CmpInst *L, CmpInst::Predicate P) {
    W->setPredicate(P);
    EXPECT_EQ(L->getPredicate(), P);
    SAME(getPredicate());
    SAME(getPredicateName(P));
    SAME(isOrdered(P));
    SAME(isUnordered(P));
    SAME(isCommutative());
    BOTH(isFPPredicate);
    BOTH(isIntPredicate);
    BOTH(isStrictPredicate);
    BOTH(isNonStrictPredicate);
    BOTH(isEquality);
    BOTH(isRelational);
    BOTH(isSigned);
    BOTH(isUnsigned);
    BOTH(isTrueWhenEqual);
    BOTH(isFalseWhenEqual);
    BOTH(getInversePredicate);
    BOTH(getOrderedPredicate);
    BOTH(getUnorderedPredicate);
    BOTH(getSwappedPredicate);
    BOTH(getStrictPredicate);
    BOTH(getNonStrictPredicate);
    if (L->isStrictPredicate() || L->isNonStrictPredicate())
      BOTH(getFlippedStrictnessPredicate);
  };
  FOR_EACH(CmpInst, {
    for (Type *Ty : {L->getOperand(0)->getType(), plain().type("v")})
      AGREE(W->makeCmpResultType(Ctx.getType(Ty)), L->makeCmpResultType(Ty));
  });
  FOR_EACH(ICmpInst, {
    AGREE(W->predicates(), L->predicates());
    for (CmpInst::Predicate P : L->predicates()) {
      Common(W, L, P);
      BOTH(getSignedPredicate);
      BOTH(getUnsignedPredicate);
      if (L->isRelational())
        BOTH(getFlippedSignednessPredicate);
      SAME(isGT(P));
      SAME(isLT(P));
      SAME(isGE(P));
      SAME(isLE(P));
      SAME(compare(APInt(8, 200), APInt(8, 1), P));
    }
  });
  FOR_EACH(FCmpInst, {
    AGREE(W->predicates(), L->predicates());
    for (CmpInst::Predicate P : L->predicates()) {
      Common(W, L, P);
      SAME(isRelational());
      SAME(compare(APFloat(1.0), APFloat(2.0), P));
    }
  });
}

#if SANDBOXIR_HAS_SAMESIGN
TEST_F(InstructionQueryTest, SameSign) {
  get<sb::ICmpInst>("ult")->setSameSign();
  FOR_EACH(ICmpInst, {
    SAME(hasSameSign());
    SAME(getCmpPredicate().hasSameSign());
    for (CmpInst::Predicate P : L->predicates())
      SAME(isImpliedByMatchingCmp(L->getCmpPredicate(), P));
  });
}
#endif

TEST_F(InstructionQueryTest, Memory) {
  const DataLayout &DL = M->getDataLayout();
  FOR_EACH(AllocaInst, {
    SAME(getType());
    SAME(getAddressSpace());
    SAME(getAllocatedType());
    SAME(getArraySize());
    SAME(isArrayAllocation());
    SAME(isStaticAlloca());
    SAME(getAllocationSize(DL));
    SAME(getAllocationSizeInBits(DL));
    SAME(getAlign());
    SAME(isUsedWithInAlloca());
  });
#define ACCESS(Class, ...)                                                     \
  FOR_EACH(Class, {                                                            \
    SAME(getPointerOperand());                                                 \
    SAME(getPointerOperandIndex());                                            \
    SAME(getPointerAddressSpace());                                            \
    SAME(getAlign());                                                          \
    SAME(isVolatile());                                                        \
    SAME(getSyncScopeID());                                                    \
    __VA_ARGS__                                                                \
  })
  ACCESS(LoadInst, {
    SAME(getOrdering());
    SAME(isSimple());
    SAME(isUnordered());
  });
  ACCESS(StoreInst, {
    SAME(getValueOperand());
    SAME(getOrdering());
    SAME(isSimple());
    SAME(isUnordered());
  });
  ACCESS(AtomicRMWInst, {
    SAME(getValOperand());
    SAME(getOperation());
    SAME(getOrdering());
    SAME(isFloatingPointOperation());
    SAME(getOperationName(L->getOperation()));
    SAME(isFPOperation(L->getOperation()));
  });
  ACCESS(AtomicCmpXchgInst, {
    SAME(getCompareOperand());
    SAME(getNewValOperand());
    SAME(isWeak());
    SAME(getSuccessOrdering());
    SAME(getFailureOrdering());
    SAME(getMergedOrdering());
    SAME(isValidSuccessOrdering(AtomicOrdering::Release));
    SAME(isValidFailureOrdering(AtomicOrdering::Release));
  });
#undef ACCESS
  FOR_EACH(FenceInst, {
    SAME(getOrdering());
    SAME(getSyncScopeID());
  });
  FOR_EACH(VAArgInst, {
    SAME(getPointerOperand());
    SAME(getPointerOperandIndex());
  });
  FOR_EACH(GetElementPtrInst, {
    SAME(getSourceElementType());
    SAME(getResultElementType());
    SAME(getPointerOperand());
    SAME(getPointerOperandIndex());
    SAME(getPointerOperandType());
    SAME(getPointerAddressSpace());
    SAME(getAddressSpace());
    SAME(indices());
    SAME(getNumIndices());
    SAME(hasIndices());
    SAME(hasAllZeroIndices());
    SAME(hasAllConstantIndices());
    SAME(getNoWrapFlags());
    SAME(isInBounds());
    SAME(hasNoUnsignedSignedWrap());
    SAME(hasNoUnsignedWrap());
    APInt Ours(64, 0), Theirs(64, 0);
    AGREE(W->accumulateConstantOffset(DL, Ours),
          L->accumulateConstantOffset(DL, Theirs));
    AGREE(Ours, Theirs);
  });
}

TEST_F(InstructionQueryTest, ElementsAndMembers) {
  FOR_EACH(ExtractElementInst, {
    SAME(getVectorOperand());
    SAME(getIndexOperand());
    SAME(getVectorOperandType());
    for (unsigned N : {0, 1})
      AGREE(W->isValidOperands(W->getOperand(N), W),
            L->isValidOperands(L->getOperand(N), L));
  });
  FOR_EACH(InsertElementInst, {
    for (unsigned N : {0, 1})
      AGREE(W->isValidOperands(W, W->getOperand(N), W->getOperand(2)),
            L->isValidOperands(L, L->getOperand(N), L->getOperand(2)));
  });
  FOR_EACH(ExtractValueInst, {
    SAME(getAggregateOperand());
    SAME(getAggregateOperandIndex());
    SAME(idx_begin());
    SAME(idx_end());
    SAME(indices());
    SAME(getIndices());
    SAME(getNumIndices());
    SAME(hasIndices());
    for (unsigned N : {0, 1, 2})
      AGREE(W->getIndexedType(W->getOperand(0)->getType(), N),
            L->getIndexedType(L->getOperand(0)->getType(), N));
  });
  FOR_EACH(InsertValueInst, {
    SAME(getAggregateOperand());
    SAME(getAggregateOperandIndex());
    SAME(getInsertedValueOperand());
    SAME(getInsertedValueOperandIndex());
    SAME(idx_begin());
    SAME(idx_end());
    SAME(indices());
    SAME(getIndices());
    SAME(getNumIndices());
    SAME(hasIndices());
  });
}

// A query whose last arguments are the results `A` and `B`.
#define SAME_RESULTS(T, Call)                                                  \
  do {                                                                         \
    T A = 0, B = 0;                                                            \
    bool Ours = W->Call;                                                       \
    auto OurResults = std::pair(A, B);                                         \
    A = B = 0;                                                                 \
    AGREE(Ours, L->Call);                                                      \
    AGREE(OurResults, std::pair(A, B));                                        \
  } while (false)

void checkMask(sb::ShuffleVectorInst *W, ShuffleVectorInst *L) {
  ArrayRef<int> Mask = L->getShuffleMask();
  SAME(isSingleSourceMask(Mask, 4));
  SAME(isIdentityMask(Mask, 4));
  SAME(isSelectMask(Mask, 4));
  SAME(isReverseMask(Mask, 4));
  SAME(isZeroEltSplatMask(Mask, 4));
  SAME(isTransposeMask(Mask, 4));
  SAME(isOneUseSingleSourceMask(Mask, 4));
  SAME(isInterleaveMask(Mask, 2, 8));
  SAME(isDeInterleaveMaskOfFactor(Mask, 2));
  SAME_RESULTS(int, isSpliceMask(Mask, 4, A));
  SAME_RESULTS(int, isExtractSubvectorMask(Mask, 4, A));
  SAME_RESULTS(int, isInsertSubvectorMask(Mask, 4, A, B));
  SAME_RESULTS(int, isReplicationMask(Mask, A, B));
  SAME_RESULTS(unsigned, isDeInterleaveMaskOfFactor(Mask, 2, A));
  SAME_RESULTS(unsigned, isBitRotateMask(Mask, 8, 2, 2, A, B));
  SmallVector<unsigned> OurStarts, TheirStarts;
  AGREE(W->isInterleaveMask(Mask, 2, 8, OurStarts),
        L->isInterleaveMask(Mask, 2, 8, TheirStarts));
  AGREE(OurStarts, TheirStarts);
  SmallVector<int> Ours(Mask), Theirs(Mask);
  W->commuteShuffleMask(Ours, 4);
  L->commuteShuffleMask(Theirs, 4);
  AGREE(Ours, Theirs);

  sb::Constant *C = W->convertShuffleMaskForBitcode(Mask, W->getType());
  AGREE(C, L->getShuffleMaskForBitcode());
  SmallVector<int> FromConstant, FromInstruction;
  W->getShuffleMask(C, FromConstant);
  W->getShuffleMask(FromInstruction);
  AGREE(FromConstant, Mask);
  AGREE(FromInstruction, Mask);
  EXPECT_TRUE(W->isValidOperands(W->getOperand(0), W->getOperand(1), C));
  int A = 0, B = 0;
#define AS_CONSTANT(Name, ...)                                                 \
  AGREE(W->Name(C, __VA_ARGS__), L->Name(Mask, __VA_ARGS__))
  AS_CONSTANT(isSingleSourceMask, 4);
  AS_CONSTANT(isIdentityMask, 4);
  AS_CONSTANT(isSelectMask, 4);
  AS_CONSTANT(isReverseMask, 4);
  AS_CONSTANT(isZeroEltSplatMask, 4);
  AS_CONSTANT(isTransposeMask, 4);
  AS_CONSTANT(isSpliceMask, 4, A);
  AS_CONSTANT(isExtractSubvectorMask, 4, A);
  AS_CONSTANT(isInsertSubvectorMask, 4, A, B);
  AS_CONSTANT(isReplicationMask, A, B);
#undef AS_CONSTANT
}

TEST_F(InstructionQueryTest, EveryKindOfShuffle) {
  const std::vector<int> Masks[] = {{0, 1, 2, 3},
                                    {3, 2, 1, 0},
                                    {0, 0, 0, 0},
                                    {0, 5, 2, 7},
                                    {0, 4, 2, 6},
                                    {1, 2, 3, 4},
                                    {0, 4, 1, 5},
                                    {0, 2, 4, 6},
                                    {1, 0, 3, 2},
                                    {0, 1, 4, 5},
                                    {0, 1},
                                    {2, 3},
                                    {0, 1, 2, 3, -1, -1},
                                    {0, 1, 2, 3, 4, 5, 6, 7},
                                    {0, 0, 1, 1, 2, 2, 3, 3}};
  for (ArrayRef<int> Mask : Masks)
    sb::ShuffleVectorInst::create(value("v"), value("w"), Mask, get("add"),
                                  Ctx);
  FOR_EACH(ShuffleVectorInst, {
    SAME(getType());
    SAME(getShuffleMask());
    SAME(getShuffleMaskForBitcode());
    SAME(getMaskValue(1));
    SAME(changesLength());
    SAME(increasesLength());
    SAME(isSingleSource());
    SAME(isIdentity());
    SAME(isIdentityWithPadding());
    SAME(isIdentityWithExtract());
    SAME(isConcat());
    SAME(isSelect());
    SAME(isReverse());
    SAME(isZeroEltSplat());
    SAME(isTranspose());
    SAME(isOneUseSingleSourceMask(4));
    SAME(isInterleave(2));
    SAME_RESULTS(int, isSplice(A));
    SAME_RESULTS(int, isExtractSubvectorMask(A));
    SAME_RESULTS(int, isInsertSubvectorMask(A, B));
    SAME_RESULTS(int, isReplicationMask(A, B));
    checkMask(W, L);
  });
}

TEST_F(InstructionQueryTest, Calls) {
  FOR_EACH(CallBase, {
    SAME(getFunctionType());
    SAME(getCalledOperand());
    SAME(getCalledOperandUse());
    SAME(getCalledFunction());
    SAME(getIntrinsicID());
    SAME(isIndirectCall());
    SAME(isInlineAsm());
    SAME(getCaller());
    SAME(isTailCall());
    SAME(isMustTailCall());
    SAME(getCallingConv());
    SAME(args());
    SAME(arg_size());
    SAME(arg_empty());
    SAME(data_ops());
    SAME(data_operands_size());
    SAME(data_operands_empty());
    SAME(getNumOperandBundles());
    SAME(getNumTotalBundleOperands());
    SAME(getAttributes());
    SAME(hasFnAttr(Attribute::NoUnwind));
    SAME(hasFnAttr("key"));
    SAME(hasRetAttr(Attribute::NoUndef));
    AGREE(*W->data_operands_begin(), *L->data_operands_begin());
    AGREE(W->hasArgument(value("a")), L->hasArgument(plain()["a"]));
    for (unsigned N = 0; N != L->arg_size(); ++N) {
      SAME(getArgOperand(N));
      SAME(getArgOperandUse(N));
      SAME(paramHasAttr(N, Attribute::SExt));
    }
    for (Use &U : L->operands()) {
      sb::Use Ours = W->getOperandUse(U.getOperandNo());
      AGREE(W->isCallee(Ours), L->isCallee(&U));
      AGREE(W->isArgOperand(Ours), L->isArgOperand(&U));
      AGREE(W->isDataOperand(Ours), L->isDataOperand(&U));
      if (L->isArgOperand(&U))
        AGREE(W->getArgOperandNo(Ours), L->getArgOperandNo(&U));
      if (L->isDataOperand(&U))
        AGREE(W->getDataOperandNo(Ours), L->getDataOperandNo(&U));
    }
  });
  FOR_EACH(CallInst, { SAME(getTailCallKind()); });
  FOR_EACH(IntrinsicInst, {
    SAME(getIntrinsicID());
    SAME(isAssociative());
    SAME(isCommutative());
    SAME(isAssumeLikeIntrinsic());
    SAME(mayLowerToFunctionCall(Intrinsic::objc_retain));
    SAME(mayLowerToFunctionCall(Intrinsic::smax));
  });
  FOR_EACH(InvokeInst, {
    SAME(getNormalDest());
    SAME(getUnwindDest());
    AGREE(W->getLandingPadInst(), L->getUnwindDest()->getLandingPadInst());
  });
  FOR_EACH(CallBrInst, {
    SAME(getDefaultDest());
    SAME(getNumIndirectDests());
    SAME(getIndirectDests());
    SAME(getIndirectDest(1));
    SAME(getIndirectDestLabel(0));
    SAME(getIndirectDestLabelUse(0));
  });
}

TEST_F(InstructionQueryTest, Branches) {
  FOR_EACH(ReturnInst, { SAME(getReturnValue()); });
  FOR_EACH(UnreachableInst, { SAME(getNumSuccessors()); });
  FOR_EACH(BranchInst, {
    SAME(isConditional());
    SAME(isUnconditional());
    SAME(successors());
    if (L->isConditional())
      SAME(getCondition());
  });
  FOR_EACH(IndirectBrInst, {
    SAME(getAddress());
    SAME(getNumDestinations());
    SAME(getDestination(2));
  });
  FOR_EACH(SwitchInst, {
    SAME(getCondition());
    SAME(getDefaultDest());
    SAME(getNumCases());
    SAME(case_default()->getCaseIndex());
    SAME(case_default()->getSuccessorIndex());
    SAME(case_default()->getCaseSuccessor());
    AGREE(W->defaultDestUnreachable(), L->getNumCases() == 0);
    AGREE(W->case_end() - W->case_begin(), L->case_end() - L->case_begin());
    for (auto [Ours, Theirs] : zip_equal(W->cases(), L->cases())) {
      AGREE(Ours.getCaseValue(), Theirs.getCaseValue());
      AGREE(Ours.getCaseIndex(), Theirs.getCaseIndex());
      AGREE(Ours.getCaseSuccessor(), Theirs.getCaseSuccessor());
      AGREE(Ours.getSuccessorIndex(), Theirs.getSuccessorIndex());
      AGREE(W->findCaseDest(Ours.getCaseSuccessor()),
            L->findCaseDest(Theirs.getCaseSuccessor()));
      EXPECT_TRUE(W->findCaseValue(Ours.getCaseValue()) ==
                  W->case_begin() + Ours.getCaseIndex());
    }
    EXPECT_TRUE(W->findCaseValue(wrapped().i32(9)) == W->case_default());
  });
  FOR_EACH(PHINode, {
    SAME(blocks());
    SAME(incoming_values());
    SAME(getNumIncomingValues());
    SAME(hasConstantValue());
    SAME(hasConstantOrUndefValue());
    SAME(isComplete());
    for (unsigned N = 0; N != L->getNumIncomingValues(); ++N) {
      SAME(getIncomingValue(N));
      SAME(getIncomingBlock(N));
      SAME(getOperandNumForIncomingValue(N));
      SAME(getIncomingValueNumForOperand(N));
      sb::BasicBlock *BB = W->getIncomingBlock(W->getOperandUse(N));
      AGREE(BB, L->getIncomingBlock(N));
      AGREE(W->getBasicBlockIndex(BB), int(N));
      AGREE(W->getIncomingValueForBlock(BB), L->getIncomingValue(N));
    }
    EXPECT_EQ(W->getBasicBlockIndex(block("out")), -1);
  });
}

TEST_F(InstructionQueryTest, Exceptions) {
  FOR_EACH(LandingPadInst, {
    SAME(isCleanup());
    SAME(getNumClauses());
    for (unsigned N : {0, 1}) {
      SAME(getClause(N));
      SAME(isCatch(N));
      SAME(isFilter(N));
    }
  });
  FOR_EACH(ResumeInst, { SAME(getValue()); });
  FOR_EACH(CatchSwitchInst, {
    SAME(getParentPad());
    SAME(hasUnwindDest());
    SAME(unwindsToCaller());
    SAME(getUnwindDest());
    SAME(getNumHandlers());
    SAME(handlers());
  });
  FOR_EACH(FuncletPadInst, {
    SAME(getParentPad());
    SAME(arg_size());
    for (unsigned N = 0; N != L->arg_size(); ++N)
      SAME(getArgOperand(N));
  });
  FOR_EACH(CatchPadInst, { SAME(getCatchSwitch()); });
  FOR_EACH(CleanupPadInst, { SAME(getParentPad()); });
  FOR_EACH(CatchReturnInst, {
    SAME(getCatchPad());
    SAME(getSuccessor());
    SAME(getCatchSwitchParentPad());
  });
  FOR_EACH(CleanupReturnInst, {
    SAME(getCleanupPad());
    SAME(hasUnwindDest());
    SAME(unwindsToCaller());
    SAME(getUnwindDest());
  });
}

} // namespace
} // namespace llvm::api_test
