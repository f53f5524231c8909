//===- Tuning.h - Which widths are worth a round ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_TUNING_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_TUNING_H

#include "Choice.h"
#include "Regions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// A choice that took effect in some region.
struct Entry {
  Choice Made;
  double Price = 0;
  double Score = 0;
  /// How many iterations a vector of the loop vectorizer holds.
  ElementCount Width;
};

/// The next way to steer the loop vectorizer on \p R after the preparation
/// \p First, or the scalar choice if none is likely to win. \p Tried has been
/// asked for so far, and \p Entries is what any contestant has achieved.
Choice getNextSteering(const Region &R, Preparation First,
                       ArrayRef<Choice> Tried, ArrayRef<Entry> Entries,
                       double ScalarScore);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_TUNING_H
