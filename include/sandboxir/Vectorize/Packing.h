//===- Packing.h - One attempt's vectors ------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A packing emits vectors beside the scalars, each after its own operands, and
// records which lane holds which scalar. So no scalar has to move, and any
// number of trees can share packs. At the end, scalars that nothing else needs
// are erased, and the other users of the rest get an extracted lane.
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

  /// Where the vector is wanted. It may end up later in that block.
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

class LoadWidener;
class Similarity;

/// Builds the vectors of one attempt. Vectorizer::pack() makes one. Ask for all
/// vectors first, and only then move or erase instructions.
class Packing {
public:
  /// The state that all attempts on the function share.
  Vectorizer &getVectorizer() const { return V; }

  /// A vector of \p Lanes, by the first means that serves: one that exists, a
  /// packer, or inserting the scalars. It never fails. The result dominates the
  /// end of the block of \p Near.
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

  /// A builder that stands at \p Near or, if one comes later, after the last of
  /// \p Operands. It takes its debug location from \p Near.
  Emitter emitAt(Instruction *Near, ArrayRef<Value *> Operands = {});

  /// As emitAt(), but in front of a loop that defines none of \p Operands. What
  /// is emitted must be safe to run early.
  Emitter emitHoisted(Instruction *Near, ArrayRef<Value *> Operands);

  /// A builder that stands in front of \p Phi, for emitting another PHI.
  Emitter emitPHI(PHINode *Phi) { return Emitter(V, Phi, &Emitted); }

  /// Gives the instruction just emitted for \p Scalars the flags and metadata
  /// that they all have, and their merged location.
  static void inherit(Value *Vector, ArrayRef<Value *> Scalars);

  /// Declares that \p Vector computes \p Scalars, which may then be erased.
  /// \returns \p Vector.
  Value *define(ArrayRef<Value *> Scalars, Value *Vector);

  /// Declares that no vector needs \p Scalar, though no lane holds it.
  void absorb(Instruction *Scalar);

  /// The lane that holds \p Scalar, if any does.
  LaneRef findLane(Value *Scalar) const;

  /// Runs \p Step once the outermost vectorize() has its result, unless the
  /// current bundle is abandoned. This is how a packer of PHIs closes a cycle.
  void defer(std::function<void()> Step);

  /// Counts a packer's result as \p Instructions fewer than the scalars took,
  /// or more if negative. A subtree that saves less than inserting its lanes
  /// would is abandoned for that.
  void noteSaving(int Instructions) { Saving += Instructions; }

  /// Replaces and erases a seed. \returns false, having given up the attempt,
  /// if \p New comes too late for one of its users.
  bool replaceRoot(Instruction *Root, Value *New);

private:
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
  void retireScalars();
  void applyIdioms();
  void chargeRecurrences();

  Vectorizer &V;
  std::unique_ptr<Similarity> Scores;
  std::unique_ptr<LoadWidener> Loads;
  BumpPtrAllocator Keys;

  /// Results of vectorize(), by their lanes and then their block.
  DenseMap<ArrayRef<Value *>, Value *> Packs;
  SmallVector<ArrayRef<Value *>, 0> PackOrder;
  /// By operands and block, and then mask.
  DenseMap<std::tuple<Value *, Value *, Value *, ArrayRef<int>>, Value *>
      Shuffles;
  /// Absorbed scalars are here too, with no lane.
  DenseMap<Value *, LaneRef> Homes;
  SmallVector<Instruction *, 0> HomeOrder;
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
