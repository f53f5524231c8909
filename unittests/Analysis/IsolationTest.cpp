//===- IsolationTest.cpp - The child process of a machine price -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../../lib/SandboxIR/Analysis/Cost/Machine.h"
#include "gtest/gtest.h"

#include <future>
#include <mutex>
#include <thread>

#ifdef __linux__
#include <unistd.h>

using namespace llvm::sandboxir::machine;

TEST(IsolationTest, OutlivesALockThatAnotherThreadHeld) {
  std::mutex Lock;
  std::promise<void> IsHeld;
  int Ends[2];
  ASSERT_EQ(pipe(Ends), 0);
  // It holds the lock until the first child exists.
  std::thread Holder([&] {
    std::lock_guard<std::mutex> Held(Lock);
    IsHeld.set_value();
    char Byte;
    EXPECT_EQ(read(Ends[0], &Byte, 1), 1);
  });
  IsHeld.get_future().wait();

  std::optional<Measurement> Result = runIsolated([&] {
    Measurement Made;
    Made.Size.Code = write(Ends[1], "", 1);
    std::lock_guard<std::mutex> Held(Lock);
    return Made;
  });
  Holder.join();
  close(Ends[0]);
  close(Ends[1]);
  ASSERT_TRUE(Result);
  EXPECT_EQ(Result->Size.Code, 1U);
}
#endif
