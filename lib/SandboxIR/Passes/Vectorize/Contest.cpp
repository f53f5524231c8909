//===- Contest.cpp - Choosing a vectorizer for each region
//------------------===//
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
static constexpr unsigned MaxWidths = 4;

namespace {

/// A choice that took effect at some region.
struct Entry {
  Choice Made;
  double Price = 0;
  double Score = 0;
};

class Contest {
public:
  Contest(SearchContext &SC, const VectorizeOptions &Options,
          MachineCosts &Machine)
      : SC(SC), FA(SC.getAnalyses()), F(FA.getLLVMFunction()), Options(Options),
        Machine(Machine), Regions(findRegions(FA)), Entries(Regions.size()),
        Attempts(SC) {}

  void run();

private:
  /// What a round tries at the region of some index. Scalar means nothing.
  using Chooser = function_ref<Choice(unsigned)>;

  void runLoopVectorizerRounds(Preparation First);
  void runJamRounds(Contestant Who);
  void runRound(const Twine &Label, Chooser Choose);
  void attempt(const Twine &Label, const Plan &Choices);
  bool carryOut(const Plan &Choices, Plan &Done, Results &Got);
  void priceScalarCode();
  Plan findDone(const Plan &Choices, const Results &Got) const;
  double getScore(const Choice &Made, const Result &R) const;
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
  /// What was done in each attempt that could have been kept.
  std::vector<Plan> Judged;
  /// Of the best attempt so far.
  Plan BestPlan;
  Results BestResults;
};

} // namespace

