//===- Addresses.cpp - Pointers as a base plus a constant -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Addresses.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/Allocator.h"

using namespace llvm;
using sandboxir::AddressBase;
using Extension = AddressBase::Extension;

namespace {

/// Decomposes one pointer. Arithmetic wraps, as that of addresses does.
class Decomposer {
public:
  /// \p Inputs, unless null, gets the instructions that the answer depends on.
  Decomposer(const DataLayout &DL, DenseSet<Value *> *Inputs, Value *Pointer)
      : DL(DL), Inputs(Inputs),
        Width(DL.getIndexTypeSizeInBits(Pointer->getType())) {
    addPointer(Pointer);
  }

  /// Offsets near the ends of the range could wrap past each other.
  bool isUsable() const {
    return Width <= 64 && isIntN(std::min(Width - 2, 48U), getOffset());
  }
  int64_t getOffset() const { return SignExtend64(Offset, Width); }

  AddressBase takeBase() {
    assert(isUsable() && "the decomposition may have wrapped");
    for (AddressBase::Term &T : Base.Terms)
      T.Scale = SignExtend64(T.Scale, Width);
    erase_if(Base.Terms, [](const AddressBase::Term &T) { return !T.Scale; });
    sort(Base.Terms, [](const auto &A, const auto &B) {
      return std::tie(A.Index, A.Widening) < std::tie(B.Index, B.Widening);
    });
    return std::move(Base);
  }

private:
  /// Records that the answer depends on \p V, and returns whether the step
  /// limit allows looking through it.
  bool mayLookThrough(Value *V) {
    if (Inputs && isa<Instruction>(V))
      Inputs->insert(V);
    return Width <= 64 && Steps++ < MaxSteps;
  }

  /// Whether \p Ext distributes over \p Op.
  static bool distributes(const BinaryOperator &Op, Extension Ext) {
    switch (Op.getOpcode()) {
    case Instruction::Or:
      return cast<PossiblyDisjointInst>(Op).isDisjoint();
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Mul:
    case Instruction::Shl:
      return Ext == Extension::None ||
             (Ext == Extension::Signed ? Op.hasNoSignedWrap()
                                       : Op.hasNoUnsignedWrap());
    default:
      return false;
    }
  }

  static uint64_t extend(const ConstantInt &C, Extension Ext) {
    return Ext == Extension::Unsigned ? C.getZExtValue() : C.getSExtValue();
  }

  /// The constant by which \p Next exceeds \p Phi.
  std::optional<uint64_t> getStep(Value *Next, PHINode &Phi, Extension Ext) {
    uint64_t Step = 0;
    while (Next != &Phi) {
      if (!isa<GEPOperator, BinaryOperator>(Next) || !mayLookThrough(Next))
        return std::nullopt;
      if (auto *GEP = dyn_cast<GEPOperator>(Next)) {
        APInt Bytes(Width, 0);
        if (!GEP->accumulateConstantOffset(DL, Bytes))
          return std::nullopt;
        Step += Bytes.getSExtValue();
      } else {
        auto *Add = cast<BinaryOperator>(Next);
        auto *C = dyn_cast<ConstantInt>(Add->getOperand(1));
        if (!C || Add->getOpcode() != Instruction::Add ||
            !distributes(*Add, Ext))
          return std::nullopt;
        Step += extend(*C, Ext);
      }
      Next = cast<User>(Next)->getOperand(0);
    }
    return Step;
  }

  /// If \p V is an affine induction variable, adds a term for its step and
  /// returns its start value. Otherwise returns null.
  Value *addInduction(Value *V, Extension Ext, uint64_t Scale) {
    auto *Phi = dyn_cast<PHINode>(V);
    if (!Phi || Phi->getNumIncomingValues() != 2)
      return nullptr;
    for (unsigned Back : {0, 1}) {
      unsigned StepsBefore = Steps;
      auto Step = getStep(Phi->getIncomingValue(Back), *Phi, Ext);
      Steps = StepsBefore;
      if (Step) {
        addTerm(Phi->getParent(), Extension::None, Scale * *Step);
        return Phi->getIncomingValue(1 - Back);
      }
    }
    return nullptr;
  }

  void addTerm(Value *Index, Extension Ext, uint64_t Scale) {
    for (AddressBase::Term &T : Base.Terms)
      if (T.Index == Index && T.Widening == Ext) {
        T.Scale = static_cast<int64_t>(Scale + T.Scale);
        return;
      }
    Base.Terms.push_back({Index, Ext, static_cast<int64_t>(Scale)});
  }

  bool addArithmetic(BinaryOperator &Op, Extension Ext, uint64_t Scale) {
    if (!distributes(Op, Ext))
      return false;
    Value *Left = Op.getOperand(0), *Right = Op.getOperand(1);
    auto *C = dyn_cast<ConstantInt>(Right);
    switch (Op.getOpcode()) {
    case Instruction::Mul:
      if (C)
        addIndex(Left, Ext, Scale * extend(*C, Ext));
      return C;
    case Instruction::Shl:
      if (!C || C->uge(C->getBitWidth()))
        return false;
      addIndex(Left, Ext, Scale << C->getZExtValue());
      return true;
    default:
      addIndex(Left, Ext, Scale);
      addIndex(Right, Ext, Op.getOpcode() == Instruction::Sub ? -Scale : Scale);
      return true;
    }
  }

