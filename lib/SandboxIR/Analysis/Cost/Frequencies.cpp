//===- Frequencies.cpp - How often each block runs ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A weight of 1 enters at a loop's header and is passed on along the edges. An
// inner loop is one step, which hands what it gets to its exits. If a share S
// of the weight leaves the loop, the header runs 1 / S times.
//
//===----------------------------------------------------------------------===//

#include "Frequencies.h"
#include "TripCounts.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"
#include <numeric>

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// The probability of an edge that should not be taken.
static constexpr double Unlikely = 1.0 / 1024;
/// That of an edge to an error.
static constexpr double Cold = Unlikely * Unlikely;
/// How often a branch on data goes its rarer way against the prediction.
static constexpr double UsualMissShare = 0.1;
static constexpr double MaxTrips = 1e9, MaxFrequency = 1e13;
/// Where control is less likely than this to arrive, early returns get rarer.
static constexpr double FaintReach = 1.0 / 8;
/// Loops that are nested deeper than this are not told apart.
static constexpr unsigned MaxLoopDepth = 64;

using Flow = PerScenario<double>;

static Flow operator*(const Flow &A, const Flow &B) {
  return tabulate(
      [&](unsigned S) { return std::min(A[S] * B[S], MaxFrequency); });
}

static void operator+=(Flow &A, const Flow &B) {
  A = tabulate([&](unsigned S) { return A[S] + B[S]; });
}

static double average(const Flow &F) {
  double Sum = 0;
  // The first is the base, so that equal values give exactly that value.
  for (auto [Each, Likelihood] : zip_equal(F, Likelihoods))
    Sum += (Each - F[0]) * Likelihood;
  return F[0] + Sum;
}

static bool isCold(const BasicBlock &BB) {
  return BB.empty() || BB.isEHPad() || isa<UnreachableInst>(BB.back());
}

/// Whether control that enters \p BB does little more than return.
static bool returnsEarly(const BasicBlock &BB) {
  constexpr unsigned MaxLength = 6;
  auto Returns = [](const BasicBlock *B) {
    return B && isa_and_nonnull<ReturnInst>(B->getTerminator());
  };
  if (Returns(&BB) && BB.hasNPredecessorsOrMore(2))
    return true;
  return (Returns(&BB) || Returns(BB.getSingleSuccessor())) &&
         hasNItemsOrLess(BB.instructionsWithoutDebug(), MaxLength);
}

static constexpr unsigned MaxConditionDepth = 4;

/// The lanes of the vector that \p V is computed from, or 1.
static unsigned countLanes(const Value *V, unsigned Depth = 0) {
  if (auto *Ty = dyn_cast<VectorType>(V->getType()))
    return Ty->getElementCount().getKnownMinValue();
  unsigned Most = 1;
  if (Depth != MaxConditionDepth &&
      isa<BinaryOperator, CmpInst, CastInst, FreezeInst, ExtractElementInst,
          IntrinsicInst>(V))
    for (const Value *Operand : cast<Instruction>(V)->operand_values())
      Most = std::max(Most, countLanes(Operand, Depth + 1));
  return Most;
}

/// How many scalar tests \p Condition stands for, of which any ends a loop.
static unsigned countTests(const Value *Condition, bool ExitsIfTrue,
                           unsigned Depth = 0) {
  using namespace PatternMatch;
  const Value *A = nullptr, *B = nullptr;
  if (Depth == MaxConditionDepth ||
      !(ExitsIfTrue ? match(Condition, m_LogicalOr(m_Value(A), m_Value(B)))
                    : match(Condition, m_LogicalAnd(m_Value(A), m_Value(B)))))
    return countLanes(Condition);
  return countTests(A, ExitsIfTrue, Depth + 1) +
         countTests(B, ExitsIfTrue, Depth + 1);
}

/// The odds that \p Condition holds, if each of its tests holds half the time.
static double guessCondition(const Value *Condition, unsigned Depth = 0) {
  using namespace PatternMatch;
  const Value *A = nullptr, *B = nullptr;
  if (Depth == MaxConditionDepth ||
      !match(Condition, m_LogicalOp(m_Value(A), m_Value(B))))
    return 0.5;
  double First = guessCondition(A, Depth + 1);
  double Second = guessCondition(B, Depth + 1), Both = First * Second;
  return match(Condition, m_LogicalAnd()) ? Both : First + Second - Both;
}

