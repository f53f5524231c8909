//===- Globals.cpp - Globals, and constants made from them ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Globals.h"
#include "Validation.h"
#include "sandboxir/AddressConstants.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::getContextOf;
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
  detail::FieldFlip Flip = [](void *Subject, unsigned, uint64_t &Bits) {
    auto *G = cast<llvm::GlobalObject>(static_cast<llvm::Value *>(Subject));
    G->setComdat(detail::exchangeBits(Bits, G->getComdat()));
  };
  getJournal().setField(getLLVM(), Flip, 0, detail::toBits(New));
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

/// The name of a function's garbage collector, which is empty for none.
class Collector final : public detail::BoxedChange {
public:
  Collector(llvm::Function &F, StringRef Name) : F(F), Other(Name) {}

  void flip(bool) override {
    std::string Name = std::exchange(Other, F.hasGC() ? F.getGC() : "");
    if (Name.empty())
      F.clearGC();
    else
      F.setGC(std::move(Name));
  }
  void print(raw_ostream &OS) const override { OS << "Collector"; }

private:
  llvm::Function &F;
  std::string Other;
};

} // namespace

void GlobalObject::annotate(function_ref<void()> Edit) {
  // Let LLVM work out the result, take it back, and make it again with a
  // record.
  auto Change = std::make_unique<GlobalMetadata>(*getLLVM());
  Edit();
  Change->flip(/*Forward=*/false);
  getJournal().apply(std::move(Change), getLLVM());
}

SANDBOXIR_DEFINE_SETTER(Function, CallingConv::ID, getCallingConv,
                        setCallingConv,
                        require(New <= CallingConv::MaxID,
                                "a calling convention is out of range"))

void Function::setGC(StringRef Name) {
  getJournal().apply(std::make_unique<Collector>(*getLLVM(), Name), getLLVM());
}

void GlobalAlias::setAliasee(Constant *New) {
  require(unwrap(getContext(), New)->getType() == getLLVM()->getType(),
          "an aliasee must have the alias's type");
  setOperand(0, New);
}

static llvm::GlobalVariable *asVariable(void *Subject) {
  return cast<llvm::GlobalVariable>(static_cast<llvm::Value *>(Subject));
}

/// Gives a variable an operand that is null, or takes such an operand away.
static void toggleInitializerSlot(void *Subject, unsigned, uint64_t &) {
  llvm::GlobalVariable *GV = asVariable(Subject);
  if (GV->hasInitializer())
    return GV->setInitializer(nullptr);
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

/// Wraps what \p Make builds from \p Inputs, so that a revert frees it if new.
template <typename WrapperT>
static WrapperT *make(Context &Ctx, ArrayRef<llvm::Value *> Inputs,
                      function_ref<llvm::Value *()> Make) {
  return Ctx.wrapAs<WrapperT>(
      detail::getJournal(Ctx).makeConstant(Inputs, Make));
}

BlockAddress *BlockAddress::get(Function *F, BasicBlock *BB) {
  Context &Ctx = getContextOf(BB);
  llvm::BasicBlock *Block = BB->getLLVM();
  require(Block->getParent() == unwrap(Ctx, F),
          "the block belongs to another function");
  return make<BlockAddress>(Ctx, {F->getLLVM(), Block},
                            [&] { return llvm::BlockAddress::get(Block); });
}

BlockAddress *BlockAddress::get(BasicBlock *BB) {
  return get(getContextOf(BB).wrap(BB->getLLVM()->getParent()), BB);
}

BlockAddress *BlockAddress::lookup(const BasicBlock *BB) {
  Context &Ctx = getContextOf(BB);
  return Ctx.wrapAs<BlockAddress>(llvm::BlockAddress::lookup(BB->getLLVM()));
}

DSOLocalEquivalent *DSOLocalEquivalent::get(GlobalValue *GV) {
  Context &Ctx = getContextOf(GV);
  return make<DSOLocalEquivalent>(Ctx, {GV->getLLVM()}, [&] {
    return llvm::DSOLocalEquivalent::get(GV->getLLVM());
  });
}

NoCFIValue *NoCFIValue::get(GlobalValue *GV) {
  Context &Ctx = getContextOf(GV);
  return make<NoCFIValue>(Ctx, {GV->getLLVM()},
                          [&] { return llvm::NoCFIValue::get(GV->getLLVM()); });
}

ConstantPtrAuth *ConstantPtrAuth::get(Constant *Pointer, ConstantInt *Key,
                                      ConstantInt *Discriminator,
                                      Constant *AddrDiscriminator,
                                      Constant *DeactivationSymbol) {
  Context &Ctx = getContextOf(Pointer);
  llvm::Constant *P = Pointer->getLLVM();
  llvm::ConstantInt *K = unwrap(Ctx, Key), *D = unwrap(Ctx, Discriminator);
  llvm::Constant *Address = unwrap(Ctx, AddrDiscriminator);
  llvm::Constant *Symbol =
      DeactivationSymbol
          ? unwrap(Ctx, DeactivationSymbol)
          : ConstantPointerNull::get(PointerType::getUnqual(Ctx))->getLLVM();
  require(P->getType()->isPointerTy() && K->getType()->isIntegerTy(32) &&
              D->getType()->isIntegerTy(64) &&
              Address->getType()->isPointerTy() &&
              Symbol->getType()->isPointerTy(),
          "ptrauth needs a pointer, an i32, an i64 and further pointers");
  require(SANDBOXIR_HAS_DEACTIVATION_SYMBOLS || Symbol->isNullValue(),
          "this LLVM has no deactivation symbols");
  return make<ConstantPtrAuth>(Ctx, {P, K, D, Address, Symbol}, [&] {
#if SANDBOXIR_HAS_DEACTIVATION_SYMBOLS
    return llvm::ConstantPtrAuth::get(P, K, D, Address, Symbol);
#else
    return llvm::ConstantPtrAuth::get(P, K, D, Address);
#endif
  });
}

bool ConstantPtrAuth::isKnownCompatibleWith(const Value *Key,
                                            const Value *Discriminator,
                                            const DataLayout &DL) const {
  return getLLVM()->isKnownCompatibleWith(
      unwrap(getContext(), Key), unwrap(getContext(), Discriminator), DL);
}

} // namespace v1
} // namespace llvm::sandboxir