  void addIndex(Value *V, Extension Ext, uint64_t Scale) {
    assert(V->getType()->getIntegerBitWidth() <= Width &&
           "an index is never truncated");
    if (auto *C = dyn_cast<ConstantInt>(V)) {
      Offset += Scale * extend(*C, Ext);
      return;
    }
    if (!mayLookThrough(V))
      return addTerm(V, Ext, Scale);
    if (auto *Op = dyn_cast<BinaryOperator>(V))
      if (addArithmetic(*Op, Ext, Scale))
        return;
    if (auto *ZExt = dyn_cast<ZExtInst>(V)) {
      bool AsSigned = ZExt->hasNonNeg() && Ext != Extension::Unsigned;
      return addIndex(ZExt->getOperand(0),
                      AsSigned ? Extension::Signed : Extension::Unsigned,
                      Scale);
    }
    if (isa<SExtInst>(V) && Ext != Extension::Unsigned)
      return addIndex(cast<User>(V)->getOperand(0), Extension::Signed, Scale);
    if (Value *Start = addInduction(V, Ext, Scale))
      return addIndex(Start, Ext, Scale);
    addTerm(V, Ext, Scale);
  }

  bool addIndices(GEPOperator &GEP) {
    if (GEP.getSourceElementType()->isScalableTy() ||
        any_of(GEP.indices(), [&](Value *Index) {
          return Index->getType()->getScalarSizeInBits() > Width;
        }))
      return false;
    for (auto It = gep_type_begin(GEP); It != gep_type_end(GEP); ++It) {
      Value *Index = It.getOperand();
      if (StructType *Struct = It.getStructTypeOrNull()) {
        Offset += DL.getStructLayout(Struct)->getElementOffset(
            cast<ConstantInt>(Index)->getZExtValue());
        continue;
      }
      bool IsNarrow = Index->getType()->getScalarSizeInBits() < Width;
      addIndex(Index, IsNarrow ? Extension::Signed : Extension::None,
               It.getSequentialElementStride(DL));
    }
    return true;
  }

  void addPointer(Value *V) {
    while (mayLookThrough(V) && V->getType()->isPointerTy()) {
      auto *GEP = dyn_cast<GEPOperator>(V);
      Value *Next = GEP && addIndices(*GEP)
                        ? GEP->getPointerOperand()
                        : addInduction(V, Extension::None, 1);
      if (!Next)
        break;
      V = Next;
    }
    Base.Root = V;
  }

  static constexpr unsigned MaxSteps = 48;

  const DataLayout &DL;
  DenseSet<Value *> *Inputs;
  unsigned Width;
  unsigned Steps = 0;
  uint64_t Offset = 0;
  AddressBase Base = {};
};

struct AddressBaseInfo : DenseMapInfo<const AddressBase *> {
  static unsigned getHashValue(const AddressBase *Base) {
    uint64_t Hash = DenseMapInfo<Value *>::getHashValue(Base->Root);
    for (const AddressBase::Term &T : Base->Terms)
      Hash = Hash * 31 + DenseMapInfo<Value *>::getHashValue(T.Index) + T.Scale;
    return Hash;
  }
  static bool isEqual(const AddressBase *A, const AddressBase *B) {
    if (A == B || B == getEmptyKey() || B == getTombstoneKey() ||
        A == getEmptyKey() || A == getTombstoneKey())
      return A == B;
    return A->Root == B->Root &&
           std::equal(A->Terms.begin(), A->Terms.end(), B->Terms.begin(),
                      B->Terms.end(), [](const auto &X, const auto &Y) {
                        return X.Index == Y.Index && X.Widening == Y.Widening &&
                               X.Scale == Y.Scale;
                      });
  }
};

} // namespace

