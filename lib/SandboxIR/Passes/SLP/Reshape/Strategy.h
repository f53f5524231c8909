//===- Strategy.h - Which shapes of a block compete -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_STRATEGY_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_STRATEGY_H

#include "../VectorizerImpl.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Vectorizes \p BB as it is, with its short vectors split and, if \p MayCopy,
/// unrolled or behind an overlap check. Keeps the cheapest of those.
void searchBlock(VectorizerImpl &V, BasicBlock &BB, bool MayCopy);

/// Tries to if-convert, unroll and vectorize the loop that ends in \p Latch.
/// \returns the scalar remainder loop if that was kept, or else null.
BasicBlock *searchIfConversion(Vectorizer &V, BasicBlock &Latch);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_STRATEGY_H
