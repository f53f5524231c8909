//===- Context.h - Stands in for LLVM's header ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_CONTEXT_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_CONTEXT_H

#include "sandboxir/Context.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/SandboxIR/Tracker.h"
#include "llvm/SandboxIR/Type.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_CONTEXT_H
