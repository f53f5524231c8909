//===- VersionLoop.cpp - A vector loop in front of a scalar one -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   guard:  too few iterations?  -> resume
//   check:  arrays overlap?      -> resume
//   body:   several iterations at a time, vectorized
//   done:   was that the last?   -> exit
//   resume: the original loop    -> exit
//
//===----------------------------------------------------------------------===//

#include "../LoopCosts.h"
#include "LoopHints.h"
#include "Merge.h"
#include "Versions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// The iterations over which the guard and the checks are assumed to be spread.
static constexpr uint64_t AssumedTripCount = 32;

namespace {

class LoopVersioner {
public:
  LoopVersioner(Vectorizer &V, const CountedLoop &Loop,
                const OverlapChecks &Checks, const UnrollPlan &Plan)
      : V(V), Loop(Loop), Checks(Checks), Plan(Plan), Old(Loop.getBlock()),
        Location(Loop.getBranch()->getDebugLoc()) {
    Copies.NumCopies = Plan.NumCopies;
    Copies.NumLanes = Plan.NumCopies * Plan.NumRepeats;
    Copies.LanesAreIterations = Plan.LanesAreIterations;
  }

  bool run(InstructionCost IterationCost);

private:
  void emitGuards();
  void emitBody();
  void emitExits();

  Vectorizer &V;
  const CountedLoop &Loop;
  const OverlapChecks &Checks;
  const UnrollPlan &Plan;
  BasicBlock *Old;
  DebugLoc Location;
  BasicBlock *Guard = nullptr, *Check = nullptr, *Setup = nullptr,
             *Body = nullptr, *Done = nullptr, *Resume = nullptr,
             *Exit = nullptr;
  Value *NumRounds = nullptr;
  Unrolling Copies;
  /// Holds the last copy, once the body is emitted.
  Copier Last;
};

} // namespace

void LoopVersioner::emitGuards() {
  Copier First;
  for (PHINode &Phi : Old->phis())
    First.map(&Phi, Loop.getStart(Phi));
  Emitter B(V, Guard);
  B->SetCurrentDebugLocation(Location);
  Value *Count = Loop.emitTripCount(*B, First);
  NumRounds = B->CreateLShr(Count, Log2_32(Copies.NumCopies));
  B->CreateCondBr(B->CreateIsNull(NumRounds), Resume, Check);

  B->SetInsertPoint(Check);
  Value *Conflict = Checks.emitConflict(*B, First, Count, Copies.NumCopies);
  B->CreateCondBr(Conflict ? Conflict : B->getFalse(), Resume, Setup);
  B->SetInsertPoint(Setup);
  B->CreateBr(Body);
}

void LoopVersioner::emitBody() {
  Emitter B(V, Body);
  B->SetCurrentDebugLocation(Location);
  PHINode *Remaining = B->CreatePHI(B->getInt64Ty(), 2, "rounds");
  SmallVector<std::pair<PHINode *, PHINode *>, 8> Phis;
  SmallVector<Value *, 8> Carried;
  for (PHINode &Phi : Old->phis()) {
    Phis.push_back({&Phi, B->CreatePHI(Phi.getType(), 2)});
    Carried.push_back(Phis.back().second);
  }

  for (unsigned Round = 0; Round != Copies.NumCopies; ++Round) {
    for (auto [Phi, Value] : zip(Phis, Carried))
      Last.map(Phi.first, Value);
    for (Instruction &I : Loop.getBody().instructions()) {
      bool IsLast = Round + 1 == Copies.NumCopies;
      if (isa<PHINode, AssumeInst>(I) ||
          (isa<NoAliasScopeDeclInst>(I) && !IsLast))
        continue;
      Instruction *Copy = Last.copy(*B, I);
      const Instruction *Counterpart = Plan.Counterparts.lookup(&I);
      Copies.Origins[Copy] = getOriginOf(Counterpart ? *Counterpart : I);
      if (Checks.declaresScopes())
        for (unsigned Kind :
             {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias})
          Copy->setMetadata(Kind, nullptr);
    }
    for (auto [Phi, Value] : zip(Phis, Carried))
      Value = Last.lookup(Loop.getNext(*Phi.first));
  }

  B->SetCurrentDebugLocation(Location);
  Value *Fewer = B->CreateAdd(Remaining, B->getInt64(-1));
  BranchInst *Back = B->CreateCondBr(B->CreateIsNull(Fewer), Done, Body);
  Back->setMetadata(LLVMContext::MD_loop, markVectorized(*Loop.getBranch()));
  Remaining->addIncoming(NumRounds, Setup);
  Remaining->addIncoming(Fewer, Body);
  for (auto [Phi, Value] : zip(Phis, Carried)) {
    Phi.second->addIncoming(Loop.getStart(*Phi.first), Setup);
    Phi.second->addIncoming(Value, Body);
  }
}

