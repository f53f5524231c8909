//===- Rewriter.cpp - Emit one solution -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Computes the invariants in the preheader, creates the new IVs, rewrites each
// use by its formula, and erases the old IVs. LSR.cpp shows an example.
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "Poison.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

Rewriter::Rewriter(FunctionAnalyses &FA, const LoopView &View,
                   const Inductions &Values, const SearchSpace &Space,
                   const Solution &Chosen, bool KeepLCSSA)
    : Edit(FA.getContext()), View(View), Values(Values), Space(Space),
      Chosen(Chosen), Expand(FA, View.SE, {KeepLCSSA}),
      LeavesToFreeze(findLeavesToFreeze(View, Space, Chosen)) {
  assert(Chosen.size() == Space.Groups.size() && "one formula for each group");
  for (const Formula *F : Chosen) {
    for (unsigned Number : {F->Base, F->Multiplier}) {
      if (Number == None)
        continue;
      const Register &R = Space.Registers[Number];
      Registers[Number] = {R.Sum.toSCEV(View.SE, R.Pointer)};
    }
    if (F->Counter == None || NewIVs.count(F->Counter))
      continue;
    const Affine &Counter = Space.Counters[F->Counter].Counter;
    NewIV &V = NewIVs[F->Counter];
    V.Start = {Counter.Start.toSCEV(View.SE, Counter.Pointer)};
    V.Step = {Counter.Step.toSCEV(View.SE)};
    closeChain(F->Counter, V);
  }
}

/// If one more link of a chain gives the pointer of the next iteration,
/// increments from the end of the chain. The full step then needs no register.
void Rewriter::closeChain(unsigned Number, NewIV &V) const {
  const Candidate &C = Space.Counters[Number];
  if (C.Increment != View.Latch->getTerminator())
    return;
  for (auto [Index, F] : enumerate(Chosen)) {
    const UseGroup &G = Space.Groups[Index];
    if (F->Kind != Formula::Link || G.Rec.Pointer != C.Counter.Pointer ||
        G.Rec.Step != C.Counter.Step ||
        !View.runsEveryIteration(G.Uses[0].InsertPt->getParent()))
      continue;
    const Linear &Gap = Space.Registers[F->Base].Sum;
    if (G.Rec.Start + Gap == C.Counter.Start + C.Counter.Step) {
      V.ChainEnd = Index;
      V.Step = {Gap.toSCEV(View.SE)};
    }
  }
}

std::string Rewriter::describe() const {
  auto Has = [&](auto Pred) { return any_of(Chosen, Pred); };
  std::string Text = std::to_string(NewIVs.size()) +
                     (NewIVs.size() == 1 ? " variable" : " variables");
  if (Has([&](const Formula *F) {
        return F->Kind == Formula::Limit &&
               Space.Registers[F->Base].Sum.isZero();
      }))
    Text += ", counting to zero";
  if (Has([](const Formula *F) { return F->Kind == Formula::Link; }))
    Text += ", chained";
  return Text;
}

/// Freezes \p Leaf in the outermost possible preheader, so that its users can
/// be hoisted too.
bool Rewriter::freeze(const SCEVUnknown *Leaf) {
  BasicBlock *Home = View.Preheader;
  for (const Loop *Outer = View.L.getParentLoop();
       Outer && Outer->isLoopInvariant(Leaf->getValue());
       Outer = Outer->getParentLoop())
    if (BasicBlock *Preheader = Outer->getLoopPreheader())
      Home = Preheader;
  Instruction *Where = Home->getTerminator();
  Value *V = Edit.expand(Expand, Leaf, Where);
  if (V)
    Frozen[Leaf] = Edit.emitBefore(Where)->CreateFreeze(
        V, V->hasName() ? V->getName() + ".fr" : Twine());
  return V != nullptr;
}

bool Rewriter::compute(Invariant &I) {
  I.Computed = Edit.expand(Expand, I.Expression,
                           View.Preheader->getTerminator(), Frozen);
  return I.Computed != nullptr;
}

