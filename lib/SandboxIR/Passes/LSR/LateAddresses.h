//===- LateAddresses.h - Waiting for an address -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_LATEADDRESSES_H
#define SANDBOXIR_LIB_PASSES_LSR_LATEADDRESSES_H

#include "LoopView.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// The price of the time that passes, on entry to the loop, until the addresses
/// of its loads and stores are known.
Cost priceLateAddresses(const LoopView &View);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_LATEADDRESSES_H
