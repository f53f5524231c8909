//===- LoopHints.h - What a loop's metadata asks for ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LOOPHINTS_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LOOPHINTS_H

#include "../VectorizerImpl.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Whether the loop of \p ID, which may be null, is to stay scalar.
bool forbidsVectorizing(const MDNode *ID);

/// Whether the loop of \p ID, which may be null, was vectorized before, or is
/// not to be vectorized or unrolled.
bool forbidsReshaping(const MDNode *ID);

/// The blocks whose innermost loop has an ID for which \p Matches holds.
SmallPtrSet<const Value *, 8>
findLoopBlocks(FunctionAnalyses &FA,
               function_ref<bool(const MDNode *)> Matches);

/// A new ID with the hints of \p Branch, except that it stops the loop
/// vectorizer, and this pass, from working on the loop again.
/// Unless \p MayUnroll, LLVM will not unroll the loop with a remainder.
MDNode *markVectorized(const BranchInst &Branch, bool MayUnroll);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LOOPHINTS_H
