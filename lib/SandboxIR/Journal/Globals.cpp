//===- Globals.cpp - Moving and erasing globals ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An erased global is out of its module, and so out of the symbol table, but
// keeps its name and fields. It has no blocks, uses nothing and is in no
// comdat.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/detail/Globals.h"
#include "Constants.h"
#include "Flips.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

template <typename GlobalT, typename RangeT>
static auto findPlace(RangeT Globals, llvm::GlobalValue *Next) {
  return Next ? cast<GlobalT>(Next)->getIterator() : Globals.end();
}

void placeGlobal(llvm::GlobalValue &G, llvm::Module *M,
                 llvm::GlobalValue *Next) {
  if (G.getParent())
    G.removeFromParent();
  if (!M)
    return;
  if (auto *F = dyn_cast<llvm::Function>(&G))
    return void(M->getFunctionList().insert(
        findPlace<llvm::Function>(M->functions(), Next), F));
  if (auto *Variable = dyn_cast<llvm::GlobalVariable>(&G))
    return M->insertGlobalVariable(
        findPlace<llvm::GlobalVariable>(M->globals(), Next), Variable);
  if (auto *Alias = dyn_cast<llvm::GlobalAlias>(&G))
    return void(field<AliasList>(*M).insert(
        findPlace<llvm::GlobalAlias>(M->aliases(), Next), Alias));
  field<IFuncList>(*M).insert(findPlace<llvm::GlobalIFunc>(M->ifuncs(), Next),
                              cast<llvm::GlobalIFunc>(&G));
}

/// The global after \p G in its list, or null.
static llvm::GlobalValue *findNext(llvm::GlobalValue &G) {
  llvm::Module *M = G.getParent();
  auto Follow = [](auto *Global, auto Globals) -> llvm::GlobalValue * {
    auto Next = std::next(Global->getIterator());
    return Next == Globals.end() ? nullptr : &*Next;
  };
  if (!M)
    return nullptr;
  if (auto *F = dyn_cast<llvm::Function>(&G))
    return Follow(F, M->functions());
  if (auto *Variable = dyn_cast<llvm::GlobalVariable>(&G))
    return Follow(Variable, M->globals());
  if (auto *Alias = dyn_cast<llvm::GlobalAlias>(&G))
    return Follow(Alias, M->aliases());
  return Follow(cast<llvm::GlobalIFunc>(&G), M->ifuncs());
}

namespace {

/// Whether a global is in its module, and where.
class GlobalPlace final : public BoxedChange {
public:
  GlobalPlace(llvm::GlobalValue &G, llvm::Module *M, llvm::GlobalValue *Next,
              bool IsLast)
      : G(G), Other{M, Next},
        Current{G.getParent(), IsLast ? nullptr : findNext(G)} {}

  void flip(bool) override {
    std::swap(Current, Other);
    placeGlobal(G, Current.M, Current.Next);
  }
  void forEachEdited(ValueVisitor Visit) const override {
    for (llvm::GlobalValue *Needed : {&G, Current.Next, Other.Next})
      if (Needed)
        Visit(Needed);
  }
  void print(raw_ostream &OS) const override { OS << "GlobalPlace"; }

private:
  struct Place {
    llvm::Module *M;
    llvm::GlobalValue *Next;
  };

  llvm::GlobalValue &G;
  Place Other, Current;
};

/// The room for a personality, prefix and prologue, which a function gets along
/// with the first of them.
class FunctionOperands final : public BoxedChange {
public:
  explicit FunctionOperands(llvm::Function &F) : F(F) {}

  void flip(bool) override {
    llvm::Use *Current = F.getOperandList();
    call<SetOperandList>(F, std::exchange(Other, Current));
    F.setNumHungOffUseOperands(std::exchange(Count, F.getNumOperands()));
  }
  void discard(Reaper &) override { freeOperandList(Other); }
  void forEachEdited(ValueVisitor Visit) const override { Visit(&F); }
  void print(raw_ostream &OS) const override { OS << "FunctionOperands"; }

private:
  llvm::Function &F;
  llvm::Use *Other = nullptr;
  unsigned Count = 0;
};

/// Whether a comdat is in its module. While it is not, this owns it.
class ComdatLife final : public BoxedChange {
public:
  ComdatLife(llvm::Module &M, StringRef Name)
      : Table(M.getComdatSymbolTable()), Entry(&*Table.find(Name)) {}

