//===- Widener.h - Emitting one vector copy of a loop -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_WIDENER_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_WIDENER_H

#include "../Variables.h"
#include "LanePlan.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// Loads that are at most this many elements apart are shuffled out of vectors.
constexpr int64_t MaxStride = 4;

/// An ID for \p L, or a copy of it, that keeps vectorizers away.
MDNode *markAsVectorized(const Loop &L, bool ForbidsUnrolling);

/// The first value and the step of each induction, computed before the loop.
using InductionValues = DenseMap<const Value *, std::pair<Value *, Value *>>;
/// The same for each stride of an access.
using StrideValues = DenseMap<const SCEV *, Value *>;

/// The value of an induction in the iteration numbered \p Index.
Value *emitInductionAt(IRBuilderBase &B, std::pair<Value *, Value *> Induction,
                       Value *Index);

/// Emits a loop that runs the iterations from Begin to End, Width at a time.
class Widener {
public:
  /// The scalar value of each recurrence's PHI, between two loops.
  using State = MapVector<PHINode *, Value *>;

  /// The loop goes between the empty blocks \p Entry and \p Exit.
  Widener(const LanePlan &Plan, const InductionValues &Inductions,
          const StrideValues &Strides, unsigned Width, const State &Starts,
          BasicBlock *Entry, BasicBlock *Exit);

  /// \p End exceeds \p Begin by a multiple of the width.
  void run(Value *Begin, Value *End);

  /// What the PHIs would hold in the next iteration.
  const State &getResults() const { return Results; }
  /// The value of \p V in the last iteration, emitted after the loop.
  Value *getLiveOut(Value *V);
  /// Call this once the results and live-outs have their users.
  void eraseDeadCode();

  /// \name For recurrences.
  /// @{
  Value *getVector(Value *V);
  void setVector(Value *V, Value *Vector) { Vectors[V] = Vector; }
  Value *getLane(Value *V, unsigned Lane);
  /// The lanes that go from \p From to \p To, or null for all.
  Value *getEdgeMask(BasicBlock *From, BasicBlock *To);
  /// Emits \p I, which is no access, on the vectors of its operands.
  Value *widenOperation(Instruction &I);
  Value *getIndex() const { return Index; }
  /// A new PHI of the loop, which starts as \p Start.
  PHINode *carry(Value *Start);
  void setNext(PHINode *Carried, Value *Next);
  Value *getStart(PHINode *Phi) const { return Starts.lookup(Phi); }
  void setResult(PHINode *Phi, Value *Result) { Results[Phi] = Result; }

  const LanePlan &Plan;
  const InductionValues &Inductions;
  const unsigned Width;
  /// These emit in front of the loop, in it, and after it.
  IRBuilder<> Before, B, After;
  /// @}

private:
  BasicBlock *getCopy(const BasicBlock *BB) const {
    return Blocks[Plan.GroupOf.lookup(BB)];
  }
  Value *widenInduction(std::pair<Value *, Value *> Induction);
  Value *getBlockMask(BasicBlock *BB);
  Value *blend(PHINode &Phi, const BasicBlock *From);
  Instruction *copyScalar(Instruction &I);
  Value *getAddress(const LaneAccess &A, int64_t Offset);
  Value *widenLoad(const LaneAccess &A);
  void widenStore(const LaneAccess &A);
  void emit(Instruction &I);
  void emitBranch(const BlockGroup &Group, Value *End);
  void fillPHI(PHINode &Phi);
  void findRecords();
  void copyRecords(const Instruction &UpTo);

  const StrideValues &Strides;
  const State &Starts;
  State Results;
  /// One for each group of the plan.
  SmallVector<BasicBlock *, 4> Blocks;
  /// The number of the first lane's iteration.
  PHINode *Index = nullptr;
  DenseMap<const Value *, Value *> Vectors;
  /// The first lane, which for a value that does not vary is every lane.
  DenseMap<const Value *, Value *> Scalars;
  DenseMap<const BasicBlock *, Value *> Masks;
  /// The debug records that are still to be copied, the next one last.
  VariableRecords Records;
};

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_WIDENER_H
