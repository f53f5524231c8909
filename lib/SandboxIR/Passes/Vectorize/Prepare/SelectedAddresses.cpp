//===- SelectedAddresses.cpp - An access for each side of a select --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// LLVM merges the accesses in two arms of a branch into one, at an address that
// only a gather or a scatter can reach. This parts them again, so that the loop
// vectorizer can mask two consecutive accesses.
//
//   %base = select %c, %a, %b        br %c, %then, %else
//   %p = gep %base, %i          =>   then:  %x.a = load (gep %a, %i)
//   %x = load %p                     else:  %x.b = load (gep %b, %i)
//                                    %x = phi %x.a, %x.b
//
//===----------------------------------------------------------------------===//

#include "Prepare.h"
#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// The instructions from a select to the address of \p Access, each an operand
/// of the next, or none if no select chooses its array.
static SmallVector<Instruction *, 4> findChain(Instruction &Access,
                                               const Loop &L) {
  auto *Load = dyn_cast<LoadInst>(&Access);
  auto *Store = dyn_cast<StoreInst>(&Access);
  if (!(Load && Load->isSimple()) && !(Store && Store->isSimple()))
    return {};
  auto Chooses = [&](Value *V) {
    auto *Select = dyn_cast<SelectInst>(V);
    return Select && !L.isLoopInvariant(Select->getCondition()) &&
           (Select->getType()->isPointerTy() ||
            (L.isLoopInvariant(Select->getTrueValue()) &&
             L.isLoopInvariant(Select->getFalseValue())));
  };
  constexpr unsigned MaxLength = 4;
  SmallVector<Instruction *, 4> Chain;
  Value *Address = getLoadStorePointerOperand(&Access);
  while (!Chooses(Address)) {
    auto *Step = dyn_cast<GetElementPtrInst>(Address);
    if (!Step || !L.contains(Step) || Chain.size() == MaxLength)
      return {};
    Chain.insert(Chain.begin(), Step);
    const auto *Index = find_if(Step->indices(), Chooses);
    Address = Index == Step->idx_end() ? Step->getPointerOperand() : *Index;
  }
  Chain.insert(Chain.begin(), cast<Instruction>(Address));
  return Chain;
}

bool hasSelectedAddress(const Loop &L) {
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (!findChain(I, L).empty())
        return true;
  return false;
}

static void split(Instruction &Access, SmallVector<Instruction *, 4> Chain,
                  LoopInfo &Loops, DomTreeUpdater &Updater) {
  auto *Select = cast<SelectInst>(Chain.front());
  Chain.push_back(&Access);
  // A select may take an undefined condition, but a branch may not.
  IRBuilder<> B(&Access);
  Value *Condition = B.CreateFreeze(Select->getCondition());
  Instruction *Then = nullptr, *Else = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, Access.getIterator(), &Then, &Else,
                                Select->getMetadata(LLVMContext::MD_prof),
                                &Updater, &Loops);
  auto CopyChain = [&](Instruction *End, Value *New) {
    for (auto [Old, Next] : zip(Chain, drop_begin(Chain))) {
      Instruction *Copy = Next->clone();
      Copy->replaceUsesOfWith(Old, New);
      Copy->insertInto(End->getParent(), End->getIterator());
      New = Copy;
    }
    return New;
  };
  Value *IfTrue = CopyChain(Then, Select->getTrueValue());
  Value *IfFalse = CopyChain(Else, Select->getFalseValue());
  if (isa<LoadInst>(Access)) {
    B.SetInsertPoint(&Access);
    PHINode *Loaded = B.CreatePHI(Access.getType(), 2);
    Loaded->addIncoming(IfTrue, Then->getParent());
    Loaded->addIncoming(IfFalse, Else->getParent());
    Access.replaceAllUsesWith(Loaded);
  }
  Access.eraseFromParent();
}

void splitSelectedAddresses(Loop &L, LoopInfo &Loops, DominatorTree &Tree) {
  // One side of a select may be another.
  constexpr unsigned MaxDepth = 3;
  for (unsigned Depth = 0; Depth != MaxDepth; ++Depth) {
    SmallVector<Instruction *, 4> Accesses;
    for (BasicBlock *BB : L.blocks())
      for (Instruction &I : *BB)
        if (!findChain(I, L).empty())
          Accesses.push_back(&I);
    DomTreeUpdater Updater(Tree, DomTreeUpdater::UpdateStrategy::Lazy);
    for (Instruction *Access : Accesses)
      if (auto Chain = findChain(*Access, L); !Chain.empty())
        split(*Access, std::move(Chain), Loops, Updater);
  }
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
