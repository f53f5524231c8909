//===- BetweenPasses.h - The working copy as an analysis result -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_UTILITIES_BETWEENPASSES_H
#define SANDBOXIR_LIB_UTILITIES_BETWEENPASSES_H

#include "sandboxir/detail/WorkingCopy.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// One pass can bring a global into the function, and the next can change it.
/// Between the two, the manager asks each result whether it is still true.
/// A pass that calls runLLVM() also finds here the copy that it runs on.
struct BetweenPasses : PassInfoMixin<BetweenPasses> {
  struct Result {
    bool invalidate(llvm::Function &, const PreservedAnalyses &,
                    FunctionAnalysisManager::Invalidator &) const {
      if (Work)
        Work->watchNewOperands();
      return false;
    }
    WorkingCopy *Work = nullptr;
  };
  Result run(llvm::Function &, FunctionAnalysisManager &) { return {}; }
  static AnalysisKey *ID() { // NOLINT(readability-identifier-naming)
    static const AnalysisKey Key;
    return const_cast<AnalysisKey *>(&Key);
  }
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_UTILITIES_BETWEENPASSES_H
