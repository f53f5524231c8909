//===- Spills.h - Values that find no register ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_SPILLS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_SPILLS_H

#include "Processor.h"
#include "Trace.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// The price of the stores and loads that the register allocator will add to
/// one run of \p Code.
double priceSpills(const Trace &Code, const Processor &Target);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_SPILLS_H
