//===- SSARepair.h - Give a variable its PHIs -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_SSAREPAIR_H
#define SANDBOXIR_UTILITIES_SSAREPAIR_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"
#include <string>

namespace llvm::sandboxir {
inline namespace v1 {

class BasicBlock;
class Instruction;
class PHINode;
class Type;
class Use;
class Value;

namespace detail {
struct SSARepairTraits;
} // namespace detail

/// Finds which of a variable's definitions reaches a point, and inserts PHIs
/// where several meet. It is the tracked counterpart of `llvm::SSAUpdater`.
/// It caches its answers, so do not keep it across a revert or a change of the
/// edges.
class SSARepair {
public:
  /// The variable has type \p Ty, and new PHIs are named \p Name.
  explicit SSARepair(Type *Ty, const Twine &Name = "");

  /// Says that the variable is \p V at the end of \p BB. Add all definitions
  /// before the first query.
  void addDefinition(BasicBlock *BB, Value *V);

  /// The variable at the end of \p BB; poison where no definition reaches.
  Value *getValueAtEnd(BasicBlock *BB);

  /// The variable on entry to \p BB, so before a definition in \p BB itself.
  Value *getValueAtStart(BasicBlock *BB);

  /// Makes \p U use the variable. A definition in the user's own block counts
  /// if it comes first.
  void rewriteUse(Use U);

  /// Rewrites the debug uses of \p Old in other blocks to use the variable.
  /// Where that would take a new PHI they lose their location, since debug
  /// information must not change the code. Call it last.
  void rewriteDebugUses(Instruction *Old);

  /// The PHIs that the queries so far have made.
  ArrayRef<PHINode *> getInsertedPHIs() const { return InsertedPHIs; }

private:
  friend struct detail::SSARepairTraits;

  PHINode *createPHI(BasicBlock *BB, unsigned NumPreds);
  Value *getDefinitionBefore(Instruction *I) const;
  Value *findValueWithoutPHIs(BasicBlock *BB) const;

  Type *Ty;
  std::string Name;
  bool Queried = false;
  DenseMap<BasicBlock *, Value *> Definitions;
  DenseMap<BasicBlock *, Value *> ValueAtEnd;
  SmallVector<PHINode *, 4> InsertedPHIs;
};

/// Rewrites each use of \p Original, debug records too, to whichever of it and
/// its \p Copies reaches that use. Each must be in a block of its own.
void repairSSA(Instruction *Original, ArrayRef<Instruction *> Copies);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_UTILITIES_SSAREPAIR_H
