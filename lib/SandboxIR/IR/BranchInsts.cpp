//===- BranchInsts.cpp - Branches, switches and returns -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/BranchInsts.h"
#include "Validation.h"
#include "sandboxir/IRBuilderScope.h"
#include "llvm/IR/ProfDataUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::appendOperand;
using detail::checkIndex;
using detail::emit;
using detail::require;
using detail::unwrap;

ReturnInst *ReturnInst::create(Value *Result, InsertPosition Pos,
                               Context &Ctx) {
  llvm::Value *V = detail::unwrapOrNull(Ctx, Result);
  llvm::Type *Wanted =
      unwrap(Ctx, Pos).getNodeParent()->getParent()->getReturnType();
  require(Wanted->isVoidTy() ? !V : V && V->getType() == Wanted,
          "a return must give the function's result type");
  return emit<ReturnInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return V ? B.CreateRet(V) : B.CreateRetVoid();
  });
}

UnreachableInst *UnreachableInst::create(InsertPosition Pos, Context &Ctx) {
  return emit<UnreachableInst>(
      Ctx, Pos, [](IRBuilderBase &B) { return B.CreateUnreachable(); });
}

BranchInst *BranchInst::create(BasicBlock *Dest, InsertPosition Pos,
                               Context &Ctx) {
  llvm::BasicBlock *To = unwrap(Ctx, Dest);
  return emit<BranchInst>(Ctx, Pos,
                          [&](IRBuilderBase &B) { return B.CreateBr(To); });
}

BranchInst *BranchInst::create(BasicBlock *IfTrue, BasicBlock *IfFalse,
                               Value *Condition, InsertPosition Pos,
                               Context &Ctx) {
  llvm::BasicBlock *True = unwrap(Ctx, IfTrue), *False = unwrap(Ctx, IfFalse);
  llvm::Value *C = unwrap(Ctx, Condition);
  require(C->getType()->isIntegerTy(1), "a branch's condition must be an i1");
  return emit<BranchInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateCondBr(C, True, False);
  });
}

Use BranchInst::getConditionUse() const {
  require(isConditional(), "the branch is unconditional");
  return getOperandUse(0);
}

void BranchInst::swapSuccessors() {
  require(isConditional(), "the branch is unconditional");
  detail::Journal::Edit Whole(getJournal());
  swapOperandsInternal(2, 1);
  MDNode *Weights = getBranchWeightMDNode(*getLLVM());
  if (!Weights || getNumBranchWeights(*Weights) != 2)
    return;
  SmallVector<Metadata *, 4> Parts(Weights->op_begin(), Weights->op_end());
  std::reverse(Parts.end() - 2, Parts.end());
  setMetadata(LLVMContext::MD_prof, MDNode::get(Weights->getContext(), Parts));
}

SwitchInst *SwitchInst::create(Value *Condition, BasicBlock *Default,
                               unsigned NumCases, InsertPosition Pos,
                               Context &Ctx, const Twine &) {
  llvm::Value *C = unwrap(Ctx, Condition);
  llvm::BasicBlock *Otherwise = unwrap(Ctx, Default);
  require(C->getType()->isIntegerTy(),
          "a switch's condition must be an integer");
  return emit<SwitchInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateSwitch(C, Otherwise, NumCases);
  });
}

bool SwitchInst::defaultDestUnreachable() const {
  for (llvm::Instruction &I : *getLLVM()->getDefaultDest())
    if (!isa<llvm::PHINode>(I) && !I.isDebugOrPseudoInst())
      return isa<llvm::UnreachableInst>(I);
  return false;
}

// A switch's operands are its condition, its default and then its cases.
constexpr unsigned OperandsPerCase =
    SANDBOXIR_CASE_VALUES_ARE_NOT_OPERANDS ? 1 : 2;

static unsigned getFirstOperandOfCase(unsigned Index) {
  return 2 + Index * OperandsPerCase;
}

