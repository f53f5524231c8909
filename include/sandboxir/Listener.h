//===- Listener.h - Hearing of edits and their reverts --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LISTENER_H
#define SANDBOXIR_LISTENER_H

#include "sandboxir/detail/Namespace.h"

#include <cstdint>

namespace llvm {
class Use;
class Value;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Context;
namespace detail {
class Journal;
} // namespace detail

/// One change to the IR, in LLVM's types. Changes to debug records are never
/// reported, so that no client can act differently under -g.
struct Change {
  enum Kind : uint8_t {
    /// An instruction, block or global comes to life.
    Create,
    /// An instruction, block or global is erased.
    Erase,
    /// An instruction or block is moved, inserted or removed.
    Move,
    /// One operand gets another value.
    SetOperand,
    /// Anything else: a flag, a field, a name, metadata, a PHI's entries.
    Update,
  };

  Kind What;
  /// What changes. For SetOperand, the user.
  llvm::Value *Subject;
  /// For SetOperand, the two values. For Move, the two places: the instruction
  /// or block that the subject precedes, the block or function at whose end it
  /// stands, or null for nowhere.
  llvm::Value *From = nullptr;
  llvm::Value *To = nullptr;
  /// For SetOperand, the operand.
  llvm::Use *Operand = nullptr;
};

/// Hears of every change made through a Context, for as long as both live.
///
/// A revert is heard as the opposite edits, last first: undoing a creation is
/// an Erase. A value is whole, and in its place, in didChange(Create) and in
/// willChange(Erase); the steps of a Create, Erase or Update are not reported
/// singly. A listener may edit the IR when it hears of an edit, but not during
/// a revert or a redo, and it may not open or close a checkpoint.
class Listener {
public:
  explicit Listener(Context &Ctx);
  Listener(const Listener &) = delete;
  Listener &operator=(const Listener &) = delete;
  virtual ~Listener();

  virtual void willChange(const Change &) {}
  virtual void didChange(const Change &) {}

  /// A checkpoint was opened.
  virtual void didSave() {}
  /// The innermost checkpoint is about to be reverted or set aside.
  virtual void willRevert() {}
  /// The innermost checkpoint was reverted or set aside, and is closed.
  virtual void didRevert() {}
  /// The innermost checkpoint was accepted, and is closed.
  virtual void didAccept() {}
  /// An attempt was applied again.
  virtual void didRedo() {}

  /// The context made a wrapper for a value.
  virtual void didWrap(llvm::Value *) {}
  /// The context is about to drop a value's wrapper.
  virtual void willUnwrap(llvm::Value *) {}

private:
  friend class detail::Journal;
  detail::Journal *Source = nullptr;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LISTENER_H
