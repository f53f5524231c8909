//===- Trial.h - Carrying out a plan, and pricing each region ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_TRIAL_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_TRIAL_H

#include "Choice.h"
#include "Regions.h"
#include "sandboxir/Utilities/RunLLVM.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// What became of a region under some plan.
struct Result {
  /// Of one pass through the region, with the checks and remainders that it has
  /// gained. Infinite if the target cannot price it.
  double Price = 0;
  /// How often control enters it in one call of the function.
  double Entries = 0;
  /// How often its original innermost loop is taken to iterate in one pass.
  double Trips = 0;
  unsigned NumInstructions = 0;
  /// How many of those make or use a vector.
  unsigned NumVectors = 0;
  /// How many iterations a vector holds, if it is the loop vectorizer's.
  ElementCount Width;
  /// False if no vectorizer can have changed it. Then the rest is not filled
  /// in.
  bool IsPriced = false;
  /// Whether the loop vectorizer did as it was asked.
  bool IsLoopVectorized = false;
};

using Results = std::vector<Result>;

/// Carries out \p Choices on \p Copy, and cleans up. \p Out gets a result for
/// each of \p Regions, or none if there were vectorizers to run and all
/// declined. \p Interleaves is as for runLoopVectorizer().
/// \returns whether there are results and \p IsWanted, which may read them,
/// holds. Otherwise the copy is unfinished, and must be dropped.
bool runTrial(FunctionCopy &Copy, ArrayRef<Region> Regions, const Plan &Choices,
              bool Interleaves, Results &Out, function_ref<bool()> IsWanted);

/// Merges the blocks and erases the dead code that runTrial() leaves.
void tidyAfterTrial(FunctionAnalyses &FA);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_TRIAL_H
