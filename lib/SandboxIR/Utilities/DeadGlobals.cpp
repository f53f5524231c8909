//===- DeadGlobals.cpp - Erasing globals that nothing needs ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/Editor.h"
#include "sandboxir/detail/Globals.h"
#include "llvm/IR/RuntimeLibcalls.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace editing {

using GlobalSet = SmallSetVector<GlobalValue *, 8>;

/// Adds the globals that \p Roots are, or that those constants are built from.
static void addGlobalsIn(SmallVector<Value *> Roots, GlobalSet &Found) {
  SmallPtrSet<Value *, 16> Seen;
  while (!Roots.empty()) {
    auto *C = dyn_cast_or_null<Constant>(Roots.pop_back_val());
    if (auto *G = dyn_cast_or_null<GlobalValue>(C))
      Found.insert(G);
    else if (C && Seen.insert(C).second)
      append_range(Roots, C->operand_values());
  }
}

static void addReleased(Context &Ctx, Checkpoint Since, GlobalSet &Found) {
  SmallVector<Value *> Released;
  Ctx.getTracker().forEachChange(Since, [&](const Change &C) {
    if (C.What == Change::SetOperand && isa_and_nonnull<Constant>(C.From) &&
        !isa<ConstantData>(C.From))
      Released.push_back(C.From);
  });
  addGlobalsIn(std::move(Released), Found);
}

/// Whether the back end may call \p G where the IR does not, as it calls
/// `memcpy` to copy a structure. Even a local definition serves such calls.
static bool isRuntimeRoutine(const GlobalValue &G) {
  if (!G.getValueType()->isFunctionTy())
    return false;
  StringRef Name = GlobalValue::dropLLVMManglingEscape(G.getName());
#if LLVM_VERSION_MAJOR >= 22
  return !RTLIB::RuntimeLibcallsInfo::lookupLibcallImplName(Name).empty();
#else
  return Name == "memcpy" || Name == "memmove" || Name == "memset" ||
         Name.starts_with("__aeabi_");
#endif
}

/// Whether a global outside \p Group names \p G in its `!associated`, which may
/// not be left empty.
static bool hasAssociate(GlobalValue &G, ArrayRef<GlobalValue *> Group) {
  Metadata *Name = ValueAsMetadata::getIfExists(&G);
  return Name &&
         any_of(G.getParent()->global_objects(), [&](GlobalObject &Other) {
           MDNode *Node = Other.getMetadata(LLVMContext::MD_associated);
           return Node && Node->getOperand(0) == Name &&
                  !is_contained(Group, &Other);
         });
}

/// \p G and the rest of its comdat if they can all go, or else nothing.
static SmallVector<GlobalValue *, 2> findDeadGroup(GlobalValue &G) {
  SmallVector<GlobalValue *, 2> Group = {&G};
  if (isa<GlobalObject>(G) && G.hasComdat()) {
    Group.assign(G.getComdat()->getUsers().begin(),
                 G.getComdat()->getUsers().end());
    sort(Group, [](GlobalValue *A, GlobalValue *B) {
      return A->getName() < B->getName();
    });
  }
  for (GlobalValue *Member : Group)
    if (Member->isDeclaration() || !Member->isDiscardableIfUnused() ||
        isRuntimeRoutine(*Member) || detail::findLiveUser(*Member, Group) ||
        hasAssociate(*Member, Group))
      return {};
  return Group;
}

bool Editor::eraseDeadGlobals(ArrayRef<GlobalValue *> Globals) {
  // Nothing may be freed while the list can hold it.
  Transaction Whole(Ctx);
  GlobalSet Pending(Globals.begin(), Globals.end());
  bool Changed = false;
  while (!Pending.empty()) {
    GlobalValue *G = Pending.pop_back_val();
    if (!G || isErased(G))
      continue;
    SmallVector<GlobalValue *, 2> Group = findDeadGroup(*G);
    if (Group.empty())
      continue;
    Transaction Step(Ctx);
    // The members may use each other.
    for (GlobalValue *Member : drop_begin(Group))
      if (auto *F = dyn_cast<Function>(Member))
        deleteBody(F);
      else if (auto *Variable = dyn_cast<GlobalVariable>(Member))
        setInitializer(Variable, nullptr);
      else
        setOperand(Member, 0, PoisonValue::get(Member->getType()));
    for (GlobalValue *Member : Group)
      eraseFromParent(Member);
    addReleased(Ctx, Step.getCheckpoint(), Pending);
    Step.accept();
    Changed = true;
  }
  Whole.accept();
  return Changed;
}

bool Editor::eraseDeadGlobals(Checkpoint Since) {
  GlobalSet Released;
  addReleased(Ctx, Since, Released);
  return eraseDeadGlobals(Released.getArrayRef());
}

} // namespace editing
} // namespace v1
} // namespace llvm::sandboxir
