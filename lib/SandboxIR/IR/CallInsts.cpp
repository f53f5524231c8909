//===- CallInsts.cpp - Calls of all kinds ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/CallInsts.h"
#include "Validation.h"
#include "sandboxir/IRBuilderScope.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::emit;
using detail::require;
using detail::unwrap;

namespace {

/// The arguments that all calls are made from, checked against each other.
struct CallParts {
  CallParts(Context &Ctx, FunctionType *Signature, Value *Called,
            ArrayRef<Value *> Arguments, const Twine &Name)
      : Ty(detail::unwrapType(Ctx, Signature)), Callee(unwrap(Ctx, Called)),
        Args(detail::unwrapAll(Ctx, Arguments)) {
    require(Callee->getType()->isPointerTy(), "the callee is not a pointer");
    require(Ty->isVarArg() ? Args.size() >= Ty->getNumParams()
                           : Args.size() == Ty->getNumParams(),
            "the call has the wrong number of arguments");
    for (auto [Param, Arg] : zip_first(Ty->params(), Args))
      require(Arg->getType() == Param,
              "an argument does not have its parameter's type");
    require(!Ty->getReturnType()->isVoidTy() || Name.str().empty(),
            "a call that gives no value cannot have a name");
  }

  llvm::FunctionType *Ty;
  llvm::Value *Callee;
  SmallVector<llvm::Value *, 8> Args;
};

} // namespace

void CallBase::setCalledFunction(Function *F) {
  unwrap(getContext(), F);
  setCalledFunction(F->getFunctionType(), F);
}

void CallBase::setCalledFunction(FunctionType *Ty, Value *Callee) {
  require(detail::unwrapType(getContext(), Ty)->getReturnType() ==
              getLLVM()->getType(),
          "the new callee must have the call's result type");
  unwrap(getContext(), Callee);
  detail::Journal::Edit Whole(getJournal());
  if (Ty != getFunctionType())
    mutateFunctionType(Ty);
  setCalledOperand(Callee);
}

SANDBOXIR_DEFINE_SETTER(CallBase, CallingConv::ID, getCallingConv,
                        setCallingConv,
                        require(New <= CallingConv::MaxID,
                                "a calling convention is out of range"))

void CallBase::mutateFunctionType(FunctionType *Ty) {
  llvm::FunctionType *New = detail::unwrapType(getContext(), Ty);
  require(New->getReturnType()->isVoidTy() == getType()->isVoidTy(),
          "a call's result can be neither added nor taken away");
  llvm::CallBase *Call = getLLVM();
  detail::Journal &J = getJournal();
  J.update(Call, [&] {
    // LLVM's setter sets the result's type too, so that is restored after it.
    J.setField<&llvm::Value::getType, &llvm::Value::mutateType>(
        Call, Call->getType());
    J.setField<&llvm::CallBase::getFunctionType,
               &llvm::CallBase::mutateFunctionType>(Call, New);
  });
}

CallInst *CallInst::create(FunctionType *Ty, Value *Callee,
                           ArrayRef<Value *> Args, InsertPosition Pos,
                           Context &Ctx, const Twine &Name) {
  CallParts Call(Ctx, Ty, Callee, Args, Name);
  return emit<CallInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateCall(Call.Ty, Call.Callee, Call.Args, Name);
  });
}

InvokeInst *InvokeInst::create(FunctionType *Ty, Value *Callee,
                               BasicBlock *NormalDest, BasicBlock *UnwindDest,
                               ArrayRef<Value *> Args, InsertPosition Pos,
                               Context &Ctx, const Twine &Name) {
  CallParts Call(Ctx, Ty, Callee, Args, Name);
  llvm::BasicBlock *Normal = unwrap(Ctx, NormalDest);
  llvm::BasicBlock *Unwind = unwrap(Ctx, UnwindDest);
  return emit<InvokeInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateInvoke(Call.Ty, Call.Callee, Normal, Unwind, Call.Args,
                          Name);
  });
}

CallBrInst *CallBrInst::create(FunctionType *Ty, Value *Callee,
                               BasicBlock *DefaultDest,
                               ArrayRef<BasicBlock *> IndirectDests,
                               ArrayRef<Value *> Args, InsertPosition Pos,
                               Context &Ctx, const Twine &Name) {
  CallParts Call(Ctx, Ty, Callee, Args, Name);
  llvm::BasicBlock *Default = unwrap(Ctx, DefaultDest);
  auto Indirect = detail::unwrapAll(Ctx, IndirectDests);
  return emit<CallBrInst>(Ctx, Pos, [&](IRBuilderBase &B) {
    return B.CreateCallBr(Call.Ty, Call.Callee, Default, Indirect, Call.Args,
                          Name);
  });
}

SmallVector<BasicBlock *, 16> CallBrInst::getIndirectDests() const {
  SmallVector<BasicBlock *, 16> Dests;
  for (unsigned N = 0; N != getNumIndirectDests(); ++N)
    Dests.push_back(getIndirectDest(N));
  return Dests;
}

} // namespace v1
} // namespace llvm::sandboxir
