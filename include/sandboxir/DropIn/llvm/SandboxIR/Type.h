//===- Type.h - Stands in for LLVM's header ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DROPIN_LLVM_SANDBOXIR_TYPE_H
#define SANDBOXIR_DROPIN_LLVM_SANDBOXIR_TYPE_H

#include "sandboxir/Type.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/raw_ostream.h"

#endif // SANDBOXIR_DROPIN_LLVM_SANDBOXIR_TYPE_H
