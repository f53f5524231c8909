//===- DebugRecords.cpp - Debug records, and values inside metadata -------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Flips.h"
#include "sandboxir/detail/Journal.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

static DbgMarker &markerAt(llvm::Value *Site) {
  if (auto *I = dyn_cast<llvm::Instruction>(Site))
    return I->DebugMarker ? *I->DebugMarker : *I->getParent()->createMarker(I);
  auto *BB = cast<llvm::BasicBlock>(Site);
  return *BB->createMarker(BB->end());
}

/// An instruction may keep an empty marker, but a block's end may not.
static void tidyMarker(llvm::Value *Site, DbgMarker &Marker) {
  if (auto *BB = dyn_cast<llvm::BasicBlock>(Site); BB && Marker.empty()) {
    Marker.eraseFromParent();
    BB->deleteTrailingDbgRecords();
  }
}

static void swapMarkers(llvm::Instruction &A, llvm::Instruction &B) {
  std::swap(A.DebugMarker, B.DebugMarker);
  for (llvm::Instruction *I : {&A, &B})
    if (I->DebugMarker)
      I->DebugMarker->MarkedInstr = I;
}

void flipDebugRun(Record &R) {
  if (!R.NumDebugRecords)
    return swapMarkers(*cast<llvm::Instruction>(R.Pair.From),
                       *cast<llvm::Instruction>(R.Pair.To));
  DbgMarker &From = markerAt(R.Pair.From), &To = markerAt(R.Pair.To);
  simple_ilist<DbgRecord> &Source = From.StoredDbgRecords;
  simple_ilist<DbgRecord> &Target = To.StoredDbgRecords;
  auto First = R.AtHead ? Source.begin() : Source.end(), Last = First;
  for (unsigned N = R.NumDebugRecords; N; --N)
    (R.AtHead ? Last++ : --First)->setMarker(&To);
  Target.splice(R.AtHead ? Target.begin() : Target.end(), Source, First, Last);
  tidyMarker(R.Pair.From, From);
  std::swap(R.Pair.From, R.Pair.To);
}

void Journal::moveDebugRecords(llvm::Value *FromSite, llvm::Value *ToSite,
                               bool AtHead) {
  Edit Whole(*this);
  DbgMarker *From = debugRecordsAt(FromSite);
  if (!From || FromSite == ToSite)
    return;
  Record &R = append(Record::DebugRun);
  R.AtHead = AtHead;
  bool Swaps = isa<llvm::Instruction>(FromSite) &&
               isa<llvm::Instruction>(ToSite) && !debugRecordsAt(ToSite);
  R.NumDebugRecords = Swaps ? 0 : From->StoredDbgRecords.size();
  R.Pair = {FromSite, ToSite};
  flipDebugRun(R);
}

namespace {

/// Whether a record is in the IR. While it is not, this owns it.
class DebugRecordLife final : public BoxedChange {
public:
  DebugRecordLife(DbgRecord *R, llvm::Value *Site, DbgRecord *Before)
      : R(R), Site(Site), Before(Before), Linked(R->getMarker()) {}

  void flip(bool) override {
    DbgMarker &Marker = markerAt(Site);
    simple_ilist<DbgRecord> &List = Marker.StoredDbgRecords;
    Linked = !Linked;
    R->setMarker(Linked ? &Marker : nullptr);
    if (Linked) {
      List.insert(Before ? Before->getIterator() : List.end(), *R);
      return;
    }
    auto Next = List.erase(R->getIterator());
    Before = Next == List.end() ? nullptr : &*Next;
    tidyMarker(Site, Marker);
  }
  void commit() override {
    if (!Linked)
      R->deleteRecord();
  }
  void discard(Reaper &) override { commit(); }
  void forEachEdited(ValueVisitor Visit) const override { Visit(Site); }
  void print(raw_ostream &OS) const override { OS << "DebugRecord"; }

private:
  DbgRecord *R;
  llvm::Value *Site;
  DbgRecord *Before;
  bool Linked;
};

/// One operand of a record. LLVM frees and merges the nodes that stand for
/// values, so the values themselves are held.
class DebugOperand final : public BoxedChange {
public:
  DebugOperand(DbgVariableRecord *R, unsigned Slot, Metadata *Other)
      : R(R), Slot(Slot) {
    hold(Other);
  }

