//===- CountedLoop.h - Loops of one block and a known length ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Only a lower bound on the iterations is needed, and only for a counter that
// is compared with an invariant. Reading that off the block takes a fraction of
// the time of building ScalarEvolution again after each loop that is kept.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_COUNTEDLOOP_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_COUNTEDLOOP_H

#include "Copier.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// A block that branches to itself until a counter reaches a bound.
class CountedLoop {
public:
  /// Empty unless \p BB is such a loop, and all of it can be copied.
  static std::optional<CountedLoop> analyze(Vectorizer &V, BasicBlock &BB);

  BasicBlock *getBlock() const { return Branch->getParent(); }
  BasicBlock *getEntry() const { return Entry; }
  BasicBlock *getExit() const { return Branch->getSuccessor(!ExitsIfTrue); }
  BranchInst *getBranch() const { return Branch; }
  bool exitsIfTrue() const { return ExitsIfTrue; }
  /// All but the branch, PHIs included.
  InstructionRange getBody() const { return {&getBlock()->front(), Branch}; }

  Value *getStart(PHINode &Phi) const {
    return Phi.getIncomingValueForBlock(Entry);
  }
  Value *getNext(PHINode &Phi) const {
    return Phi.getIncomingValueForBlock(getBlock());
  }

  /// Whether \p Phi is an induction variable with a loop-invariant step.
  bool isInduction(PHINode &Phi) const;

  /// Whether \p X is an affine function of the iteration number. Adds the
  /// number of values visited to \p Steps.
  bool isAffine(Value *X, uint64_t &Steps, unsigned Depth = 0) const;

  std::optional<uint64_t> getConstantTripCount() const;

  /// Emits a lower bound of the trip count, as an i64. \p First maps the PHIs
  /// to their start values.
  Value *emitTripCount(IRBuilderBase &B, Copier &First) const;

private:
  BasicBlock *Entry = nullptr;
  BranchInst *Branch = nullptr;
  bool ExitsIfTrue = false;
  /// The loop goes on while `Counter Predicate Bound`.
  Value *Counter = nullptr, *Bound = nullptr;
  CmpInst::Predicate Predicate = CmpInst::ICMP_NE;
  /// Counter is Phi + CounterOffset, and Phi grows by Step.
  PHINode *Phi = nullptr;
  int64_t CounterOffset = 0, Step = 0;
};

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_COUNTEDLOOP_H
