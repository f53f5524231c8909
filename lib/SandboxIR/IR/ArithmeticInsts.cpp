//===- ArithmeticInsts.cpp - Operators, casts and comparisons -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/ArithmeticInsts.h"
#include "Validation.h"
#include "sandboxir/CastInsts.h"
#include "sandboxir/CompareInsts.h"
#include "sandboxir/IRBuilderScope.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::emit;
using detail::require;
using detail::unwrap;

/// Copies flags to what a `create` function made, unless that was folded.
static Value *copyFlags(Value *Made, const Value *Source) {
  if (auto *I = dyn_cast<Instruction>(Made))
    I->copyIRFlags(Source);
  return Made;
}

Value *UnaryOperator::create(Opcode Op, Value *Operand, InsertPosition Pos,
                             Context &Ctx, const Twine &Name) {
  llvm::Value *X = unwrap(Ctx, Operand);
  require(Op == Opcode::FNeg, "the opcode is not that of a unary operator");
  require(X->getType()->isFPOrFPVectorTy(),
          "fneg needs a floating-point operand");
  return emit(Ctx, Pos,
              [&](IRBuilderBase &B) { return B.CreateFNeg(X, Name); });
}

Value *UnaryOperator::createWithCopiedFlags(Opcode Op, Value *Operand,
                                            Value *FlagsSource,
                                            InsertPosition Pos, Context &Ctx,
                                            const Twine &Name) {
  unwrap(Ctx, FlagsSource);
  return copyFlags(create(Op, Operand, Pos, Ctx, Name), FlagsSource);
}

Value *BinaryOperator::create(Opcode Op, Value *LHS, Value *RHS,
                              InsertPosition Pos, Context &Ctx,
                              const Twine &Name) {
  llvm::Value *L = unwrap(Ctx, LHS), *R = unwrap(Ctx, RHS);
  require(llvm::Instruction::isBinaryOp(static_cast<unsigned>(Op)),
          "the opcode is not that of a binary operator");
  llvm::Type *Ty = L->getType();
  require(Ty == R->getType(), "a binary operator needs operands of one type");
  auto LLVMOp = static_cast<llvm::Instruction::BinaryOps>(Op);
  require(detail::isFloatingPointOp(LLVMOp) ? Ty->isFPOrFPVectorTy()
                                            : Ty->isIntOrIntVectorTy(),
          "the operands' type does not suit the binary operator");
  if (LLVM_UNLIKELY(isa<llvm::Constant>(L) && isa<llvm::Constant>(R)))
    return emit(Ctx, Pos, [&](IRBuilderBase &B) {
      return B.CreateBinOp(LLVMOp, L, R, Name);
    });
  // With nothing to fold, this hot path does without a builder.
  llvm::BasicBlock::iterator Where = unwrap(Ctx, Pos);
  return insertNew(detail::getJournal(Ctx).getSpares().create(LLVMOp, L, R),
                   Where, Ctx, Name);
}

Value *BinaryOperator::createWithCopiedFlags(Opcode Op, Value *LHS, Value *RHS,
                                             Value *FlagsSource,
                                             InsertPosition Pos, Context &Ctx,
                                             const Twine &Name) {
  unwrap(Ctx, FlagsSource);
  return copyFlags(create(Op, LHS, RHS, Pos, Ctx, Name), FlagsSource);
}

const char *SelectInst::areInvalidOperands(Value *Condition, Value *True,
                                           Value *False) {
  Context &Ctx = detail::getContextOf(Condition);
  return llvm::SelectInst::areInvalidOperands(
      Condition->getLLVM(), unwrap(Ctx, True), unwrap(Ctx, False));
}

Value *SelectInst::create(Value *Condition, Value *True, Value *False,
                          InsertPosition Pos, Context &Ctx, const Twine &Name) {
  llvm::Value *C = unwrap(Ctx, Condition);
  if (const char *Why = areInvalidOperands(Condition, True, False))
    reportMisuse(Why);
  return emit(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateSelect(C, True->getLLVM(), False->getLLVM(), Name);
  });
}

FreezeInst *FreezeInst::create(Value *Operand, InsertPosition Pos, Context &Ctx,
                               const Twine &Name) {
  llvm::Value *X = unwrap(Ctx, Operand);
  require(X->getType()->isSized(), "freeze needs an operand that has a size");
  return emit<FreezeInst>(
      Ctx, Pos, [&](IRBuilderBase &B) { return B.CreateFreeze(X, Name); });
}

