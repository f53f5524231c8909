//===- Tracker.cpp - Checkpoints, and clients' own changes ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Tracker.h"
#include "sandboxir/Use.h"

#include "llvm/Support/Debug.h"

namespace llvm::sandboxir {
inline namespace v1 {

void IRChangeBase::redo(Tracker &) {
  reportMisuse("a change whose canRedo() is true must override redo()");
}

void IRChangeBase::dump(raw_ostream &OS) const { OS << "ClientChange"; }

void IRChangeBase::dump() const { dbgs() << *this << '\n'; }

UseSet::UseSet(const Use &U)
    : Operand(U.getLLVM()), Original(Operand->get()),
      After(detail::Journal::getPreviousUse(*Operand)) {}

void UseSet::revert(Tracker &) {
  // After an edit through the sandbox, the journal has been here first.
  if (Operand->get() == Original)
    return;
  Displaced = Operand->get();
  detail::Journal::restoreOperand(*Operand, Original, After);
}

void UseSet::redo(Tracker &) {
  // A redo rebuilds the attempt's constants, perhaps at other addresses.
  Original = Operand->get();
  After = detail::Journal::getPreviousUse(*Operand);
  if (Displaced)
    Operand->set(std::exchange(Displaced, nullptr));
}

namespace {

class ClientChange final : public detail::BoxedChange {
public:
  ClientChange(Tracker &T, std::unique_ptr<IRChangeBase> Change)
      : T(T), Change(std::move(Change)) {}

  void flip(bool Forward) override {
    Forward ? Change->redo(T) : Change->revert(T);
  }
  bool canRedo() const override { return Change->canRedo(); }
  void commit() override { Change->accept(); }
  void print(raw_ostream &OS) const override { OS << *Change; }

private:
  Tracker &T;
  std::unique_ptr<IRChangeBase> Change;
};

} // namespace

void Tracker::track(std::unique_ptr<IRChangeBase> &&Change) {
  if (!Change)
    reportMisuse("track() was given a null change");
  Log.trackClientChange(
      std::make_unique<ClientChange>(*this, std::move(Change)));
}

void Tracker::requireOpen(Checkpoint C) const {
  if (C.Source != this)
    reportMisuse("the checkpoint belongs to another context");
  if (C.Depth >= getDepth() || Log.getSerial(C.Depth) != C.Serial)
    reportMisuse("the checkpoint is already closed");
}

void Tracker::requireInnermost(Checkpoint C) const {
  requireOpen(C);
  if (C.Depth + 1 != getDepth())
    reportMisuse(
        "checkpoints closed out of order: " + Twine(getDepth() - C.Depth - 1) +
        " inside this one still open");
}

void Tracker::revert(Checkpoint Innermost) {
  requireInnermost(Innermost);
  revert();
}

void Tracker::accept(Checkpoint Innermost) {
  requireInnermost(Innermost);
  accept();
}

Attempt Tracker::setAside() {
  Attempt A;
  A.Records = Log.setAside();
  return A;
}

Attempt Tracker::setAside(Checkpoint Innermost) {
  requireInnermost(Innermost);
  return setAside();
}

Attempt Tracker::setAsideBriefly(Checkpoint Innermost) {
  requireInnermost(Innermost);
  Attempt A;
  A.Records = Log.setAside(/*IsBrief=*/true);
  return A;
}

bool Tracker::canRedo(const Attempt &A) { return A && Log.canRedo(*A.Records); }

void Tracker::redo(Attempt A) {
  if (!A)
    reportMisuse("redo() of an attempt that is empty or was already redone");
  Log.redo(*A.Records);
}

void Tracker::forEachChange(Checkpoint Since,
                            function_ref<void(const Change &)> Visit) {
  requireOpen(Since);
  Log.forEachChange(Since.Depth, Visit);
}

void Tracker::inspectAt(Checkpoint Then, function_ref<void()> Inspect) {
  Log.inspectAt(getDepthOf(Then), Inspect);
}

void Tracker::dump() const { dump(dbgs()); }

} // namespace v1
} // namespace llvm::sandboxir
