//===- LanePlan.h - How a loop's iterations become lanes --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The widener runs neighbouring iterations of one loop in the lanes of vectors.
// It is for what LLVM's loop vectorizer refuses: a loop that contains other
// loops, and recurrences such as a prefix sum. A LanePlan holds all that is
// found out before anything is emitted.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_LANEPLAN_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_LANEPLAN_H

#include "sandboxir/detail/LLVMNames.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include <list>

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

SANDBOXIR_USE_LLVM_NAMES;

class Widener;

/// Blocks that become one. The branches between them become masks.
struct BlockGroup {
  /// In reverse post-order.
  SmallVector<BasicBlock *, 1> Blocks;
  /// The block that follows, or null if the last block's branch is kept.
  BasicBlock *Join = nullptr;
  /// What to emit. One member stands for a whole recurrence.
  SmallVector<Instruction *, 16> Order;
};

using InstructionSet = SmallSetVector<Instruction *, 8>;

/// PHIs of the loop's header, with the instructions that update them.
struct Recurrence {
  InstructionSet Members;
  /// Emits them all, once their other operands have been emitted.
  std::function<void(Widener &)> Emit;
  /// Whether it is a reason to try the widener on an innermost loop.
  bool IsSpecial = false;
  /// Whether it stays scalar, and so runs once for each lane.
  bool IsSerial = false;
};

/// A load or a store.
struct LaneAccess {
  Instruction *I;
  int64_t Size;
  const SCEV *Address;
  /// The bytes from one lane's address to the next, or null if that changes.
  const SCEV *Stride;
  /// The same, if it is a small constant.
  std::optional<int64_t> Step;
};

/// The claim that `Low <= High`, unsigned.
using Bound = std::pair<const SCEV *, const SCEV *>;
using Checks = SmallSetVector<Bound, 4>;

struct LanePlan {
  LanePlan(const Loop &L, const LoopInfo &Loops, ScalarEvolution &SE)
      : L(L), Loops(Loops), SE(SE) {}

  /// Fills in the plan. \returns whether the loop can be widened, as far as
  /// that does not depend on the width.
  bool analyze();
  /// Whether the widener may then do better than LLVM's loop vectorizer.
  bool isPromising() const;

  bool isVarying(const Value *V) const { return Varying.contains(V); }
  Value *getStart(const PHINode &Phi) const {
    return Phi.getIncomingValue(Phi.getIncomingBlock(0) == L.getLoopLatch());
  }
  Value *getNext(const PHINode &Phi) const {
    return Phi.getIncomingValueForBlock(L.getLoopLatch());
  }
  bool isHeaderPHI(const Value *V) const {
    return isa<PHINode>(V) && cast<PHINode>(V)->getParent() == L.getHeader();
  }
  /// The evolution of \p V, if it changes by the same amount in each iteration.
  const SCEVAddRecExpr *getAffine(Value *V) const;

  const Loop &L;
  const LoopInfo &Loops;
  ScalarEvolution &SE;

  /// The number of iterations, in 64 bits. Zero stands for 2^64.
  const SCEV *Trips = nullptr;
  /// In reverse post-order.
  std::vector<BlockGroup> Groups;
  DenseMap<const BasicBlock *, unsigned> GroupOf;
  /// The blocks that only some lanes may run.
  SmallPtrSet<const BasicBlock *, 8> Masked;
  /// The values that may differ between lanes.
  SmallPtrSet<const Value *, 32> Varying;
  /// The values that are computed from the number of the iteration alone.
  MapVector<Value *, const SCEVAddRecExpr *> Inductions;
  std::list<Recurrence> Recurrences;
  DenseMap<const Value *, const Recurrence *> RecurrenceOf;
  /// In the order in which they are emitted.
  MapVector<const Instruction *, LaneAccess> Accesses;
  /// Where each instruction stands in the scalar loop.
  DenseMap<const Instruction *, unsigned> Positions;
  /// How often a vector loop must run to pay for the work after it.
  unsigned LeastRuns = 1;
  /// The same in iterations, for a trip count that the price cannot know.
  unsigned LeastTrips = 0;
  /// What the recurrences and the addresses rely on.
  SmallVector<Bound, 2> Assumed;
};

/// \p Address with its 32-bit subscripts made affine, by assumptions that are
/// added to \p Plan.
const SCEV *assumeNoWrap(LanePlan &Plan, const SCEV *Address);

/// What must hold at run time for \p Width iterations to run side by side, or
/// nothing if they cannot.
std::optional<Checks> findChecks(const LanePlan &Plan, unsigned Width,
                                 AAResults &AA);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_LANEPLAN_H
