//===- Globals.h - Variables, aliases and ifuncs ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_GLOBALS_H
#define SANDBOXIR_GLOBALS_H

#include "sandboxir/Function.h"
#include "sandboxir/GlobalValue.h"
#include "llvm/IR/GlobalAlias.h"
#include "llvm/IR/GlobalIFunc.h"
#include "llvm/IR/GlobalVariable.h"

namespace llvm::sandboxir {
inline namespace v1 {

// Iterators into the module's list of globals of one class.
#define SANDBOXIR_LISTED_GLOBAL(Class)                                         \
  SANDBOXIR_VIEW_WITH_ID(Class, Class)                                         \
  using iterator =                                                             \
      detail::WrappingIterator<Class, simple_ilist<llvm::Class>::iterator>;    \
  using reverse_iterator =                                                     \
      detail::WrappingIterator<Class,                                          \
                               simple_ilist<llvm::Class>::reverse_iterator>;   \
  iterator getIterator() const {                                               \
    return {getLLVM()->getIterator(), {&getContext()}};                        \
  }                                                                            \
  reverse_iterator getReverseIterator() const {                                \
    return {getLLVM()->getReverseIterator(), {&getContext()}};                 \
  }

/// A global variable or constant.
class GlobalVariable : public GlobalObject {
public:
  SANDBOXIR_LISTED_GLOBAL(GlobalVariable)

  /// Appends a variable to \p M, which with no \p Initializer is a declaration.
  /// A name that is taken gets a suffix.
  static GlobalVariable *create(Type *Ty, bool IsConstant, LinkageTypes Linkage,
                                Constant *Initializer, const Twine &Name,
                                Module &M);

  SANDBOXIR_QUERY(bool, hasInitializer)
  SANDBOXIR_QUERY(bool, hasDefinitiveInitializer)
  SANDBOXIR_QUERY(bool, hasUniqueInitializer)
  /// Null for a declaration.
  Constant *getInitializer() const {
    return hasInitializer() ? cast<Constant>(getOperand(0)) : nullptr;
  }
  /// \p New has the variable's value type. Null makes a declaration.
  void setInitializer(Constant *New);

  SANDBOXIR_FIELD(bool, isConstant, setConstant)
  SANDBOXIR_FIELD(bool, isExternallyInitialized, setExternallyInitialized)
  SANDBOXIR_CHECKED_FIELD(MaybeAlign, getAlign, setAlignment)

  SANDBOXIR_QUERY(bool, hasAttributes)
  SANDBOXIR_QUERY1(bool, hasAttribute, Attribute::AttrKind)
  SANDBOXIR_QUERY1(bool, hasAttribute, StringRef)
  SANDBOXIR_QUERY1(Attribute, getAttribute, Attribute::AttrKind)
  SANDBOXIR_QUERY1(Attribute, getAttribute, StringRef)
  SANDBOXIR_FIELD(AttributeSet, getAttributes, setAttributes)
  SANDBOXIR_ATTRIBUTE_ADDER(addAttribute, Attribute::AttrKind)
  SANDBOXIR_ATTRIBUTE_EDIT(addAttribute, (StringRef Kind, StringRef Text = ""),
                           (Kind, Text), )
  SANDBOXIR_QUERY1(AttributeList, getAttributesAsList, unsigned)
  SANDBOXIR_QUERY(bool, hasImplicitSection)
  SANDBOXIR_QUERY(unsigned, getCodeModelRaw)
  SANDBOXIR_QUERY(std::optional<CodeModel::Model>, getCodeModel)
  SANDBOXIR_QUERY1(void, getDebugInfo,
                   SmallVectorImpl<DIGlobalVariableExpression *> &)
  SANDBOXIR_METADATA_EDIT(addDebugInfo, (DIGlobalVariableExpression * Info),
                          (Info))
};

/// Another name for a global, or for an address within one.
class GlobalAlias : public GlobalValue {
public:
  SANDBOXIR_LISTED_GLOBAL(GlobalAlias)
  /// Appends an alias to \p M, for the \p Ty at the address \p Aliasee.
  static GlobalAlias *create(Type *Ty, LinkageTypes Linkage, Constant *Aliasee,
                             const Twine &Name, Module &M);
  SANDBOXIR_VALUE_QUERY(Constant, getAliasee)
  /// As in LLVM, \p New must have the alias's type.
  void setAliasee(Constant *New);
  SANDBOXIR_STATIC1(GlobalAlias, bool, isValidLinkage, LinkageTypes)
};

/// A function whose address a resolver chooses at load time.
class GlobalIFunc : public GlobalObject {
public:
  SANDBOXIR_LISTED_GLOBAL(GlobalIFunc)
  SANDBOXIR_OPERAND(Constant, getResolver, setResolver, 0)
  SANDBOXIR_VALUE_QUERY(Function, getResolverFunction)
  SANDBOXIR_STATIC1(GlobalIFunc, bool, isValidLinkage, LinkageTypes)
};

#undef SANDBOXIR_LISTED_GLOBAL

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_GLOBALS_H
