//===- Addresses.cpp - Sinking addresses to their accesses ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An address sinks one instruction at a time, from the access towards the base,
// into the blocks where an addressing mode absorbs it. Each step is priced
// alone, so a shared or loop-invariant part stays where it is if holding it in
// a register is cheaper than holding its operands. A step copies the
// instruction as it is, so wrapping and poison mean what they did.
//
//===----------------------------------------------------------------------===//

#include "AddressMode.h"
#include "Rewrites.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

static SmallVector<UseGroup> groupFoldingUses(llvm::Instruction &I,
                                              const TargetLowering &Target) {
  if (!isAddressArithmetic(I) || I.isCast())
    return {};
  return groupRemoteUses(
      I, [&](const llvm::Use &U) { return foldsIntoAddresses(U, Target); });
}

void sinkAddress(Rewriter &R, llvm::Instruction &I) {
  R.trySink(I, "sink address", groupFoldingUses(I, R.Target));
}

void foldIntoAddresses(Rewriter &R, llvm::Instruction &I) {
  R.copyIntoBlocks(I, groupFoldingUses(I, R.Target));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
