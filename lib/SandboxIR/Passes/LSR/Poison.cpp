//===- Poison.cpp - Keep poison from spreading between uses ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A formula may add a value in the counter and subtract it in the base, as in
// `(x + i) + (p - x)`. That equals `p + i` unless x is poison. So x is frozen
// if a use newly depends on it, unless the program is undefined whenever x is
// poison.
//
//===----------------------------------------------------------------------===//

#include "Poison.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// How many values are followed back from one.
static constexpr size_t MaxSourcesFollowed = 16;

/// Visits the leaves of \p Sum. With \p OnlyIfPropagating, skips the operands
/// of a sequential min, whose poison need not reach the result.
static void forEachLeaf(const Linear &Sum, bool OnlyIfPropagating,
                        function_ref<void(const SCEVUnknown *)> Visit) {
  SmallSetVector<const SCEV *, 8> Parts;
  for (const Linear::Term &T : Sum.terms())
    Parts.insert(T.Atom);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    const SCEV *Part = Parts[Next];
    if (const auto *Leaf = dyn_cast<SCEVUnknown>(Part))
      Visit(Leaf);
    else if (!OnlyIfPropagating || !isa<SCEVSequentialMinMaxExpr>(Part))
      Parts.insert(Part->operands().begin(), Part->operands().end());
  }
}

namespace {

/// The values whose poison propagates to any of those that were added.
struct PoisonSources {
  void add(const Value *V) {
    size_t First = All.size();
    All.insert(V);
    for (size_t Next = First;
         Next < std::min(All.size(), First + MaxSourcesFollowed); ++Next)
      if (const auto *I = dyn_cast<Instruction>(All[Next]))
        for (const Use &U : I->operands())
          if (propagatesPoison(U))
            All.insert(U.get());
  }

  void add(const Linear &Sum) {
    forEachLeaf(Sum, /*OnlyIfPropagating=*/true,
                [&](const SCEVUnknown *Leaf) { add(Leaf->getValue()); });
  }

  /// Adds what the users of \p G read in the first iteration.
  void add(const UseGroup &G, const Loop &L) {
    add(G.Rec.Start);
    if (G.Condition)
      for (const Value *Operand : G.Uses[0].User->operand_values())
        if (L.isLoopInvariant(Operand))
          add(Operand);
  }

  SmallSetVector<const Value *, 16> All;
};

} // namespace

/// The last instruction that runs whenever the loop is entered.
static const Instruction *findLastMustExecute(const LoopView &View) {
  BasicBlock *Header = View.L.getHeader();
  if (!View.alwaysReachesLatchOrExit()) {
    for (const Instruction &I : *Header)
      if (!isGuaranteedToTransferExecutionToSuccessor(&I))
        return &I;
    return Header->getTerminator();
  }
  SmallVector<BasicBlock *, 4> Exiting;
  View.L.getExitingBlocks(Exiting);
  BasicBlock *Last = View.Latch;
  for (BasicBlock *BB : Exiting)
    Last = View.DT.findNearestCommonDominator(Last, BB);
  return Last->getTerminator();
}

/// The values whose poison is sure to reach an address or a branch.
static PoisonSources findUBIfPoison(const LoopView &View,
                                    ArrayRef<UseGroup> Groups) {
  const Instruction *Last = findLastMustExecute(View);
  PoisonSources UBIfPoison;
  for (const UseGroup &G : Groups) {
    auto IsUBIfPoison = [&](const IVUse &U) {
      bool NeedsValue = G.Condition ? U.InsertPt != U.User
                                    : G.Kind == UseGroup::Address &&
                                          isa<LoadInst, StoreInst>(U.User);
      return NeedsValue &&
             (U.InsertPt == Last || View.DT.dominates(U.InsertPt, Last));
    };
    if (any_of(G.Uses, IsUBIfPoison))
      UBIfPoison.add(G, View.L);
  }
  return UBIfPoison;
}

SmallVector<const SCEVUnknown *, 4> findLeavesToFreeze(const LoopView &View,
                                                       const SearchSpace &Space,
                                                       const Solution &Chosen) {
  SmallSetVector<const SCEVUnknown *, 4> ToFreeze;
  for (auto [G, F] : zip_equal(Space.Groups, Chosen)) {
    // A chain link reads only its own leaves, and the address of an access that
    // has already run.
    if (F->Kind == Formula::Link)
      continue;
    PoisonSources Own;
    Own.add(G, View.L);
    auto Depend = [&](const Linear &Sum) {
      forEachLeaf(Sum, /*OnlyIfPropagating=*/false,
                  [&](const SCEVUnknown *Leaf) {
                    if (!Own.All.contains(Leaf->getValue()))
                      ToFreeze.insert(Leaf);
                  });
    };
    const Candidate &C = Space.Counters[F->Counter];
    Depend(C.Counter.Start);
    for (unsigned Number : {F->Base, F->Multiplier})
      if (Number != None)
        Depend(Space.Registers[Number].Sum);
    // Before the increment, the step first matters in the second iteration,
    // when the old value depended on its own step too.
    if (none_of(G.Uses,
                [&](const IVUse &U) { return C.isIncrementedAt(U, View.DT); }))
      Own.add(G.Rec.Step);
    Depend(C.Counter.Step);
  }
  if (ToFreeze.empty())
    return {};

  PoisonSources UBIfPoison = findUBIfPoison(View, Space.Groups);
  // With a context instruction, the query reads every dominating branch.
  const Instruction *Entry = View.Trips.allowsProofs(View.L)
                                 ? View.Preheader->getTerminator()
                                 : nullptr;
  ToFreeze.remove_if([&](const SCEVUnknown *Leaf) {
    return UBIfPoison.All.contains(Leaf->getValue()) ||
           isGuaranteedNotToBePoison(Leaf->getValue(), nullptr, Entry,
                                     &View.DT);
  });
  return ToFreeze.takeVector();
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
