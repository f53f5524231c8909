//===- Forward.h - One-line accessors of wrappers ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each macro defines a method that calls the one of the same name on getLLVM().
// A number in a macro's name counts the parameters.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_DETAIL_FORWARD_H
#define SANDBOXIR_DETAIL_FORWARD_H

#include "sandboxir/detail/Namespace.h"

#include <cstdint>
#include <type_traits>

/// A query that takes and gives no wrapper.
#define SANDBOXIR_QUERY(Result, Name)                                          \
  Result Name() const { return getLLVM()->Name(); }

#define SANDBOXIR_QUERY1(Result, Name, ArgType)                                \
  Result Name(ArgType Arg) const { return getLLVM()->Name(Arg); }

/// The same for a static method of llvm::Class.
#define SANDBOXIR_STATIC1(Class, Result, Name, ArgType)                        \
  static Result Name(ArgType Arg) { return ::llvm::Class::Name(Arg); }

/// Quicker accessors, for a class whose operands lie at a fixed place.
#define SANDBOXIR_FIXED_OPERANDS                                               \
  Value *getOperand(unsigned OpIdx) const {                                    \
    return getOperandOf(*getLLVM(), OpIdx);                                    \
  }                                                                            \
  void setOperand(unsigned OpIdx, Value *V) {                                  \
    setOperandOf(*getLLVM(), OpIdx, V);                                        \
  }

/// A query that gives a value of class \p Class, or null.
#define SANDBOXIR_VALUE_QUERY(Class, Name)                                     \
  Class *Name() const { return getContext().wrapAs<Class>(getLLVM()->Name()); }

/// The same, for an index that must be below `Count()`.
#define SANDBOXIR_VALUE_AT(Class, Name, Count)                                 \
  Class *Name(unsigned Index) const {                                          \
    ::llvm::sandboxir::detail::checkIndex(#Name, Index, Count());              \
    return getContext().wrapAs<Class>(getLLVM()->Name(Index));                 \
  }

/// A query that gives a type of class \p Class.
#define SANDBOXIR_TYPE_QUERY(Class, Name)                                      \
  Class *Name() const {                                                        \
    return static_cast<Class *>(getContext().getType(getLLVM()->Name()));      \
  }

/// A field with its tracked setter, for which any argument is valid.
#define SANDBOXIR_FIELD(FieldType, Getter, Setter)                             \
  SANDBOXIR_QUERY(FieldType, Getter)                                           \
  void Setter(FieldType New) {                                                 \
    using LLVMClass = std::remove_pointer_t<decltype(getLLVM())>;              \
    getJournal().setField<&LLVMClass::Getter, &LLVMClass::Setter>(getLLVM(),   \
                                                                  New);        \
  }

/// A field whose setter checks its argument, and is defined out of line.
#define SANDBOXIR_CHECKED_FIELD(FieldType, Getter, Setter)                     \
  SANDBOXIR_QUERY(FieldType, Getter)                                           \
  void Setter(FieldType New);

/// A poison-generating flag with its tracked setter.
#define SANDBOXIR_FLAG(Getter, Setter)                                         \
  SANDBOXIR_QUERY(bool, Getter)                                                \
  void Setter(bool New = true) {                                               \
    getJournal().setFlags(getLLVM(), [&] { getLLVM()->Setter(New); });         \
  }

/// An operand with its tracked setter.
#define SANDBOXIR_OPERAND(Class, Getter, Setter, OperandNo)                    \
  SANDBOXIR_VALUE_QUERY(Class, Getter)                                         \
  void Setter(Class *New) { setOperand(OperandNo, New); }

/// An edit of metadata that LLVM's own method makes, and annotate() tracks.
#define SANDBOXIR_METADATA_EDIT(Name, Parameters, Arguments)                   \
  void Name Parameters {                                                       \
    annotate([&] { getLLVM()->Name Arguments; });                              \
  }

/// The members of an instruction that accesses memory through one pointer.
#define SANDBOXIR_MEMORY_ACCESS(Class)                                         \
  SANDBOXIR_VALUE_QUERY(Value, getPointerOperand)                              \
  static unsigned getPointerOperandIndex() {                                   \
    return llvm::Class::getPointerOperandIndex();                              \
  }                                                                            \
  SANDBOXIR_QUERY(unsigned, getPointerAddressSpace)                            \
  SANDBOXIR_CHECKED_FIELD(Align, getAlign, setAlignment)                       \
  SANDBOXIR_FIELD(bool, isVolatile, setVolatile)                               \
  SANDBOXIR_FIELD(SyncScope::ID, getSyncScopeID, setSyncScopeID)

/// Makes a subclass of Value the view of llvm::Class.
#define SANDBOXIR_VIEW(Class)                                                  \
  SANDBOXIR_GET_LLVM(Class)                                                    \
  static bool classof(const ::llvm::sandboxir::Value *V) {                     \
    return ::llvm::isa<::llvm::Class>(V->getLLVMEvenIfErased());               \
  }

/// The part of SANDBOXIR_VIEW for a class that has its own classof().
#define SANDBOXIR_GET_LLVM(Class)                                              \
  ::llvm::Class *getLLVM() const {                                             \
    return static_cast<::llvm::Class *>(::llvm::sandboxir::Value::getLLVM());  \
  }

/// Like SANDBOXIR_VIEW, for a class that has an ID to itself. Its classof()
/// reads nothing but the wrapper.
#define SANDBOXIR_VIEW_WITH_ID(Class, ID)                                      \
  SANDBOXIR_GET_LLVM(Class)                                                    \
  static bool classof(const ::llvm::sandboxir::Value *V) {                     \
    return V->getSubclassID() == ClassID::ID;                                  \
  }

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

[[noreturn]] void reportBadIndex(const char *Call, uint64_t Index,
                                 uint64_t Count);

inline void checkIndex(const char *Call, uint64_t Index, uint64_t Count) {
  if (Index >= Count)
    reportBadIndex(Call, Index, Count);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_DETAIL_FORWARD_H
