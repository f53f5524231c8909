//===- Forwarding.h - Loads that wait for stores ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_FORWARDING_H
#define SANDBOXIR_LIB_ANALYSIS_COST_FORWARDING_H

#include "Trace.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// A load of what a store of the same trace has just written.
struct Forwarding {
  /// Positions in the trace.
  unsigned Store, Load;
  /// How many iterations earlier the store ran.
  unsigned Distance;
  /// The load needs more than the store wrote, so it cannot be served from the
  /// store buffer, and waits until the store has reached the cache.
  bool Fails;
};

/// In the order of their loads.
SmallVector<Forwarding, 4> findForwardings(const Trace &Code);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_FORWARDING_H
