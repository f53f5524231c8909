//===- GlobalFields.h - The state of one global ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_JOURNAL_COPY_GLOBALFIELDS_H
#define SANDBOXIR_LIB_JOURNAL_COPY_GLOBALFIELDS_H

#include "sandboxir/detail/Record.h"

#include "llvm/IR/Attributes.h"

#include <string>

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// All that a global has, but for its name, its operands and its body.
class GlobalFields {
public:
  explicit GlobalFields(const llvm::GlobalValue &G);
  void writeTo(llvm::GlobalValue &G) const;
  bool operator==(const GlobalFields &Other) const;

private:
  auto tie() const {
    return std::tie(Linkage, Visibility, Unnamed, Storage, ThreadMode,
                    IsDSOLocal, IsConstant, Alignment, Convention, OperandKinds,
                    Section, Group, FunctionAttributes, VariableAttributes, GC,
                    Attachments);
  }

  llvm::GlobalValue::LinkageTypes Linkage;
  llvm::GlobalValue::VisibilityTypes Visibility;
  llvm::GlobalValue::UnnamedAddr Unnamed;
  llvm::GlobalValue::DLLStorageClassTypes Storage;
  llvm::GlobalValue::ThreadLocalMode ThreadMode;
  bool IsDSOLocal, IsConstant = false;
  MaybeAlign Alignment;
  unsigned Convention = 0, OperandKinds = 0;
  StringRef Section;
  const Comdat *Group = nullptr;
  AttributeList FunctionAttributes;
  AttributeSet VariableAttributes;
  std::string GC;
  SmallVector<std::pair<unsigned, MDNode *>, 1> Attachments;
};

/// A change that swaps the fields of \p G with \p Other.
std::unique_ptr<BoxedChange> swapFields(llvm::GlobalValue &G,
                                        GlobalFields Other);

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_JOURNAL_COPY_GLOBALFIELDS_H
