//===- GlobalValue.h - The base classes of globals --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_GLOBALVALUE_H
#define SANDBOXIR_GLOBALVALUE_H

#include "sandboxir/Constant.h"
#include "llvm/IR/GlobalObject.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A function, variable, alias or ifunc. Globals.h has the last three.
class GlobalValue : public Constant {
public:
  SANDBOXIR_VIEW(GlobalValue)
  using LinkageTypes = llvm::GlobalValue::LinkageTypes;
  using UnnamedAddr = llvm::GlobalValue::UnnamedAddr;
  using VisibilityTypes = llvm::GlobalValue::VisibilityTypes;

  Module *getParent() const {
    return getContext().getModule(getLLVM()->getParent());
  }
  SANDBOXIR_TYPE_QUERY(Type, getValueType)
  SANDBOXIR_QUERY(unsigned, getAddressSpace)
  SANDBOXIR_QUERY(LinkageTypes, getLinkage)
  SANDBOXIR_QUERY(bool, hasLocalLinkage)
  SANDBOXIR_QUERY(bool, isDeclaration)
  SANDBOXIR_QUERY(bool, isThreadLocal)
  SANDBOXIR_QUERY(bool, isDSOLocal)
  SANDBOXIR_QUERY(bool, hasComdat)

  SANDBOXIR_FIELD(UnnamedAddr, getUnnamedAddr, setUnnamedAddr)
  SANDBOXIR_QUERY(bool, hasGlobalUnnamedAddr)
  SANDBOXIR_QUERY(bool, hasAtLeastLocalUnnamedAddr)
  static UnnamedAddr getMinUnnamedAddr(UnnamedAddr A, UnnamedAddr B) {
    return llvm::GlobalValue::getMinUnnamedAddr(A, B);
  }

  /// As in LLVM, hiding or protecting a global makes it `dso_local` too.
  SANDBOXIR_CHECKED_FIELD(VisibilityTypes, getVisibility, setVisibility)
  SANDBOXIR_QUERY(bool, hasDefaultVisibility)
  SANDBOXIR_QUERY(bool, hasHiddenVisibility)
  SANDBOXIR_QUERY(bool, hasProtectedVisibility)
};

/// A global that is no alias.
class GlobalObject : public GlobalValue {
public:
  SANDBOXIR_VIEW(GlobalObject)
  using VCallVisibility = llvm::GlobalObject::VCallVisibility;

  SANDBOXIR_QUERY(bool, hasSection)
  SANDBOXIR_FIELD(StringRef, getSection, setSection)
  SANDBOXIR_QUERY(VCallVisibility, getVCallVisibility)
  SANDBOXIR_QUERY(bool, canIncreaseAlignment)
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_GLOBALVALUE_H
