//===- Describe.h - Naming values in error messages -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_IR_DESCRIBE_H
#define SANDBOXIR_LIB_IR_DESCRIBE_H

#include "llvm/IR/Value.h"

#include <string>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// A few words that tell the reader which value is meant.
std::string describe(const llvm::Value &V);
std::string describe(const llvm::Type &Ty);

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_IR_DESCRIBE_H
