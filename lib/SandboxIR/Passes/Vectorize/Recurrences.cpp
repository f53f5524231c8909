//===- Recurrences.cpp - Loops that look back -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Recurrences.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

bool isPixelFilter(const Loop &L, ScalarEvolution &SE) {
  // Each vector waits for the store of the last, which takes a shorter body
  // longer than it takes to run as scalars.
  constexpr unsigned MinInstructions = 24;
  if (L.getNumBlocks() != 1 ||
      L.getHeader()->sizeWithoutDebug() < MinInstructions)
    return false;
  SmallVector<const SCEV *, 8> Loads, Stores;
  for (Instruction &I : *L.getHeader())
    if (Value *Pointer = getLoadStorePointerOperand(&I))
      if (auto *Address = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(Pointer));
          Address && Address->getLoop() == &L && Address->isAffine() &&
          Address->getOperand(1)->isOne())
        (isa<LoadInst>(I) ? Loads : Stores).push_back(Address->getStart());
  return Stores.size() == 1 && any_of(Loads, [&](const SCEV *Load) {
           if (Load->getType() != Stores.front()->getType())
             return false;
           const SCEV *Distance = SE.getMinusSCEV(Stores.front(), Load);
           return !isa<SCEVCouldNotCompute, SCEVConstant>(Distance) &&
                  !SE.isKnownNonPositive(Distance);
         });
}

/// How far \p To lies beyond \p From, if it is a GEP of that by a constant.
static std::optional<APInt> getStep(const Value *From, const Value *To,
                                    const DataLayout &DL) {
  auto *GEP = dyn_cast<GEPOperator>(To);
  APInt Offset(DL.getIndexTypeSizeInBits(From->getType()), 0);
  if (GEP && GEP->getPointerOperand() == From &&
      GEP->accumulateConstantOffset(DL, Offset))
    return Offset;
  return std::nullopt;
}

//   %lead  = phi [ %start - 8, %entry ], [ %lead - 8, %latch ]
//   %trail = phi [ %start, %entry ], [ %lead, %latch ]
//   =>
//   %trail = phi [ %start, %entry ], [ %lead, %latch ]
//   %lead  = %trail - 8
void mergeTrailingPointers(Loop &L) {
  BasicBlock *Header = L.getHeader(), *Entry = nullptr, *Latch = nullptr;
  if (!L.getIncomingAndBackEdge(Entry, Latch) || Header->isEHPad())
    return;
  const DataLayout &DL = Header->getDataLayout();
  SmallVector<PHINode *, 2> Merged;
  for (PHINode &Trail : Header->phis()) {
    auto *Lead = dyn_cast<PHINode>(Trail.getIncomingValueForBlock(Latch));
    if (!Trail.getType()->isPointerTy() || !Lead || Lead->getParent() != Header)
      continue;
    std::optional<APInt> Step =
        getStep(Lead, Lead->getIncomingValueForBlock(Latch), DL);
    if (!Step || Step != getStep(Trail.getIncomingValueForBlock(Entry),
                                 Lead->getIncomingValueForBlock(Entry), DL))
      continue;
    IRBuilder<> B(Header, Header->getFirstInsertionPt());
    Lead->replaceAllUsesWith(B.CreatePtrAdd(&Trail, B.getInt(*Step)));
    Merged.push_back(Lead);
  }
  for (PHINode *Lead : Merged)
    Lead->eraseFromParent();
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
