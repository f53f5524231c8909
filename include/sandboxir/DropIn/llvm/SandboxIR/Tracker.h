//===- Tracker.h - Stands in for LLVM's header ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_TRACKER_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_TRACKER_H

#include "sandboxir/Tracker.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/Module.h"
#include "llvm/SandboxIR/Value.h"
#include "llvm/Support/Debug.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_TRACKER_H
