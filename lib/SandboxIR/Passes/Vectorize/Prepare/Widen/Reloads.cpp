//===- Reloads.cpp - Recurrences that pass through memory -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   if (a[i] < a[best])      =>      if (a[i] < least)
//     best = i;                        least = a[i], best = i;
//
//   a[i] += a[i - 1];        =>      a[i] = total += a[i];
//
//===----------------------------------------------------------------------===//

#include "../Expander.h"
#include "Recurrences.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

namespace {

struct Reload {
  /// The position, and its update.
  PHINode *Phi;
  SelectInst *Select;
  LoadInst *Best, *Candidate;
  /// Where Best is loaded from in the first iteration.
  const SCEV *FirstAddress;
};

} // namespace

static std::optional<Reload> matchReload(const Loop &L, ScalarEvolution &SE) {
  BasicBlock *Body = L.getHeader();
  for (PHINode &Phi : Body->phis()) {
    auto *Select = dyn_cast<SelectInst>(Phi.getIncomingValueForBlock(Body));
    if (!Select || !SE.isSCEVable(Phi.getType()) ||
        !is_contained({Select->getTrueValue(), Select->getFalseValue()},
                      &Phi) ||
        any_of(*Body, std::mem_fn(&Instruction::mayHaveSideEffects)))
      continue;
    auto GetAddress = [&](LoadInst *Load, Value *Position) {
      ValueToSCEVMapTy Map = {{&Phi, SE.getSCEV(Position)}};
      return SCEVParameterRewriter::rewrite(
          SE.getSCEV(Load->getPointerOperand()), SE, Map);
    };
    Value *New = Select->getOperand(Select->getTrueValue() == &Phi ? 2 : 1);
    Value *Start = Phi.getIncomingValue(Phi.getIncomingBlock(0) == Body);
    SmallVector<LoadInst *, 2> Loads;
    for (Instruction &I : make_range(Body->begin(), Select->getIterator()))
      if (auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple())
        Loads.push_back(Load);
    constexpr unsigned MaxLoads = 8;
    if (Select->getParent() != Body || Loads.size() > MaxLoads)
      continue;
    for (LoadInst *Best : Loads) {
      const SCEV *First = GetAddress(Best, Start);
      const SCEV *Next = GetAddress(Best, New);
      bool MovesOtherwise = SCEVExprContains(
          SE.getSCEV(Best->getPointerOperand()), [&](const SCEV *S) {
            return isa<SCEVAddRecExpr, SCEVUnknown>(S) &&
                   S != SE.getSCEV(&Phi) && !SE.isLoopInvariant(S, &L);
          });
      if (First != Next && !MovesOtherwise && SE.isLoopInvariant(First, &L))
        for (LoadInst *Candidate : Loads)
          if (Candidate != Best && Candidate->getType() == Best->getType() &&
              SE.getSCEV(Candidate->getPointerOperand()) == Next)
            return Reload{&Phi, Select, Best, Candidate, First};
    }
  }
  return std::nullopt;
}

/// A load of what the iteration before stored, and that store.
static std::optional<std::pair<LoadInst *, StoreInst *>>
matchForwarding(const Loop &L, ScalarEvolution &SE) {
  StoreInst *Store = nullptr;
  for (Instruction &I : *L.getHeader())
    if (I.mayHaveSideEffects() && (Store || !(Store = dyn_cast<StoreInst>(&I))))
      return std::nullopt;
  if (!Store || !Store->isSimple())
    return std::nullopt;
  auto *Stored = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Store->getOperand(1)));
  for (Instruction &I :
       make_range(L.getHeader()->begin(), Store->getIterator())) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || !Load->isSimple() ||
        Load->getType() != getLoadStoreType(Store))
      continue;
    auto *Loaded = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Load->getOperand(0)));
    if (Loaded && Loaded->getLoop() == &L &&
        Loaded->getPostIncExpr(SE) == Stored)
      return std::pair(Load, Store);
  }
  return std::nullopt;
}

bool reloadsValue(const Loop &L, ScalarEvolution &SE) {
  return L.getNumBlocks() == 1 && pred_size(L.getHeader()) == 2 &&
         (matchReload(L, SE) || matchForwarding(L, SE));
}

/// Replaces \p Load, which reads \p FirstAddress in the first iteration, by a
/// PHI that still lacks its next value. \returns that, or null.
static PHINode *replaceByPHI(LoadInst &Load, const SCEV *FirstAddress, Loop &L,
                             ScalarEvolution &SE) {
  BasicBlock *Body = L.getHeader(), *Preheader = L.getLoopPreheader();
  Instruction *End = Preheader->getTerminator();
  SCEVExpander Expander = makeExpander(SE, *Body);
  if (!Expander.isSafeToExpandAt(FirstAddress, End))
    return nullptr;
  Instruction *First = Load.clone();
  First->setOperand(0, Expander.expandCodeFor(FirstAddress, nullptr, End));
  First->dropUnknownNonDebugMetadata();
  First->insertInto(Preheader, End->getIterator());
  SE.forgetLoop(&L);
  SE.forgetValue(&Load);
  PHINode *Phi = PHINode::Create(First->getType(), 2, "", Body->begin());
  Phi->addIncoming(First, Preheader);
  Load.replaceAllUsesWith(Phi);
  RecursivelyDeleteTriviallyDeadInstructions(&Load);
  return Phi;
}

void carryReloadedValues(Loop &L, ScalarEvolution &SE) {
  if (!reloadsValue(L, SE))
    return;
  if (auto Found = matchForwarding(L, SE)) {
    auto [Load, Store] = *Found;
    const SCEV *First =
        cast<SCEVAddRecExpr>(SE.getSCEV(Load->getOperand(0)))->getStart();
    if (PHINode *Phi = replaceByPHI(*Load, First, L, SE))
      Phi->addIncoming(Store->getValueOperand(), L.getHeader());
  }
  while (std::optional<Reload> R = matchReload(L, SE)) {
    auto *Next = SelectInst::Create(R->Select->getCondition(), R->Candidate,
                                    R->Best, "", R->Select->getIterator());
    if (R->Select->getTrueValue() == R->Phi)
      Next->swapValues();
    PHINode *Phi = replaceByPHI(*R->Best, R->FirstAddress, L, SE);
    if (!Phi)
      return;
    Phi->addIncoming(Next, L.getHeader());
  }
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
