//===- Copier.cpp - Copying instructions ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Copier.h"
#include "llvm/Analysis/ValueTracking.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

bool isCopyable(Vectorizer &V, Instruction &I) {
  if (I.isTerminator() || I.isEHPad() || I.getType()->isTokenTy() ||
      isa<AllocaInst>(I))
    return false;
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    if (isa<NoAliasScopeDeclInst>(Call))
      return true;
    if (!isa<IntrinsicInst>(Call) || Call->isConvergent() ||
        Call->cannotDuplicate() ||
        !isGuaranteedToTransferExecutionToSuccessor(Call))
      return false;
  }
  return !Dependences::touchesMemory(I) || V.getDependences().getAccess(I);
}

/// Turns (x + a) + b into x + (a + b), for integers and for byte offsets.
static void foldOffsets(Instruction &I) {
  auto IsOffset = [&](Value *V) {
    auto *Step = dyn_cast<Instruction>(V);
    auto *GEP = dyn_cast<GetElementPtrInst>(V);
    return Step && Step->getOpcode() == I.getOpcode() &&
           (GEP ? GEP->getSourceElementType()->isIntegerTy(8) &&
                      GEP->getNumIndices() == 1
                : Step->getOpcode() == Instruction::Add) &&
           isa<ConstantInt>(Step->getOperand(1));
  };
  if (!IsOffset(&I) || !IsOffset(I.getOperand(0)))
    return;
  auto *Inner = cast<Instruction>(I.getOperand(0));
  const APInt &A = cast<ConstantInt>(Inner->getOperand(1))->getValue();
  const APInt &B = cast<ConstantInt>(I.getOperand(1))->getValue();
  bool Overflows = A.getBitWidth() != B.getBitWidth();
  APInt Sum = Overflows ? A : A.sadd_ov(B, Overflows);
  if (Overflows)
    return;
  I.andIRFlags(Inner);
  if (A.isNegative() || B.isNegative()) {
    bool IsSigned = isa<BinaryOperator>(I) && I.hasNoSignedWrap();
    I.dropPoisonGeneratingFlags();
    if (IsSigned)
      I.setHasNoSignedWrap();
  }
  I.setOperand(0, Inner->getOperand(0));
  I.setOperand(1, ConstantInt::get(I.getOperand(1)->getType(), Sum));
}

Instruction *Copier::copy(IRBuilderBase &B, Instruction &I) {
  Instruction *Copy = I.clone();
  for (Use &U : Copy->operands())
    if (isa<Instruction>(U))
      if (Value *New = Copies.lookup(U))
        U.set(New);
  foldOffsets(*Copy);
  B.SetCurrentDebugLocation(I.getDebugLoc());
  B.Insert(Copy);
  Copies[&I] = Copy;
  return Copy;
}

Value *Copier::recompute(IRBuilderBase &B, Value *V,
                         const InstructionRange &Code) {
  if (!Code.contains(V) || Copies.contains(V))
    return lookup(V);
  auto *I = cast<Instruction>(V);
  for (Value *Operand : I->operands())
    recompute(B, Operand, Code);
  Instruction *Copy = copy(B, *I);
  Copy->dropPoisonGeneratingFlags();
  return Copy;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
