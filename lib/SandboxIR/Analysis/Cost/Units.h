//===- Units.h - The unit of a price ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_UNITS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_UNITS_H

#include "sandboxir/Analysis/CostModel.h"
#include "sandboxir/detail/LLVMNames.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

// Prices only read the IR, so they need no wrapper.
SANDBOXIR_USE_LLVM_NAMES;

using TTI = TargetTransformInfo;

inline constexpr int64_t Unit = CostModel::Unit, Cycle = CostModel::Cycle;

/// \p Cost as a number, with nothing for an invalid one.
inline int64_t toNumber(InstructionCost Cost) {
  return Cost.isValid() ? *std::optional<int64_t>(Cost.getValue()) : 0;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_UNITS_H
