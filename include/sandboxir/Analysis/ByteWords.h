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

#ifndef SANDBOXIR_ANALYSIS_BYTEWORDS_H
#define SANDBOXIR_ANALYSIS_BYTEWORDS_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/SmallVector.h"
#include <array>

namespace llvm {
class Instruction;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// The size of the widest word.
inline constexpr unsigned MaxWordBytes = 8;

/// The instructions that fuse into one access of 2, 4 or 8 bytes. The first
/// stands for that access.
using ByteWord = SmallVector<const llvm::Instruction *, 32>;

/// The word that \p I is part of, or an empty one. It reads only the IR, and
/// only a bounded part of that.
ByteWord findByteWord(const llvm::Instruction &I);

/// If \p I only puts loaded bytes together: for each of its bytes, from the
/// least significant, the load of just that byte or else null.
std::array<const llvm::Instruction *, MaxWordBytes>
findByteLoads(const llvm::Instruction &I);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_BYTEWORDS_H
