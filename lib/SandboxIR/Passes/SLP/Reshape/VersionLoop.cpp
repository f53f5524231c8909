//===- VersionLoop.cpp - A vector loop in front of a scalar one -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The original loop runs the remaining iterations, or all of them if the trip
// count is too small or the arrays overlap.
//
//   loop:       ; one iteration
//               br i1 %more, label %loop, label %exit
//   =>
//   slp.guard:  br i1 %too.few, label %slp.resume, label %slp.check
//   slp.check:  br i1 %overlap, label %slp.resume, label %slp.setup
//   slp.setup:  br label %slp.body
//   slp.body:   ; several iterations, vectorized
//               br i1 %last.round, label %slp.done, label %slp.body
//   slp.done:   br i1 %more.copy, label %slp.resume, label %slp.exit
//   slp.resume: br label %loop
//   loop:       br i1 %more, label %loop, label %slp.exit
//   slp.exit:   br label %exit      ; after PHIs for the live-outs
//
//===----------------------------------------------------------------------===//

#include "LiveOuts.h"
#include "LoopHints.h"
#include "VectorizedCopy.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/ProfDataUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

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

  bool run();

private:
  /// The first iteration in the body, if there is debug information.
  struct FirstCopy {
    Copier Map;
    Instruction *Last = nullptr;
  };

  void emitGuards();
  FirstCopy emitBody();
  void emitExits();
  void setWeights();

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
  CopyInfo Copies;
  /// Holds the last copy, once the body is emitted.
  Copier Last;
};

} // namespace

void LoopVersioner::emitGuards() {
  assert(isPowerOf2_32(Copies.NumCopies) &&
         "the trip count is divided by a shift");
  Copier First;
  for (PHINode &Phi : Old->phis())
    First.map(&Phi, Loop.getStart(Phi));
  IRBuilderScope B = V.emitAtEnd(Guard);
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

LoopVersioner::FirstCopy LoopVersioner::emitBody() {
  IRBuilderScope B = V.emitAtEnd(Body);
  B->SetCurrentDebugLocation(Location);
  PHINode *Remaining = B->CreatePHI(B->getInt64Ty(), 2, "rounds");
  SmallVector<std::pair<PHINode *, PHINode *>, 8> Phis;
  SmallVector<Value *, 8> Carried;
  for (PHINode &Phi : Old->phis()) {
    Phis.push_back({&Phi, B->CreatePHI(Phi.getType(), 2)});
    Carried.push_back(Phis.back().second);
  }

  Copier First;
  Instruction *EndOfFirst = nullptr;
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
    if (!Round && Old->getParent()->getSubprogram()) {
      First = Last;
      EndOfFirst = &Body->back();
    }
  }

  B->SetCurrentDebugLocation(Location);
  Value *Fewer = B->CreateAdd(Remaining, B->getInt64(-1));
  BranchInst *Back = B->CreateCondBr(B->CreateIsNull(Fewer), Done, Body);
  // Unrolling would reorder what was priced, and hide idioms from the back end.
  Back->setMetadata(LLVMContext::MD_loop,
                    markVectorized(*Loop.getBranch(), /*MayUnroll=*/false));
  Remaining->addIncoming(NumRounds, Setup);
  Remaining->addIncoming(Fewer, Body);
  for (auto [Phi, Value] : zip(Phis, Carried)) {
    Phi.second->addIncoming(Loop.getStart(*Phi.first), Setup);
    Phi.second->addIncoming(Value, Body);
  }
  return {std::move(First), EndOfFirst};
}

