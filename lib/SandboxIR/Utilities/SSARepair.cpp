//===- SSARepair.cpp - Give a variable its PHIs ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Choosing where PHIs go is left to LLVM's generic SSAUpdaterImpl, which
// touches the IR only through the traits below, and so only through the
// sandbox.
//
// repairSSA() of %x and its copy %x.c:
//
//   a:    %x = ...               a:    %x = ...
//   b:    %x.c = ...       =>    b:    %x.c = ...
//   join: ret i32 %x             join: %x1 = phi i32 [%x, %a], [%x.c, %b]
//                                      ret i32 %x1
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Utilities/SSARepair.h"
#include "DebugUses.h"
#include "sandboxir/CFG.h"
#include "sandboxir/Instructions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/Transforms/Utils/SSAUpdaterImpl.h"

namespace llvm::sandboxir {
inline namespace v1 {

// NOLINTBEGIN(readability-identifier-naming): LLVM's template fixes the names.
struct detail::SSARepairTraits {
  using BlkT = BasicBlock;
  using ValT = Value *;
  using PhiT = PHINode;

  using BlkSucc_iterator = decltype(successors(std::declval<BlkT *>()).begin());
  static auto BlkSucc_begin(BlkT *BB) { return successors(BB).begin(); }
  static auto BlkSucc_end(BlkT *BB) { return successors(BB).end(); }

  struct PHI_iterator {
    void operator++() { ++Index; }
    bool operator!=(PHI_iterator Other) const { return Index != Other.Index; }
    ValT getIncomingValue() const { return Phi->getIncomingValue(Index); }
    BlkT *getIncomingBlock() const { return Phi->getIncomingBlock(Index); }

    PhiT *Phi;
    unsigned Index;
  };
  static PHI_iterator PHI_begin(PhiT *Phi) { return {Phi, 0}; }
  static PHI_iterator PHI_end(PhiT *Phi) {
    return {Phi, Phi->getNumIncomingValues()};
  }

  /// A new PHI lists its blocks in the same order as the block's other PHIs.
  static void FindPredecessorBlocks(BlkT *BB, SmallVectorImpl<BlkT *> *Preds) {
    auto *Phi = BB->empty() ? nullptr : dyn_cast<PhiT>(&BB->front());
    if (Phi && BB->getLLVM()->hasNPredecessors(Phi->getNumIncomingValues()))
      append_range(*Preds, Phi->blocks());
    else
      append_range(*Preds, predecessors(BB));
  }

  static ValT GetPoisonVal(BlkT *BB, SSARepair *Repair) {
    return PoisonValue::get(Repair->Ty);
  }
  static ValT CreateEmptyPHI(BlkT *BB, unsigned NumPreds, SSARepair *Repair) {
    return Repair->createPHI(BB, NumPreds);
  }
  static void AddPHIOperand(PhiT *Phi, ValT V, BlkT *Pred) {
    Phi->addIncoming(V, Pred);
  }
  static PhiT *ValueIsPHI(ValT V, SSARepair *) { return dyn_cast<PhiT>(V); }
  static PhiT *ValueIsNewPHI(ValT V, SSARepair *) {
    auto *Phi = dyn_cast<PhiT>(V);
    return Phi && Phi->getNumIncomingValues() == 0 ? Phi : nullptr;
  }
  static ValT GetPHIValue(PhiT *Phi) { return Phi; }
};
// NOLINTEND(readability-identifier-naming)

} // namespace v1
} // namespace llvm::sandboxir

template <>
class llvm::SSAUpdaterTraits<sandboxir::SSARepair>
    : public sandboxir::detail::SSARepairTraits {};

