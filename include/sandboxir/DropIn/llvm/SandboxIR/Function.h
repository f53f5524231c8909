//===- Function.h - Stands in for LLVM's header -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_FUNCTION_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_FUNCTION_H

#include "sandboxir/Function.h"
#include "llvm/SandboxIR/Constant.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_FUNCTION_H
