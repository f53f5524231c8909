//===- SandboxTest.h - A GoogleTest fixture with a sandbox ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TESTING_SANDBOXTEST_H
#define SANDBOXIR_TESTING_SANDBOXTEST_H

#include "sandboxir/BasicBlock.h"
#include "sandboxir/Context.h"
#include "sandboxir/Function.h"
#include "sandboxir/Instruction.h"
#include "sandboxir/Testing/Matchers.h"
#include "sandboxir/Testing/Parsing.h"

#include <string>

namespace llvm::sandboxir {
inline namespace v1 {

/// Holds a module and a sandbox over it. Values are found by the names that
/// they have at the time, as findNamedValue() spells them.
///
/// \code
///   TEST_F(SandboxTest, Erase) {
///     parse("define void @f(i8 %a) {\n %x = add i8 %a, 1\n ret void\n}");
///     auto Erase = [&] { get("x")->eraseFromParent(); };
///     EXPECT_TRUE(revertsExactly(Erase));
///     EXPECT_TRUE(acceptsAs(
///         Erase, [](PlainModule &P) { P.get("x")->eraseFromParent(); }));
///   }
/// \endcode
class SandboxTest : public ::testing::Test {
public:
  /// Makes \p IR the module under test, in place of any earlier one.
  llvm::Module &parse(StringRef IR);

  /// The wrapper of the value called \p Name, which must be a \p T.
  template <typename T = Instruction> T *get(StringRef Name) {
    return as<T>(value(Name), Name);
  }
  /// LLVM's own value of that name, which must be a \p T.
  template <typename T = llvm::Instruction> T *getLLVM(StringRef Name) {
    return as<T>(findNamedValue(getModule(), Name), Name);
  }
  /// The wrapper of the value called \p Name, of any class.
  Value *value(StringRef Name) {
    return Ctx.getValue(findNamedValue(getModule(), Name));
  }
  /// The block called \p Name.
  BasicBlock *block(StringRef Name) { return get<BasicBlock>(Name); }
  /// The function called \p Name, with or without its "@".
  Function *function(StringRef Name) {
    Name.consume_front("@");
    return get<Function>("@" + Name.str());
  }
  /// The terminator of the block called \p Block.
  template <typename T = Instruction> T *terminator(StringRef Block) {
    return as<T>(block(Block)->getTerminator(), Block);
  }
  /// The instruction after the one called \p Name, for those with no name.
  template <typename T = Instruction> T *after(StringRef Name) {
    return as<T>(get(Name)->getNextNode(), Name);
  }

  /// The printed module.
  std::string print();

  /// Passes if LLVM's verifier has no complaint about the module.
  ::testing::AssertionResult verifies() {
    return sandboxir::verifies(getModule());
  }
  /// Passes if \p Edit changes the module, and a revert leaves no trace of it.
  ::testing::AssertionResult revertsExactly(function_ref<void()> Edit) {
    return sandboxir::revertsExactly(Ctx, getModule(), Edit);
  }
  /// Also sets the edit aside and redoes it before the revert.
  ::testing::AssertionResult redoesExactly(function_ref<void()> Edit) {
    return sandboxir::redoesExactly(Ctx, getModule(), Edit);
  }
  /// Runs \p Edit in a transaction and accepts it. Passes if it changes the
  /// module just as \p PlainEdit changes a copy. There is one copy for each
  /// parse(), so successive calls build on each other.
  ::testing::AssertionResult
  acceptsAs(function_ref<void()> Edit,
            function_ref<void(PlainModule &)> PlainEdit,
            Likeness Level = Likeness::Order);

  /// Owns the module's types and constants.
  LLVMContext LLVMCtx;
  /// Null until parse().
  std::unique_ptr<llvm::Module> M;
  /// The sandbox.
  Context Ctx{LLVMCtx};

private:
  std::string Source;
  std::unique_ptr<PlainModule> Copy;

  llvm::Module &getModule();

  template <typename T, typename FromT> static T *as(FromT *V, StringRef Name) {
    if (!V || !isa<T>(V))
      detail::reportWrongClass(Name);
    return cast<T>(V);
  }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TESTING_SANDBOXTEST_H
