//===- Widen.h - Neighbouring iterations as lanes ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_WIDEN_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_WIDEN_H

#include "../../Choice.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// The numbers of iterations of \p L that are worth running side by side, in
/// rising order. None if LLVM's loop vectorizer would do as well.
SmallVector<unsigned, 3> findWidths(const Loop &L, FunctionAnalyses &FA);

/// Whether LLVM's loop vectorizer suits the inner loop \p L, if that turns out
/// to be long at run time.
bool gainsWhenLong(const Loop &L, ScalarEvolution &SE);

/// Widens \p L at one of its widths, and outdates all analyses. If \p Wanted
/// hands on the rest, the original runs where such an inner loop is long.
/// \returns whether it could.
bool widen(Loop &L, const Choice &Wanted, FunctionAnalysisManager &FAM);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_WIDEN_WIDEN_H
