//===- Matchers.cpp - GoogleTest checks of IR and of rollback -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Testing/Matchers.h"
#include "sandboxir/Context.h"
#include "sandboxir/detail/EditGuard.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using testing::AssertionFailure;
using testing::AssertionResult;
using testing::AssertionSuccess;

namespace llvm::sandboxir {
inline namespace v1 {

AssertionResult verifies(const llvm::Module &M) {
  std::string Message;
  raw_string_ostream OS(Message);
  return verifyModule(M, &OS) ? AssertionFailure() << Message
                              : AssertionSuccess();
}

AssertionResult verifies(const llvm::Function &F) {
  std::string Message;
  raw_string_ostream OS(Message);
  return verifyFunction(F, &OS) ? AssertionFailure() << Message
                                : AssertionSuccess();
}

static AssertionResult compare(const char *When, const Snapshot &Expected,
                               const Snapshot &Actual, Likeness Level) {
  if (auto Difference = Expected.findDifference(Actual, Level))
    return AssertionFailure() << When << *Difference;
  return AssertionSuccess();
}

AssertionResult areAlike(const Snapshot &Expected, const Snapshot &Actual,
                         Likeness Level) {
  return compare("", Expected, Actual, Level);
}

static AssertionResult checkRollback(Context &Ctx, const llvm::Module &M,
                                     function_ref<void()> Edit, bool Redo) {
  detail::SnapshotsInCharge InCharge(Ctx);
  Snapshot Before(M);
  Transaction T(Ctx);
  Edit();
  Snapshot Edited(M);
  if (!Before.findDifference(Edited))
    return AssertionFailure() << "the edit changed nothing";
  if (!Redo) {
    T.revert();
    return compare("after the revert, ", Before, Snapshot(M),
                   Likeness::Identity);
  }

  Attempt Aside = T.setAside();
  AssertionResult Result = compare("with the edit set aside, ", Before,
                                   Snapshot(M), Likeness::Identity);
  if (!Result)
    return Result;
  Transaction Again(Ctx);
  Ctx.getTracker().redo(std::move(Aside));
  // A redo may rebuild constants, at other addresses.
  Result = compare("after the redo, ", Edited, Snapshot(M), Likeness::Order);
  if (!Result)
    return Result;
  Again.revert();
  return compare("after the redo's revert, ", Before, Snapshot(M),
                 Likeness::Identity);
}

AssertionResult revertsExactly(Context &Ctx, const llvm::Module &M,
                               function_ref<void()> Edit) {
  return checkRollback(Ctx, M, Edit, /*Redo=*/false);
}

AssertionResult redoesExactly(Context &Ctx, const llvm::Module &M,
                              function_ref<void()> Edit) {
  return checkRollback(Ctx, M, Edit, /*Redo=*/true);
}

} // namespace v1
} // namespace llvm::sandboxir
