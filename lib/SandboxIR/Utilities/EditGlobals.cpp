//===- EditGlobals.cpp - Making, copying and setting globals --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/CallInsts.h"
#include "sandboxir/Globals.h"
#include "sandboxir/Module.h"
#include "sandboxir/Utilities/Editor.h"
#include "sandboxir/detail/WorkingCopy.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace editing {

Function *Editor::createFunction(FunctionType *Ty,
                                 GlobalValue::LinkageTypes Linkage,
                                 const Twine &Name, Module &M) {
  return sandboxir::Function::create(
             cast_or_null<sandboxir::FunctionType>(Ctx.getType(Ty)), Linkage,
             Name, *Ctx.getModule(&M))
      ->getLLVM();
}

GlobalVariable *Editor::createVariable(Type *Ty, bool IsConstant,
                                       GlobalValue::LinkageTypes Linkage,
                                       Constant *Initializer, const Twine &Name,
                                       Module &M) {
  return sandboxir::GlobalVariable::create(Ctx.getType(Ty), IsConstant, Linkage,
                                           Ctx.wrap(Initializer), Name,
                                           *Ctx.getModule(&M))
      ->getLLVM();
}

GlobalAlias *Editor::createAlias(GlobalValue::LinkageTypes Linkage,
                                 const Twine &Name, GlobalValue *Aliasee) {
  auto &Target = as<sandboxir::GlobalValue>(Aliasee);
  sandboxir::Type *Ty = Target.getValueType();
  return sandboxir::GlobalAlias::create(Ty, Linkage, &Target, Name,
                                        *Target.getParent())
      ->getLLVM();
}

Comdat *Editor::getOrInsertComdat(Module &M, StringRef Name) {
  return Ctx.getModule(&M)->getOrInsertComdat(Name);
}

void Editor::setLinkage(GlobalValue *G, GlobalValue::LinkageTypes Linkage) {
  as<sandboxir::GlobalValue>(G).setLinkage(Linkage);
}

void Editor::setComdat(GlobalObject *G, Comdat *Group) {
  as<sandboxir::GlobalObject>(G).setComdat(Group);
}

void Editor::setInitializer(GlobalVariable *Variable, Constant *Initializer) {
  as<sandboxir::GlobalVariable>(Variable).setInitializer(Ctx.wrap(Initializer));
}

void Editor::setAttributes(Function *F, AttributeList Attributes) {
  wrap(F)->setAttributes(Attributes);
}

void Editor::setAttributes(CallBase *Call, AttributeList Attributes) {
  as<sandboxir::CallBase>(Call).setAttributes(Attributes);
}

void Editor::moveBefore(GlobalValue *G, GlobalValue *Next) {
  as<sandboxir::GlobalValue>(G).moveBefore(&as<sandboxir::GlobalValue>(Next));
}

void Editor::deleteBody(Function *F) { wrap(F)->deleteBody(); }

void Editor::eraseFromParent(GlobalValue *G) {
  as<sandboxir::GlobalValue>(G).eraseFromParent();
}

GlobalValue *Editor::cloneGlobal(GlobalValue *G, const Twine &Name) {
  Module &M = *as<sandboxir::GlobalValue>(G).getLLVM()->getParent();
  if (auto *F = dyn_cast<Function>(G))
    return cloneFunction(F, Name);
  if (isa<GlobalIFunc>(G))
    reportMisuse("cloneGlobal() cannot copy an ifunc");
  GlobalValue *Copy = nullptr;
  detail::getJournal(Ctx).declare(M, [&] {
    if (auto *Alias = dyn_cast<GlobalAlias>(G)) {
      auto *New =
          GlobalAlias::create(G->getValueType(), G->getAddressSpace(),
                              G->getLinkage(), Name, Alias->getAliasee(), &M);
      New->copyAttributesFrom(Alias);
      Copy = New;
      return;
    }
    auto *Variable = cast<GlobalVariable>(G);
    auto *New = new GlobalVariable(
        M, G->getValueType(), Variable->isConstant(), G->getLinkage(),
        Variable->hasInitializer() ? Variable->getInitializer() : nullptr, Name,
        nullptr, G->getThreadLocalMode(), G->getAddressSpace());
    New->copyAttributesFrom(Variable);
    New->copyMetadata(Variable, /*Offset=*/0);
    New->eraseMetadata(LLVMContext::MD_dbg);
    Copy = New;
  });
  return Copy;
}

Function *Editor::cloneFunction(Function *F, const Twine &Name,
                                ArrayRef<Constant *> Fixed) {
  Module &M = *wrap(F)->getLLVM()->getParent();
  if (Fixed.size() > F->arg_size() || (F->empty() && !Fixed.empty()))
    reportMisuse("cloneFunction() can only fix parameters of a definition");
  auto FindFixed = [&](const Argument &Arg) {
    return Arg.getArgNo() < Fixed.size() ? Fixed[Arg.getArgNo()] : nullptr;
  };
  SmallVector<Type *, 8> Parameters;
  for (const Argument &Arg : F->args())
    if (!FindFixed(Arg))
      Parameters.push_back(Arg.getType());
    else if (wrap(FindFixed(Arg))->getLLVM()->getType() != Arg.getType())
      reportMisuse("cloneFunction() needs a constant of the parameter's type");

  detail::Journal &J = detail::getJournal(Ctx);
  Function *Copy = nullptr;
  J.declare(M, [&] {
    Copy = Function::Create(
        FunctionType::get(F->getReturnType(), Parameters, F->isVarArg()),
        F->getLinkage(), F->getAddressSpace(), Name, &M);
    if (F->empty())
      Copy->copyAttributesFrom(F);
  });
  if (F->empty())
    return Copy;

  // The body is made as runLLVM() would make it, starting from none.
  detail::WorkingCopy Work(J, *Copy, /*Watched=*/{}, /*OnlyPasses=*/false);
  {
    ValueToValueMapTy Map;
    Argument *Next = Copy->arg_begin();
    for (const Argument &Arg : F->args()) {
      Value *New = FindFixed(Arg);
      if (!New)
        (New = Next++)->setName(Arg.getName());
      Map[&Arg] = New;
    }
    SmallVector<ReturnInst *, 4> Returns;
    CloneFunctionInto(Copy, F, Map, CloneFunctionChangeType::LocalChangesOnly,
                      Returns);
    // That names parameters by their numbers.
    if (Copy->arg_size() != F->arg_size())
      Copy->removeFnAttr(Attribute::AllocSize);
  }
  Work.finish(/*Keep=*/true);
  return Copy;
}

} // namespace editing
} // namespace v1
} // namespace llvm::sandboxir
