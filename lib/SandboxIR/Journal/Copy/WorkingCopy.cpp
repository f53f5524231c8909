//===- WorkingCopy.cpp - The order of the steps ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/detail/WorkingCopy.h"
#include "Addresses.h"
#include "Body.h"
#include "Merger.h"
#include "Remarks.h"
#include "Surroundings.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

RegisteredAnalyses<llvm::Function> &getRegistered(FunctionAnalysisManager &AM) {
  return field<FunctionAnalysisPasses>(AM);
}

RegisteredAnalyses<Loop, LoopStandardAnalysisResults &> &
getRegistered(LoopAnalysisManager &AM) {
  return field<LoopAnalysisPasses>(AM);
}

WorkingCopy::WorkingCopy(Journal &J, llvm::Function &F,
                         ArrayRef<llvm::GlobalValue *> Watched, bool OnlyPasses)
    : J(J) {
  J.prepareCheckpoint("runLLVM");
  J.setActivity(Journal::Activity::RunningLLVM);
  Around = std::make_unique<Surroundings>(J, F, Watched, !OnlyPasses);
  Parked = std::make_unique<Body>(F);
  Taken = std::make_unique<Addresses>(*Parked);
  for (const Record::OperandState &Place : Parked->getSharedUses())
    Around->hold(Place);
  for (llvm::Constant *C : Taken->getOriginals())
    Around->hold(C);
  Held = std::make_unique<Remarks>(F);
  Around->setPinned(!OnlyPasses);
}

WorkingCopy::~WorkingCopy() { assert(!Parked && "finish() was not called"); }

bool WorkingCopy::isOriginal(const llvm::Value &V) const {
  return Parked->isOriginal(V);
}

llvm::Value *WorkingCopy::getCopy(const llvm::Value &Original) const {
  return Parked->getCopy(Original);
}

void WorkingCopy::handBack(llvm::Value &V, llvm::Value *&Result) {
  Result = nullptr;
  Results.emplace_back(&V, &Result);
}

void WorkingCopy::watch(llvm::GlobalValue &G) { Around->watch(G); }

void WorkingCopy::watchNewOperands() { Around->watchNewOperands(); }

void WorkingCopy::nestIn(WorkingCopy &Outer) { Around->nestIn(*Outer.Around); }

void WorkingCopy::setConstantsPinned(bool Pinned) { Around->setPinned(Pinned); }

void WorkingCopy::finish(bool Keep) {
  Held->stop();
  Around->endRun();
  J.setActivity(Journal::Activity::Editing);
  // An open IRBuilderScope must not take over what LLVM has declared.
  llvm::Module *Emitting = std::exchange(J.Emission, {}).M;
  Keep ? merge() : drop();
  J.Emission = Journal::ModuleMark(Emitting);
  J.updateDirect();
  Parked.reset();
}

void WorkingCopy::merge() {
  // With no checkpoint open, nothing may be committed before the end.
  Journal::Edit Whole(J);
  Merger Difference(J, *Parked);
  Taken->giveBack(&Difference);
  for (auto &[V, Result] : Results)
    *Result = V ? Difference.findInBody(*V) : nullptr;
  Difference.liftResult(Taken->getRebuilt());

  Difference.mergeBlocks();
  Around->logAdditions(Taken->getOriginals());
  Around->logChanges();
  Difference.mergeInstructions();
  Taken->logChanges(J);
  Difference.eraseDead();
  Difference.finish();

  // Remarks are no edit, so they leave the state its name.
  bool IsNamed = J.StateSize == J.Log.size();
  if (std::unique_ptr<BoxedChange> Emission = Held->takeEmission())
    J.logBoxed(std::move(Emission));
  if (IsNamed)
    J.StateSize = J.Log.size();
}

/// What LLVM did outside the body is logged and undone, with nobody listening.
void WorkingCopy::drop() {
  Taken->giveBack(nullptr);
  Parked->eraseCopy();
  Parked->comeBack();
  SaveAndRestore Quiet(J.Listeners, {});
  SaveAndRestore Unaudited(J.NumAudited, 0u);
  Journal::Edit Whole(J);
  size_t Size = J.Log.size();
  Around->logAdditions(Taken->getOriginals());
  Around->logChanges();
  auto Records = MutableArrayRef<Record>(J.Log).drop_front(Size);
  for (Record &R : reverse(Records))
    J.replaySilently(R, /*Forward=*/false);
  J.discard(Records);
  J.Log.truncate(Size);
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
