//===- Rewrites.h - The rewrites of sandbox-sink ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each rewrite has a file of its own, and makes its attempts through the
// Rewriter. The predicates at the end are shared with SelectionCost, so that it
// prices the same patterns that the rewrites look for.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SINK_REWRITES_H
#define SANDBOXIR_LIB_PASSES_SINK_REWRITES_H

#include "Rewriter.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// \name These erase nothing, and move no instruction but \p I.
/// @{
void sinkNoopCast(Rewriter &R, Instruction &I);
void sinkCompare(Rewriter &R, Instruction &I);
void sinkMask(Rewriter &R, Instruction &I);
void sinkBitExtract(Rewriter &R, Instruction &I);
void sinkAddress(Rewriter &R, Instruction &I);
/// @}

void splitAddressPHI(Rewriter &R, PHINode &PHI);
void promoteExtension(Rewriter &R, CastInst &Ext);
void reuseExtension(Rewriter &R, CastInst &Ext);
void formOverflowIntrinsic(Rewriter &R, ICmpInst &Compare);
void foldTrivialPHIs(Rewriter &R, BasicBlock &BB);
void bypassEmptyBlocks(Rewriter &R);
void mergeIntoPredecessor(Rewriter &R, BasicBlock &BB);
void copyReturn(Rewriter &R, BasicBlock &BB);
void widenSwitch(Rewriter &R, BasicBlock &BB);
void unmergeGEPs(Rewriter &R, BasicBlock &BB);

/// As part of a larger edit, copies \p I into the blocks whose addressing modes
/// absorb it.
void foldIntoAddresses(Rewriter &R, Instruction &I);

/// Whether the cast \p I at most copies a register.
bool isNoopCast(const Instruction &I, const TargetLowering &Target);
/// Whether \p I is an `and` that is only compared with zero, which the target
/// can do in one instruction.
bool isTestedMask(const Instruction &I, const TargetLowering &Target);
/// Whether the user of \p U keeps some low bits of a right shift by a constant,
/// which the target can do in one instruction.
bool isBitExtract(const Use &U, const TargetLowering &Target);
/// The type that the target extends the condition of \p Switch to, or null.
Type *getWiderSwitchType(const Instruction &Switch,
                         const TargetLowering &Target);
/// Whether \p I truncates a bit extract to an illegal type.
bool isIllegalTruncate(const Instruction &I, const TargetLowering &Target);

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SINK_REWRITES_H
