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
  /// \p Junctions gets the new blocks outside the copies.
  Versioner(const LanePlan &Plan, SmallVectorImpl<BasicBlock *> &Junctions)
      : Plan(Plan), Junctions(Junctions), Preheader(Plan.L.getLoopPreheader()),
        Expander(makeExpander(Plan.SE, *Preheader)),
        B(Preheader->getTerminator()) {}

  bool run(unsigned Width, const Checks &Needed, bool LeavesLongLoops);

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
  void leaveLongLoops();
  BasicBlock *addBlock(const Twine &Name) {
    return Junctions.emplace_back(BasicBlock::Create(
        B.getContext(), Name, Preheader->getParent(), Plan.L.getHeader()));
  }
  void emitCopy(unsigned Width);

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
  Value *All = nullptr;
  for (auto [Low, High] : Needed) {
    Value *Greater = expand(High);
    // The bounds of an access that never happens may be poison.
    Value *Holds = B.CreateFreeze(B.CreateICmpUGE(Greater, expand(Low)));
    All = All ? B.CreateAnd(All, Holds) : Holds;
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

void Versioner::emitCopy(unsigned Width) {
  BasicBlock *Entry = addBlock("lanes.entry"), *Exit = addBlock("lanes.exit"),
             *Rest = addBlock("lanes.rest");
  Value *End = B.CreateAnd(Share, -uint64_t(Width));
  Value *IsTooShort = Plan.LeastRuns == 1
                          ? B.CreateICmpEQ(Now.Done, End)
                          : B.CreateICmpULT(B.CreateSub(End, Now.Done),
                                            B.getInt64(Plan.LeastRuns * Width));
  B.CreateCondBr(IsTooShort, Rest, Entry);
  Widener Copy(Plan, Inductions, Strides, Width, Now.Values, Entry, Exit);
  Copy.run(Now.Done, End);
  forgetVariables(Plan.L, *Entry->getTerminator());

  BasicBlock *Finished = Plan.L.getExitBlock();
  for (PHINode &Phi : Finished->phis())
    Phi.addIncoming(
        Copy.getLiveOut(Phi.getIncomingValueForBlock(Plan.L.getLoopLatch())),
        Exit);
  B.SetInsertPoint(Exit);
  B.CreateCondBr(B.CreateICmpEQ(End, Trips), Finished, Rest);
  join({Exit, End, Copy.getResults()}, Rest);
  Copy.eraseDeadCode();
}

/// Keeps the copies from running if an inner loop that suits LLVM is long.
void Versioner::leaveLongLoops() {
  // Lanes that must be shuffled together are overtaken sooner.
  bool AreAdjacent =
      all_of(make_second_range(Plan.Accesses), [](const LaneAccess &A) {
        return A.Step && std::abs(*A.Step) <= A.Size;
      });
  unsigned LongestShortLoop = AreAdjacent ? 48 : 12;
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

bool Versioner::run(unsigned Width, const Checks &Needed,
                    bool LeavesLongLoops) {
  if (!canExpandAll(Needed))
    return false;
  Share = Trips = expand(Plan.Trips);
  if (LeavesLongLoops)
    leaveLongLoops();
  for (auto [V, Affine] : Plan.Inductions) {
    Value *Start = expand(Affine->getStart());
    Inductions[V] = {Start, expand(Affine->getOperand(1))};
  }
  for (const LaneAccess &A : make_second_range(Plan.Accesses))
    if (A.Stride)
      Strides[A.Stride] = expand(A.Stride);
  Value *MayRun = emitChecks(Needed);

  BasicBlock *Header = Plan.L.getHeader();
  Progress Start = {Preheader, B.getInt64(0), {}};
  for (PHINode &Phi : Header->phis())
    if (!Inductions.contains(&Phi))
      Start.Values[&Phi] = Plan.getStart(Phi);
  Now = Start;
  Now.From = addBlock("lanes.checked");
  BasicBlock *Checked = Now.From;
  B.SetInsertPoint(Checked);
  emitCopy(Width);
  auto *Known = dyn_cast<ConstantInt>(Trips);
  unsigned Narrower =
      Known ? bit_floor(Known->getZExtValue() % Width) : Width / 4;
  if (Narrower >= 4)
    emitCopy(Narrower);

  auto *Old = cast<BranchInst>(Preheader->getTerminator());
  if (MayRun) {
    BasicBlock *Scalar = addBlock("lanes.scalar");
    B.CreateBr(Scalar);
    join(Start, Scalar);
    IRBuilder<>(Old).CreateCondBr(
        MayRun, Checked, Scalar,
        MDBuilder(B.getContext()).createBranchWeights(127, 1));
    Old->eraseFromParent();
  } else {
    Old->setSuccessor(0, Checked);
  }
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

bool widen(Loop &L, unsigned Width, bool LeavesLongLoops,
           FunctionAnalysisManager &FAM) {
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
      findChecks(Plan, Width, FAM.getResult<AAManager>(F));
  SmallVector<BasicBlock *, 8> Junctions;
  if (!Needed ||
      !Versioner(Plan, Junctions).run(Width, *Needed, LeavesLongLoops))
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
