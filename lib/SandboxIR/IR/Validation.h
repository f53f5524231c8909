//===- Validation.h - Checks of the arguments of the API --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A release build of LLVM checks nothing, so what it would assert is checked
// here, before the journal is touched.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_IR_VALIDATION_H
#define SANDBOXIR_LIB_IR_VALIDATION_H

#include "sandboxir/Error.h"
#include "sandboxir/Value.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

/// Names a value or type in an error message.
std::string describe(const llvm::Value &V);
std::string describe(const llvm::Type &Ty);

inline void require(bool Holds, const char *Message) {
  if (LLVM_UNLIKELY(!Holds))
    reportMisuse(Message);
}

inline Context &getContextOf(const Type *Ty) {
  require(Ty, "a type is null");
  return Ty->getContext();
}

/// The LLVM type of an argument, which must belong to \p Ctx.
template <typename TypeT> auto *unwrapType(const Context &Ctx, TypeT *Ty) {
  require(&getContextOf(Ty) == &Ctx, "a type belongs to another context");
  return Ty->getLLVM();
}

/// The LLVM type of an argument that decides the context.
template <typename TypeT> auto *unwrapType(TypeT *Ty) {
  return unwrapType(getContextOf(Ty), Ty);
}

template <typename WrapperT>
auto *unwrapOrNull(const Context &Ctx, WrapperT *V) {
  return V ? unwrap(Ctx, V) : nullptr;
}

template <typename WrapperT>
auto unwrapAll(const Context &Ctx, ArrayRef<WrapperT *> Values) {
  SmallVector<decltype(Values[0]->getLLVM()), 8> Unwrapped;
  for (WrapperT *V : Values)
    Unwrapped.push_back(unwrap(Ctx, V));
  return Unwrapped;
}

inline void checkAlignment(MaybeAlign Alignment) {
  require(Alignment.valueOrOne() <= llvm::Value::MaximumAlignment,
          "an alignment exceeds LLVM's maximum");
}

/// Appends \p V to the operands of \p I. Call it within Journal::update().
inline void appendOperand(Journal &J, llvm::Instruction *I, llvm::Value *V) {
  unsigned Last = I->getNumOperands();
  J.resizeOperands(I, Last + 1);
  J.setOperand(I->getOperandUse(Last), V);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

/// Defines the setter of a SANDBOXIR_CHECKED_FIELD. \p Check may use `New`.
#define SANDBOXIR_DEFINE_SETTER(Class, FieldType, Getter, Setter, Check)       \
  void Class::Setter(FieldType New) {                                          \
    Check;                                                                     \
    getJournal().setField<&llvm::Class::Getter, &llvm::Class::Setter>(         \
        getLLVM(), New);                                                       \
  }

#endif // SANDBOXIR_LIB_IR_VALIDATION_H
