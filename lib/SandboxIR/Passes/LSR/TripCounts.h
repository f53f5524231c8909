//===- TripCounts.h - Trip counts, gathered once --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// No rewrite changes a trip count, but each kept rewrite clears the caches of
// ScalarEvolution, which would then analyse every earlier loop again.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_TRIPCOUNTS_H
#define SANDBOXIR_LIB_PASSES_LSR_TRIPCOUNTS_H

#include "sandboxir/detail/LLVMNames.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>

namespace llvm {
class DominatorTree;
class Loop;
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {
SANDBOXIR_USE_LLVM_NAMES;

struct TripCount {
  /// 0 if unknown, or too large to matter.
  unsigned Exact = 0, Max = 0;
  bool IsFinite = false;
};

class TripCounts {
public:
  TripCounts(const LoopInfo &LI, const DominatorTree &DT, ScalarEvolution &SE);

  TripCount get(const Loop &L) const { return Counts.lookup(&L); }
  /// An upper bound on the exit count of \p Exiting, in its innermost loop.
  std::optional<uint64_t> getMaxExitCount(const BasicBlock *Exiting) const {
    return MaxExitCounts.lookup(Exiting);
  }
  /// Whether ScalarEvolution may be asked about \p L. It reads every dominating
  /// branch, so this is false where there are too many, or ProofLimits says no.
  bool allowsProofs(const Loop &L) const { return Counts.contains(&L); }

private:
  DenseMap<const Loop *, TripCount> Counts;
  DenseMap<const BasicBlock *, std::optional<uint64_t>> MaxExitCounts;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_TRIPCOUNTS_H
