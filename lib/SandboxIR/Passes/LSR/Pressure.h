//===- Pressure.h - Copies and spills -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_PRESSURE_H
#define SANDBOXIR_LIB_PASSES_LSR_PRESSURE_H

#include "Selection.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// What the register allocator is expected to add to the loop. \p Body holds
/// the operations of each of its blocks.
Cost priceRegisters(const LoopView &View, const Selector &Select,
                    ArrayRef<SmallVector<Operation, 0>> Body);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_PRESSURE_H