/// The probabilities of the edges of \p Exit by its profile, or else by where
/// they lead. \returns whether it has a profile.
static bool guessEdges(const Instruction &Exit, SmallVectorImpl<double> &Odds) {
  SmallVector<uint32_t, 4> Weights;
  bool HasProfile = extractBranchWeights(Exit, Weights) &&
                    Weights.size() == Exit.getNumSuccessors() &&
                    any_of(Weights, [](uint32_t W) { return W != 0; });
  if (HasProfile)
    Odds.assign(Weights.begin(), Weights.end());
  else
    for (const BasicBlock *To : successors(&Exit))
      Odds.push_back(isCold(*To) ? Cold : isFallback(*To) ? Unlikely : 1);
  if (!HasProfile && isa<BranchInst>(Exit) && Odds.size() == 2 &&
      Odds[0] == Odds[1]) {
    Odds[0] = guessCondition(Exit.getOperand(0));
    Odds[1] = 1 - Odds[0];
  }
  double Sum = std::accumulate(Odds.begin(), Odds.end(), 0.0);
  for (double &Each : Odds)
    Each /= Sum;
  return HasProfile;
}

namespace {

class Propagation {
public:
  Propagation(const FlowGraph &Graph, Inputs &Given, const DataLayout &DL)
      : Graph(Graph), Values(Graph, Given, DL), Weights(Graph.blocks().size()),
        Misses(Graph.blocks().size()), Entries(Graph.loops().size()),
        Trips(Graph.loops().size(), always(1.0)) {}

  void run(EdgeFrequencyFn GetFrequency);
  FactsMap getFacts(const Precedent *Earlier) const;

private:
  struct Edge {
    const BasicBlock *From, *To;
    Flow Weight;
  };
  /// The state of the loop that is being followed.
  struct Walk {
    unsigned L;
    /// The odds of getting from the entry to its header, by the first
    /// iterations of the loops around it.
    double Reach;
    std::optional<CountedExit> Counted;
    SmallPtrSet<const BasicBlock *, 2> OnlyCounted;
    SmallVector<Edge, 2> Exits;
  };

  void send(Walk &W, const Edge &E);
  bool isInvariant(unsigned L, const Value *V, unsigned Depth = 0) const;
  std::optional<Flow> decide(const Instruction &Exit);
  Flow getExitOdds(const Walk &W, const Instruction &Exit, double Guess,
                   bool HasProfile) const;
  std::array<double, 2> dampReturn(const Walk &W, unsigned Block) const;
  void leaveBlock(Walk &W, unsigned Block);
  void visitMembers(Walk &W);
  SmallVector<Edge, 2> visitLoop(unsigned L, double Reach);
  double getDrift(unsigned L, const Flow &Entered,
                  const Precedent &Earlier) const;

  const FlowGraph &Graph;
  Evaluator Values;
  /// For one run of the header of the block's loop.
  SmallVector<Flow, 0> Weights;
  SmallVector<double, 16> Misses;
  /// For one run of the header of the loop's parent.
  SmallVector<Flow, 4> Entries;
  SmallVector<Flow, 4> Trips;
  SmallDenseSet<unsigned, 4> CountedLoops;
};

} // namespace

void Propagation::send(Walk &W, const Edge &E) {
  if (!Graph.contains(W.L, E.To))
    return W.Exits.push_back(E);
  unsigned To = *Graph.find(E.To), Inner = Graph.getLoopOf(To);
  if (Inner == W.L && Graph.isHeader(To))
    return;
  Values.addArrival(To, E.From, E.Weight);
  if (Inner == W.L)
    return Weights[To] += E.Weight;
  // An edge into the middle of a loop counts as one to its header.
  while (Graph.loops()[Inner].Parent != W.L)
    Inner = Graph.loops()[Inner].Parent;
  Entries[Inner] += E.Weight;
}

bool Propagation::isInvariant(unsigned L, const Value *V,
                              unsigned Depth) const {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !Graph.contains(L, I->getParent()))
    return true;
  return Depth != MaxConditionDepth &&
         isa<BranchInst, SwitchInst, CmpInst, BinaryOperator, CastInst,
             SelectInst, ExtractElementInst>(I) &&
         all_of(seq(I->isTerminator() ? 1 : I->getNumOperands()),
                [&](unsigned N) {
                  return isInvariant(L, I->getOperand(N), Depth + 1);
                });
}

