//===- PropertyEditTest.cpp - Attributes, linkage, metadata, types --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "APITest.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Verifier.h"

namespace llvm::api_test {
namespace {

using PropertyEditTest = APITest;

LLVMContext &getContext(const Plain &X) { return X.M.getContext(); }
LLVMContext &getContext(const Wrapped &X) { return getContext(X.LLVM); }

template <typename FinderT> MDNode *getNode(const FinderT &X, StringRef Text) {
  return MDNode::get(getContext(X), MDString::get(getContext(X), Text));
}

template <typename FinderT> AttrBuilder getNoUndef(const FinderT &X) {
  return {getContext(X), Attribute::get(getContext(X), Attribute::NoUndef)};
}

TEST_F(PropertyEditTest, AttributesOfCallsAndFunctions) {
#define BOTH(Edit)                                                             \
  EDIT(CallBase, "indirect", I->Edit);                                         \
  EDIT(Function, "@unary", I->Edit)
  BOTH(setDoesNotAccessMemory());
  BOTH(setOnlyReadsMemory());
  BOTH(setOnlyWritesMemory());
  BOTH(setOnlyAccessesArgMemory());
  BOTH(setOnlyAccessesInaccessibleMemory());
  BOTH(setOnlyAccessesInaccessibleMemOrArgMem());
  BOTH(setDoesNotReturn());
  BOTH(setDoesNotThrow());
  BOTH(setCannotDuplicate());
  BOTH(setConvergent());
  BOTH(setMemoryEffects(MemoryEffects::readOnly()));
  BOTH(addDereferenceableParamAttr(0, 8));
  BOTH(addRangeRetAttr(ConstantRange(APInt(32, 1))));
  BOTH(addAttributeAtIndex(1, Attribute::get(getContext(X), "a")));
#if SANDBOXIR_HAS_RECENT_METHODS
  BOTH(addRetAttrs(getNoUndef(X)));
  BOTH(addParamAttrs(0, getNoUndef(X)));
#endif
#undef BOTH
  EDIT(CallInst, "call", I->removeAttributeAtIndex(1, Attribute::SExt));
  EDIT(CallInst, "call", I->removeFnAttrs(AttributeMask().addAttribute("key")));
  EDIT(CallInst, "call", I->addDereferenceableRetAttr(8));
  EDIT(CallInst, "call",
       (I->addRangeRetAttr(ConstantRange(APInt(32, 1))), I->setIsNoInline(),
        I->dropPoisonGeneratingReturnAttributes()));
  EDIT(CallInst, "call",
       (I->setConvergent(), I->setIsNoInline(), I->setNotConvergent()));
  EDIT(CallInst, "call",
       (I->setMetadata("prof",
                       MDBuilder(getContext(X)).createBranchWeights({8})),
        I->updateProfWeight(1, 2)));
  EDIT(CallInst, "call", I->setTailCall(false));
  EDIT(CallInst, "call", I->setCanReturnTwice());
  EDIT(CallInst, "call", I->setIsNoInline());
  EDIT(CallInst, "call", I->setCannotMerge());
  EDIT(CallInst, "call",
       I->removeRetAttrs(AttributeMask().addAttribute(Attribute::NoUndef)));
  EDIT(CallInst, "call",
       I->removeParamAttrs(0, AttributeMask().addAttribute(Attribute::SExt)));
  EDIT(CallInst, "call", I->dropUBImplyingAttrsAndMetadata());
  EDIT(CallInst, "indirect", I->setTailCall());
  EDIT(Function, "@unary", I->addFnAttr("a", "b"));
  EDIT(Function, "@unary", I->setWillReturn());
  EDIT(Function, "@unary", I->setMustProgress());
  EDIT(Function, "@unary", I->setUWTableKind(UWTableKind::Sync));
  EDIT(Function, "@unary", I->setCallingConv(CallingConv::Cold));
  EDIT(Function, "@unary", I->setGC("shadow-stack"));
  EDIT(Function, "@unary",
       I->addFnAttrs(AttrBuilder(getContext(X)).addAttribute("a")));
  EDIT(Function, "@unary", I->addDereferenceableOrNullParamAttr(0, 8));
  EDIT(Function, "@unary", I->setSpeculatable());
  EDIT(Function, "@unary", I->setDoesNotFreeMemory());
  EDIT(Function, "@unary", I->setNoSync());
  EDIT(Function, "@unary", I->setDoesNotRecurse());
  EDIT(Function, "@unary", I->setReturnDoesNotAlias());
  EDIT(Function, "@unary", I->setPresplitCoroutine());
  EDIT(Function, "@unary",
       (I->setPresplitCoroutine(), I->setNoSync(), I->setSplittedCoroutine()));
  EDIT(Argument, "p", AttrBuilder B = getNoUndef(X); I->addAttrs(B));
  EDIT(Argument, "p",
       (I->addAttr(Attribute::NoUndef), I->addAttr(Attribute::NoAlias),
        I->removeAttrs(AttributeMask().addAttribute(Attribute::NoUndef))));
  EDIT(Argument, "p", I->addAttr(Attribute::NoAlias));
  EDIT(Argument, "p",
       (I->addAttr(Attribute::NoAlias), I->addAttr(Attribute::NonNull),
        I->removeAttr(Attribute::NoAlias)));
}

TEST_F(PropertyEditTest, Globals) {
  EDIT(GlobalValue, "@h", I->setLinkage(GlobalValue::PrivateLinkage));
  EDIT(GlobalValue, "@h", I->setLinkage(GlobalValue::WeakAnyLinkage));
  EDIT(GlobalValue, "@local", I->setLinkage(GlobalValue::ExternalLinkage));
  EDIT(GlobalValue, "@local", I->setThreadLocal(false));
  EDIT(GlobalVariable, "@g", I->setLinkage(GlobalValue::InternalLinkage));
  EDIT(GlobalVariable, "@g",
       I->setDLLStorageClass(GlobalValue::DLLExportStorageClass));
  EDIT(GlobalVariable, "@g",
       (I->setDLLStorageClass(GlobalValue::DLLExportStorageClass),
        I->setLinkage(GlobalValue::InternalLinkage)));
  EDIT(GlobalVariable, "@g", I->setDSOLocal(true));
  EDIT(GlobalVariable, "@g",
       I->setThreadLocalMode(GlobalValue::LocalExecTLSModel));
  EDIT(GlobalVariable, "@g", I->setPartition("part"));
  EDIT(GlobalVariable, "@g", I->setComdat(nullptr));
  EDIT(GlobalVariable, "@g", I->addAttribute("a", "b"));
  EDIT(GlobalVariable, "@g", I->setMetadata("note", getNode(X, "a")));
  EDIT(GlobalVariable, "@g",
       (I->addTypeMetadata(0, getNode(X, "a")),
        I->addTypeMetadata(8, getNode(X, "b"))));
  EDIT(GlobalVariable, "@g", I->addMetadata("note", *getNode(X, "a")));
  EDIT(GlobalVariable, "@g",
       I->setVCallVisibilityMetadata(GlobalObject::VCallVisibilityLinkageUnit));
  EDIT(Function, "@f", I->setEntryCount(7));
}

TEST_F(PropertyEditTest, DebugInfoOfGlobals) {
  DIBuilder DIB(*M);
  auto *Info = DIB.createGlobalVariableExpression(nullptr, "g", "", nullptr, 1,
                                                  nullptr, false);
  auto *G = get<sb::GlobalVariable>("@g");
  EXPECT_TRUE(redoesExactly([&] { G->addDebugInfo(Info); }));
  G->addDebugInfo(Info);
  SmallVector<DIGlobalVariableExpression *> Infos;
  G->getDebugInfo(Infos);
  EXPECT_THAT(Infos, testing::ElementsAre(Info));
  DISubprogram *Program =
      DIB.createFunction(nullptr, "unary", "", nullptr, 1, nullptr, 1);
  EXPECT_TRUE(
      redoesExactly([&] { function("unary")->setSubprogram(Program); }));
  get("add")->setDebugLoc(DILocation::get(LLVMCtx, 1, 1, Program));
  EXPECT_TRUE(redoesExactly([&] { get("add")->updateLocationAfterHoist(); }));
}

TEST_F(PropertyEditTest, AGlobalGetsBackAllItsNodesOfOneKind) {
  auto *G = get<sb::GlobalVariable>("@g");
  G->addTypeMetadata(0, getNode(plain(), "a"));
  G->addTypeMetadata(8, getNode(plain(), "b"));
  EXPECT_TRUE(redoesExactly([&] { G->eraseMetadata(LLVMContext::MD_type); }));
  EXPECT_TRUE(redoesExactly([&] { G->clearMetadata(); }));
}

TEST_F(PropertyEditTest, Instructions) {
  EDIT(Instruction, "one", I->swapProfMetadata());
  EDIT(Instruction, "one",
       I->eraseMetadataIf([](unsigned, MDNode *) { return true; }));
  EDIT(Instruction, "load", I->setNoSanitizeMetadata());
  EDIT(Instruction, "load", I->addAnnotationMetadata("note"));
  EDIT(Instruction, "load", I->mutateType(X.type("u")));
  EDIT(Instruction, "load", I->moveAfterPreserving(I->getNextNode()));
  EDIT(Instruction, "load",
       (I->setNoSanitizeMetadata(),
        I->setMetadata(
            "range",
            MDBuilder(getContext(X)).createRange(APInt(32, 0), APInt(32, 9))),
        I->dropPoisonGeneratingMetadata()));
  EDIT(Instruction, "load", AAMDNodes Nodes; Nodes.Scope = getNode(X, "a");
       I->setAAMetadata(Nodes));
  EDIT(PHINode, "phi",
       I->copyIncomingBlocks(make_range(I->block_begin(), I->block_begin() + 1),
                             1));
  EDIT(Instruction, "zext", I->setNonNeg(false));
  EDIT(Instruction, "add", I->dropPoisonGeneratingAnnotations());
  EDIT(Instruction, "fadd", I->dropUBImplyingAttrsAndUnknownMetadata());
  EDIT(AllocaInst, "slot", I->setSwiftError(true));
  EDIT(LoadInst, "load",
       I->setAtomic(AtomicOrdering::Acquire, SyncScope::SingleThread));
  EDIT(StoreInst, "+load", I->setAtomic(AtomicOrdering::Release));
  EDIT(GetElementPtrInst, "far.gep", I->setSourceElementType(X.type("a")));
  EDIT(GetElementPtrInst, "far.gep", I->setResultElementType(X.type("a")));
  EDIT(CallBase, "call",
       I->mutateFunctionType(X.function("@resolve")->getFunctionType()));
  EDIT(
      CallBase, "call",
      I->setCalledFunction(X.function("@variadic")->getFunctionType(), X["p"]));
  EDIT(Argument, "a", I->replaceUsesOutsideBlock(X["b"], X.block("entry")));
}

TEST_F(PropertyEditTest, OperandsOfAnotherType) {
  EDIT(Instruction, "add", I->setOperand(0, X["p"]));
  EDIT(Instruction, "add", I->replaceUsesOfWith(X["a"], X["u"]));
  EDIT(Instruction, "add", I->getOperandUse(1).set(X["v"]));
  EDIT(Instruction, "out", I->setOperand(0, X["u"]));
  EDIT(PHINode, "phi", I->setOperand(0, X["u"]));
  EDIT(SelectInst, "select", I->setCondition(X["a"]));
  EDIT(SelectInst, "select", I->setTrueValue(X["u"]));
  EDIT(BranchInst, "one", I->setCondition(X["a"]));
  EDIT(SwitchInst, "entry", I->setCondition(X["c"]));
  EDIT(CallBase, "call", I->setArgOperand(0, X["u"]));
  EDIT(IndirectBrInst, "two", I->setAddress(X["a"]));
  EDIT(FuncletPadInst, "catch1.pad", I->setParentPad(X.block("dispatch")));
  EDIT(FuncletPadInst, "catch1.pad", I->setArgOperand(0, X.block("dispatch")));
  EDIT(GlobalIFunc, "@ifunc", I->setResolver(X.i32(1)));
  EDIT_AS(StoreInst, "+load", auto Pointer = I->getOperandUse(1);
          I->getOperandUse(0).swap(Pointer),
          I->getOperandUse(0).swap(I->getOperandUse(1)));
  EDIT_AS(SwitchInst, "entry",
          I->case_begin()->setValue(sb::ConstantInt::getTrue(X.Ctx)),
          I->case_begin()->setValue(ConstantInt::getTrue(X.M.getContext())));
}

TEST_F(PropertyEditTest, AnInstructionIsWidenedInPlace) {
  auto Widen = [&] {
    get("add")->setOperand(0, value("zext"));
    get("add")->setOperand(1, value("sext"));
    get("add")->mutateType(value("zext")->getType());
    get("add")->moveAfter(get("sext"));
  };
  EXPECT_TRUE(redoesExactly(Widen));
  Widen();
  EXPECT_FALSE(verifyFunction(*plain().function("@f"), &errs()));
}

} // namespace
} // namespace llvm::api_test
