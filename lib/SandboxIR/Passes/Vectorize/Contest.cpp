//===- Contest.cpp - Choosing a vectorizer for each region ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The contest is one search of a fixed number of rounds, however many loops
// there are. A round runs one contestant on all regions at once, and notes its
// score at each. The last attempt gives each region to its own winner. Every
// round is an attempt too, since a tree of vectors can span regions and so
// defeat the mixture.
//
//===----------------------------------------------------------------------===//

#include "Contest.h"
#include "Tuning.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// What an instruction adds to a score merely by being there, so that a small
/// gain does not buy much code.
static constexpr double SizeCharge = 0.5;
/// The price is an estimate, so it takes a clear gain to overrule a
/// vectorizer's own judgement.
static constexpr double SteeringHandicap = 1.05;
/// The price may take every inner loop to be long. A widened nest then ties
/// with the loop vectorizer, which runs those, but it is faster if they are
/// short.
static constexpr double BothLengthsTieBreak = 0.95;
/// A smaller gain in a loop is as likely to be a loss.
static constexpr double LoopHandicap = 1.02;
/// The machine may have longer vectors than the price assumes.
static constexpr double ScalableDiscount = 0.75;
/// Fewer iterations than this need a reason in the code or in a profile.
static constexpr unsigned DoubtfulTrips = 8;
/// The share of a round's gain that the mixture of winners must have to beat
/// it. The weights of regions are guesses, and the mixture neglects none.
static constexpr double MixtureShare = 0.98;
static constexpr unsigned MaxWidths = 4;
/// The instructions that the steered rounds may copy between them.
static constexpr unsigned SteeringBudget = 3000;
static constexpr unsigned MinSteeredRounds = 2, MaxSteeredRounds = 7;

namespace {

class Contest {
public:
  Contest(SearchContext &SC, const VectorizeOptions &Options,
          MachineCosts &Machine, ProfileSummaryInfo *Profile)
      : SC(SC), FA(SC.getAnalyses()), F(FA.getLLVMFunction()), Options(Options),
        Machine(Machine), Regions(findRegions(FA, Options.Interleave, Profile)),
        Entries(Regions.size()), Attempts(SC) {}

  void run();

private:
  /// What a round tries at the region of some index. Scalar means nothing.
  using Chooser = function_ref<Choice(unsigned)>;

  void runLoopVectorizerRounds(Preparation First);
  void runWidenerRounds();
  bool runRound(const Twine &Label, Chooser Choose);
  void attempt(const Twine &Label, const Plan &Choices);
  bool carryOut(const Plan &Choices, Plan &Done, Results &Got);
  void priceScalarCode();
  Plan findDone(const Plan &Choices, const Results &Got) const;
  bool hasDoubtfulTrips(unsigned N) const;
  bool trustsLLVM(unsigned N, const Choice &Made, const Result &R) const;
  double getScore(unsigned N, const Choice &Made, const Result &R) const;
  double getTotal(const Plan &Done, const Results &Got) const;
  const Entry *findBest(unsigned N,
                        function_ref<bool(const Choice &)> Counts) const;
  Choice getWinner(unsigned N) const;
  bool growsMachineCode();

  struct LoopNote {
    DebugLoc Location;
    /// Nothing for a loop that is no region.
    std::optional<unsigned> Region;
    std::string Obstacle;
  };
  std::vector<LoopNote> describeLoops();
  void remarkOn(const LoopNote &Note, bool IsApplied);

  SearchContext &SC;
  FunctionAnalyses &FA;
  Function &F;
  const VectorizeOptions &Options;
  MachineCosts &Machine;
  const std::vector<Region> Regions;
  /// For each region.
  std::vector<SmallVector<Entry, 0>> Entries;
  /// Empty until there is something to compare it with.
  Results Scalar;
  Search Attempts;
  /// Whether the rounds are over, and the winners are being put together.
  bool IsMixing = false;
  /// Of the best attempt so far.
  Plan BestPlan;
  Results BestResults;
};

} // namespace

void Contest::priceScalarCode() {
  runLLVM(FA, [&](FunctionCopy &Copy) {
    return runTrial(Copy, Regions, Plan(Regions.size()), Options.Interleave,
                    Scalar, [] { return false; });
  });
}

/// \p Choices without those that had no effect.
Plan Contest::findDone(const Plan &Choices, const Results &Got) const {
  Plan Done = Choices;
  for (auto [C, New, Old] : zip(Done, Got, Scalar))
    if (C.Who == Contestant::LoopVectorizer ? !New.IsLoopVectorized
                                            : New.NumVectors == Old.NumVectors)
      C = Choice();
  return Done;
}

