//===- PropertyEditTest.cpp - Attributes, linkage, metadata, types --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "APITest.h"
#include "llvm/IR/Verifier.h"

namespace llvm::api_test {
namespace {

using PropertyEditTest = APITest;

LLVMContext &getContext(const Plain &X) { return X.M.getContext(); }
LLVMContext &getContext(const Wrapped &X) { return getContext(X.LLVM); }

template <typename FinderT> MDNode *getNode(const FinderT &X, StringRef Text) {
  return MDNode::get(getContext(X), MDString::get(getContext(X), Text));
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
#undef BOTH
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
  EDIT(Function, "@f", I->setEntryCount(7));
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
