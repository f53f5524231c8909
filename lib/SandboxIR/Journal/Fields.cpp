//===- Fields.cpp - Fields, flags, metadata and names ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "sandboxir/detail/Journal.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/DebugInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

static Record makeField(void *Object, FieldFlip Flip, unsigned Index,
                        uint64_t Bits, Record::FieldOwner Owner) {
  Record R{Record::Field};
  R.Owner = Owner;
  R.FieldIndex = Index;
  R.Fld = {Object, Flip, Bits};
  return R;
}

void Journal::setField(llvm::Value *Subject, FieldFlip Flip, unsigned Index,
                       uint64_t Bits) {
  perform(makeField(Subject, Flip, Index, Bits, Record::AnnouncedValue));
}

void Journal::setSilentField(void *Object, Record::FieldOwner Owner,
                             FieldFlip Flip, uint64_t Bits) {
  assert(Owner != Record::AnnouncedValue && "use setField()");
  perform(makeField(Object, Flip, 0, Bits, Owner));
}

void Journal::setFlags(llvm::Instruction *I, function_ref<void()> Change) {
  Edit Whole(*this);
  // Find the new flags first, so that listeners can still see the old ones.
  unsigned Old = I->getRawSubclassOptionalData();
  Change();
  unsigned New = I->getRawSubclassOptionalData();
  FlagsView::set(*I, Old);
  FieldFlip Flip = [](void *Subject, unsigned, uint64_t &Bits) {
    auto &V = *static_cast<llvm::Value *>(Subject);
    FlagsView::set(V, exchangeBits(Bits, V.getRawSubclassOptionalData()));
  };
  if (New != Old)
    setField(I, Flip, 0, toBits(New));
}

namespace {

/// LLVM lists the instructions that carry each DIAssignID, and expects them all
/// to be in a function.
class AssignID final : public BoxedChange {
public:
  AssignID(llvm::Instruction *I, MDNode *Other)
      : I(I), Other(cast_or_null<DIAssignID>(Other)) {}

  void flip(bool) override {
    auto *Current =
        cast_or_null<DIAssignID>(I->getMetadata(LLVMContext::MD_DIAssignID));
    size_t Place = OtherPlace;
    if (Current) {
      at::AssignmentInstRange List = at::getAssignmentInsts(Current);
      OtherPlace = find(List, I) - List.begin();
    }
    I->setMetadata(LLVMContext::MD_DIAssignID, Other);
    if (Other)
      if (at::AssignmentInstRange List = at::getAssignmentInsts(Other);
          Place < range_size(List))
        std::rotate(List.begin() + Place, List.end() - 1, List.end());
    Other = Current;
  }
  void forEachEdited(ValueVisitor Visit) const override { Visit(I); }
  void print(raw_ostream &OS) const override { OS << "AssignID"; }

private:
  llvm::Instruction *I;
  DIAssignID *Other;
  size_t OtherPlace = SIZE_MAX;
};

} // namespace

void Journal::logAssignID(llvm::Instruction *I) {
  if (I->hasMetadata(LLVMContext::MD_DIAssignID))
    logBoxed(std::make_unique<AssignID>(I, nullptr));
}

void Journal::setMetadata(llvm::Instruction *I, unsigned Kind, MDNode *Node) {
  if (I->getMetadata(Kind) == Node)
    return;
  if (Kind == LLVMContext::MD_DIAssignID)
    return apply(std::make_unique<AssignID>(I, Node), nullptr);
  FieldFlip Flip = [](void *Subject, unsigned Kind, uint64_t &Bits) {
    auto *I = cast<llvm::Instruction>(static_cast<llvm::Value *>(Subject));
    I->setMetadata(Kind, exchangeBits(Bits, I->getMetadata(Kind)));
  };

  perform(makeField(static_cast<llvm::Value *>(I), Flip, Kind, toBits(Node),
                    Kind == LLVMContext::MD_dbg ? Record::SilentValue
                                                : Record::AnnouncedValue));
}

