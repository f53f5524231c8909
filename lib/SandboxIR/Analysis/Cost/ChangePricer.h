//===- ChangePricer.h - The price of a transaction --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_CHANGEPRICER_H
#define SANDBOXIR_LIB_ANALYSIS_COST_CHANGEPRICER_H

#include "Edits.h"
#include "State.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

using DependentsFn = function_ref<void(
    const Instruction &, function_ref<void(const Instruction &)>)>;

/// CostModel::getChangeSince(), for the function of \p FA.
CostChange priceChange(const CostModel &Prices, State &Known,
                       FunctionAnalyses &FA, Checkpoint Since,
                       DependentsFn ForEachDependent);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_CHANGEPRICER_H
