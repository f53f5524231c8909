//===- Snapshot.cpp - Reads the facts of a snapshot -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Snapshots test the journal, so they are independent of it: they record all
// the state that LLVM exposes, not only the state that the journal changes.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Snapshot.h"
#include "../Journal/LLVMInternals.h"
#include "SnapshotState.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using sandboxir::Snapshot;
using sandboxir::SnapshotOptions;
using sandboxir::detail::Aspect;
using sandboxir::detail::Fact;
using sandboxir::detail::SnapshotState;
using sandboxir::detail::Subject;
namespace internals = sandboxir::detail::internals;

namespace {

/// LLVM's printer recurses into constants, so deeper ones are not printed.
constexpr unsigned MaxPrintedDepth = 256;

/// How much of a global's use list belongs to the snapshot of one function. New
/// uses come first, and reading all would be quadratic over a module.
constexpr size_t MaxSharedUses = 32;

uintptr_t toWord(const void *P) { return reinterpret_cast<uintptr_t>(P); }

class Reader {
public:
  Reader(SnapshotState &State, SnapshotOptions Options, bool IsWholeModule)
      : State(State), Options(Options), IsWholeModule(IsWholeModule) {}

  void list(const Value &V, uint32_t Parent = Subject::None);
  void listBody(const Function &F);
  /// Reads the listed values, and all that they use.
  void readAll(const Module *M);
  bool isPrintable() const;

private:
  SnapshotState &State;
  SnapshotOptions Options;
  bool IsWholeModule;
  uint32_t Current = Subject::None;

  const Value &getValue(size_t Index) const {
    return *static_cast<const Value *>(State.Subjects[Index].Address);
  }

  void note(Aspect Kind, uint64_t Word, size_t Index = Fact::NoIndex) {
    State.Facts.push_back(
        {Word, Current,
         static_cast<uint32_t>(std::min<size_t>(Index, Fact::NoIndex)),
         static_cast<uint32_t>(Kind)});
  }
  void noteAddress(Aspect Kind, const void *P, size_t Index = Fact::NoIndex) {
    note(Kind, toWord(P), Index);
  }
  /// Notes \p V, and queues it to be read.
  void noteReached(Aspect Kind, const Value *V, size_t Index) {
    if (V)
      list(*V);
    noteAddress(Kind, V, Index);
  }
  template <typename T> void noteIndices(ArrayRef<T> Indices) {
    note(Aspect::NumIndices, Indices.size());
    for (auto [N, Index] : enumerate(Indices))
      note(Aspect::Index, static_cast<uint64_t>(Index), N);
  }
  template <typename T> void readAttachments(const T &Owner) {
    SmallVector<std::pair<unsigned, MDNode *>, 4> Attachments;
    Owner.getAllMetadata(Attachments);
    note(Aspect::NumMetadata, Attachments.size());
    for (auto [Kind, Node] : Attachments)
      noteAddress(Aspect::Metadata, Node, Kind);
  }

  void readModule(const Module &M);
  void readValue(const Value &V, bool IsListed);
  void readOperands(const User &U);
  bool isIgnored(const Use &U) const;
  void readDebugUsers(const Value &V);
  void readAssignments(Metadata *ID);
  void readUses(const Value &V);
  void readNextUses(const User &U);
  void readInstruction(const Instruction &I);
  void readPayload(const Instruction &I);
  void readBlock(const BasicBlock &BB);
  void readGlobal(const GlobalValue &G);
  void readFunction(const Function &F);
  void readSymbols(const ValueSymbolTable &Table);
  void readLookup(const Value &V, const Function *F);
  void readRecords(const DbgMarker *Marker);
  void readValuesIn(const Metadata *MD, Aspect Count, Aspect Each,
                    size_t Index);
};

} // namespace

void Reader::list(const Value &V, uint32_t Parent) {
  if (!State.SubjectIndices.try_emplace(toWord(&V), State.Subjects.size())
           .second)
    return;
  size_t Start = State.Names.size();
  if (const auto *Int = dyn_cast<ConstantInt>(&V)) {
    SmallString<24> Digits;
    Int->getValue().toString(Digits, 10, /*Signed=*/Int->getBitWidth() > 1);
    State.Names += Digits;
  } else if (V.hasName()) {
    State.Names += V.getName();
  }
  State.Subjects.push_back({&V, Start,
                            static_cast<uint32_t>(State.Names.size() - Start),
                            Parent, V.getValueID()});
}