/// The probability of the first edge of \p Exit, if the scenarios settle it.
std::optional<Flow> Propagation::decide(const Instruction &Exit) {
  const auto *Branch = dyn_cast<BranchInst>(&Exit);
  if (!Branch || !Branch->isConditional())
    return std::nullopt;
  Sampled Test = Values.get(Branch->getCondition());
  // One compare of two pointers is no check for an overlap.
  const auto *Cmp = dyn_cast<ICmpInst>(Branch->getCondition());
  if (Test.Basis == Sampled::Guess ||
      (Test.Basis == Sampled::Apart && Cmp &&
       Cmp->getOperand(0)->getType()->isPointerTy()))
    return std::nullopt;
  if (Test.Basis == Sampled::Apart &&
      any_of(successors(Branch), [](auto *To) { return isFallback(*To); }))
    return std::nullopt;
  double Doubt = isa<Constant>(Branch->getCondition()) ? 0 : Unlikely;
  return tabulate(
      [&](unsigned S) { return Test.Values[S] ? 1 - Doubt : Doubt; });
}

/// The probability that \p Exit leaves its loop. It is \p Guess by its edges.
Flow Propagation::getExitOdds(const Walk &W, const Instruction &Exit,
                              double Guess, bool HasProfile) const {
  // A loop with a counter mostly ends by that.
  constexpr double CountedBias = 4, MaxOdds = 0.9;
  const BasicBlock *BB = Exit.getParent();
  bool IsCounted = W.Counted && W.Counted->Block == BB;
  Flow Assumed = getAssumedTrips(Graph, W.L);
  double Tests = 1;
  if (isa<BranchInst>(Exit))
    Tests = countTests(Exit.getOperand(0),
                       !Graph.contains(W.L, Exit.getSuccessor(0))) -
            IsCounted;
  bool IsInvariant = isInvariant(W.L, &Exit);
  return tabulate([&](unsigned S) {
    double ByCount = IsCounted ? 1 / W.Counted->Trips[S] : 0;
    if (W.OnlyCounted.contains(BB))
      return ByCount;
    if (HasProfile)
      return std::max(Guess, ByCount);
    // An invariant exit is taken in the first iteration or never.
    if (IsInvariant)
      return Guess / (Guess + (1 - Guess) *
                                  (W.Counted ? W.Counted->Trips : Assumed)[S]);
    double ByData =
        std::min(MaxOdds, Tests / Assumed[S] / (W.Counted ? CountedBias : 1));
    if (Guess <= Cold)
      ByData *= Cold;
    return ByCount + (1 - ByCount) * ByData;
  });
}

/// Factors for the guessed odds of the two edges of \p Block. A parser has
/// dozens of checks in a row, and if each early return took half of what
/// reaches it, the loops behind them would be priced at nothing.
std::array<double, 2> Propagation::dampReturn(const Walk &W,
                                              unsigned Block) const {
  std::array<double, 2> Factors = {1, 1};
  double Share = W.Reach * average(Weights[Block]) / FaintReach;
  if (Share >= 1 ||
      (W.L != FlowGraph::Outside && Graph.loops()[W.L].IsInnermost))
    return Factors;
  const Instruction *Exit = Graph.blocks()[Block]->getTerminator();
  for (unsigned N : {0, 1})
    if (const BasicBlock &Other = *Exit->getSuccessor(!N);
        returnsEarly(*Exit->getSuccessor(N)) && !returnsEarly(Other) &&
        !isCold(Other) && !isFallback(Other))
      Factors[N] = std::max(Share * Share * Share, Unlikely);
  return Factors;
}

