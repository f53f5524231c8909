//===- Poison.h - Keep poison from spreading between uses -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_POISON_H
#define SANDBOXIR_LIB_PASSES_LSR_POISON_H

#include "Solver.h"

namespace llvm {
class SCEVUnknown;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// The loop-invariant values that \p Chosen must freeze, so that no use becomes
/// poison that was not poison before.
SmallVector<const SCEVUnknown *, 4> findLeavesToFreeze(const LoopView &View,
                                                       const SearchSpace &Space,
                                                       const Solution &Chosen);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_POISON_H
