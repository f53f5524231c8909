//===- Versions.h - A faster copy of a loop or of a block -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each function here is the body of an attempt: it leaves the original code as
// the fallback, vectorizes a copy, and prices the path through the copy.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_VERSIONS_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_VERSIONS_H

#include "OverlapChecks.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

struct UnrollPlan {
  unsigned NumCopies = 1;
  bool LanesAreIterations = false;
  /// How often the body repeats itself, having been unrolled before.
  unsigned NumRepeats = 1;
  /// For each store of a later repeat, its counterpart in the first.
  SmallDenseMap<const Instruction *, const Instruction *, 4> Counterparts;
};

/// The ways of unrolling \p Loop that could fill vectors, likeliest last.
SmallVector<UnrollPlan, 2> planUnrolling(Vectorizer &V, const CountedLoop &Loop,
                                         const OverlapChecks &Checks);

/// Puts a loop in front of \p Loop that does several iterations at a time. It
/// has to beat \p IterationCost.
bool versionLoop(Vectorizer &V, const CountedLoop &Loop,
                 const OverlapChecks &Checks, const UnrollPlan &Plan,
                 InstructionCost IterationCost);

/// The code around the most stores of \p BB that neighbour in memory, but that
/// possible overlaps keep apart.
std::optional<Stretch> findBlockedStretch(Vectorizer &V, BasicBlock &BB);

/// Runs a copy of \p Code instead of it when the checks pass.
bool versionStretch(Vectorizer &V, const Stretch &Code,
                    const OverlapChecks &Checks);

/// Cleans up and vectorizes \p Fast, a copy of checked code.
bool vectorizeCopy(Vectorizer &V, BasicBlock &Fast, const OverlapChecks &Checks,
                   Unrolling &Copies);

/// Prices the running attempt, or gives it up if it gains too little to be
/// worth a second copy of the code.
bool priceVersion(Vectorizer &V, InstructionCost Before, InstructionCost After);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_VERSIONS_H
