//===- Frequencies.h - How often each block runs ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_FREQUENCIES_H
#define SANDBOXIR_LIB_ANALYSIS_COST_FREQUENCIES_H

#include "Scenarios.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// What control flow says about one block, over all scenarios.
struct BlockFacts {
  /// Even a block that seems never to run is worth improving.
  static constexpr double MinFrequency = 1e-6;

  /// How often it runs in one call of the function.
  double Frequency = MinFrequency;
  /// How often a run of it ends in a branch that was predicted wrongly.
  double Misses = 0;
  /// Its loop's trip count, if that loop is innermost, and else 0.
  double Trips = 0;
  /// That loop's header.
  const BasicBlock *Header = nullptr;
  /// How often its loop is entered, or 0 outside loops.
  double Entries = 0;
  bool IsHeader = false;

  /// Whether the block's price is the same under \p Other.
  bool isLike(const BlockFacts &Other) const;
};

using FactsMap = DenseMap<const BasicBlock *, BlockFacts>;
using EdgeFrequencyFn =
    function_ref<double(const BasicBlock &From, const BasicBlock &To)>;

/// What is known of the state before an edit.
///
/// The odds of a branch on data are a guess, and an edit that only rearranges
/// branches changes the guess without changing how often the code behind them
/// runs. So what survives an edit keeps its frequency, unless it was copied.
struct Precedent {
  const FactsMap &Facts;
  /// The blocks that gained or lost an edge.
  const SmallSetVector<const BasicBlock *, 8> &Rewired;
  /// Whether more instructions now access memory.
  bool HasCopies;
};

/// Follows control through \p Region in each scenario, and adds to \p Given
/// what it has to make up. \p GetFrequency is asked about the edges that lead
/// in.
FactsMap computeFrequencies(ArrayRef<const BasicBlock *> Region, Inputs &Given,
                            EdgeFrequencyFn GetFrequency,
                            const Precedent *Earlier = nullptr);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_FREQUENCIES_H
