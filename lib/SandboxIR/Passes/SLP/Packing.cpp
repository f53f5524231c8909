//===- Packing.cpp - Growing a tree of vectors ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Vectorize/Packing.h"
#include "ByteWords.h"
#include "LoadWidener.h"
#include "Similarity.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxDepth = 96;
/// How many bundles with no new scalar even the smallest tree may have.
static constexpr unsigned FreeRevisits = 32;

Bundle::Bundle(ArrayRef<Value *> Lanes, Instruction *Near)
    : Lanes(Lanes), Near(Near) {
  if (scalars().empty())
    reportMisuse("a bundle needs a lane that is not null");
  if (!Near)
    reportMisuse("a bundle needs a place where its vector is wanted");
  Front = *scalars().begin();
  if (!VectorType::isValidElementType(Front->getType()))
    reportMisuse("the lanes of a bundle must be scalars");
  Leader = dyn_cast<Instruction>(Front);
  for (Value *Scalar : scalars()) {
    if (Scalar->getType() != Front->getType())
      reportMisuse("the lanes of a bundle differ in type");
    // The result of an invoke does not exist yet in the invoke's own block.
    if (Leader && (!isDefinedIn(Scalar, Leader->getParent()) ||
                   cast<Instruction>(Scalar)->isTerminator()))
      Leader = nullptr;
    else if (Leader && cast<Instruction>(Scalar)->comesBefore(Leader))
      Leader = cast<Instruction>(Scalar);
  }
}

LaneList Bundle::getOperands(unsigned Index) const {
  LaneList Operands;
  for (Value *Scalar : Lanes)
    Operands.push_back(Scalar ? cast<User>(Scalar)->getOperand(Index)
                              : nullptr);
  return Operands;
}

Emitter::Emitter(Packing &P, Instruction *Before, const DebugLoc &Location)
    : P(P), Scope(P.V.emitBefore(Before)), Previous(Before->getPrevNode()),
      Next(Before) {
  Scope->SetCurrentDebugLocation(Location);
}

Emitter::~Emitter() {
  for (Instruction *I = Previous ? Previous->getNextNode()
                                 : &Next->getParent()->front();
       I != Next; I = I->getNextNode())
    P.Emitted.push_back(I);
}

Packing::Packing(Vectorizer &V)
    : V(V), Scores(std::make_unique<Similarity>(V)),
      Loads(std::make_unique<LoadWidener>(*this)) {}

Packing::~Packing() = default;

struct Packing::Mark {
  size_t NumPacks, NumScalars, NumDeferred;
  int Saving;
};

Packing::Mark Packing::getMark() const {
  return {PackOrder.size(), PackedScalars.size(), Deferred.size(), Saving};
}

// The emitted instructions stay until finish(), since another bundle may reuse
// their loads and shuffles.
void Packing::abandonSince(const Mark &M) {
  assert(M.NumPacks <= PackOrder.size() &&
         M.NumScalars <= PackedScalars.size() &&
         "marks are abandoned innermost first");
  while (PackOrder.size() > M.NumPacks)
    Packs.erase(PackOrder.pop_back_val());
  while (PackedScalars.size() > M.NumScalars)
    ScalarToLane.erase(PackedScalars.pop_back_val());
  Deferred.truncate(M.NumDeferred);
  Saving = M.Saving;
}

/// The number of different scalars that would have to be inserted.
static int countVariables(const Bundle &B) {
  SmallPtrSet<Value *, 16> Variables;
  for (Value *Scalar : B.scalars())
    if (!isa<Constant>(Scalar))
      Variables.insert(Scalar);
  return Variables.size();
}

Value *Packing::reuse(const Bundle &B) {
  bool AllHaveLanes = all_of(B.scalars(), [&](Value *Scalar) {
    return isa<Constant>(Scalar) || findLane(Scalar);
  });
  if (!AllHaveLanes)
    return nullptr;
  // A new wide load costs no more than a shuffle of several vectors.
  LaneRef First = findLane(B.front());
  if (isa<LoadInst>(B.front()) && any_of(B.scalars(), [&](Value *Scalar) {
        return findLane(Scalar).Vector != First.Vector;
      }))
    return nullptr;
  return gather(B);
}

