//===- LoopForms.h - Tracked canonical forms of loops -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A Loop passed to these must be up to date. After one of them has added a
// block, find the loop again by its header, which never changes:
// FA.getLoopInfo().getLoopFor(Header).
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_LOOPFORMS_H
#define SANDBOXIR_UTILITIES_LOOPFORMS_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class BasicBlock;
class Context;
class FunctionAnalyses;
class Instruction;
class PHINode;

/// \returns the preheader of \p L, which is made if there is none; or null if
/// the header is an EH pad or is entered by an `indirectbr`.
BasicBlock *getOrInsertPreheader(Context &Ctx, const Loop &L);

/// \returns the only latch of \p L, which is made if there are several back
/// edges; or null if they cannot be redirected.
BasicBlock *getOrInsertLatch(Context &Ctx, const Loop &L);

/// Makes each exit block of \p L reachable from \p L alone, except for EH pads
/// and the targets of an `indirectbr`. It keeps the LCSSA form of \p L.
/// \returns whether anything changed.
bool formDedicatedExits(Context &Ctx, const Loop &L);

/// Gives every loop of the function a preheader, one latch and dedicated exits,
/// where it can, and computes LoopInfo only once. It does not keep LCSSA form.
/// \returns whether anything changed.
bool simplifyLoops(FunctionAnalyses &FA);

/// Routes each use of \p Insts outside their loops through PHIs in the exit
/// blocks, and appends the new PHIs to \p InsertedPHIs. The edges stay as they
/// are, so the dominator tree and LoopInfo stay valid. \returns whether
/// anything changed.
bool formLCSSAForInstructions(
    FunctionAnalyses &FA, ArrayRef<Instruction *> Insts,
    SmallVectorImpl<PHINode *> *InsertedPHIs = nullptr);

/// The same for all instructions of \p L and of the loops inside it.
bool formLCSSA(FunctionAnalyses &FA, const Loop &L);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_UTILITIES_LOOPFORMS_H
