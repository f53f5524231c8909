//===- Validation.cpp - Checks of the arguments of the API ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Validation.h"
#include "sandboxir/detail/Attributes.h"
#include "llvm/Support/ScopedPrinter.h"

namespace llvm::sandboxir {
inline namespace v1 {

void detail::reportBadIndex(const char *Call, uint64_t Index, uint64_t Count) {
  reportMisuse(Twine(Call) + ": index " + Twine(Index) +
               " is out of range, as there are " + Twine(Count));
}

void detail::checkAttribute(const Value &, Attribute::AttrKind Kind) {
  require(Attribute::isEnumAttrKind(Kind), "this attribute needs a value");
}

void detail::checkAttribute(const Value &Owner, Attribute Attr) {
  require(Attr.isValid() &&
              Attr.hasParentContext(Owner.getLLVM()->getContext()),
          "an attribute is null or belongs to another context");
}

std::string detail::describe(const llvm::Value &V) {
  auto *I = dyn_cast<llvm::Instruction>(&V);
  std::string Kind = I                           ? I->getOpcodeName()
                     : isa<llvm::BasicBlock>(V)  ? "block"
                     : isa<llvm::Argument>(V)    ? "argument"
                     : isa<llvm::GlobalValue>(V) ? "global"
                     : isa<llvm::Constant>(V)    ? "constant"
                                                 : "value";
  return V.hasName() ? Kind + " '" + V.getName().str() + "'"
                     : "an unnamed " + Kind;
}

std::string detail::describe(const llvm::Type &Ty) { return to_string(Ty); }

} // namespace v1
} // namespace llvm::sandboxir
