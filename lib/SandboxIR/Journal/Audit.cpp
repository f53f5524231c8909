//===- Audit.cpp - The journal's part in catching stray edits -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The auditor decides which checkpoints are worth checking. Under those, a
// value handle sits on each value that the log points to, so that a deletion by
// LLVM is reported at once, and not by a crash in the revert.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/detail/DeletionWatch.h"
#include "sandboxir/detail/Journal.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

std::string describeDeleted(const llvm::Value &V) {
  unsigned ID = V.getValueID();
  if (V.hasName())
    return ("'" + V.getName() + "'").str();
  if (ID >= llvm::Value::InstructionVal)
    return std::string("an unnamed ") +
           llvm::Instruction::getOpcodeName(ID - llvm::Value::InstructionVal);
  return ID == llvm::Value::BasicBlockVal ? "an unnamed block"
                                          : "a constant or other value";
}

void reportStrayEdit(const Twine &What) {
  reportMisuse(What + ". A revert cannot undo that. Edit through the wrappers "
                      "or an Editor, and run LLVM's own passes and utilities "
                      "with runLLVM(). To find the edit, pass -sandbox-check "
                      "or call Context::enableChecker()");
}

void WatchDeleter::operator()(DeletionWatch *Watch) const { delete Watch; }

void Journal::auditInnermost() {
  OpenCheckpoint &Innermost = Checkpoints.back();
  if (std::exchange(Innermost.Audited, true))
    return;
  if (!Watch)
    Watch.reset(new DeletionWatch([this](llvm::Value &V) {
      // Only the journal frees values while it is busy.
      if (!isBusy())
        reportStrayEdit("LLVM deleted " + describeDeleted(V) +
                        ", or the function or module around it, while an open "
                        "transaction needs it");
    }));
  if (NumAudited++ == 0)
    NumWatchedRecords = Innermost.Size;
  Innermost.NumWatched = Watch->size();
  updateDirect();
}

void Journal::watchNewRecords() {
  if (!NumAudited || Doing != Activity::Editing)
    return;
  for (; NumWatchedRecords < Log.size() && WatchAllowance;
       ++NumWatchedRecords, --WatchAllowance)
    forEachNeeded(Log[NumWatchedRecords], [&](llvm::Value *V) {
      // A handle would make a dead constant look live to a replacement.
      if (!isa<llvm::Constant>(V) || isa<llvm::GlobalValue>(V))
        Watch->add(V);
    });
  NumWatchedRecords = Log.size();
}

/// \p Closed has just left the stack, and the log is as long as it stays.
void Journal::endAudit(const OpenCheckpoint &Closed, Auditor::Ending How) {
  NumWatchedRecords = std::min<size_t>(NumWatchedRecords, Log.size());
  if (!Closed.Audited)
    return;
  assert(NumAudited && "an audit ends that never began");
  if (--NumAudited == 0 || How != Auditor::Accepted)
    Watch->truncate(Closed.NumWatched);
  Guard->didClose(How);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
