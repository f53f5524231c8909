//===- GlobalUtilities.cpp - Random edits of the module ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each of these keeps the function under test valid, and in its module.
//
//===----------------------------------------------------------------------===//

#include "SandboxSide.h"
#include "sandboxir/Module.h"
#include "sandboxir/Utilities/Editor.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

using SideT = SandboxSide;
using Global = llvm::GlobalValue;

/// Larger functions, and longer use lists, would make a round slow.
static constexpr unsigned MaxInstructions = 500, MaxUses = 50;

static bool isOrdinary(const Global *G) {
  return !G->getName().starts_with("llvm.") && !G->isThreadLocal() &&
         !G->hasNUsesOrMore(MaxUses);
}

static bool isSmallDefinition(llvm::Function *F) {
  return !F->empty() && F->getInstructionCount() <= MaxInstructions &&
         !F->isPresplitCoroutine() && none_of(*F, [](llvm::BasicBlock &BB) {
           return BB.hasAddressTaken() || BB.getTerminatingMustTailCall();
         });
}

/// A few names, so that they clash with each other and with the module's.
static StringRef drawName(Picker &P) {
  return P.oneOf<StringRef>({"", "stress", "stress.1", P.F.getName()});
}

/// Uses \p G where the picker will find it.
static void use(Editor &Edit, Picker &P, Global *G) {
  llvm::BasicBlock &Entry = P.F.getEntryBlock();
  IRBuilderScope B = Edit.emitAt(Entry.getFirstInsertionPt());
  B->CreateLoad(B->getInt8Ty(),
                B->CreateConstGEP1_32(B->getInt8Ty(), G, P.below(2)));
}

/// Drops some unused parameters of \p F, and adds one.
static bool changeSignature(Editor &Edit, Picker &P, llvm::Function &F) {
  SmallVector<int> Sources;
  SmallVector<llvm::Type *> Types;
  for (llvm::Argument &Arg : F.args())
    if (!Arg.use_empty() || P.coin()) {
      Sources.push_back(Arg.getArgNo());
      Types.push_back(Arg.getType());
    }
  Sources.push_back(Editor::NewParameter);
  Types.push_back(P.integer(32)->getType());
  llvm::Type *Result = F.getReturnType();
  if (all_of(F.users(), [](llvm::User *U) { return U->use_empty(); }))
    Result = llvm::Type::getVoidTy(F.getContext());
  return Edit.replaceFunction(
      &F, llvm::FunctionType::get(Result, Types, /*isVarArg=*/false), Sources,
      [&](llvm::CallBase &, unsigned) { return P.integer(32); });
}

static void addCreations(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT_IN(value, "createVariable", 1, GlobalValue, isOrdinary(X), {
    Editor Edit(S.Ctx);
    use(Edit, P,
        Edit.createVariable(X->getType(), P.coin(), Global::InternalLinkage, X,
                            drawName(P), *X->getParent()));
  });
  SANDBOXIR_EDIT_IN(
      value, "createAlias", 1, GlobalObject,
      isOrdinary(X) && !X->isDeclarationForLinker(), {
        Editor Edit(S.Ctx);
        use(Edit, P, Edit.createAlias(Global::InternalLinkage, drawName(P), X));
      });
  SANDBOXIR_EDIT_IN(
      value, "cloneGlobal", 2, GlobalValue,
      isOrdinary(X) && !isa<llvm::GlobalIFunc>(X) &&
          (!isa<llvm::Function>(X) ||
           cast<llvm::Function>(X)->getInstructionCount() <= MaxInstructions),
      {
        Editor Edit(S.Ctx);
        use(Edit, P, Edit.cloneGlobal(X, drawName(P)));
      });
  SANDBOXIR_EDIT_IN(value, "cloneFunction", 2, Function, isSmallDefinition(X), {
    SmallVector<llvm::Constant *> Fixed;
    for (llvm::Argument &Arg : X->args())
      Fixed.push_back(P.oneIn(3) ? llvm::PoisonValue::get(Arg.getType())
                                 : nullptr);
    Editor Edit(S.Ctx);
    use(Edit, P, Edit.cloneFunction(X, drawName(P), Fixed));
  });
  SANDBOXIR_EDIT_IN(
      value, "cloneBlocksInto", 1, Function, isSmallDefinition(X), {
        Editor Edit(S.Ctx);
        llvm::Function *New =
            Edit.createFunction(X->getFunctionType(), Global::InternalLinkage,
                                drawName(P), *X->getParent());
        S(New)->setPersonalityFn(S(X)->getPersonalityFn());
        CloneMap Map;
        for (unsigned N = 0; N != X->arg_size(); ++N)
          Edit.setClone(Map, X->getArg(N), New->getArg(N));
        Edit.cloneBlocksInto(New, to_vector(make_pointer_range(*X)), Map);
        use(Edit, P, New);
      });
}

