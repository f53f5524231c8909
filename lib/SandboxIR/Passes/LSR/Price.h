//===- Price.h - What a loop costs as it stands ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_PRICE_H
#define SANDBOXIR_LIB_PASSES_LSR_PRICE_H

#include "LoopView.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// The price of the loop, its preheader and the blocks \p After it, copies and
/// spills included. It reads only the IR, so it prices the original and each
/// attempt alike.
Cost priceLoop(const LoopView &View, ArrayRef<BasicBlock *> After);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_PRICE_H
