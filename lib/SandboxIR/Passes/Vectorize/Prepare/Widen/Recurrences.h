//===- Recurrences.h - Values that pass between iterations ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each kind has a file with a function that matches it at one PHI of the
// header, and says how to emit it.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_RECURRENCES_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_RECURRENCES_H

#include "LanePlan.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// Gives each PHI of the header that is no induction to a recurrence.
/// \returns whether that could be done.
bool findRecurrences(LanePlan &Plan);

/// A minimum or maximum with its position, or the last value to pass a test.
std::optional<Recurrence> matchExtreme(LanePlan &Plan, PHINode &Phi);
/// A word that gets a bit, or a count that gets one, from each iteration.
std::optional<Recurrence> matchBits(LanePlan &Plan, PHINode &Phi);
/// A reduction or a prefix sum, by any associative operation.
std::optional<Recurrence> matchFold(LanePlan &Plan, PHINode &Phi);
/// A sum that saturates, and has terms of either sign.
std::optional<Recurrence> matchClampedSum(LanePlan &Plan, PHINode &Phi);

/// \p Phi, and the instructions of the loop that depend on it.
InstructionSet findDependents(const LanePlan &Plan, PHINode &Phi);
/// \p Phi, and those of its dependents on which it depends in turn.
InstructionSet findCycle(const LanePlan &Plan, PHINode &Phi);
/// Whether anything else needs \p Members, apart from the values that their
/// PHIs are left with after the loop.
bool isObserved(const LanePlan &Plan, const InstructionSet &Members);

/// Whether \p L loads an element that it could have carried from the iteration
/// before.
bool reloadsValue(const Loop &L, ScalarEvolution &SE);
/// Makes it carry such elements.
void carryReloadedValues(Loop &L, ScalarEvolution &SE);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_RECURRENCES_H
