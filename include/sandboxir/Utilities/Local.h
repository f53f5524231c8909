//===- Local.h - Tracked removal of dead code -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_LOCAL_H
#define SANDBOXIR_UTILITIES_LOCAL_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class TargetLibraryInfo;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class BasicBlock;
class Instruction;
class PHINode;
class Value;

/// Rewrites each debug record that uses \p I in terms of the operands of \p I,
/// or kills its location where DWARF cannot express that. Call it before
/// erasing \p I, since erasure alone does not.
void salvageDebugInfo(Instruction &I);

/// Erases \p V if it is an instruction with no uses and no side effects, and
/// then every operand that becomes dead. Debug records are salvaged. \p TLI
/// allows unused allocations to be erased too.
/// \returns whether anything was erased.
bool recursivelyDeleteTriviallyDeadInstructions(
    Value *V, const TargetLibraryInfo *TLI = nullptr);

/// The same for each of \p Values, which may hold nulls, duplicates, values
/// that are still in use, and values erased earlier in the open transaction.
bool recursivelyDeleteTriviallyDeadInstructions(
    ArrayRef<Value *> Values, const TargetLibraryInfo *TLI = nullptr);

/// Erases \p PHI and its transitive users if none has a side effect, and then
/// the operands that become dead. This removes cycles of any shape, such as an
/// induction variable that only feeds itself.
/// \returns whether anything was erased.
bool recursivelyDeleteDeadPHINode(PHINode *PHI,
                                  const TargetLibraryInfo *TLI = nullptr);

/// Applies recursivelyDeleteDeadPHINode() to every PHI of \p BB.
bool deleteDeadPHIs(BasicBlock *BB, const TargetLibraryInfo *TLI = nullptr);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_UTILITIES_LOCAL_H
