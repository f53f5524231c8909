//===- LiveOuts.h - Merging the results of code and its copy ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LIVEOUTS_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LIVEOUTS_H

#include "Copier.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Gives \p Join, whose predecessors are \p Original and \p CopyEnd, a PHI for
/// each live-out of \p Original, and rewrites the outside uses. Each source
/// variable that \p Original assigns gets a debug record there.
void mergeLiveOuts(Vectorizer &V, BasicBlock &Original, BasicBlock &CopyEnd,
                   const Copier &Copy, BasicBlock &Join);

/// Marks the source variables that \p Original assigns as optimized out, from
/// \p Before on. A debugger would otherwise show what they held earlier.
void killDebugVariables(Vectorizer &V, BasicBlock &Original,
                        Instruction *Before);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LIVEOUTS_H
