//===- Widen.cpp - Neighbouring iterations as lanes -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   for (c = 0; c < n; ++c) {          for (c = 0; c + 8 <= n; c += 8) {
//     sum = 0;                           sums = <0, ..., 0>;
//     for (r = 0; r < m; ++r)    =>      for (r = 0; r < m; ++r)
//       sum += a[r][c];                    sums += a[r][c ... c + 7];
//     out[c] = sum;                      out[c ... c + 7] = sums;
//   }                                  }
//
// That is an interchange of the inner loop with a strip of the outer, and each
// sum keeps its order. A narrower copy takes most of the iterations that are
// left. The original takes the rest, or all if a run-time check fails.
//
//===----------------------------------------------------------------------===//

#include "Widen.h"
#include "../Expander.h"
#include "../Prepare.h"
#include "../Variables.h"
#include "Recurrences.h"
#include "Widener.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

namespace {

/// Makes a quotient safe to compute where the scalar code may not.
struct DivisorGuard : SCEVRewriteVisitor<DivisorGuard> {
  explicit DivisorGuard(ScalarEvolution &SE) : SCEVRewriteVisitor(SE) {}
  const SCEV *visitUDivExpr(const SCEVUDivExpr *E) {
    const SCEV *Dividend = visit(E->getLHS());
    return SE.getUDivExpr(
        Dividend, SE.getUMaxExpr(visit(E->getRHS()), SE.getOne(E->getType())));
  }
};

/// Puts vector copies in front of a loop in LCSSA form.
class Versioner {
public:
  /// \p Junctions gets the blocks with new branches outside the copies.
  Versioner(const LanePlan &Plan, SmallVectorImpl<BasicBlock *> &Junctions)
      : Plan(Plan), Junctions(Junctions), Preheader(Plan.L.getLoopPreheader()),
        Expander(makeExpander(Plan.SE, *Preheader)),
        B(Preheader->getTerminator()) {}

  bool run(const Choice &Wanted, const Checks &Needed);

private:
  bool canExpand(const SCEV *S) {
    return Expander.isSafeToExpandAt(Divisors.visit(S),
                                     Preheader->getTerminator());
  }
  bool canExpandAll(const Checks &Needed);
  Value *expand(const SCEV *S) {
    return Expander.expandCodeFor(Divisors.visit(S), nullptr,
                                  Preheader->getTerminator());
  }
  Value *emitChecks(const Checks &Needed);
  void leaveLongLoops(unsigned RestStep);
  void emitCopies(unsigned Width, Value *MayRun);
  BasicBlock *addBlock(const Twine &Name) {
    return Junctions.emplace_back(BasicBlock::Create(
        B.getContext(), Name, Preheader->getParent(), Plan.L.getHeader()));
  }
  void emitCopy(unsigned Width, BasicBlock *Rest);

  /// How far the loop has got on some edge.
  struct Progress {
    BasicBlock *From;
    Value *Done;
    Widener::State Values;
  };
  void join(const Progress &Other, BasicBlock *To);

  const LanePlan &Plan;
  SmallVectorImpl<BasicBlock *> &Junctions;
  BasicBlock *Preheader;
  SCEVExpander Expander;
  DivisorGuard Divisors{Plan.SE};
  IRBuilder<> B;
  InductionValues Inductions;
  StrideValues Strides;
  /// The number of iterations, and how many of them the copies may take.
  Value *Trips = nullptr, *Share = nullptr;
  /// Its block has no terminator yet.
  Progress Now = {};
};

} // namespace

bool Versioner::canExpandAll(const Checks &Needed) {
  SmallVector<const SCEV *, 16> All = {Plan.Trips};
  for (auto [V, Affine] : Plan.Inductions)
    append_range(All, Affine->operands());
  for (const LaneAccess &A : make_second_range(Plan.Accesses))
    if (A.Stride)
      All.push_back(A.Stride);
  for (auto [Low, High] : Needed)
    All.append({Low, High});
  return all_of(All, [&](const SCEV *S) { return canExpand(S); });
}

Value *Versioner::emitChecks(const Checks &Needed) {
  Value *All = B.getTrue();
  for (auto [Low, High] : Needed) {
    Value *Greater = expand(High);
    // The bounds of an access that never happens may be poison.
    Value *Holds = B.CreateFreeze(B.CreateICmpUGE(Greater, expand(Low)));
    All = B.CreateAnd(Holds, All);
  }
  return All;
}

