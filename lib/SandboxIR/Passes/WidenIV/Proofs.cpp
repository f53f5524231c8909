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

namespace llvm::sandboxir {
inline namespace v1 {
namespace widen {

bool canFollow(const Instruction &I, const Value &Operand) {
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    return true;
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return isa<ConstantInt>(I.getOperand(1));
  case Instruction::Select:
    return I.getOperand(0) != &Operand;
  case Instruction::PHI:
    // A block that ends in catchswitch has no room for a truncate.
    return !I.getParent()->getTerminator()->isEHPad();
  default:
    return false;
  }
}

Extension getNeutralExtensions(const ICmpInst &Compare) {
  // Sign extension keeps the unsigned order too.
  return Compare.isSigned() && !detail::hasSameSign(Compare) ? Sign : Both;
}

bool isAssumedNonNegative(const Instruction &I) {
  return any_of(I.users(), [&](const User *U) {
    const auto *Ext = dyn_cast<ZExtInst>(U);
    return Ext && Ext->hasNonNeg() && Ext->getParent() == I.getParent() &&
           isGuaranteedToTransferExecutionToSuccessor(I.getIterator(),
                                                      Ext->getIterator()) &&
           programUndefinedIfPoison(Ext);
  });
}

static const SCEV *extend(ScalarEvolution &SE, Value *V, Extension Kind,
                          Type *Ty) {
  const SCEV *Narrow = SE.getSCEV(V);
  return Kind == Sign ? SE.getSignExtendExpr(Narrow, Ty)
                      : SE.getZeroExtendExpr(Narrow, Ty);
}

/// Finds an extension for the operand of \p Op other than \p Source, such that
/// \p Accept accepts the SCEV of the wide def.
static std::optional<WideDef>
findWideDef(ScalarEvolution &SE, Type *Ty, BinaryOperator &Op,
            const Value &Source, Extension Kind,
            function_ref<bool(const SCEV *, WideDef &)> Accept) {
  assert(is_contained(Op.operands(), &Source) && "not an operand");
  unsigned Opcode = Op.getOpcode();
  if (Opcode != Instruction::Add && Opcode != Instruction::Sub &&
      Opcode != Instruction::Mul)
    return std::nullopt;
  for (Extension OtherKind : {Kind, Extension(Both ^ Kind)}) {
    WideDef Def;
    Def.Others = Op.getOperand(0) == &Source ? Kind : OtherKind;
    Def.Second = Op.getOperand(1) == &Source ? Kind : OtherKind;
    const SCEV *LHS = extend(SE, Op.getOperand(0), Def.Others, Ty);
    const SCEV *RHS = extend(SE, Op.getOperand(1), Def.Second, Ty);
    const SCEV *Wide = Opcode == Instruction::Add   ? SE.getAddExpr(LHS, RHS)
                       : Opcode == Instruction::Sub ? SE.getMinusSCEV(LHS, RHS)
                                                    : SE.getMulExpr(LHS, RHS);
    if (Accept(Wide, Def))
      return Def;
  }
  return std::nullopt;
}

std::optional<WideDef> SCEVProver::prove(BinaryOperator &Op,
                                         const Value &Source,
                                         Extension Kind) const {
  if (!isa<SCEVAddRecExpr>(SE.getSCEV(&Op)))
    return std::nullopt;
  return findWideDef(SE, WideType, Op, Source, Kind,
                     [&](const SCEV *Wide, WideDef &Def) {
                       for (Extension Result : {Zero, Sign})
                         if (Wide == extend(SE, &Op, Result, WideType))
                           Def.Equals = Extension(Def.Equals | Result);
                       return Def.Equals != Neither;
                     });
}

std::optional<WideDef> SCEVProver::proveStep(BinaryOperator &Step, PHINode &IV,
                                             Extension Kind) const {
  if (!isa<SCEVAddRecExpr>(SE.getSCEV(&IV)))
    return std::nullopt;
  const auto *WideIV =
      dyn_cast<SCEVAddRecExpr>(extend(SE, &IV, Kind, WideType));
  if (!WideIV || WideIV->getLoop()->getHeader() != IV.getParent())
    return std::nullopt;
  const SCEV *Next = WideIV->getPostIncExpr(SE);
  return findWideDef(SE, WideType, Step, IV, Kind,
                     [&](const SCEV *Wide, WideDef &) { return Wide == Next; });
}

} // namespace widen
} // namespace v1
} // namespace llvm::sandboxir
