//===- Parsing.h - IR from a string, for tests ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A test whose own input is wrong cannot go on, so these functions end the
// program with a message instead of returning null.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TESTING_PARSING_H
#define SANDBOXIR_TESTING_PARSING_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/Instruction.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"

#include <memory>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {
[[noreturn]] void reportWrongClass(StringRef Name);
} // namespace detail

/// Parses and verifies \p IR.
std::unique_ptr<llvm::Module> parseTestModule(StringRef IR, LLVMContext &C);

/// The value that is now called \p Name: "@g" is a global, "x" is the first
/// argument, block or instruction of that name, and "f:x" is the one in `@f`.
llvm::Value *findNamedValue(const llvm::Module &M, StringRef Name);

/// A module in an LLVMContext of its own, with no sandbox over it.
class PlainModule {
public:
  /// Parses and verifies \p IR.
  explicit PlainModule(StringRef IR) : M(parseTestModule(IR, LLVMCtx)) {}

  /// The value called \p Name, as findNamedValue() spells it.
  template <typename T = llvm::Instruction> T *get(StringRef Name) const {
    if (auto *V = dyn_cast<T>(findNamedValue(*M, Name)))
      return V;
    detail::reportWrongClass(Name);
  }
  /// The same, for a value of any class.
  llvm::Value *value(StringRef Name) const { return findNamedValue(*M, Name); }
  /// The same, for a block.
  llvm::BasicBlock *block(StringRef Name) const {
    return get<llvm::BasicBlock>(Name);
  }

  LLVMContext LLVMCtx;             ///< Owns the module's types and constants.
  std::unique_ptr<llvm::Module> M; ///< The module.
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TESTING_PARSING_H
