//===- EditTest.cpp - Every setter and every create function --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "APITest.h"
#include <random>

namespace llvm::api_test {
namespace {

using SetterTest = APITest;
using CreateTest = APITest;
using Op = sb::Instruction::Opcode;
using Order = AtomicOrdering;

TEST_F(SetterTest, Flags) {
  EDIT(Instruction, "add", I->setHasNoUnsignedWrap());
  EDIT(Instruction, "add", I->setHasNoSignedWrap(false));
  EDIT(Instruction, "trunc", I->setHasNoSignedWrap());
  EDIT(Instruction, "div", I->setIsExact(false));
  EDIT(Instruction, "fadd", I->setFast(true));
  EDIT(Instruction, "fadd", I->setHasAllowReassoc(true));
  EDIT(Instruction, "fadd", I->setHasNoNaNs(false));
  EDIT(Instruction, "fadd", I->setHasNoInfs(true));
  EDIT(Instruction, "fadd", I->setHasNoSignedZeros(true));
  EDIT(Instruction, "fadd", I->setHasAllowReciprocal(false));
  EDIT(Instruction, "fadd", I->setHasAllowContract(false));
  EDIT(Instruction, "fadd", I->setHasApproxFunc(true));
  EDIT(Instruction, "fadd", I->setFastMathFlags(FastMathFlags::getFast()));
  EDIT(Instruction, "fadd", I->copyFastMathFlags(FastMathFlags()));
  EDIT(PossiblyDisjointInst, "or", I->setIsDisjoint(false));
  EDIT(PossiblyNonNegInst, "uitofp", I->setNonNeg(true));
  EDIT(GetElementPtrInst, "gep", I->setIsInBounds(false));
  EDIT(GetElementPtrInst, "gep",
       I->setNoWrapFlags(GEPNoWrapFlags::noUnsignedWrap()));
#if SANDBOXIR_HAS_SAMESIGN
  EDIT(ICmpInst, "ult", I->setSameSign());
#endif
}

TEST_F(SetterTest, ArithmeticAndVectors) {
  EDIT(BinaryOperator, "add", I->swapOperands());
  EDIT_AS(BinaryOperator, "shl", I->swapOperands(),
          I->getOperandUse(0).swap(I->getOperandUse(1)));
  EDIT(SelectInst, "select", I->setCondition(X["ult"]));
  EDIT(SelectInst, "select", I->setTrueValue(X["b"]));
  EDIT(SelectInst, "select", I->setFalseValue(X["a"]));
  EDIT(SelectInst, "select", I->swapValues());
  EDIT(CmpInst, "ult", I->setPredicate(CmpInst::ICMP_SGE));
  EDIT(ICmpInst, "ult", I->swapOperands());
  EDIT(FCmpInst, "olt", I->swapOperands());
  EDIT(ShuffleVectorInst, "shuffle", I->setShuffleMask({0, 0, 0, 0}));
  EDIT(ShuffleVectorInst, "shuffle", I->setShuffleMask({-1, -1, -1, -1}));
  EDIT(ShuffleVectorInst, "shuffle", I->commute());
}

TEST_F(SetterTest, Memory) {
  EDIT(AllocaInst, "slot", I->setAllocatedType(X.type("v")));
  EDIT(AllocaInst, "slot", I->setAlignment(Align(64)));
  EDIT(AllocaInst, "slot", I->setUsedWithInAlloca(true));
#define ACCESS(Class, Name)                                                    \
  EDIT(Class, Name, I->setAlignment(Align(32)));                               \
  EDIT(Class, Name, I->setVolatile(!I->isVolatile()));                         \
  EDIT(Class, Name, I->setSyncScopeID(SyncScope::SingleThread))
  ACCESS(LoadInst, "atomic");
  ACCESS(StoreInst, "+atomic");
  ACCESS(AtomicRMWInst, "rmw");
  ACCESS(AtomicCmpXchgInst, "cas");
#undef ACCESS
  EDIT(LoadInst, "atomic", I->setOrdering(Order::Acquire));
  EDIT(StoreInst, "+atomic", I->setOrdering(Order::NotAtomic));
  EDIT(AtomicRMWInst, "rmw", I->setOrdering(Order::Monotonic));
  EDIT(AtomicRMWInst, "rmw", I->setOperation(AtomicRMWInst::Xchg));
  EDIT(AtomicCmpXchgInst, "cas", I->setWeak(false));
  EDIT(AtomicCmpXchgInst, "cas", I->setSuccessOrdering(Order::Monotonic));
  EDIT(AtomicCmpXchgInst, "cas", I->setFailureOrdering(Order::Monotonic));
  EDIT(FenceInst, "+cas", I->setOrdering(Order::Acquire));
  EDIT(FenceInst, "+cas", I->setSyncScopeID(SyncScope::System));
}

Attribute getAttribute(const Plain &X) {
  return Attribute::get(X.M.getContext(), "a", "b");
}
Attribute getAttribute(const Wrapped &X) { return getAttribute(X.LLVM); }

TEST_F(SetterTest, Calls) {
  EDIT(CallBase, "call", I->setArgOperand(0, X["b"]));
  EDIT(CallBase, "call", I->setCalledOperand(X["p"]));
  EDIT(CallBase, "call", I->setCalledFunction(X.function("@variadic")));
  EDIT(CallBase, "call", I->setCallingConv(CallingConv::Cold));
  EDIT(CallInst, "call", I->setTailCallKind(CallInst::TCK_NoTail));
  EDIT(CallBase, "call", I->setAttributes(AttributeList()));
  EDIT(CallBase, "call", I->addFnAttr(Attribute::Cold));
  EDIT(CallBase, "call", I->addFnAttr(getAttribute(X)));
  EDIT(CallBase, "call", I->addRetAttr(Attribute::ZExt));
  EDIT(CallBase, "call", I->addRetAttr(getAttribute(X)));
  EDIT(CallBase, "indirect", I->addParamAttr(1, Attribute::NoUndef));
  EDIT(CallBase, "indirect", I->addParamAttr(1, getAttribute(X)));
  EDIT(CallBase, "call", I->removeFnAttr(Attribute::NoUnwind));
  EDIT(CallBase, "call", I->removeFnAttr("key"));
  EDIT(CallBase, "call", I->removeRetAttr(Attribute::NoUndef));
  EDIT(CallBase, "call", I->removeParamAttr(0, Attribute::SExt));
  EDIT(InvokeInst, "invoke", I->setNormalDest(X.block("unused")));
  EDIT(InvokeInst, "guarded", I->setUnwindDest(X.block("last")));
  EDIT(InvokeInst, "guarded", I->setSuccessor(1, X.block("last")));
  EDIT(CallBrInst, "three", I->setDefaultDest(X.block("dead")));
  EDIT(CallBrInst, "three", I->setIndirectDest(1, X.block("dead")));
}

TEST_F(SetterTest, Branches) {
  EDIT(BranchInst, "one", I->setCondition(X["ult"]));
  EDIT(BranchInst, "one", I->setSuccessor(1, X.block("spare")));
  EDIT(BranchInst, "spare", I->setSuccessor(0, X.block("dead")));
  EDIT(BranchInst, "one", I->swapSuccessors());
  EDIT(SwitchInst, "entry", I->setCondition(X["b"]));
  EDIT(SwitchInst, "entry", I->setDefaultDest(X.block("out")));
  EDIT(SwitchInst, "entry", I->setSuccessor(2, X.block("out")));
  EDIT(SwitchInst, "entry", I->case_begin()->setValue(X.i32(8)));
  EDIT(SwitchInst, "entry", I->case_begin()->setSuccessor(X.block("out")));
  EDIT(SwitchInst, "lost", I->addCase(X.i32(8), X.block("out")));
  EDIT(IndirectBrInst, "two", I->setAddress(X["q"]));
  EDIT(IndirectBrInst, "two",
       for (int N = 0; N != 9; ++N) I->addDestination(X.block("one")));
  for (unsigned N = 0; N != 3; ++N)
    EDIT(IndirectBrInst, "two", I->removeDestination(N));
  for (unsigned N = 0; N != 4; ++N)
    EDIT(SwitchInst, "entry", I->removeCase(I->case_begin() + N));
}

TEST_F(SetterTest, PHIs) {
  EDIT(PHINode, "phi", I->setIncomingValue(0, X["b"]));
  EDIT(PHINode, "phi", I->setIncomingBlock(2, X.block("spare")));
  EDIT(PHINode, "phi", I->setIncomingValueForBlock(X.block("two"), X["b"]));
  EDIT(PHINode, "phi",
       I->replaceIncomingBlockWith(X.block("one"), X.block("spare")));
  EDIT(PHINode, "phi", I->addIncoming(X["a"], X.block("spare")));
  EDIT(PHINode, "phi",
       EXPECT_EQ(I->removeIncomingValue(X.block("one")), X["b"]));
  for (unsigned N = 0; N != 4; ++N)
    EDIT(PHINode, "phi", I->removeIncomingValue(N));
  for (unsigned Set = 1; Set != 16; ++Set) {
    auto InSet = [Set](unsigned N) { return (Set >> N & 1) != 0; };
    EDIT_AS(PHINode, "phi", I->removeIncomingValueIf(InSet),
            I->removeIncomingValueIf(InSet, /*DeletePHIIfEmpty=*/false));
  }
}

template <typename FinderT, typename PHIT, typename SwitchT>
void growAndShrink(FinderT X, PHIT *Phi, SwitchT *Switch, unsigned Seed) {
  std::mt19937 Random(Seed);
  for (unsigned Step = 0; Step != 60; ++Step) {
    auto *BB = X.block(Random() % 2 ? "one" : "out");
    if (Random() % 3 != 0 || Switch->getNumCases() < 2) {
      Phi->addIncoming(X[Random() % 2 ? "a" : "b"], BB);
      Switch->addCase(X.i32(100 + Step), BB);
    } else {
      Phi->removeIncomingValue(Random() % Phi->getNumIncomingValues());
      Switch->removeCase(Switch->case_begin() +
                         Random() % Switch->getNumCases());
    }
  }
}

TEST_F(SetterTest, OperandListsGrowAndShrinkAsInLLVM) {
  for (unsigned Seed = 0; Seed != 10; ++Seed)
    EDIT_AS(PHINode, "phi",
            growAndShrink(X, I, X.get<sb::SwitchInst>("entry"), Seed),
            growAndShrink(X, I, X.get<SwitchInst>("entry"), Seed));
}

TEST_F(SetterTest, Exceptions) {
  EDIT(LandingPadInst, "pad", I->setCleanup(false));
  EDIT(LandingPadInst, "pad",
       for (int N = 0; N != 9; ++N)
           I->addClause(X.constant(N % 2 ? "@g" : "@h")));
  EDIT(CatchSwitchInst, "catches", I->setParentPad(X["last.pad"]));
  EDIT(CatchSwitchInst, "catches", I->setUnwindDest(X.block("last")));
  EDIT(CatchSwitchInst, "catches", I->setSuccessor(1, X.block("catch2")));
  EDIT(CatchSwitchInst, "catches",
       for (int N = 0; N != 9; ++N) I->addHandler(X.block("catch1")));
  for (unsigned N = 0; N != 3; ++N)
    EDIT(CatchSwitchInst, "catches", I->removeHandler(I->handler_begin() + N));
  EDIT(FuncletPadInst, "cleanup.pad", I->setParentPad(X["last.pad"]));
  EDIT(FuncletPadInst, "catch1.pad", I->setArgOperand(0, X["@h"]));
  EDIT(CatchReturnInst, "catch1", I->setSuccessor(X.block("catch3")));
  EDIT_AS(CatchReturnInst, "catch1",
          I->setCatchPad(X.get<sb::CatchPadInst>("catch2.pad")),
          I->setCatchPad(X.get<CatchPadInst>("catch2.pad")));
  EDIT(CleanupReturnInst, "cleanup", I->setUnwindDest(X.block("dispatch")));
  EDIT_AS(CleanupReturnInst, "cleanup",
          I->setCleanupPad(X.get<sb::CleanupPadInst>("last.pad")),
          I->setCleanupPad(X.get<CleanupPadInst>("last.pad")));
}

TEST_F(SetterTest, Globals) {
  EDIT(GlobalValue, "@g", I->setUnnamedAddr(GlobalValue::UnnamedAddr::Local));
  EDIT(GlobalValue, "@g", I->setVisibility(GlobalValue::HiddenVisibility));
  EDIT(GlobalValue, "@h", I->setVisibility(GlobalValue::DefaultVisibility));
  EDIT(GlobalObject, "@g", I->setSection(""));
  EDIT(GlobalObject, "@h", I->setSection(std::string(40, 's')));
  EDIT(GlobalVariable, "@g", I->setConstant(true));
  EDIT(GlobalVariable, "@g", I->setExternallyInitialized(true));
  EDIT(GlobalVariable, "@g", I->setAlignment(MaybeAlign()));
  EDIT(GlobalVariable, "@first", I->setInitializer(X.constant("@h")));
  EDIT(GlobalVariable, "@first", I->setInitializer(nullptr));
  EDIT(GlobalVariable, "@unset", I->setInitializer(X.constant("@g")));
  EDIT(GlobalAlias, "@alias", I->setAliasee(X.constant("@g")));
  EDIT(GlobalIFunc, "@ifunc", I->setResolver(X.constant("@f")));
  EDIT(Function, "@resolve", I->setAlignment(MaybeAlign(64)));
}

TEST_F(CreateTest, Arithmetic) {
  CREATE(UnaryOperator::create(Op::FNeg, X["u"], Pos, Ctx, "neg"),
         CreateFNeg(X["u"], "neg"));
  CREATE(UnaryOperator::createWithCopiedFlags(Op::FNeg, X["u"], X["fadd"], Pos,
                                              Ctx),
         CreateFNegFMF(X["u"], X.get<Instruction>("fadd")));
  for (unsigned N = Instruction::BinaryOpsBegin; N != Instruction::BinaryOpsEnd;
       ++N) {
    StringRef Operand = Instruction::getOpcodeName(N)[0] == 'f' ? "u" : "v";
    CREATE(
        BinaryOperator::create(Op(N), X[Operand], X[Operand], Pos, Ctx, "add"),
        CreateBinOp(Instruction::BinaryOps(N), X[Operand], X[Operand], "add"));
  }
  CREATE(BinaryOperator::createWithCopiedFlags(Op::Sub, X["a"], X["b"],
                                               X["add"], Pos, Ctx),
         CreateNSWSub(X["a"], X["b"]));
  CREATE(SelectInst::create(X["c"], X["a"], X["b"], Pos, Ctx, "n"),
         CreateSelect(X["c"], X["a"], X["b"], "n"));
  CREATE(FreezeInst::create(X["a"], Pos, Ctx, "n"), CreateFreeze(X["a"], "n"));
  CREATE(CastInst::create(X.type("u"), Op::BitCast, X["a"], Pos, Ctx, "n"),
         CreateBitCast(X["a"], X.type("u"), "n"));
  CREATE(ZExtInst::create(X["c"], X.type("a"), Pos, Ctx, "n"),
         CreateZExt(X["c"], X.type("a"), "n"));
  CREATE(CmpInst::create(CmpInst::ICMP_SLE, X["v"], X["w"], Pos, Ctx, "n"),
         CreateICmpSLE(X["v"], X["w"], "n"));
  EDIT_AS(Instruction, "olt",
          sb::CmpInst::createWithCopiedFlags(CmpInst::FCMP_UNO, X["u"], X["u"],
                                             I, I, Ctx),
          cast<Instruction>(IRBuilder<>(I).CreateFCmpUNO(X["u"], X["u"]))
              ->copyIRFlags(I));
}

TEST_F(CreateTest, ConstantsFold) {
  Wrapped X = wrapped();
  sb::Instruction *Pos = get("add");
  std::string Before = print();
  EXPECT_EQ(sb::BinaryOperator::createWithCopiedFlags(Op::Mul, X.i32(6),
                                                      X.i32(7), Pos, Pos, Ctx),
            X.i32(42));
  sb::Value *True =
      sb::CmpInst::create(CmpInst::ICMP_ULT, X.i32(6), X.i32(7), Pos, Ctx);
  EXPECT_EQ(True, sb::ConstantInt::getTrue(Ctx));
  EXPECT_EQ(sb::SelectInst::create(True, X.i32(6), X.i32(7), Pos, Ctx),
            X.i32(6));
  EXPECT_EQ(sb::ZExtInst::create(True, X.type("a"), Pos, Ctx), X.i32(1));
  EXPECT_EQ(sb::BitCastInst::create(X["a"], X.type("a"), Pos, Ctx), X["a"]);
  EXPECT_EQ(print(), Before);
}

TEST_F(CreateTest, Memory) {
  CREATE(AllocaInst::create(X.type("v"), 0, Pos, Ctx),
         CreateAlloca(X.type("v")));
  CREATE(AllocaInst::create(X.type("v"), 2, Pos, Ctx, X["a"], "n"),
         CreateAlloca(X.type("v"), 2, X["a"], "n"));
  CREATE(LoadInst::create(X.type("v"), X["p"], std::nullopt, Pos, Ctx, "n"),
         CreateLoad(X.type("v"), X["p"], "n"));
  CREATE(LoadInst::create(X.type("v"), X["p"], Align(2), Pos, true, Ctx),
         CreateAlignedLoad(X.type("v"), X["p"], Align(2), true));
  CREATE(StoreInst::create(X["v"], X["p"], std::nullopt, Pos, Ctx),
         CreateStore(X["v"], X["p"]));
  CREATE(StoreInst::create(X["q"], X["p"], Align(2), Pos, true, Ctx),
         CreateAlignedStore(X["q"], X["p"], Align(2), true));
  CREATE(GetElementPtrInst::create(X.type("agg"), X["p"], {X["v"], X.i32(1)},
                                   Pos, Ctx, "n"),
         CreateGEP(X.type("agg"), X["p"], {X["v"], X.i32(1)}, "n"));
  CREATE(GetElementPtrInst::create(X.type("a"), X["p"], X["a"],
                                   GEPNoWrapFlags::inBounds(), Pos, Ctx),
         CreateInBoundsGEP(X.type("a"), X["p"], X["a"]));
  CREATE(VAArgInst::create(X["p"], X.type("u"), Pos, Ctx, "n"),
         CreateVAArg(X["p"], X.type("u"), "n"));
  CREATE(FenceInst::create(Order::Acquire, Pos, Ctx, SyncScope::SingleThread),
         CreateFence(Order::Acquire, SyncScope::SingleThread));
  CREATE(AtomicRMWInst::create(AtomicRMWInst::Max, X["p"], X["a"], Align(16),
                               Order::Release, Pos, Ctx,
                               SyncScope::SingleThread, "n"),
         CreateAtomicRMW(AtomicRMWInst::Max, X["p"], X["a"], Align(16),
                         Order::Release, SyncScope::SingleThread)
             ->setName("n"));
  CREATE(AtomicCmpXchgInst::create(X["p"], X["a"], X["b"], std::nullopt,
                                   Order::Release, Order::Acquire, Pos, Ctx),
         CreateAtomicCmpXchg(X["p"], X["a"], X["b"], std::nullopt,
                             Order::Release, Order::Acquire));
}

TEST_F(CreateTest, VectorsAndAggregates) {
  CREATE(ExtractElementInst::create(X["v"], X["a"], Pos, Ctx, "n"),
         CreateExtractElement(X["v"], X["a"], "n"));
  CREATE(InsertElementInst::create(X["v"], X["a"], X["b"], Pos, Ctx, "n"),
         CreateInsertElement(X["v"], X["a"], X["b"], "n"));
  CREATE(ShuffleVectorInst::create(X["v"], X["w"], {7, -1, 0}, Pos, Ctx, "n"),
         CreateShuffleVector(X["v"], X["w"], {7, -1, 0}, "n"));
  CREATE(ShuffleVectorInst::create(
             X["v"], X["w"], sb::ConstantVector::get({X.i32(5), X.i32(2)}), Pos,
             Ctx),
         CreateShuffleVector(X["v"], X["w"], ArrayRef<int>({5, 2})));
  CREATE(ExtractValueInst::create(X["agg"], {1, 1}, Pos, Ctx, "n"),
         CreateExtractValue(X["agg"], {1, 1}, "n"));
  CREATE(InsertValueInst::create(X["agg"], X["a"], {0}, Pos, Ctx, "n"),
         CreateInsertValue(X["agg"], X["a"], {0}, "n"));
}

TEST_F(CreateTest, ControlFlow) {
  CREATE(ReturnInst::create(X["a"], Pos, Ctx), CreateRet(X["a"]));
  EDIT_AS(Instruction, "done", sb::ReturnInst::create(nullptr, I, Ctx),
          IRBuilder<>(I).CreateRetVoid());
  CREATE(UnreachableInst::create(Pos, Ctx), CreateUnreachable());
  CREATE(BranchInst::create(X.block("out"), Pos, Ctx),
         CreateBr(X.block("out")));
  CREATE(BranchInst::create(X.block("out"), X.block("one"), X["c"], Pos, Ctx),
         CreateCondBr(X["c"], X.block("out"), X.block("one")));
  CREATE(SwitchInst::create(X["a"], X.block("out"), 0, Pos, Ctx)
             ->addCase(X.i32(1), X.block("out")),
         CreateSwitch(X["a"], X.block("out"), 0)
             ->addCase(X.i32(1), X.block("out")));
  CREATE(IndirectBrInst::create(X["p"], 0, Pos, Ctx)
             ->addDestination(X.block("one")),
         CreateIndirectBr(X["p"], 0)->addDestination(X.block("one")));
  CREATE(PHINode::create(X.type("a"), 0, Pos, Ctx, "n")
             ->addIncoming(X["a"], X.block("one")),
         CreatePHI(X.type("a"), 0, "n")->addIncoming(X["a"], X.block("one")));
}

TEST_F(CreateTest, CallsAndExceptions) {
#define CALLEE X.function("@variadic")->getFunctionType(), X["@variadic"]
  CREATE(CallInst::create(CALLEE, {X["a"], X["u"]}, Pos, Ctx, "n"),
         CreateCall(CALLEE, {X["a"], X["u"]}, "n"));
  CREATE(InvokeInst::create(CALLEE, X.block("one"), X.block("out"), X["a"], Pos,
                            Ctx, "n"),
         CreateInvoke(CALLEE, X.block("one"), X.block("out"), X["a"], "n"));
  CREATE(CallBrInst::create(CALLEE, X.block("one"), X.block("out"), X["a"], Pos,
                            Ctx, "n"),
         CreateCallBr(CALLEE, X.block("one"), X.block("out"), X["a"], "n"));
#undef CALLEE
  CREATE(LandingPadInst::create(X.type("agg"), 0, Pos, Ctx, "n")
             ->addClause(X.constant("@g")),
         CreateLandingPad(X.type("agg"), 0, "n")->addClause(X.constant("@g")));
  CREATE(ResumeInst::create(X["agg"], Pos, Ctx), CreateResume(X["agg"]));

#define FUNCLET(Ours, Theirs)                                                  \
  EDIT_AS(Instruction, "finish", sb::InsertPosition Pos = I;                   \
          sb::Ours, IRBuilder<> B(I); B.Theirs)
  FUNCLET(
      CatchSwitchInst::create(nullptr, nullptr, 0, Pos, Ctx, "n")
          ->addHandler(X.block("catch1")),
      CreateCatchSwitch(ConstantTokenNone::get(B.getContext()), nullptr, 0, "n")
          ->addHandler(X.block("catch1")));
  FUNCLET(CatchPadInst::create(X["catches"], X["m"], Pos, Ctx, "n"),
          CreateCatchPad(X["catches"], X["m"], "n"));
  FUNCLET(CleanupPadInst::create(X["last.pad"], X["m"], Pos, Ctx, "n"),
          CreateCleanupPad(X["last.pad"], X["m"], "n"));
  FUNCLET(CatchReturnInst::create(X.get<sb::CatchPadInst>("catch1.pad"),
                                  X.block("finish"), Pos, Ctx),
          CreateCatchRet(X.get<CatchPadInst>("catch1.pad"), X.block("finish")));
  FUNCLET(CleanupReturnInst::create(X.get<sb::CleanupPadInst>("last.pad"),
                                    X.block("last"), Pos, Ctx),
          CreateCleanupRet(X.get<CleanupPadInst>("last.pad"), X.block("last")));
#undef FUNCLET
}

} // namespace
} // namespace llvm::api_test
