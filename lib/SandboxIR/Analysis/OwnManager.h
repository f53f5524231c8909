//===- OwnManager.h - Analyses without a pass pipeline --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_OWNMANAGER_H
#define SANDBOXIR_LIB_ANALYSIS_OWNMANAGER_H

#include "sandboxir/Analysis/FunctionAnalyses.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// A manager of the analyses that FunctionAnalyses offers. \p TM may be null.
std::unique_ptr<FunctionAnalysisManager> makeManager(const TargetMachine *TM);

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_OWNMANAGER_H
