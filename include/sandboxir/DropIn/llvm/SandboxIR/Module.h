//===- Module.h - Stands in for LLVM's header -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_MODULE_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_MODULE_H

#include "sandboxir/Module.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_MODULE_H
