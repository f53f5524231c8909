//===- Packing.h - One attempt's vectors ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A Packing emits vectors beside the scalars, each after its own operands, and
// records which lane holds which scalar. So no scalar has to move, and any
// number of trees can share vectors. At the end, the remaining users of a
// scalar get an extractelement, and the scalars that died are erased.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_PACKING_H
#define SANDBOXIR_VECTORIZE_PACKING_H

#include "sandboxir/Vectorize/Vectorizer.h"
#include "llvm/Support/Allocator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Scalars of one type, one for each lane. Null marks a lane that nothing
/// reads, and one scalar may stand in several lanes.
using LaneList = SmallVector<Value *, 16>;

/// The scalars that one vector is to hold.
class Bundle {
public:
  /// At least one of \p Lanes is not null, and all are available in the block
  /// of \p Near.
  Bundle(ArrayRef<Value *> Lanes, Instruction *Near);

  /// The list that the bundle was made from. It is not copied.
  ArrayRef<Value *> lanes() const { return Lanes; }
  /// The lanes that are not null.
  auto scalars() const {
    return make_filter_range(Lanes, [](Value *V) { return V != nullptr; });
  }
  /// The number of lanes, null ones included.
  unsigned size() const { return Lanes.size(); }
  /// The scalar of \p Lane, or null.
  Value *operator[](unsigned Lane) const { return Lanes[Lane]; }
  /// The first lane that is not null.
  Value *front() const { return Front; }

  /// The type of the scalars.
  Type *getLaneType() const { return Front->getType(); }
  /// The type of the vector.
  FixedVectorType *getType() const {
    return FixedVectorType::get(getLaneType(), size());
  }

  /// The instruction at which the vector is needed. It may be emitted later in
  /// that block.
  Instruction *getNear() const { return Near; }

  /// The earliest of the scalars, if they are all instructions of one block
  /// and none is its terminator.
  Instruction *getLeader() const { return Leader; }

  /// Operand \p Index of each scalar.
  LaneList getOperands(unsigned Index) const;

private:
  ArrayRef<Value *> Lanes;
  Value *Front = nullptr;
  Instruction *Near;
  Instruction *Leader = nullptr;
};

/// One lane of a vector, or with a null Vector no lane at all.
struct LaneRef {
  Value *Vector = nullptr; ///< Of a fixed length.
  int Index = 0;           ///< Counted from 0.

  /// Whether this names a lane.
  explicit operator bool() const { return Vector; }
};

/// An `IRBuilder` whose instructions belong to a Packing, which runs the idioms
/// on them and erases those that end up unused. Leave its insertion point
/// alone. As with IRBuilderScope, LLVM's own calls may finish what it emits
/// until the next edit.
class Emitter {
public:
  ~Emitter();

  /// The builder.
  /// @{
  IRBuilderBase &operator*() { return *Scope; }
  IRBuilderBase *operator->() { return &*Scope; }
  /// @}

private:
  friend class Packing;
  Emitter(Packing &P, Instruction *Before, const DebugLoc &Location);

  Packing &P;
  IRBuilderScope Scope;
  Instruction *Previous, *Next;
};

class LoadWidener;
class Similarity;

/// Builds the vectors of one attempt. Vectorizer::pack() makes one. Ask for all
/// vectors first, and only then move or erase instructions.
class Packing {
public:
  /// The state that all attempts on the function share.
  Vectorizer &getVectorizer() const { return V; }

  /// Returns a vector of \p Lanes. It reuses an existing vector, or else runs
  /// the packers, or else inserts the scalars, so it never fails. The result
  /// dominates the end of the block of \p Near.
  Value *vectorize(ArrayRef<Value *> Lanes, Instruction *Near);

  /// As vectorize(), but null if all it could do was to insert the scalars.
  Value *tryVectorize(ArrayRef<Value *> Lanes, Instruction *Near);

  /// As vectorize(), but from the scalars and the vectors that exist already.
  Value *gather(const Bundle &B);

  /// A vector of the lanes \p From, by as few new shuffles as can be found.
  /// Requests that together transpose some vectors share their shuffles.
  Value *permute(ArrayRef<LaneRef> From, Instruction *Near);

