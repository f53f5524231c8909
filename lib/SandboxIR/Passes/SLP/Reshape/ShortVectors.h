//===- ShortVectors.h - Structures passed as vectors ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_RESHAPE_SHORTVECTORS_H
#define SANDBOXIR_LIB_PASSES_SLP_RESHAPE_SHORTVECTORS_H

#include "../VectorizerImpl.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Whether \p X is a floating-point vector of fewer than 128 bits.
bool isShortVector(Vectorizer &V, const Value *X);

/// Whether \p BB stores or extracts from a short vector that can be split.
bool hasShortVectors(Vectorizer &V, BasicBlock &BB);

/// Turns those vectors into scalars, which can then join wider packs.
void splitShortVectors(Vectorizer &V, BasicBlock &BB,
                       CopyInfo *Copies = nullptr);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_RESHAPE_SHORTVECTORS_H
