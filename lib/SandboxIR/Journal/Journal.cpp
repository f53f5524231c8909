//===- Journal.cpp - What may be done when, and who hears of it -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/detail/Journal.h"

#include "llvm/Support/ErrorHandling.h"

namespace llvm::sandboxir {
inline namespace v1 {

void reportMisuse(const Twine &Why) {
  report_fatal_error("SandboxIR: " + Why, /*gen_crash_diag=*/false);
}

void reportMisuse(const char *Why) { reportMisuse(Twine(Why)); }

Listener::~Listener() {
  if (Source)
    Source->removeListener(*this);
}

namespace detail {

static_assert(sizeof(Record) <= 32, "two records should fit a cache line");

Journal::~Journal() {
  for (Listener *L : Listeners)
    if (L)
      L->Source = nullptr;
  for (LogReader *Reader : Readers)
    Reader->Log = nullptr;
}

LogReader::LogReader(Journal &Log) : Log(&Log) { Log.Readers.push_back(this); }

LogReader::~LogReader() {
  if (Log)
    llvm::erase(Log->Readers, this);
}

void Journal::awaitNextEdit() {
  if (!AwaitedFrom)
    AwaitedFrom = Log.size();
  Direct = false;
}

void Journal::reportAwaitedEdit() {
  if (Doing != Activity::Editing)
    return;
  if (!countEdits(*AwaitedFrom).Any) {
    AwaitedFrom = Log.size();
    return;
  }
  AwaitedFrom.reset();
  tellReaders(&LogReader::didEdit);
  updateDirect();
}

void Journal::growLog() { Log.reserve(std::max<size_t>(64, 2 * Log.size())); }

void Journal::requireEditable() const {
  switch (Doing) {
  case Activity::Undoing:
    reportMisuse("the IR was edited from a listener during a revert");
  case Activity::Redoing:
    reportMisuse("the IR was edited from a listener during a redo");
  case Activity::Inspecting:
    reportMisuse("the IR was edited inside inspectAt() or forEachChange()");
  case Activity::RunningLLVM:
    reportMisuse("the code in runLLVM() edited through the Context; it must "
                 "edit its copy, with LLVM's own API");
  case Activity::Editing:
  case Activity::ReplayingClient:
    return;
  }
}

void Journal::prepareEdit() {
  requireEditable();
  // A step of an emission is no new edit: what came before is not finished.
  if (!Emission.M || GroupDepth)
    return;
  SaveAndRestore Depth(EditDepth, EditDepth + 1);
  adoptEmitted();
}

void Journal::finishEdit() {
  didAppend();
  if (!EditDepth && Checkpoints.empty() && !Log.empty())
    commit();
}

void Journal::prepareReading() {
  if (isRunningLLVM())
    reportMisuse("the changes cannot be inspected inside runLLVM()");
  if (GroupDepth ||
      (Doing != Activity::Editing && Doing != Activity::Inspecting))
    reportMisuse("the changes cannot be inspected during a revert or redo");
  if (Doing == Activity::Editing)
    prepareEdit();
}

void Journal::addListener(Listener &L) {
  L.Source = this;
  Listeners.push_back(&L);
  updateDirect();
}

void Journal::removeListener(Listener &L) {
  auto *Entry = find(Listeners, &L);
  if (Notifying)
    *Entry = nullptr;
  else
    Listeners.erase(Entry);
  updateDirect();
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