void Reader::listBody(const Function &F) {
  // Asking for the arguments of a declaration would create them.
  if (F.empty())
    return;
  assert(State.SubjectIndices.count(toWord(&F)) && "list the function first");
  uint32_t FunctionIndex = State.SubjectIndices.lookup(toWord(&F));
  for (const Argument &A : F.args())
    list(A, FunctionIndex);
  for (const BasicBlock &BB : F) {
    uint32_t BlockIndex = State.Subjects.size();
    list(BB, FunctionIndex);
    for (const Instruction &I : BB)
      list(I, BlockIndex);
  }
}

void Reader::readModule(const Module &M) {
  // A new declaration goes to the end of its list.
  noteReached(Aspect::LastFunction,
              M.empty() ? nullptr : &M.getFunctionList().back(), Fact::NoIndex);
  noteReached(Aspect::LastVariable,
              M.global_empty() ? nullptr : &*std::prev(M.global_end()),
              Fact::NoIndex);
  readSymbols(M.getValueSymbolTable());

  hash_code Hash = hash_combine(M.getDataLayoutStr(), M.getModuleInlineAsm(),
                                M.getComdatSymbolTable().size());
  for (const NamedMDNode &Node : M.named_metadata())
    Hash = hash_combine(Hash, Node.getName(), Node.getNumOperands());
  note(Aspect::ModuleFields, Hash);
}

void Reader::readAll(const Module *M) {
  State.NumListed = State.Subjects.size();
  if (M)
    readModule(*M);
  constexpr size_t UsualFactsPerValue = 20;
  State.Facts.reserve(State.Facts.size() +
                      UsualFactsPerValue * State.NumListed);
  // Reading a value lists its operands, so the list grows on the way.
  for (Current = 0; Current != State.Subjects.size(); ++Current)
    readValue(getValue(Current), Current < State.NumListed);
  // Uses come last, so that a wrong operand is reported before a wrong use
  // list.
  for (Current = 0; Current != State.Subjects.size(); ++Current)
    readUses(getValue(Current));
  for (Current = 0; !IsWholeModule && Current != State.NumListed; ++Current)
    if (const auto *U = dyn_cast<User>(&getValue(Current)))
      readNextUses(*U);
  if (Options.Handles)
    for (size_t N = 0; N != State.NumListed; ++N)
      State.Handles.emplace_back(const_cast<Value *>(&getValue(N)));
}

void Reader::readValue(const Value &V, bool IsListed) {
  noteAddress(Aspect::Address, &V);
  noteAddress(Aspect::Type, V.getType());
  if (const auto *G = dyn_cast<GlobalValue>(&V)) {
    readGlobal(*G);
    // What a global refers to is no part of the functions that use it.
    if (!IsListed)
      return;
    if (const auto *F = dyn_cast<Function>(G))
      readFunction(*F);
  } else if (const auto *I = dyn_cast<Instruction>(&V)) {
    readInstruction(*I);
  } else if (const auto *BB = dyn_cast<BasicBlock>(&V)) {
    readBlock(*BB);
  } else if (const auto *A = dyn_cast<Argument>(&V)) {
    readLookup(V, A->getParent());
  } else if (const auto *Wrapper = dyn_cast<MetadataAsValue>(&V)) {
    readValuesIn(Wrapper->getMetadata(), Aspect::NumMetadataValues,
                 Aspect::MetadataValue, 0);
  }
  if (const auto *U = dyn_cast<User>(&V))
    readOperands(*U);
}

void Reader::readOperands(const User &U) {
  note(Aspect::NumOperands, U.getNumOperands());
  for (unsigned N = 0, E = U.getNumOperands(); N != E; ++N)
    noteReached(Aspect::Operand, U.getOperand(N), N);
}

bool Reader::isIgnored(const Use &U) const {
  const User *Owner = U.getUser();
  return !Options.DeadConstants && isa<Constant>(Owner) &&
         !isa<GlobalValue>(Owner) && !State.SubjectIndices.count(toWord(Owner));
}

