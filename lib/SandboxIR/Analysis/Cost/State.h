//===- State.h - What a CostModel holds -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_STATE_H
#define SANDBOXIR_LIB_ANALYSIS_COST_STATE_H

#include "BlockWeights.h"
#include "KnownState.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

struct State {
  State(FunctionAnalyses &FA, const TTI &Target, TTI::TargetCostKind Kind,
        BlockWeighting Mode, const Function &F)
      : Target(F, Target, Kind), Weights(FA, Mode),
        PricesWaits(Mode == BlockWeighting::Expected &&
                    Kind == TTI::TCK_RecipThroughput) {}

  Processor Target;
  BlockWeights Weights;
  bool PricesWaits;
  bool TimesAddedWork = true;

  /// For each depth of checkpoint, the state that it was opened in.
  SmallVector<KnownState, 2> Starts;
};

CostBreakdown roundParts(const Parts &Time);

/// Adds \p Times runs of \p Each to \p Sum.
inline void addParts(Parts &Sum, const Parts &Each, double Times) {
  for (auto [Total, Part] : zip_equal(Sum, Each))
    Total += Part * Times;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_STATE_H
