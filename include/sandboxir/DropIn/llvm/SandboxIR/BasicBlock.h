//===- BasicBlock.h - Stands in for LLVM's header ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_BASICBLOCK_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_BASICBLOCK_H

#include "sandboxir/BasicBlock.h"
#include "llvm/SandboxIR/Value.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_BASICBLOCK_H
