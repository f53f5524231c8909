//===- Value.h - Stands in for LLVM's header --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_VALUE_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_VALUE_H

#include "sandboxir/Value.h"
#include "llvm/SandboxIR/Type.h"
#include "llvm/SandboxIR/Use.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_VALUE_H