/// Whether \p Scalar computes on floats, and must do so as IEEE 754 says.
static bool isExactFloatMath(const Value *Scalar) {
  return isa<BinaryOperator, CmpInst, CallInst>(Scalar) &&
         isa<FPMathOperator>(Scalar) && !cast<Instruction>(Scalar)->isFast();
}

// In a DAG, the paths from a root lead to exponentially many bundles. Limiting
// the bundles that hold no new scalar keeps an attempt linear in the number of
// scalars that it reaches.
bool Packing::mayExplore(const Bundle &B) {
  size_t NumSeen = Seen.size();
  Seen.insert(B.scalars().begin(), B.scalars().end());
  if (Seen.size() == NumSeen) {
    if (NumRevisits >= FreeRevisits + NumSeen / 2)
      return false;
    ++NumRevisits;
  }
  // The search charges for edits only when the attempt is over, so check here
  // that the budget will cover them.
  constexpr uint64_t StepsPerLane = 8, EditsPerInstruction = 4;
  return V.spendOnScan(StepsPerLane * B.size()) &&
         EditsPerInstruction * Emitted.size() <
             V.getSearchContext().getBudget().getRemaining();
}

Value *Packing::runPackers(const Bundle &B) {
  // The vectors of 32-bit ARM flush denormals to zero, and its scalars do not.
  if (V.getTTI().isFPVectorizationPotentiallyUnsafe() &&
      any_of(B.scalars(), isExactFloatMath))
    return nullptr;
  if (any_of(B.scalars(),
             [&](Value *X) { return getImpl(V).mustStayScalar(X); }))
    return nullptr;
  int Variables = countVariables(B);
  if (Variables < 2 || Depth > MaxDepth || !V.isLaneType(B.getLaneType()) ||
      !mayExplore(B))
    return nullptr;
  if (any_of(B.scalars(), [&](Value *Scalar) {
        return isa<BinaryOperator>(Scalar) &&
               staysByteWise(V, *cast<Instruction>(Scalar));
      }))
    return nullptr;
  Mark Before = getMark();
  const Extensions &Pieces = getImpl(V).getExtensions();
  for (const Packer &Pack :
       concat<const Packer>(Pieces.Packers, Pieces.PartialPackers)) {
    Value *Vector = Pack(*this, B);
    if (Vector && Vector->getType() != B.getType())
      reportMisuse("a packer returned a value of the wrong type");
    if (Vector && Saving - Before.Saving > -Variables)
      return Vector;
    abandonSince(Before);
    // Trying a second packer at every level would take exponential time.
    if (Vector)
      break;
  }
  return nullptr;
}

Value *Packing::vectorize(ArrayRef<Value *> Lanes, Instruction *Near) {
  Bundle B(Lanes, Near);
  // A sanitizer may check every lane, so fill the unused ones with a real
  // value.
  if (is_contained(Lanes, nullptr) && getImpl(V).sanitizesValues()) {
    LaneList Filled(Lanes);
    std::replace(Filled.begin(), Filled.end(), static_cast<Value *>(nullptr),
                 B.front());
    return vectorize(Filled, Near);
  }
  LaneList Key(Lanes);
  Key.push_back(Near->getParent());
  // A null entry means that the bundle is its own operand, through a cycle.
  if (auto Known = Packs.find(Key); Known != Packs.end())
    return Known->second ? Known->second : gather(B);
  PackOrder.push_back(ArrayRef(Key).copy(Keys));
  Packs[PackOrder.back()] = nullptr;

  ++Depth;
  Value *Vector = reuse(B);
  if (!Vector)
    Vector = runPackers(B);
  if (!Vector)
    Vector = gather(B);
  Packs[Key] = Vector;
  assert(Vector->getType() == B.getType() &&
         "the vector must match its bundle");

  while (Depth == 1 && !Deferred.empty())
    Deferred.pop_back_val()();
  --Depth;
  return Vector;
}

