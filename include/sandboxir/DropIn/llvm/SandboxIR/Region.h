//===- Region.h - Stands in for LLVM's header -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_REGION_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_REGION_H

#include "sandboxir/Analysis/Region.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/SandboxIR/Instruction.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_REGION_H
