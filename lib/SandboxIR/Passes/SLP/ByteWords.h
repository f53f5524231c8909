//===- ByteWords.h - Words that are accessed byte by byte -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Portable code reads a word as `p[0] << 8 | p[1]`, and writes it as
// `p[0] = x >> 8, p[1] = x`. The back end fuses either into one access, with a
// byte swap where the order is not the target's.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_BYTEWORDS_H
#define SANDBOXIR_LIB_PASSES_SLP_BYTEWORDS_H

#include "VectorizerImpl.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// The instructions that fuse into one access of 2, 4 or 8 bytes. The first
/// stands for that access.
using ByteWord = SmallVector<const Instruction *, 32>;

/// The word that \p I is part of, or an empty one. It reads only the IR, and
/// only a bounded part of that.
ByteWord findByteWord(const Instruction &I);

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
