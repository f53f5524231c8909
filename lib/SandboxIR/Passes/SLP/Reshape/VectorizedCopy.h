//===- VectorizedCopy.h - A vectorized copy of some code --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// versionLoop and versionRange are each the body of an attempt. They keep the
// original code as the fallback, vectorize a copy of it, and price the path
// through the copy.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_VECTORIZEDCOPY_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_VECTORIZEDCOPY_H

#include "OverlapChecks.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

struct UnrollPlan {
  unsigned NumCopies = 1;
  bool LanesAreIterations = false;
  /// The factor by which the loop was already unrolled.
  unsigned NumRepeats = 1;
  /// Maps each store of such a body to its counterpart in the first iteration.
  SmallDenseMap<const Instruction *, const Instruction *, 4> Counterparts;
};

/// The ways of unrolling \p Loop that could fill vectors, likeliest last.
SmallVector<UnrollPlan, 2> planUnrolling(Vectorizer &V, const CountedLoop &Loop,
                                         const OverlapChecks &Checks);

/// Puts a loop in front of \p Loop that does several iterations at a time.
bool versionLoop(Vectorizer &V, const CountedLoop &Loop,
                 const OverlapChecks &Checks, const UnrollPlan &Plan);

/// The range of \p BB with the most consecutive stores that cannot be merged
/// because of a dependence, if it has enough of them.
std::optional<InstructionRange> findRangeToVersion(Vectorizer &V,
                                                   BasicBlock &BB);

/// Runs a copy of \p Code instead of it when the checks pass.
bool versionRange(Vectorizer &V, const InstructionRange &Code,
                  const OverlapChecks &Checks);

/// Cleans up and vectorizes \p Fast, a copy of checked code.
bool vectorizeCopy(Vectorizer &V, BasicBlock &Fast, const OverlapChecks &Checks,
                   CopyInfo &Copies);

/// Gives the running attempt up if it saves less than the quarter that a second
/// copy of the code has to earn.
bool paysForCopy(Vectorizer &V);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_VECTORIZEDCOPY_H
