//===- Edits.cpp - What a transaction touched -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Edits.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

Edits::Edits(Tracker &Changes, Checkpoint Since) {
  auto AddBlock = [&](const Value *V) {
    if (const auto *I = dyn_cast_or_null<Instruction>(V))
      V = I->getParent();
    if (const auto *BB = dyn_cast_or_null<BasicBlock>(V))
      Rewired.insert(BB);
  };
  Changes.forEachChange(Since, [&](const Change &C) {
    if (const auto *BB = dyn_cast<BasicBlock>(C.Subject)) {
      if (C.What != Change::Update &&
          !(C.What == Change::Move && C.From && C.To)) {
        Moved.insert(BB);
        Rewired.insert(BB);
        ChangesEdges = true;
      }
      return;
    }
    const auto *I = dyn_cast<Instruction>(C.Subject);
    if (!I)
      return;
    Edited.insert(I);
    if (C.What == Change::SetOperand) {
      for (const Value *V : {C.From, C.To})
        if (const auto *Def = dyn_cast_or_null<Instruction>(V)) {
          Reused.insert(Def);
        } else if (isa_and_nonnull<BasicBlock>(V) ||
                   (isa_and_nonnull<ConstantInt>(V) && isa<BranchInst>(I))) {
          AddBlock(V);
          AddBlock(I);
          ChangesEdges = true;
        }
      return;
    }
    if (C.What == Change::Update)
      return;
    ChangesEdges |= I->isTerminator();
    IsArithmetic &= isa<BinaryOperator, CastInst, CmpInst, SelectInst>(I) &&
                    !I->getType()->isVectorTy();
    int Sign = C.What == Change::Create ? 1 : C.What == Change::Erase ? -1 : 0;
    Growth += Sign;
    if (isa<LoadInst, StoreInst, CallBase>(I))
      MemoryGrowth += Sign;
  });
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
