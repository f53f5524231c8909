//===- Candidates.h - Induction variables worth considering ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_CANDIDATES_H
#define SANDBOXIR_LIB_PASSES_LSR_CANDIDATES_H

#include "Uses.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// An induction variable that a solution may create.
struct Candidate {
  Affine Counter;
  /// The increment stands just before this, which every iteration runs.
  Instruction *Increment;

  /// Whether \p S sees the incremented value.
  bool isIncrementedAt(const Site &S, const DominatorTree &DT) const;
};

/// At most \p Limit candidates, the most useful first.
std::vector<Candidate> proposeCandidates(const LoopView &View,
                                         const Inductions &Values,
                                         ArrayRef<UseGroup> Groups,
                                         unsigned Limit);

/// The constant by which \p D can be multiplied to step by \p Step, if the
/// product is zero just when \p D is.
std::optional<int64_t> getSafeRatio(const Distance &D, const Linear &Step);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_CANDIDATES_H
