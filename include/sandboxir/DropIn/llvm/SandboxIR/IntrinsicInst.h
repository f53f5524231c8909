//===- IntrinsicInst.h - Stands in for LLVM's header ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_INTRINSICINST_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_INTRINSICINST_H

#include "sandboxir/IntrinsicInst.h"
#include "llvm/SandboxIR/Instruction.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_INTRINSICINST_H
