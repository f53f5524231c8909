//===- KnownState.h - What is known of one state --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_KNOWNSTATE_H
#define SANDBOXIR_LIB_ANALYSIS_COST_KNOWNSTATE_H

#include "Edits.h"
#include "TraceCache.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// What the pricing of earlier attempts has seen of the state that they started
/// from. With enough of it, another attempt is priced without a rewind.
struct KnownState {
  /// The operands of an arithmetic instruction that are instructions.
  using Inputs = std::array<const Value *, 3>;

  /// An instruction for which an attempt had a substitute.
  struct Replaced {
    Inputs Used;
    SmallVector<const Instruction *, 6> Dependents;
  };

  uint64_t Token = 0;
  FactsMap Facts;
  TraceCache Traces;
  DenseMap<const Instruction *, Sighting, ScatteredInfo> Sightings;
  DenseMap<const Instruction *, Replaced, ScatteredInfo> Replacements;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_KNOWNSTATE_H
