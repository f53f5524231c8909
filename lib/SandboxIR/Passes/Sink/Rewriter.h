//===- Rewriter.h - What the rewrites share ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SINK_REWRITER_H
#define SANDBOXIR_LIB_PASSES_SINK_REWRITER_H

#include "sandboxir/Search/Search.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class TargetLowering;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// What the cost model charges, each time a block runs.
enum Price : int {
  /// For a value that stays in a register from one block to another.
  RegisterPrice = 1,
  /// For a copy, which the register allocator often removes.
  CopyPrice = 4,
  InstructionPrice = 8,
};

/// Of a value with more users than this, only so many are examined.
constexpr unsigned MaxUsersExamined = 32;

/// Blocks with more edges are left alone, since moving one edge takes time for
/// each of the others.
constexpr unsigned MaxEdges = 512;

/// The block that needs the value of \p U. For a PHI, that is the predecessor.
llvm::BasicBlock *getUseBlock(const llvm::Use &U);

/// Whether a block other than that of \p I needs its value. A value with very
/// many users is taken to.
bool isUsedElsewhere(const llvm::Instruction &I);

/// The uses of one value in one block.
struct UseGroup {
  llvm::BasicBlock *Block;
  SmallVector<llvm::Use *, 2> Uses;
};

/// The uses of \p I in each other block that can take a copy of it, leaving out
/// blocks where \p Wanted refuses a use.
SmallVector<UseGroup>
groupRemoteUses(llvm::Instruction &I,
                function_ref<bool(const llvm::Use &)> Wanted = nullptr);

/// Where to put a value so that it precedes all uses of \p Group.
llvm::Instruction *findFirstUser(const UseGroup &Group);

class Rewriter {
public:
  Rewriter(SearchContext &SC, const TargetLowering &Target)
      : SC(SC), Ctx(SC.getContext()), Target(Target) {}

  /// Tries \p Edit, and keeps it if the instructions and the registers that are
  /// held between blocks get cheaper by \p Margin. It may not change the CFG.
  bool tryEdit(llvm::Instruction &Anchor, const Twine &Label,
               function_ref<void()> Edit, int Margin = 1);

  /// Adds the change in registers held to the price of the running attempt.
  void chargeRegisters();

  /// Gives each group a copy of \p I of its own, or at last \p I itself.
  void copyIntoBlocks(llvm::Instruction &I, ArrayRef<UseGroup> Groups);

  /// Tries to copy \p I into all blocks of \p Groups, and failing that into
  /// each alone.
  void trySink(llvm::Instruction &I, const Twine &Label,
               ArrayRef<UseGroup> Groups);

  /// Replaces \p Old by \p New, and erases what that leaves dead.
  void replace(llvm::Instruction &Old, llvm::Value *New);

  SearchContext &SC;
  Context &Ctx;
  const TargetLowering &Target;
};

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SINK_REWRITER_H
