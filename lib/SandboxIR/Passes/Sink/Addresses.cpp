//===- Addresses.cpp - Sinking addresses to their accesses ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//     %a = getelementptr i8, %p, 16           br %c, %then, %else
//     br %c, %then, %else              =>   then:
//   then:                                     %a = getelementptr i8, %p, 16
//     %v = load i32, ptr %a                   %v = load i32, ptr %a
//
// An address sinks one instruction at a time, from the access towards the base,
// into the blocks where an addressing mode absorbs it. Each step is priced on
// its own, so a shared or loop-invariant part stays if it takes fewer registers
// than its operands would. A copy keeps the flags of the original.
//
//===----------------------------------------------------------------------===//

#include "AddressMode.h"
#include "Rewrites.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

static SmallVector<UseGroup> groupFoldingUses(Instruction &I,
                                              const TargetLowering &Target) {
  if (!isAddressArithmetic(I) || I.isCast())
    return {};
  return groupLiveOutUses(
      I, [&](const Use &U) { return foldsIntoAddresses(U, Target); });
}

void sinkAddress(Rewriter &R, Instruction &I) {
  R.trySink(I, "sink address", groupFoldingUses(I, R.Target));
}

void foldIntoAddresses(Rewriter &R, Instruction &I) {
  R.copyIntoBlocks(I, groupFoldingUses(I, R.Target));
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
