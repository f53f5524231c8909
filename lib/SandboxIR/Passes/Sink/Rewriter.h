//===- Rewriter.h - What the rewrites share ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SINK_REWRITER_H
#define SANDBOXIR_LIB_PASSES_SINK_REWRITER_H

#include "sandboxir/Search/Search.h"

namespace llvm {
class TargetLowering;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {
SANDBOXIR_USE_LLVM_NAMES;

/// The price of a copy, which the register allocator often removes.
constexpr int64_t CopyPrice = CostModel::Unit / 2;

/// At most this many users of one value are examined.
constexpr unsigned MaxUsersExamined = 32;

/// Blocks with this many edges are left alone, since redirecting them all takes
/// quadratic time.
constexpr unsigned MaxEdges = 512;

/// The block that needs the value of \p U. For a PHI, that is the predecessor.
BasicBlock *getUseBlock(const Use &U);

/// Whether \p I is live out of its block. A value with more than
/// MaxUsersExamined uses is assumed to be.
bool isLiveOut(const Instruction &I);

/// The uses of one value in one block.
struct UseGroup {
  BasicBlock *Block;
  SmallVector<Use *, 2> Uses;
};

/// Groups the uses of \p I outside its own block by block. It leaves out EH
/// pads, and blocks with a use that \p Wanted refuses.
SmallVector<UseGroup>
groupLiveOutUses(Instruction &I,
                 function_ref<bool(const Use &)> Wanted = nullptr);

/// Where to put a value so that it precedes all uses of \p Group.
Instruction *findInsertionPoint(const UseGroup &Group);

class Rewriter {
public:
  Rewriter(SearchContext &SC, const TargetLowering &Target)
      : SC(SC), Edit(SC.getEditor()), Target(Target) {}

  /// Runs \p Rewrite, and keeps the result if it lowers the price by \p Margin.
  bool tryEdit(Instruction &Anchor, const Twine &Label,
               function_ref<void()> Rewrite, int Margin = 1);

  /// Gives each group its own copy of \p I. If the last group has all the
  /// remaining uses, \p I itself moves there.
  void copyIntoBlocks(Instruction &I, ArrayRef<UseGroup> Groups);

  /// Tries to copy \p I into all blocks of \p Groups, and failing that into
  /// each alone.
  void trySink(Instruction &I, const Twine &Label, ArrayRef<UseGroup> Groups);

  /// Replaces \p Old by \p New, and erases what that leaves dead.
  void replace(Instruction &Old, Value *New);

  SearchContext &SC;
  Editor Edit;
  const TargetLowering &Target;
};

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SINK_REWRITER_H
