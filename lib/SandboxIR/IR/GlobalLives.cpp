//===- GlobalLives.cpp - Creating, moving and erasing globals -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Validation.h"
#include "sandboxir/Globals.h"
#include "sandboxir/Module.h"
#include "sandboxir/detail/Globals.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::describe;
using detail::require;
using detail::unwrap;
using detail::unwrapType;

/// Wraps the global that \p Make appends to \p M.
template <typename WrapperT, typename MakeT>
static WrapperT *append(Module &M, MakeT Make) {
  llvm::GlobalValue *New = nullptr;
  detail::getJournal(M.getContext()).declare(*M.getLLVM(), [&] {
    New = Make(*M.getLLVM());
  });
  return M.getContext().wrapAs<WrapperT>(New);
}

Function *Function::create(FunctionType *Ty, LinkageTypes Linkage,
                           const Twine &Name, Module &M) {
  llvm::FunctionType *Signature = unwrapType(M.getContext(), Ty);
  return append<Function>(M, [&](llvm::Module &Into) {
    return llvm::Function::Create(Signature, Linkage, Name, Into);
  });
}

GlobalVariable *GlobalVariable::create(Type *Ty, bool IsConstant,
                                       LinkageTypes Linkage,
                                       Constant *Initializer, const Twine &Name,
                                       Module &M) {
  llvm::Type *ValueTy = unwrapType(M.getContext(), Ty);
  llvm::Constant *C = detail::unwrapOrNull(M.getContext(), Initializer);
  require(!ValueTy->isFunctionTy() &&
              llvm::PointerType::isValidElementType(ValueTy),
          "a variable cannot have that type");
  require(!C || C->getType() == ValueTy,
          "an initializer must have the variable's value type");
  return append<GlobalVariable>(M, [&](llvm::Module &Into) {
    return new llvm::GlobalVariable(Into, ValueTy, IsConstant, Linkage, C,
                                    Name);
  });
}

GlobalAlias *GlobalAlias::create(Type *Ty, LinkageTypes Linkage,
                                 Constant *Aliasee, const Twine &Name,
                                 Module &M) {
  llvm::Type *ValueTy = unwrapType(M.getContext(), Ty);
  llvm::Constant *C = unwrap(M.getContext(), Aliasee);
  require(C->getType()->isPointerTy(), "an aliasee must be a pointer");
  require(isValidLinkage(Linkage), "an alias cannot have that linkage");
  return append<GlobalAlias>(M, [&](llvm::Module &Into) {
    return llvm::GlobalAlias::create(ValueTy,
                                     C->getType()->getPointerAddressSpace(),
                                     Linkage, Name, C, &Into);
  });
}

void GlobalValue::moveBefore(GlobalValue *Next) {
  llvm::GlobalValue *G = getLLVM(), *Other = unwrap(getContext(), Next);
  require(G->getParent() && G->getParent() == Other->getParent() &&
              G->getValueID() == Other->getValueID(),
          "a global can only move among those of its class and module");
  getJournal().moveGlobal(G, Other);
}

/// An instruction that is in no block, or in another function, could be left
/// with an operand that is gone.
static void requireClosedBody(llvm::Function &F, const char *Action) {
  auto Check = [&](llvm::Value &V) {
    for (llvm::User *U : V.users())
      if (isa<llvm::Instruction>(U) && detail::findFunction(*U) != &F)
        reportMisuse(Twine("cannot ") + Action + " " + describe(F) + ": " +
                     describe(V) + " still has users outside it, such as " +
                     describe(*U));
  };
  for_each(F.args(), Check);
  for (llvm::BasicBlock &BB : F) {
    Check(BB);
    for_each(BB, Check);
  }
}

void GlobalValue::eraseFromParent() {
  llvm::GlobalValue *G = getLLVM();
  require(G->getParent(), "cannot erase a global that is in no module");
  // An open IRBuilderScope must show its instructions first.
  detail::Journal::Edit Whole(getJournal());
  if (llvm::User *U = detail::findLiveUser(*G, G))
    reportMisuse("cannot erase " + describe(*G) +
                 ": it still has users, such as " + describe(*U));
  if (auto *F = dyn_cast<llvm::Function>(G))
    requireClosedBody(*F, "erase");
  getJournal().eraseGlobal(G);
}

void Function::deleteBody() {
  requireClosedBody(*getLLVM(), "delete the body of");
  detail::Journal::Edit Whole(getJournal());
  getJournal().eraseBlocks(getLLVM());
  setPersonalityFn(nullptr);
  setPrefixData(nullptr);
  setPrologueData(nullptr);
  clearMetadata();
  setComdat(nullptr);
  setLinkage(llvm::GlobalValue::ExternalLinkage);
}

void Function::takeBody(Function *From, ArrayRef<Value *> Arguments) {
  llvm::Function *To = getLLVM(), *Source = unwrap(getContext(), From);
  require(To != Source && To->getParent() == Source->getParent(),
          "takeBody() needs another function of the same module");
  require(To->empty() &&
              none_of(To->args(), [](auto &Arg) { return Arg.hasName(); }),
          "takeBody() needs a function with no blocks and no named arguments");
  require(none_of(*Source, [](auto &BB) { return BB.hasAddressTaken(); }),
          "takeBody() cannot move a block whose address is taken");
  require(Arguments.size() == Source->arg_size(),
          "takeBody() needs one value for each argument");
  for (auto [Old, New] : zip_equal(Source->args(), Arguments)) {
    llvm::Value *V = unwrap(getContext(), New);
    require(V->getType() == Old.getType() &&
                (isa<llvm::Constant>(V) || detail::findFunction(*V) == To),
            "takeBody() needs, for each argument, a constant or an argument of "
            "the new function that has its type");
  }
  requireClosedBody(*Source, "take the body of");

  detail::Journal::Edit Whole(getJournal());
  getJournal().moveBlocks(Source, To);
  for (auto [N, New] : enumerate(Arguments)) {
    From->getArg(N)->replaceAllUsesWith(New);
    if (isa<Argument>(New) && !New->getLLVM()->hasName())
      New->takeName(From->getArg(N));
  }
  setPersonalityFn(From->getPersonalityFn());
  From->setPersonalityFn(nullptr);
  setSubprogram(From->getSubprogram());
  From->setSubprogram(nullptr);
}

} // namespace v1
} // namespace llvm::sandboxir
