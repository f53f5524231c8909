//===- Rewrites.h - The rewrites of sandbox-sink ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each rewrite looks at one instruction or block, and makes its attempts
// through the Rewriter. A predicate beside it tells the cost model what the
// rewrite achieves.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SINK_REWRITES_H
#define SANDBOXIR_LIB_PASSES_SINK_REWRITES_H

#include "Rewriter.h"

namespace llvm {
class CastInst;
class ICmpInst;
class PHINode;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// \name These erase nothing, and move no instruction but \p I.
/// @{
void sinkNoopCast(Rewriter &R, llvm::Instruction &I);
void sinkCompare(Rewriter &R, llvm::Instruction &I);
void sinkMask(Rewriter &R, llvm::Instruction &I);
void sinkBitExtract(Rewriter &R, llvm::Instruction &I);
void sinkAddress(Rewriter &R, llvm::Instruction &I);
/// @}

void splitAddressPHI(Rewriter &R, llvm::PHINode &PHI);
void promoteExtension(Rewriter &R, llvm::CastInst &Ext);
void reuseExtension(Rewriter &R, llvm::CastInst &Ext);
void formOverflowIntrinsic(Rewriter &R, llvm::ICmpInst &Compare);
void foldTrivialPHIs(Rewriter &R, llvm::BasicBlock &BB);
void mergeBlocks(Rewriter &R);
void copyReturn(Rewriter &R, llvm::BasicBlock &BB);
void widenSwitch(Rewriter &R, llvm::BasicBlock &BB);
void unmergeGEPs(Rewriter &R, llvm::BasicBlock &BB);

/// As part of a larger edit, copies \p I into the blocks whose addressing modes
/// absorb it.
void foldIntoAddresses(Rewriter &R, llvm::Instruction &I);

/// Whether the cast \p I at most copies a register.
bool isNoopCast(const llvm::Instruction &I, const TargetLowering &Target);
/// Whether \p I is an `and` that the target can test without computing it, once
/// it stands beside its compares.
bool isTestedMask(const llvm::Instruction &I, const TargetLowering &Target);
/// Whether the user of \p U keeps some low bits of a right shift by a constant,
/// which the target can do in one instruction.
bool isBitExtract(const llvm::Use &U, const TargetLowering &Target);
/// The type that the target extends the condition of \p Switch to, or null.
llvm::Type *getWiderSwitchType(const llvm::Instruction &Switch,
                               const TargetLowering &Target);
/// Whether \p I is a truncate to a type that no register has.
bool isPartialTruncate(const llvm::Instruction &I,
                       const TargetLowering &Target);

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SINK_REWRITES_H
