//===- Trial.cpp - Carrying out a plan, and pricing each region -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// One run of a vectorizer serves all loops, so its price has to be divided
// among them. Each loop first gets an empty preheader of its own, and a block
// that a vectorizer adds belongs to the region of its immediate dominator. That
// charges a loop for its checks and its remainder. No blocks are merged until
// the prices are known.
//
//===----------------------------------------------------------------------===//

#include "Trial.h"
#include "Prepare/Prepare.h"
#include "Prepare/Widen/Widen.h"
#include "Probes.h"
#include "Recurrences.h"
#include "Steering.h"
#include "sandboxir/Analysis/CostModel.h"
#include "sandboxir/Context.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Scalar/EarlyCSE.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

namespace {

class Trial {
public:
  Trial(FunctionCopy &Copy, ArrayRef<Region> Regions, const Plan &Choices,
        bool Interleaves, Results &Out)
      : Copy(Copy), F(Copy.getFunction()), FAM(Copy.getAnalysisManager()),
        Regions(Regions), Choices(Choices), Interleaves(Interleaves), Out(Out) {
    for (auto [N, R] : enumerate(Regions)) {
      for (BasicBlock *BB : R.Blocks)
        Members.emplace_back(Copy.get(BB), N);
      ScalarHeaders.emplace_back(R.L ? Copy.get(R.L->getHeader()) : nullptr);
      Entrances.emplace_back(Copy.get(R.Blocks.front()));
      Headers.push_back(!R.L ? nullptr
                             : Copy.get(Choices[N].Who == Contestant::Widener
                                            ? R.Blocks.front()
                                            : R.L->getHeader()));
    }
  }

  bool run(function_ref<bool()> IsWanted);

private:
  using OwnerMap = DenseMap<const BasicBlock *, unsigned>;
  /// The owner of a probe's blocks.
  static constexpr unsigned NoRegion = UINT_MAX;

  void isolateLoops();
  void prepareLoops();
  bool widenLoops();
  OwnerMap findOwners();
  bool vectorize();
  void vectorizeFallbacks();
  SmallVector<WeakVH, 4> pinLiveOuts();
  void price();

  FunctionCopy &Copy;
  Function &F;
  FunctionAnalysisManager &FAM;
  ArrayRef<Region> Regions;
  const Plan &Choices;
  bool Interleaves;
  Results &Out;
  /// The blocks that each region began with, and its index.
  SmallVector<std::pair<WeakVH, unsigned>, 0> Members;
  /// For each region, the block through which control enters.
  SmallVector<WeakVH, 0> Entrances;
  /// For each region, the header of the loop to prepare or widen, until that is
  /// done.
  SmallVector<BasicBlock *, 0> Headers;
  /// For each region, the header of its innermost loop while that exists.
  SmallVector<WeakVH, 0> ScalarHeaders;
  Probes Counts;
};

/// FunctionCopy gives a pass all analyses, even where no pipeline is running.
struct CodePass : PassInfoMixin<CodePass> {
  PreservedAnalyses run(Function &, FunctionAnalysisManager &) const {
    Code();
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }

  function_ref<void()> Code;
};

} // namespace

void Trial::isolateLoops() {
  auto &Loops = FAM.getResult<LoopAnalysis>(F);
  auto &Tree = FAM.getResult<DominatorTreeAnalysis>(F);
  SmallVector<std::pair<const ExitTest *, BasicBlock *>, 4> ToCount;
  for (auto [N, R] : enumerate(Regions)) {
    if (!R.L || cast<BasicBlock>(Entrances[N])->isEHPad())
      continue;
    Loop *Whole = Loops.getLoopFor(cast<BasicBlock>(Entrances[N]));
    BasicBlock *Before =
        InsertPreheaderForLoop(Whole, &Tree, &Loops, nullptr, false);
    if (!Before)
      continue;
    BasicBlock *Preheader =
        SplitBlock(Before, Before->getTerminator(), &Tree, &Loops);
    Members.emplace_back(Before, NoRegion);
    Members.emplace_back(Preheader, N);
    Entrances[N] = Preheader;
    for (const ExitTest &Test : R.ExitTests)
      ToCount.emplace_back(&Test, Before);
  }
  for (auto [Test, Before] : ToCount)
    Counts.count(*Test, *Before, Copy);
  Counts.insert();
  FAM.invalidate(F, PreservedAnalyses::none());
}

