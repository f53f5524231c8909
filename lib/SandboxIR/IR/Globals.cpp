//===- Globals.cpp - Variables, aliases and what all globals share --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Globals.h"
#include "Validation.h"
#include "sandboxir/Function.h"
#include "sandboxir/detail/Globals.h"
#include "llvm/IR/Constants.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::require;
using detail::unwrap;

void GlobalValue::setVisibility(VisibilityTypes New) {
  using Global = llvm::GlobalValue;
  require(!hasLocalLinkage() || New == Global::DefaultVisibility,
          "a global with local linkage must have default visibility");
  detail::Journal &J = getJournal();
  J.update(getLLVM(), [&] {
    // LLVM's setter may set dso_local too, so that is restored after it.
    J.setField<&Global::isDSOLocal, &Global::setDSOLocal>(getLLVM(),
                                                          isDSOLocal());
    J.setField<&Global::getVisibility, &Global::setVisibility>(getLLVM(), New);
  });
}

void GlobalValue::setLinkage(LinkageTypes New) {
  using Global = llvm::GlobalValue;
  detail::Journal &J = getJournal();
  Global *G = getLLVM();
  J.update(G, [&] {
    // LLVM's setter may set these too, so they are restored after it.
    J.setField<&Global::isDSOLocal, &Global::setDSOLocal>(G, isDSOLocal());
    J.setField<&Global::getDLLStorageClass, &Global::setDLLStorageClass>(
        G, getDLLStorageClass());
    if (!hasDefaultVisibility() && Global::isLocalLinkage(New))
      J.setField<&Global::getVisibility, &Global::setVisibility>(
          G, Global::DefaultVisibility);
    J.setField<&Global::getLinkage, &Global::setLinkage>(G, New);
  });
}

SANDBOXIR_DEFINE_SETTER(
    GlobalValue, DLLStorageClassTypes, getDLLStorageClass, setDLLStorageClass,
    require(!hasLocalLinkage() || New == llvm::GlobalValue::DefaultStorageClass,
            "a global with local linkage cannot have a DLL storage class"))

SANDBOXIR_DEFINE_SETTER(GlobalValue, ThreadLocalMode, getThreadLocalMode,
                        setThreadLocalMode,
                        require(!isa<Function>(this) ||
                                    New == llvm::GlobalValue::NotThreadLocal,
                                "a function cannot be thread-local"))

void GlobalObject::setComdat(Comdat *New) {
  getJournal().setField(getLLVM(), detail::flipComdat, 0, detail::toBits(New));
}

namespace {

/// All the metadata of a global.
class GlobalMetadata final : public detail::BoxedChange {
public:
  explicit GlobalMetadata(llvm::GlobalObject &G) : G(G) {
    G.getAllMetadata(Other);
  }

  void flip(bool) override {
    decltype(Other) Current;
    G.getAllMetadata(Current);
    G.clearMetadata();
    for (auto [Kind, Node] : Other)
      G.addMetadata(Kind, *Node);
    Other = std::move(Current);
  }
  void print(raw_ostream &OS) const override { OS << "GlobalMetadata"; }

private:
  llvm::GlobalObject &G;
  SmallVector<std::pair<unsigned, MDNode *>, 2> Other;
};

} // namespace

void GlobalObject::annotate(function_ref<void()> Edit) {
  // Let LLVM make the edit, undo it, and then repeat it through the journal.
  auto Change = std::make_unique<GlobalMetadata>(*getLLVM());
  Edit();
  Change->flip(/*Forward=*/false);
  getJournal().apply(std::move(Change), getLLVM());
}

void GlobalAlias::setAliasee(Constant *New) {
  require(unwrap(getContext(), New)->getType() == getLLVM()->getType(),
          "an aliasee must have the alias's type");
  setOperand(0, New);
}

static llvm::GlobalVariable *asVariable(void *Subject) {
  return cast<llvm::GlobalVariable>(static_cast<llvm::Value *>(Subject));
}

/// Adds or removes a variable's initializer operand, which is null meanwhile.
static void toggleInitializerSlot(void *Subject, unsigned, uint64_t &) {
  llvm::GlobalVariable *GV = asVariable(Subject);
  if (GV->hasInitializer()) {
    assert(!GV->getOperandUse(0).get() && "a use would be dropped untracked");
    return GV->setInitializer(nullptr);
  }
  GV->setInitializer(llvm::PoisonValue::get(GV->getValueType()));
  GV->getOperandUse(0).set(nullptr);
}

void GlobalVariable::setInitializer(Constant *New) {
  llvm::GlobalVariable *GV = getLLVM();
  llvm::Constant *C = detail::unwrapOrNull(getContext(), New);
  require(!C || C->getType() == GV->getValueType(),
          "an initializer must have the variable's value type");
  detail::Journal &J = getJournal();
  if (hasInitializer() == (C != nullptr)) {
    if (C)
      J.setOperand(GV->getOperandUse(0), C);
    return;
  }
  J.update(GV, [&] {
    if (C)
      J.setField(GV, toggleInitializerSlot, 0, 0);
    J.setOperand(GV->getOperandUse(0), C);
    if (!C)
      J.setField(GV, toggleInitializerSlot, 0, 0);
  });
}

void GlobalVariable::setAlignment(MaybeAlign New) {
  detail::checkAlignment(New);
  detail::FieldFlip Flip = [](void *Subject, unsigned, uint64_t &Bits) {
    llvm::GlobalVariable *GV = asVariable(Subject);
    GV->setAlignment(detail::exchangeBits(Bits, GV->getAlign()));
  };
  getJournal().setField(getLLVM(), Flip, 0, detail::toBits(New));
}

} // namespace v1
} // namespace llvm::sandboxir
