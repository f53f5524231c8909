//===- ChangedFlow.cpp - How an edit changes frequencies ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Most edits leave control flow alone, and blocks keep their remembered
// frequencies. After one that changes an edge or a counter, the region around
// it is analysed in both states, and a block whose frequency differs is priced
// whole.
//
//===----------------------------------------------------------------------===//

#include "ChangePricer.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// Whether a loop may go round more or less often, though its edges are the
/// same.
bool ChangePricer::changesCounter() const {
  // To do the same in fewer iterations, a loop needs other instructions.
  bool OnlyReplaces = Log.IsArithmetic && Log.Growth == 0;
  auto Differ = [&](const Value *A, const Value *B) {
    return A != B && (!OnlyReplaces || isa_and_nonnull<Constant>(A) ||
                      isa_and_nonnull<Constant>(B));
  };
  return any_of(OldCounters, [&](const auto &Entry) {
    CounterSummary Old = Entry.second, New = summarizeCounter(*Entry.first);
    return Old.Step != New.Step || Differ(Old.Start, New.Start) ||
           Differ(Old.Bound, New.Bound);
  });
}

void ChangePricer::analyseEarlierFlow() {
  BlockSet Seeds = Log.Rewired;
  Seeds.insert(Touched.begin(), Touched.end());
  SmallVector<const BasicBlock *, 32> Old = Known.Weights.findRegion(Seeds);
  // The frequencies around the region have to be known.
  getFacts(F.getEntryBlock(), /*IsEarlier=*/true);
  OldFacts = Known.Weights.compute(Old, Given.emplace());
  Region.insert(Old.begin(), Old.end());
  Region.insert(Seeds.begin(), Seeds.end());
  for (const Affected &A : Set)
    if (A.Before.BB)
      getFacts(*A.Before.BB, /*IsEarlier=*/true);
  Earlier.clear();
  Skipped.clear();
}

void ChangePricer::analyseLaterFlow() {
  SmallVector<const BasicBlock *, 32> New;
  copy_if(Region, std::back_inserter(New),
          [&](const BasicBlock *BB) { return BB->getParent() == &F; });
  Precedent Past{OldFacts, Log.Rewired, Log.MemoryGrowth > 0};
  NewFacts = Known.Weights.compute(New, *Given, &Past);

  for (const BasicBlock *BB : Region) {
    auto Old = OldFacts.find(BB), Now = NewFacts.find(BB);
    if (Old != OldFacts.end() && Now != NewFacts.end() &&
        Old->second.isLike(Now->second)) {
      Now->second = Old->second;
      continue;
    }
    Reweighed.insert(BB);
    Touched.insert(BB);
    Known.Weights.doubt(*BB);
  }
}

BlockFacts ChangePricer::getFacts(const BasicBlock &BB, bool IsEarlier) {
  const FactsMap &Analysed = IsEarlier ? OldFacts : NewFacts;
  if (auto It = Analysed.find(&BB); It != Analysed.end())
    return It->second;
  if (auto It = Start.Facts.find(&BB); It != Start.Facts.end())
    return It->second;
  BlockFacts Facts =
      Known.Weights.get(BB, IsEarlier && Journal.getDepth() == 1);
  if (IsEarlier)
    Start.Facts[&BB] = Facts;
  return Facts;
}

/// Prices what no edit affected, but now runs more or less often.
void ChangePricer::addUntouchedWork() {
  for (const BasicBlock *BB : Reweighed)
    if (BB->getParent() == &F)
      for (const Instruction &I : *BB)
        if (!Set.find(&I)) {
          Sighting Same = sight(&I);
          addWork(Same, Same);
        }
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