void Trial::prepareLoops() {
  // No analysis but that of the loops has run yet, and this leaves that true.
  for (auto [C, Header] : zip(Choices, Headers))
    if (Header && C.Who == Contestant::SandboxSLP)
      mergeTrailingPointers(*FAM.getResult<LoopAnalysis>(F).getLoopFor(Header));
  bool Changed = false;
  for (auto [C, Header] : zip(Choices, Headers))
    if (C.First != Preparation::None) {
      prepare(*FAM.getResult<LoopAnalysis>(F).getLoopFor(Header), C, FAM);
      Changed = true;
    }
  if (!Changed)
    return;
  FAM.invalidate(F, PreservedAnalyses::none());
  runPass(EarlyCSEPass(), F, FAM);
}

bool Trial::widenLoops() {
  bool Changed = false;
  for (auto [C, Header] : zip(Choices, Headers))
    if (C.Who == Contestant::Widener) {
      Changed |=
          widen(*FAM.getResult<LoopAnalysis>(F).getLoopFor(Header), C, FAM);
      FAM.invalidate(F, PreservedAnalyses::none());
    }
  if (!Changed)
    return false;
  runPass(EarlyCSEPass(), F, FAM);
  if (any_of(Choices, std::mem_fn(&Choice::HandsOnRest))) {
    Plan Rests;
    for (const Choice &C : Choices)
      Rests.push_back({Contestant::LoopVectorizer, Preparation::None,
                       C.RestWidth, C.Interleave, C.MasksTail});
    OwnerMap Owners = findOwners();
    runLoopVectorizer(F, FAM, Interleaves, [&](const Loop &L) {
      auto It = Owners.find(L.getHeader());
      return It != Owners.end() && Choices[It->second].HandsOnRest
                 ? &Rests[It->second]
                 : nullptr;
    });
  }
  return true;
}

/// The region of each reachable block that has one.
Trial::OwnerMap Trial::findOwners() {
  OwnerMap Owners;
  for (auto &[BB, N] : Members)
    if (BB)
      Owners[cast<BasicBlock>(BB)] = N;
  OwnerMap Reachable;
  for (DomTreeNode *Node :
       depth_first(FAM.getResult<DominatorTreeAnalysis>(F).getRootNode())) {
    DomTreeNode *Parent = Node->getIDom();
    unsigned Inherited = Parent ? Owners.lookup(Parent->getBlock()) : 0;
    unsigned N = Owners.try_emplace(Node->getBlock(), Inherited).first->second;
    if (N != NoRegion)
      Reachable[Node->getBlock()] = N;
  }
  return Reachable;
}

bool Trial::vectorize() {
  OwnerMap Owners;
  Contestant Now = Contestant::Scalar;
  auto Begin = [&](Contestant Who) {
    if (none_of(Choices, [&](const Choice &C) { return C.Who == Who; }))
      return false;
    Now = Who;
    Owners = findOwners();
    return true;
  };
  auto IsOpen = [&](const BasicBlock &BB) {
    auto It = Owners.find(&BB);
    return It != Owners.end() && Choices[It->second].Who == Now;
  };
  auto GetChoice = [&](const Loop &L) {
    auto It = Owners.find(L.getHeader());
    return It == Owners.end() ? nullptr : &Choices[It->second];
  };

  bool Changed = widenLoops();
  // sandbox-slp cannot be kept out of a block, so it comes after LLVM's.
  Changed |= Begin(Contestant::LLVMSLP) && runLLVMSLP(F, FAM, IsOpen);
  Changed |= Begin(Contestant::SandboxSLP) && runSandboxSLP(F, FAM, IsOpen);
  if (Begin(Contestant::LoopVectorizer))
    for (const Choice *Done : runLoopVectorizer(F, FAM, Interleaves, GetChoice))
      Changed = Out[Done - Choices.data()].IsLoopVectorized = true;
  vectorizeFallbacks();
  return Changed;
}

/// The loop vectorizer marks its scalar loop \p L as done, and as running only
/// the last few iterations. Either would make it refuse that loop.
static void forgetBeingRemainder(Loop &L) {
  L.setLoopID(makePostTransformationMetadata(
      L.getHeader()->getContext(), L.getLoopID(),
      {"llvm.loop.isvectorized", "llvm.loop.estimated_trip_count"}, {}));
  L.getLoopLatch()->getTerminator()->setMetadata(LLVMContext::MD_prof, nullptr);
}

/// The price takes overlap checks to pass, so it cannot ask for this.
void Trial::vectorizeFallbacks() {
  // The original loop is the one that runs if a check fails.
  SmallPtrSet<const Value *, 4> Fallbacks;
  for (auto [R, C, Got, Header] : zip(Regions, Choices, Out, ScalarHeaders))
    if (R.IsPixelFilter && !R.IsCold && Got.IsLoopVectorized && Header &&
        !C.MasksTail && (!C.Width || C.Width * C.Interleave > PixelBytes))
      if (Loop *L = FAM.getResult<LoopAnalysis>(F).getLoopFor(
              cast<BasicBlock>(Header));
          L && L->getHeader() == Header && L->getLoopLatch()) {
        forgetBeingRemainder(*L);
        Fallbacks.insert(Header);
      }
  const Choice Narrow{Contestant::LoopVectorizer, Preparation::None, PixelBytes,
                      1};
  if (!Fallbacks.empty())
    runLoopVectorizer(F, FAM, Interleaves, [&](const Loop &L) {
      return Fallbacks.contains(L.getHeader()) ? &Narrow : nullptr;
    });
}

/// Where a loop has become straight code, InstCombine would sink that code to
/// its user in the next region, and the loop would seem to cost nothing. So
/// each of its results gets a second user. \returns those users.
SmallVector<WeakVH, 4> Trial::pinLiveOuts() {
  SmallVector<WeakVH, 4> Pins;
  OwnerMap Owners = findOwners();
  auto &Loops = FAM.getResult<LoopAnalysis>(F);
  for (BasicBlock &BB : F) {
    auto Own = Owners.find(&BB);
    if (Own == Owners.end() || !Regions[Own->second].L ||
        Choices[Own->second].isScalar())
      continue;
    if (Loop *L = Loops.getLoopFor(&BB);
        L && Owners.count(L->getHeader()) &&
        Owners.lookup(L->getHeader()) == Own->second)
      continue;
    auto IsElsewhere = [&](const User *U) {
      auto It = Owners.find(cast<Instruction>(U)->getParent());
      return It != Owners.end() && It->second != Own->second;
    };
    IRBuilder<> B(BB.getTerminator());
    for (Instruction &I : BB)
      if (I.getType()->isSingleValueType() && !I.isTerminator() &&
          any_of(I.users(), IsElsewhere)) {
        auto *Ty = FunctionType::get(B.getVoidTy(), I.getType(), false);
        CallInst *Pin = B.CreateCall(InlineAsm::get(Ty, "", "X", true), &I);
        Pin->setOnlyAccessesInaccessibleMemory();
        Pins.emplace_back(Pin);
      }
  }
  return Pins;
}

static bool involvesVector(const Instruction &I) {
  return I.getType()->isVectorTy() || any_of(I.operand_values(), [](auto *V) {
           return V->getType()->isVectorTy();
         });
}

/// The lanes of the shortest vector that \p BB makes, or 0.
static ElementCount getLeastLanes(const BasicBlock &BB) {
  ElementCount Least;
  for (const Instruction &I : BB)
    if (auto *Ty = dyn_cast<VectorType>(I.getType()))
      if (!Least || ElementCount::isKnownLT(Ty->getElementCount(), Least))
        Least = Ty->getElementCount();
  return Least;
}