/// Whether the loop of the region \p N looks short only because of values that
/// were made up for another loop. Its price then says nothing about vectors.
bool Contest::hasDoubtfulTrips(unsigned N) const {
  const Region &R = Regions[N];
  return !R.ExitTests.empty() && !Scalar.empty() &&
         Scalar[N].Trips < DoubtfulTrips &&
         R.Trips.value_or(UINT_MAX) >= 8 * DoubtfulTrips;
}

/// Whether \p R is what the loop vectorizer chose by itself, and its judgement
/// is the best that there is.
bool Contest::trustsLLVM(unsigned N, const Choice &Made,
                         const Result &R) const {
  return Made == Choice{Contestant::LoopVectorizer} && !F.hasOptSize() &&
         (hasDoubtfulTrips(N) || !std::isfinite(R.Price));
}

double Contest::getScore(unsigned N, const Choice &Made,
                         const Result &R) const {
  if (F.hasOptSize())
    return R.Price;
  if (trustsLLVM(N, Made, R))
    return Scalar[N].Price / 2;
  const Entry *Rival =
      Made.HandsOnRest && Regions[N].ChoosesByLength
          ? findBest(
                N, [](const Choice &C) { return C.Who != Contestant::Widener; })
          : nullptr;
  bool SuitsBothLengths = Rival &&
                          Rival->Made.Who == Contestant::LoopVectorizer &&
                          R.Price < Scalar[N].Price;
  bool Overrules = SuitsBothLengths ? Made.RestWidth != 0 : Made.isSteered();
  return R.Price * (Regions[N].L && !Made.isScalar() ? LoopHandicap : 1) *
             (Overrules ? SteeringHandicap : 1) *
             (SuitsBothLengths ? BothLengthsTieBreak : 1) *
             (R.Width.isScalable() ? ScalableDiscount : 1) +
         SizeCharge * R.NumInstructions;
}

double Contest::getTotal(const Plan &Done, const Results &Got) const {
  double Total = 0;
  for (auto [N, C, New, Old] : enumerate(Done, Got, Scalar))
    // What has no price to begin with is only in the way.
    if (std::isfinite(Old.Price) || !C.isScalar())
      Total += getScore(N, C, New.IsPriced ? New : Old) * Old.Entries;
  return Total;
}

const Entry *
Contest::findBest(unsigned N, function_ref<bool(const Choice &)> Counts) const {
  const Entry *Best = nullptr;
  for (const Entry &E : Entries[N])
    if (Counts(E.Made) && (!Best || E.Score < Best->Score))
      Best = &E;
  return Best;
}

Choice Contest::getWinner(unsigned N) const {
  const Entry *Best = findBest(N, [](const Choice &) { return true; });
  return Best && Best->Score < getScore(N, Choice(), Scalar[N]) ? Best->Made
                                                                : Choice();
}

bool Contest::growsMachineCode() {
  tidyAfterTrial(FA);
  CostChange Bytes =
      MachineSizeModel(FA, Machine).getChangeSince(SC.getCheckpoint());
  return Bytes.Before.isValid() && Bytes.After > Bytes.Before;
}

/// The body of an attempt.
bool Contest::carryOut(const Plan &Choices, Plan &Done, Results &Got) {
  Transaction Run(SC.getContext());
  auto Leads = [&] {
    double Base = getTotal(Plan(Regions.size()), Scalar);
    double Lead = BestPlan.empty() ? 0 : Base - getTotal(BestPlan, BestResults);
    return Base - getTotal(findDone(Choices, Got), Got) >
           Lead * (IsMixing && !F.hasOptSize() ? MixtureShare : 1);
  };
  // Only a report has a use for the edits of a loser.
  auto IsWanted = [&] { return Scalar.empty() || SC.isReporting() || Leads(); };
  runLLVM(FA, [&](FunctionCopy &Copy) {
    return runTrial(Copy, Regions, Choices, Options.Interleave, Got, IsWanted);
  });
  if (Got.empty())
    return SC.giveUp("it vectorized nothing");
  if (Scalar.empty()) {
    Attempt Aside = Run.setAside();
    priceScalarCode();
    SC.getContext().getTracker().redo(std::move(Aside));
  } else {
    Run.accept();
  }

  Done = findDone(Choices, Got);
  for (auto [N, C, R, Own] : enumerate(Done, Got, Entries))
    if (!C.isScalar())
      Own.push_back({C, R.Price, getScore(N, C, R), R.Width});
  if (all_of(Done, std::mem_fn(&Choice::isScalar)))
    return SC.giveUp("it vectorized nothing");
  // LLVM would tell the user that it could not follow a hint.
  for (auto [Wanted, Made] : zip(Choices, Done))
    if (Wanted.isSteered() && Made.isScalar())
      return SC.giveUp("it did not suit every loop");

  double Before = getTotal(Plan(Regions.size()), Scalar);
  double After = getTotal(Done, Got);
  if (!std::isfinite(After))
    return SC.giveUp("the target cannot price it");
  if (F.hasOptSize() && Leads() && growsMachineCode())
    return SC.giveUp("the machine code would grow");
  auto Round = [](double X) { return std::llround(std::min(X, 0x1p52)); };
  // Rounding must not hide a gain in code that seldom runs.
  InstructionCost Old = Round(Before), New = Round(After);
  InstructionCost ToBeat = Old + Attempts.getBestDelta();
  SC.setCost(Old, Leads() ? std::min(New, ToBeat - 1) : std::max(New, ToBeat));
  return true;
}

