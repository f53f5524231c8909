//===- Signatures.cpp - Changing a function's signature -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Function.h"
#include "sandboxir/Utilities/Editor.h"
#include "llvm/IR/AttributeMask.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace editing {

/// Finds the calls of \p F, and says whether its signature is free to change.
static bool findCalls(Function &F, SmallVectorImpl<CallBase *> &Calls) {
  if (!F.hasLocalLinkage() || F.empty() || F.isVarArg() ||
      F.hasFnAttribute(Attribute::Naked) || F.isPresplitCoroutine() ||
      F.getAttributes().hasAttrSomewhere(Attribute::InAlloca) ||
      F.getAttributes().hasAttrSomewhere(Attribute::Preallocated) ||
      any_of(F, [](BasicBlock &BB) {
        return BB.hasAddressTaken() || BB.getTerminatingMustTailCall();
      }))
    return false;
  for (Use &U : F.uses()) {
    if (detail::isInsideConstant(U) &&
        !cast<Constant>(U.getUser())->isConstantUsed())
      continue;
    auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isCallee(&U) || Call->getCalledFunction() != &F ||
        Call->isMustTailCall() || isa<CallBrInst>(Call) || !Call->getParent())
      return false;
    Calls.push_back(Call);
  }
  return true;
}

static void checkSignature(Function &F, FunctionType &Ty, ArrayRef<int> Sources,
                           ArrayRef<CallBase *> Calls, bool CanMakeArguments) {
  auto Require = [](bool Holds, const char *What) {
    if (!Holds)
      reportMisuse(Twine("replaceFunction() needs ") + What);
  };
  Require(Sources.size() == Ty.getNumParams() && !Ty.isVarArg(),
          "one source for each parameter, and no variable arguments");
  for (auto [Source, Parameter] : zip_equal(Sources, Ty.params()))
    if (Source == Editor::NewParameter)
      Require(CanMakeArguments, "a way to make a new parameter's arguments");
    else
      Require(size_t(Source) < F.arg_size() && count(Sources, Source) == 1 &&
                  F.getArg(Source)->getType() == Parameter,
              "distinct sources that have the types of their parameters");
  for (Argument &Arg : F.args())
    Require(Arg.use_empty() || is_contained(Sources, int(Arg.getArgNo())),
            "each parameter that goes to be unused");
  if (Ty.getReturnType() == F.getReturnType())
    return;
  Require(Ty.getReturnType()->isVoidTy(), "the same return type, or void");
  Require(all_of(Calls, [](CallBase *Call) { return Call->use_empty(); }),
          "the results of all calls to be unused, if it drops them");
}

static AttributeList mapAttributes(AttributeList Old, FunctionType &Ty,
                                   ArrayRef<int> Sources) {
  LLVMContext &C = Ty.getContext();
  bool IsVoid = Ty.getReturnType()->isVoidTy();
  SmallVector<AttributeSet, 8> Parameters;
  for (int Source : Sources) {
    AttributeSet Set = Source == Editor::NewParameter
                           ? AttributeSet()
                           : Old.getParamAttrs(Source);
    Parameters.push_back(IsVoid ? Set.removeAttribute(C, Attribute::Returned)
                                : Set);
  }
  // These describe an allocator, by its parameters and result.
  AttributeMask Dropped;
  Dropped.addAttribute(Attribute::AllocSize).addAttribute(Attribute::AllocKind);
  return AttributeList::get(C, Old.getFnAttrs().removeAttributes(C, Dropped),
                            IsVoid ? AttributeSet() : Old.getRetAttrs(),
                            Parameters);
}

/// Emits a call like \p Old, in front of it.
static CallBase *emitLike(Editor &Edit, CallBase &Old, Function &Callee,
                          ArrayRef<Value *> Arguments, ArrayRef<int> Sources) {
  SmallVector<OperandBundleDef, 1> Bundles;
  Old.getOperandBundlesAsDefs(Bundles);
  IRBuilderScope B = Edit.emitBefore(&Old);
  CallBase *New;
  if (auto *Invoke = dyn_cast<InvokeInst>(&Old)) {
    New = B->CreateInvoke(&Callee, Invoke->getNormalDest(),
                          Invoke->getUnwindDest(), Arguments, Bundles);
  } else {
    CallInst *Call = B->CreateCall(&Callee, Arguments, Bundles);
    // A new argument may point into the caller's frame.
    if (!Old.isTailCall() || !is_contained(Sources, Editor::NewParameter))
      Call->setTailCallKind(cast<CallInst>(Old).getTailCallKind());
    New = Call;
  }
  New->setCallingConv(Old.getCallingConv());
  New->setAttributes(
      mapAttributes(Old.getAttributes(), *Callee.getFunctionType(), Sources));
  if (New->getType() == Old.getType()) {
    New->copyMetadata(Old);
    New->copyIRFlags(&Old);
  } else {
    New->copyMetadata(Old, {LLVMContext::MD_dbg, LLVMContext::MD_prof});
  }
  return New;
}

Function *Editor::replaceFunction(Function *F, FunctionType *Ty,
                                  ArrayRef<int> Sources,
                                  ArgumentMaker MakeArgument) {
  Module &M = *wrap(F)->getLLVM()->getParent();
  if (!Ty)
    reportMisuse("a type is null");
  SmallVector<CallBase *> Calls;
  if (!findCalls(*F, Calls))
    return nullptr;
  checkSignature(*F, *Ty, Sources, Calls, bool(MakeArgument));

  Transaction Whole(Ctx);
  Function *New = nullptr;
  detail::getJournal(Ctx).declare(M, [&] {
    New = Function::Create(Ty, F->getLinkage(), F->getAddressSpace(), "", &M);
    New->copyAttributesFrom(F);
    New->setAttributes(mapAttributes(F->getAttributes(), *Ty, Sources));
    New->copyMetadata(F, /*Offset=*/0);
  });
  setComdat(New, F->getComdat());
  moveBefore(New, F);
  takeName(New, F);

  for (CallBase *Call : reverse(Calls)) {
    SmallVector<Value *, 8> Arguments;
    for (auto [N, Source] : enumerate(Sources)) {
      Value *V = Source == NewParameter ? MakeArgument(*Call, N)
                                        : Call->getArgOperand(Source);
      if (!V || V->getType() != Ty->getParamType(N))
        reportMisuse("replaceFunction() was given an argument of another type");
      Arguments.push_back(V);
    }
    CallBase *Twin = emitLike(*this, *Call, *New, Arguments, Sources);
    if (Twin->getType() == Call->getType() && !Twin->getType()->isVoidTy()) {
      takeName(Twin, Call);
      replaceAllUses(Call, Twin);
    }
    eraseFromParent(Call);
  }

  SmallVector<sandboxir::Value *, 8> Arguments;
  for (Argument &Arg : F->args()) {
    const int *Heir = find(Sources, int(Arg.getArgNo()));
    Arguments.push_back(
        Ctx.getValue(Heir == Sources.end()
                         ? static_cast<Value *>(PoisonValue::get(Arg.getType()))
                         : New->getArg(Heir - Sources.begin())));
  }
  wrap(New)->takeBody(wrap(F), Arguments);
  if (Ty->getReturnType() != F->getReturnType())
    for (BasicBlock &BB : *New)
      if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator())) {
        emitBefore(Return)->CreateRetVoid();
        eraseFromParent(Return);
      }
  // For the sake of metadata and value handles.
  replaceAllUses(F, New);
  eraseFromParent(F);
  Whole.accept();
  return New;
}

} // namespace editing
} // namespace v1
} // namespace llvm::sandboxir
