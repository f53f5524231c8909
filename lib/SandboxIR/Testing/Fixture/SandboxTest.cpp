//===- SandboxTest.cpp - A GoogleTest fixture with a sandbox --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Testing/SandboxTest.h"

namespace llvm::sandboxir {
inline namespace v1 {

llvm::Module &SandboxTest::parse(StringRef IR) {
  Ctx.clear();
  Copy.reset();
  Source = IR.str();
  M = parseTestModule(IR, LLVMCtx);
  return *M;
}

llvm::Module &SandboxTest::getModule() {
  if (!M)
    reportMisuse("the test has no module yet: call parse() first");
  return *M;
}

std::string SandboxTest::print() {
  std::string Text;
  raw_string_ostream(Text) << getModule();
  return Text;
}

::testing::AssertionResult
SandboxTest::acceptsAs(function_ref<void()> Edit,
                       function_ref<void(PlainModule &)> PlainEdit,
                       Likeness Level) {
  // Take no value handles, since an accepted RAUW moves them.
  SnapshotOptions Options;
  Options.Handles = false;
  Snapshot Before(getModule(), Options);
  if (!Copy)
    Copy = std::make_unique<PlainModule>(Source);
  PlainEdit(*Copy);

  Transaction T(Ctx);
  Edit();
  T.accept();
  Snapshot After(*M, Options);
  if (!Before.findDifference(After))
    return ::testing::AssertionFailure() << "the edit changed nothing";
  return areAlike(Snapshot(*Copy->M, Options), After, Level);
}

} // namespace v1
} // namespace llvm::sandboxir
