//===- Pass.h - Stands in for LLVM's header ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_PASS_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_PASS_H

#include "sandboxir/Analysis/Pass.h"
#include "llvm/Support/ErrorHandling.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_PASS_H