void Contest::attempt(const Twine &Label, const Plan &Choices) {
  Plan Done;
  Results Got;
  if (Attempts.attempt(Label, [&] { return carryOut(Choices, Done, Got); })) {
    BestPlan = std::move(Done);
    BestResults = std::move(Got);
  }
}

/// \returns whether there was anything to try.
bool Contest::runRound(const Twine &Label, Chooser Choose) {
  Plan Choices(Regions.size());
  for (auto [N, R] : enumerate(Regions))
    if (!R.IsDirected)
      if (Choice C = Choose(N); !R.IsCold || C.isLLVMsOwn())
        Choices[N] = C;
  if (all_of(Choices, std::mem_fn(&Choice::isScalar)))
    return false;
  attempt(Label, Choices);
  return true;
}

/// Tries the loops that can have the preparation \p First.
void Contest::runLoopVectorizerRounds(Preparation First) {
  const Choice Free{Contestant::LoopVectorizer, First};
  auto Takes = [&](const Region &R) {
    return R.SuitsLoopVectorizer &&
           (First == Preparation::None ? R.IsCountable : First == R.Useful);
  };
  runRound(Free.getName(),
           [&](unsigned N) { return Takes(Regions[N]) ? Free : Choice(); });

  std::vector<SmallVector<Choice, 0>> Tried(Regions.size());
  auto Steer = [&](unsigned N) {
    if (!Takes(Regions[N]) || hasDoubtfulTrips(N))
      return Choice();
    return Tried[N].emplace_back(getNextSteering(
        Regions[N], First, Tried[N], Entries[N],
        Scalar.empty() ? HUGE_VAL : getScore(N, Choice(), Scalar[N])));
  };
  unsigned NumRounds = std::clamp(SteeringBudget / F.getInstructionCount(),
                                  MinSteeredRounds, MaxSteeredRounds);
  for (unsigned Round = 1; Round <= NumRounds; ++Round)
    if (!runRound(Free.getName() + ", steered, round " + Twine(Round), Steer))
      break;
}

void Contest::runWidenerRounds() {
  for (unsigned Step = 0; Step != MaxWidths; ++Step)
    runRound("the widener, round " + Twine(Step + 1), [&](unsigned N) {
      const Region &R = Regions[N];
      const Entry *Best = findBest(
          N, [&](const Choice &C) { return C.Who == Contestant::Widener; });
      if (Step >= R.Widths.size() ||
          (Step && (!Best || Best->Made.Width != R.Widths[Step - 1])))
        return Choice();
      Choice Next{Contestant::Widener, Preparation::None, R.Widths[Step]};
      Next.HandsOnRest = Options.LoopVectorizer && R.SuitsLoopVectorizer &&
                         R.Blocks.front() != R.L->getHeader();
      // Long inner loops are to run as fast as they would without the widener.
      const Entry *Rival = findBest(N, [](const Choice &C) {
        return C.Who == Contestant::LoopVectorizer &&
               C.First == Preparation::None;
      });
      if (Next.HandsOnRest && R.ChoosesByLength && Rival) {
        Next.RestWidth = Rival->Made.Width;
        Next.Interleave = Rival->Made.Interleave;
        Next.MasksTail = Rival->Made.MasksTail;
      }
      return Next;
    });
}

