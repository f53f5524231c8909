//===- OperationEmitter.cpp - Find or make one operation ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "OperationEmitter.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Utilities/LoopForms.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using sandboxir::IRBuilderScope;
using sandboxir::detail::OperationEmitter;

/// How many users of an operand are searched for an equal instruction.
static constexpr unsigned MaxUsersSearched = 32;

static bool isPtrAdd(const Value *V) {
  const auto *GEP = dyn_cast<GetElementPtrInst>(V);
  return GEP && GEP->getNumIndices() == 1 &&
         GEP->getSourceElementType()->isIntegerTy(8);
}

static bool hasOperands(const Instruction &I, ArrayRef<Value *> Ops) {
  assert((Ops.size() == 1 || Ops.size() == 2) && "expected 1 or 2 operands");
  if (Ops.size() == 1)
    return I.getOperand(0) == Ops[0];
  return (I.getOperand(0) == Ops[0] && I.getOperand(1) == Ops[1]) ||
         (I.isCommutative() && I.getOperand(0) == Ops[1] &&
          I.getOperand(1) == Ops[0]);
}

OperationEmitter::OperationEmitter(sandboxir::FunctionAnalyses &FA,
                                   bool PreserveLCSSA, llvm::Instruction *Where)
    : FA(FA), Ctx(FA.getContext()), DT(FA.getDomTree()), LI(FA.getLoopInfo()),
      PreserveLCSSA(PreserveLCSSA), Where(Where) {}

unsigned OperationEmitter::getDepth(const llvm::Value *V) const {
  const Loop *L = LI.getLoopFor(Where->getParent());
  while (L && L->isLoopInvariant(V))
    L = L->getParentLoop();
  return L ? L->getLoopDepth() : 0;
}

Instruction *OperationEmitter::hoist(Operands Ops) const {
  SmallVector<const Loop *, 8> InvariantIn;
  for (const Loop *L = LI.getLoopFor(Where->getParent()); L;
       L = L->getParentLoop()) {
    if (!all_of(Ops, [&](llvm::Value *V) { return L->isLoopInvariant(V); }))
      break;
    InvariantIn.push_back(L);
  }
  for (const Loop *L : reverse(InvariantIn))
    if (llvm::BasicBlock *Preheader = L->getLoopPreheader())
      return Preheader->getTerminator();
  return Where;
}

Value *OperationEmitter::fixupLCSSA(llvm::Value *V) const {
  auto *Def = dyn_cast<llvm::Instruction>(V);
  if (!PreserveLCSSA || !Def)
    return V;
  const Loop *DefLoop = LI.getLoopFor(Def->getParent());
  if (!DefLoop || DefLoop->contains(Where))
    return V;
  // LCSSA formation only rewrites existing uses, so add a temporary one.
  llvm::Value *Made = IRBuilderScope(Ctx, Ctx.wrap(Where))->CreateFreeze(V);
  auto *TempUser = llvm::cast<llvm::Instruction>(Made);
  formLCSSAForInstructions(FA, {Ctx.wrap(Def)});
  llvm::Value *Closed = TempUser->getOperand(0);
  Ctx.wrap(TempUser)->eraseFromParent();
  return Closed;
}

Value *OperationEmitter::findOrCreate(
    Operands Ops, bool MayHoist,
    function_ref<bool(llvm::Instruction &)> IsSameOperation,
    function_ref<llvm::Value *(IRBuilderBase &, Operands)> Create) const {
  OperationEmitter Hoisted = at(MayHoist ? hoist(Ops) : Where);
  SmallVector<llvm::Value *, 2> Closed;
  for (llvm::Value *V : Ops)
    Closed.push_back(Hoisted.fixupLCSSA(V));

  auto NonConstant = find_if_not(reverse(Closed), IsaPred<llvm::Constant>);
  if (NonConstant != Closed.rend()) {
    unsigned Searched = 0;
    for (llvm::User *U : (*NonConstant)->users()) {
      if (++Searched > MaxUsersSearched)
        break;
      auto *I = llvm::cast<llvm::Instruction>(U);
      if (!I->getParent() || !IsSameOperation(*I) || !hasOperands(*I, Closed) ||
          I->hasPoisonGeneratingMetadata() ||
          I->hasPoisonGeneratingReturnAttributes() ||
          !DT.dominates(I, Hoisted.Where))
        continue;
      if (I->hasPoisonGeneratingFlags() && !programUndefinedIfPoison(I))
        Ctx.wrap(I)->dropPoisonGeneratingFlags();
      return I;
    }
  }
  return Create(*IRBuilderScope(Ctx, Ctx.wrap(Hoisted.Where)), Closed);
}

