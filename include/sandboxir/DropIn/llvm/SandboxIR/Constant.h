//===- Constant.h - Stands in for LLVM's header -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_CONSTANT_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_CONSTANT_H

#include "sandboxir/Constants.h"
#include "llvm/SandboxIR/Argument.h"
#include "llvm/SandboxIR/BasicBlock.h"
#include "llvm/SandboxIR/Context.h"
#include "llvm/SandboxIR/User.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_CONSTANT_H
