//===- StoreRuns.cpp - Stores to neighbouring addresses -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "StoreRuns.h"
#include "../ByteWords.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// A multiple of every width that is tried.
static constexpr unsigned MaxRunLength = 384;

LaneList getStoredValues(ArrayRef<Instruction *> Stores) {
  LaneList Values;
  for (Instruction *Store : Stores)
    Values.push_back(Store->getOperand(0));
  return Values;
}

std::vector<StoreRun> findStoreRuns(Vectorizer &V, BasicBlock &BB) {
  if (!hasNItemsOrMore(BB.begin(), BB.end(), 2, IsaPred<StoreInst>))
    return {};
  // A second store to the same address starts a new chain for that base.
  struct Chain {
    int64_t Size;
    SmallVector<std::pair<int64_t, Instruction *>, 4> Stores;
  };
  SmallVector<Chain, 4> Chains;
  SmallDenseMap<std::tuple<const AddressBase *, Type *, unsigned>, unsigned, 8>
      Current;
  SmallDenseSet<std::pair<unsigned, int64_t>, 16> Written;
  for (Instruction &I : BB) {
    if (!isa<StoreInst>(I) || !V.isMemoryLaneType(I.getOperand(0)->getType()))
      continue;
    std::optional<Access> A = V.getDependences().getAccess(I);
    if (!A || staysByteWise(V, I))
      continue;
    auto [It, IsNew] = Current.try_emplace(
        {A->Start.Base, I.getOperand(0)->getType(), isNontemporal(I)},
        Chains.size());
    if (IsNew || Written.contains({It->second, A->Start.Offset})) {
      It->second = Chains.size();
      Chains.push_back({A->Size, {}});
    }
    Written.insert({It->second, A->Start.Offset});
    Chains[It->second].Stores.push_back({A->Start.Offset, &I});
  }

  std::vector<StoreRun> Runs;
  for (Chain &R : Chains) {
    sort(R.Stores, less_first());
    std::optional<int64_t> Next;
    for (auto [Offset, Store] : R.Stores) {
      if (Next != Offset || Runs.back().size() == MaxRunLength)
        Runs.emplace_back();
      Runs.back().push_back(Store);
      Next = Offset + R.Size;
    }
  }
  return Runs;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