static void setCaseValue(detail::Journal &J, llvm::SwitchInst *Switch,
                         unsigned Index, llvm::ConstantInt *V) {
  if (!SANDBOXIR_CASE_VALUES_ARE_NOT_OPERANDS)
    return J.setOperand(Switch->getOperandUse(getFirstOperandOfCase(Index)), V);
  detail::FieldFlip Flip = [](void *Subject, unsigned Index, uint64_t &Bits) {
    llvm::SwitchInst::CaseHandle Case(
        cast<llvm::SwitchInst>(static_cast<llvm::Value *>(Subject)), Index);
    Case.setValue(detail::exchangeBits(Bits, Case.getCaseValue()));
  };
  J.setField(Switch, Flip, Index, detail::toBits(V));
}

static void setCase(detail::Journal &J, llvm::SwitchInst *Switch,
                    unsigned Index, llvm::ConstantInt *V,
                    llvm::BasicBlock *Dest) {
  setCaseValue(J, Switch, Index, V);
  J.setOperand(Switch->getOperandUse(getFirstOperandOfCase(Index + 1) - 1),
               Dest);
}

ConstantInt *SwitchInst::CaseHandle::getCaseValue() const {
  checkIndex("getCaseValue", Index, Switch->getNumCases());
  return Switch->getContext().wrapAs<ConstantInt>(
      (Switch->getLLVM()->case_begin() + Index)->getCaseValue());
}

void SwitchInst::CaseHandle::setValue(ConstantInt *V) const {
  checkIndex("setValue", Index, Switch->getNumCases());
  setCaseValue(Switch->getJournal(), Switch->getLLVM(), Index,
               unwrap(Switch->getContext(), V));
}

SwitchInst::CaseIt SwitchInst::findCaseValue(const ConstantInt *V) const {
  return CaseIt(
      this, getLLVM()->findCaseValue(unwrap(getContext(), V))->getCaseIndex());
}

ConstantInt *SwitchInst::findCaseDest(const BasicBlock *BB) const {
  return getContext().wrapAs<ConstantInt>(
      getLLVM()->findCaseDest(unwrap(getContext(), BB)));
}

void SwitchInst::addCase(ConstantInt *V, BasicBlock *Dest) {
  llvm::SwitchInst *Switch = getLLVM();
  llvm::ConstantInt *C = unwrap(getContext(), V);
  llvm::BasicBlock *To = unwrap(getContext(), Dest);
  detail::Journal &J = getJournal();
  J.update(Switch, [&] {
    unsigned Index = Switch->getNumCases();
    J.resizeOperands(Switch, getFirstOperandOfCase(Index + 1));
    setCase(J, Switch, Index, C, To);
  });
}

SwitchInst::CaseIt SwitchInst::removeCase(CaseIt It) {
  require(It->Switch == this, "the case belongs to another switch");
  checkIndex("removeCase", It->Index, getNumCases());
  llvm::SwitchInst *Switch = getLLVM();
  detail::Journal &J = getJournal();
  J.update(Switch, [&] {
    llvm::SwitchInst::CaseHandle Last(Switch, Switch->getNumCases() - 1);
    if (It->Index != Last.getCaseIndex())
      setCase(J, Switch, It->Index, Last.getCaseValue(),
              Last.getCaseSuccessor());
    J.resizeOperands(Switch, getFirstOperandOfCase(Last.getCaseIndex()));
  });
  return It;
}

IndirectBrInst *IndirectBrInst::create(Value *Address, unsigned NumDests,
                                       InsertPosition Pos, Context &Ctx) {
  llvm::Value *P = unwrap(Ctx, Address);
  require(P->getType()->isPointerTy(), "the address is not a pointer");
  return emit<IndirectBrInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateIndirectBr(P, NumDests);
  });
}

void IndirectBrInst::addDestination(BasicBlock *Dest) {
  llvm::BasicBlock *To = unwrap(getContext(), Dest);
  getJournal().update(getLLVM(),
                      [&] { appendOperand(getJournal(), getLLVM(), To); });
}

void IndirectBrInst::removeDestination(unsigned Index) {
  checkIndex("removeDestination", Index, getNumDestinations());
  llvm::IndirectBrInst *Branch = getLLVM();
  detail::Journal &J = getJournal();
  J.update(Branch, [&] {
    unsigned Last = Branch->getNumOperands() - 1;
    J.setOperand(Branch->getOperandUse(Index + 1), Branch->getOperand(Last));
    J.resizeOperands(Branch, Last);
  });
}

} // namespace v1
} // namespace llvm::sandboxir
