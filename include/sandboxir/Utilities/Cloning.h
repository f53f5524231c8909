//===- Cloning.h - Tracked copies of blocks and loops -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_CLONING_H
#define SANDBOXIR_UTILITIES_CLONING_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class BasicBlock;
class Context;
class Function;
class Instruction;
class Value;

/// From each original block and instruction to its copy. It also maps the
/// operand of each copied `llvm.experimental.noalias.scope.decl` to a new
/// scope.
using CloneMap = DenseMap<Value *, Value *>;

/// Copies \p BB, debug records included, in front of \p InsertBefore or to the
/// end of the function. Named values get \p Suffix. The copies are entered in
/// \p Map, and use the original values until they are remapped.
BasicBlock *cloneBlock(BasicBlock *BB, CloneMap &Map, const Twine &Suffix = "",
                       BasicBlock *InsertBefore = nullptr);

/// Applies \p Map to the operands of \p I, its incoming blocks, its noalias
/// scopes and its debug records.
void remapInstruction(Instruction *I, const CloneMap &Map);

/// Copies and remaps \p Blocks, so that the copies refer to each other. Nothing
/// outside refers to them yet. \returns them in the order of \p Blocks.
SmallVector<BasicBlock *> cloneBlocks(ArrayRef<BasicBlock *> Blocks,
                                      CloneMap &Map, const Twine &Suffix = "",
                                      BasicBlock *InsertBefore = nullptr);

/// The same, into another function. \p Map must give what stands there for the
/// arguments, and for all other values from outside \p Blocks. The copies lose
/// their debug info, which describes the first function; inlineCall() keeps it.
SmallVector<BasicBlock *>
cloneBlocksInto(Function *Into, ArrayRef<BasicBlock *> Blocks, CloneMap &Map,
                const Twine &Suffix = "", BasicBlock *InsertBefore = nullptr);

/// Copies \p L with a new, empty preheader, to which the caller adds a branch.
/// The copy has the same exit blocks, whose PHIs get entries for it, so a loop
/// in LCSSA form needs no further repair. \p Map maps the old preheader to the
/// new one.
/// \returns the new preheader, or null, having changed nothing, if \p L has no
/// preheader, is not safe to clone, or has a live-out token.
BasicBlock *cloneLoop(Context &Ctx, const Loop &L, CloneMap &Map,
                      const Twine &Suffix = "");

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_UTILITIES_CLONING_H
