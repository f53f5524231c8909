//===- Constants.h - Every class of constants -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_CONSTANTS_H
#define SANDBOXIR_CONSTANTS_H

#include "sandboxir/AddressConstants.h"
#include "sandboxir/AggregateConstants.h"
#include "sandboxir/Globals.h"
#include "sandboxir/ScalarConstants.h"

#endif // SANDBOXIR_CONSTANTS_H
