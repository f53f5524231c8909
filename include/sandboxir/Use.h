//===- Use.h - An operand, and iterators over operands and uses -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_USE_H
#define SANDBOXIR_USE_H

#include "sandboxir/Context.h"

#include "llvm/IR/Use.h"
#include "llvm/Support/Casting.h"

#include <iterator>

namespace llvm::sandboxir {
inline namespace v1 {

/// An edge from a user to one of its operands. It is a small value, made on
/// demand. As in LLVM, adding an operand to a PHI or switch invalidates it.
class Use {
public:
  Use() = default;
  Use(llvm::Use *Operand, Context &Ctx) : Operand(Operand), Ctx(&Ctx) {}

  Value *get() const { return Ctx->wrap(Operand->get()); }
  operator Value *() const { return get(); }
  Value *operator->() const { return get(); }
  User *getUser() const { return &Ctx->wrapAs<User>(*Operand->getUser()); }
  unsigned getOperandNo() const { return Operand->getOperandNo(); }
  Context *getContext() const { return Ctx; }
  /// For reading only.
  llvm::Use *getLLVM() const { return Operand; }

  /// See User::setOperand().
  void set(Value *V);
  /// Exchanges the two values, and their places in their use lists.
  void swap(Use &Other);

  bool operator==(const Use &Other) const { return Operand == Other.Operand; }
  bool operator!=(const Use &Other) const { return !(*this == Other); }

  void dumpOS(raw_ostream &OS) const;
  void dump() const;

private:
  llvm::Use *Operand = nullptr;
  Context *Ctx = nullptr;
};

namespace detail {

/// The base of the iterators over Use. To yield a Use &, they store the Use, so
/// a reference lasts until its iterator is read again or destroyed.
template <typename DerivedT> class UseIteratorBase {
public:
  using difference_type = std::ptrdiff_t;
  using value_type = Use;
  using pointer = Use *;
  using reference = Use &;
  using iterator_category = std::input_iterator_tag;

  /// The result of It++. Its Use lives in the iterator, so that the reference
  /// which make_early_inc_range() takes from it outlives the temporary.
  class Previous {
  public:
    explicit Previous(Use &Stored) : Stored(Stored) {}
    Use &operator*() const { return Stored; }
    Use *operator->() const { return &Stored; }
    operator DerivedT() const {
      return DerivedT(Stored.getLLVM(), *Stored.getContext());
    }

  private:
    Use &Stored;
  };

  UseIteratorBase() = default;
  UseIteratorBase(llvm::Use *Position, Context &Ctx)
      : Position(Position), Stored(Position, Ctx) {}

  Use &operator*() const {
    return Stored = Use(Position, *Stored.getContext());
  }
  Use *operator->() const { return &**this; }
  const Use &getUse() const { return **this; }
  Previous operator++(int) {
    Previous Result(**this);
    ++static_cast<DerivedT &>(*this);
    return Result;
  }
  friend bool operator==(const DerivedT &A, const DerivedT &B) {
    return A.Position == B.Position;
  }
  friend bool operator!=(const DerivedT &A, const DerivedT &B) {
    return !(A == B);
  }

protected:
  llvm::Use *Position = nullptr;

private:
  mutable Use Stored;
};

} // namespace detail

/// Iterates over the operands of a user.
class OperandUseIterator : public detail::UseIteratorBase<OperandUseIterator> {
public:
  using UseIteratorBase::UseIteratorBase;
  using UseIteratorBase::operator++;
  OperandUseIterator &operator++() { return *this += 1; }
  OperandUseIterator &operator--() { return *this += -1; }
  OperandUseIterator &operator+=(difference_type N) {
    Position += N;
    return *this;
  }
  OperandUseIterator operator+(difference_type N) const {
    return OperandUseIterator(*this) += N;
  }
  OperandUseIterator operator-(difference_type N) const { return *this + -N; }
  int operator-(const OperandUseIterator &Other) const {
    return static_cast<int>(Position - Other.Position);
  }
};

/// Iterates over the uses of a value.
class UserUseIterator : public detail::UseIteratorBase<UserUseIterator> {
public:
  using UseIteratorBase::UseIteratorBase;
  using UseIteratorBase::operator++;
  UserUseIterator &operator++() {
    Position = Position->getNext();
    return *this;
  }
};

} // namespace v1
} // namespace llvm::sandboxir

/// Lets isa<>, cast<> and dyn_cast<> see through a Use.
template <> struct llvm::simplify_type<llvm::sandboxir::Use> {
  using SimpleType = sandboxir::Value *;
  static SimpleType getSimplifiedValue(const sandboxir::Use &U) { return U; }
};
template <>
struct llvm::simplify_type<const llvm::sandboxir::Use>
    : simplify_type<sandboxir::Use> {};

#endif // SANDBOXIR_USE_H
