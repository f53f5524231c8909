//===- Tracker.h - Checkpoints, revert, accept and redo -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TRACKER_H
#define SANDBOXIR_TRACKER_H

#include "sandboxir/detail/Journal.h"

#include "llvm/Support/raw_ostream.h"

#include <memory>

namespace llvm::sandboxir {
inline namespace v1 {

class Tracker;
class Use;
class Value;

/// A client's own change, which keeps state outside the IR in step with it.
/// The sandbox's edits need none: they are all tracked.
class IRChangeBase {
public:
  virtual ~IRChangeBase() = default;
  /// Undoes the change. Edits that it makes are not tracked.
  virtual void revert(Tracker &T) = 0;
  /// The outermost checkpoint was accepted.
  virtual void accept() = 0;
  /// Only a change that can be redone can be set aside.
  virtual bool canRedo() const { return false; }
  /// Makes the change again, after revert().
  virtual void redo(Tracker &T);
  virtual void dump(raw_ostream &OS) const;
  virtual void dump() const;

  friend raw_ostream &operator<<(raw_ostream &OS, const IRChangeBase &C) {
    C.dump(OS);
    return OS;
  }
};

/// Remembers an operand's value, and its place among that value's uses.
class UseSet : public IRChangeBase {
public:
  UseSet(const Use &U);
  void revert(Tracker &T) final;
  void accept() final {}
  bool canRedo() const final { return true; }
  void redo(Tracker &T) final;
  using IRChangeBase::dump;
  void dump(raw_ostream &OS) const final { OS << "UseSet"; }

private:
  llvm::Use *Operand;
  llvm::Value *Original;
  llvm::Use *After;
  /// What revert() displaced, if the operand was set behind the journal's back.
  llvm::Value *Displaced = nullptr;
};

/// Names one call of Tracker::save().
class Checkpoint {
  friend class Tracker;
  Checkpoint(const Tracker *Source, unsigned Depth, uint64_t Serial)
      : Source(Source), Depth(Depth), Serial(Serial) {}

  const Tracker *Source;
  unsigned Depth;
  uint64_t Serial;
};

/// Edits that were undone, but can be applied again without being rebuilt. It
/// owns the instructions, blocks and declarations that they made, whose
/// wrappers count as erased meanwhile. Destroying it frees them.
class Attempt {
public:
  Attempt() = default;
  /// False if default-constructed, moved from or redone.
  explicit operator bool() const { return Records != nullptr; }

private:
  friend class Tracker;
  std::unique_ptr<detail::AsideRecords> Records;
};

/// Records the edits made through a Context, so that they can be undone.
/// Checkpoints nest, and close innermost first.
class Tracker {
public:
  enum class TrackerState {
    Disabled,  ///< No checkpoint is open.
    Record,    ///< Edits are recorded.
    Reverting, ///< A revert is under way.
  };

  Tracker(const Tracker &) = delete;
  Tracker &operator=(const Tracker &) = delete;

  Context &getContext() const { return Ctx; }
  bool isTracking() const { return Log.isTracking(); }
  TrackerState getState() const {
    return Log.isReverting() ? TrackerState::Reverting
           : isTracking()    ? TrackerState::Record
                             : TrackerState::Disabled;
  }
  /// Whether there is nothing to undo.
  bool empty() const { return Log.size() == 0; }
  /// The number of open checkpoints.
  unsigned getDepth() const { return Log.getDepth(); }
  /// The number of checkpoints that are open outside \p C.
  unsigned getDepthOf(Checkpoint C) const {
    requireOpen(C);
    return C.Depth;
  }
  /// The number of records held. An edit may need several, and more of them
  /// with names or debug information, so base no decision on it.
  size_t getNumChanges() const { return Log.size(); }
  /// Names the present state of the IR. Every edit changes the token; a revert
  /// restores it.
  uint64_t getStateToken() { return Log.getState(); }

  /// Opens a checkpoint, in constant time.
  Checkpoint save() {
    uint64_t Serial = Log.save();
    return Checkpoint(this, getDepth() - 1, Serial);
  }
  /// Undoes all since the innermost checkpoint, closes it, and frees what was
  /// made since.
  void revert() { Log.revert(); }
  /// Closes the innermost checkpoint and keeps its edits. An outer checkpoint
  /// can still undo them; with none, erased values are freed and value handles
  /// are told.
  void accept() { Log.accept(); }
  /// Like revert(), but keeps the edits for redo().
  Attempt setAside();
  /// The same, but an error unless \p Innermost is that.
  /// @{
  void revert(Checkpoint Innermost);
  void accept(Checkpoint Innermost);
  Attempt setAside(Checkpoint Innermost);
  /// @}
  /// A faster setAside(), for a caller that lets nothing edit the IR behind the
  /// sandbox's back before the redo. The first attempts and a sample of the
  /// rest are still checked for that.
  Attempt setAsideBriefly(Checkpoint Innermost);

  /// Whether the IR is in the state that \p A was made from.
  bool canRedo(const Attempt &A);
  /// Applies the edits of \p A again. They belong to the innermost checkpoint,
  /// if one is open. An error unless canRedo().
  void redo(Attempt A);

  /// Visits every step taken since \p Since, oldest first, the steps of
  /// creations, erasures and updates included. Change::From is what the step
  /// replaced, and Change::To what is there now.
  void forEachChange(Checkpoint Since,
                     function_ref<void(const Change &)> Visit);
  /// Runs \p Inspect on the IR as it was at \p Then, and comes back, in time
  /// proportional to the edits since. Listeners hear nothing, clients' changes
  /// stay as they are, and \p Inspect may not edit.
  void inspectAt(Checkpoint Then, function_ref<void()> Inspect);

  /// Adds a client's change to the innermost checkpoint.
  void track(std::unique_ptr<IRChangeBase> &&Change);
  /// Constructs and tracks a change, if a checkpoint is open. Says whether so.
  template <typename ChangeT, typename... ArgTs>
  bool emplaceIfTracking(ArgTs &&...Args) {
    if (!isTracking())
      return false;
    track(std::make_unique<ChangeT>(std::forward<ArgTs>(Args)...));
    return true;
  }

  /// Lists the records, one a line.
  void dump(raw_ostream &OS) const { Log.print(OS); }
  void dump() const;
  friend raw_ostream &operator<<(raw_ostream &OS, const Tracker &T) {
    T.dump(OS);
    return OS;
  }

private:
  friend class Context;
  Tracker(Context &Ctx, detail::WrapperOwner &Owner) : Ctx(Ctx), Log(Owner) {}
  void requireOpen(Checkpoint C) const;
  void requireInnermost(Checkpoint C) const;

  Context &Ctx;
  detail::Journal Log;
};

/// A checkpoint that is reverted at the end of its scope, unless it was closed.
class Transaction {
public:
  explicit Transaction(Context &Ctx);
  Transaction(const Transaction &) = delete;
  Transaction &operator=(const Transaction &) = delete;
  ~Transaction() {
    if (Open)
      revert();
  }

  void accept() { Changes.accept(close()); }
  void revert() { Changes.revert(close()); }
  Attempt setAside() { return Changes.setAside(close()); }
  bool isOpen() const { return Open; }
  Checkpoint getCheckpoint() const { return Start; }

private:
  Checkpoint close() {
    Open = false;
    return Start;
  }

  Tracker &Changes;
  Checkpoint Start;
  bool Open = true;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TRACKER_H
