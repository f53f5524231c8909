//===- TripCounts.h - How often a loop goes round ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_TRIPCOUNTS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_TRIPCOUNTS_H

#include "Scenarios.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// A compare of a counter that ends a loop.
struct CountedExit {
  const BasicBlock *Block;
  /// How often the loop's header runs.
  PerScenario<double> Trips;
};

/// Chooses the inputs that the loops of \p Graph depend on, and that have no
/// value yet, so that each loop runs as its profile says, or else as often as
/// the scenario assumes. Counts that are known or bounded stay so.
void chooseInputs(const FlowGraph &Graph, Inputs &Given, const DataLayout &DL);

/// The counted exit that \p L reaches first, when it is entered at the point
/// where \p Values stands. \p Counted gets the block of every counted exit.
std::optional<CountedExit>
findCountedExit(const FlowGraph &Graph, unsigned L, Evaluator &Values,
                SmallPtrSetImpl<const BasicBlock *> &Counted);

/// The trip count of \p L if nothing is known of it.
PerScenario<double> getAssumedTrips(const FlowGraph &Graph, unsigned L);

/// What the test that ends \p BB says about a trip count, to tell whether an
/// edit changed one.
struct CounterSummary {
  uint64_t Step = 0;
  const Value *Start = nullptr, *Bound = nullptr;
};
CounterSummary summarizeCounter(const BasicBlock &BB);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_TRIPCOUNTS_H
