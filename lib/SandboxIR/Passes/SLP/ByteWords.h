//===- ByteWords.h - Leaving byte-wise words to the back end ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_BYTEWORDS_H
#define SANDBOXIR_LIB_PASSES_SLP_BYTEWORDS_H

#include "VectorizerImpl.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Whether \p I is part of a word, and is to be left alone. Only an unrolled
/// loop has enough words for vectors to pay, and there the prices decide.
bool staysByteWise(Vectorizer &V, const Instruction &I);

/// Those \p Terms of one sum that are to be left alone as parts of a word.
/// Reassociation may have put other terms between them.
SmallPtrSet<Value *, 8> findByteWiseTerms(Vectorizer &V,
                                          ArrayRef<Value *> Terms);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_BYTEWORDS_H
