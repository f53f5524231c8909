//===- Expander.cpp - Tracked code for SCEV expressions -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// isSafeToExpand() and emit() recurse over the expression as a tree, whose size
// MaxExpressionSize bounds. OperationEmitter reuses repeated subexpressions.
//
// Expanding {(4 * %n),+,4}<%loop> in %loop gives:
//
//   ph:   %0 = shl i64 %n, 2
//   loop: %iv = phi i64 [%0, %ph], [%iv.next, %loop]
//         %iv.next = add i64 %iv, 4
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Expander.h"
#include "KnownValues.h"
#include "SumEmitter.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/ArithmeticInsts.h"
#include "sandboxir/Context.h"
#include "sandboxir/Type.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using sandboxir::Expander;
using sandboxir::FunctionAnalyses;
using sandboxir::detail::KnownValues;
using sandboxir::detail::OperationEmitter;
using sandboxir::detail::SumEmitter;

namespace {

/// The expansion of one expression.
class Expansion {
public:
  Expansion(FunctionAnalyses &FA, ScalarEvolution &SE, const SCEV *Root,
            const Expander::LeafMap &Substitutes)
      : Ctx(FA.getContext()), SE(SE), DT(FA.getDomTree()), Known(SE, DT, Root),
        Substitutes(Substitutes) {}

  bool isSafeToExpand(const SCEV *S, const Instruction *Where) const;
  Value *emit(const SCEV *S, const OperationEmitter &Emit);

private:
  bool isSubstituted(const SCEV *S) const;
  Value *getLeafValue(const SCEVUnknown *Leaf) const;
  Instruction *findExisting(const SCEV *S, const Instruction *Where,
                            SmallVectorImpl<Instruction *> &DropFlagsOf) const;
  bool isZeroOnlyIfPoison(const SCEV *S) const;
  Value *reuse(const SCEV *S, const OperationEmitter &Emit);
  Value *emitSum(ArrayRef<const SCEV *> Terms, const OperationEmitter &Emit);
  Value *emitProduct(ArrayRef<const SCEV *> Factors,
                     const OperationEmitter &Emit);
  Value *emitUDiv(const SCEVUDivExpr *S, const OperationEmitter &Emit);
  Value *emitRecurrence(const SCEVAddRecExpr *S, const OperationEmitter &Emit);
  Value *emitMinMax(const SCEV *S, Intrinsic::ID ID,
                    const OperationEmitter &Emit);

  sandboxir::Context &Ctx;
  ScalarEvolution &SE;
  const DominatorTree &DT;
  KnownValues Known;
  const Expander::LeafMap &Substitutes;
};

} // namespace

bool Expansion::isSubstituted(const SCEV *S) const {
  return Substitutes.contains(dyn_cast<SCEVUnknown>(S));
}

Value *Expansion::getLeafValue(const SCEVUnknown *Leaf) const {
  if (!isSubstituted(Leaf))
    return Leaf->getValue();
  Value *Substitute = sandboxir::detail::unwrap(Ctx, Substitutes.lookup(Leaf));
  if (Leaf->getValue() && Substitute->getType() != Leaf->getType())
    sandboxir::reportMisuse(
        "Expander: a substitute has another type than its leaf");
  return Substitute;
}

Instruction *
Expansion::findExisting(const SCEV *S, const Instruction *Where,
                        SmallVectorImpl<Instruction *> &DropFlagsOf) const {
  auto IsSubstituted = [&](const SCEV *Part) { return isSubstituted(Part); };
  if (!Substitutes.empty() && SCEVExprContains(S, IsSubstituted))
    return nullptr;
  return Known.find(S, Where, DropFlagsOf);
}

