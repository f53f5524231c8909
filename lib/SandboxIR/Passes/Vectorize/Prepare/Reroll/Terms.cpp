//===- Terms.cpp - A loop's body without its branches ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Terms.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/PatternMatch.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

using namespace PatternMatch;

static constexpr unsigned MaxSteps = 1 << 14;

TermTable::TermTable(const Loop &L, const LoopInfo &Loops,
                     const DominatorTree &Tree, ScalarEvolution &SE)
    : L(L), Tree(Tree), SE(SE) {
  // The traversal changes nothing.
  LoopBlocksRPO Blocks(const_cast<Loop *>(&L));
  Blocks.perform(&Loops);
  for (BasicBlock *BB : Blocks) {
    Positions[BB] = Body.size() + 1;
    for (Instruction &I : *BB) {
      Body.push_back(&I);
      Positions[&I] = Body.size();
    }
  }
}

const Term *TermTable::makeLeaf(Value *V) {
  Term &T = All.emplace_back(Term{0, V->getType(), {}, V});
  if (V->getType()->isPointerTy())
    T.Shape = hash_value(SE.getPointerBase(SE.getSCEV(V)));
  return &T;
}

const Term *TermTable::make(unsigned Opcode, Type *Ty,
                            ArrayRef<const Term *> Operands, Value *Source) {
  if (is_contained(Operands, nullptr))
    return nullptr;
  Term &T = All.emplace_back(
      Term{Opcode, Ty, SmallVector<const Term *, 3>(Operands), Source});
  size_t Sum = 0;
  for (const Term *Operand : Operands) {
    Sum += Operand->Shape;
    T.LastAccess = std::max(T.LastAccess, Operand->LastAccess);
  }
  T.Shape = hash_combine(Opcode, Sum);
  if (isa_and_nonnull<LoadInst, StoreInst>(Source))
    T.LastAccess = getPosition(Source);
  return &T;
}

const Term *TermTable::makeSelect(const Term *If, const Term *Then,
                                  const Term *Else) {
  if (!If || !Then || !Else)
    return nullptr;
  auto Is = [](const Term *T, auto Pattern) {
    return T->isConstant() && match(T->Source, Pattern);
  };
  if (Then == Else || Is(If, m_One()))
    return Then;
  if (Then->Ty == If->Ty && Is(Then, m_One()) && Is(Else, m_Zero()))
    return If;
  // `c ? sum + x : sum` is `sum + (c ? x : 0)`.
  for (auto [New, Old] : {std::pair(Then, Else), std::pair(Else, Then)})
    if (is_contained({Instruction::Add, Instruction::Xor}, New->Opcode) &&
        is_contained(New->Operands, Old)) {
      const Term *Added = New->Operands[New->Operands[0] == Old];
      const Term *Zero = get(Constant::getNullValue(New->Ty));
      return make(New->Opcode, New->Ty,
                  {Old, New == Then ? makeSelect(If, Added, Zero)
                                    : makeSelect(If, Zero, Added)});
    }
  return make(Instruction::Select, Then->Ty, {If, Then, Else});
}

/// What results if control leaves \p From: what \p Arrive says if it gets to
/// \p To, and else \p Otherwise. If that is null, it does not matter.
std::optional<const Term *> TermTable::follow(BasicBlock *From, BasicBlock *To,
                                              Arrival Arrive,
                                              Value *Otherwise) {
  auto Take = [&](BasicBlock *Next) -> std::optional<const Term *> {
    if (++NumSteps > MaxSteps)
      return nullptr;
    if (Next == To)
      return get(Arrive(From));
    if (getPosition(Next) < getPosition(To))
      return follow(Next, To, Arrive, Otherwise);
    return Otherwise ? std::optional(get(Otherwise)) : std::nullopt;
  };
  Instruction *End = From->getTerminator();
  auto *Switch = dyn_cast<SwitchInst>(End);
  std::optional<const Term *> Result =
      Take(End->getSuccessor(Switch ? 0 : End->getNumSuccessors() - 1));
  auto Add = [&](const Term *If, BasicBlock *Next) {
    if (std::optional<const Term *> Then = Take(Next))
      Result = Result ? makeSelect(If, *Then, *Result) : *Then;
  };
  if (Switch)
    for (auto Case : Switch->cases())
      Add(make(Instruction::ICmp, Type::getInt1Ty(End->getContext()),
               {get(Switch->getCondition()), get(Case.getCaseValue())}),
          Case.getCaseSuccessor());
  else if (End->getNumSuccessors() == 2)
    Add(get(cast<BranchInst>(End)->getCondition()), End->getSuccessor(0));
  return Result;
}

