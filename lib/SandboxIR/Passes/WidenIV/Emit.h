//===- Emit.h - Carrying out a plan -----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_WIDENIV_EMIT_H
#define SANDBOXIR_LIB_PASSES_WIDENIV_EMIT_H

#include "Plan.h"

namespace llvm::sandboxir {
inline namespace v1 {

class SearchContext;

namespace widen {

/// Creates the wide defs of \p P and removes the narrow values, inside an
/// attempt of \p SC. \returns false if an extension has no legal insertion
/// point.
bool emit(const Plan &P, SearchContext &SC);

} // namespace widen

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_WIDENIV_EMIT_H
