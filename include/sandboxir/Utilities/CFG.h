//===- CFG.h - Tracked edits of control flow --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// These update PHIs along with the edges. They take no analysis to update,
// because FunctionAnalyses listens to each edit. None of them restores LCSSA
// form.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_CFG_H
#define SANDBOXIR_UTILITIES_CFG_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

namespace llvm::sandboxir {
inline namespace v1 {

class BasicBlock;
class Function;
class Instruction;

/// Moves \p First and all that follows it to a new block, which the old block
/// then branches to. PHIs and EH pads stay behind, even if \p First is one.
/// It is an error if \p First follows a `musttail` or deoptimize call.
/// Without a \p Name, the new block takes the old one's plus ".split".
/// \returns the new block.
BasicBlock *splitBlock(Instruction *First, const Twine &Name = "");

/// Appends the contents of \p BB to its predecessor, and erases \p BB.
/// \returns false, having changed nothing, unless all edges into \p BB come
/// from one other block whose branch or switch leads nowhere else, and the
/// address of \p BB is not taken.
bool mergeBlockIntoPredecessor(BasicBlock *BB);

/// Puts a new block on the first edge from \p From to \p To.
/// \returns the new block, or null if the edge leaves an `indirectbr` or enters
/// an EH pad.
BasicBlock *splitEdge(BasicBlock *From, BasicBlock *To, const Twine &Name = "");

/// Sends all edges from \p Preds to \p BB through one new block, named after
/// \p BB plus \p Suffix. It gets a PHI wherever the incoming values from
/// \p Preds differ.
/// \returns the new block, or null if \p BB is an EH pad or one of \p Preds
/// ends in an `indirectbr`.
BasicBlock *splitBlockPredecessors(BasicBlock *BB, ArrayRef<BasicBlock *> Preds,
                                   const Twine &Suffix);

/// Drops one entry for \p Pred from each PHI of \p BB; the caller removes the
/// edge itself. A PHI left with a single value is replaced by that value,
/// unless \p KeepOneInputPHIs is set.
void removePredecessor(BasicBlock *BB, BasicBlock *Pred,
                       bool KeepOneInputPHIs = false);

/// Replaces each PHI of \p BB, which has one predecessor, by its value.
/// \returns whether there were any.
bool foldSingleEntryPHINodes(BasicBlock *BB);

/// Erases \p Blocks, which no other block may branch to. Remaining uses of
/// their instructions become poison.
void deleteDeadBlocks(ArrayRef<BasicBlock *> Blocks,
                      bool KeepOneInputPHIs = false);

/// Erases the blocks that the entry of \p F cannot reach.
/// \returns whether there were any.
bool eliminateUnreachableBlocks(Function &F, bool KeepOneInputPHIs = false);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_UTILITIES_CFG_H
