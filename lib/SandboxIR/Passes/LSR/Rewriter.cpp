//===- Rewriter.cpp - Emit one solution -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Rewriter.h"
#include "Poison.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Context.h"
#include "sandboxir/DebugRecords.h"
#include "sandboxir/IRBuilderScope.h"
#include "sandboxir/Instructions.h"
#include "sandboxir/Utilities/Local.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;
using namespace sandboxir::lsr;
using sandboxir::IRBuilderScope;

Rewriter::Rewriter(FunctionAnalyses &FA, const LoopView &View,
                   const Inductions &Values, const SearchSpace &Space,
                   const Solution &Chosen, bool KeepLCSSA)
    : Ctx(FA.getContext()), View(View), Values(Values), Space(Space),
      Chosen(Chosen), Emit(FA, View.SE, {KeepLCSSA}),
      LeavesToFreeze(findLeavesToFreeze(View, Space, Chosen)) {
  for (const Formula *F : Chosen) {
    for (unsigned Number : {F->Base, F->Multiplier}) {
      if (Number == None)
        continue;
      const Register &R = Space.Registers[Number];
      Registers[Number] = {R.Sum.toSCEV(View.SE, R.Pointer)};
    }
    if (F->Counter == None || Variables.count(F->Counter))
      continue;
    const Affine &Counter = Space.Counters[F->Counter].Counter;
    Variable &V = Variables[F->Counter];
    V.Start = {Counter.Start.toSCEV(View.SE, Counter.Pointer)};
    V.Step = {Counter.Step.toSCEV(View.SE)};
    closeChain(F->Counter, V);
  }
}

/// If one more link leads to the next iteration's pointer, the whole step needs
/// no register.
void Rewriter::closeChain(unsigned Number, Variable &V) const {
  const Candidate &C = Space.Counters[Number];
  if (C.Increment != View.Latch->getTerminator())
    return;
  for (auto [Index, F] : enumerate(Chosen)) {
    const UseGroup &G = Space.Groups[Index];
    if (F->What != Formula::Link || G.Wanted.Pointer != C.Counter.Pointer ||
        G.Wanted.Step != C.Counter.Step ||
        !View.runsEveryIteration(G.Sites[0].Position->getParent()))
      continue;
    const Linear &Gap = Space.Registers[F->Base].Sum;
    if (G.Wanted.Start + Gap == C.Counter.Start + C.Counter.Step) {
      V.ChainEnd = Index;
      V.Step = {Gap.toSCEV(View.SE)};
    }
  }
}

std::string Rewriter::describe() const {
  auto Has = [&](auto Test) { return any_of(Chosen, Test); };
  std::string Text = std::to_string(Variables.size()) +
                     (Variables.size() == 1 ? " variable" : " variables");
  if (Has([&](const Formula *F) {
        return F->What == Formula::Limit &&
               Space.Registers[F->Base].Sum.isZero();
      }))
    Text += ", counting to zero";
  if (Has([](const Formula *F) { return F->What == Formula::Link; }))
    Text += ", chained";
  return Text;
}

/// Freezes outside as many loops as possible, so that its users can go there.
bool Rewriter::freeze(const SCEVUnknown *Leaf) {
  BasicBlock *Home = View.Preheader;
  for (const Loop *Outer = View.L.getParentLoop();
       Outer && Outer->isLoopInvariant(Leaf->getValue());
       Outer = Outer->getParentLoop())
    if (BasicBlock *Preheader = Outer->getLoopPreheader())
      Home = Preheader;
  sandboxir::Instruction *Where = Ctx.wrap(Home->getTerminator());
  sandboxir::Value *V = Emit.expand(Leaf, Where);
  if (V)
    Frozen[Leaf] = Ctx.wrap(
        IRBuilderScope(Ctx, Where)
            ->CreateFreeze(V->getLLVM(),
                           V->hasName() ? V->getName() + ".fr" : Twine()));
  return V != nullptr;
}

