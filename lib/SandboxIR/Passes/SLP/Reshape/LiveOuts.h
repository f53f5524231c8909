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

/// Gives the instructions that \p Copy made the debug records of their
/// originals in \p Original. Those of the terminator go before \p End.
void copyDebugRecords(Vectorizer &V, BasicBlock &Original, const Copier &Copy,
                      Instruction *End);

/// Marks the source variables that \p Original assigns as optimized out, from
/// \p Before on. A debugger would otherwise show what they held earlier.
void killDebugVariables(Vectorizer &V, BasicBlock &Original,
                        Instruction *Before);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LIVEOUTS_H