static void addErasures(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT_IN(
      value, "GlobalValue::eraseFromParent", 3, GlobalValue,
      isOrdinary(X) && X != &P.F && X->getAddressSpace() == 0 &&
          none_of(X->users(),
                  [](llvm::User *U) {
                    return isa<llvm::BlockAddress, llvm::GlobalAlias,
                               llvm::GlobalIFunc>(U);
                  }),
      {
        Editor Edit(S.Ctx);
        auto *Ty = dyn_cast<llvm::FunctionType>(X->getValueType());
        llvm::Module &M = *X->getParent();
        Transaction Whole(S.Ctx);
        Global *Heir = Ty ? static_cast<Global *>(Edit.createFunction(
                                Ty, Global::ExternalLinkage, "stress", M))
                          : Edit.createVariable(X->getValueType(), false,
                                                Global::ExternalLinkage,
                                                nullptr, "stress", M);
        Edit.replaceAllUses(X, Heir);
        Edit.eraseFromParent(X);
        Edit.eraseDeadGlobals(Whole.getCheckpoint());
        // The function under test must stay.
        if (Editor::isErased(&P.F))
          return false;
        Whole.accept();
      });
  SANDBOXIR_EDIT_IN(value, "deleteBody", 1, Function,
                    X != &P.F && isSmallDefinition(X), S(X)->deleteBody());
  SANDBOXIR_EDIT_IN(
      inst, "replaceFunction", 3, CallBase,
      X->getCalledFunction() && isSmallDefinition(X->getCalledFunction()) &&
          isOrdinary(X->getCalledFunction()),
      {
        Editor Edit(S.Ctx);
        llvm::Function *Callee = X->getCalledFunction();
        if (Callee == &P.F || !changeSignature(Edit, P, *Callee)) {
          Callee = Edit.cloneFunction(Callee, drawName(P));
          Edit.setLinkage(Callee, Global::InternalLinkage);
          Edit.setOperand(X->getCalledOperandUse(), Callee);
          changeSignature(Edit, P, *Callee);
        }
      });
}

void addGlobalUtilities(EditList<SideT> &Edits) {
  addCreations(Edits);
  addErasures(Edits);
  SANDBOXIR_EDIT_IN(value, "GlobalValue::setName", 1, GlobalValue,
                    isOrdinary(X) && X != &P.F && X->hasLocalLinkage(),
                    S(X)->setName(drawName(P)));
  SANDBOXIR_EDIT_IN(value, "GlobalValue::moveBefore", 1, GlobalValue, true, {
    auto *Next = P.value<Global>([&](Global *G) {
      return G != X && G->getValueID() == X->getValueID();
    });
    if (!Next)
      return false;
    S(X)->moveBefore(S(Next));
  });
  SANDBOXIR_EDIT_IN(value, "getOrInsertComdat", 1, GlobalObject,
                    isOrdinary(X) && !X->isDeclarationForLinker(), {
                      Module &M = *S(X)->getParent();
                      Comdat *Group = M.getOrInsertComdat(P.coin() ? "a" : "b");
                      M.setSelectionKind(Group, P.coin() ? Comdat::Any
                                                         : Comdat::Largest);
                      S(X)->setComdat(Group);
                    });
  SANDBOXIR_EDIT_IN(value, "setPrefixData", 1, Function, !X->empty(),
                    S(X)->setPrefixData(P.coin() ? S(P.integer(32)) : nullptr));
}

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir
