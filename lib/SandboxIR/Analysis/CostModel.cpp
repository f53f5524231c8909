//===- CostModel.cpp - The price of real IR -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The cost of a transaction needs no listener. The log says what was touched;
// that and its neighbours are priced as they were, by rewinding the log for a
// moment, and again as they are.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/CostModel.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueMap.h"
#include <algorithm>
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {

/// The users of a value that has more than this many are not priced again
/// merely because the value was moved or edited.
static constexpr unsigned MaxRepricedUsers = 32;

namespace {
struct StayWithBlock : ValueMapConfig<const llvm::BasicBlock *> {
  enum { FollowRAUW = false };
};
} // namespace

/// A ValueMap, so that a block that is freed takes its weight with it.
class CostModel::Weights
    : public ValueMap<const llvm::BasicBlock *, int64_t, StayWithBlock> {
public:
  /// The greatest known weight that \p Step reaches first from \p Start.
  template <typename StepT>
  std::optional<int64_t> findNearest(const llvm::BasicBlock &Start,
                                     StepT Step) {
    std::optional<int64_t> Greatest;
    SmallSetVector<const llvm::BasicBlock *, 8> Unknown;
    Unknown.insert(&Start);
    for (size_t I = 0; I < Unknown.size(); ++I)
      for (const llvm::BasicBlock *BB : Step(Unknown[I])) {
        if (auto It = find(BB); It != end())
          Greatest = std::max(Greatest.value_or(0), It->second);
        else
          Unknown.insert(BB);
      }
    return Greatest;
  }
};

static int64_t weighByDepth(const LoopInfo &LI, const llvm::BasicBlock &BB) {
  return int64_t(1) << (3 * std::min(LI.getLoopDepth(&BB), 6U));
}

static int64_t weighByFrequency(const BlockFrequencyInfo &BFI,
                                const llvm::BasicBlock &BB) {
  // The cap leaves room for large sums in 64 bits.
  constexpr double EntryWeight = 16, MaxWeight = 1 << 30;
  double Relative = static_cast<double>(BFI.getBlockFreq(&BB).getFrequency()) /
                    static_cast<double>(BFI.getEntryFreq().getFrequency());
  return std::llround(std::clamp(Relative * EntryWeight, 1.0, MaxWeight));
}

CostModel::CostModel(FunctionAnalyses &FA, const CostOptions &Options)
    : FA(FA), TTI(FA.getTTI()),
      Kind(Options.Kind.value_or(
          FA.getLLVMFunction().hasOptSize()
              ? TargetTransformInfo::TCK_CodeSize
              : TargetTransformInfo::TCK_RecipThroughput)) {
  if (Options.Weighting == BlockWeighting::None ||
      Kind == TargetTransformInfo::TCK_CodeSize)
    return;
  for (const llvm::BasicBlock &BB : FA.getLLVMFunction())
    setBlockWeight(BB, Options.Weighting == BlockWeighting::LoopDepth
                           ? weighByDepth(FA.getLoopInfo(), BB)
                           : weighByFrequency(FA.getBFI(), BB));
  WeighsAllBlocks = true;
}

CostModel::~CostModel() = default;

void CostModel::setBlockWeight(const llvm::BasicBlock &BB, int64_t Weight) {
  if (!BlockWeights)
    BlockWeights = std::make_unique<Weights>();
  (*BlockWeights)[&BB] = Weight;
}

int64_t CostModel::getBlockWeight(const llvm::BasicBlock &BB) {
  if (!BlockWeights)
    return 1;
  if (auto It = BlockWeights->find(&BB); It != BlockWeights->end())
    return It->second;
  if (!WeighsAllBlocks)
    return 1;

  // Another function is taken to run as often as this one.
  if (const llvm::Function &F = FA.getLLVMFunction(); BB.getParent() != &F)
    return getBlockWeight(F.getEntryBlock());

  std::optional<int64_t> In = BlockWeights->findNearest(
      BB, [](const llvm::BasicBlock *B) { return llvm::predecessors(B); });
  std::optional<int64_t> Out = BlockWeights->findNearest(
      BB, [](const llvm::BasicBlock *B) { return llvm::successors(B); });
  int64_t Weight =
      In && Out ? std::min(*In, *Out) : In.value_or(Out.value_or(1));
  setBlockWeight(BB, Weight);
  return Weight;
}

InstructionCost
CostModel::getInstructionCost(const llvm::Instruction &I) const {
  return TTI.getInstructionCost(&I, Kind);
}

InstructionCost CostModel::getBlockCost(const llvm::BasicBlock &BB) {
  InstructionCost Sum = 0;
  for (const llvm::Instruction &I : BB)
    Sum += getInstructionCost(I);
  return Sum * getBlockWeight(BB);
}

InstructionCost CostModel::getFunctionCost() {
  InstructionCost Sum = 0;
  for (const llvm::BasicBlock &BB : FA.getLLVMFunction())
    Sum += getBlockCost(BB);
  return Sum;
}

template <typename VisitT>
static void forEachOfFewUsers(const llvm::Instruction &I, VisitT Visit) {
  if (!I.hasNUsesOrMore(MaxRepricedUsers + 1))
    for (const llvm::User *U : I.users())
      Visit(*cast<llvm::Instruction>(U));
}

void CostModel::forEachDependent(
    const llvm::Instruction &I,
    function_ref<void(const llvm::Instruction &)> Visit) const {
  // An operand may fold into its user; none of a large PHI's does.
  if (I.getNumOperands() <= MaxRepricedUsers)
    for (const llvm::Value *Operand : I.operand_values())
      if (const auto *Def = dyn_cast_or_null<llvm::Instruction>(Operand))
        Visit(*Def);

  forEachOfFewUsers(I, [&](const llvm::Instruction &User) {
    Visit(User);
    // Targets look through a shuffle for a splat, and through a cast for a
    // narrow or loaded value.
    if (isa<llvm::ShuffleVectorInst, llvm::CastInst>(User))
      forEachOfFewUsers(User, Visit);
  });
}

CostChange CostModel::getChangeSince(Checkpoint Since) {
  using InstSet = SmallSetVector<const llvm::Instruction *, 32>;
  // Reused holds the instructions that gained or lost a use.
  InstSet Edited, Reused;
  Tracker &Changes = FA.getContext().getTracker();
  Changes.forEachChange(Since, [&](const Change &C) {
    if (const auto *I = dyn_cast<llvm::Instruction>(C.Subject))
      Edited.insert(I);
    if (C.What == Change::SetOperand)
      for (const llvm::Value *V : {C.From, C.To})
        if (const auto *I = dyn_cast_or_null<llvm::Instruction>(V))
          Reused.insert(I);
  });

  // In whichever function: an edit of a callee is not free.
  auto IsPresent = [](const llvm::Instruction *I) {
    return I->getParent() && I->getParent()->getParent();
  };
  InstSet Affected = Edited;
  Affected.insert(Reused.begin(), Reused.end());
  auto AddDependents = [&] {
    auto Add = [&](const llvm::Instruction &I) { Affected.insert(&I); };
    for (const llvm::Instruction *I : Edited)
      if (IsPresent(I))
        forEachDependent(*I, Add);
    // A value can fold into its only user.
    for (const llvm::Instruction *I : Reused)
      if (I->hasOneUse())
        Add(*cast<llvm::Instruction>(I->user_back()));
  };
  auto Price = [&](const llvm::Instruction *I) -> InstructionCost {
    if (!IsPresent(I))
      return 0;
    return getInstructionCost(*I) * getBlockWeight(*I->getParent());
  };

  AddDependents();
  SmallVector<InstructionCost, 32> OldPrices;
  Changes.inspectAt(Since, [&] {
    AddDependents();
    append_range(OldPrices, map_range(Affected, Price));
  });

  CostChange Total;
  for (auto [I, Old] : zip_equal(Affected, OldPrices)) {
    InstructionCost New = Price(I);
    // Leaving out what stayed the same also passes over a neighbour that the
    // target cannot price.
    if (New == Old)
      continue;
    Total.Before += Old;
    Total.After += New;
  }
  return Total;
}

} // namespace v1
} // namespace llvm::sandboxir
