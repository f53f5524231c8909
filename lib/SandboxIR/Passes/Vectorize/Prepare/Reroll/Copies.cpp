//===- Copies.cpp - Finding the copies in an unrolled body ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Copies.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

static constexpr unsigned MaxCopies = 64, MaxNodes = 128;

bool Copies::matchLeaves(Node &N) {
  if (all_equal(N.Terms))
    return true;
  if (SE.isSCEVable(N.getModel().Ty)) {
    SmallVector<const SCEV *, 16> Steps;
    for (auto [Before, After] : zip(N.Terms, drop_begin(N.Terms)))
      Steps.push_back(SE.getMinusSCEV(SE.getSCEV(After->Source),
                                      SE.getSCEV(Before->Source)));
    if (all_equal(Steps) && isa<SCEVConstant>(Steps.front())) {
      N.Step = cast<SCEVConstant>(Steps.front())->getValue();
      return true;
    }
  }
  Type *Ty = N.getModel().Ty;
  return (Ty->isIntegerTy() || Ty->isFloatingPointTy()) &&
         all_of(N.Terms,
                [&](const Term *T) { return L.isLoopInvariant(T->Source); });
}

static bool isSameOperation(const Term &A, const Term &B) {
  if (A.Opcode != B.Opcode || A.Operands.size() != B.Operands.size())
    return false;
  if (Instruction::isBinaryOp(A.Opcode) || A.Opcode == Instruction::Select)
    return true;
  if (!A.Source || !B.Source)
    return A.Source == B.Source;
  return cast<Instruction>(A.Source)->isSameOperationAs(
      cast<Instruction>(B.Source), Instruction::CompareIgnoringAlignment);
}

/// Whether operand \p Index of \p Model must be the same constant in each copy.
static bool mustBeConstant(const Term &Model, unsigned Index) {
  if (auto *Call = dyn_cast_or_null<CallBase>(Model.Source))
    return Index >= Call->arg_size() ||
           Call->paramHasAttr(Index, Attribute::ImmArg);
  // A field's number is one, and a divisor was found to be safe.
  return (isa_and_nonnull<GetElementPtrInst>(Model.Source) ||
          Instruction::isIntDivRem(Model.Opcode)) &&
         Model.Operands[Index]->isConstant();
}

bool Copies::matchOperands(Node &N) {
  const Term &Model = N.getModel();
  // One copy may have lost an operation, as `x + 0` does. But `x * 1.0` is no
  // plain copy: it changes a signaling NaN, and may flush a denormal.
  Constant *Identity =
      Instruction::isBinaryOp(Model.Opcode) && Model.Ty->isIntOrIntVectorTy() &&
              Model.Operands[1]->isConstant()
          ? ConstantExpr::getBinOpIdentity(Model.Opcode, Model.Ty, true)
          : nullptr;
  SmallVector<Bundle, 3> Operands(Model.Operands.size());
  for (const Term *&T : N.Terms) {
    if (Identity &&
        (T->Opcode != Model.Opcode || !T->Operands[1]->isConstant()))
      T = Lifted.make(Model.Opcode, Model.Ty, {T, Lifted.get(Identity)});
    if (!isSameOperation(*T, Model))
      return false;
    auto Own = T->Operands;
    auto Fits = [&](unsigned From, unsigned To) {
      return Own[From]->Shape == Model.Operands[To]->Shape;
    };
    auto *Call = dyn_cast_or_null<IntrinsicInst>(T->Source);
    if ((Call ? Call->isCommutative()
              : Instruction::isCommutative(T->Opcode)) &&
        Fits(0, 1) + Fits(1, 0) > Fits(0, 0) + Fits(1, 1))
      std::swap(Own[0], Own[1]);
    for (auto [All, Operand] : zip(Operands, Own))
      All.push_back(Operand);
  }
  for (auto [Index, All] : enumerate(Operands)) {
    if (mustBeConstant(Model, Index) && !all_equal(All))
      return false;
    if (!N.Operands.emplace_back(match(All)))
      return false;
  }
  return true;
}