/// CostModel::getBlockCost(), but the work of a rare block is not rounded away.
static double priceBlock(CostModel &Costs, const BasicBlock &BB) {
  InstructionCost Work = 0;
  for (const Instruction &I : BB)
    Work += Costs.getInstructionCost(I);
  if (!Work.isValid())
    return HUGE_VAL;
  // In LLVM 19 the value is an optional already.
  double Exact = double(*std::optional<int64_t>(Work.getValue())) *
                 Costs.getBlockFrequency(BB);
  CostBreakdown Made = Costs.getBlockBreakdown(BB);
  return Exact + double(Made.getTotal() - Made.Parts[CostBreakdown::Work]);
}

void Trial::price() {
  OwnerMap Owners = findOwners();
  Context Ctx(F.getContext());
  FunctionAnalyses FA(Ctx, F, FAM);
  CostModel Costs(FA);
  // A tree of vectors can reach into other regions, but a vector loop cannot.
  bool PricesAll =
      all_of(Choices, std::mem_fn(&Choice::isScalar)) ||
      any_of(Choices, [](const Choice &C) {
        return !C.isScalar() && C.Who != Contestant::LoopVectorizer;
      });
  for (auto [R, C] : zip(Out, Choices))
    R.IsPriced =
        PricesAll || R.IsLoopVectorized || C.First != Preparation::None;
  for (const BasicBlock &BB : F) {
    auto It = Owners.find(&BB);
    if (It == Owners.end() || !Out[It->second].IsPriced)
      continue;
    Result &R = Out[It->second];
    R.Price += priceBlock(Costs, BB);
    R.NumInstructions += BB.sizeWithoutDebug();
    R.NumVectors += count_if(BB, involvesVector);
    if (R.IsLoopVectorized)
      if (ElementCount Lanes = getLeastLanes(BB);
          Lanes.isScalable() || ElementCount::isKnownGT(Lanes, R.Width))
        R.Width = Lanes;
  }
  for (auto [R, Entrance, Header] : zip(Out, Entrances, ScalarHeaders)) {
    R.Entries =
        Entrance ? Costs.getBlockFrequency(*cast<BasicBlock>(Entrance)) : 1;
    R.Price /= R.Entries;
    if (Header)
      R.Trips = Costs.getBlockFrequency(*cast<BasicBlock>(Header)) / R.Entries;
  }
}

bool Trial::run(function_ref<bool()> IsWanted) {
  Out.assign(Regions.size(), Result());
  isolateLoops();
  prepareLoops();
  if (!vectorize() && !all_of(Choices, std::mem_fn(&Choice::isScalar))) {
    Out.clear();
    return false;
  }
  SmallVector<WeakVH, 4> Pins = pinLiveOuts();
  cleanUp(F, FAM);
  for (Value *Pin : Pins)
    if (Pin)
      cast<Instruction>(Pin)->eraseFromParent();
  price();
  if (!IsWanted())
    return false;
  Counts.remove();
  return true;
}

bool runTrial(FunctionCopy &Copy, ArrayRef<Region> Regions, const Plan &Choices,
              bool Interleaves, Results &Out, function_ref<bool()> IsWanted) {
  Trial Run(Copy, Regions, Choices, Interleaves, Out);
  bool IsFinished = false;
  auto Code = [&] { IsFinished = Run.run(IsWanted); };
  Copy.run(CodePass{{}, Code});
  return IsFinished;
}

void tidyAfterTrial(FunctionAnalyses &FA) {
  runLLVM(FA, [](FunctionCopy &Copy) {
    auto Code = [&] {
      runPass(SimplifyCFGPass(), Copy.getFunction(), Copy.getAnalysisManager());
      runPass(InstCombinePass(), Copy.getFunction(), Copy.getAnalysisManager());
    };
    Copy.run(CodePass{{}, Code});
  });
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