Value *OperationEmitter::binary(llvm::Instruction::BinaryOps Opcode,
                                llvm::Value *LHS, llvm::Value *RHS) const {
  const auto *Divisor = dyn_cast<llvm::ConstantInt>(RHS);
  bool IsUnsigned =
      Opcode == llvm::Instruction::UDiv || Opcode == llvm::Instruction::URem;
  bool MayHoist = !llvm::Instruction::isIntDivRem(Opcode) ||
                  (IsUnsigned && Divisor && !Divisor->isZero());
  return findOrCreate(
      {LHS, RHS}, MayHoist,
      [&](llvm::Instruction &I) { return I.getOpcode() == Opcode; },
      [&](IRBuilderBase &B, Operands Ops) {
        return B.CreateBinOp(Opcode, Ops[0], Ops[1]);
      });
}

Value *OperationEmitter::convert(llvm::Instruction::CastOps Opcode,
                                 llvm::Value *V, llvm::Type *To) const {
  if (V->getType() == To)
    return V;
  return findOrCreate(
      V, /*MayHoist=*/true,
      [&](llvm::Instruction &I) {
        return I.getOpcode() == Opcode && I.getType() == To;
      },
      [&](IRBuilderBase &B, Operands Ops) {
        return B.CreateCast(Opcode, Ops[0], To);
      });
}

Value *OperationEmitter::ptrAdd(llvm::Value *Pointer,
                                llvm::Value *Bytes) const {
  return findOrCreate(
      {Pointer, Bytes}, /*MayHoist=*/true,
      [](llvm::Instruction &I) { return isPtrAdd(&I); },
      [](IRBuilderBase &B, Operands Ops) {
        return B.CreatePtrAdd(Ops[0], Ops[1]);
      });
}

Value *OperationEmitter::minMax(Intrinsic::ID ID, llvm::Value *LHS,
                                llvm::Value *RHS) const {
  return findOrCreate(
      {LHS, RHS}, /*MayHoist=*/true,
      [&](llvm::Instruction &I) {
        auto *Call = dyn_cast<llvm::IntrinsicInst>(&I);
        return Call && Call->getIntrinsicID() == ID;
      },
      [&](IRBuilderBase &B, Operands Ops) -> llvm::Value * {
        if (Ops[0]->getType()->isIntegerTy())
          return B.CreateBinaryIntrinsic(ID, Ops[0], Ops[1]);
        llvm::Value *FirstWins = B.CreateICmp(
            llvm::MinMaxIntrinsic::getPredicate(ID), Ops[0], Ops[1]);
        return B.CreateSelect(FirstWins, Ops[0], Ops[1]);
      });
}

Value *OperationEmitter::freeze(llvm::Value *V) const {
  if (isGuaranteedNotToBeUndefOrPoison(V))
    return V;
  return findOrCreate(
      V, /*MayHoist=*/true,
      [](llvm::Instruction &I) { return isa<llvm::FreezeInst>(I); },
      [](IRBuilderBase &B, Operands Ops) { return B.CreateFreeze(Ops[0]); });
}

Value *OperationEmitter::vscale(llvm::Type *Ty) const {
  return IRBuilderScope(Ctx, Ctx.wrap(hoist({})))
      ->CreateIntrinsic(Ty, Intrinsic::vscale, {});
}

Value *OperationEmitter::recurrence(const Loop &L, llvm::Value *Start,
                                    llvm::Value *Step) const {
  llvm::BasicBlock *Preheader = L.getLoopPreheader();
  llvm::BasicBlock *Latch = L.getLoopLatch();
  assert(Preheader && Latch && "the expression was not safe to expand");
  Start = at(Preheader->getTerminator()).fixupLCSSA(Start);
  Step = at(Latch->getTerminator()).fixupLCSSA(Step);

  for (llvm::PHINode &PHI : L.getHeader()->phis()) {
    auto *Next =
        dyn_cast<llvm::Instruction>(PHI.getIncomingValueForBlock(Latch));
    if (PHI.getIncomingValueForBlock(Preheader) == Start && Next &&
        (Next->getOpcode() == llvm::Instruction::Add || isPtrAdd(Next)) &&
        hasOperands(*Next, {&PHI, Step})) {
      Ctx.wrap(Next)->dropPoisonGeneratingFlags();
      return &PHI;
    }
  }

  IRBuilderScope B(Ctx, Ctx.wrap(L.getHeader())->begin());
  llvm::PHINode *PHI = B->CreatePHI(Start->getType(), 2, "iv");
  B->SetInsertPoint(Latch->getTerminator());
  llvm::Value *Next = PHI->getType()->isPointerTy()
                          ? B->CreatePtrAdd(PHI, Step, "iv.next")
                          : B->CreateAdd(PHI, Step, "iv.next");
  for (llvm::BasicBlock *Pred : predecessors(L.getHeader()))
    PHI->addIncoming(Pred == Preheader ? Start : Next, Pred);
  return PHI;
}
