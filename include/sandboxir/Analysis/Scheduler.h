//===- Scheduler.h - Bringing instructions together -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_SCHEDULER_H
#define SANDBOXIR_ANALYSIS_SCHEDULER_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Dependences;
class Instruction;

/// Makes a bundle of instructions adjacent, so that one instruction can replace
/// them. The members sink to the last of them, and their dependents sink below
/// them all. Moves are tracked. Nothing is remembered between calls, so the
/// scheduler follows any edit and revert.
class Scheduler {
public:
  /// Bundles that span more than \p MaxSpan instructions are refused.
  explicit Scheduler(Dependences &Deps, unsigned MaxSpan = 8192)
      : Deps(Deps), MaxSpan(MaxSpan) {}

  /// Whether trySchedule() would succeed.
  bool canSchedule(ArrayRef<Instruction *> Bundle,
                   const Instruction *After = nullptr);

  /// Makes \p Bundle adjacent, in its present order, and below \p After if that
  /// is in the same block.
  /// \returns the last member; or null, having changed nothing, if a member
  /// depends on another, \p After depends on one, or the members are not
  /// movable instructions of one block.
  Instruction *trySchedule(ArrayRef<Instruction *> Bundle,
                           const Instruction *After = nullptr);

  /// How many instructions and dependences have been looked at, for a budget.
  uint64_t getWork() const { return Work; }

private:
  struct Plan;
  bool plan(ArrayRef<Instruction *> Bundle, const Instruction *After, Plan &P);

  Dependences &Deps;
  unsigned MaxSpan;
  uint64_t Work = 0;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_SCHEDULER_H