/// It looks at a copy, so that asking for remarks fills no cache of analyses.
std::vector<Contest::LoopNote> Contest::describeLoops() {
  DenseMap<const Loop *, unsigned> Indices;
  for (auto [N, R] : enumerate(Regions))
    if (R.L)
      for (const BasicBlock *BB : R.Blocks)
        Indices[FA.getLoopInfo().getLoopFor(BB)] = N;
  auto Loops = FA.getLoopInfo().getLoopsInPreorder();
  std::vector<LoopNote> Notes;
  runLLVM(FA, [&](FunctionCopy &Copy) {
    for (const Loop *Original : Loops) {
      Loop &L = *Copy.get(Original);
      // Those get their remark when they are vectorized.
      if (L.isInnermost() && isRequested(L))
        continue;
      LoopNote &Note = Notes.emplace_back();
      Note.Location = L.getStartLoc();
      if (auto It = Indices.find(Original); It != Indices.end())
        Note.Region = It->second;
      if (isForbidden(L))
        Note.Obstacle = "a pragma forbids it";
      else if (!L.isInnermost())
        Note.Obstacle = "it contains other loops";
      else
        Note.Obstacle = explainRefusal(L, Copy.getAnalysisManager());
    }
    return false;
  });
  return Notes;
}

void Contest::remarkOn(const LoopNote &Note, bool IsApplied) {
  auto Cost = [](StringRef Key, double Price) {
    return ore::NV(Key, formatv("{0:f0}", Price).str());
  };
  BasicBlock *Region = &F.getEntryBlock();
  if (!Note.Region || Entries[*Note.Region].empty()) {
    FA.getORE().emit(
        OptimizationRemarkMissed(PassName, "NoEntry", Note.Location, Region)
        << "loop not vectorized: " << ore::NV("Reason", Note.Obstacle));
    return;
  }
  unsigned N = *Note.Region;
  Choice Winner = IsApplied ? BestPlan[N] : Choice();
  if (IsApplied && trustsLLVM(N, Winner, BestResults[N])) {
    FA.getORE().emit(
        OptimizationRemark(PassName, "LoopGiven", Note.Location, Region)
        << "loop given to " << ore::NV("Winner", Winner.getName())
        << ", since it could not be priced");
    return;
  }
  const Entry *Next =
      findBest(N, [&](const Choice &C) { return C.Who != Winner.Who; });
  auto Emit = [&](auto Remark) {
    Remark << "loop won by " << ore::NV("Winner", Winner.getName()) << ", cost "
           << Cost("CostBefore", Scalar[N].Price);
    if (!Winner.isScalar())
      Remark << " -> " << Cost("CostAfter", BestResults[N].Price);
    if (Next)
      Remark << "; " << ore::NV("Rival", Next->Made.getName()) << " costs "
             << Cost("RivalCost", Next->Price);
    FA.getORE().emit(Remark);
  };
  if (Winner.isScalar())
    Emit(
        OptimizationRemarkMissed(PassName, "ScalarWon", Note.Location, Region));
  else
    Emit(OptimizationRemark(PassName, "LoopWon", Note.Location, Region));
}

void Contest::run() {
  std::vector<LoopNote> Notes;
  if (OptimizationRemarkEmitter::allowExtraAnalysis(F, PassName))
    Notes = describeLoops();

  bool MayPack = any_of(Regions, std::mem_fn(&Region::HasLikeOperations));
  if (MayPack || any_of(Regions, std::mem_fn(&Region::IsCountable)))
    runRound("sandbox-slp",
             [](unsigned) { return Choice{Contestant::SandboxSLP}; });
  if (MayPack && Options.SLPVectorizer)
    runRound("slp-vectorizer", [&](unsigned N) {
      return Regions[N].HasScalarMarks ? Choice() : Choice{Contestant::LLVMSLP};
    });
  if (Options.LoopVectorizer)
    for (Preparation First :
         {Preparation::None, Preparation::Untangle, Preparation::CountMeeting,
          Preparation::Reroll, Preparation::HoistBounds})
      runLoopVectorizerRounds(First);
  const Choice Flat{Contestant::SandboxSLP, Preparation::FlattenSums};
  runRound(Flat.getName(), [&](unsigned N) {
    return Regions[N].Useful == Flat.First ? Flat : Choice();
  });
  runWidenerRounds();

  Plan Winners;
  for (unsigned N = 0; N != Regions.size(); ++N)
    Winners.push_back(getWinner(N));
  IsMixing = true;
  if (Winners != BestPlan)
    runRound("the winner of each loop and block",
             [&](unsigned N) { return Winners[N]; });

  bool IsApplied = Attempts.applyBest();
  // Where size counts, the attempt has done that.
  if (IsApplied && !F.hasOptSize())
    tidyAfterTrial(FA);
  for (const LoopNote &Note : Notes)
    remarkOn(Note, IsApplied);
}

void runContest(SearchContext &SC, const VectorizeOptions &Options,
                MachineCosts &Machine, ProfileSummaryInfo *Profile) {
  Contest(SC, Options, Machine, Profile).run();
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
