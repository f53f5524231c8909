//===- Registers.cpp - The invariants that formulae keep in registers -----===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Registers.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

RegisterTable::RegisterTable(const LoopView &View, const Inductions &Values)
    : View(View) {
  auto Varies = [&](Value *V) { return Values.contains(V); };
  for (BasicBlock *BB : View.Blocks)
    for (Instruction &I : *BB)
      if (!Varies(&I) && !isa<PHINode>(I) &&
          !(isa<ICmpInst>(I) && any_of(I.operands(), Varies)))
        for (Value *Op : I.operands())
          if (Op->getType()->isIntOrPtrTy() && View.L.isLoopInvariant(Op))
            AlreadyLive.insert(Op);
}

static unsigned countOperations(const SCEV *Atom) {
  if (const auto *Leaf = dyn_cast<SCEVUnknown>(Atom))
    return isa<Constant>(Leaf->getValue());
  // Assume that the cast of a value already exists.
  if (isa<SCEVCastExpr>(Atom) && Atom->getExpressionSize() == 2)
    return 0;
  return Atom->getExpressionSize() / 2 + isa<SCEVMinMaxExpr>(Atom);
}

unsigned RegisterTable::countInstructions(const Linear &Sum) const {
  if (Sum.isConstant())
    return 1;
  unsigned Count = Sum.terms().size() - 1 + (Sum.getConstant() != 0);
  bool HasBase =
      any_of(Sum.terms(), [](const Linear::Term &T) { return T.Factor == 1; });
  for (auto [Atom, Factor] : Sum.terms()) {
    Count += countOperations(Atom);
    if (!HasBase || !View.Machine.canAddScaled(Factor))
      Count += HasBase && Factor == -1 ? View.Machine.isTwoAddress()
                                       : View.Machine.getMultiplyCost(Factor);
  }
  return Count;
}

unsigned RegisterTable::intern(const Linear &Sum, const SCEV *Pointer) {
  SmallVectorImpl<unsigned> &Bucket = ByHash[Sum.hash()];
  for (unsigned Number : Bucket)
    if (All[Number].Pointer == Pointer && All[Number].Sum == Sum)
      return Number;

  const Value *V = Sum.getAsValue();
  const auto *Slot = dyn_cast_or_null<AllocaInst>(V);
  bool IsFree = AlreadyLive.contains(V) || (Slot && Slot->isStaticAlloca());
  Bucket.push_back(All.size());
  All.push_back(
      {Sum, Pointer, countInstructions(Sum) * View.Weight.getEntry(), IsFree});
  return Bucket.back();
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
