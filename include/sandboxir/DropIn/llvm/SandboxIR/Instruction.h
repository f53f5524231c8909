//===- Instruction.h - Stands in for LLVM's header --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_INSTRUCTION_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_INSTRUCTION_H

#include "sandboxir/Instructions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/SandboxIR/Constant.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_INSTRUCTION_H
