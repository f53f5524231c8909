//===- Inlining.h - Inlining in a transaction -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UTILITIES_INLINING_H
#define SANDBOXIR_UTILITIES_INLINING_H

#include "sandboxir/Utilities/RunLLVM.h"
#include "llvm/Analysis/InlineCost.h"

namespace llvm::sandboxir {
inline namespace v1 {

class ModuleAnalyses;

/// Whether \p Call may be inlined, and if not, why. It obeys `noinline`,
/// `optnone`, interposition, sections, comdat groups and the target's features,
/// and declines recursion. It does not ask whether inlining pays.
InlineResult canInline(ModuleAnalyses &MA, llvm::CallBase &Call);

/// Inlines \p Call, for which canInline() holds, with LLVM's own inliner. \p FA
/// are those of the caller. The callee stays; see Editor::eraseDeadGlobals().
/// \returns false, having changed nothing, if LLVM declines, as it does between
/// two personalities.
bool inlineCall(FunctionAnalyses &FA, llvm::CallBase &Call);

/// The same inside runLLVM(), where several calls and the clean-up can share
/// one copy. \p Call is of the original.
bool inlineCall(FunctionCopy &Copy, llvm::CallBase &Call);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_UTILITIES_INLINING_H