  void flip(bool Forward) override {
    Forward ? void(Table.insert(Entry)) : Table.remove(Entry);
  }
  void discard(Reaper &) override {
    MallocAllocator Allocator;
    Entry->Destroy(Allocator);
  }
  void print(raw_ostream &OS) const override { OS << "Comdat"; }

private:
  StringMap<Comdat> &Table;
  StringMapEntry<Comdat> *Entry;
};

} // namespace

std::unique_ptr<BoxedChange> takeOut(llvm::GlobalValue &G, bool IsLast) {
  return std::make_unique<GlobalPlace>(G, nullptr, nullptr, IsLast);
}

llvm::User *findLiveUser(llvm::GlobalValue &G,
                         ArrayRef<llvm::GlobalValue *> Ignored) {
  SmallVector<llvm::Value *, 8> Pending = {&G};
  SmallPtrSet<llvm::Value *, 8> Seen;
  while (!Pending.empty())
    for (llvm::Use &U : Pending.pop_back_val()->uses()) {
      llvm::User *User = U.getUser();
      if (!isInsideConstant(U)) {
        if (!is_contained(Ignored, findGlobal(*User)))
          return User;
      } else if (!isa<llvm::BlockAddress>(User) && Seen.insert(User).second) {
        Pending.push_back(User);
      }
    }
  return nullptr;
}

void Journal::moveGlobal(llvm::GlobalValue *G, llvm::GlobalValue *Next) {
  Edit Whole(*this);
  if (Next == G || Next == findNext(*G))
    return;
  apply(
      std::make_unique<GlobalPlace>(*G, G->getParent(), Next, /*IsLast=*/false),
      G);
  Emission = ModuleMark(Emission.M);
}

void Journal::eraseGlobal(llvm::GlobalValue *G) {
  Edit Whole(*this);
  if (auto *F = dyn_cast<llvm::Function>(G))
    eraseBlocks(F);
  beginGroup(Change::Erase, G);
  // Metadata nodes lose these at the commit, when LLVM frees them.
  SmallVector<llvm::Constant *> Dying = findConstantUsers(G);
  Dying.push_back(G);
  for (llvm::Constant *C : Dying)
    if (C->isUsedByMetadata())
      replaceMetadataUses(C,
                          llvm::SANDBOXIR_DEAD_DEBUG_VALUE::get(C->getType()));
  for (llvm::Use &U : G->operands())
    stepOperand(U, nullptr);
  if (isa<llvm::GlobalObject>(G) && G->hasComdat())
    setField(G, flipComdat, 0, 0);
  apply(takeOut(*G), nullptr);
  Emission = ModuleMark(Emission.M);
  endGroup(Change::Erase, G);
}

void flipComdat(void *Subject, unsigned, uint64_t &Bits) {
  auto *G = cast<llvm::GlobalObject>(static_cast<llvm::Value *>(Subject));
  G->setComdat(exchangeBits(Bits, G->getComdat()));
}

Comdat *Journal::getOrInsertComdat(llvm::Module &M, StringRef Name) {
  Edit Whole(*this);
  bool IsNew = !M.getComdatSymbolTable().contains(Name);
  Comdat *Group = M.getOrInsertComdat(Name);
  if (IsNew)
    logBoxed(std::make_unique<ComdatLife>(M, Name));
  return Group;
}

void Journal::logFunctionOperands(llvm::Function *F) {
  logBoxed(std::make_unique<FunctionOperands>(*F));
  logNewOperands(F);
}

void Journal::setFunctionOperand(llvm::Function *F, FunctionOperand Which,
                                 llvm::Constant *C) {
  // Which of FunctionOperandKinds says that the operand is there.
  unsigned Bit = Which == Personality ? 8 : Which == PrefixData ? 2 : 4;
  bool IsThere = field<PackedFields>(*F) & Bit;
  if (!IsThere && !C)
    return;
  update(F, [&] {
    if (!F->getNumOperands()) {
      call<AllocFunctionOperands>(*F);
      logFunctionOperands(F);
    }
    auto *Absent = llvm::ConstantPointerNull::get(
        llvm::PointerType::getUnqual(F->getContext()));
    setOperand(F->getOperandUse(Which), C ? C : Absent);
    FieldFlip Toggle = [](void *Subject, unsigned Bit, uint64_t &) {
      field<PackedFields>(*static_cast<llvm::Value *>(Subject)) ^= Bit;
    };
    if (IsThere != (C != nullptr))
      setField(F, Toggle, Bit, 0);
  });
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
