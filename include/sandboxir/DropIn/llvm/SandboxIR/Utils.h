//===- Utils.h - Stands in for LLVM's header --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_UTILS_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_UTILS_H

#include "sandboxir/Analysis/Utils.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopAccessAnalysis.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Verifier.h"
#include "llvm/SandboxIR/Function.h"
#include "llvm/SandboxIR/Instruction.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_UTILS_H
