//===- Attributes.h - Attributes of calls and functions ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Calls and functions have many of the same methods for their attributes. Each
// edit lets LLVM work out the new list, and is tracked as one setAttributes().
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_ATTRIBUTES_H
#define SANDBOXIR_DETAIL_ATTRIBUTES_H

#include "sandboxir/Value.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/Support/ModRef.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// An error unless the attribute can be added to \p Owner.
/// @{
void checkAttribute(const Value &Owner, Attribute::AttrKind Kind);
void checkAttribute(const Value &Owner, Attribute Attr);
/// @}

/// Tracks \p Edit, which changes the attributes of \p Owner through LLVM's own
/// API, and nothing else.
template <typename WrapperT>
void editAttributes(WrapperT &Owner, function_ref<void()> Edit) {
  auto Old = Owner.getAttributes();
  Edit();
  auto New = Owner.getAttributes();
  Owner.getLLVM()->setAttributes(Old);
  Owner.setAttributes(New);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

/// An edit of attributes, given its parameters and the same as arguments.
#define SANDBOXIR_ATTRIBUTE_EDIT(Name, Parameters, Arguments, Check)           \
  void Name Parameters {                                                       \
    Check;                                                                     \
    detail::editAttributes(*this, [&] { getLLVM()->Name Arguments; });         \
  }
#define SANDBOXIR_ATTRIBUTE_SETTER(Name)                                       \
  SANDBOXIR_ATTRIBUTE_EDIT(Name, (), (), )
#define SANDBOXIR_ATTRIBUTE_SETTER1(Name, ArgType)                             \
  SANDBOXIR_ATTRIBUTE_EDIT(Name, (ArgType Arg), (Arg), )
#define SANDBOXIR_ATTRIBUTE_ADDER(Name, ArgType)                               \
  SANDBOXIR_ATTRIBUTE_EDIT(Name, (ArgType Arg), (Arg),                         \
                           detail::checkAttribute(*this, Arg))

/// Methods whose first parameter is the number of an argument.
#define SANDBOXIR_CHECK_PARAM(Name) detail::checkIndex(#Name, ArgNo, arg_size())
#define SANDBOXIR_PARAM_SETTER(Name, ArgType)                                  \
  SANDBOXIR_ATTRIBUTE_EDIT(Name, (unsigned ArgNo, ArgType Arg), (ArgNo, Arg),  \
                           SANDBOXIR_CHECK_PARAM(Name))
#define SANDBOXIR_PARAM_ADDER(ArgType)                                         \
  SANDBOXIR_ATTRIBUTE_EDIT(addParamAttr, (unsigned ArgNo, ArgType Arg),        \
                           (ArgNo, Arg), SANDBOXIR_CHECK_PARAM(addParamAttr);  \
                           detail::checkAttribute(*this, Arg))
#define SANDBOXIR_PARAM_QUERY(Result, Name)                                    \
  Result Name(unsigned ArgNo) const {                                          \
    SANDBOXIR_CHECK_PARAM(Name);                                               \
    return getLLVM()->Name(ArgNo);                                             \
  }
#define SANDBOXIR_PARAM_QUERY1(Result, Name, ArgType)                          \
  Result Name(unsigned ArgNo, ArgType Arg) const {                             \
    SANDBOXIR_CHECK_PARAM(Name);                                               \
    return getLLVM()->Name(ArgNo, Arg);                                        \
  }
#define SANDBOXIR_PARAM_TYPE_QUERY(Name)                                       \
  Type *Name(unsigned ArgNo) const {                                           \
    SANDBOXIR_CHECK_PARAM(Name);                                               \
    return getContext().getType(getLLVM()->Name(ArgNo));                       \
  }

/// An attribute that can be asked for and added.
#define SANDBOXIR_ATTRIBUTE(Getter, Setter)                                    \
  SANDBOXIR_QUERY(bool, Getter)                                                \
  SANDBOXIR_ATTRIBUTE_SETTER(Setter)

/// What CallBase and Function have in common.
#define SANDBOXIR_ATTRIBUTE_METHODS                                            \
  SANDBOXIR_FIELD(AttributeList, getAttributes, setAttributes)                 \
  SANDBOXIR_ATTRIBUTE_ADDER(addFnAttr, Attribute)                              \
  SANDBOXIR_ATTRIBUTE_ADDER(addRetAttr, Attribute)                             \
  SANDBOXIR_PARAM_ADDER(Attribute)                                             \
  SANDBOXIR_ATTRIBUTE_ADDER(addFnAttr, Attribute::AttrKind)                    \
  SANDBOXIR_ATTRIBUTE_ADDER(addRetAttr, Attribute::AttrKind)                   \
  SANDBOXIR_PARAM_ADDER(Attribute::AttrKind)                                   \
  SANDBOXIR_ATTRIBUTE_EDIT(addAttributeAtIndex,                                \
                           (unsigned Index, Attribute Attr), (Index, Attr),    \
                           detail::checkAttribute(*this, Attr))                \
  SANDBOXIR_ATTRIBUTE_EDIT(removeAttributeAtIndex,                             \
                           (unsigned Index, Attribute::AttrKind Kind),         \
                           (Index, Kind), )                                    \
  SANDBOXIR_ATTRIBUTE_SETTER1(removeFnAttr, Attribute::AttrKind)               \
  SANDBOXIR_PARAM_SETTER(removeParamAttr, Attribute::AttrKind)                 \
  SANDBOXIR_ATTRIBUTE_EDIT(removeAttributeAtIndex,                             \
                           (unsigned Index, StringRef Kind), (Index, Kind), )  \
  SANDBOXIR_ATTRIBUTE_SETTER1(removeFnAttr, StringRef)                         \
  SANDBOXIR_PARAM_SETTER(removeParamAttr, StringRef)                           \
  SANDBOXIR_ATTRIBUTE_SETTER1(removeRetAttr, Attribute::AttrKind)              \
  SANDBOXIR_ATTRIBUTE_SETTER1(removeFnAttrs, const AttributeMask &)            \
  SANDBOXIR_ATTRIBUTE_SETTER1(removeRetAttrs, const AttributeMask &)           \
  SANDBOXIR_PARAM_SETTER(removeParamAttrs, const AttributeMask &)              \
  SANDBOXIR_PARAM_SETTER(addDereferenceableParamAttr, uint64_t)                \
  SANDBOXIR_ATTRIBUTE_SETTER1(addRangeRetAttr, const ConstantRange &)          \
  SANDBOXIR_PARAM_QUERY(MaybeAlign, getParamAlign)                             \
  SANDBOXIR_PARAM_QUERY(MaybeAlign, getParamStackAlign)                        \
  SANDBOXIR_PARAM_QUERY(uint64_t, getParamDereferenceableBytes)                \
  SANDBOXIR_PARAM_QUERY(uint64_t, getParamDereferenceableOrNullBytes)          \
  SANDBOXIR_PARAM_QUERY(FPClassTest, getParamNoFPClass)                        \
  SANDBOXIR_PARAM_TYPE_QUERY(getParamByRefType)                                \
  SANDBOXIR_PARAM_TYPE_QUERY(getParamByValType)                                \
  SANDBOXIR_PARAM_TYPE_QUERY(getParamInAllocaType)                             \
  SANDBOXIR_PARAM_TYPE_QUERY(getParamPreallocatedType)                         \
  SANDBOXIR_PARAM_TYPE_QUERY(getParamStructRetType)                            \
  SANDBOXIR_QUERY(MemoryEffects, getMemoryEffects)                             \
  SANDBOXIR_ATTRIBUTE_SETTER1(setMemoryEffects, MemoryEffects)                 \
  SANDBOXIR_ATTRIBUTE(doesNotAccessMemory, setDoesNotAccessMemory)             \
  SANDBOXIR_ATTRIBUTE(onlyReadsMemory, setOnlyReadsMemory)                     \
  SANDBOXIR_ATTRIBUTE(onlyWritesMemory, setOnlyWritesMemory)                   \
  SANDBOXIR_ATTRIBUTE(onlyAccessesArgMemory, setOnlyAccessesArgMemory)         \
  SANDBOXIR_ATTRIBUTE(onlyAccessesInaccessibleMemory,                          \
                      setOnlyAccessesInaccessibleMemory)                       \
  SANDBOXIR_ATTRIBUTE(onlyAccessesInaccessibleMemOrArgMem,                     \
                      setOnlyAccessesInaccessibleMemOrArgMem)                  \
  SANDBOXIR_ATTRIBUTE(doesNotReturn, setDoesNotReturn)                         \
  SANDBOXIR_ATTRIBUTE(doesNotThrow, setDoesNotThrow)                           \
  SANDBOXIR_ATTRIBUTE(cannotDuplicate, setCannotDuplicate)                     \
  SANDBOXIR_ATTRIBUTE(isConvergent, setConvergent)                             \
  SANDBOXIR_ATTRIBUTE_SETTER(setNotConvergent)                                 \
  SANDBOXIR_QUERY(bool, doesNoCfCheck)                                         \
  SANDBOXIR_QUERY(bool, hasStructRetAttr)                                      \
  SANDBOXIR_QUERY(bool, returnDoesNotAlias)

#endif // SANDBOXIR_DETAIL_ATTRIBUTES_H
