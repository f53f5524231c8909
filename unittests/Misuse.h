//===- Misuse.h - Expecting a report of misuse ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_UNITTESTS_MISUSE_H
#define SANDBOXIR_UNITTESTS_MISUSE_H

#include "gtest/gtest.h"

// A crash would end with a signal, and not with this status.
#define EXPECT_MISUSE(STATEMENT, MESSAGE)                                      \
  EXPECT_EXIT(STATEMENT, testing::ExitedWithCode(1), "SandboxIR: .*" MESSAGE)

#endif // SANDBOXIR_UNITTESTS_MISUSE_H