/// Divides the profiled iterations between the copy and the original.
void LoopVersioner::setWeights() {
  uint64_t Stays = 0, Exits = 0;
  if (!extractBranchWeights(*Loop.getBranch(), Stays, Exits))
    return;
  if (Loop.exitsIfTrue())
    std::swap(Stays, Exits);
  auto Set = [&](BasicBlock *BB, uint64_t IfTrue, uint64_t IfFalse) {
    V.setMetadata(
        BB->getTerminator(), LLVMContext::MD_prof,
        MDBuilder(BB->getContext())
            .createBranchWeights(uint32_t(IfTrue), uint32_t(IfFalse)));
  };
  constexpr uint64_t Likely = 127;
  uint64_t Rounds =
      (Stays / std::max<uint64_t>(Exits, 1) + 1) / Copies.NumCopies;
  Set(Guard, Rounds ? 1 : Likely, Rounds ? Likely : 1);
  Set(Check, 1, Likely);
  Set(Body, 1, Rounds ? Rounds - 1 : 0);
  if (!Rounds)
    return;
  uint64_t Left = Copies.NumCopies / 2;
  for (auto [BB, GoesOn] : {std::pair(Done, Copies.NumCopies - uint64_t(1)),
                            {Old, Left ? Left - 1 : 0}})
    Set(BB, Loop.exitsIfTrue() ? 1 : GoesOn, Loop.exitsIfTrue() ? GoesOn : 1);
}

void LoopVersioner::emitExits() {
  BasicBlock *After = Loop.getExit(), *Entry = Loop.getEntry();
  for (PHINode &Phi : Old->phis()) {
    PHINode *Start = nullptr;
    {
      IRBuilderScope B = V.emitAtEnd(Resume);
      Start = B->CreatePHI(Phi.getType(), 3);
      Start->addIncoming(Loop.getStart(Phi), Guard);
      Start->addIncoming(Loop.getStart(Phi), Check);
      Start->addIncoming(Last.lookup(Loop.getNext(Phi)), Done);
    }
    V.setOperand(Phi.getOperandUse(Phi.getBasicBlockIndex(Entry)), Start);
  }
  {
    IRBuilderScope B = V.emitAtEnd(Done);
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
  V.replacePhiUsesWith(Old, Entry, Resume);
  V.replacePhiUsesWith(After, Old, Exit);
  V.replaceSuccessorWith(Entry->getTerminator(), Old, Guard);
  V.replaceSuccessorWith(Loop.getBranch(), After, Exit);
  // Without checks, the original only ever runs a few iterations.
  V.setMetadata(Loop.getBranch(), LLVMContext::MD_loop,
                markVectorized(*Loop.getBranch(), Checks.getNumChecks()));
  mergeLiveOuts(V, *Old, *Done, Last, *Exit);
}

/// Sinks the instructions that have no user in \p Body to the top of \p Done.
static void sinkLiveOuts(Vectorizer &V, BasicBlock &Body, BasicBlock &Done) {
  for (Instruction &I : make_early_inc_range(reverse(Body)))
    if (!isa<PHINode>(I) && !I.isTerminator() && !I.mayReadOrWriteMemory() &&
        !I.use_empty() &&
        none_of(I.users(), [&](User *U) { return isDefinedIn(U, &Body); }))
      V.moveBefore(&I, &*Done.getFirstInsertionPt());
}

bool LoopVersioner::run() {
  for (auto [Block, Name] : {std::pair(&Guard, "slp.guard"),
                             {&Check, "slp.check"},
                             {&Setup, "slp.setup"},
                             {&Body, "slp.body"},
                             {&Done, "slp.done"},
                             {&Resume, "slp.resume"}})
    *Block = V.createBlock(Name, Old->getParent(), Old);
  Exit = V.createBlock("slp.exit", Old->getParent(),
                       Old->getNextNode() ? Old->getNextNode() : Old);
  emitGuards();
  FirstCopy First = emitBody();
  emitExits();
  setWeights();
  // A debugger shows the first iteration of each round.
  if (First.Last) {
    Instruction *Top = &*Body->getFirstInsertionPt();
    if (Copies.NumCopies > 1)
      killDebugVariables(V, *Old, Top);
    copyDebugRecords(V, *Old, First.Map, First.Last->getNextNode());
  }
  if (!vectorizeCopy(V, *Body, Checks, Copies))
    return false;
  sinkLiveOuts(V, *Body, *Done);
  return paysForCopy(V);
}

bool versionLoop(Vectorizer &V, const CountedLoop &Loop,
                 const OverlapChecks &Checks, const UnrollPlan &Plan) {
  return LoopVersioner(V, Loop, Checks, Plan).run();
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
