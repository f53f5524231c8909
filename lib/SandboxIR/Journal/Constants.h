//===- Constants.h - Constants that are built from other values -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM uniques constants, so one cannot be edited, and it lists one among the
// users of its operands for as long as it exists, dead or not.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_CONSTANTS_H
#define SANDBOXIR_LIB_JOURNAL_CONSTANTS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/GEPNoWrapFlags.h"

#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// The constants, globals apart, that use any of \p Roots at any depth. Each
/// comes before those that it is built from.
SmallVector<llvm::Constant *> findConstantUsers(ArrayRef<llvm::Value *> Roots);

/// The constants that use each value ahead of the use given with it, and all
/// that are built from those. Each comes after those that it is built from.
SmallVector<llvm::Constant *>
findNewConstants(ArrayRef<std::pair<llvm::Value *, llvm::Use *>> Heads);

struct Record;

/// The constant whose making \p R records, or null.
llvm::Constant *getMadeConstant(const Record &R);

/// All that is needed to build a constant again, perhaps on other operands.
class ConstantRecipe {
public:
  explicit ConstantRecipe(llvm::Constant *C);
  llvm::Constant *build() const;

  SmallVector<llvm::Value *, 4> Operands;

private:
  llvm::Constant *buildExpression(ArrayRef<llvm::Constant *> Ops) const;

  llvm::Type *Ty;
  unsigned Kind, Opcode = 0, Flags;
  llvm::Type *SourceElementTy = nullptr;
  std::optional<ConstantRange> InRange;
  SmallVector<int, 0> Mask;
};

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_CONSTANTS_H
