//===- KnownValues.cpp - Instructions that compute a SCEV -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "KnownValues.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using sandboxir::detail::KnownValues;

/// How many uses are followed from one leaf.
static constexpr unsigned MaxUsesFollowed = 48;

KnownValues::KnownValues(ScalarEvolution &SE, const DominatorTree &DT,
                         const SCEV *Root)
    : SE(SE), DT(DT) {
  if (isa<SCEVUnknown>(Root))
    return;
  SCEVExprContains(Root, [&](const SCEV *S) {
    if (const auto *Leaf = dyn_cast<SCEVUnknown>(S)) {
      if (Leaf->getValue() && !isa<llvm::Constant>(Leaf->getValue()))
        addUsers(Leaf->getValue());
    } else if (const auto *Rec = dyn_cast<SCEVAddRecExpr>(S)) {
      for (llvm::PHINode &PHI : Rec->getLoop()->getHeader()->phis())
        if (add(&PHI))
          addUsers(&PHI);
    }
    return false;
  });
}

bool KnownValues::add(llvm::Instruction *I) {
  if (!I->getParent() || !SE.isSCEVable(I->getType()) || !Seen.insert(I).second)
    return false;
  const SCEV *S = SE.getExistingSCEV(I);
  if (S && !isa<SCEVUnknown>(S))
    Values[S].push_back(I);
  // An operand of a value with a cached SCEV may have none, so look past it.
  return S ? !isa<SCEVUnknown>(S) : I->isBinaryOp() || I->isCast();
}

void KnownValues::addUsers(llvm::Value *Leaf) {
  SmallVector<llvm::Value *, 16> Queue = {Leaf};
  unsigned Followed = 0;
  for (size_t Next = 0; Next < Queue.size(); ++Next) {
    for (llvm::User *U : Queue[Next]->users()) {
      if (++Followed > MaxUsesFollowed)
        return;
      if (add(cast<llvm::Instruction>(U)))
        Queue.push_back(U);
    }
  }
}

Instruction *
KnownValues::find(const SCEV *S, const llvm::Instruction *Where,
                  SmallVectorImpl<llvm::Instruction *> &DropFlagsOf) const {
  auto Found = Values.find(S);
  if (Found == Values.end())
    return nullptr;
  for (llvm::Instruction *I : Found->second) {
    if (!DT.dominates(I, Where))
      continue;
    // Metadata and attributes are not dropped: such a value is not reused.
    auto HasOnlyFlags = [](const llvm::Instruction *Part) {
      return !Part->hasPoisonGeneratingMetadata() &&
             !Part->hasPoisonGeneratingReturnAttributes();
    };
    if (SE.canReuseInstruction(S, I, DropFlagsOf) &&
        all_of(DropFlagsOf, HasOnlyFlags))
      return I;
    DropFlagsOf.clear();
  }
  return nullptr;
}