/// Goes on in \p To, which is reached from the present block and from \p Other.
void Versioner::join(const Progress &Other, BasicBlock *To) {
  B.SetInsertPoint(To);
  auto Merge = [&](Value *&Own, Value *Others) {
    PHINode *Phi = B.CreatePHI(Own->getType(), 2);
    Phi->addIncoming(Own, Now.From);
    Phi->addIncoming(Others, Other.From);
    Own = Phi;
  };
  Merge(Now.Done, Other.Done);
  for (auto &[Phi, Own] : Now.Values)
    Merge(Own, Other.Values.lookup(Phi));
  Now.From = To;
}

/// Goes on in the empty block \p Rest, with the iterations that are left.
void Versioner::emitCopy(unsigned Width, BasicBlock *Rest) {
  BasicBlock *Entry = addBlock("lanes.entry"), *Exit = addBlock("lanes.exit");
  Rest->moveAfter(Exit);
  Value *End = B.CreateAnd(Share, -uint64_t(Width));
  Value *IsTooShort = Plan.LeastRuns == 1
                          ? B.CreateICmpEQ(Now.Done, End)
                          : B.CreateICmpULT(B.CreateSub(End, Now.Done),
                                            B.getInt64(Plan.LeastRuns * Width));
  B.CreateCondBr(IsTooShort, Rest, Entry);
  Widener Copy(Plan, Inductions, Strides, Width, Now.Values, Entry, Exit);
  Copy.run(Now.Done, End);
  VariableRecords Records = findVariables(Plan.L.getBlocks());
  // Records would be lost with the entry block, which may stay empty.
  forgetVariables(Records, Entry->getSingleSuccessor()->getFirstInsertionPt());

  BasicBlock *Finished = Plan.L.getExitBlock();
  for (PHINode &Phi : Finished->phis())
    Phi.addIncoming(
        Copy.getLiveOut(Phi.getIncomingValueForBlock(Plan.L.getLoopLatch())),
        Exit);
  B.SetInsertPoint(Exit);
  Instruction *Branch =
      B.CreateCondBr(B.CreateICmpEQ(End, Trips), Finished, Rest);
  forgetVariables(Records, Branch->getIterator());
  join({Exit, End, Copy.getResults()}, Rest);
  Copy.eraseDeadCode();
}

/// Keeps the copies from running if an inner loop that suits LLVM is long. Its
/// vector form will take \p RestStep iterations at a time, if that is not 0.
void Versioner::leaveLongLoops(unsigned RestStep) {
  // Lanes that must be shuffled together are overtaken sooner.
  bool AreAdjacent =
      all_of(make_second_range(Plan.Accesses), [](const LaneAccess &A) {
        return A.Step && std::abs(*A.Step) <= A.Size;
      });
  unsigned LongestShortLoop = std::max(AreAdjacent ? 48U : 12U, RestStep);
  for (const Loop *Inner : Plan.L.getSubLoops()) {
    const SCEV *Count = Plan.SE.getBackedgeTakenCount(Inner);
    if (!gainsWhenLong(*Inner, Plan.SE) ||
        !Plan.SE.isLoopInvariant(Count, &Plan.L) || !canExpand(Count))
      continue;
    Value *IsShort =
        B.CreateICmpULT(B.CreateZExtOrTrunc(expand(Count), B.getInt64Ty()),
                        B.getInt64(LongestShortLoop));
    // The count of a loop that never runs may be poison.
    Share = B.CreateSelect(B.CreateFreeze(IsShort), Share, B.getInt64(0));
  }
}

