//===- Body.cpp - Parking a body, and copying it --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Passes depend on more than the printed IR, so a copy also has its original's
// use-list order, order of debug users, spare operand room, block number and
// next name suffix.
//
//===----------------------------------------------------------------------===//

#include "Body.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/DebugInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

Metadata *mapLocals(Metadata *MD, ValueMapping Map) {
  auto MapOne = [&](ValueAsMetadata *Node) {
    return isa<LocalAsMetadata>(Node)
               ? ValueAsMetadata::get(Map(Node->getValue()))
               : Node;
  };
  if (auto *Node = dyn_cast_or_null<ValueAsMetadata>(MD))
    return MapOne(Node);
  auto *List = dyn_cast_or_null<DIArgList>(MD);
  if (!List || List->getArgs().empty())
    return MD;
  return DIArgList::get(List->getArgs().front()->getContext(),
                        map_to_vector(List->getArgs(), MapOne));
}

static uint64_t *findRank(Metadata *MD, const void *Ref) {
  if (!isa_and_nonnull<LocalAsMetadata, DIArgList>(MD))
    return nullptr;
  auto &Users = field<MetadataUses>(*usersOf(MD));
  return &Users.find(const_cast<void *>(Ref))->second.second;
}

static void setRank(Metadata *MD, const void *Ref, uint64_t New) {
  if (uint64_t *Rank = findRank(MD, Ref)) {
    *Rank = New;
    uint64_t &Next = field<NextUseIndex>(*usersOf(MD));
    Next = std::max(Next, New + 1);
  }
}

uint64_t getRank(Metadata *&Ref) {
  uint64_t *Rank = findRank(Ref, &Ref);
  return Rank ? *Rank : 0;
}

void setRanked(DbgVariableRecord &R, unsigned Slot, Metadata *MD,
               uint64_t Rank) {
  debugOperands(R).resetDebugValue(Slot, MD);
  setRank(MD, &slotsOf(R)[Slot], Rank);
}

[[noreturn]] static void reportUnfinished(llvm::Function &F, const char *Why) {
  reportMisuse("runLLVM() needs valid IR, but in '" + F.getName() + "' " + Why);
}

WorkingCopy::Body::Body(llvm::Function &F) : F(F) {
  park();
  copyValues();

  RecordMap Assigns;
  for (Twins<llvm::Instruction> &Pair : Instructions) {
    copyOperands(*Pair.Original, *Pair.getCopy());
    copyDebugRecords(*Pair.Original, *Pair.getCopy(), Assigns);
  }
  handOverAssignments(Assigns);

  // The copies enter the shared lists as the originals will on their way back.
  for (Record::OperandState &Place : reverse(SharedUses)) {
    llvm::Use *After = Place.After ? findCopy(*Place.After) : nullptr;
    relinkUse(*findCopy(*Place.U), Place.Other, After ? After : Place.After);
  }
  for (size_t N = 0; N != F.arg_size(); ++N)
    copyUses(OriginalArgs[N], CopiedArgs[N]);
  for (Twins<llvm::BasicBlock> &Pair : Blocks)
    copyUses(*Pair.Original, *Pair.Copy);
  for (Twins<llvm::Instruction> &Pair : Instructions)
    copyUses(*Pair.Original, *Pair.Copy);
}

void WorkingCopy::Body::park() {
  Blocks.reserve(F.size());
  BlockIndices.reserve(Blocks.capacity());
  Instructions.reserve(F.getInstructionCount());
  for (llvm::BasicBlock &BB : F) {
    if (BB.empty() || !BB.back().isTerminator())
      reportUnfinished(F, "a block has no terminator");
    BlockIndices[&BB] = Blocks.size();
    Blocks.push_back({&BB, nullptr});
    // Once it is marked as valid, LLVM leaves the order alone.
    if (!BB.isInstrOrderValid())
      BB.renumberInstructions();
    for (llvm::Instruction &I : BB) {
      field<InstOrder>(I) = Instructions.size();
      Instructions.push_back({&I, nullptr});
      if (I.hasMetadataOtherThanDebugLoc())
        noteAssignment(I.getMetadata(LLVMContext::MD_DIAssignID));
      for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange()))
        noteAssignment(R.getRawAssignID());
    }
  }
  ParkedBlocks.splice(ParkedBlocks.end(), bareList(F));

  OriginalArgs = F.arg_begin();
  field<Arguments>(F) = nullptr;
  call<BuildArguments>(F);
  CopiedArgs = F.arg_begin();

  Symbols = std::move(field<SymbolTable>(F));
  if (Symbols) {
    field<SymbolTable>(F) =
        std::make_unique<ValueSymbolTable>(field<MaxNameSize>(*Symbols));
    field<LastUnique>(*F.getValueSymbolTable()) = field<LastUnique>(*Symbols);
  }
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  NextNumber = field<NextBlockNumber>(F);
  Epoch = field<BlockNumberEpoch>(F);
