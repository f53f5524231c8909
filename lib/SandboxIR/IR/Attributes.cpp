//===- Attributes.cpp - Attributes of calls, functions and arguments ------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/detail/Attributes.h"
#include "Validation.h"
#include "sandboxir/Function.h"

namespace llvm::sandboxir {
inline namespace v1 {

void detail::checkAttribute(const Value &, Attribute::AttrKind Kind) {
  require(Attribute::isEnumAttrKind(Kind), "this attribute needs a value");
}

void detail::checkAttribute(const Value &Owner, Attribute Attr) {
  require(Attr.isValid() &&
              Attr.hasParentContext(Owner.getLLVM()->getContext()),
          "an attribute is null or belongs to another context");
}

void Argument::addAttr(Attribute::AttrKind Kind) {
  getParent()->addParamAttr(getArgNo(), Kind);
}

void Argument::addAttr(Attribute Attr) {
  getParent()->addParamAttr(getArgNo(), Attr);
}

void Argument::addAttrs(const AttrBuilder &Attrs) {
  getParent()->addParamAttrs(getArgNo(), Attrs);
}

void Argument::removeAttr(Attribute::AttrKind Kind) {
  getParent()->removeParamAttr(getArgNo(), Kind);
}

void Argument::removeAttrs(const AttributeMask &Mask) {
  getParent()->removeParamAttrs(getArgNo(), Mask);
}

} // namespace v1
} // namespace llvm::sandboxir