bool Rewriter::compute(Invariant &I) {
  sandboxir::Value *V = Emit.expand(
      I.Expression, Ctx.wrap(View.Preheader->getTerminator()), Frozen);
  I.Computed = V ? V->getLLVM() : nullptr;
  return V != nullptr;
}

void Rewriter::createVariable(unsigned Number, Variable &V) {
  BasicBlock *Header = View.L.getHeader();
  IRBuilderScope B(Ctx, Ctx.wrap(Header)->begin());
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
  if (!G.Wanted.Pointer || (Base && Base->getType()->isPointerTy()))
    Counter = Math.toInteger(Counter, G.Wanted.getWidth());
  if (F.Multiplier != None)
    Counter = Math.binary(Instruction::Mul, Counter,
                          Registers[F.Multiplier].Computed);
  if (Base && F.Scale == -1 && !G.Wanted.Pointer)
    return Math.binary(Instruction::Sub, Base, Counter);
  Counter = Math.multiply(Counter, F.Scale);
  return Base ? Math.add(Counter, Math.multiply(Base, F.BaseScale)) : Counter;
}

/// Whether \p S lies just behind an exit that is taken when the counter of \p F
/// has reached zero, and in the loop that holds the set-up code.
bool Rewriter::seesZero(const Formula &F, const Site &S) const {
  BasicBlock *Exit = S.Position->getParent();
  const PricedCandidate &C = Space.Counters[F.Counter];
  auto *Branch = dyn_cast<BranchInst>(C.Increment);
  if (!Branch || Exit->getSinglePredecessor() != Branch->getParent() ||
      View.LI.getLoopFor(Exit) != View.L.getParentLoop() || C.Counter.Pointer)
    return false;
  return any_of(zip(Space.Groups, Chosen), [&](const auto &Choice) {
    const auto &[G, Test] = Choice;
    if (Test->What != Formula::Limit || Test->Counter != F.Counter ||
        G.Sites[0].Position != Branch)
      return false;
    return Space.Registers[Test->Base].Sum == Linear(C.Counter.getWidth(), 0) &&
           Branch->getSuccessor(!G.Condition->IsTrueAtZero) == Exit;
  });
}

