//===- Pressure.cpp - Copies and spills -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Where more values are live than there are registers, the least used are
// assumed to be spilled. Values that are only live through the loop are left
// out, since spilling them costs the same for every solution.
//
//===----------------------------------------------------------------------===//

#include "Pressure.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

namespace {

class Allocation {
public:
  Allocation(const LoopView &View, const Selector &Select,
             ArrayRef<SmallVector<Operation, 0>> Body);
  Cost price();

private:
  /// A point at which \c Live may exceed \c Available.
  struct Peak {
    BitVector Live = {};
    unsigned Available;
    unsigned Count = 0;
  };

  unsigned touch(const Value *V, Cost Weight);
  std::optional<unsigned> find(const Value *V) const;
  BitVector getLiveOut(const BasicBlock *BB) const;
  void computeLiveness();
  Cost scan(size_t Index);
  Cost pricePHIs(size_t Index) const;
  Cost spill();

  const LoopView &View;
  const Selector &Select;
  ArrayRef<SmallVector<Operation, 0>> Body;
  DenseMap<const BasicBlock *, size_t> BlockIndices;
  DenseMap<const Value *, unsigned> Numbers;
  /// For each value.
  SmallVector<Cost, 32> SpillCosts;
  /// For each block. Its own PHIs are not live on entry.
  std::vector<BitVector> LiveIn;
  SmallVector<Peak, 4> Peaks;
};

} // namespace

unsigned Allocation::touch(const Value *V, Cost Weight) {
  auto [Entry, IsNew] = Numbers.try_emplace(V, SpillCosts.size());
  if (IsNew)
    SpillCosts.push_back(0);
  SpillCosts[Entry->second] += Weight;
  return Entry->second;
}

std::optional<unsigned> Allocation::find(const Value *V) const {
  auto Entry = Numbers.find(V);
  if (Entry == Numbers.end())
    return std::nullopt;
  return Entry->second;
}

Allocation::Allocation(const LoopView &View, const Selector &Select,
                       ArrayRef<SmallVector<Operation, 0>> Body)
    : View(View), Select(Select), Body(Body) {
  for (auto [Index, BB] : enumerate(View.Blocks)) {
    BlockIndices[BB] = Index;
    Cost Weight = View.Weight.get(BB);
    for (const PHINode &PHI : BB->phis())
      if (Select.getRegister(&PHI))
        touch(&PHI, 0);
    for (const Operation &Op : Body[Index]) {
      Cost Often = Op.Sinks ? View.Weight.getEntry() : Weight;
      if (Select.getRegister(Op.Root))
        touch(Op.Root, Often);
      // A two-address target can fold a reload into arithmetic.
      bool MayFoldReload =
          View.Machine.isTwoAddress() && isa<BinaryOperator, ICmpInst>(Op.Root);
      for (const Value *V : Op.Reads)
        touch(V, MayFoldReload ? Often / 2 : Often);
    }
  }
}

BitVector Allocation::getLiveOut(const BasicBlock *BB) const {
  BitVector Live(SpillCosts.size());
  for (const BasicBlock *Successor : successors(BB)) {
    if (auto Inside = BlockIndices.find(Successor);
        Inside != BlockIndices.end())
      Live |= LiveIn[Inside->second];
    for (const PHINode &PHI : Successor->phis())
      if (auto Number =
              find(Select.getRegister(PHI.getIncomingValueForBlock(BB))))
        Live.set(*Number);
  }
  return Live;
}

void Allocation::computeLiveness() {
  size_t NumValues = SpillCosts.size();
  LiveIn.assign(Body.size(), BitVector(NumValues));
  std::vector<BitVector> Defined = LiveIn;
  for (auto [Index, BB] : enumerate(View.Blocks)) {
    for (const PHINode &PHI : BB->phis())
      if (auto Number = find(&PHI))
        Defined[Index].set(*Number);
    for (const Operation &Op : Body[Index]) {
      if (auto Number = find(Op.Root))
        Defined[Index].set(*Number);
      for (const Value *V : Op.Reads)
        LiveIn[Index].set(*find(V));
    }
    LiveIn[Index].reset(Defined[Index]);
  }
  // Each round carries liveness over one more back edge.
  constexpr unsigned MaxRounds = 5;
  bool Changed = true;
  for (unsigned Round = 0; Changed && Round < MaxRounds; ++Round) {
    Changed = false;
    for (size_t Index = Body.size(); Index-- > 0;) {
      BitVector Through = getLiveOut(View.Blocks[Index]);
      Through.reset(Defined[Index]);
      Changed |= Through.test(LiveIn[Index]);
      LiveIn[Index] |= Through;
    }
  }
}