  void flip(bool) override {
    Metadata *Other = rebuild();
    std::optional<uint64_t> OtherRank = Rank;
    hold(operand());
    uint64_t *CurrentRank = findRank();
    Rank = CurrentRank ? std::optional(*CurrentRank) : std::nullopt;

    debugOperands(*R).resetDebugValue(Slot, Other);
    if (uint64_t *NewRank = findRank(); NewRank && OtherRank) {
      *NewRank = *OtherRank;
      uint64_t &Next = field<NextUseIndex>(*usersOf(Other));
      Next = std::max(Next, *OtherRank + 1);
    }
  }
  void unpark(Journal &, RebuiltConstants &Rebuilt) override {
    for (llvm::Value *&V : Values)
      V = remap(Rebuilt, V);
  }
  void forEachEdited(ValueVisitor Visit) const override {
    if (llvm::Value *Site = findSite(*R))
      Visit(Site);
  }
  void print(raw_ostream &OS) const override { OS << "DebugOperand"; }

private:
  Metadata *&operand() { return field<DebugValues>(debugOperands(*R))[Slot]; }

  /// A value's debug users are listed in the order of these numbers.
  uint64_t *findRank() {
    ReplaceableMetadataImpl *Users = usersOf(operand());
    return Users ? &field<MetadataUses>(*Users).find(&operand())->second.second
                 : nullptr;
  }

  void hold(Metadata *MD) {
    Values.clear();
    Node = nullptr;
    IsList = isa_and_nonnull<DIArgList>(MD);
    if (IsList)
      for (ValueAsMetadata *Arg : cast<DIArgList>(MD)->getArgs())
        Values.push_back(Arg->getValue());
    else if (auto *V = dyn_cast_or_null<ValueAsMetadata>(MD))
      Values.push_back(V->getValue());
    else
      Node = MD;
  }

  Metadata *rebuild() const {
    if (!IsList)
      return Values.empty() ? Node : ValueAsMetadata::get(Values.front());
    return DIArgList::get(R->getVariable()->getContext(),
                          map_to_vector(Values, &ValueAsMetadata::get));
  }

  DbgVariableRecord *R;
  unsigned Slot;
  bool IsList = false;
  Metadata *Node = nullptr;
  SmallVector<llvm::Value *, 2> Values;
  std::optional<uint64_t> Rank;
};

} // namespace

void Journal::setDebugOperand(DbgVariableRecord *R, DebugSlot Slot,
                              Metadata *New) {
  apply(std::make_unique<DebugOperand>(R, Slot, New), nullptr);
}

/// A record that is out of the IR holds no operands, or it would still be found
/// among their users.
static unsigned getNumDebugOperands(DbgRecord *R) {
  auto *Variable = dyn_cast<DbgVariableRecord>(R);
  return !Variable ? 0 : Variable->isDbgAssign() ? 3 : 1;
}

void Journal::insertDebugRecord(DbgRecord *New, llvm::Value *Site,
                                DbgRecord *Before) {
  Edit Whole(*this);
  apply(std::make_unique<DebugRecordLife>(New, Site, Before), nullptr);
  for (unsigned Slot = 0, E = getNumDebugOperands(New); Slot != E; ++Slot)
    logBoxed(std::make_unique<DebugOperand>(cast<DbgVariableRecord>(New), Slot,
                                            nullptr));
}

void Journal::eraseDebugRecord(DbgRecord *R, llvm::Value *Site) {
  Edit Whole(*this);
  for (unsigned Slot = 0, E = getNumDebugOperands(R); Slot != E; ++Slot)
    setDebugOperand(cast<DbgVariableRecord>(R), DebugSlot(Slot), nullptr);
  apply(std::make_unique<DebugRecordLife>(R, Site, nullptr), nullptr);
}

void Journal::eraseDebugRecordsAt(llvm::Value *Site) {
  while (DbgMarker *Marker = debugRecordsAt(Site))
    eraseDebugRecord(&Marker->StoredDbgRecords.back(), Site);
}

SmallSetVector<DbgVariableRecord *, 4> findDebugUsers(llvm::Value &V) {
  SmallSetVector<DbgVariableRecord *, 4> Records;
  auto *Local =
      dyn_cast_or_null<LocalAsMetadata>(ValueAsMetadata::getIfExists(&V));
  if (!Local)
    return Records;
  auto AddUsers = [&](auto *Location) {
    for (DbgVariableRecord *R : Location->getAllDbgVariableRecordUsers())
      Records.insert(R);
  };
  AddUsers(Local);
  for (Metadata *List : Local->getAllArgListUsers())
    AddUsers(cast<DIArgList>(List));
  return Records;
}

