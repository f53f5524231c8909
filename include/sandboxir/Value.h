//===- Value.h - The base class of all wrappers ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VALUE_H
#define SANDBOXIR_VALUE_H

#include "sandboxir/Context.h"
#include "sandboxir/Type.h"
#include "sandboxir/Use.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/IR/Value.h"

#include <optional>
#include <string>

namespace llvm::sandboxir {
inline namespace v1 {

/// Wraps one llvm::Value. Subclasses add no state: they are views.
///
/// An erased value keeps its wrapper until the outermost accept. Meanwhile its
/// class, name, type, parent (none) and uses (none) can be read and it can be
/// printed; anything else is an error.
class Value : private detail::Cell {
public:
  enum class ClassID : uint8_t {
#define SANDBOXIR_CLASS(ID) ID,
#include "sandboxir/Values.def"
  };

  Value() = delete;
  Value(const Value &) = delete;
  Value &operator=(const Value &) = delete;

  ClassID getSubclassID() const { return static_cast<ClassID>(Class); }
  static const char *getSubclassIDStr(ClassID ID);
  Context &getContext() const { return *Ctx; }
  Type *getType() const {
    return Ctx->getType(getLLVMEvenIfErased()->getType());
  }
  /// Whether the value was erased, or belongs to an attempt that is set aside.
  bool isErased() const { return Erased; }

  /// The wrapped value, for reading and for LLVM's analyses and matchers. It is
  /// not const only because they ask for that: never edit through it.
  llvm::Value *getLLVM() const {
    if (LLVM_UNLIKELY(Erased))
      reportErased();
    return Val;
  }
  llvm::Value *getLLVMEvenIfErased() const {
    if (LLVM_UNLIKELY(!Val))
      reportErased();
    return Val;
  }

  bool hasName() const { return getLLVMEvenIfErased()->hasName(); }
  StringRef getName() const { return getLLVMEvenIfErased()->getName(); }
  void setName(const Twine &Name);
  /// Moves the name of \p From to this value.
  void takeName(Value *From);

  /// \name Uses
  /// Constant data, such as an integer, may have no use list.
  /// @{
  struct UseToUser {
    User *operator()(const Use &U) const { return U.getUser(); }
  };
  using use_iterator = UserUseIterator;
  using const_use_iterator = use_iterator;
  using user_iterator = mapped_iterator<use_iterator, UseToUser>;
  using const_user_iterator = user_iterator;

  use_iterator use_begin() const {
    return {use_empty() ? nullptr : &*Val->use_begin(), *Ctx};
  }
  use_iterator use_end() const { return {nullptr, *Ctx}; }
  iterator_range<use_iterator> uses() const { return {use_begin(), use_end()}; }
  user_iterator user_begin() const { return {use_begin(), UseToUser()}; }
  user_iterator user_end() const { return {use_end(), UseToUser()}; }
  iterator_range<user_iterator> users() const {
    return {user_begin(), user_end()};
  }
  User *user_back() const { return use_empty() ? nullptr : *user_begin(); }

  bool use_empty() const { return Erased || Val->use_empty(); }
  bool user_empty() const { return use_empty(); }
  bool isUsedInBasicBlock(const BasicBlock *BB) const;
  SANDBOXIR_QUERY(bool, isUsedByMetadata)
  bool hasOneUse() const { return hasNUses(1); }
  bool hasOneUser() const { return !use_empty() && Val->hasOneUser(); }
  bool hasNUses(unsigned N) const {
    return hasNItems(use_begin(), use_end(), N);
  }
  bool hasNUsesOrMore(unsigned N) const {
    return hasNItemsOrMore(use_begin(), use_end(), N);
  }
  unsigned getNumUses() const { return std::distance(use_begin(), use_end()); }

  /// Redirects every use to \p New, which must have the same type. Debug
  /// records follow at once; value handles at the outermost accept. Constants
  /// that use this value are rebuilt, and the old ones freed at that accept.
  void replaceAllUsesWith(Value *New);
  /// Redirects the uses that \p ShouldReplace picks. It is not asked about uses
  /// inside constants, which stay, as do debug records and value handles.
  void replaceUsesWithIf(Value *New,
                         function_ref<bool(const Use &)> ShouldReplace);
  /// The same for the uses outside \p BB, but debug records there follow too.
  void replaceUsesOutsideBlock(Value *New, BasicBlock *BB);
  /// @}

  /// \name Pointers
  /// @{
  SANDBOXIR_VALUE_QUERY(Value, stripPointerCasts)
  SANDBOXIR_VALUE_QUERY(Value, stripPointerCastsAndAliases)
  SANDBOXIR_VALUE_QUERY(Value, stripPointerCastsSameRepresentation)
  SANDBOXIR_VALUE_QUERY(Value, stripPointerCastsForAliasAnalysis)
  SANDBOXIR_VALUE_QUERY(Value, stripInBoundsConstantOffsets)
  SANDBOXIR_VALUE_QUERY(Value, stripInBoundsOffsets)
  /// \p Offset must be as wide as an index of the address space.
  Value *
  stripAndAccumulateConstantOffsets(const DataLayout &DL, APInt &Offset,
                                    bool AllowNonInbounds,
                                    bool AllowInvariantGroup = false) const;
  Value *stripAndAccumulateInBoundsConstantOffsets(const DataLayout &DL,
                                                   APInt &Offset) const {
    return stripAndAccumulateConstantOffsets(DL, Offset,
                                             /*AllowNonInbounds=*/false);
  }
  std::optional<int64_t> getPointerOffsetFrom(const Value *Other,
                                              const DataLayout &DL) const;
  Align getPointerAlignment(const DataLayout &DL) const;
  uint64_t getPointerDereferenceableBytes(const DataLayout &DL, bool &CanBeNull,
                                          bool &CanBeFreed) const;
  bool canBeFreed() const;
  SANDBOXIR_QUERY(bool, isSwiftError)
  /// @}

  /// For a PHI of \p BB, its incoming value for \p Pred; otherwise this value.
  Value *DoPHITranslation(const BasicBlock *BB, const BasicBlock *Pred) const;

  /// \name Printing
  /// @{
  /// "SB1." for a context's first wrapper, and so on.
  std::string getUid() const;
  /// The ID and the class.
  void dumpCommonHeader(raw_ostream &OS) const;
  /// The LLVM value, on a line of its own.
  void dumpCommonFooter(raw_ostream &OS) const;
  /// The LLVM value.
  void dumpCommonPrefix(raw_ostream &OS) const;
  /// The ID and the class, as a comment.
  void dumpCommonSuffix(raw_ostream &OS) const;
  void printAsOperand(raw_ostream &OS, bool PrintType = true) const {
    getLLVM()->printAsOperand(OS, PrintType);
  }
  void printAsOperandCommon(raw_ostream &OS) const;
  /// The value with its ID and class; for a block or function, its contents.
  void dumpOS(raw_ostream &OS) const;
  void print(raw_ostream &OS) const { dumpOS(OS); }
  void dump() const;
  friend raw_ostream &operator<<(raw_ostream &OS, const Value &V) {
    V.dumpOS(OS);
    return OS;
  }
  /// An error unless the context maps the LLVM value to this wrapper.
  void verify() const;
  /// @}

protected:
  ~Value() = default;
  bool *getErasedFlag() { return &Erased; }
  detail::Journal &getJournal() const { return detail::getJournal(*Ctx); }

private:
  [[noreturn]] void reportErased() const;
};

/// Metadata or inline assembly, used as an operand.
class OpaqueValue : public Value {
public:
  static bool classof(const Value *V) {
    return V->getSubclassID() == ClassID::OpaqueValue;
  }
};

namespace detail {

[[noreturn]] void reportForeign(const Value *V);

/// The context of an argument to the API, which must not be null.
inline Context &getContextOf(const Value *V) {
  if (!V)
    reportForeign(V);
  return V->getContext();
}

/// The LLVM value of an argument to the API, which must be a live value of
/// \p Ctx.
template <typename WrapperT> auto *unwrap(const Context &Ctx, WrapperT *V) {
  if (LLVM_UNLIKELY(!V || &V->getContext() != &Ctx))
    reportForeign(V);
  return V->getLLVM();
}

/// Maps LLVM's pointers or references to those of \p WrapperT.
template <typename WrapperT> struct Wrap {
  Context *Ctx = nullptr;
  WrapperT *operator()(const llvm::Value *V) const {
    return Ctx->wrapAs<WrapperT>(V);
  }
  WrapperT &operator()(const llvm::Value &V) const {
    return Ctx->wrapAs<WrapperT>(V);
  }
};

template <typename WrapperT, typename IteratorT>
using WrappingIterator = mapped_iterator<IteratorT, Wrap<WrapperT>>;

/// A range of LLVM's values as a range of \p WrapperT.
template <typename WrapperT, typename RangeT>
auto wrapRange(Context &Ctx, RangeT &&Range) {
  return map_range(std::forward<RangeT>(Range), Wrap<WrapperT>{&Ctx});
}

} // namespace detail

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VALUE_H
