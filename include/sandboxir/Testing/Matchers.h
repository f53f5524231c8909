//===- Matchers.h - GoogleTest checks of IR and of rollback ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each check is an assertion, for EXPECT_TRUE. The main two are also matchers:
//
//   EXPECT_THAT(*M, Verifies());
//   EXPECT_THAT([&] { I->eraseFromParent(); }, RevertsExactly(Ctx, *M));
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TESTING_MATCHERS_H
#define SANDBOXIR_TESTING_MATCHERS_H

#include "sandboxir/Snapshot.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <gmock/gmock.h>

#include <memory>
#include <utility>

namespace llvm::sandboxir {
inline namespace v1 {
class Context;

/// Passes if LLVM's verifier has no complaint.
::testing::AssertionResult verifies(const llvm::Module &M);
::testing::AssertionResult verifies(const llvm::Function &F);

/// Passes if the snapshots are alike, and otherwise shows how they differ.
::testing::AssertionResult areAlike(const Snapshot &Expected,
                                    const Snapshot &Actual,
                                    Likeness Level = Likeness::Identity);

/// Runs \p Edit in a transaction. Passes if it changes \p M, and the revert
/// leaves no trace of it.
::testing::AssertionResult revertsExactly(Context &Ctx, const llvm::Module &M,
                                          function_ref<void()> Edit);

/// As revertsExactly(), but in between the edit is set aside, which must leave
/// no trace either, and redone, which must give the same IR as the edit did.
::testing::AssertionResult redoesExactly(Context &Ctx, const llvm::Module &M,
                                         function_ref<void()> Edit);

namespace detail {
/// Makes a matcher of a function that gives an assertion's result.
template <typename CheckT> class CheckMatcher {
public:
  using is_gtest_matcher = void;

  CheckMatcher(const char *Claim, CheckT Check) : Claim(Claim), Check(Check) {}

  template <typename T>
  bool MatchAndExplain(const T &Subject, std::ostream *OS) const {
    ::testing::AssertionResult Result = Check(Subject);
    if (OS)
      *OS << Result.message();
    return Result;
  }
  void DescribeTo(std::ostream *OS) const { *OS << Claim; }
  void DescribeNegationTo(std::ostream *OS) const { *OS << "not: " << Claim; }

private:
  const char *Claim;
  CheckT Check;
};
} // namespace detail

// NOLINTBEGIN(readability-identifier-naming): matchers are spelled as gMock's.

/// Matches an llvm::Module or llvm::Function that verifies.
inline auto Verifies() {
  return detail::CheckMatcher("verifies",
                              [](const auto &IR) { return verifies(IR); });
}

/// Matches a callable that passes revertsExactly(). gMock calls it a second
/// time to explain a failure, so the first failure is kept for that.
inline auto RevertsExactly(Context &Ctx, const llvm::Module &M) {
  auto Last = std::make_shared<::testing::AssertionResult>(true);
  return detail::CheckMatcher(
      "reverts exactly", [&Ctx, &M, Last](function_ref<void()> Edit) {
        if (!*Last)
          return std::exchange(*Last, ::testing::AssertionSuccess());
        return *Last = revertsExactly(Ctx, M, Edit);
      });
}

// NOLINTEND(readability-identifier-naming)

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TESTING_MATCHERS_H