void LoopVersioner::emitExits() {
  BasicBlock *After = Loop.getExit(), *Entry = Loop.getEntry();
  for (PHINode &Phi : Old->phis()) {
    PHINode *Start = nullptr;
    {
      Emitter B(V, Resume);
      Start = B->CreatePHI(Phi.getType(), 3);
      Start->addIncoming(Loop.getStart(Phi), Guard);
      Start->addIncoming(Loop.getStart(Phi), Check);
      Start->addIncoming(Last.lookup(Loop.getNext(Phi)), Done);
    }
    V.setOperand(Phi.getOperandUse(Phi.getBasicBlockIndex(Entry)), Start);
  }
  {
    Emitter B(V, Done);
    B->SetCurrentDebugLocation(Location);
    Value *Test = Last.lookup(Loop.getBranch()->getCondition());
    B->CreateCondBr(Test, Loop.exitsIfTrue() ? Exit : Resume,
                    Loop.exitsIfTrue() ? Resume : Exit);
    B->SetInsertPoint(Resume);
    B->CreateBr(Old);
    B->SetInsertPoint(Exit);
    B->CreateBr(After);
  }

  // Any number of loops may share one entry or exit.
  V.spendOnScan(Entry->getTerminator()->getNumOperands());
  for (PHINode &Phi : After->phis())
    V.spendOnScan(Phi.getNumIncomingValues());
  Context &Ctx = V.getContext();
  Ctx.wrap(Old)->replacePhiUsesWith(Ctx.wrap(Entry), Ctx.wrap(Resume));
  Ctx.wrap(After)->replacePhiUsesWith(Ctx.wrap(Old), Ctx.wrap(Exit));
  Ctx.wrap(Entry->getTerminator())
      ->replaceSuccessorWith(Ctx.wrap(Old), Ctx.wrap(Guard));
  Ctx.wrap(Loop.getBranch())
      ->replaceSuccessorWith(Ctx.wrap(After), Ctx.wrap(Exit));
  Ctx.wrap(Loop.getBranch())
      ->setMetadata(LLVMContext::MD_loop, markVectorized(*Loop.getBranch()));
  mergeWithCopy(V, *Old, *Done, Last, *Exit);
}

/// Moves what only the exit needs out of \p Body, to the top of \p Done.
static void sinkUnused(Vectorizer &V, BasicBlock &Body, BasicBlock &Done) {
  for (Instruction &I : make_early_inc_range(reverse(Body)))
    if (!isa<PHINode>(I) && !I.isTerminator() && !I.mayReadOrWriteMemory() &&
        !I.use_empty() &&
        none_of(I.users(), [&](User *U) { return isDefinedIn(U, &Body); }))
      V.moveBefore(&I, &*Done.getFirstInsertionPt());
}

bool LoopVersioner::run(InstructionCost IterationCost) {
  CostModel &Costs = V.getSearchContext().getCostModel();
  int64_t Weight = Costs.getBlockWeight(*Old);
  uint64_t TripCount =
      std::min(Loop.getConstantTripCount().value_or(UINT64_MAX),
               std::max<uint64_t>(AssumedTripCount, 2 * Copies.NumCopies));
  InstructionCost Before = IterationCost * Weight;

  for (auto [Block, Name] : {std::pair(&Guard, "slp.guard"),
                             {&Check, "slp.check"},
                             {&Setup, "slp.setup"},
                             {&Body, "slp.body"},
                             {&Done, "slp.done"},
                             {&Resume, "slp.resume"}})
    *Block = getImpl(V).createBlock(Name, Old);
  Exit = getImpl(V).createBlock("slp.exit",
                                Old->getNextNode() ? Old->getNextNode() : Old);
  for (BasicBlock *BB : {Guard, Check, Setup, Done, Resume, Exit})
    Costs.setBlockWeight(*BB, std::max<int64_t>(1, Weight / 8));
  Costs.setBlockWeight(*Body, Weight);
  emitGuards();
  emitBody();
  emitExits();
  if (!vectorizeCopy(V, *Body, Checks, Copies))
    return false;
  sinkUnused(V, *Body, *Done);
  hideVariables(V, *Old, &*Body->getFirstInsertionPt());

  InstructionCost Once = 0;
  for (BasicBlock *BB : {Guard, Check, Setup, Done})
    Once += getRunCost(V, *BB);
  return priceVersion(V, Before,
                      getRunCost(V, *Body) * Weight / Copies.NumCopies +
                          Once * Weight / TripCount);
}

bool versionLoop(Vectorizer &V, const CountedLoop &Loop,
                 const OverlapChecks &Checks, const UnrollPlan &Plan,
                 InstructionCost IterationCost) {
  return LoopVersioner(V, Loop, Checks, Plan).run(IterationCost);
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
