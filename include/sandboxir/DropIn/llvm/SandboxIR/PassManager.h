//===- PassManager.h - Stands in for LLVM's header --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_PASSMANAGER_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_PASSMANAGER_H

#include "sandboxir/Analysis/PassManager.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/SandboxIR/Pass.h"
#include "llvm/Support/Debug.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_PASSMANAGER_H
