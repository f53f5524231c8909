//===- Namespace.h - The short name of our namespace ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Every public header includes this one, directly or through another.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_NAMESPACE_H
#define SANDBOXIR_DETAIL_NAMESPACE_H

namespace llvm::sandboxir {}

namespace sandboxir = llvm::sandboxir; // NOLINT(misc-unused-alias-decls)

#endif // SANDBOXIR_DETAIL_NAMESPACE_H
