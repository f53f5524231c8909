//===- Context.h - Owns the wrappers and the tracker ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_CONTEXT_H
#define SANDBOXIR_CONTEXT_H

#include "sandboxir/Tracker.h"
#include "sandboxir/detail/WrapperTable.h"

#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/IR/Function.h"

#include <functional>
#include <memory>

namespace llvm::sandboxir {
inline namespace v1 {

class Argument;
class BBIterator;
class BasicBlock;
class Constant;
class Function;
class Instruction;
class Module;
class Type;
class User;

namespace detail {
struct ContextExtras;
inline Journal &getJournal(Context &Ctx);
} // namespace detail

/// A sandbox over the IR of one LLVMContext. It makes one wrapper for each
/// value, when that is first asked for, and tracks the edits made through them.
///
/// Between transactions, LLVM may edit and delete values as it likes: a wrapper
/// is good for as long as its value is. Contexts share no state.
class Context : private detail::WrapperOwner {
public:
  explicit Context(LLVMContext &LLVMCtx)
      : Changes(*this, *this), LLVMCtx(LLVMCtx) {}
  Context(const Context &) = delete;
  Context &operator=(const Context &) = delete;
  /// Reverts any open checkpoint. With none, the IR is not touched.
  virtual ~Context();

  LLVMContext &getLLVMContext() const { return LLVMCtx; }

  /// \name Wrappers
  /// Null gives null.
  /// @{
  Value *getValue(llvm::Value *V) const { return wrapAs<Value>(V); }
  const Value *getValue(const llvm::Value *V) const { return wrapAs<Value>(V); }
  /// Like getValue(), but keeps the class.
  Value *wrap(const llvm::Value *V) const { return wrapAs<Value>(V); }
  User *wrap(const llvm::User *V) const { return wrapAs<User>(V); }
  Argument *wrap(const llvm::Argument *V) const { return wrapAs<Argument>(V); }
  Constant *wrap(const llvm::Constant *V) const { return wrapAs<Constant>(V); }
  Function *wrap(const llvm::Function *V) const { return wrapAs<Function>(V); }
  BasicBlock *wrap(const llvm::BasicBlock *V) const {
    return wrapAs<BasicBlock>(V);
  }
  Instruction *wrap(const llvm::Instruction *V) const {
    return wrapAs<Instruction>(V);
  }
  /// Like getValue(), for a caller who knows that the class is \p WrapperT.
  template <typename WrapperT> WrapperT *wrapAs(const llvm::Value *V) const {
    return V ? &wrapAs<WrapperT>(*V) : nullptr;
  }
  template <typename WrapperT> WrapperT &wrapAs(const llvm::Value &V) const {
    detail::Cell **Slot = Wrappers.findSlot(&V);
    detail::Cell *C = *Slot;
    if (LLVM_UNLIKELY(!C || C->ValueID != V.getValueID()))
      C = makeWrapper(Slot, &V);
    // So that an edit which unwraps the result need not wait for the look-up.
    if (C->Val != &V)
      LLVM_BUILTIN_UNREACHABLE;
    return *reinterpret_cast<WrapperT *>(C);
  }
  Type *getType(llvm::Type *Ty);
  Module *getModule(llvm::Module *M) const;
  Module *getOrCreateModule(llvm::Module *M) { return getModule(M); }
  /// These take constant time: the contents are wrapped as they are reached.
  Function *createFunction(llvm::Function *F) { return wrap(F); }
  Module *createModule(llvm::Module *M) { return getModule(M); }
  /// The number of value wrappers that exist.
  size_t getNumValues() const { return Wrappers.size(); }
  /// Visits the values that have a wrapper. \p Visit may not wrap more.
  void forEachWrapped(function_ref<void(llvm::Value *)> Visit) const;
  /// Drops the wrapper of \p V, if it has one, and for a function or block
  /// those of its contents. No checkpoint may be open. Untracked edits may
  /// follow, until the next checkpoint.
  void forget(llvm::Value *V);
  /// Reverts any open checkpoint, and drops all value wrappers and attempts.
  void clear();
  /// @}

  Tracker &getTracker() { return Changes; }
  Checkpoint save() { return Changes.save(); }
  void revert() { Changes.revert(); }
  void accept() { Changes.accept(); }

  /// Makes every revert check that it was exact. See Checker.h.
  void enableChecker(bool Enable = true);
  bool isCheckerEnabled() const { return Checker != nullptr; }

  /// \name Callbacks
  /// A simpler form of Listener, for instructions alone. They run in the order
  /// of registration, and hear a revert as the opposite edits.
  /// @{
  /// Runs before an instruction is erased.
  using EraseInstrCallback = std::function<void(Instruction *)>;
  /// Runs after an instruction is created.
  using CreateInstrCallback = std::function<void(Instruction *)>;
  /// Runs before an instruction moves, and is given its destination.
  using MoveInstrCallback =
      std::function<void(Instruction *, const BBIterator &)>;
  /// Runs before an operand is set, and is given its new value.
  using SetUseCallback = std::function<void(const Use &, Value *)>;

  class CallbackID {
  public:
    using ValTy = uint64_t;
    static constexpr ValTy InvalidVal = 0;
    CallbackID() = default;

  private:
    friend class Context;
    friend struct llvm::DenseMapInfo<CallbackID>;
    explicit CallbackID(ValTy Val) : Val(Val) {}
    ValTy Val = InvalidVal;
  };

  CallbackID registerEraseInstrCallback(EraseInstrCallback Callback);
  CallbackID registerCreateInstrCallback(CreateInstrCallback Callback);
  CallbackID registerMoveInstrCallback(MoveInstrCallback Callback);
  CallbackID registerSetUseCallback(SetUseCallback Callback);
  void unregisterEraseInstrCallback(CallbackID ID);
  void unregisterCreateInstrCallback(CallbackID ID);
  void unregisterMoveInstrCallback(CallbackID ID);
  void unregisterSetUseCallback(CallbackID ID);
  /// @}

private:
  friend detail::Journal &detail::getJournal(Context &Ctx);
  detail::Journal &getJournal() { return Changes.Log; }
  detail::Cell *makeWrapper(detail::Cell **Slot, const llvm::Value *V) const;
  void showToGuard(llvm::Value *V);
  /// Takes the cell of \p V, if it has one, out of the table.
  detail::Cell *unlist(llvm::Value *V);
  detail::ContextExtras &getExtras() const;

  void setErased(llvm::Value *V, bool Erased) final;
  void release(llvm::Value *V) final;
  void *detach(llvm::Value *V) final;
  void attach(void *Wrapper, llvm::Value *V) final;

  struct ExtrasDeleter {
    void operator()(detail::ContextExtras *Extras) const;
  };

  Tracker Changes;
  LLVMContext &LLVMCtx;
  mutable uint32_t LastUID = 0;
  /// Types, modules and callbacks, which many short-lived contexts never need.
  mutable std::unique_ptr<detail::ContextExtras, ExtrasDeleter> Extras;
  std::unique_ptr<Listener> Checker;
  mutable detail::WrapperTable Wrappers;
};

inline detail::Journal &detail::getJournal(Context &Ctx) {
  return Ctx.getJournal();
}

inline Transaction::Transaction(Context &Ctx)
    : Changes(Ctx.getTracker()), Start(Changes.save()) {}

} // namespace v1
} // namespace llvm::sandboxir

template <> struct llvm::DenseMapInfo<llvm::sandboxir::Context::CallbackID> {
  using ID = sandboxir::Context::CallbackID;
  static ID getEmptyKey() { return ID(~ID::ValTy(0)); }
  static ID getTombstoneKey() { return ID(~ID::ValTy(1)); }
  static unsigned getHashValue(ID Key) {
    return DenseMapInfo<ID::ValTy>::getHashValue(Key.Val);
  }
  static bool isEqual(ID A, ID B) { return A.Val == B.Val; }
};

#endif // SANDBOXIR_CONTEXT_H
