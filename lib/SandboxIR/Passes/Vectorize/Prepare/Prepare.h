//===- Prepare.h - Reshaping a loop for a vectorizer ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_PREPARE_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_PREPARE_H

#include "../Regions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// Makes the preparation of \p Wanted on the innermost loop \p L, if it can. It
/// keeps the loops, the dominator tree and scalar evolution true.
void prepare(Loop &L, const Choice &Wanted, FunctionAnalysisManager &FAM);

/// Whether a select chooses the array that some access in \p L goes to.
bool hasSelectedAddress(const Loop &L);
/// Gives each side of such a select an access of its own, behind a branch.
void splitSelectedAddresses(Loop &L, LoopInfo &Loops, DominatorTree &Tree);

/// Whether \p L walks an array from both ends until they meet.
bool hasPointersThatMeet(const Loop &L, ScalarEvolution &SE);
/// Gives such a loop a counter, and marks its iterations as independent.
void countMeeting(Loop &L, ScalarEvolution &SE);

/// The counts by which the loop around \p Inner can be unrolled and jammed so
/// that the copies fill vectors.
SmallVector<unsigned, 3> findJamCounts(const Loop &Inner, FunctionAnalyses &FA);
/// Does that, given one of the counts.
void unrollAndJam(Loop &Inner, unsigned Count, FunctionAnalysisManager &FAM);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_PREPARE_H
