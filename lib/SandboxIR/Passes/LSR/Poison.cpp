//===- Poison.cpp - Keep poison from spreading between uses ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A formula may add a value in the counter and take it away in the base. That
// cancels any number, but not poison. So a value is frozen if a use comes to
// depend on it, unless the program is undefined whenever the value is poison.
//
//===----------------------------------------------------------------------===//

#include "Poison.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace sandboxir::lsr;

/// How many values are followed back from one.
static constexpr size_t MaxSourcesFollowed = 16;

/// Visits the leaves of \p Sum. With \p OnlyIfContagious, skips any whose
/// poison a sequential minimum may hide.
static void forEachLeaf(const Linear &Sum, bool OnlyIfContagious,
                        function_ref<void(const SCEVUnknown *)> Visit) {
  SmallSetVector<const SCEV *, 8> Parts;
  for (const Linear::Term &T : Sum.terms())
    Parts.insert(T.Atom);
  for (size_t Next = 0; Next < Parts.size(); ++Next) {
    const SCEV *Part = Parts[Next];
    if (const auto *Leaf = dyn_cast<SCEVUnknown>(Part))
      Visit(Leaf);
    else if (!OnlyIfContagious || !isa<SCEVSequentialMinMaxExpr>(Part))
      Parts.insert(Part->operands().begin(), Part->operands().end());
  }
}

namespace {

/// Values of which any one, if it is poison, makes something else poison.
struct Sources {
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
    forEachLeaf(Sum, /*OnlyIfContagious=*/true,
                [&](const SCEVUnknown *Leaf) { add(Leaf->getValue()); });
  }

  /// Adds those of the group's users in the first iteration.
  void add(const UseGroup &G, const Loop &L) {
    add(G.Wanted.Start);
    if (G.Condition)
      for (const Value *Operand : G.Sites[0].User->operand_values())
        if (L.isLoopInvariant(Operand))
          add(Operand);
  }

  SmallSetVector<const Value *, 16> All;
};

} // namespace

/// The last instruction that runs whenever the loop is entered.
static const Instruction *findLastCertain(const LoopView &View) {
  BasicBlock *Header = View.L.getHeader();
  if (!View.alwaysMovesOn()) {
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
static Sources findFatalSources(const LoopView &View,
                                ArrayRef<UseGroup> Groups) {
  const Instruction *Last = findLastCertain(View);
  Sources Fatal;
  for (const UseGroup &G : Groups) {
    auto IsFatal = [&](const Site &S) {
      bool NeedsValue = G.Condition ? S.Position != S.User
                                    : G.What == UseGroup::Address &&
                                          isa<LoadInst, StoreInst>(S.User);
      return NeedsValue &&
             (S.Position == Last || View.DT.dominates(S.Position, Last));
    };
    if (any_of(G.Sites, IsFatal))
      Fatal.add(G, View.L);
  }
  return Fatal;
}

SmallVector<const SCEVUnknown *, 4> sandboxir::lsr::findLeavesToFreeze(
    const LoopView &View, const SearchSpace &Space, const Solution &Chosen) {
  SmallSetVector<const SCEVUnknown *, 4> Spreading;
  for (auto [G, F] : zip_equal(Space.Groups, Chosen)) {
    // A link adds only its own leaves and those of an access that has run.
    if (F->What == Formula::Link)
      continue;
    Sources Own;
    Own.add(G, View.L);
    auto Depend = [&](const Linear &Sum) {
      forEachLeaf(Sum, /*OnlyIfContagious=*/false,
                  [&](const SCEVUnknown *Leaf) {
                    if (!Own.All.contains(Leaf->getValue()))
                      Spreading.insert(Leaf);
                  });
    };
    const Candidate &C = Space.Counters[F->Counter];
    Depend(C.Counter.Start);
    for (unsigned Number : {F->Base, F->Multiplier})
      if (Number != None)
        Depend(Space.Registers[Number].Sum);
    // A step matters from the second iteration on, or from the increment.
    if (none_of(G.Sites,
                [&](const Site &S) { return C.isIncrementedAt(S, View.DT); }))
      Own.add(G.Wanted.Step);
    Depend(C.Counter.Step);
  }
  if (Spreading.empty())
    return {};

  Sources Fatal = findFatalSources(View, Space.Groups);
  // With a position, the query reads every branch above it.
  const Instruction *Entry = View.Trips.allowsProofs(View.L)
                                 ? View.Preheader->getTerminator()
                                 : nullptr;
  Spreading.remove_if([&](const SCEVUnknown *Leaf) {
    return Fatal.All.contains(Leaf->getValue()) ||
           isGuaranteedNotToBePoison(Leaf->getValue(), nullptr, Entry,
                                     &View.DT);
  });
  return Spreading.takeVector();
}