const Term *TermTable::getCondition(BasicBlock *BB) {
  Value *Yes = ConstantInt::getTrue(BB->getContext());
  Value *No = ConstantInt::getFalse(BB->getContext());
  if (Tree.dominates(BB, L.getLoopLatch()))
    return get(Yes);
  if (!Known.contains(BB)) {
    BasicBlock *Above = Tree.getNode(BB)->getIDom()->getBlock();
    const Term *Condition = makeSelect(
        getCondition(Above),
        *follow(Above, BB, [&](BasicBlock *) { return Yes; }, No), get(No));
    Known[BB] = Condition;
  }
  return Known[BB];
}

const Term *TermTable::makeOperation(Instruction &I) {
  Type *Ty = I.getType();
  BasicBlock *BB = I.getParent();
  if (auto *Phi = dyn_cast<PHINode>(&I))
    return *follow(
        Tree.getNode(BB)->getIDom()->getBlock(), BB,
        [&](BasicBlock *From) { return Phi->getIncomingValueForBlock(From); },
        nullptr);
  if (Value *Address = getLoadStorePointerOperand(&I)) {
    SmallVector<const Term *, 3> Operands = {getCondition(BB), nullptr};
    Operands[1] = get(Address);
    // All copies are to have an offset, even one of zero.
    if (Operands[1] && !Operands[1]->isLeaf()) {
      const DataLayout &DL = I.getDataLayout();
      APInt Offset(DL.getIndexTypeSizeInBits(Address->getType()), 0);
      Value *Base =
          Address->stripAndAccumulateConstantOffsets(DL, Offset, true);
      Operands[1] =
          make(Instruction::GetElementPtr, Base->getType(),
               {get(Base), get(ConstantInt::get(I.getContext(), Offset))});
      if (Base->getType() != Address->getType())
        return nullptr;
    }
    if (isa<StoreInst>(I))
      Operands.push_back(get(I.getOperand(0)));
    return make(I.getOpcode(), getLoadStoreType(&I), Operands, &I);
  }
  if (!isSafeToSpeculativelyExecute(&I) || I.mayReadFromMemory())
    return nullptr;

  SmallVector<const Term *, 3> Operands;
  for (Value *V : I.operand_values())
    Operands.push_back(get(V));
  const APInt *Amount = nullptr;
  if (isa<SelectInst>(I))
    return makeSelect(Operands[0], Operands[1], Operands[2]);
  if (match(&I, m_DisjointOr(m_Value(), m_Value())))
    return make(Instruction::Add, Ty, Operands);
  if (match(&I, m_Shl(m_Value(), m_APInt(Amount))))
    return make(
        Instruction::Mul, Ty,
        {Operands[0], get(ConstantInt::get(
                          Ty, APInt(Amount->getBitWidth(), 1).shl(*Amount)))});
  return make(I.getOpcode(), Ty, Operands, &I);
}

const Term *TermTable::get(Value *V) {
  if (auto It = Known.find(V); It != Known.end())
    return It->second;
  bool IsLeaf =
      L.isLoopInvariant(V) ||
      (isa<PHINode>(V) && cast<PHINode>(V)->getParent() == L.getHeader()) ||
      (SE.isSCEVable(V->getType()) &&
       SE.hasComputableLoopEvolution(SE.getSCEV(V), &L));
  const Term *T = IsLeaf ? makeLeaf(V) : makeOperation(*cast<Instruction>(V));
  return Known[V] = T;
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
