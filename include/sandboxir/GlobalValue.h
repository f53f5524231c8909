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

class GlobalObject;

/// A function, variable, alias or ifunc. Globals.h has the last three.
class GlobalValue : public Constant {
public:
  SANDBOXIR_VIEW(GlobalValue)
  using LinkageTypes = llvm::GlobalValue::LinkageTypes;
  using UnnamedAddr = llvm::GlobalValue::UnnamedAddr;
  using VisibilityTypes = llvm::GlobalValue::VisibilityTypes;
  using DLLStorageClassTypes = llvm::GlobalValue::DLLStorageClassTypes;
  using ThreadLocalMode = llvm::GlobalValue::ThreadLocalMode;

  Module *getParent() const {
    return getContext().getModule(getLLVM()->getParent());
  }
  /// Erases the global with its contents. Nothing else may use it, but for dead
  /// constants. As in LLVM, its comdat stays in the module.
  void eraseFromParent();
  /// Moves it in front of \p Next, a global of the same class and module.
  void moveBefore(GlobalValue *Next);

  SANDBOXIR_TYPE_QUERY(Type, getValueType)
  SANDBOXIR_QUERY(unsigned, getAddressSpace)
  SANDBOXIR_QUERY(bool, isDeclaration)
  SANDBOXIR_FIELD(bool, isDSOLocal, setDSOLocal)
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

  /// \name Linkage
  /// @{
  /// As in LLVM, local linkage resets the visibility and the DLL storage class,
  /// and makes the global `dso_local`.
  SANDBOXIR_CHECKED_FIELD(LinkageTypes, getLinkage, setLinkage)
  SANDBOXIR_QUERY(bool, hasExternalLinkage)
  SANDBOXIR_QUERY(bool, hasAvailableExternallyLinkage)
  SANDBOXIR_QUERY(bool, hasLinkOnceLinkage)
  SANDBOXIR_QUERY(bool, hasLinkOnceAnyLinkage)
  SANDBOXIR_QUERY(bool, hasLinkOnceODRLinkage)
  SANDBOXIR_QUERY(bool, hasWeakLinkage)
  SANDBOXIR_QUERY(bool, hasWeakAnyLinkage)
  SANDBOXIR_QUERY(bool, hasWeakODRLinkage)
  SANDBOXIR_QUERY(bool, hasAppendingLinkage)
  SANDBOXIR_QUERY(bool, hasInternalLinkage)
  SANDBOXIR_QUERY(bool, hasPrivateLinkage)
  SANDBOXIR_QUERY(bool, hasLocalLinkage)
  SANDBOXIR_QUERY(bool, hasExternalWeakLinkage)
  SANDBOXIR_QUERY(bool, hasCommonLinkage)
  SANDBOXIR_QUERY(bool, hasValidDeclarationLinkage)
  SANDBOXIR_QUERY(bool, isDiscardableIfUnused)
  SANDBOXIR_QUERY(bool, isWeakForLinker)
  SANDBOXIR_QUERY(bool, isDefinitionExact)
  SANDBOXIR_QUERY(bool, hasExactDefinition)
  SANDBOXIR_QUERY(bool, isInterposable)
  SANDBOXIR_QUERY(bool, isDeclarationForLinker)
  SANDBOXIR_QUERY(bool, isStrongDefinitionForLinker)
  SANDBOXIR_QUERY(bool, isImplicitDSOLocal)
  SANDBOXIR_QUERY(bool, canBenefitFromLocalAlias)
  SANDBOXIR_QUERY(bool, canBeOmittedFromSymbolTable)
  /// @}

  SANDBOXIR_CHECKED_FIELD(DLLStorageClassTypes, getDLLStorageClass,
                          setDLLStorageClass)
  SANDBOXIR_QUERY(bool, hasDLLImportStorageClass)
  SANDBOXIR_QUERY(bool, hasDLLExportStorageClass)
  SANDBOXIR_QUERY(bool, isThreadLocal)
  SANDBOXIR_CHECKED_FIELD(ThreadLocalMode, getThreadLocalMode,
                          setThreadLocalMode)
  void setThreadLocal(bool New) {
    setThreadLocalMode(New ? llvm::GlobalValue::GeneralDynamicTLSModel
                           : llvm::GlobalValue::NotThreadLocal);
  }
  SANDBOXIR_FIELD(StringRef, getPartition, setPartition)
  SANDBOXIR_QUERY(bool, hasPartition)
  SANDBOXIR_QUERY(bool, hasSection)
  SANDBOXIR_QUERY(bool, hasSanitizerMetadata)
  SANDBOXIR_QUERY(bool, isTagged)
  SANDBOXIR_QUERY(bool, isAbsoluteSymbolRef)
  SANDBOXIR_QUERY(StringRef, getSection)
  SANDBOXIR_QUERY(const Comdat *, getComdat)
  SANDBOXIR_QUERY(const DataLayout &, getDataLayout)
  SANDBOXIR_VALUE_QUERY(GlobalObject, getAliaseeObject)
};

/// A function, variable or ifunc.
class GlobalObject : public GlobalValue {
public:
  SANDBOXIR_VIEW(GlobalObject)
  using VCallVisibility = llvm::GlobalObject::VCallVisibility;

  SANDBOXIR_FIELD(StringRef, getSection, setSection)
  SANDBOXIR_QUERY(VCallVisibility, getVCallVisibility)
  SANDBOXIR_QUERY(bool, canIncreaseAlignment)
  SANDBOXIR_QUERY(Comdat *, getComdat)
  /// Null takes the global out of its comdat.
  void setComdat(Comdat *New);

  /// \name Metadata
  /// A global may have several nodes of one kind.
  /// @{
  SANDBOXIR_QUERY(bool, hasMetadata)
  SANDBOXIR_QUERY1(bool, hasMetadata, unsigned)
  SANDBOXIR_QUERY1(MDNode *, getMetadata, unsigned)
  SANDBOXIR_QUERY1(bool, hasMetadata, StringRef)
  SANDBOXIR_QUERY1(MDNode *, getMetadata, StringRef)
  using AttachmentList = SmallVectorImpl<std::pair<unsigned, MDNode *>>;
  SANDBOXIR_QUERY1(void, getAllMetadata, AttachmentList &)
  SANDBOXIR_METADATA_EDIT(setMetadata, (unsigned Kind, MDNode *Node),
                          (Kind, Node))
  SANDBOXIR_METADATA_EDIT(setMetadata, (StringRef Kind, MDNode *Node),
                          (Kind, Node))
  SANDBOXIR_METADATA_EDIT(addMetadata, (unsigned Kind, MDNode &Node),
                          (Kind, Node))
  SANDBOXIR_METADATA_EDIT(addMetadata, (StringRef Kind, MDNode &Node),
                          (Kind, Node))
  SANDBOXIR_METADATA_EDIT(eraseMetadata, (unsigned Kind), (Kind))
  SANDBOXIR_METADATA_EDIT(clearMetadata, (), ())
  SANDBOXIR_METADATA_EDIT(addTypeMetadata, (unsigned Offset, Metadata *TypeID),
                          (Offset, TypeID))
  SANDBOXIR_METADATA_EDIT(setVCallVisibilityMetadata, (VCallVisibility New),
                          (New))
  /// @}

protected:
  /// Tracks \p Edit, which changes the metadata through LLVM's own API, and
  /// nothing else.
  void annotate(function_ref<void()> Edit);
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_GLOBALVALUE_H