namespace llvm::sandboxir {
inline namespace v1 {

bool AddressBase::operator==(const AddressBase &Other) const {
  return AddressBaseInfo::isEqual(this, &Other);
}

std::pair<AddressBase, int64_t> decomposeAddress(const llvm::Value *Pointer,
                                                 const DataLayout &DL) {
  auto *Root = const_cast<llvm::Value *>(Pointer);
  Decomposer Parts(DL, nullptr, Root);
  if (Parts.isUsable())
    return {Parts.takeBase(), Parts.getOffset()};
  return {{Root, {}}, 0};
}

using detail::Record;

class Addresses::Impl final : detail::LogReader {
public:
  Impl(Context &Ctx, const DataLayout &DL)
      : LogReader(detail::getJournal(Ctx)), DL(DL), NumRead(Log->size()) {}

  Address get(llvm::Value *Pointer) {
    // The IR may show a state that the log does not end in. And a constant can
    // be freed, and its address reused, with no record of that.
    if (LLVM_UNLIKELY(!Log || Log->isBusy() || isa<llvm::Constant>(Pointer)))
      return decompose(Pointer, nullptr);
    checkForUntrackedEdits();
    if (NumRead != Log->size())
      catchUp();
    auto [It, IsNew] = Cache.try_emplace(Pointer);
    if (IsNew)
      It->second = decompose(Pointer, &Inputs);
    return It->second;
  }

private:
  Address decompose(llvm::Value *Pointer, DenseSet<llvm::Value *> *Read) {
    Decomposer Parts(DL, Read, Pointer);
    if (Parts.isUsable())
      return {intern(Parts.takeBase()), Parts.getOffset()};
    return {intern({Pointer, {}}), 0};
  }

  const AddressBase *intern(AddressBase Base) {
    auto It = Bases.find(&Base);
    if (It != Bases.end())
      return *It;
    return *Bases.insert(new (Arena.Allocate()) AddressBase(std::move(Base)))
                .first;
  }

  void forgetAll() {
    Inputs = DenseSet<llvm::Value *>();
    Cache.shrink_and_clear();
  }

  void noteEdit(llvm::Value *V) {
    if (isa<llvm::Constant>(V) || Inputs.contains(V))
      forgetAll();
  }

  /// Forgets what \p Records outdate. Those of kind \p Death end a value.
  void read(ArrayRef<Record> Records, Change::Kind Death) {
    for (const Record &R : Records) {
      if (Cache.empty())
        return;
      if (R.Tag == Record::Operand) {
        // The others are steps of a creation, an erasure or an update.
        if (R.Op.Other && R.Op.U->get())
          noteEdit(R.Op.U->getUser());
      } else if (R.Tag == Record::End) {
        llvm::Value *Subject = R.Bracket.Subject;
        if (R.Group == Death && isa<llvm::Instruction>(Subject)) {
          // Whatever used it is changed or erased too.
          if (Inputs.erase(Subject))
            Cache.erase(Subject);
        } else if (R.Group == Death || R.Group == Change::Update) {
          noteEdit(Subject);
        }
      } else if (R.Tag == Record::Position) {
        // An induction variable's term names its block.
        if (isa<llvm::PHINode>(R.Pos.I) && R.Pos.I->getParent())
          noteEdit(R.Pos.I);
      } else if (R.Tag == Record::Replaced) {
        if (isa<llvm::Constant>(R.Pair.From))
          forgetAll();
      } else if (R.Tag == Record::UseSwap || R.Tag == Record::Boxed ||
                 (R.Tag == Record::Field &&
                  R.Owner == Record::AnnouncedValue)) {
        forEachEdited(R, [&](llvm::Value *V) { noteEdit(V); });
      }
    }
  }

  void catchUp() {
    read(Log->getRecords().drop_front(std::exchange(NumRead, Log->size())),
         Change::Erase);
  }

  /// Context::forget() announces them, by giving the state a new name.
  void checkForUntrackedEdits() {
    if (!Log->size() &&
        std::exchange(Committed, Log->getState()) != Log->getState())
      forgetAll();
  }

  void didSave() override { checkForUntrackedEdits(); }
  void willRevert() override {
    // What the cache has not seen needs no undoing.
    size_t Start = Log->getSizeAt(Log->getDepth() - 1);
    if (NumRead <= Start)
      return;
    catchUp();
    read(Log->getRecords().drop_front(Start), Change::Create);
    NumRead = Start;
  }
  void willCommit() override {
    // A client's change has a log of its own.
    Log->isReverting() ? forgetAll() : catchUp();
  }
  void didCommit() override {
    if (Log->isReverting())
      return;
    NumRead = 0;
    Committed = Log->getState();
  }

  const DataLayout &DL;
  /// How many records of the log the cache is up to date with.
  size_t NumRead;
  /// The token of the state in which the log was last seen empty.
  uint64_t Committed = 0;
  DenseMap<llvm::Value *, Address> Cache;
  /// The instructions that the cached answers depend on.
  DenseSet<llvm::Value *> Inputs;
  DenseSet<const AddressBase *, AddressBaseInfo> Bases;
  SpecificBumpPtrAllocator<AddressBase> Arena;
};

Addresses::Addresses(Context &Ctx, const DataLayout &DL)
    : P(std::make_unique<Impl>(Ctx, DL)) {}

Addresses::~Addresses() = default;

Address Addresses::get(llvm::Value *Pointer) { return P->get(Pointer); }

std::optional<int64_t> Addresses::getDistance(llvm::Value *From,
                                              llvm::Value *To) {
  Address A = get(From), B = get(To);
  if (A.Base != B.Base)
    return std::nullopt;
  return B.Offset - A.Offset;
}

std::optional<int64_t> Addresses::computeDistance(const DataLayout &DL,
                                                  llvm::Value *From,
                                                  llvm::Value *To) {
  if (From == To)
    return 0;
  Decomposer A(DL, nullptr, From), B(DL, nullptr, To);
  if (!A.isUsable() || !B.isUsable())
    return std::nullopt;
  AddressBase BaseA = A.takeBase(), BaseB = B.takeBase();
  if (!AddressBaseInfo::isEqual(&BaseA, &BaseB))
    return std::nullopt;
  return B.getOffset() - A.getOffset();
}

} // namespace v1
} // namespace llvm::sandboxir