namespace llvm::sandboxir {
inline namespace v1 {

SSARepair::SSARepair(Type *Ty, const Twine &Name) : Ty(Ty), Name(Name.str()) {
  if (!Ty)
    reportMisuse("SSARepair: the type is null");
}

void SSARepair::addDefinition(BasicBlock *BB, Value *V) {
  detail::unwrap(Ty->getContext(), BB);
  if (detail::unwrap(Ty->getContext(), V)->getType() != Ty->getLLVM())
    reportMisuse("a definition given to SSARepair has another type than the "
                 "variable");
  if (Queried)
    reportMisuse("SSARepair needs all definitions before its first query");
  Definitions[BB] = ValueAtEnd[BB] = V;
}

PHINode *SSARepair::createPHI(BasicBlock *BB, unsigned NumPreds) {
  if (Ty->getLLVM()->isTokenTy())
    reportMisuse("SSARepair: two tokens meet, and no PHI can join them");
  return InsertedPHIs.emplace_back(
      PHINode::create(Ty, NumPreds, BB->begin(), BB->getContext(), Name));
}

Value *SSARepair::getValueAtEnd(BasicBlock *BB) {
  detail::unwrap(Ty->getContext(), BB);
  Queried = true;
  if (Value *Known = ValueAtEnd.lookup(BB))
    return Known;
  return SSAUpdaterImpl<SSARepair>(this, &ValueAtEnd, nullptr).GetValue(BB);
}

Value *SSARepair::getValueAtStart(BasicBlock *BB) {
  if (!Definitions.count(BB))
    return getValueAtEnd(BB);

  SmallVector<BasicBlock *, 8> Preds;
  detail::SSARepairTraits::FindPredecessorBlocks(BB, &Preds);
  if (Preds.empty())
    return detail::SSARepairTraits::GetPoisonVal(BB, this);
  SmallVector<Value *, 8> Incoming;
  for (BasicBlock *Pred : Preds)
    Incoming.push_back(getValueAtEnd(Pred));
  if (all_equal(Incoming))
    return Incoming.front();

  for (PHINode &Phi : BB->phis())
    if (Phi.getNumIncomingValues() == Preds.size() &&
        all_of(seq<unsigned>(0, Preds.size()), [&](unsigned I) {
          return Phi.getIncomingValue(I) ==
                 ValueAtEnd.lookup(Phi.getIncomingBlock(I));
        }))
      return &Phi;
  PHINode *Phi = createPHI(BB, Preds.size());
  for (auto [V, Pred] : zip_equal(Incoming, Preds))
    Phi->addIncoming(V, Pred);
  return Phi;
}

Value *SSARepair::getDefinitionBefore(Instruction *I) const {
  auto *Def = dyn_cast_or_null<Instruction>(Definitions.lookup(I->getParent()));
  return Def && Def->getParent() == I->getParent() && Def->comesBefore(I)
             ? Def
             : nullptr;
}

void SSARepair::rewriteUse(Use U) {
  auto *User = dyn_cast<Instruction>(U.getUser());
  if (!User || !User->getParent())
    reportMisuse("SSARepair can only rewrite a use by an instruction that is "
                 "in a block");
  Value *V;
  if (auto *Phi = dyn_cast<PHINode>(User))
    V = getValueAtEnd(Phi->getIncomingBlock(U.getOperandNo()));
  else if (!(V = getDefinitionBefore(User)))
    V = getValueAtStart(User->getParent());
  if (V != U.get())
    U.set(V);
}

/// The one known value that reaches the start of \p BB on all paths, or null.
Value *SSARepair::findValueWithoutPHIs(BasicBlock *BB) const {
  if (!Definitions.count(BB))
    if (Value *Known = ValueAtEnd.lookup(BB))
      return Known;

  // Beyond this many blocks a variable's location is not worth the time.
  constexpr size_t MaxBlocks = 256;
  Value *Found = nullptr;
  SmallSetVector<BasicBlock *, 8> Unknown;
  Unknown.insert(BB);
  for (size_t I = 0; I < Unknown.size(); ++I) {
    if (I == MaxBlocks || Unknown[I]->isEntryBlock())
      return nullptr;
    for (BasicBlock *Pred : predecessors(Unknown[I])) {
      Value *V = ValueAtEnd.lookup(Pred);
      if (!V)
        Unknown.insert(Pred);
      else if (Found && Found != V)
        return nullptr;
      else
        Found = V;
    }
  }
  return Found;
}

void SSARepair::rewriteDebugUses(Instruction *Old) {
  detail::unwrap(Ty->getContext(), Old);
  redirectDebugUses(Old, [&](Instruction *Pos) -> Value * {
    if (Pos->getParent() == Old->getParent())
      return Old;
    if (Value *Def = getDefinitionBefore(Pos))
      return Def;
    return findValueWithoutPHIs(Pos->getParent());
  });
}

void repairSSA(Instruction *Original, ArrayRef<Instruction *> Copies) {
  Context &Ctx = detail::getContextOf(Original);
  SSARepair Repair(Original->getType(), Original->getName());
  SmallPtrSet<BasicBlock *, 4> Blocks;
  auto Define = [&](Instruction *I) {
    if (!detail::unwrap(Ctx, I)->getParent() ||
        !Blocks.insert(I->getParent()).second)
      reportMisuse("repairSSA needs each definition in a block of its own");
    Repair.addDefinition(I->getParent(), I);
  };
  Define(Original);
  for_each(Copies, Define);

  // Copy the use list, since the new PHIs add uses that need no rewriting.
  SmallVector<Use> Uses(Original->uses());
  for (Use U : Uses)
    Repair.rewriteUse(U);
  Repair.rewriteDebugUses(Original);
}

} // namespace v1
} // namespace llvm::sandboxir
