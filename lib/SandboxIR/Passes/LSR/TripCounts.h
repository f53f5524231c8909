//===- TripCounts.h - What SCEV knows of each loop's length ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These numbers outlast any rewrite, so they are gathered once. Each kept
// rewrite empties SCEV's caches, and asking again would go over every earlier
// loop again.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_TRIPCOUNTS_H
#define SANDBOXIR_LIB_PASSES_LSR_TRIPCOUNTS_H

#include "Names.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

struct TripCount {
  /// 0 if unknown, or too large to matter.
  unsigned Exact = 0, Most = 0;
  bool IsFinite = false;
};

class TripCounts {
public:
  TripCounts(const LoopInfo &LI, const DominatorTree &DT, ScalarEvolution &SE);

  TripCount get(const Loop &L) const { return Counts.lookup(&L); }
  /// The iteration in which \p Exiting leaves its innermost loop at the latest,
  /// unless another exit is taken first.
  std::optional<uint64_t> getMaxExitCount(const BasicBlock *Exiting) const {
    return MaxExitCounts.lookup(Exiting);
  }
  /// Whether SCEV may be asked for proofs about \p L. A proof reads every
  /// branch above the loop, so it is denied where there are too many, and
  /// beyond the ProofLimits.
  bool allowsProofs(const Loop &L) const { return Counts.contains(&L); }

private:
  DenseMap<const Loop *, TripCount> Counts;
  DenseMap<const BasicBlock *, std::optional<uint64_t>> MaxExitCounts;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_TRIPCOUNTS_H
