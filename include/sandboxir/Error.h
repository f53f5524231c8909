//===- Error.h - Reporting misuse of the API ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ERROR_H
#define SANDBOXIR_ERROR_H

#include "sandboxir/detail/Namespace.h"

#include "llvm/ADT/Twine.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Prints "SandboxIR: <Why>" through LLVM's fatal error handler and exits, in
/// every build type. The API calls it before it has changed anything.
[[noreturn]] void reportMisuse(const Twine &Why);
[[noreturn]] void reportMisuse(const char *Why);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ERROR_H