/// The order of debug users matters, since passes visit them in it.
void Reader::readDebugUsers(const Value &V) {
  SmallVector<DbgVariableRecord *> Users;
  if (V.isUsedByMetadata())
    if (auto *Node = ValueAsMetadata::getIfExists(const_cast<Value *>(&V)))
      Users = Node->getAllDbgVariableRecordUsers();
  note(Aspect::NumDebugUsers, Users.size());
  for (auto [N, Record] : enumerate(Users))
    noteAddress(Aspect::DebugUser, Record, N);
}

void Reader::readAssignments(Metadata *ID) {
  if (!isa_and_nonnull<DIAssignID>(ID))
    return;
  at::AssignmentInstRange Linked = at::getAssignmentInsts(cast<DIAssignID>(ID));
  note(Aspect::NumAssignments, range_size(Linked));
  for (auto [N, I] : enumerate(Linked))
    noteAddress(Aspect::Assignment, I, N);
}

void Reader::readUses(const Value &V) {
  if (isa<ConstantData>(V))
    return;
  if (!isa<Constant>(V))
    readDebugUsers(V);
  size_t Limit = IsWholeModule || !isa<Constant>(V) ? SIZE_MAX : MaxSharedUses;
  size_t Count = State.Facts.size(), N = 0;
  note(Aspect::NumUses, 0);
  for (const Use &U : V.uses()) {
    if (N == Limit)
      break;
    if (isIgnored(U))
      continue;
    noteAddress(Aspect::User, U.getUser(), N);
    note(Aspect::UserOperand, U.getOperandNo(), N++);
  }
  State.Facts[Count].Word = N;
}

/// Records the position of each operand of \p U in use lists that are cut off
/// at MaxSharedUses.
void Reader::readNextUses(const User &U) {
  for (const Use &Operand : U.operands()) {
    if (!isa_and_nonnull<Constant>(Operand.get()) || isa<ConstantData>(Operand))
      continue;
    const Use *Next = Operand.getNext();
    while (Next && isIgnored(*Next))
      Next = Next->getNext();
    noteAddress(Aspect::NextUser, Next ? Next->getUser() : nullptr,
                Operand.getOperandNo());
  }
}

void Reader::readInstruction(const Instruction &I) {
  noteAddress(Aspect::Parent, I.getParent());
  readLookup(I, I.getParent() ? I.getFunction() : nullptr);
  note(Aspect::Flags, I.getRawSubclassOptionalData());
  note(Aspect::Fields, internals::field<internals::PackedFields>(I));
  readPayload(I);
  noteAddress(Aspect::DebugLoc, I.getDebugLoc().getAsMDNode());
  readAttachments(I);
  readAssignments(I.getMetadata(LLVMContext::MD_DIAssignID));
  readRecords(I.DebugMarker);
}

/// Reads what instructions keep beside their operands and packed fields.
void Reader::readPayload(const Instruction &I) {
  if (const auto *Phi = dyn_cast<PHINode>(&I)) {
    note(Aspect::NumOperands, Phi->getNumOperands());
    for (auto [N, BB] : enumerate(Phi->blocks()))
      noteAddress(Aspect::IncomingBlock, BB, N);
  } else if (const auto *Switch = dyn_cast<SwitchInst>(&I)) {
    note(Aspect::NumOperands, Switch->getNumOperands());
    for (const auto &Case : Switch->cases())
      noteReached(Aspect::CaseValue, Case.getCaseValue(), Case.getCaseIndex());
  } else if (const auto *Call = dyn_cast<CallBase>(&I)) {
    noteAddress(Aspect::InnerType, Call->getFunctionType());
    noteAddress(Aspect::Attributes, Call->getAttributes().getRawPointer());
    hash_code Bundles(0);
    for (const CallBase::BundleOpInfo &Info : Call->bundle_op_infos())
      Bundles = hash_combine(Bundles, Info.Tag->getKey(), Info.Begin, Info.End);
    note(Aspect::Bundles, Bundles);
  } else if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I)) {
    noteAddress(Aspect::InnerType, GEP->getSourceElementType());
    noteAddress(Aspect::InnerType, GEP->getResultElementType());
  } else if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    noteAddress(Aspect::InnerType, Alloca->getAllocatedType());
  } else if (const auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    noteIndices(Shuffle->getShuffleMask());
  } else if (const auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    noteIndices(Extract->getIndices());
  } else if (const auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    noteIndices(Insert->getIndices());
  } else if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    note(Aspect::SyncScope, Load->getSyncScopeID());
  } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    note(Aspect::SyncScope, Store->getSyncScopeID());
  } else if (std::optional<SyncScope::ID> Scope = getAtomicSyncScopeID(&I)) {
    note(Aspect::SyncScope, *Scope);
  }
}

