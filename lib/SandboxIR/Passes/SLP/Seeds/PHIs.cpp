//===- PHIs.cpp - Trees that end in PHIs ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Finds several accumulators of a loop, or several values chosen by one branch.
// Users that stay scalar extract their lane.
//
//   %a = phi float [ 0.0, %entry ], [ %a.next, %loop ]
//   %b = phi float [ 1.0, %entry ], [ %b.next, %loop ]
//   =>
//   %v = phi <2 x float> [ <0.0, 1.0>, %entry ], [ <%a.next, %b.next>, %loop ]
//
//===----------------------------------------------------------------------===//

#include "../BuiltIn.h"
#include "../Similarity.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

static constexpr unsigned MaxPHIs = 128;

/// The first incoming value of \p Phi that is an operation, or null if there is
/// none or \p Phi is an induction variable.
static Value *getNonInductionInput(PHINode &Phi) {
  for (Value *In : Phi.incoming_values()) {
    auto *I = dyn_cast<Instruction>(In);
    if (!I || getDataOperands(*I).empty() || isa<CastInst>(I))
      continue;
    if (I->getOperand(0) == &Phi && isa<ConstantInt>(I->operands().end()[-1]))
      return nullptr;
    if (Phi.getBasicBlockIndex(Phi.getParent()) < 0 ||
        I->getParent() == Phi.getParent())
      return I;
  }
  return nullptr;
}

void findPHISeeds(Vectorizer &V, BasicBlock &BB) {
  // The block of a catchswitch has no room for any other instruction.
  if (BB.isEHPad())
    return;
  SmallMapVector<std::pair<Type *, uint64_t>, SmallVector<PHINode *, 8>, 4>
      Groups;
  unsigned Count = 0;
  for (PHINode &Phi : BB.phis())
    if (V.isMemoryLaneType(Phi.getType()) && Phi.getNumIncomingValues() <= 4 &&
        ++Count <= MaxPHIs)
      if (Value *Input = getNonInductionInput(Phi))
        Groups[{Phi.getType(), Similarity::getKind(Input)}].push_back(&Phi);

  // Keeping one group may erase the PHIs of another.
  SmallVector<SmallVector<WeakVH, 8>, 0> Seeds;
  for (auto &[Kind, Phis] : Groups) {
    if (V.getSearchContext().getBudget().isExhausted())
      return;
    if (Phis.size() < 2 || (Phis.size() < 4 && Kind.first->isIntegerTy() &&
                            !Kind.first->isIntegerTy(64) && !V.isThorough()))
      continue;
    Similarity Scores(V);
    sort(Phis, [&](PHINode *A, PHINode *B) {
      int64_t X = Scores.getPosition(getNonInductionInput(*A));
      int64_t Y = Scores.getPosition(getNonInductionInput(*B));
      return X != Y ? X < Y : A->comesBefore(B);
    });
    Seeds.emplace_back(Phis.begin(), Phis.end());
  }

  for (ArrayRef<WeakVH> Seed : Seeds) {
    LaneList Phis(Seed.begin(), Seed.end());
    erase_if(Phis, [&](Value *Phi) { return !isDefinedIn(Phi, &BB); });
    if (Phis.size() < 2)
      continue;
    auto *First = cast<PHINode>(Phis.front());
    unsigned Width = std::min<size_t>(V.getLanesPerRegister(First->getType()),
                                      PowerOf2Ceil(Phis.size()));
    Phis.resize(alignTo(Phis.size(), Width));
    V.tryPacking("PHIs, " + Twine(Width) + " wide", First, [&](Packing &P) {
      for (unsigned Start = 0; Start != Phis.size(); Start += Width)
        P.tryVectorize(ArrayRef(Phis).slice(Start, Width), First);
      return true;
    });
  }
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