Value *Rewriter::emitSite(const UseGroup &G, const Formula &F, const Site &S) {
  Arithmetic Math{Ctx, Emit, S.Position, /*IsLocal=*/F.IsFolded};
  Type *Ty = Type::getIntNTy(S.User->getContext(), G.Wanted.getWidth());
  int64_t Offset = S.Offset;
  Value *Shared;
  if (F.What == Formula::Link) {
    Shared = Math.add(FirstValues[F.Previous], Registers[F.Base].Computed);
  } else {
    const Candidate &C = Space.Counters[F.Counter];
    const Variable &V = Variables[F.Counter];
    Offset = getSiteOffset(F, C, G, S, View.DT);
    bool IsIncremented = C.isIncrementedAt(S, View.DT);
    if (!IsIncremented && S.Position == C.Increment)
      Math.Where = V.Next;
    Value *Counter = IsIncremented ? V.Next : V.PHI;
    Value *&Known = SharedParts[{Math.Where->getParent(), Counter}];
    if (seesZero(F, S)) {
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
  Math.IsLocal |= G.What == UseGroup::Address;
  return Math.add(Shared, ConstantInt::getSigned(Ty, Offset));
}

void Rewriter::rewriteCompare(const UseGroup &G, const Formula &F) {
  const Site &S = G.Sites[0];
  const Test &T = *G.Condition;
  CmpInst::Predicate Predicate = T.Predicate;
  Value *LHS, *RHS;
  if (F.What == Formula::Limit) {
    const Variable &V = Variables[F.Counter];
    LHS =
        Space.Counters[F.Counter].isIncrementedAt(S, View.DT) ? V.Next : V.PHI;
    RHS = Registers[F.Base].Computed;
    if (RHS->getType()->isIntegerTy())
      LHS = Arithmetic{Ctx, Emit, S.Position}.toInteger(
          LHS, RHS->getType()->getIntegerBitWidth());
    Predicate = T.IsTrueAtZero ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE;
  } else {
    LHS = emitSite(G, F, S);
    RHS = T.Bound ? T.Bound : Constant::getNullValue(LHS->getType());
  }
  sandboxir::Instruction *Old = Ctx.wrap(S.User);
  Value *Cmp = IRBuilderScope(Ctx, Ctx.wrap(S.Position))
                   ->CreateICmp(Predicate, LHS, RHS);
  sandboxir::Instruction *New = Ctx.wrap(cast<Instruction>(Cmp));
  New->takeName(Old);
  New->setDebugLoc(Old->getDebugLoc());
  // The old compare's debug records may stand above the new one.
  if (S.Position != S.User)
    salvageDebugInfo(*Old);
  Old->replaceAllUsesWith(New);
  Replaced.push_back(Old);
}

void Rewriter::replace(const Site &S, Value *New) {
  sandboxir::Instruction *User = Ctx.wrap(S.User);
  Replaced.push_back(User->getOperand(S.Operand));
  auto *PHI = dyn_cast<PHINode>(S.User);
  if (!PHI)
    return User->setOperand(S.Operand, Ctx.wrap(New));

  // A value from outside the loop needs no PHI to leave it.
  if (!View.L.contains(PHI) && PHI->getNumIncomingValues() == 1 &&
      S.Position->getParent() == PHI->getParent() &&
      View.L.isLoopInvariant(New)) {
    // The PHI's debug records have to follow the code that replaces it.
    if (PHI->isUsedByMetadata())
      for (Instruction &Added :
           make_range(PHI->getParent()->getFirstInsertionPt(),
                      S.Position->getIterator()))
        moveDebugRecords(Ctx.wrap(&Added), Ctx.wrap(S.Position));
    User->replaceAllUsesWith(Ctx.wrap(New));
    Replaced.push_back(User);
    return;
  }
  for (unsigned Entry = S.Operand; Entry < PHI->getNumIncomingValues(); ++Entry)
    if (PHI->getIncomingBlock(Entry) == PHI->getIncomingBlock(S.Operand))
      User->setOperand(Entry, Ctx.wrap(New));
}

void Rewriter::deleteOldValues() {
  SmallVector<sandboxir::PHINode *, 4> OldVariables;
  for (Instruction *I : make_first_range(Values.all())) {
    Replaced.push_back(Ctx.wrap(I));
    if (isa<PHINode>(I))
      OldVariables.push_back(Ctx.wrapAs<sandboxir::PHINode>(I));
  }
  for (auto &[Number, V] : Variables)
    restateDebugValues(Ctx, View, Values, *V.PHI,
                       Space.Counters[Number].Counter);
  recursivelyDeleteTriviallyDeadInstructions(Replaced);
  for (sandboxir::PHINode *PHI : OldVariables)
    if (!PHI->isErased())
      recursivelyDeleteDeadPHINode(PHI);
}

bool Rewriter::run() {
  for (const SCEVUnknown *Leaf : LeavesToFreeze)
    if (!freeze(Leaf))
      return false;
  for (auto &[Number, V] : Variables)
    if (!compute(V.Start) || !compute(V.Step))
      return false;
  for (auto &[Number, R] : Registers)
    if (!compute(R))
      return false;
  for (auto &[Number, V] : Variables)
    createVariable(Number, V);

  FirstValues.resize(Chosen.size());
  for (auto [Index, G] : enumerate(Space.Groups)) {
    if (G.Condition)
      continue;
    SharedParts.clear();
    for (const Site &S : G.Sites) {
      Value *New = emitSite(G, *Chosen[Index], S);
      replace(S, New);
      if (!FirstValues[Index])
        FirstValues[Index] = New;
    }
  }
  // Compares come last, so that each stands right before its branch.
  for (auto [G, F] : zip(Space.Groups, Chosen))
    if (G.Condition)
      rewriteCompare(G, *F);
  for (auto &[Number, V] : Variables)
    if (V.ChainEnd != None)
      Ctx.wrap(V.Next)->setOperand(0, Ctx.wrap(FirstValues[V.ChainEnd]));
  deleteOldValues();
  return true;
}