void Reader::readBlock(const BasicBlock &BB) {
  noteAddress(Aspect::Parent, BB.getParent());
  readLookup(BB, BB.getParent());
  note(Aspect::AddressTaken, BB.hasAddressTaken());
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  if (BB.getParent())
    note(Aspect::BlockNumber, BB.getNumber());
#endif

  // An order that is marked invalid is renumbered before anyone relies on it.
  unsigned Misordered = 0;
  if (BB.isInstrOrderValid())
    for (const Instruction &I : BB)
      if (const Instruction *Next = I.getNextNode())
        Misordered += !I.comesBefore(Next);
  note(Aspect::Misordered, Misordered);

  const DbgMarker *Trailing =
      const_cast<BasicBlock &>(BB).getTrailingDbgRecords();
  note(Aspect::HasTrailingRecords, Trailing != nullptr);
  readRecords(Trailing);
}

void Reader::readGlobal(const GlobalValue &G) {
  noteAddress(Aspect::InnerType, G.getValueType());
  note(Aspect::Linkage,
       hash_combine(G.getLinkage(), G.getVisibility(), G.getUnnamedAddr(),
                    G.getDLLStorageClass(), G.getThreadLocalMode(),
                    G.isDSOLocal(), G.getPartition()));
  if (G.hasName() && G.getParent())
    noteAddress(Aspect::Lookup, G.getParent()->getNamedValue(G.getName()));
  if (const auto *Object = dyn_cast<GlobalObject>(&G)) {
    const Comdat *Group = Object->getComdat();
    note(Aspect::Placement,
         hash_combine(Object->getSection(), Group ? Group->getName() : ""));
    readAttachments(*Object);
  }
  if (const auto *Variable = dyn_cast<GlobalVariable>(&G)) {
    note(Aspect::Placement, encode(Variable->getAlign()));
    note(Aspect::Fields, hash_combine(Variable->isConstant(),
                                      Variable->isExternallyInitialized(),
                                      Variable->getCodeModelRaw()));
    note(Aspect::Attributes,
         DenseMapInfo<AttributeSet>::getHashValue(Variable->getAttributes()));
  } else if (const auto *F = dyn_cast<Function>(&G)) {
    note(Aspect::Placement, encode(F->getAlign()));
    note(Aspect::Fields,
         hash_combine(F->getCallingConv(), F->hasGC() ? F->getGC() : "",
                      F->getIntrinsicID(), F->hasPersonalityFn(),
                      F->hasPrefixData(), F->hasPrologueData()));
    noteAddress(Aspect::Attributes, F->getAttributes().getRawPointer());
  }
}

void Reader::readFunction(const Function &F) {
#if SANDBOXIR_HAS_BLOCK_NUMBERS
  note(Aspect::NextBlockNumber, F.getMaxBlockNumber());
#endif
  if (const ValueSymbolTable *Table = F.getValueSymbolTable())
    readSymbols(*Table);
}

void Reader::readSymbols(const ValueSymbolTable &Table) {
  note(Aspect::NumNames, Table.size());
  note(Aspect::NameSuffix, internals::field<internals::LastUnique>(Table));
}

void Reader::readLookup(const Value &V, const Function *F) {
  if (V.hasName() && F && F->getValueSymbolTable())
    noteAddress(Aspect::Lookup, F->getValueSymbolTable()->lookup(V.getName()));
}