const Node *Copies::match(Bundle Terms) {
  if (auto It = Matched.find(Terms); It != Matched.end())
    return It->second;
  if (is_contained(Terms, nullptr) || Matched.size() == MaxNodes ||
      any_of(Terms, [&](const Term *T) { return T->Ty != Terms[0]->Ty; }))
    return nullptr;
  const Node *&Result = Matched[Terms];
  Node N{std::move(Terms)};
  if (N.getModel().isLeaf()
          ? !all_of(N.Terms, std::mem_fn(&Term::isLeaf)) || !matchLeaves(N)
          : !matchOperands(N))
    return nullptr;
  Result = &Nodes.emplace_back(std::move(N));
  if (is_contained({Instruction::Load, Instruction::Store},
                   Result->getModel().Opcode))
    Accesses.push_back(Result);
  return Result;
}

void Copies::reset(unsigned NewCount) {
  Count = NewCount;
  Nodes.clear();
  Accesses.clear();
  Matched.clear();
}

bool Copies::findStores() {
  constexpr unsigned MaxStoresInCopy = 4;
  SmallVector<Instruction *, 16> Stores(
      make_filter_range(Lifted.getBody(), IsaPred<StoreInst>));
  for (unsigned Each = 1; Each <= MaxStoresInCopy; ++Each) {
    reset(Stores.size() / Each);
    if (Stores.size() % Each || Count < MinCopies || Count > MaxCopies)
      continue;
    if (all_of(seq(Each), [&](unsigned First) {
          Bundle Roots;
          for (unsigned At = First; At < Stores.size(); At += Each)
            Roots.push_back(Lifted.get(Stores[At]));
          return match(std::move(Roots));
        }))
      return true;
  }
  return false;
}

bool Copies::findSum(Instruction &Root) {
  if (!Root.getType()->isIntegerTy() ||
      !Tree.dominates(Root.getParent(), L.getLoopLatch()))
    return false;
  const Term *Whole = Lifted.get(&Root);
  if (!Whole ||
      !is_contained({Instruction::Add, Instruction::Or, Instruction::Xor},
                    Whole->Opcode))
    return false;
  Bundle Summands, Work = {Whole};
  OtherSummands.clear();
  while (!Work.empty()) {
    if (Summands.size() + OtherSummands.size() > MaxCopies + 1)
      return false;
    const Term *T = Work.pop_back_val();
    if (T->Opcode == Whole->Opcode)
      append_range(Work, T->Operands);
    else if (T->isLeaf())
      OtherSummands.push_back(T);
    else
      Summands.push_back(T);
  }
  auto IsEarlier = [](const Term *A, const Term *B) {
    return A->LastAccess < B->LastAccess;
  };
  sort(Summands, IsEarlier);
  if (std::adjacent_find(Summands.begin(), Summands.end(),
                         std::not_fn(IsEarlier)) != Summands.end())
    return false;
  reset(Summands.size());
  Summand = Count < MinCopies ? nullptr : match(std::move(Summands));
  Sum = Summand ? &Root : nullptr;
  SumOpcode = Whole->Opcode;
  return Sum;
}

/// The branches go, so what stays must not need them.
bool Copies::findKept() {
  Kept.insert(L.getLoopLatch()->getTerminator());
  for (Instruction *I : Lifted.getBody())
    if (I != Sum &&
        ((isa<PHINode>(I) && I->getParent() == L.getHeader()) ||
         (Sum && isa<StoreInst>(I)) || any_of(I->users(), [&](User *U) {
           return !L.contains(cast<Instruction>(U));
         })))
      Kept.insert(I);
  for (size_t N = 0; N != Kept.size(); ++N) {
    BasicBlock *BB = Kept[N]->getParent();
    if (!Tree.dominates(BB, L.getLoopLatch()) ||
        (isa<PHINode>(Kept[N]) && BB != L.getHeader()))
      return false;
    for (Value *V : Kept[N]->operand_values())
      if (V != Sum && isa<Instruction>(V) && !L.isLoopInvariant(V))
        Kept.insert(cast<Instruction>(V));
  }
  return true;
}

