//===- ExceptionInsts.cpp - Exception handling ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/ExceptionInsts.h"
#include "Validation.h"
#include "sandboxir/IRBuilderScope.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::appendOperand;
using detail::emit;
using detail::require;
using detail::unwrap;
using detail::unwrapAll;
using detail::unwrapOrNull;

static llvm::Value *unwrapParentPad(Context &Ctx, Value *Pad) {
  if (!Pad)
    return llvm::ConstantTokenNone::get(Ctx.getLLVMContext());
  llvm::Value *Token = unwrap(Ctx, Pad);
  require(Token->getType()->isTokenTy(), "a parent pad must be a token");
  return Token;
}

LandingPadInst *LandingPadInst::create(Type *Ty, unsigned NumReserved,
                                       InsertPosition Pos, Context &Ctx,
                                       const Twine &Name) {
  llvm::Type *Result = detail::unwrapType(Ctx, Ty);
  require(Result->isFirstClassType(), "a landingpad cannot have this type");
  return emit<LandingPadInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateLandingPad(Result, NumReserved, Name);
  });
}

void LandingPadInst::addClause(Constant *Clause) {
  llvm::Constant *C = unwrap(getContext(), Clause);
  require(C->getType()->isPointerTy() || C->getType()->isArrayTy(),
          "a clause must be a pointer or an array");
  getJournal().update(getLLVM(),
                      [&] { appendOperand(getJournal(), getLLVM(), C); });
}

ResumeInst *ResumeInst::create(Value *Exception, InsertPosition Pos,
                               Context &Ctx) {
  llvm::Value *V = unwrap(Ctx, Exception);
  return emit<ResumeInst>(Ctx, Pos,
                          [&](IRBuilderBase &B) { return B.CreateResume(V); });
}

CatchSwitchInst *CatchSwitchInst::create(Value *ParentPad,
                                         BasicBlock *UnwindDest,
                                         unsigned NumHandlers,
                                         InsertPosition Pos, Context &Ctx,
                                         const Twine &Name) {
  llvm::Value *Parent = unwrapParentPad(Ctx, ParentPad);
  llvm::BasicBlock *Unwind = unwrapOrNull(Ctx, UnwindDest);
  return emit<CatchSwitchInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateCatchSwitch(Parent, Unwind, NumHandlers, Name);
  });
}

void CatchSwitchInst::setUnwindDest(BasicBlock *BB) {
  require(hasUnwindDest(), "the catchswitch unwinds to the caller");
  setOperand(1, BB);
}

void CatchSwitchInst::addHandler(BasicBlock *Handler) {
  llvm::BasicBlock *BB = unwrap(getContext(), Handler);
  getJournal().update(getLLVM(),
                      [&] { appendOperand(getJournal(), getLLVM(), BB); });
}

void CatchSwitchInst::removeHandler(handler_iterator It) {
  require(It >= handler_begin() && It < handler_end(),
          "the iterator is at no handler of this catchswitch");
  llvm::CatchSwitchInst *Switch = getLLVM();
  detail::Journal &J = getJournal();
  J.update(Switch, [&] {
    unsigned Last = Switch->getNumOperands() - 1;
    for (unsigned N = It.getCurrent()->getOperandNo(); N != Last; ++N)
      J.setOperand(Switch->getOperandUse(N), Switch->getOperand(N + 1));
    J.resizeOperands(Switch, Last);
  });
}

CatchPadInst *CatchPadInst::create(Value *CatchSwitch, ArrayRef<Value *> Args,
                                   InsertPosition Pos, Context &Ctx,
                                   const Twine &Name) {
  llvm::Value *Parent = unwrapParentPad(Ctx, CatchSwitch);
  auto LLVMArgs = unwrapAll(Ctx, Args);
  return emit<CatchPadInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateCatchPad(Parent, LLVMArgs, Name);
  });
}

CleanupPadInst *CleanupPadInst::create(Value *ParentPad, ArrayRef<Value *> Args,
                                       InsertPosition Pos, Context &Ctx,
                                       const Twine &Name) {
  llvm::Value *Parent = unwrapParentPad(Ctx, ParentPad);
  auto LLVMArgs = unwrapAll(Ctx, Args);
  return emit<CleanupPadInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateCleanupPad(Parent, LLVMArgs, Name);
  });
}

CatchReturnInst *CatchReturnInst::create(CatchPadInst *Pad, BasicBlock *Dest,
                                         InsertPosition Pos, Context &Ctx) {
  llvm::CatchPadInst *From = unwrap(Ctx, Pad);
  llvm::BasicBlock *To = unwrap(Ctx, Dest);
  return emit<CatchReturnInst>(
      Ctx, Pos, [&](IRBuilderBase &B) { return B.CreateCatchRet(From, To); });
}

CleanupReturnInst *CleanupReturnInst::create(CleanupPadInst *Pad,
                                             BasicBlock *UnwindDest,
                                             InsertPosition Pos, Context &Ctx) {
  llvm::CleanupPadInst *From = unwrap(Ctx, Pad);
  llvm::BasicBlock *To = unwrapOrNull(Ctx, UnwindDest);
  return emit<CleanupReturnInst>(
      Ctx, Pos, [&](IRBuilderBase &B) { return B.CreateCleanupRet(From, To); });
}

void CleanupReturnInst::setUnwindDest(BasicBlock *BB) {
  require(hasUnwindDest(), "the cleanupret unwinds to the caller");
  setOperand(1, BB);
}

} // namespace v1
} // namespace llvm::sandboxir