void Journal::apply(std::unique_ptr<BoxedChange> Change, llvm::Value *Subject) {
  Record R{Record::Boxed};
  R.IsMadeConstant = false;
  R.Box = {Change.release(), Subject};
  perform(R);
}

void Journal::logBoxed(std::unique_ptr<BoxedChange> Change) {
  Record &R = append(Record::Boxed);
  R.IsMadeConstant = false;
  R.Box = {Change.release(), nullptr};
}

static ValueSymbolTable *symbolTableOf(llvm::BasicBlock *BB) {
  return BB ? BB->getValueSymbolTable() : nullptr;
}

static ValueSymbolTable *symbolTableFor(llvm::Value *V) {
  if (auto *I = dyn_cast<llvm::Instruction>(V))
    return symbolTableOf(I->getParent());
  if (auto *BB = dyn_cast<llvm::BasicBlock>(V))
    return symbolTableOf(BB);
  if (auto *Arg = dyn_cast<llvm::Argument>(V))
    return Arg->getParent()->getValueSymbolTable();
  llvm::Module *M = cast<llvm::GlobalValue>(V)->getParent();
  return M ? &M->getValueSymbolTable() : nullptr;
}

void transferName(llvm::Instruction &I, llvm::BasicBlock *From,
                  llvm::BasicBlock *To) {
  ValueSymbolTable *Old = symbolTableOf(From), *New = symbolTableOf(To);
  if (Old == New)
    return;
  if (Old)
    call<RemoveName>(*Old, I.getValueName());
  if (New)
    call<AddName>(*New, static_cast<llvm::Value *>(&I));
}

void flipName(Record::NameState &S) {
  ValueSymbolTable *Table = symbolTableFor(S.V);
  llvm::ValueName *Current = S.V->getValueName();
  if (Table && Current)
    call<RemoveName>(*Table, Current);
  S.V->setValueName(S.Other);
  if (Table && S.Other)
    call<AddName>(*Table, S.V);
  S.Other = Current;
  if (auto *F = dyn_cast<llvm::Function>(S.V))
    F->updateAfterNameChange();
}

void freeName(llvm::ValueName *Name) {
  MallocAllocator Allocator;
  if (Name)
    Name->Destroy(Allocator);
}

void Journal::logName(llvm::Value *V) {
  MallocAllocator Allocator;
  append(Record::Name).Nm = {
      V, llvm::ValueName::create(V->getName(), Allocator, V)};
}

void flipNameSuffix(void *Table, unsigned, uint64_t &Bits) {
  auto &Suffix = field<LastUnique>(*static_cast<ValueSymbolTable *>(Table));
  Suffix = exchangeBits(Bits, Suffix);
}

void Journal::logNameSuffix(ValueSymbolTable *Table, uint32_t Before) {
  if (field<LastUnique>(*Table) == Before)
    return;
  Log.push_back(
      makeField(Table, flipNameSuffix, 0, toBits(Before), Record::OtherObject));
}

void Journal::nameUnnamed(llvm::Value *V, const Twine &Name) {
  ValueSymbolTable *Table = symbolTableFor(V);
  uint32_t Suffix = Table ? field<LastUnique>(*Table) : 0;
  V->setName(Name);
  if (Table)
    logNameSuffix(Table, Suffix);
}

void Journal::setName(llvm::Value *V, const Twine &Name) {
  SmallString<64> Buffer;
  StringRef Text = Name.toStringRef(Buffer);
  if (Text == V->getName())
    return;
  update(V, [&] {
    // The record keeps the old name alive, so Text may be a part of it.
    Record &R = append(Record::Name);
    R.Nm = {V, nullptr};
    flipName(R.Nm);
    // LLVM may pass over the old name in its search for a free suffix.
    if (llvm::ValueName *Old = R.Nm.Other;
        Old && !Text.empty() && Old->getKey().starts_with(Text))
      V->setName(Old->getKey());
    nameUnnamed(V, Text);
  });
}

void Journal::takeName(llvm::Value *V, llvm::Value *From) {
  Edit Whole(*this);
  StringRef Name = From->getName();
  setName(From, "");
  setName(V, Name);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