void Propagation::leaveBlock(Walk &W, unsigned Block) {
  const BasicBlock *BB = Graph.blocks()[Block];
  const Instruction *Exit = BB->getTerminator();
  if (!Exit || !Exit->getNumSuccessors())
    return;
  SmallVector<double, 4> Odds;
  bool HasProfile = guessEdges(*Exit, Odds);
  auto Leaves = [&](unsigned N) {
    return W.L != FlowGraph::Outside &&
           !Graph.contains(W.L, Exit->getSuccessor(N));
  };
  double Leaving = 0, Staying = 0;
  for (auto [N, Each] : enumerate(Odds))
    (Leaves(N) ? Leaving : Staying) += Each;

  bool IsExiting = any_of(seq<unsigned>(Odds.size()), Leaves);
  Flow ExitOdds = {};
  std::optional<Flow> Decided;
  if (IsExiting)
    ExitOdds = getExitOdds(W, *Exit, Leaving, HasProfile);
  else if (!(Decided = decide(*Exit)))
    Misses[Block] =
        (1 - *max_element(Odds)) *
        (Exit->hasMetadata(LLVMContext::MD_unpredictable) ? 1 : UsualMissShare);
  // An invariant branch can only be mispredicted in the first iteration.
  if (Misses[Block] > 0 && W.L != FlowGraph::Outside && isInvariant(W.L, Exit))
    Misses[Block] /=
        average(W.Counted ? W.Counted->Trips : getAssumedTrips(Graph, W.L));

  // An uncounted loop keeps its exits, since they decide its trip count.
  if (Odds.size() == 2 && !HasProfile && !Decided &&
      (!IsExiting ||
       (W.Counted && W.Counted->Block != BB && !W.OnlyCounted.contains(BB)))) {
    std::array<double, 2> Factors = dampReturn(W, Block);
    double Shift = Odds[0] * (1 - Factors[0]) - Odds[1] * (1 - Factors[1]);
    if (IsExiting) {
      ExitOdds = ExitOdds * always(Factors[Leaves(1)]);
    } else {
      Odds[0] -= Shift;
      Odds[1] += Shift;
    }
  }

  for (unsigned N = 0; N != Odds.size(); ++N) {
    bool IsExit = Leaves(N);
    double Group = IsExit ? Leaving : Staying;
    double Share = Group > 0 ? Odds[N] / Group : 1;
    Flow Taken = tabulate([&](unsigned S) {
      if (Decided)
        return N ? 1 - (*Decided)[S] : (*Decided)[S];
      return Share * (IsExit ? ExitOdds[S] : 1 - ExitOdds[S]);
    });
    send(W, {BB, Exit->getSuccessor(N), Weights[Block] * Taken});
  }
}

void Propagation::visitMembers(Walk &W) {
  for (unsigned Block : Graph.loops()[W.L].Members) {
    unsigned Inner = Graph.getLoopOf(Block);
    if (Inner == W.L)
      leaveBlock(W, Block);
    else if (Graph.loops()[Inner].Depth <= MaxLoopDepth)
      for (const Edge &E : visitLoop(Inner, W.Reach * average(Entries[Inner])))
        send(W, {E.From, E.To, E.Weight * Entries[Inner]});
  }
}

/// \returns where the loop leaves to, when it is entered once.
SmallVector<Propagation::Edge, 2> Propagation::visitLoop(unsigned L,
                                                         double Reach) {
  Walk W{L, Reach, {}, {}, {}};
  W.Counted = findCountedExit(Graph, L, Values, W.OnlyCounted);
  if (W.Counted)
    CountedLoops.insert(L);
  Flow Count = W.Counted ? W.Counted->Trips : getAssumedTrips(Graph, L);
  auto Go = [&](double Share, Sampled::Trust Basis) {
    Values.setIteration(L, tabulate([&](unsigned S) -> int64_t {
                          return (std::min(Count[S], MaxTrips) - 1) * Share;
                        }),
                        Basis);
  };

  // The iteration in the middle stands for all.
  Go(0.5, Sampled::Guess);
  Weights[Graph.loops()[L].Members.front()] = always(1.0);
  visitMembers(W);
  Go(1, W.Counted && W.Exits.size() == W.OnlyCounted.size() ? Sampled::Known
                                                            : Sampled::Guess);

  Flow Leaving = {};
  for (const Edge &E : W.Exits)
    Leaving += E.Weight;
  Trips[L] = tabulate([&](unsigned S) {
    return W.Exits.empty() ? Count[S] : 1 / std::max(Leaving[S], 1 / MaxTrips);
  });
  for (Edge &E : W.Exits)
    E.Weight = E.Weight * Trips[L];
  return std::move(W.Exits);
}

void Propagation::run(EdgeFrequencyFn GetFrequency) {
  Walk Top{FlowGraph::Outside, 1, {}, {}, {}};
  for (const BasicBlock *BB : Graph.blocks()) {
    if (BB->isEntryBlock())
      send(Top, {nullptr, BB, always(1.0)});
    SmallPtrSet<const BasicBlock *, 4> Seen;
    for (const BasicBlock *Pred : predecessors(BB)) {
      if (!Pred || !Pred->getParent() || Graph.find(Pred) ||
          !Seen.insert(Pred).second)
        continue;
      Flow In = always(GetFrequency(*Pred, *BB));
      if (In[0] > BlockFacts::MinFrequency)
        send(Top, {Pred, BB, In});
    }
  }
  visitMembers(Top);
}

