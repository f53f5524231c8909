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

/// The preparation that may help a vectorizer with the innermost loop \p
/// L.
Preparation findPreparation(const Loop &L, FunctionAnalyses &FA);

/// Makes the preparation of \p Wanted on the innermost loop \p L, if it can. It
/// keeps the loops, the dominator tree and scalar evolution true, or drops
/// them.
void prepare(Loop &L, const Choice &Wanted, FunctionAnalysisManager &FAM);

/// Whether a select chooses the array that some access in \p L goes to.
bool hasSelectedAddress(const Loop &L);
/// Gives each side of such a select an access of its own, behind a branch.
void splitSelectedAddresses(Loop &L, LoopInfo &Loops, DominatorTree &Tree);

/// Whether the arms of a branch in \p L all store to one address, or each
/// choose the array for one access.
bool hasSharedAccess(const Loop &L, ScalarEvolution &SE);
/// Merges such stores, and makes such a choice by selects.
void joinSharedAccesses(Loop &L, ScalarEvolution &SE);

/// Whether the body of \p L is copies of a shorter one, and would gain from
/// being a loop.
bool isUnrolled(const Loop &L, FunctionAnalyses &FA);
/// Makes it one, and outdates all analyses. \returns its header, or null.
BasicBlock *reroll(Loop &L, FunctionAnalysisManager &FAM);

/// Whether \p L ends when two cursors meet, and scalar evolution cannot say
/// when.
bool lacksMeetingCount(const Loop &L, ScalarEvolution &SE);
/// Makes a counter end such a loop.
void addMeetingCount(Loop &L, ScalarEvolution &SE);

/// Whether \p L walks an array from both ends until they meet.
bool hasPointersThatMeet(const Loop &L, ScalarEvolution &SE);
/// Gives such a loop a counter, and marks its iterations as independent.
void countMeeting(Loop &L, ScalarEvolution &SE);

/// Whether each iteration of \p L loads the loop's bound, or the address of an
/// array that it writes, from the same place.
bool hasReloadedBounds(const Loop &L);
/// Adds a copy that loads them once, behind a check. Outdates all analyses.
void hoistReloadedBounds(Loop &L, FunctionAnalysisManager &FAM);

/// Whether the body of \p L adds many values of one running sum to another.
bool hasSumOfRunningSum(const Loop &L);
/// Makes the latter a weighted sum of the terms.
void flattenSumOfRunningSum(Loop &L);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_PREPARE_H
