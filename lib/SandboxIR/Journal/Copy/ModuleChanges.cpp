//===- ModuleChanges.cpp - Logging what a run did to the module -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../Constants.h"
#include "Surroundings.h"
#include "sandboxir/detail/Globals.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

static SmallVector<MDNode *> readFlags(const llvm::Module &M) {
  SmallVector<MDNode *> Flags;
  if (NamedMDNode *Node = M.getModuleFlagsMetadata())
    append_range(Flags, Node->operands());
  return Flags;
}

/// Hashes the parts of a module that no record can restore.
static hash_code hashRest(const llvm::Module &M) {
  hash_code Hash = hash_combine(
      M.getModuleInlineAsm().size(), M.getComdatSymbolTable().size(),
      M.alias_empty() ? nullptr : &*std::prev(M.alias_end()),
      M.ifunc_empty() ? nullptr : &*std::prev(M.ifunc_end()));
  for (const NamedMDNode &Node : M.named_metadata())
    if (Node.getName() != "llvm.module.flags")
      Hash = hash_combine(Hash, &Node, Node.getNumOperands());
  return Hash;
}

// Each copy of an instruction with a key-instruction location takes the next
// atom group from a counter in the LLVMContext.
#if LLVM_VERSION_MAJOR >= 21
/// LLVM only lets the counter rise, so it goes down by wrapping round.
static void setNextAtomGroup(LLVMContext &Ctx, uint64_t Next) {
  Ctx.updateDILocationAtomGroupWaterline(UINT64_MAX);
  Ctx.incNextDILocationAtomGroup();
  Ctx.updateDILocationAtomGroupWaterline(Next);
}

static uint64_t getNextAtomGroup(LLVMContext &Ctx) {
  uint64_t Next = Ctx.incNextDILocationAtomGroup();
  setNextAtomGroup(Ctx, Next);
  return Next;
}
#else
static void setNextAtomGroup(LLVMContext &, uint64_t) {}
static uint64_t getNextAtomGroup(LLVMContext &) { return 0; }
#endif

namespace {

class AtomGroups final : public BoxedChange {
public:
  AtomGroups(LLVMContext &Ctx, uint64_t Begin, uint64_t End)
      : Ctx(Ctx), Begin(Begin), End(End) {}

  /// Groups that other code has taken since are never given out again.
  void flip(bool Forward) override {
    uint64_t Next = getNextAtomGroup(Ctx);
    if (Forward)
      setNextAtomGroup(Ctx, std::max(Next, End));
    else if (Next == End)
      setNextAtomGroup(Ctx, Begin);
  }
  void print(raw_ostream &OS) const override { OS << "AtomGroups"; }

private:
  LLVMContext &Ctx;
  uint64_t Begin, End;
};

class ModuleFlags final : public BoxedChange {
public:
  ModuleFlags(llvm::Module &M, SmallVector<MDNode *> Other)
      : M(M), Other(std::move(Other)) {}

  void flip(bool) override {
    SmallVector<MDNode *> Flags = std::exchange(Other, readFlags(M));
    NamedMDNode *Node = M.getOrInsertModuleFlagsMetadata();
    Node->clearOperands();
    for (MDNode *Flag : Flags)
      Node->addOperand(Flag);
    if (Flags.empty())
      M.eraseNamedMetadata(Node);
  }
  void print(raw_ostream &OS) const override { OS << "ModuleFlags"; }

private:
  llvm::Module &M;
  SmallVector<MDNode *> Other;
};

} // namespace

void WorkingCopy::Surroundings::noteModule() {
  Rest = hashRest(M);
  Flags = readFlags(M);
  NextAtomGroup = getNextAtomGroup(M.getContext());
}

/// The original stays where it is, but the name goes to one that LLVM may free.
void WorkingCopy::Surroundings::standInForLists() {
  for (StringRef Name : {"llvm.used", "llvm.compiler.used", "llvm.global_ctors",
                         "llvm.global_dtors"}) {
    llvm::GlobalVariable *Original = M.getNamedGlobal(Name);
    if (!Original || !Original->hasInitializer())
      continue;
    llvm::ValueName *Entry = Original->getValueName();
    call<RemoveName>(M.getValueSymbolTable(), Entry);
    Original->setValueName(nullptr);
    auto *StandIn = new llvm::GlobalVariable(
        M, Original->getValueType(), Original->isConstant(),
        Original->getLinkage(), Original->getInitializer(), Name);
    StandIn->copyAttributesFrom(Original);
    Lists.push_back({Original, Entry, StandIn});
  }
}

SmallVector<llvm::GlobalValue *> WorkingCopy::Surroundings::findAdded() const {
  SmallVector<llvm::GlobalValue *> Added;
  auto AddAfter = [&](auto Globals, auto *Last) {
    auto First = Last ? std::next(Last->getIterator()) : Globals.begin();
    append_range(Added, make_pointer_range(make_range(First, Globals.end())));
  };
  AddAfter(M.functions(), Mark.LastFunction);
  AddAfter(M.globals(), Mark.LastVariable);
  return Added;
}