bool Expansion::isZeroOnlyIfPoison(const SCEV *S) const {
  auto Holds = [&](const SCEV *Op) { return isZeroOnlyIfPoison(Op); };
  switch (S->getSCEVType()) {
  case scConstant:
    return !S->isZero();
  case scVScale:
    return true;
  case scZeroExtend:
  case scSignExtend:
  case scUMaxExpr:
    return any_of(S->operands(), Holds);
  case scUnknown:
    return !isSubstituted(S) &&
           isKnownNonZero(cast<SCEVUnknown>(S)->getValue(), SE.getDataLayout());
  default:
    return false;
  }
}

bool Expansion::isSafeToExpand(const SCEV *S, const Instruction *Where) const {
  if (const auto *Leaf = dyn_cast<SCEVUnknown>(S)) {
    const Value *V = getLeafValue(Leaf);
    const auto *Def = dyn_cast_or_null<Instruction>(V);
    return Def ? Def->getParent() && DT.dominates(Def, Where) : V != nullptr;
  }
  SmallVector<Instruction *, 4> DropFlagsOf;
  if (findExisting(S, Where, DropFlagsOf))
    return true;
  if (const auto *Rec = dyn_cast<SCEVAddRecExpr>(S)) {
    const Loop *L = Rec->getLoop();
    if (!L->getLoopPreheader() || !L->getLoopLatch() ||
        L->getLoopLatch()->getTerminator()->isEHPad() ||
        !DT.dominates(L->getHeader(), Where->getParent()))
      return false;
    Where = L->getLoopPreheader()->getTerminator();
  }
  if (!all_of(S->operands(),
              [&](const SCEV *Op) { return isSafeToExpand(Op, Where); }))
    return false;
  const auto *Quotient = dyn_cast<SCEVUDivExpr>(S);
  return !Quotient || isZeroOnlyIfPoison(Quotient->getRHS());
}

Value *Expansion::reuse(const SCEV *S, const OperationEmitter &Emit) {
  SmallVector<Instruction *, 4> DropFlagsOf;
  Instruction *Found = findExisting(S, Emit.getPosition(), DropFlagsOf);
  for (Instruction *I : DropFlagsOf)
    Ctx.wrap(I)->dropPoisonGeneratingFlags();
  return Found;
}

Value *Expansion::emitProduct(ArrayRef<const SCEV *> Factors,
                              const OperationEmitter &Emit) {
  assert(!Factors.empty() && "a product has a factor that is not constant");
  SmallVector<Value *, 4> Values;
  for (const SCEV *Factor : Factors)
    Values.push_back(emit(Factor, Emit));
  Value *Product = nullptr;
  while (!Values.empty()) {
    auto *Outermost = min_element(Values, [&](Value *A, Value *B) {
      return Emit.getDepth(A) < Emit.getDepth(B);
    });
    Product = Product ? Emit.binary(Instruction::Mul, Product, *Outermost)
                      : *Outermost;
    Values.erase(Outermost);
  }
  return Product;
}

Value *Expansion::emitSum(ArrayRef<const SCEV *> Terms,
                          const OperationEmitter &Emit) {
  unsigned Width = SE.getTypeSizeInBits(Terms.front()->getType());
  SumEmitter Sum(Emit, Width);
  APInt One(Width, 1);
  for (const SCEV *Term : Terms) {
    const auto *Product = dyn_cast<SCEVMulExpr>(Term);
    if (const auto *Number = dyn_cast<SCEVConstant>(Term))
      Sum.add(Number->getAPInt());
    else if (!Product)
      Sum.add(emit(Term, Emit), One);
    else if (Value *Existing = reuse(Term, Emit))
      Sum.add(Existing, One);
    else if (const auto *Factor =
                 dyn_cast<SCEVConstant>(Product->getOperand(0)))
      Sum.add(emitProduct(Product->operands().drop_front(), Emit),
              Factor->getAPInt());
    else
      Sum.add(emitProduct(Product->operands(), Emit), One);
  }
  return Sum.finish();
}

