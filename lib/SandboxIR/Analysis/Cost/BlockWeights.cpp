//===- BlockWeights.cpp - What is remembered of each block ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "BlockWeights.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// No state has this token.
static constexpr uint64_t NoState = UINT64_MAX;

static double weighByDepth(const LoopInfo &LI, const BasicBlock &BB) {
  return 1 << (3 * std::min(LI.getLoopDepth(&BB), 6U));
}

static double weighByFrequency(const BlockFrequencyInfo &BFI,
                               const BasicBlock &BB) {
  constexpr double EntryWeight = 16, MaxWeight = 1 << 30;
  double Relative = static_cast<double>(BFI.getBlockFreq(&BB).getFrequency()) /
                    static_cast<double>(BFI.getEntryFreq().getFrequency());
  return std::round(std::clamp(Relative * EntryWeight, 1.0, MaxWeight));
}

BlockWeights::BlockWeights(FunctionAnalyses &FA, BlockWeighting Mode)
    : F(FA.getLLVMFunction()), Changes(FA.getContext().getTracker()),
      Mode(Mode) {
  if (Mode == BlockWeighting::LoopDepth || Mode == BlockWeighting::Frequency)
    for (const BasicBlock &BB : F)
      pin(BB, Mode == BlockWeighting::LoopDepth
                  ? weighByDepth(FA.getLoopInfo(), BB)
                  : weighByFrequency(FA.getBFI(), BB));
}

void BlockWeights::pin(const BasicBlock &BB, double Frequency) {
  auto [It, IsNew] = Entries.insert({&BB, Entry()});
  Entry &E = It->second;
  E.Facts.Frequency = std::max(Frequency, BlockFacts::MinFrequency);
  E.IsPinned = true;
  if (IsNew && Mode == BlockWeighting::Expected)
    E.OnlyIn = NoState;
}

void BlockWeights::doubt(const BasicBlock &BB) {
  if (auto It = Entries.find(&BB); It != Entries.end())
    It->second.OnlyIn = NoState;
}

/// The remembered frequency of \p BB, or else the lesser of those that lead to
/// it and from it, which suits split blocks and edges.
double BlockWeights::inherit(const BasicBlock &BB) {
  if (auto It = Entries.find(&BB); It != Entries.end())
    return It->second.Facts.Frequency;
  auto FindNearest = [&](auto Step) {
    std::optional<double> Greatest;
    BlockSet Unknown;
    Unknown.insert(&BB);
    for (size_t I = 0; I < Unknown.size(); ++I)
      for (const BasicBlock *Next : Step(Unknown[I])) {
        if (auto It = Entries.find(Next); It != Entries.end())
          Greatest = std::max(Greatest.value_or(0), It->second.Facts.Frequency);
        else if (Next)
          Unknown.insert(Next);
      }
    return Greatest;
  };
  std::optional<double> In =
      FindNearest([](const BasicBlock *B) { return llvm::predecessors(B); });
  std::optional<double> Out =
      FindNearest([](const BasicBlock *B) { return llvm::successors(B); });
  return In && Out ? std::min(*In, *Out) : In.value_or(Out.value_or(1));
}

void BlockWeights::learn(const FactsMap &Facts, bool IsCommitted) {
  uint64_t State = Changes.getStateToken();
  for (const auto &[BB, Own] : Facts) {
    auto [It, IsNew] = Entries.insert({BB, Entry{Own, false, std::nullopt}});
    Entry &E = It->second;
    if (IsNew || !E.OnlyIn)
      continue;
    E.Facts = Own;
    E.OnlyIn = IsCommitted ? std::nullopt : std::optional(State);
  }
}

BlockFacts BlockWeights::get(const BasicBlock &BB, bool IsCommitted) {
  auto It = Entries.find(&BB);
  if (It != Entries.end() &&
      (!It->second.OnlyIn || It->second.OnlyIn == Changes.getStateToken()))
    return It->second.Facts;
  if (Mode == BlockWeighting::None)
    return {1};
  // Another function is taken to run as often as this one.
  if (BB.getParent() != &F)
    return {get(F.getEntryBlock(), IsCommitted).Frequency};
  if (Mode != BlockWeighting::Expected) {
    pin(BB, inherit(BB));
    return Entries.lookup(&BB).Facts;
  }

  FactsMap Facts;
  if (HasAnalysedAll) {
    BlockSet Seeds;
    Seeds.insert(&BB);
    Inputs Given;
    Facts = compute(findRegion(Seeds), Given);
  } else {
    Facts = computeAll();
    HasAnalysedAll = true;
    // What is learnt of a loop during an attempt may go with the attempt.
    if (!IsCommitted)
      for (const auto &[Block, Own] : Facts)
        Entries.insert({Block, Entry{Own, false, NoState}});
  }
  learn(Facts, IsCommitted);
  return Facts.lookup(&BB);
}

SmallVector<const BasicBlock *, 32>
BlockWeights::findRegion(const BlockSet &Seeds) const {
  size_t Limit = 16 + 2 * Seeds.size();
  if (hasNItemsOrLess(F, 2 * Limit))
    return SmallVector<const BasicBlock *, 32>(make_pointer_range(F));

  SmallSetVector<const BasicBlock *, 32> Region;
  auto Add = [&](auto &&Blocks) {
    for (const BasicBlock *BB : Blocks) {
      if (Region.size() == Limit)
        return;
      if (BB && BB->getParent() == &F)
        Region.insert(BB);
    }
  };
  Add(Seeds);
  for (size_t N = 0; N != Region.size(); ++N) {
    Add(llvm::successors(Region[N]));
    Add(llvm::predecessors(Region[N]));
  }
  return Region.takeVector();
}

FactsMap BlockWeights::compute(ArrayRef<const BasicBlock *> Region,
                               Inputs &Given, const Precedent *Earlier) {
  FactsMap Facts = computeFrequencies(
      Region, Given,
      [&](const BasicBlock &From, const BasicBlock &To) {
        return std::min(inherit(From), inherit(To));
      },
      Earlier);
  for (const BasicBlock *BB : Region) {
    BlockFacts &Own = Facts[BB];
    if (auto It = Entries.find(BB); It != Entries.end() && It->second.IsPinned)
      Own.Frequency = It->second.Facts.Frequency;
  }
  return Facts;
}

FactsMap BlockWeights::computeAll() {
  Inputs Given;
  return compute(SmallVector<const BasicBlock *, 32>(make_pointer_range(F)),
                 Given);
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
