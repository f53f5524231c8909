//===- AddressMode.h - Matching of addressing modes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SINK_ADDRESSMODE_H
#define SANDBOXIR_LIB_PASSES_SINK_ADDRESSMODE_H

#include "sandboxir/detail/LLVMNames.h"

namespace llvm {
class TargetLowering;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {
SANDBOXIR_USE_LLVM_NAMES;

/// The type that is read or written at the address \p U, or null if \p U is not
/// the address of a memory access.
Type *getAccessType(const Use &U, const TargetLowering &Target);

/// Whether \p I is of a kind that an addressing mode can absorb.
bool isAddressArithmetic(const Instruction &I);

/// Whether the user of \p U is a memory access whose best legal addressing mode
/// absorbs the used instruction, or is arithmetic that feeds only such accesses
/// in its own block. The used instruction is taken to be in that block too.
bool foldsIntoAddresses(const Use &U, const TargetLowering &Target);

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SINK_ADDRESSMODE_H