void WorkingCopy::Surroundings::endRun() {
  Pins.clear();
  Guards.clear();
  // A list that LLVM has replaced stays, to be logged as erased.
  erase_if(Lists, [&](List &L) {
    auto *StandIn = cast_or_null<llvm::GlobalVariable>(L.StandIn);
    if (!StandIn || StandIn->getInitializer() != L.Original->getInitializer())
      return false;
    StandIn->eraseFromParent();
    L.Original->setValueName(L.Name);
    call<AddName>(M.getValueSymbolTable(),
                  static_cast<llvm::Value *>(L.Original));
    return true;
  });

  size_t NumExpected = NumSymbols - Lists.size();
  for (llvm::GlobalValue *G : findAdded()) {
    NumExpected += G->hasName();
    if (isa<llvm::Function>(G) && !G->isDeclaration())
      refuse("defined the function '" + G->getName() + "'");
  }
  if (hashRest(M) != Rest)
    refuse("changed the aliases, comdats, assembly or named metadata of the "
           "module");
  if (M.getValueSymbolTable().size() != NumExpected)
    refuse("deleted a global, or added one elsewhere than at the end");
}

void WorkingCopy::Surroundings::logListErasures() {
  for (List &L : Lists) {
    llvm::GlobalVariable *Original = L.Original;
    llvm::GlobalVariable *Successor = M.getNamedGlobal(L.Name->getKey());
    if (Successor)
      Successor->setName("");
    Original->setValueName(L.Name);
    call<AddName>(M.getValueSymbolTable(),
                  static_cast<llvm::Value *>(Original));

    bool IsLast = Mark.LastVariable == Original;
    if (IsLast)
      Mark.LastVariable = Original == &*M.global_begin()
                              ? nullptr
                              : &*std::prev(Original->getIterator());
    J.beginGroup(Change::Erase, Original);
    // What follows the last variable is yet to be logged.
    J.apply(takeOut(*Original, IsLast), nullptr);
    J.stepOperand(Original->getOperandUse(0), nullptr);
    J.endGroup(Change::Erase, Original);
    erase_if(Globals, [&](const Global &G) { return G.G == Original; });
    if (Successor)
      Successor->setName(Original->getName());
  }
}

void WorkingCopy::Surroundings::logAdditions(
    ArrayRef<llvm::Constant *> OldAddresses) {
  logListErasures();
  SmallVector<llvm::User *> Added;
  J.beginAdoption(Mark, Added);

  for (llvm::User *G : Added)
    Heads.emplace_back(G, nullptr);
  for (llvm::BasicBlock &BB : F)
    if (BB.hasAddressTaken())
      Heads.emplace_back(&BB, nullptr);
  SmallPtrSet<llvm::Constant *, 8> Old(OldAddresses.begin(),
                                       OldAddresses.end());
  for (llvm::Constant *C : findNewConstants(Heads)) {
    if (Old.contains(C) || Held.contains(C))
      continue;
    // A redo builds it at this point, and so with its uses at the heads.
    for (llvm::Use &U : C->operands())
      relinkUse(U, U.get(), nullptr);
    J.logMadeConstant(C);
  }
  J.endAdoption(Added, /*NumAnnounced=*/0);
}

void WorkingCopy::Surroundings::logOperands(const Global &Before) {
  llvm::GlobalValue &G = *Before.G;
  if (G.getNumOperands() == Before.Operands.size()) {
    for (const Record::OperandState &Place : Before.Operands)
      if (llvm::Value *New = Place.U->get(); New != Place.Other) {
        relinkUse(*Place.U, Place.Other, Place.After);
        if (Outer)
          Outer->noteFields(G);
        J.setOperand(*Place.U, New);
      }
    return;
  }
  auto *Fn = dyn_cast<llvm::Function>(&G);
  if (!Fn || !Before.Operands.empty())
    refuse("added or removed the contents of '" + G.getName() + "'");
  J.update(Fn, [&] { J.logFunctionOperands(Fn); });
}

void WorkingCopy::Surroundings::logChanges() {
  for (const Global &Before : Globals) {
    llvm::GlobalValue &G = *Before.G;
    if (hash_value(G.getName()) != Before.Name)
      refuse("renamed a global to '" + G.getName() + "'");
    GlobalFields After(G);
    bool HasChanged = !(After == Before.Fields);
    if (HasChanged)
      Before.Fields.writeTo(G);
    logOperands(Before);
    if (!HasChanged)
      continue;
    if (Outer)
      Outer->noteFields(G);
    J.apply(swapFields(G, std::move(After)), &G);
  }
  for (auto [I, Old] : Profiles)
    if (MDNode *New = I->getMetadata(LLVMContext::MD_prof); New != Old) {
      I->setMetadata(LLVMContext::MD_prof, Old);
      if (Outer)
        Outer->Profiles.insert({I, Old});
      J.setMetadata(I, LLVMContext::MD_prof, New);
    }
  if (readFlags(M) != Flags)
    J.logBoxed(std::make_unique<ModuleFlags>(M, std::move(Flags)));
  if (uint64_t Next = getNextAtomGroup(M.getContext()); Next != NextAtomGroup)
    J.logBoxed(
        std::make_unique<AtomGroups>(M.getContext(), NextAtomGroup, Next));
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
