//===- Checker.h - Checks that each revert is exact -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_CHECKER_H
#define SANDBOXIR_CHECKER_H

#include "sandboxir/Listener.h"
#include "llvm/ADT/StringRef.h"

#include <cstddef>
#include <functional>
#include <memory>

namespace llvm {
class Function;

namespace sandboxir {
inline namespace v1 {

struct CheckerOptions {
  /// Take snapshots of this function alone. By default they cover each module
  /// that has a wrapped value, which for a function pass is far dearer.
  const llvm::Function *Only = nullptr;
  /// Is given the description of a fault. By default that is a fatal error.
  std::function<void(StringRef)> OnFault;
};

/// Takes a Snapshot at each checkpoint, and names the first difference after
/// its revert. So it catches an edit that went around the sandbox, as well as a
/// fault of the sandbox itself. Unlike the default guard, it checks every
/// checkpoint and all state.
///
/// It works in every build type, for as long as it lives, on the checkpoints
/// that are opened meanwhile. Context::enableChecker() makes one with the
/// default options.
class Checker final : public Listener {
public:
  explicit Checker(Context &Ctx, CheckerOptions Options = {});
  ~Checker() override;

  /// How many snapshots have been compared so far.
  std::size_t getNumComparisons() const;

private:
  void didChange(const Change &C) override;
  void didSave() override;
  void didRevert() override;
  void didAccept() override;
  void didWrap(llvm::Value *V) override;

  class Impl;
  std::unique_ptr<Impl> P;
};

} // namespace v1
} // namespace sandboxir
} // namespace llvm

#endif // SANDBOXIR_CHECKER_H
