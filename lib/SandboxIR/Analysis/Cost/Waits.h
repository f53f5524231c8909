//===- Waits.h - The time that code takes beyond its work -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_WAITS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_WAITS_H

#include "Processor.h"
#include "Trace.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// Indexed by CostBreakdown::Part.
using Parts = std::array<double, CostBreakdown::NumParts>;

/// What one run of a trace takes beyond the price of its instructions.
struct Waits {
  Parts Time = {};
  /// How much its chains of dependences can grow before it waits for them.
  double Slack = 0;
};

/// \p Code must have been read.
Waits priceWaits(const Trace &Code, const CostModel &Prices,
                 const Processor &Target);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_WAITS_H