void Rewriter::createIV(unsigned Number, NewIV &V) {
  BasicBlock *Header = View.L.getHeader();
  auto B = Edit.emitAt(Header->begin());
  V.PHI = B->CreatePHI(V.Start.Computed->getType(), 2, "lsr.iv");
  B->SetInsertPoint(Space.Counters[Number].Increment);
  V.Next = cast<Instruction>(
      V.PHI->getType()->isPointerTy()
          ? B->CreatePtrAdd(V.PHI, V.Step.Computed, "lsr.iv.next")
          : B->CreateAdd(V.PHI, V.Step.Computed, "lsr.iv.next"));
  for (BasicBlock *Pred : predecessors(Header))
    V.PHI->addIncoming(Pred == View.Latch ? V.Next : V.Start.Computed, Pred);
}

Value *Rewriter::emitShared(const UseGroup &G, const Formula &F, Value *Counter,
                            const Arithmetic &Math) {
  Value *Base = F.Base == None ? nullptr : Registers[F.Base].Computed;
  if (!G.Rec.Pointer || (Base && Base->getType()->isPointerTy()))
    Counter = Math.toInteger(Counter, G.Rec.getWidth());
  if (F.Multiplier != None)
    Counter = Math.binary(Instruction::Mul, Counter,
                          Registers[F.Multiplier].Computed);
  if (Base && F.Scale == -1 && !G.Rec.Pointer)
    return Math.binary(Instruction::Sub, Base, Counter);
  Counter = Math.multiply(Counter, F.Scale);
  return Base ? Math.add(Counter, Math.multiply(Base, F.BaseScale)) : Counter;
}

/// Whether the counter of \p F is zero at \p U, because \p U is in an exit
/// block that is entered only then. That block must be in the same loop as the
/// preheader.
bool Rewriter::isCounterZeroAt(const Formula &F, const IVUse &U) const {
  BasicBlock *Exit = U.InsertPt->getParent();
  const PricedCandidate &C = Space.Counters[F.Counter];
  auto *Branch = dyn_cast<BranchInst>(C.Increment);
  if (!Branch || Exit->getSinglePredecessor() != Branch->getParent() ||
      View.LI.getLoopFor(Exit) != View.L.getParentLoop() || C.Counter.Pointer)
    return false;
  return any_of(zip(Space.Groups, Chosen), [&](const auto &Choice) {
    const auto &[G, Other] = Choice;
    if (Other->Kind != Formula::Limit || Other->Counter != F.Counter ||
        G.Uses[0].InsertPt != Branch)
      return false;
    return Space.Registers[Other->Base].Sum ==
               Linear(C.Counter.getWidth(), 0) &&
           Branch->getSuccessor(!G.Condition->IsTrueAtZero) == Exit;
  });
}

Value *Rewriter::emitUse(const UseGroup &G, const Formula &F, const IVUse &U) {
  Arithmetic Math{Edit, Expand, U.InsertPt, /*IsLocal=*/F.IsFolded};
  Type *Ty = Type::getIntNTy(U.User->getContext(), G.Rec.getWidth());
  int64_t Offset = U.Offset;
  Value *Shared;
  if (F.Kind == Formula::Link) {
    assert(FirstValues[F.Previous] && "a chain is emitted in order");
    Shared = Math.add(FirstValues[F.Previous], Registers[F.Base].Computed);
  } else {
    const Candidate &C = Space.Counters[F.Counter];
    const NewIV &V = NewIVs[F.Counter];
    Offset = getUseOffset(F, C, G, U, View.DT);
    bool IsIncremented = C.isIncrementedAt(U, View.DT);
    if (!IsIncremented && U.InsertPt == C.Increment)
      Math.Where = V.Next;
    Value *Counter = IsIncremented ? V.Next : V.PHI;
    Value *&Known = SharedParts[{Math.Where->getParent(), Counter}];
    if (isCounterZeroAt(F, U)) {
      Math.IsLocal = true;
      Known = F.Base == None ? Constant::getNullValue(Ty)
                             : Registers[F.Base].Computed;
    } else if (!Known || !Math.IsLocal) {
      Known = emitShared(G, F, Counter, Math);
    }
    Shared = Known;
  }
  if (Offset == 0)
    return Shared;
  Math.IsLocal |= G.Kind == UseGroup::Address;
  return Math.add(Shared, ConstantInt::getSigned(Ty, Offset));
}

