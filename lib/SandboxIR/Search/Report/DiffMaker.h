//===- DiffMaker.h - One diff after another ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_SEARCH_REPORT_DIFFMAKER_H
#define SANDBOXIR_LIB_SEARCH_REPORT_DIFFMAKER_H

#include "sandboxir/Tracker.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include <memory>
#include <optional>
#include <string>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Makes the diffs of one run's attempts. Numbering a module's metadata
/// takes far longer than a diff, so that is done once for all of them.
class DiffMaker {
public:
  /// Unless \p ShowGlobals, the diffs are of blocks alone.
  explicit DiffMaker(bool ShowGlobals) : ShowGlobals(ShowGlobals) {}

  /// As sandboxir::getDiff().
  std::string getDiff(Context &Ctx, Checkpoint Since);

private:
  /// A tracker that has numbered the values of \p F as they stand now.
  ModuleSlotTracker &numberAfresh(const llvm::Function &F);
  /// All of \p G but its blocks, or nothing if it is in no module.
  std::string printHead(const llvm::GlobalValue &G);

  bool ShowGlobals;
  /// A dummy, since ModuleSlotTracker renumbers only when its function changes.
  std::unique_ptr<llvm::Function> Empty;
  std::optional<ModuleSlotTracker> Slots;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_SEARCH_REPORT_DIFFMAKER_H