static hash_code hashFields(const DbgRecord &Record) {
  const MDNode *Place = Record.getDebugLoc().getAsMDNode();
  const auto *Variable = dyn_cast<DbgVariableRecord>(&Record);
  if (!Variable)
    return hash_combine(Place, cast<DbgLabelRecord>(Record).getRawLabel());
  return hash_combine(Place, Variable->getType(), Variable->getRawVariable(),
                      Variable->getRawExpression(), Variable->getRawAssignID(),
                      Variable->getRawAddressExpression(),
                      isa_and_nonnull<DIArgList>(Variable->getRawLocation()));
}

void Reader::readRecords(const DbgMarker *Marker) {
  note(Aspect::NumRecords, Marker ? Marker->StoredDbgRecords.size() : 0);
  if (!Marker)
    return;
  for (auto [N, Record] : enumerate(Marker->StoredDbgRecords)) {
    noteAddress(Aspect::Record, &Record, N);
    const DbgMarker *Owner = Record.getMarker();
    noteAddress(Aspect::RecordOwner, Owner ? Owner->MarkedInstr : nullptr, N);
    note(Aspect::RecordFields, hashFields(Record), N);
    if (const auto *Variable = dyn_cast<DbgVariableRecord>(&Record)) {
      readAssignments(Variable->getRawAssignID());
      readValuesIn(Variable->getRawLocation(), Aspect::NumRecordValues,
                   Aspect::RecordValue, N);
      readValuesIn(Variable->isDbgAssign() ? Variable->getRawAddress()
                                           : nullptr,
                   Aspect::NumRecordValues, Aspect::RecordValue, N);
    }
  }
}

void Reader::readValuesIn(const Metadata *MD, Aspect Count, Aspect Each,
                          size_t Index) {
  if (const auto *One = dyn_cast_or_null<ValueAsMetadata>(MD)) {
    note(Count, 1, Index);
    noteReached(Each, One->getValue(), Index);
  } else if (const auto *List = dyn_cast_or_null<DIArgList>(MD)) {
    note(Count, List->getArgs().size(), Index);
    for (const ValueAsMetadata *Arg : List->getArgs())
      noteReached(Each, Arg->getValue(), Index);
  } else {
    note(Count, 0, Index);
  }
}

static bool isNested(const Value *V) {
  return isa_and_nonnull<ConstantExpr, ConstantAggregate>(V);
}

bool Reader::isPrintable() const {
  DenseMap<const Value *, unsigned> Depths;
  SmallVector<const Value *> Pending;
  for (size_t N = State.NumListed; N != State.Subjects.size(); ++N)
    if (isNested(&getValue(N)))
      Pending.push_back(&getValue(N));
  // A constant stays pending until its operands have their depths.
  while (!Pending.empty()) {
    const Value *V = Pending.back();
    if (Depths.count(V)) {
      Pending.pop_back();
      continue;
    }
    unsigned Depth = 1;
    for (const Value *Operand : cast<User>(V)->operand_values())
      if (unsigned Inner = Depths.lookup(Operand))
        Depth = std::max(Depth, Inner + 1);
      else if (isNested(Operand))
        Pending.push_back(Operand);
    if (Depth > MaxPrintedDepth)
      return false;
    if (Pending.back() == V)
      Depths[Pending.pop_back_val()] = Depth;
  }
  return true;
}

Snapshot::Snapshot(const llvm::Module &M, SnapshotOptions Options)
    : State(std::make_unique<SnapshotState>()) {
  Reader R(*State, Options, /*IsWholeModule=*/true);
  for (const llvm::GlobalValue &G : M.global_values())
    R.list(G);
  for (const llvm::Function &F : M)
    R.listBody(F);
  R.readAll(&M);
  if (Options.Text && R.isPrintable())
    raw_string_ostream(State->Text) << M;
}

Snapshot::Snapshot(const llvm::Function &F, SnapshotOptions Options)
    : State(std::make_unique<SnapshotState>()) {
  Reader R(*State, Options, /*IsWholeModule=*/false);
  R.list(F);
  R.listBody(F);
  R.readAll(F.getParent());
  if (Options.Text && R.isPrintable())
    raw_string_ostream(State->Text) << F;
}

Snapshot::Snapshot(Snapshot &&) noexcept = default;
Snapshot &Snapshot::operator=(Snapshot &&) noexcept = default;
Snapshot::~Snapshot() = default;

StringRef Snapshot::getText() const { return State->Text; }