/// Whether the accesses that change their order are independent.
bool Copies::keepsOrder() {
  // One access may serve several nodes. Those keep their order.
  for (auto It = Accesses.begin(); It != Accesses.end(); ++It)
    std::rotate(std::upper_bound(Accesses.begin(), It, *It,
                                 [](const Node *A, const Node *B) {
                                   return A->getModel().LastAccess <
                                          B->getModel().LastAccess;
                                 }),
                It, It + 1);
  SmallVector<Instruction *, 64> Order;
  for (unsigned Copy = 0; Copy != Count; ++Copy)
    for (const Node *N : Accesses)
      Order.push_back(cast<Instruction>(N->Terms[Copy]->Source));
  for (Instruction *I : Lifted.getBody())
    if (Kept.contains(I) && I->mayReadOrWriteMemory())
      Order.push_back(I);
  for (auto [N, Later] : enumerate(Order))
    for (Instruction *Earlier : ArrayRef(Order).take_front(N))
      if ((isa<StoreInst>(Earlier) || isa<StoreInst>(Later)) &&
          Lifted.getPosition(Earlier) > Lifted.getPosition(Later) &&
          !AA.isNoAlias(MemoryLocation::get(Earlier),
                        MemoryLocation::get(Later)))
        return false;
  return true;
}

bool Copies::find() {
  ArrayRef<Instruction *> Body = Lifted.getBody();
  BasicBlock *Latch = L.getLoopLatch();
  for (Instruction *I : Body) {
    if (isa<LoadInst, StoreInst>(I)
            ? I->isAtomic() || I->isVolatile()
            : I->mayHaveSideEffects() || I->mayReadFromMemory())
      return false;
    if (!I->isTerminator() || I->getParent() == Latch)
      continue;
    // Nothing but the latch may lead backwards, or out of the loop.
    if (!isa<BranchInst, SwitchInst>(I) ||
        any_of(successors(I), [&](BasicBlock *To) {
          return Lifted.getPosition(To) < Lifted.getPosition(I) ||
                 To->hasAddressTaken();
        }))
      return false;
  }
  auto IsResult = [&](Instruction *I) {
    return any_of(I->users(), [&](User *U) {
      BasicBlock *BB = cast<Instruction>(U)->getParent();
      return isa<StoreInst>(U) || !L.contains(BB) ||
             (isa<PHINode>(U) && BB == L.getHeader());
    });
  };
  // An SLP vectorizer has no trouble with a sum in one block.
  bool IsFound = findStores() || (L.getNumBlocks() > 1 &&
                                  any_of(reverse(Body), [&](Instruction *I) {
                                    return IsResult(I) && findSum(*I);
                                  }));
  return IsFound && findKept() && keepsOrder();
}

bool Copies::isSeamless() const {
  const SCEV *Trips = SE.getBackedgeTakenCount(&L);
  if (Sum || isa<SCEVCouldNotCompute>(Trips) ||
      SE.getTypeSizeInBits(Trips->getType()) > 64 ||
      any_of(Kept, [&](Instruction *I) {
        return any_of(I->users(), [&](User *U) {
          return !L.contains(cast<Instruction>(U));
        });
      }))
    return false;
  return all_of(Nodes, [&](const Node &N) {
    if (!N.getModel().isLeaf())
      return true;
    Value *First = N.Terms.front()->Source;
    if (!N.Step)
      return !N.needsTable() && L.isLoopInvariant(First);
    auto *Moving = dyn_cast<SCEVAddRecExpr>(SE.getSCEV(First));
    return Moving && Moving->getLoop() == &L &&
           Moving->getStepRecurrence(SE) ==
               SE.getConstant(N.Step->getValue() * Count);
  });
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