Value *Expansion::emitUDiv(const SCEVUDivExpr *S,
                           const OperationEmitter &Emit) {
  Value *Dividend = emit(S->getLHS(), Emit);
  Value *Divisor = emit(S->getRHS(), Emit);
  Type *Ty = Divisor->getType();
  if (auto *Number = dyn_cast<ConstantInt>(Divisor);
      Number && Number->getValue().isPowerOf2())
    return Emit.binary(Instruction::LShr, Dividend,
                       ConstantInt::get(Ty, Number->getValue().logBase2()));
  // Division by poison is undefined behaviour, and frozen poison may be zero.
  if (Value *Frozen = Emit.freeze(Divisor); Frozen != Divisor)
    Divisor = Emit.minMax(Intrinsic::umax, Frozen, ConstantInt::get(Ty, 1));
  return Emit.binary(Instruction::UDiv, Dividend, Divisor);
}

Value *Expansion::emitRecurrence(const SCEVAddRecExpr *S,
                                 const OperationEmitter &Emit) {
  const Loop &L = *S->getLoop();
  OperationEmitter Before = Emit.at(L.getLoopPreheader()->getTerminator());
  Value *Result = emit(S->operands().back(), Before);
  for (const SCEV *Start : reverse(S->operands().drop_back()))
    Result = Emit.recurrence(L, emit(Start, Before), Result);
  return Result;
}

Value *Expansion::emitMinMax(const SCEV *S, Intrinsic::ID ID,
                             const OperationEmitter &Emit) {
  Value *Result = emit(S->operands().front(), Emit);
  for (const SCEV *Op : S->operands().drop_front()) {
    Value *Next = emit(Op, Emit);
    // In a sequential minimum, an earlier zero hides later poison.
    if (isa<SCEVSequentialMinMaxExpr>(S))
      Next = Emit.freeze(Next);
    if (isa<Constant>(Result))
      std::swap(Result, Next);
    Result = Emit.minMax(ID, Result, Next);
  }
  return Result;
}

Value *Expansion::emit(const SCEV *S, const OperationEmitter &Emit) {
  if (Value *Existing = reuse(S, Emit))
    return Existing;
  auto Convert = [&](Instruction::CastOps Opcode) {
    return Emit.convert(Opcode, emit(S->operands().front(), Emit),
                        S->getType());
  };
  switch (S->getSCEVType()) {
  case scConstant:
    return cast<SCEVConstant>(S)->getValue();
  case scUnknown:
    return getLeafValue(cast<SCEVUnknown>(S));
  case scVScale:
    return Emit.vscale(S->getType());
  case scTruncate:
    return Convert(Instruction::Trunc);
  case scZeroExtend:
    return Convert(Instruction::ZExt);
  case scSignExtend:
    return Convert(Instruction::SExt);
  case scPtrToInt:
    return Convert(Instruction::PtrToInt);
  case scAddExpr:
    return emitSum(S->operands(), Emit);
  case scMulExpr:
    return emitSum(S, Emit);
  case scUDivExpr:
    return emitUDiv(cast<SCEVUDivExpr>(S), Emit);
  case scAddRecExpr:
    return emitRecurrence(cast<SCEVAddRecExpr>(S), Emit);
  case scUMaxExpr:
    return emitMinMax(S, Intrinsic::umax, Emit);
  case scSMaxExpr:
    return emitMinMax(S, Intrinsic::smax, Emit);
  case scUMinExpr:
  case scSequentialUMinExpr:
    return emitMinMax(S, Intrinsic::umin, Emit);
  case scSMinExpr:
    return emitMinMax(S, Intrinsic::smin, Emit);
  case scCouldNotCompute:
    break;
  }
  llvm_unreachable("an unknown expression was refused earlier");
}

static bool isWithinLimits(const SCEV *S) {
  if (!S)
    sandboxir::reportMisuse("Expander: the expression is null");
  return !isa<SCEVCouldNotCompute>(S) &&
         S->getExpressionSize() <= Expander::MaxExpressionSize;
}