void Contest::priceScalarCode() {
  runLLVM(FA, [&](FunctionCopy &Copy) {
    return runTrial(Copy, Regions, Plan(Regions.size()), Scalar,
                    [] { return false; });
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

double Contest::getScore(const Choice &Made, const Result &R) const {
  if (F.hasOptSize())
    return R.Price;
  return R.Price * (Made.isSteered() ? SteeringHandicap : 1) +
         SizeCharge * R.NumInstructions;
}

double Contest::getTotal(const Plan &Done, const Results &Got) const {
  double Total = 0;
  for (auto [C, New, Old] : zip(Done, Got, Scalar))
    // What has no price to begin with is only in the way.
    if (std::isfinite(Old.Price) || !C.isScalar())
      Total += getScore(C, New) * Old.Entries;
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
  return Best && Best->Score < getScore(Choice(), Scalar[N]) ? Best->Made
                                                             : Choice();
}

bool Contest::growsMachineCode() {
  CostChange Bytes =
      MachineSizeModel(FA, Machine).getChangeSince(SC.getCheckpoint());
  return Bytes.Before.isValid() && Bytes.After > Bytes.Before;
}

/// The body of an attempt.
bool Contest::carryOut(const Plan &Choices, Plan &Done, Results &Got) {
  Transaction Run(SC.getContext());
  auto Leads = [&] {
    return getTotal(findDone(Choices, Got), Got) <
           (BestPlan.empty() ? getTotal(Plan(Regions.size()), Scalar)
                             : getTotal(BestPlan, BestResults));
  };
  // Only a report has a use for the edits of a loser.
  auto IsWanted = [&] { return Scalar.empty() || SC.isReporting() || Leads(); };
  runLLVM(FA, [&](FunctionCopy &Copy) {
    return runTrial(Copy, Regions, Choices, Got, IsWanted);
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
  for (auto [C, R, Own] : zip(Done, Got, Entries))
    if (!C.isScalar())
      Own.push_back({C, R.Price, getScore(C, R)});
  if (all_of(Done, std::mem_fn(&Choice::isScalar)))
    return SC.giveUp("it vectorized nothing");
  // LLVM would tell the user that it could not follow a hint.
  for (auto [Wanted, Made] : zip(Choices, Done))
    if (Wanted.isSteered() && Made.isScalar())
      return SC.giveUp("it did not suit every loop");
  Judged.push_back(Done);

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

void Contest::runRound(const Twine &Label, Chooser Choose) {
  Plan Choices(Regions.size());
  for (auto [N, R] : enumerate(Regions))
    if (!R.IsDirected)
      Choices[N] = Choose(N);
  if (!all_of(Choices, std::mem_fn(&Choice::isScalar)))
    attempt(Label, Choices);
}

/// Tries the loops that can have the preparation \p First.
void Contest::runLoopVectorizerRounds(Preparation First) {
  const Choice Free{Contestant::LoopVectorizer, First};
  const std::string Name = Free.getName();
  auto Run = [&](const Twine &Label, Chooser Choose) {
    runRound(Name + Label, [&](unsigned N) {
      return Regions[N].SuitsLoopVectorizer &&
                     (First == Preparation::None || First == Regions[N].Useful)
                 ? Choose(N)
                 : Choice();
    });
  };
  auto Steer = [&](unsigned Width, unsigned Interleave, bool Masks = false) {
    return Choice{Free.Who, First, Width, Interleave, Masks};
  };
  auto GetBest = [&](unsigned N) {
    const Entry *Best = findBest(N, [&](const Choice &C) {
      return C.Who == Free.Who && C.First == First && C.Width;
    });
    return Best ? Best->Made : Choice();
  };

  Run("", [&](unsigned) { return Free; });
  // Each loop goes on to the next width, or count, while the last was its best.
  for (unsigned Step = 0; Step != MaxWidths; ++Step)
    Run(" at 1/" + Twine(1 << Step) + " of the full width", [&](unsigned N) {
      unsigned Width = Regions[N].MaxWidth >> Step;
      return Width > 1 && (!Step || GetBest(N).Width == 2 * Width)
                 ? Steer(Width, 1)
                 : Choice();
    });
  for (unsigned Count : {2, 4})
    Run(" with interleave " + Twine(Count), [&](unsigned N) {
      Choice Best = GetBest(N);
      return Regions[N].MayInterleave && 2 * Best.Interleave == Count
                 ? Steer(Best.Width, Count)
                 : Choice();
    });
  Run(" with a masked tail", [&](unsigned N) {
    Choice Best = GetBest(N);
    return Regions[N].MayMaskTail && Best.Width ? Steer(Best.Width, 1, true)
                                                : Choice();
  });
}

void Contest::runJamRounds(Contestant Who) {
  const Choice Kind{Who, Preparation::UnrollAndJam};
  for (unsigned Step = 0; Step != MaxWidths; ++Step)
    runRound(Kind.getName() + ", round " + Twine(Step + 1), [&](unsigned N) {
      ArrayRef<unsigned> Counts = Regions[N].JamCounts;
      const Entry *Best = findBest(N, [&](const Choice &C) {
        return C.Who == Who && C.First == Kind.First;
      });
      return Step < Counts.size() &&
                     (!Step || (Best && Best->Made.Width == Counts[Step - 1]))
                 ? Choice{Who, Kind.First, Counts[Step]}
                 : Choice();
    });
}

/// It looks at a copy, so that asking for remarks fills no cache of analyses.
std::vector<Contest::LoopNote> Contest::describeLoops() {
  DenseMap<const Loop *, unsigned> Indices;
  for (auto [N, R] : enumerate(Regions))
    if (R.L)
      Indices[R.L] = Indices[FA.getLoopInfo().getLoopFor(R.Blocks[0])] = N;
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

  runRound("sandbox-slp",
           [](unsigned) { return Choice{Contestant::SandboxSLP}; });
  if (Options.SLPVectorizer)
    runRound("slp-vectorizer", [&](unsigned N) {
      return Regions[N].HasScalarMarks ? Choice() : Choice{Contestant::LLVMSLP};
    });
  if (Options.LoopVectorizer)
    for (Preparation First : {Preparation::None, Preparation::SplitAddresses,
                              Preparation::CountMeeting})
      runLoopVectorizerRounds(First);
  runJamRounds(Contestant::SandboxSLP);
  if (Options.SLPVectorizer)
    runJamRounds(Contestant::LLVMSLP);

  Plan Winners;
  for (unsigned N = 0; N != Regions.size(); ++N)
    Winners.push_back(getWinner(N));
  if (!is_contained(Judged, Winners))
    runRound("the winner of each loop and block",
             [&](unsigned N) { return Winners[N]; });

  bool IsApplied = Attempts.applyBest();
  for (const LoopNote &Note : Notes)
    remarkOn(Note, IsApplied);
}

void runContest(SearchContext &SC, const VectorizeOptions &Options,
                MachineCosts &Machine) {
  Contest(SC, Options, Machine).run();
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