#endif
}

void WorkingCopy::Body::noteAssignment(Metadata *MD) {
  auto *ID = dyn_cast_or_null<DIAssignID>(MD);
  if (!ID || Assignments.contains(ID))
    return;
  Assignment &Linked = Assignments[ID];
  append_range(Linked.Instructions, at::getAssignmentInsts(ID));
  SmallVector<DbgVariableRecord *> Records = ID->getAllDbgVariableRecordUsers();
  append_range(Linked.Records, reverse(Records));
}

void WorkingCopy::Body::copyValues() {
  // Not setName(), which does nothing once the context discards names.
  auto CopyName = [Table = F.getValueSymbolTable()](llvm::Value &V,
                                                    llvm::Value &Copy) {
    if (!V.hasName() || !Table)
      return;
    MallocAllocator Allocator;
    Copy.setValueName(llvm::ValueName::create(V.getName(), Allocator, &Copy));
    call<AddName>(*Table, &Copy);
  };
  for (size_t N = 0; N != F.arg_size(); ++N)
    CopyName(OriginalArgs[N], CopiedArgs[N]);

  auto Next = Instructions.begin();
  for (Twins<llvm::BasicBlock> &Pair : Blocks) {
    auto *BB = llvm::BasicBlock::Create(F.getContext(), "", &F);
    Pair.Copy = BB;
    CopyName(*Pair.Original, *BB);
#if SANDBOXIR_HAS_BLOCK_NUMBERS
    field<BlockNumber>(*BB) = Pair.Original->getNumber();
    field<NextBlockNumber>(F) = NextNumber;
#endif
    for (llvm::Instruction &I : *Pair.Original) {
      for (llvm::Value *V : I.operand_values())
        if (!V || (isLocal(*V) && !isOriginal(*V)))
          reportUnfinished(F, "an operand is missing, or is not in the body");
      llvm::Instruction *Copy = I.clone();
      for (llvm::Use &U : Copy->operands())
        relinkUse(U, nullptr, nullptr);
      copyCapacity(I, *Copy);
      Copy->setParent(BB);
      bareList(*BB).push_back(*Copy);
      CopyName(I, *Copy);
      if (I.hasValueHandle())
        Replacements.emplace_back(Next - Instructions.begin(), Copy);
      Next++->Copy = Copy;
    }
  }
}

/// Sets all operands but those that must take a place in a use list.
void WorkingCopy::Body::copyOperands(llvm::Instruction &I,
                                     llvm::Instruction &Copy) {
  for (auto [U, CopiedUse] : zip_equal(I.operands(), Copy.operands())) {
    llvm::Value *V = U.get();
    if (isLocal(*V))
      continue;
    if (auto *Wrapper = dyn_cast<MetadataAsValue>(V))
      V = MetadataAsValue::get(
          F.getContext(),
          mapLocals(Wrapper->getMetadata(),
                    [&](llvm::Value *Local) { return getCopy(*Local); }));
    if (V != U.get() || !keepsUseList(*V)) {
      relinkUse(CopiedUse, V, nullptr);
      continue;
    }
    SharedUses.push_back({&U, V, previousUse(U)});
    hideUse(U);
  }
  if (auto *Phi = dyn_cast<llvm::PHINode>(&I))
    for (auto [N, BB] : enumerate(Phi->blocks())) {
      if (!BlockIndices.contains(BB))
        reportUnfinished(F, "a PHI names a block that is not in the body");
      cast<llvm::PHINode>(Copy).setIncomingBlock(
          N, cast<llvm::BasicBlock>(getCopy(*BB)));
    }
}

llvm::Use *WorkingCopy::Body::findCopy(llvm::Use &U) const {
  auto *I = dyn_cast<llvm::Instruction>(U.getUser());
  if (!I || !isOriginal(*I))
    return nullptr;
  return Instructions[field<InstOrder>(*I)].getCopy()->op_begin() +
         (&U - I->op_begin());
}

void WorkingCopy::Body::copyUses(llvm::Value &V, llvm::Value &Copy) {
  llvm::Use *Last = nullptr;
  for (llvm::Use &U : V.uses())
    if (llvm::Use *CopiedUse = findCopy(U))
      relinkUse(*CopiedUse, &Copy, std::exchange(Last, CopiedUse));
}

