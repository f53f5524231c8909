//===- Checkpoints.cpp - Opening and closing-------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

void Journal::prepareCheckpoint(const char *Action) {
  if (LLVM_UNLIKELY(isRunningLLVM()))
    reportMisuse(Twine(Action) +
                 "() was called inside runLLVM(); for "
                 "transactions on the copy, make a new Context");
  if (LLVM_UNLIKELY(isBusy()))
    reportMisuse(Twine(Action) + "() was called from a listener, or in the "
                                 "middle of an edit, revert or inspection");
  if (LLVM_UNLIKELY(Emission.M != nullptr))
    Edit TakeOver(*this);
}

void Journal::requireCheckpoint(const char *Action) {
  if (LLVM_UNLIKELY(!isAtRest()))
    prepareCheckpoint(Action);
  if (LLVM_UNLIKELY(Checkpoints.empty()))
    reportMisuse(Twine(Action) + "() with no checkpoint: call save() first");
}

void Journal::trackClientChange(std::unique_ptr<BoxedChange> Change) {
  if (!isTracking())
    reportMisuse("track() with no checkpoint: call save() first, or use "
                 "emplaceIfTracking()");
  Edit Whole(*this);
  append(Record::Client).Box = {Change.release(), nullptr};
}

void Journal::accept() {
  requireCheckpoint("accept");
  OpenCheckpoint Closed = Checkpoints.pop_back_val();
  if (LLVM_UNLIKELY(NumAudited))
    endAudit(Closed, Auditor::Accepted);
  updateDirect();
  if (Checkpoints.empty())
    commit();
  tellReaders(&LogReader::didAccept);
  notify(&Listener::didAccept);
}

void Journal::reset() {
  if (isBusy())
    reportMisuse("the context was cleared or destroyed, or forget() was "
                 "called, from a listener or in the middle of an edit");
  while (!Checkpoints.empty())
    revert();
  // Latest first, since an attempt can be made on top of another.
  while (!Attempts.empty())
    discard(Attempts.back());
  renameState();
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
