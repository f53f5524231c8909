//===- MisuseTest.cpp - Arguments that LLVM would take on trust -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "APITest.h"

namespace llvm::api_test {
namespace {

using Op = sb::Instruction::Opcode;

struct ArgumentDeathTest : APITest {
  Wrapped X = wrapped();
  sb::Instruction *Pos = get("add");
};

TEST_F(ArgumentDeathTest, OtherContextsAndErasedValues) {
  sb::Context Other(LLVMCtx);
  sb::Value *Foreign = Other.getValue(plain()["a"]);
  MISUSE("context",
         sb::BinaryOperator::create(Op::Add, X["a"], Foreign, Pos, Ctx));
  MISUSE("context", sb::FreezeInst::create(Foreign, Pos, Other));
  MISUSE("another context",
         sb::PHINode::create(Foreign->getType(), 0, Pos, Ctx));
  MISUSE("null", sb::FreezeInst::create(nullptr, Pos, Ctx));
  sb::Transaction T(Ctx);
  auto *Load = get<sb::LoadInst>("load");
  Load->eraseFromParent();
  MISUSE("erased", Load->setVolatile(false));
  MISUSE("erased", get<sb::PHINode>("phi")->addIncoming(Load, block("one")));
}

TEST_F(ArgumentDeathTest, Types) {
  sb::Type *Void = sb::Type::getVoidTy(Ctx);
  MISUSE("width", sb::IntegerType::get(Ctx, 0));
  MISUSE("cannot hold", sb::ArrayType::get(Void, 1));
  MISUSE("at least one", sb::VectorType::get(X.type("a"), ElementCount()));
  MISUSE("parameter type", sb::FunctionType::get(Void, Void, false));
  MISUSE("odd length", sb::VectorType::getHalfElementsVectorType(
                           sb::FixedVectorType::get(X.type("a"), 3)));
}

TEST_F(ArgumentDeathTest, Constants) {
  MISUSE("integer type", sb::ConstantInt::get(X.type("u"), 1));
  MISUSE("type's width", sb::ConstantInt::get(X.type("a"), APInt(8, 1)));
  MISUSE("'1x' is not an integer",
         sb::ConstantInt::get(sb::Type::getInt8Ty(Ctx), "1x", 10));
  MISUSE("type's format", sb::ConstantFP::get(X.type("u"), APFloat(1.0)));
  MISUSE("'x' is not a floating", sb::ConstantFP::get(X.type("u"), "x"));
  MISUSE("number of elements",
         sb::ConstantArray::get(sb::ArrayType::get(X.type("a"), 2), X.i32(1)));
  MISUSE("type of its place",
         sb::ConstantVector::get({X.i32(1), X.constant("@g")}));
  MISUSE("not as long", sb::ConstantDataArray::getRaw("abc", 2, X.type("a")));
  MISUSE("value type",
         get<sb::GlobalVariable>("@first")->setInitializer(X.i32(1)));
  MISUSE("local linkage", get<sb::GlobalValue>("@local")->setVisibility(
                              GlobalValue::HiddenVisibility));
}

TEST_F(ArgumentDeathTest, NewInstructions) {
  MISUSE("one type",
         sb::BinaryOperator::create(Op::Add, X["a"], X["c"], Pos, Ctx));
  MISUSE("does not suit",
         sb::BinaryOperator::create(Op::FAdd, X["a"], X["b"], Pos, Ctx));
  MISUSE("opcode",
         sb::BinaryOperator::create(Op::Load, X["a"], X["b"], Pos, Ctx));
  MISUSE("cast is not valid",
         sb::ZExtInst::create(X["a"], X.type("c"), Pos, Ctx));
  MISUSE("predicate",
         sb::CmpInst::create(CmpInst::FCMP_OEQ, X["a"], X["b"], Pos, Ctx));
  MISUSE("select condition",
         sb::SelectInst::create(X["a"], X["a"], X["b"], Pos, Ctx));
  MISUSE("not a pointer",
         sb::LoadInst::create(X.type("a"), X["a"], Align(1), Pos, Ctx));
  MISUSE("do not fit", sb::GetElementPtrInst::create(
                           X.type("agg"), X["p"], {X["a"], X["b"]}, Pos, Ctx));
  MISUSE("picks their lanes",
         sb::ShuffleVectorInst::create(X["v"], X["w"], {0, 8}, Pos, Ctx));
  MISUSE("picks their lanes",
         sb::ShuffleVectorInst::create(X["v"], X["w"], {0, -2}, Pos, Ctx));
  MISUSE("no member", sb::ExtractValueInst::create(X["agg"], {2}, Pos, Ctx));
  MISUSE("result type", sb::ReturnInst::create(nullptr, Pos, Ctx));
  MISUSE("an i1",
         sb::BranchInst::create(block("one"), block("two"), X["a"], Pos, Ctx));
  sb::Function *Unary = function("unary"), *Nullary = function("nullary");
  MISUSE("number of arguments",
         sb::CallInst::create(Unary->getFunctionType(), Unary, {}, Pos, Ctx));
  MISUSE("parameter's type", sb::CallInst::create(Unary->getFunctionType(),
                                                  Unary, X["u"], Pos, Ctx));
  MISUSE("cannot have a name",
         sb::CallInst::create(Nullary->getFunctionType(), Nullary, {}, Pos, Ctx,
                              "n"));
}

TEST_F(ArgumentDeathTest, Setters) {
  auto *Phi = get<sb::PHINode>("phi");
  auto *Switch = terminator<sb::SwitchInst>("entry");
  auto *Call = get<sb::CallInst>("call");
  MISUSE("index 4 is out of range", Phi->getIncomingBlock(4));
  MISUSE("PHI's type", Phi->addIncoming(X["u"], block("one")));
  MISUSE("no entry", Phi->removeIncomingValue(block("out")));
  MISUSE("out of range", Switch->removeCase(Switch->case_default()));
  MISUSE("another switch",
         terminator<sb::SwitchInst>("lost")->removeCase(Switch->case_begin()));
  MISUSE("PHI's type", Phi->setIncomingValue(0, X["u"]));
  MISUSE("alias's type", get<sb::GlobalAlias>("@alias")->setAliasee(X.i32(1)));
  MISUSE("another type", Switch->setOperand(1, X["a"]));
  MISUSE("with a result", Switch->mutateType(X.type("a")));
  MISUSE("out of range", function("unary")->getParamAlign(1));
  MISUSE("thread-local", function("unary")->setThreadLocal(true));
  MISUSE("not a pointer", Phi->canBeFreed());
  MISUSE("unconditional",
         terminator<sb::BranchInst>("spare")->setCondition(X["c"]));
  MISUSE("index 1 is out of range", Call->setArgOperand(1, X["a"]));
  MISUSE("result type", Call->setCalledFunction(function("nullary")));
  MISUSE("needs a value", Call->addRetAttr(Attribute::Alignment));
  MISUSE("predicate", get<sb::CmpInst>("ult")->setPredicate(CmpInst::FCMP_OLT));
  MISUSE("as long as",
         get<sb::ShuffleVectorInst>("shuffle")->setShuffleMask({0, 1}));
  MISUSE("ordering",
         get<sb::LoadInst>("load")->setOrdering(AtomicOrdering::Release));
  MISUSE("maximum", get<sb::LoadInst>("load")->setAlignment(Align(1ULL << 40)));
  MISUSE("does not suit",
         get<sb::AtomicRMWInst>("rmw")->setOperation(AtomicRMWInst::FAdd));
  MISUSE("to the caller",
         terminator<sb::CleanupReturnInst>("last")->setUnwindDest(
             block("cleanup")));
}

} // namespace
} // namespace llvm::api_test
