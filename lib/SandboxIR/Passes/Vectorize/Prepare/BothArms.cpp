//===- BothArms.cpp - Accesses that the arms of a branch share ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A store that ends every arm needs no mask.
//
//   then:  store %x, %p
//   else:  store %y, %p      =>      %v = phi %x, %y
//                                    store %v, %p
//
// A PHI of addresses becomes selects, which can be split.
//
//===----------------------------------------------------------------------===//

#include "Expander.h"
#include "Prepare.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// The stores to one address with which all ways into \p Join end, if they do.
static SmallVector<StoreInst *, 2>
findCommonStores(BasicBlock &Join, const Loop &L, ScalarEvolution &SE) {
  if (&Join == L.getHeader() || pred_size(&Join) < 2)
    return {};
  SmallVector<StoreInst *, 2> Stores;
  auto GetAddress = [&](StoreInst *S) { return SE.getSCEV(S->getOperand(1)); };
  for (BasicBlock *Arm : predecessors(&Join)) {
    auto Last = find_if(reverse(*Arm), [](Instruction &I) {
      return I.mayReadFromMemory() || I.mayHaveSideEffects();
    });
    auto *Store = Last == Arm->rend() ? nullptr : dyn_cast<StoreInst>(&*Last);
    if (!Store || !Store->isSimple() || !Arm->getSingleSuccessor())
      return {};
    Stores.push_back(Store);
    if (!SE.hasComputableLoopEvolution(GetAddress(Store), &L) ||
        GetAddress(Store) != GetAddress(Stores[0]) ||
        getLoadStoreType(Store) != getLoadStoreType(Stores[0]))
      return {};
  }
  return Stores;
}

/// Whether \p Phi chooses between arrays, at addresses that can be computed
/// anywhere in \p L.
static bool choosesArray(PHINode &Phi, const Loop &L, ScalarEvolution &SE) {
  constexpr unsigned MaxArms = 4;
  return Phi.getParent() != L.getHeader() && Phi.getType()->isPointerTy() &&
         Phi.getNumIncomingValues() > 1 &&
         Phi.getNumIncomingValues() <= MaxArms &&
         all_of(Phi.incoming_values(), [&](Value *V) {
           return SE.getLoopDisposition(SE.getSCEV(V), &L) !=
                  ScalarEvolution::LoopVariant;
         });
}

bool hasSharedAccess(const Loop &L, ScalarEvolution &SE) {
  return any_of(L.blocks(), [&](BasicBlock *BB) {
    return !findCommonStores(*BB, L, SE).empty() ||
           any_of(BB->phis(),
                  [&](PHINode &Phi) { return choosesArray(Phi, L, SE); });
  });
}

static bool mergeStores(ArrayRef<StoreInst *> Stores, BasicBlock &Join,
                        ScalarEvolution &SE) {
  StoreInst *First = Stores.front();
  Instruction *At = &*Join.getFirstInsertionPt();
  const SCEV *Address = SE.getSCEV(First->getPointerOperand());
  SCEVExpander Expander = makeExpander(SE, Join);
  if (!Expander.isSafeToExpandAt(Address, At))
    return false;
  PHINode *Stored =
      PHINode::Create(getLoadStoreType(First), Stores.size(), "", Join.begin());
  StoreInst *Merged = IRBuilder<>(At).CreateAlignedStore(
      Stored, First->getPointerOperand(), First->getAlign());
  Merged->setOperand(1, Expander.expandCodeFor(Address, nullptr, Merged));
  Merged->setAAMetadata(First->getAAMetadata());
  for (StoreInst *Store : Stores) {
    Stored->addIncoming(Store->getValueOperand(), Store->getParent());
    Merged->setAlignment(std::min(Merged->getAlign(), Store->getAlign()));
    Merged->setAAMetadata(
        Merged->getAAMetadata().merge(Store->getAAMetadata()));
    Store->eraseFromParent();
  }
  return true;
}

static void replaceBySelects(PHINode &Phi, ScalarEvolution &SE) {
  Instruction *At = &*Phi.getParent()->getFirstInsertionPt();
  SCEVExpander Expander = makeExpander(SE, *Phi.getParent());
  if (!all_of(Phi.incoming_values(), [&](Value *V) {
        return Expander.isSafeToExpandAt(SE.getSCEV(V), At);
      }))
    return;
  IRBuilder<> B(At);
  Value *Chosen = nullptr;
  for (auto [V, Arm] : zip(Phi.incoming_values(), Phi.blocks())) {
    Value *Address = Expander.expandCodeFor(SE.getSCEV(V), nullptr, At);
    if (!Chosen) {
      Chosen = Address;
      continue;
    }
    PHINode *IsTaken = PHINode::Create(B.getInt1Ty(), 2, "", Phi.getIterator());
    for (BasicBlock *From : Phi.blocks())
      IsTaken->addIncoming(B.getInt1(From == Arm), From);
    Chosen = B.CreateSelect(IsTaken, Address, Chosen);
  }
  SE.forgetValue(&Phi);
  Phi.replaceAllUsesWith(Chosen);
  Phi.eraseFromParent();
}

void joinSharedAccesses(Loop &L, ScalarEvolution &SE) {
  for (bool Again = true; std::exchange(Again, false);)
    for (BasicBlock *BB : L.blocks())
      if (auto Stores = findCommonStores(*BB, L, SE); !Stores.empty())
        Again |= mergeStores(Stores, *BB, SE);
  for (BasicBlock *BB : L.blocks())
    for (PHINode *Phi : to_vector(make_pointer_range(BB->phis())))
      if (choosesArray(*Phi, L, SE))
        replaceBySelects(*Phi, SE);
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
