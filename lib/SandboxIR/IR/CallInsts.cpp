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

using detail::checkIndex;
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
  llvm::CallBase *Call = getLLVM();
  llvm::Function *Callee = unwrap(getContext(), F);
  require(Callee->getReturnType() == Call->getType(),
          "the new callee must have the call's result type");
  detail::Journal &J = getJournal();
  detail::Journal::Edit Whole(J);
  if (Callee->getFunctionType() != Call->getFunctionType())
    J.setField<&llvm::CallBase::getFunctionType,
               &llvm::CallBase::mutateFunctionType>(Call,
                                                    Callee->getFunctionType());
  J.setOperand(Call->getCalledOperandUse(), Callee);
}

SANDBOXIR_DEFINE_SETTER(CallBase, CallingConv::ID, getCallingConv,
                        setCallingConv,
                        require(New <= CallingConv::MaxID,
                                "a calling convention is out of range"))

bool CallBase::paramHasAttr(unsigned Index, Attribute::AttrKind Kind) const {
  checkIndex("paramHasAttr", Index, arg_size());
  return getLLVM()->paramHasAttr(Index, Kind);
}

static Attribute makeAttribute(const CallBase &Call, Attribute::AttrKind Kind) {
  require(Attribute::isEnumAttrKind(Kind), "this attribute needs a value");
  return Attribute::get(Call.getLLVM()->getContext(), Kind);
}

static void addAttribute(CallBase &Call, unsigned Slot, Attribute Attr) {
  LLVMContext &LLVMCtx = Call.getLLVM()->getContext();
  require(Attr.isValid() && Attr.hasParentContext(LLVMCtx),
          "an attribute is null or belongs to another context");
  Call.setAttributes(
      Call.getAttributes().addAttributeAtIndex(LLVMCtx, Slot, Attr));
}

template <typename KindT>
static void removeAttribute(CallBase &Call, unsigned Slot, KindT Kind) {
  Call.setAttributes(Call.getAttributes().removeAttributeAtIndex(
      Call.getLLVM()->getContext(), Slot, Kind));
}

static unsigned getParamSlot(const CallBase &Call, unsigned Index) {
  checkIndex("a call's argument", Index, Call.arg_size());
  return AttributeList::FirstArgIndex + Index;
}

void CallBase::addFnAttr(Attribute Attr) {
  addAttribute(*this, AttributeList::FunctionIndex, Attr);
}
void CallBase::addFnAttr(Attribute::AttrKind Kind) {
  addFnAttr(makeAttribute(*this, Kind));
}
void CallBase::addRetAttr(Attribute Attr) {
  addAttribute(*this, AttributeList::ReturnIndex, Attr);
}
void CallBase::addRetAttr(Attribute::AttrKind Kind) {
  addRetAttr(makeAttribute(*this, Kind));
}
void CallBase::addParamAttr(unsigned Index, Attribute Attr) {
  addAttribute(*this, getParamSlot(*this, Index), Attr);
}
void CallBase::addParamAttr(unsigned Index, Attribute::AttrKind Kind) {
  addParamAttr(Index, makeAttribute(*this, Kind));
}
void CallBase::removeFnAttr(Attribute::AttrKind Kind) {
  removeAttribute(*this, AttributeList::FunctionIndex, Kind);
}
void CallBase::removeFnAttr(StringRef Kind) {
  removeAttribute(*this, AttributeList::FunctionIndex, Kind);
}
void CallBase::removeRetAttr(Attribute::AttrKind Kind) {
  removeAttribute(*this, AttributeList::ReturnIndex, Kind);
}
void CallBase::removeParamAttr(unsigned Index, Attribute::AttrKind Kind) {
  removeAttribute(*this, getParamSlot(*this, Index), Kind);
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

LandingPadInst *InvokeInst::getLandingPadInst() const {
  llvm::BasicBlock *Unwind = getLLVM()->getUnwindDest();
  auto First = Unwind->getFirstNonPHIIt();
  if (First == Unwind->end())
    return nullptr;
  return getContext().wrapAs<LandingPadInst>(
      dyn_cast<llvm::LandingPadInst>(&*First));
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
