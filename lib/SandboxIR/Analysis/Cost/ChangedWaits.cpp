//===- ChangedWaits.cpp - How an edit changes waits -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The traces that hold an edit are timed in both states. Where instructions
// only take the places of others, the earlier timing is corrected instead.
//
//===----------------------------------------------------------------------===//

#include "ChangePricer.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// Edits can be too few, for the size of a trace, to change its waits.
size_t ChangePricer::getLongestTimed() const {
  return std::min(64 + 24 * NumEdited, 2048 + 4 * NumEdited);
}

/// Times the traces that hold the touched blocks, in the earlier state.
void ChangePricer::findEarlierTraces(TraceCache &Traces) {
  for (const BasicBlock *BB : Touched) {
    if (BB->getParent() != &F)
      continue;
    KnownTrace &Old = Traces.get(
        *BB, [&](auto &B) { return getFacts(B, /*IsEarlier=*/true); });
    if (Earlier.contains(&Old) || Skipped.contains(&Old))
      continue;
    if (Old.isLongerThan(getLongestTimed()) &&
        (Reweighed.empty() || none_of(Old.Code.blocks(), [&](auto &B) {
           return Reweighed.contains(B.BB);
         }))) {
      Skipped.insert(&Old);
      continue;
    }
    Earlier.insert(&Old);
    if (!Old.Time) {
      Old.Code.read(Prices);
      Old.Time.emplace(Old.Code, Prices, Known.Target);
    }
  }
}

/// Whether each substitute stands in the block of the instruction that it
/// replaced, and uses the same instructions or their substitutes.
bool ChangePricer::keepsDependences() {
  return Substitutes && all_of(Set, [&](const Affected &A) {
           if (!A.Replaced)
             return true;
           const Affected *Old = Set.find(A.Replaced);
           if (!Old || Old->Before.BB != A.After.BB)
             return false;
           KnownState::Inputs Own = {};
           for (auto [Slot, Operand] : zip(Own, A.I->operand_values()))
             if (const auto *Def = dyn_cast_or_null<Instruction>(Operand)) {
               const Affected *Source = Set.find(Def);
               Slot = Source && Source->Replaced ? Source->Replaced : Def;
             }
           const auto &Used = Start.Replacements.at(A.Replaced).Used;
           return (Own == Used ||
                   std::is_permutation(Own.begin(), Own.end(), Used.begin()));
         });
}

Waits ChangePricer::substitute(KnownTrace &Old) {
  SmallVector<Timing::Substitute, 16> Changed;
  for (const Affected &A : Set)
    if (A.After.BB && (A.Replaced || A.Before.Cost != A.After.Cost))
      if (std::optional<unsigned> Position =
              Old.Code.find(A.Replaced ? A.Replaced : A.I)) {
        float Cost = toNumber(A.After.Cost);
        Changed.push_back(
            {*Position, Cost, Chains::getLatency(*A.I, Cost, Prices)});
      }
  return Old.Time->getWaitsWith(Changed);
}

void ChangePricer::addLaterWaits(Trace &Code) {
  Code.read(Prices);
  addParts(After, Timing(Code, Prices, Known.Target).getWaits().Time,
           Code.blocks().front().Facts.Frequency);
}

void ChangePricer::addWaitsOfSameFlow() {
  // Each substitution is looked for in each trace.
  constexpr size_t MaxTraces = 16;
  if (Earlier.empty())
    return;
  bool Corrects = Earlier.size() <= MaxTraces && keepsDependences();
  int64_t AddedLatency = 0;
  if (!Corrects && Log.IsArithmetic)
    for (const Affected &A : Set)
      if (A.IsEdited && A.After.BB)
        AddedLatency += Prices.getInstructionLatency(*A.I);

  for (KnownTrace *Old : Earlier) {
    const Waits &Unedited = Old->Time->getWaits();
    if (!Corrects && Log.IsArithmetic && Unedited.Slack > AddedLatency)
      continue;
    addParts(Before, Unedited.Time, Old->getFrequency());
    if (Corrects) {
      addParts(After, substitute(*Old).Time, Old->getFrequency());
      continue;
    }
    Trace Code(*Old->Code.blocks().front().BB,
               [&](auto &B) { return getFacts(B, /*IsEarlier=*/false); });
    addLaterWaits(Code);
  }
}

void ChangePricer::addWaitsOfNewFlow() {
  for (KnownTrace *Old : Earlier)
    addParts(Before, Old->Time->getWaits().Time, Old->getFrequency());
  SmallPtrSet<const BasicBlock *, 8> Done;
  for (const BasicBlock *BB : Touched) {
    if (BB->getParent() != &F || Done.contains(BB))
      continue;
    Trace Code(*BB, [&](auto &B) { return getFacts(B, /*IsEarlier=*/false); });
    for (const Trace::Block &B : Code.blocks())
      Done.insert(B.BB);
    if (none_of(Code.blocks(), [&](auto &B) {
          return Skipped.contains(OldTraces.lookup(B.BB));
        }))
      addLaterWaits(Code);
  }
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