/// Visits the record operands that are \p MD, oldest first.
static void forEachDebugUse(
    Metadata *MD,
    function_ref<void(DbgVariableRecord *, Journal::DebugSlot)> Visit) {
  auto Users = usersOf(MD)->getAllDbgVariableRecordUsers();
  for (DbgVariableRecord *R : reverse(Users))
    for (auto Slot : {Journal::DebugLocation, Journal::DebugAddress})
      if (field<DebugValues>(debugOperands(*R))[Slot] == MD)
        Visit(R, Slot);
}

void Journal::replaceMetadataUses(llvm::Value *Old, llvm::Value *New) {
  ValueAsMetadata *OldNode = ValueAsMetadata::getIfExists(Old);
  if (!OldNode)
    return;
  // As in LLVM, what described a constant cannot come to name a local value.
  if (isa<llvm::Constant>(Old) && !isa<llvm::Constant>(New))
    New = llvm::PoisonValue::get(Old->getType());
  ValueAsMetadata *NewNode = ValueAsMetadata::get(New);
  LLVMContext &Ctx = Old->getContext();

  auto Redirect = [&](Metadata *From, Metadata *To) {
    forEachDebugUse(From, [&](DbgVariableRecord *R, DebugSlot Slot) {
      setDebugOperand(R, Slot, To);
    });
    if (auto *Operand = MetadataAsValue::getIfExists(Ctx, From))
      replaceDirectUses(Operand, MetadataAsValue::get(Ctx, To));
  };
  Redirect(OldNode, NewNode);
  for (Metadata *MD : OldNode->getAllArgListUsers()) {
    auto *List = cast<DIArgList>(MD);
    if (usersOf(List)->getNumUses() == 0)
      continue;
    SmallVector<ValueAsMetadata *, 4> Args(List->getArgs());
    std::replace(Args.begin(), Args.end(), OldNode, NewNode);
    Redirect(List, DIArgList::get(Ctx, Args));
  }
}

void handOverNode(llvm::Value *From, llvm::Value *To) {
  ValueAsMetadata *Node =
      To->isUsedByMetadata() ? ValueAsMetadata::getIfExists(From) : nullptr;
  if (!Node)
    return ValueAsMetadata::handleRAUW(From, To);

  // An undone edit has left To a node of its own. LLVM merges the two and
  // numbers the users anew, but other records hold the old numbers.
  SmallVector<Metadata *> Nodes = Node->getAllArgListUsers();
  Nodes.push_back(Node);
  SmallVector<std::pair<void *, uint64_t>> Ranks;
  for (Metadata *MD : Nodes)
    for (const auto &[Operand, OwnerAndRank] :
         field<MetadataUses>(*usersOf(MD)))
      if (isa_and_present<DebugValueUser *>(OwnerAndRank.first))
        Ranks.emplace_back(Operand, OwnerAndRank.second);
  ValueAsMetadata::handleRAUW(From, To);
  for (auto [Operand, Rank] : Ranks)
    if (auto *Users = usersOf(*static_cast<Metadata **>(Operand))) {
      field<MetadataUses>(*Users).find(Operand)->second.second = Rank;
      uint64_t &Next = field<NextUseIndex>(*Users);
      Next = std::max(Next, Rank + 1);
    }
}

void Journal::replaceUsesInNodes(llvm::Value *Old, llvm::Value *New) {
  ValueAsMetadata *OldNode = ValueAsMetadata::getIfExists(Old);
  if (!OldNode)
    return;
  // Records that name Old came to do so after the replacement: hide them.
  SmallVector<DebugOperand, 2> Hidden;
  auto Hide = [&](DbgVariableRecord *R, DebugSlot Slot) {
    Hidden.emplace_back(R, Slot, nullptr).flip(true);
  };
  for (Metadata *List : OldNode->getAllArgListUsers())
    forEachDebugUse(List, Hide);
  forEachDebugUse(OldNode, Hide);
  ValueAsMetadata::handleRAUW(Old, New);
  for (DebugOperand &Operand : Hidden)
    Operand.flip(false);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
