//===- Fusion.h - What the back end makes one instruction of ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_FUSION_H
#define SANDBOXIR_LIB_ANALYSIS_COST_FUSION_H

#include "Units.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// The price of \p I if the back end fuses it with others. One member of such a
/// group bears the price of it all.
std::optional<int64_t> priceFused(const Instruction &I, bool IsX86);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_FUSION_H
