//===- EditGuard.h - Control of the stray-edit guard ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_EDITGUARD_H
#define SANDBOXIR_DETAIL_EDITGUARD_H

#include "sandboxir/detail/Namespace.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/ValueHandle.h"

#include <memory>
#include <optional>

namespace llvm {
class Function;
class GlobalValue;
class Module;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Context;

namespace detail {

class EditGuard;

/// While this lives, and from the next checkpoint on, no stray edit of a
/// function or module is missed. What sampling has not caught is reported at
/// the end.
class GuardedIR {
public:
  GuardedIR(Context &Ctx, llvm::Function &F);
  GuardedIR(Context &Ctx, llvm::Module &M);
  GuardedIR(const GuardedIR &) = delete;
  GuardedIR &operator=(const GuardedIR &) = delete;
  ~GuardedIR();

  /// Reports any stray edit so far, in time proportional to what is guarded.
  void verify();

  /// These look, in constant time, for what LLVM's utilities most often leave
  /// outside a function. Ask before an attempt, and verify after its revert.
  /// @{
  size_t hashSymbols() const;
  void verifySymbols(size_t Before) const;
  /// @}

private:
  EditGuard &Guard;
  llvm::Module &M;
  /// Empty if the whole module is guarded.
  std::optional<WeakVH> F;
};

/// While this lives, the guard leaves it to a Snapshot to judge reverts, and
/// watches for deletions under every checkpoint.
class SnapshotsInCharge {
public:
  explicit SnapshotsInCharge(Context &Ctx);
  SnapshotsInCharge(const SnapshotsInCharge &) = delete;
  SnapshotsInCharge &operator=(const SnapshotsInCharge &) = delete;
  ~SnapshotsInCharge();

  /// Visits the functions that the context has worked in, and at least one
  /// global of each module.
  void forEachKnownGlobal(function_ref<void(llvm::GlobalValue &)> Visit) const;

private:
  EditGuard &Guard;
  std::weak_ptr<unsigned> Count;
};

} // namespace detail

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_EDITGUARD_H
