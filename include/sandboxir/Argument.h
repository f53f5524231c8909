//===- Argument.h - A function's formal argument --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ARGUMENT_H
#define SANDBOXIR_ARGUMENT_H

#include "sandboxir/Value.h"

#include "llvm/IR/Argument.h"
#include "llvm/IR/ConstantRange.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// A function's formal argument.
class Argument : public Value {
public:
  SANDBOXIR_VIEW(Argument)

  SANDBOXIR_VALUE_QUERY(Function, getParent)
  SANDBOXIR_QUERY(unsigned, getArgNo)
  void printAsOperand(raw_ostream &OS) const { printAsOperandCommon(OS); }
  void printAsOperand(raw_ostream &OS, bool PrintType) const {
    Value::printAsOperand(OS, PrintType);
  }

  /// \name Attributes
  /// @{
  SANDBOXIR_QUERY(bool, hasByValAttr)
  SANDBOXIR_QUERY(bool, hasByRefAttr)
  SANDBOXIR_QUERY(bool, hasSwiftSelfAttr)
  SANDBOXIR_QUERY(bool, hasSwiftErrorAttr)
  SANDBOXIR_QUERY(bool, hasPassPointeeByValueCopyAttr)
  SANDBOXIR_QUERY(bool, hasPointeeInMemoryValueAttr)
  SANDBOXIR_QUERY(bool, hasNestAttr)
  SANDBOXIR_QUERY(bool, hasNoAliasAttr)
  SANDBOXIR_QUERY(bool, hasNoCaptureAttr)
  SANDBOXIR_QUERY(bool, hasNoFreeAttr)
  SANDBOXIR_QUERY(bool, hasStructRetAttr)
  SANDBOXIR_QUERY(bool, hasInRegAttr)
  SANDBOXIR_QUERY(bool, hasReturnedAttr)
  SANDBOXIR_QUERY(bool, onlyReadsMemory)
  SANDBOXIR_QUERY(bool, hasInAllocaAttr)
  SANDBOXIR_QUERY(bool, hasPreallocatedAttr)
  SANDBOXIR_QUERY(bool, hasZExtAttr)
  SANDBOXIR_QUERY(bool, hasSExtAttr)
  bool hasNonNullAttr(bool AllowUndefOrPoison = true) const {
    return getLLVM()->hasNonNullAttr(AllowUndefOrPoison);
  }
  SANDBOXIR_QUERY1(bool, hasAttribute, Attribute::AttrKind)
  SANDBOXIR_QUERY1(Attribute, getAttribute, Attribute::AttrKind)
  SANDBOXIR_QUERY(FPClassTest, getNoFPClass)
  SANDBOXIR_QUERY(std::optional<ConstantRange>, getRange)
  SANDBOXIR_QUERY(MaybeAlign, getParamStackAlign)
  SANDBOXIR_QUERY1(uint64_t, getPassPointeeByValueCopySize, const DataLayout &)
  SANDBOXIR_TYPE_QUERY(Type, getPointeeInMemoryValueType)
#if SANDBOXIR_HAS_RECENT_METHODS
  SANDBOXIR_QUERY(bool, hasDeadOnReturnAttr)
  SANDBOXIR_QUERY(AttributeSet, getAttributes)
#endif
  void addAttr(Attribute::AttrKind Kind);
  void addAttr(Attribute Attr);
  void addAttrs(const AttrBuilder &Attrs);
  void removeAttr(Attribute::AttrKind Kind);
  void removeAttrs(const AttributeMask &Mask);
  /// @}

  /// \name Attributes of pointers
  /// Other arguments have none of them.
  /// @{
  uint64_t getDereferenceableBytes() const {
    return hasAttribute(Attribute::Dereferenceable)
               ? getLLVM()->getDereferenceableBytes()
               : 0;
  }
  uint64_t getDereferenceableOrNullBytes() const {
    return hasAttribute(Attribute::DereferenceableOrNull)
               ? getLLVM()->getDereferenceableOrNullBytes()
               : 0;
  }
  MaybeAlign getParamAlign() const {
    return hasAttribute(Attribute::Alignment) ? getLLVM()->getParamAlign()
                                              : MaybeAlign();
  }
  Type *getParamByValType() const {
    return hasAttribute(Attribute::ByVal) ? getPointeeInMemoryValueType()
                                          : nullptr;
  }
  Type *getParamByRefType() const {
    return hasAttribute(Attribute::ByRef) ? getPointeeInMemoryValueType()
                                          : nullptr;
  }
  Type *getParamStructRetType() const {
    return hasAttribute(Attribute::StructRet) ? getPointeeInMemoryValueType()
                                              : nullptr;
  }
  Type *getParamInAllocaType() const {
    return hasAttribute(Attribute::InAlloca) ? getPointeeInMemoryValueType()
                                             : nullptr;
  }
  /// @}
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ARGUMENT_H
