//===- LocalCSE.h - Redundant work in a copied block ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LOCALCSE_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LOCALCSE_H

#include "../VectorizerImpl.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Removes repeated loads and operations, and overwritten stores, from \p BB.
/// This can change the base of an address, so \p OnAccess is called on each
/// access before it is compared with another.
void runLocalCSE(Vectorizer &V, BasicBlock &BB,
                 function_ref<void(const Access &)> OnAccess);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_LOCALCSE_H