void WorkingCopy::Body::copyDebugRecords(llvm::Instruction &I,
                                         llvm::Instruction &Copy,
                                         RecordMap &Assigns) {
  auto Map = [&](llvm::Value *V) {
    if (!isOriginal(*V))
      reportUnfinished(F, "a debug record names a value that is not in it");
    return getCopy(*V);
  };
  for (DbgRecord &R : I.getDbgRecordRange()) {
    DbgRecord *Clone = R.clone();
    Copy.getParent()->createMarker(&Copy)->insertDbgRecord(
        Clone, /*InsertAtHead=*/false);
    auto *Variable = dyn_cast<DbgVariableRecord>(&R);
    if (!Variable)
      continue;
    auto *Twin = cast<DbgVariableRecord>(Clone);
    if (Variable->isDbgAssign())
      Assigns[Variable] = Twin;
    for (unsigned Slot : {Journal::DebugLocation, Journal::DebugAddress}) {
      Metadata *&Old = slotsOf(*Variable)[Slot];
      if (!isa_and_nonnull<LocalAsMetadata, DIArgList>(Old))
        continue;
      Metadata *New = mapLocals(Old, Map);
      setRanked(*Twin, Slot, New, getRank(Old));
      // A list is itself among the users of its values.
      if (auto *List = dyn_cast<DIArgList>(New))
        for (auto [From, To] :
             zip_equal(cast<DIArgList>(Old)->getArgs(), List->getArgs()))
          if (uint64_t *Rank = findRank(From, &From))
            setRank(To, &To, *Rank);
    }
  }
}

/// LLVM goes from an ID to all that is linked to it, so the originals let go.
void WorkingCopy::Body::handOverAssignments(const RecordMap &Assigns) {
  for (auto &[ID, Linked] : Assignments) {
    erase_if(Linked.Instructions, [&](auto *I) { return !isOriginal(*I); });
    erase_if(Linked.Records, [&](auto *R) { return !Assigns.contains(R); });
    for (llvm::Instruction *I : Linked.Instructions) {
      auto *Copy = cast<llvm::Instruction>(getCopy(*I));
      I->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
      Copy->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
      Copy->setMetadata(LLVMContext::MD_DIAssignID, ID);
    }
    for (DbgVariableRecord *R : Linked.Records) {
      debugOperands(*R).resetDebugValue(Journal::DebugAssignID, nullptr);
      Assigns.lookup(R)->setAssignId(ID);
    }
  }
}

bool WorkingCopy::Body::isOriginal(const llvm::Value &V) const {
  if (const auto *I = dyn_cast<llvm::Instruction>(&V)) {
    unsigned Index = field<InstOrder>(*I);
    return Index < Instructions.size() && Instructions[Index].Original == I;
  }
  if (const auto *Arg = dyn_cast<llvm::Argument>(&V))
    return Arg->getParent() == &F && Arg == getOriginal(*Arg);
  return BlockIndices.contains(&V);
}

llvm::Value *WorkingCopy::Body::getCopy(const llvm::Value &Original) const {
  assert(isOriginal(Original) && "not a value of the parked body");
  if (const auto *I = dyn_cast<llvm::Instruction>(&Original))
    return Instructions[field<InstOrder>(*I)].Copy;
  if (const auto *Arg = dyn_cast<llvm::Argument>(&Original))
    return CopiedArgs + Arg->getArgNo();
  return Blocks[BlockIndices.lookup(&Original)].Copy;
}

void WorkingCopy::Body::eraseCopy() {
  for (llvm::BasicBlock &BB : F)
    BB.dropAllReferences();
  // Code that gave up may have left instructions outside any block.
  for (llvm::BasicBlock &BB : F)
    for (llvm::Instruction &I : BB)
      while (!I.use_empty())
        I.use_begin()->set(nullptr);
  while (!F.empty())
    F.back().eraseFromParent();
}

void WorkingCopy::Body::comeBack() {
  assert(F.empty() && "the copy is still in the function");
  for (llvm::Argument &Arg : F.args())
    Arg.setName("");
  field<SymbolTable>(F) = std::move(Symbols);
  field<Arguments>(F) = OriginalArgs;
  bareList(F).splice(bareList(F).end(), ParkedBlocks);
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  field<NextBlockNumber>(F) = NextNumber;
  field<BlockNumberEpoch>(F) = Epoch;
#endif
  for (Record::OperandState &Place : reverse(SharedUses))
    relinkUse(*Place.U, Place.Other, Place.After);
  for (auto &[ID, Linked] : Assignments) {
    for (llvm::Instruction *I : Linked.Instructions)
      I->setMetadata(LLVMContext::MD_DIAssignID, ID);
    for (DbgVariableRecord *R : Linked.Records)
      R->setAssignId(ID);
  }
}

WorkingCopy::Body::~Body() {
  SaveAndRestore Originals(field<Arguments>(F), CopiedArgs);
  for (llvm::Argument &Arg : F.args())
    while (!Arg.use_empty())
      Arg.use_begin()->set(nullptr);
  call<FreeArguments>(F);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
