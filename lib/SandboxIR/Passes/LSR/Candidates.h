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
  /// The increment is inserted before this, which runs in every iteration.
  Instruction *Increment;

  /// Whether \p U sees the incremented value.
  bool isIncrementedAt(const IVUse &U, const DominatorTree &DT) const;
};

/// At most \p Limit candidates, the most useful first.
std::vector<Candidate> proposeCandidates(const LoopView &View,
                                         const Inductions &Values,
                                         ArrayRef<UseGroup> Groups,
                                         unsigned Limit);

/// The constant R for which `R * D` has the step \p Step, provided that `R * D`
/// is zero only when \p D is.
std::optional<int64_t> getSafeRatio(const Distance &D, const Linear &Step);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_CANDIDATES_H