static Instruction *checkPosition(FunctionAnalyses &FA,
                                  const sandboxir::Instruction *Where) {
  Instruction *I = Where ? Where->getLLVM() : nullptr;
  if (!I || !I->getParent() || I->getFunction() != &FA.getLLVMFunction())
    sandboxir::reportMisuse("Expander: the position is not in the function");
  if (isa<PHINode>(I) || I->isEHPad())
    sandboxir::reportMisuse("Expander: no code may precede a PHI or EH pad");
  return I;
}

static Value *checkOperand(FunctionAnalyses &FA, sandboxir::Value *V,
                           const Instruction *Where) {
  Value *Operand = sandboxir::detail::unwrap(FA.getContext(), V);
  const auto *Def = dyn_cast<Instruction>(Operand);
  if (Def && (!Def->getParent() || Def->getFunction() != Where->getFunction() ||
              !FA.getDomTree().dominates(Def, Where)))
    sandboxir::reportMisuse(
        "Expander: an operand does not dominate the position");
  return Operand;
}

bool Expander::canExpand(const SCEV *S, const Instruction *Where,
                         const LeafMap &Substitutes) const {
  llvm::Instruction *At = checkPosition(FA, Where);
  return isWithinLimits(S) &&
         Expansion(FA, SE, S, Substitutes).isSafeToExpand(S, At);
}

sandboxir::Value *Expander::expand(const SCEV *S, Instruction *Where,
                                   const LeafMap &Substitutes) {
  llvm::Instruction *At = checkPosition(FA, Where);
  if (!isWithinLimits(S))
    return nullptr;
  Expansion Job(FA, SE, S, Substitutes);
  if (!Job.isSafeToExpand(S, At))
    return nullptr;
  OperationEmitter Emit(FA, Options.PreserveLCSSA, At);
  return FA.getContext().wrap(Emit.fixupLCSSA(Job.emit(S, Emit)));
}

sandboxir::Value *Expander::emitBinary(llvm::Instruction::BinaryOps Opcode,
                                       Value *LHS, Value *RHS,
                                       Instruction *Where) {
  OperationEmitter Emit(FA, Options.PreserveLCSSA, checkPosition(FA, Where));
  llvm::Value *L = checkOperand(FA, LHS, Emit.getPosition());
  llvm::Value *R = checkOperand(FA, RHS, Emit.getPosition());
  if (detail::isFloatingPointOp(Opcode))
    reportMisuse("Expander::emitBinary needs an integer operation");
  if (L->getType() != R->getType() || !L->getType()->isIntegerTy())
    reportMisuse("Expander::emitBinary needs two integers of one type");
  return FA.getContext().wrap(Emit.fixupLCSSA(Emit.binary(Opcode, L, R)));
}

sandboxir::Value *Expander::emitCast(llvm::Instruction::CastOps Opcode,
                                     Value *V, Type *To, Instruction *Where) {
  OperationEmitter Emit(FA, Options.PreserveLCSSA, checkPosition(FA, Where));
  llvm::Value *From = checkOperand(FA, V, Emit.getPosition());
  if (!To)
    reportMisuse("Expander::emitCast: the type is null");
  if (From->getType() != To->getLLVM() &&
      !llvm::CastInst::castIsValid(Opcode, From, To->getLLVM()))
    reportMisuse("Expander::emitCast: the opcode does not suit the types");
  return FA.getContext().wrap(
      Emit.fixupLCSSA(Emit.convert(Opcode, From, To->getLLVM())));
}

sandboxir::Value *Expander::emitPtrAdd(Value *Pointer, Value *Bytes,
                                       Instruction *Where) {
  OperationEmitter Emit(FA, Options.PreserveLCSSA, checkPosition(FA, Where));
  llvm::Value *P = checkOperand(FA, Pointer, Emit.getPosition());
  llvm::Value *N = checkOperand(FA, Bytes, Emit.getPosition());
  if (!P->getType()->isPointerTy() || !N->getType()->isIntegerTy())
    reportMisuse("Expander::emitPtrAdd needs a pointer and an integer");
  return FA.getContext().wrap(Emit.fixupLCSSA(Emit.ptrAdd(P, N)));
}