Value *Packing::tryVectorize(ArrayRef<Value *> Lanes, Instruction *Near) {
  Value *Vector = vectorize(Lanes, Near);
  bool IsPacked = any_of(Lanes, [&](Value *X) { return X && findLane(X); });
  return IsPacked ? Vector : nullptr;
}

void Packing::defer(std::function<void()> Step) {
  if (!Depth)
    reportMisuse("only a packer can defer a step");
  Deferred.push_back(std::move(Step));
}

SmallVector<LaneRef, 16> Packing::loadWide(const Bundle &Scalars) {
  return Loads->load(Scalars);
}

Emitter Packing::emitAt(Instruction *Near, ArrayRef<Value *> Operands) {
  BasicBlock *BB = Near->getParent();
  assert(BB && "cannot emit at an erased instruction");
  Instruction *Before = Near;
  for (Value *Operand : Operands)
    if (isDefinedIn(Operand, BB) &&
        !cast<Instruction>(Operand)->comesBefore(Before))
      Before = cast<Instruction>(Operand)->getNextNode();
  if (isa<PHINode>(Before) || Before->isEHPad())
    Before = getImpl(V).getFirstInsertionPoint(*BB);
  return {*this, Before, Near->getDebugLoc()};
}

Emitter Packing::emitHoisted(Instruction *Near, ArrayRef<Value *> Operands) {
  BasicBlock *BB = Near->getParent();
  if (none_of(Operands, [&](Value *X) { return isDefinedIn(X, BB); }))
    if (BasicBlock *Entry = getEntryOfSingleBlockLoop(BB))
      return {*this, Entry->getTerminator(), DebugLoc()};
  return emitAt(Near, Operands);
}

void Packing::inherit(Value *Vector, ArrayRef<Value *> Scalars) {
  auto *I = dyn_cast<Instruction>(Vector);
  if (!I)
    return;
  LaneList Present;
  copy_if(Scalars, std::back_inserter(Present), [](Value *X) { return X; });
  auto *First = cast<Instruction>(Present.front());
  I->copyIRFlags(First);
  DILocation *Location = First->getDebugLoc();
  for (Value *Scalar : drop_begin(Present)) {
    I->andIRFlags(Scalar);
    // Line 0 would hide the whole vector from a profile or a breakpoint.
    DILocation *Merged = DILocation::getMergedLocation(
        Location, cast<Instruction>(Scalar)->getDebugLoc());
    if (Merged && Merged->getLine())
      Location = Merged;
  }
  I->setDebugLoc(Location);
  if (First->hasMetadataOtherThanDebugLoc())
    propagateMetadata(I, Present);
}

Value *Packing::define(ArrayRef<Value *> Scalars, Value *Vector) {
  if (!isa<FixedVectorType>(Vector->getType()) ||
      getNumLanes(Vector) < Scalars.size())
    reportMisuse("Packing::define needs a vector with a lane for each scalar");
  auto *I = dyn_cast<Instruction>(Vector);
  if (!I)
    return Vector;
  // The vector is known to dominate the scalar's users in other blocks only if
  // the two share a block.
  for (auto [Lane, Scalar] : enumerate(Scalars))
    if (isDefinedIn(Scalar, I->getParent()) &&
        ScalarToLane.try_emplace(Scalar, LaneRef{I, static_cast<int>(Lane)})
            .second) {
      PackedScalars.push_back(cast<Instruction>(Scalar));
      ++Saving;
    }
  --Saving;
  return Vector;
}

void Packing::absorb(Instruction *Scalar) {
  if (ScalarToLane.try_emplace(Scalar).second) {
    PackedScalars.push_back(Scalar);
    ++Saving;
  }
}

LaneRef Packing::findLane(Value *Scalar) const {
  if (auto *Extract = dyn_cast<ExtractElementInst>(Scalar)) {
    Value *Vector = Extract->getVectorOperand();
    auto *Index = dyn_cast<ConstantInt>(Extract->getIndexOperand());
    if (Index && isa<FixedVectorType>(Vector->getType()) &&
        !Index->uge(getNumLanes(Vector)))
      return {Vector, static_cast<int>(Index->getZExtValue())};
  }
  return ScalarToLane.lookup(Scalar);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
