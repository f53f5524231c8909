//===- Fingerprint.h - A hash of the IR that is a sum ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Since the hash of a function is a sum over its values, an edit can be
// accounted for by hashing only the values that it touched.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_CHECK_FINGERPRINT_H
#define SANDBOXIR_LIB_CHECK_FINGERPRINT_H

#include "sandboxir/detail/Namespace.h"

#include "llvm/IR/Module.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Hashes one instruction, block, argument or global. That covers its address,
/// its fields, its operands, its debug records and the value before it, but not
/// its uses or the contents of a block or function.
uint64_t hashValue(const llvm::Value &V);

/// Whether the hash of \p U is a sum that has a term for each operand, so that
/// setting one entry of a large PHI needs no look at the others.
inline bool isWide(const llvm::User &U) {
  return isa<llvm::Instruction>(U) && U.getNumOperands() > 16;
}
/// That term.
uint64_t hashOperand(const llvm::Use &U);

/// The sum of hashValue() over \p F and all that is in it. Adds the number of
/// instructions to \p Size.
uint64_t hashFunction(const llvm::Function &F, uint64_t &Size);

/// The same for all globals of \p M.
uint64_t hashModule(const llvm::Module &M, uint64_t &Size);

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_CHECK_FINGERPRINT_H