void Rewriter::rewriteCompare(const UseGroup &G, const Formula &F) {
  assert(G.Uses.size() == 1 && "a compare is a group of its own");
  const IVUse &U = G.Uses[0];
  const CompareForms &T = *G.Condition;
  CmpInst::Predicate Predicate = T.Predicate;
  Value *LHS, *RHS;
  if (F.Kind == Formula::Limit) {
    const NewIV &V = NewIVs[F.Counter];
    LHS =
        Space.Counters[F.Counter].isIncrementedAt(U, View.DT) ? V.Next : V.PHI;
    RHS = Registers[F.Base].Computed;
    if (RHS->getType()->isIntegerTy())
      LHS = Arithmetic{Edit, Expand, U.InsertPt}.toInteger(
          LHS, RHS->getType()->getIntegerBitWidth());
    Predicate = T.IsTrueAtZero ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE;
  } else {
    LHS = emitUse(G, F, U);
    RHS = T.Bound ? T.Bound : Constant::getNullValue(LHS->getType());
  }
  auto *New = cast<Instruction>(
      Edit.emitBefore(U.InsertPt)->CreateICmp(Predicate, LHS, RHS));
  Edit.takeName(New, U.User);
  Edit.setDebugLoc(New, U.User->getDebugLoc());
  // The old compare's debug records may stand above the new one.
  if (U.InsertPt != U.User)
    Edit.salvageDebugInfo(U.User);
  Edit.replaceAllUses(U.User, New);
  Replaced.push_back(U.User);
}

void Rewriter::replace(const IVUse &U, Value *New) {
  assert(New->getType() == U.User->getOperand(U.Operand)->getType() &&
         "the formula has the wrong type");
  Replaced.push_back(U.User->getOperand(U.Operand));
  auto *PHI = dyn_cast<PHINode>(U.User);
  if (!PHI)
    return Edit.setOperand(U.User, U.Operand, New);

  // A value defined outside the loop needs no LCSSA PHI.
  if (!View.L.contains(PHI) && PHI->getNumIncomingValues() == 1 &&
      U.InsertPt->getParent() == PHI->getParent() &&
      View.L.isLoopInvariant(New)) {
    // The PHI's debug records have to follow the code that replaces it.
    if (PHI->isUsedByMetadata())
      for (Instruction &Added :
           make_range(PHI->getParent()->getFirstInsertionPt(),
                      U.InsertPt->getIterator()))
        Edit.moveDebugRecords(Added.getIterator(), U.InsertPt->getIterator());
    Edit.replaceAllUses(PHI, New);
    Replaced.push_back(PHI);
    return;
  }
  for (unsigned Entry = U.Operand; Entry < PHI->getNumIncomingValues(); ++Entry)
    if (PHI->getIncomingBlock(Entry) == PHI->getIncomingBlock(U.Operand))
      Edit.setOperand(PHI, Entry, New);
}

void Rewriter::deleteOldValues() {
  for (auto &[Number, V] : NewIVs)
    salvageDebugValues(Edit, View, Values, *V.PHI,
                       Space.Counters[Number].Counter);
  append_range(Replaced, make_first_range(Values.all()));
  Edit.eraseIfDead(Replaced);
  for (Instruction *I : make_first_range(Values.all()))
    if (isa<PHINode>(I) && !Editor::isErased(I))
      Edit.recursivelyDeleteDeadPHINode(cast<PHINode>(I));
}

bool Rewriter::run() {
  for (const SCEVUnknown *Leaf : LeavesToFreeze)
    if (!freeze(Leaf))
      return false;
  for (auto &[Number, V] : NewIVs)
    if (!compute(V.Start) || !compute(V.Step))
      return false;
  for (auto &[Number, R] : Registers)
    if (!compute(R))
      return false;
  for (auto &[Number, V] : NewIVs)
    createIV(Number, V);

  FirstValues.resize(Chosen.size());
  for (auto [Index, G] : enumerate(Space.Groups)) {
    if (G.Condition)
      continue;
    SharedParts.clear();
    for (const IVUse &U : G.Uses) {
      Value *New = emitUse(G, *Chosen[Index], U);
      replace(U, New);
      if (!FirstValues[Index])
        FirstValues[Index] = New;
    }
  }
  // Compares come last, so that each stands right before its branch.
  for (auto [G, F] : zip(Space.Groups, Chosen))
    if (G.Condition)
      rewriteCompare(G, *F);
  for (auto &[Number, V] : NewIVs)
    if (V.ChainEnd != None)
      Edit.setOperand(V.Next, 0, FirstValues[V.ChainEnd]);
  deleteOldValues();
  return true;
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