/// Replaces the preheader's branch, and leaves the last block open.
void Versioner::emitCopies(unsigned Width, Value *MayRun) {
  Progress Start = {Preheader, B.getInt64(0), {}};
  for (PHINode &Phi : Plan.L.getHeader()->phis())
    if (!Inductions.contains(&Phi))
      Start.Values[&Phi] = Plan.getStart(Phi);
  auto *Known = dyn_cast<ConstantInt>(Trips);
  unsigned Narrower =
      Known ? bit_floor(Known->getZExtValue() % Width) : Width / 4;
  bool HasNarrower = Narrower >= 4;

  Preheader->getTerminator()->eraseFromParent();
  Junctions.push_back(Preheader);
  B.SetInsertPoint(Preheader);
  // The cost model knows the original loop by the one block that leads to it.
  BasicBlock *Scalar = addBlock("lanes.scalar");
  SmallVector<BasicBlock *, 2> Skipping;
  auto Require = [&](Value *Condition, MDNode *Weights) {
    BasicBlock *Next = addBlock("lanes.checked");
    Skipping.push_back(B.GetInsertBlock());
    B.CreateCondBr(Condition, Next, Scalar, Weights);
    B.SetInsertPoint(Next);
  };
  // A short loop is to pay for one test alone.
  if (!Known && Plan.L.isInnermost()) {
    unsigned Least = Plan.LeastRuns * (HasNarrower ? Narrower : Width);
    Require(
        B.CreateICmpUGE(Share, B.getInt64(std::max(Least, Plan.LeastTrips))),
        nullptr);
  }
  Require(MayRun, MDBuilder(B.getContext()).createBranchWeights(127, 1));
  Now = Start;
  Now.From = B.GetInsertBlock();
  if (HasNarrower)
    emitCopy(Width, addBlock("lanes.rest"));
  emitCopy(HasNarrower ? Narrower : Width, Scalar);
  for (BasicBlock *From : Skipping) {
    cast<PHINode>(Now.Done)->addIncoming(Start.Done, From);
    for (auto [Phi, Joined] : Now.Values)
      cast<PHINode>(Joined)->addIncoming(Start.Values.lookup(Phi), From);
  }
}

bool Versioner::run(const Choice &Wanted, const Checks &Needed) {
  if (!canExpandAll(Needed))
    return false;
  Share = Trips = expand(Plan.Trips);
  if (Wanted.HandsOnRest)
    leaveLongLoops(Wanted.RestWidth * Wanted.Interleave);
  for (auto [V, Affine] : Plan.Inductions) {
    Value *Start = expand(Affine->getStart());
    Inductions[V] = {Start, expand(Affine->getOperand(1))};
  }
  for (const LaneAccess &A : make_second_range(Plan.Accesses))
    if (A.Stride)
      Strides[A.Stride] = expand(A.Stride);
  emitCopies(Wanted.Width, emitChecks(Needed));

  BasicBlock *Header = Plan.L.getHeader();
  for (PHINode &Phi : Header->phis()) {
    int N = Phi.getBasicBlockIndex(Preheader);
    Phi.setIncomingBlock(N, Now.From);
    Phi.setIncomingValue(N, Inductions.contains(&Phi)
                                ? emitInductionAt(B, Inductions[&Phi], Now.Done)
                                : Now.Values[&Phi]);
  }
  B.CreateBr(Header);
  return true;
}

bool widen(Loop &L, const Choice &Wanted, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  auto &Loops = FAM.getResult<LoopAnalysis>(F);
  auto &Tree = FAM.getResult<DominatorTreeAnalysis>(F);
  auto &SE = FAM.getResult<ScalarEvolutionAnalysis>(F);
  simplifyLoop(&L, &Tree, &Loops, &SE, &FAM.getResult<AssumptionAnalysis>(F),
               nullptr, /*PreserveLCSSA=*/false);
  if (!L.isLoopSimplifyForm())
    return false;
  carryReloadedValues(L, SE);
  if (lacksMeetingCount(L, SE))
    addMeetingCount(L, SE);
  formLCSSARecursively(L, Tree, &Loops, &SE);
  LanePlan Plan(L, Loops, SE);
  if (!Plan.analyze() || !Plan.isPromising())
    return false;
  std::optional<Checks> Needed =
      findChecks(Plan, Wanted.Width, FAM.getResult<AAManager>(F));
  SmallVector<BasicBlock *, 8> Junctions;
  if (!Needed || !Versioner(Plan, Junctions).run(Wanted, *Needed))
    return false;
  bool IsLeftLittle = Needed->empty() && L.isInnermost() && Plan.LeastRuns == 1;
  L.setLoopID(markAsVectorized(L, /*ForbidsUnrolling=*/IsLeftLittle));
  // A constant trip count may leave nothing to the original.
  for (BasicBlock *BB : Junctions)
    ConstantFoldTerminator(BB);
  EliminateUnreachableBlocks(F);
  return true;
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
