//===- Merge.h - Where code and its copy meet again -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_MERGE_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_MERGE_H

#include "Stretch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Gives \p Join, whose predecessors are \p Original and \p CopyEnd, a PHI for
/// each value of \p Original that other blocks use, and redirects those uses.
/// The source variables that \p Original assigns are restated there.
void mergeWithCopy(Vectorizer &V, BasicBlock &Original, BasicBlock &CopyEnd,
                   const Copier &Copy, BasicBlock &Join);

/// Marks the source variables that \p Original assigns as optimized out, from
/// \p Before on. A debugger would otherwise show what they held earlier.
void hideVariables(Vectorizer &V, BasicBlock &Original, Instruction *Before);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_MERGE_H
