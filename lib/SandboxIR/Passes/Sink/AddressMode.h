//===- AddressMode.h - What a memory access computes for free ---*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SINK_ADDRESSMODE_H
#define SANDBOXIR_LIB_PASSES_SINK_ADDRESSMODE_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Instruction;
class TargetLowering;
class Type;
class Use;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The type that is read or written at the address \p U, or null if \p U is not
/// the address of a memory access.
llvm::Type *getAccessType(const llvm::Use &U, const TargetLowering &Target);

/// Whether \p I is of a kind that an addressing mode can absorb.
bool isAddressArithmetic(const llvm::Instruction &I);

/// Whether the user of \p U is a memory access whose best legal addressing mode
/// absorbs the used instruction, or is arithmetic that feeds only such accesses
/// in its own block. The used instruction is taken to be in that block too.
bool foldsIntoAddresses(const llvm::Use &U, const TargetLowering &Target);

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SINK_ADDRESSMODE_H