Value *CastInst::create(Type *DestTy, Opcode Op, Value *Operand,
                        InsertPosition Pos, Context &Ctx, const Twine &Name) {
  llvm::Value *X = unwrap(Ctx, Operand);
  llvm::Type *Ty = detail::unwrapType(Ctx, DestTy);
  require(llvm::Instruction::isCast(static_cast<unsigned>(Op)),
          "the opcode is not that of a cast");
  auto LLVMOp = static_cast<llvm::Instruction::CastOps>(Op);
  require(X->getType() == Ty || llvm::CastInst::castIsValid(LLVMOp, X, Ty),
          "the cast is not valid between these types");
  return emit(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateCast(LLVMOp, X, Ty, Name);
  });
}

static void checkPredicate(CmpInst::Predicate Pred, llvm::Type *OperandType) {
  bool Suits = OperandType->isFPOrFPVectorTy()
                   ? CmpInst::isFPPredicate(Pred)
                   : CmpInst::isIntPredicate(Pred) &&
                         OperandType->getScalarType()->isIntOrPtrTy();
  require(Suits, "the predicate does not suit the operands' type");
}

Value *CmpInst::create(Predicate Pred, Value *LHS, Value *RHS,
                       InsertPosition Pos, Context &Ctx, const Twine &Name) {
  llvm::Value *L = unwrap(Ctx, LHS), *R = unwrap(Ctx, RHS);
  require(L->getType() == R->getType(),
          "a comparison needs operands of one type");
  checkPredicate(Pred, L->getType());
  return emit(Ctx, Pos,
              [&](IRBuilderBase &B) { return B.CreateCmp(Pred, L, R, Name); });
}

Value *CmpInst::createWithCopiedFlags(Predicate Pred, Value *LHS, Value *RHS,
                                      const Instruction *FlagsSource,
                                      InsertPosition Pos, Context &Ctx,
                                      const Twine &Name) {
  unwrap(Ctx, FlagsSource);
  return copyFlags(create(Pred, LHS, RHS, Pos, Ctx, Name), FlagsSource);
}

Type *CmpInst::makeCmpResultType(Type *OperandType) {
  return OperandType->getWithNewType(
      Type::getInt1Ty(detail::getContextOf(OperandType)));
}

SANDBOXIR_DEFINE_SETTER(CmpInst, Predicate, getPredicate, setPredicate,
                        checkPredicate(New,
                                       getLLVM()->getOperand(0)->getType()))

void CmpInst::swapOperands() {
  detail::Journal::Edit Whole(getJournal());
  setPredicate(getSwappedPredicate());
  swapOperandsInternal(0, 1);
}

bool ICmpInst::compare(const APInt &LHS, const APInt &RHS, Predicate Pred) {
  require(isIntPredicate(Pred) && LHS.getBitWidth() == RHS.getBitWidth(),
          "compare needs an integer predicate and operands of one width");
  return llvm::ICmpInst::compare(LHS, RHS, Pred);
}

bool FCmpInst::compare(const APFloat &LHS, const APFloat &RHS, Predicate Pred) {
  require(
      isFPPredicate(Pred) && &LHS.getSemantics() == &RHS.getSemantics(),
      "compare needs a floating-point predicate and operands of one format");
  return llvm::FCmpInst::compare(LHS, RHS, Pred);
}

bool CastInst::castIsValid(Opcode Op, Type *SrcTy, Type *DestTy) {
  auto Code = static_cast<unsigned>(Op);
  return llvm::Instruction::isCast(Code) &&
         llvm::CastInst::castIsValid(
             static_cast<llvm::Instruction::CastOps>(Code),
             detail::unwrapType(SrcTy), detail::unwrapType(DestTy));
}

bool CastInst::isBitCastable(Type *SrcTy, Type *DestTy) {
  return llvm::CastInst::isBitCastable(detail::unwrapType(SrcTy),
                                       detail::unwrapType(DestTy));
}

bool CastInst::isBitOrNoopPointerCastable(Type *SrcTy, Type *DestTy,
                                          const DataLayout &DL) {
  return llvm::CastInst::isBitOrNoopPointerCastable(
      detail::unwrapType(SrcTy), detail::unwrapType(DestTy), DL);
}

} // namespace v1
} // namespace llvm::sandboxir