/// By what factor guesses have changed the frequency of \p L since \p Earlier.
double Propagation::getDrift(unsigned L, const Flow &Entered,
                             const Precedent &Earlier) const {
  constexpr double MaxDrift = 64;
  for (unsigned Block : Graph.loops()[L].Members) {
    BlockFacts Old = Earlier.Facts.lookup(Graph.blocks()[Block]);
    if (Graph.getLoopOf(Block) != L || Old.Entries == 0)
      continue;
    double ByEntries = average(Entered) / Old.Entries;
    double ByRuns =
        average(Entered * Trips[L] * Weights[Block]) / Old.Frequency;
    // A test that moves out of a loop changes its entries, but not its runs.
    auto GetSize = [](double Ratio) { return std::max(Ratio, 1 / Ratio); };
    bool MayRunLess = Earlier.HasCopies || CountedLoops.contains(L);
    double Drift = MayRunLess && GetSize(ByEntries) <= GetSize(ByRuns)
                       ? ByEntries
                       : ByRuns;
    return Drift < MaxDrift && Drift > 1 / MaxDrift ? Drift : 1;
  }
  return 1;
}

static bool isClose(double A, double B) {
  return std::abs(A - B) <= 1e-5 * std::max(A, B);
}

bool BlockFacts::isLike(const BlockFacts &Other) const {
  return isClose(Frequency, Other.Frequency) && isClose(Trips, Other.Trips) &&
         isClose(Misses, Other.Misses) && Header == Other.Header;
}

FactsMap Propagation::getFacts(const Precedent *Earlier) const {
  if (Earlier && count_if(Earlier->Facts, [](const auto &Entry) {
                   return Entry.second.IsHeader;
                 }) < int64_t(Graph.loops().size()) - 1)
    Earlier = nullptr; // A loop was copied, and shares its work with the copy.

  SmallVector<Flow, 4> Entered(Graph.loops().size(), always(1.0));
  for (unsigned L = Entered.size(); --L;) {
    unsigned Parent = Graph.loops()[L].Parent;
    Entered[L] = Entered[Parent] * Trips[Parent] * Entries[L];
    if (Earlier)
      Entered[L] = Entered[L] * always(1 / getDrift(L, Entered[L], *Earlier));
  }

  FactsMap Result;
  for (auto [Block, BB] : enumerate(Graph.blocks())) {
    unsigned L = Graph.getLoopOf(Block);
    Flow Runs = Entered[L] * Trips[L];
    BlockFacts &Facts = Result[BB];
    Facts.Frequency =
        std::max(average(Runs * Weights[Block]), BlockFacts::MinFrequency);
    Facts.Misses = Misses[Block];
    if (L != FlowGraph::Outside) {
      Facts.Entries = std::max(average(Entered[L]), BlockFacts::MinFrequency);
      Facts.IsHeader = Graph.isHeader(Block);
    }
    if (L != FlowGraph::Outside && Graph.loops()[L].IsInnermost) {
      Facts.Header = Graph.getHeader(L);
      // The count as the average iteration sees it.
      double Total = average(Runs);
      Facts.Trips = Total > 0 ? average(Runs * Trips[L]) / Total : 1;
    }

    if (!Earlier || Earlier->HasCopies || !Earlier->Facts.contains(BB))
      continue;
    // A block that has effects cannot have been bypassed.
    constexpr double MaxDrift = 16;
    BlockFacts Old = Earlier->Facts.lookup(BB);
    double Drift = Facts.Frequency / Old.Frequency;
    bool SameLoop =
        L == FlowGraph::Outside
            ? Old.Entries == 0
            : isClose(average(Runs),
                      Earlier->Facts.lookup(Graph.getHeader(L)).Frequency);
    if (SameLoop && Drift != 1 && Drift < MaxDrift && Drift > 1 / MaxDrift &&
        (!Earlier->Rewired.contains(BB) ||
         any_of(*BB, [](auto &I) { return I.mayHaveSideEffects(); })))
      Facts.Frequency = Old.Frequency;
  }
  return Result;
}

FactsMap computeFrequencies(ArrayRef<const BasicBlock *> Region, Inputs &Given,
                            EdgeFrequencyFn GetFrequency,
                            const Precedent *Earlier) {
  if (Region.empty())
    return FactsMap();
  FlowGraph Graph(Region);
  const DataLayout &DL = Region.front()->getDataLayout();
  chooseInputs(Graph, Given, DL);
  Propagation Flows(Graph, Given, DL);
  // Nothing comes from a block of the region that control cannot reach.
  SmallPtrSet<const BasicBlock *, 16> Inside;
  if (Graph.blocks().size() != Region.size())
    Inside.insert(Region.begin(), Region.end());
  Flows.run([&](const BasicBlock &From, const BasicBlock &To) {
    return Inside.contains(&From) ? 0 : GetFrequency(From, To);
  });
  return Flows.getFacts(Earlier);
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
