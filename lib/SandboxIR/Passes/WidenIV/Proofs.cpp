//===- Proofs.cpp - When an extension commutes with an operator -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Proofs.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace widen {

bool canFollow(const llvm::Instruction &I, const llvm::Value &Operand) {
  switch (I.getOpcode()) {
  case llvm::Instruction::Add:
  case llvm::Instruction::Sub:
  case llvm::Instruction::Mul:
  case llvm::Instruction::And:
  case llvm::Instruction::Or:
  case llvm::Instruction::Xor:
    return true;
  case llvm::Instruction::Shl:
  case llvm::Instruction::LShr:
  case llvm::Instruction::AShr:
    return isa<llvm::ConstantInt>(I.getOperand(1));
  case llvm::Instruction::Select:
    return I.getOperand(0) != &Operand;
  case llvm::Instruction::PHI:
    // A block that ends in catchswitch has no room for a truncate.
    return !I.getParent()->getTerminator()->isEHPad();
  default:
    return false;
  }
}

Extension getNeutralExtensions(const llvm::ICmpInst &Compare) {
  // Sign extension keeps the unsigned order too.
  return Compare.isSigned() && !detail::hasSameSign(Compare) ? Sign : Both;
}

bool isAssumedNonNegative(const llvm::Instruction &I) {
  return any_of(I.users(), [&](const llvm::User *U) {
    const auto *Ext = dyn_cast<llvm::ZExtInst>(U);
    return Ext && Ext->hasNonNeg() && Ext->getParent() == I.getParent() &&
           isGuaranteedToTransferExecutionToSuccessor(I.getIterator(),
                                                      Ext->getIterator()) &&
           programUndefinedIfPoison(Ext);
  });
}

static const SCEV *extend(ScalarEvolution &SE, llvm::Value *V, Extension Kind,
                          llvm::Type *Ty) {
  const SCEV *Narrow = SE.getSCEV(V);
  return Kind == Sign ? SE.getSignExtendExpr(Narrow, Ty)
                      : SE.getZeroExtendExpr(Narrow, Ty);
}

/// Finds an extension for the operand of \p Op other than \p Source, such that
/// \p Accept likes the value of the twin.
static std::optional<Twin>
findTwin(ScalarEvolution &SE, llvm::Type *Ty, llvm::BinaryOperator &Op,
         const llvm::Value &Source, Extension Kind,
         function_ref<bool(const SCEV *, Twin &)> Accept) {
  unsigned Opcode = Op.getOpcode();
  if (Opcode != llvm::Instruction::Add && Opcode != llvm::Instruction::Sub &&
      Opcode != llvm::Instruction::Mul)
    return std::nullopt;
  for (Extension OtherKind : {Kind, Extension(Both ^ Kind)}) {
    Twin T;
    T.Others = Op.getOperand(0) == &Source ? Kind : OtherKind;
    T.Second = Op.getOperand(1) == &Source ? Kind : OtherKind;
    const SCEV *LHS = extend(SE, Op.getOperand(0), T.Others, Ty);
    const SCEV *RHS = extend(SE, Op.getOperand(1), T.Second, Ty);
    const SCEV *Wide =
        Opcode == llvm::Instruction::Add   ? SE.getAddExpr(LHS, RHS)
        : Opcode == llvm::Instruction::Sub ? SE.getMinusSCEV(LHS, RHS)
                                           : SE.getMulExpr(LHS, RHS);
    if (Accept(Wide, T))
      return T;
  }
  return std::nullopt;
}

std::optional<Twin> RangeProver::prove(llvm::BinaryOperator &Op,
                                       const llvm::Value &Source,
                                       Extension Kind) const {
  if (!isa<SCEVAddRecExpr>(SE.getSCEV(&Op)))
    return std::nullopt;
  return findTwin(SE, WideType, Op, Source, Kind,
                  [&](const SCEV *Wide, Twin &T) {
                    for (Extension Result : {Zero, Sign})
                      if (Wide == extend(SE, &Op, Result, WideType))
                        T.Equals = Extension(T.Equals | Result);
                    return T.Equals != Neither;
                  });
}

std::optional<Twin> RangeProver::proveStep(llvm::BinaryOperator &Step,
                                           llvm::PHINode &IV,
                                           Extension Kind) const {
  if (!isa<SCEVAddRecExpr>(SE.getSCEV(&IV)))
    return std::nullopt;
  const auto *WideIV =
      dyn_cast<SCEVAddRecExpr>(extend(SE, &IV, Kind, WideType));
  if (!WideIV || WideIV->getLoop()->getHeader() != IV.getParent())
    return std::nullopt;
  const SCEV *Next = WideIV->getPostIncExpr(SE);
  return findTwin(SE, WideType, Step, IV, Kind,
                  [&](const SCEV *Wide, Twin &) { return Wide == Next; });
}

} // namespace widen
} // namespace v1
} // namespace llvm::sandboxir