/// Notes the block's peaks, and prices the copies of overwritten values.
Cost Allocation::scan(size_t Index) {
  const BasicBlock *BB = View.Blocks[Index];
  BitVector Live = getLiveOut(BB);
  unsigned Count = Live.count(), Copies = 0;
  Peak Anywhere{{}, View.Machine.getNumRegisters()};
  Peak AtCall{{}, View.Machine.getNumSavedRegisters()};
  auto Note = [&](Peak &P) {
    if (Count > std::max(P.Count, P.Available))
      P = {Live, P.Available, Count};
  };
  auto IsLive = [&](const Value *V) { return Live.test(*find(V)); };

  for (const Operation &Op : Body[Index]) {
    Note(Anywhere);
    if (auto Number = find(Op.Root); Number && Live.test(*Number)) {
      Live.reset(*Number);
      --Count;
    }
    if (isa<CallBase>(Op.Root) && !isa<IntrinsicInst>(Op.Root))
      Note(AtCall);
    if (!Op.Reads.empty() && !Op.Sinks && IsLive(Op.Reads[0])) {
      const auto *PHI = dyn_cast<PHINode>(Op.Reads[0]);
      bool IsIncrement = PHI && is_contained(PHI->incoming_values(), Op.Root);
      Copies += IsIncrement || (Op.Overwrites && (!Op.Root->isCommutative() ||
                                                  IsLive(Op.Reads.back())));
    }
    for (const Value *V : Op.Reads) {
      Count += !IsLive(V);
      Live.set(*find(V));
    }
  }
  Note(Anywhere);
  for (Peak *P : {&Anywhere, &AtCall})
    if (P->Count != 0)
      Peaks.push_back(std::move(*P));
  return Copies * View.Weight.get(BB);
}

/// A PHI needs a copy if its incoming value stays live, or feeds another PHI.
Cost Allocation::pricePHIs(size_t Index) const {
  const BasicBlock *BB = View.Blocks[Index];
  Cost Total = 0;
  SmallDenseSet<std::pair<const Value *, const BasicBlock *>, 8> Shared;
  for (const PHINode &PHI : BB->phis()) {
    if (!Select.getRegister(&PHI))
      continue;
    for (auto [In, From] : zip(PHI.incoming_values(), PHI.blocks())) {
      const Value *V = Select.getRegister(In);
      std::optional<unsigned> Number = find(V);
      const auto *Def = dyn_cast_or_null<Instruction>(V);
      bool LivesOn = From == View.Preheader
                         ? !Def || Def->getParent() != From || Number
                         : !V || (Number && LiveIn[Index].test(*Number));
      bool IsRotated = isa_and_nonnull<PHINode>(Def) &&
                       Def->getParent() == BB && Def != &PHI;
      if (LivesOn || IsRotated || !Shared.insert({V, From}).second)
        Total += std::min(View.Weight.get(From), View.Weight.get(BB));
    }
  }
  return Total;
}

Cost Allocation::spill() {
  Cost Total = 0;
  BitVector Spilled(SpillCosts.size());
  for (Peak &P : Peaks) {
    P.Live.reset(Spilled);
    SmallVector<std::pair<Cost, unsigned>, 32> Cheapest;
    for (unsigned Number : P.Live.set_bits())
      Cheapest.emplace_back(SpillCosts[Number], Number);
    if (Cheapest.size() <= P.Available)
      continue;
    sort(Cheapest);
    for (auto [Price, Number] : ArrayRef(Cheapest).drop_back(P.Available)) {
      Total += Price + View.Weight.getEntry();
      Spilled.set(Number);
    }
  }
  return Total;
}

Cost Allocation::price() {
  computeLiveness();
  Cost Total = 0;
  for (size_t Index = 0; Index < Body.size(); ++Index)
    Total += scan(Index) + pricePHIs(Index);
  // Each register that the loop occupies may cause a spill in the code around
  // it.
  Cost Held = LiveIn.front().count() + range_size(View.L.getHeader()->phis());
  return Total + spill() + Held * View.Weight.getEntry() / 2;
}

Cost priceRegisters(const LoopView &View, const Selector &Select,
                    ArrayRef<SmallVector<Operation, 0>> Body) {
  return Allocation(View, Select, Body).price();
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