  /// One shuffle, made at most once. \p Second may be null or of another
  /// length; \p Mask numbers its lanes after those of \p First.
  Value *shuffle(Value *First, Value *Second, ArrayRef<int> Mask,
                 Instruction *Near);

  /// Emits wide loads that cover \p Lanes, which are null or plain loads of one
  /// block, and says where each lane is found. Empty if that is not safe.
  SmallVector<LaneRef, 16> loadWide(const Bundle &Loads);

  /// A builder that inserts before \p Near or, if one of \p Operands comes
  /// later, after the last of them. It takes its debug location from \p Near.
  Emitter emitAt(Instruction *Near, ArrayRef<Value *> Operands = {});

  /// As emitAt(), but in front of the loop if \p Operands are invariant in it.
  /// What is emitted must be safe to speculate.
  Emitter emitHoisted(Instruction *Near, ArrayRef<Value *> Operands);

  /// A builder that inserts before \p Phi, for emitting another PHI.
  Emitter emitPHI(PHINode *Phi) { return {*this, Phi, Phi->getDebugLoc()}; }

  /// Gives the instruction just emitted for \p Scalars the flags and metadata
  /// that they all have, and their merged location.
  static void inherit(Value *Vector, ArrayRef<Value *> Scalars);

  /// Declares that \p Vector computes \p Scalars, which may then be erased.
  /// \returns \p Vector.
  Value *define(ArrayRef<Value *> Scalars, Value *Vector);

  /// Declares that \p Scalar was folded into the vectors without getting a
  /// lane. It is erased unless scalar code still uses it.
  void absorb(Instruction *Scalar);

  /// The lane that holds \p Scalar, if any does.
  LaneRef findLane(Value *Scalar) const;

  /// Runs \p Step once the outermost vectorize() has its result, unless the
  /// current bundle is abandoned. This is how a packer of PHIs closes a cycle.
  void defer(std::function<void()> Step);

  /// Estimates that a packer's result takes \p Instructions fewer than the
  /// scalars, or more if negative. A subtree whose estimate is no better than
  /// inserting its lanes is abandoned before anything is priced.
  void noteSaving(int Instructions) { Saving += Instructions; }

  /// Replaces and erases \p Root. Gives up the attempt and returns false if
  /// \p New does not dominate all its users.
  bool replaceRoot(Instruction *Root, Value *New);

private:
  friend class Emitter;
  friend class Similarity;
  friend class Vectorizer;

  explicit Packing(Vectorizer &V);
  ~Packing();

  /// Replaces and erases scalars, then applies the idioms.
  void finish();

  struct Mark;
  Mark getMark() const;
  void abandonSince(const Mark &M);
  bool mayExplore(const Bundle &B);
  Value *runPackers(const Bundle &B);
  Value *reuse(const Bundle &B);
  void replaceScalars();
  void applyIdioms();

  Vectorizer &V;
  std::unique_ptr<Similarity> Scores;
  std::unique_ptr<LoadWidener> Loads;
  BumpPtrAllocator Keys;

  /// Results of vectorize(), by their lanes and then their block.
  DenseMap<ArrayRef<Value *>, Value *> Packs;
  SmallVector<ArrayRef<Value *>, 0> PackOrder;
  /// Results of shuffle(), by operands, block and mask.
  DenseMap<std::tuple<Value *, Value *, Value *, ArrayRef<int>>, Value *>
      Shuffles;
  /// The lane that holds each packed scalar. An absorbed scalar has no lane.
  DenseMap<Value *, LaneRef> ScalarToLane;
  SmallVector<Instruction *, 0> PackedScalars;
  /// The scalars that the packers have seen, and how many of their bundles held
  /// no new one. Abandoning a bundle does not undo these.
  SmallPtrSet<Value *, 32> Seen;
  size_t NumRevisits = 0;
  SmallVector<Instruction *, 0> Emitted;
  SmallVector<std::function<void()>, 0> Deferred;
  unsigned Depth = 0;
  int Saving = 0;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_PACKING_H
