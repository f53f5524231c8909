//===- Argument.h - Stands in for LLVM's header -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_ARGUMENT_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_ARGUMENT_H

#include "sandboxir/Argument.h"
#include "llvm/SandboxIR/Value.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_ARGUMENT_H
