//===- Use.h - Stands in for LLVM's header ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_USE_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_USE_H

#include "sandboxir/Use.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_USE_H
