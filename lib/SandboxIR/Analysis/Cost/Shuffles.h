//===- Shuffles.h - The price of a shuffle on x86 ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_SHUFFLES_H
#define SANDBOXIR_LIB_ANALYSIS_COST_SHUFFLES_H

#include "Units.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// Few instructions move lanes between the segments of a register.
inline constexpr int SegmentBits = 128;

/// The price of \p Shuffle, which has a fixed length.
int64_t priceX86Shuffle(const ShuffleVectorInst &Shuffle, int RegisterBits);

/// Whether \p Shuffle moves a lane to another 128-bit segment, which is slow.
bool crossesSegments(const ShuffleVectorInst &Shuffle, int RegisterBits);

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_SHUFFLES_H
