//===- ScalarLoopPasses.h - Carrying a pragma past the unroller -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_SCALARLOOPPASSES_H
#define SANDBOXIR_TOOLS_PLUGIN_SCALARLOOPPASSES_H

#include "llvm/Passes/OptimizationLevel.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// Makes the default pipelines for which \p IsWanted holds mark the loops that
/// forbid vectorizing before each unroller, and erase the marks at their end.
void registerScalarLoopPasses(PassBuilder &PB,
                              bool (*IsWanted)(OptimizationLevel));

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_SCALARLOOPPASSES_H
