//===- Solver.cpp - Choose counters and formulae --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A beam search adds one counter at a time. Each group takes its cheapest
// formula, given the registers that earlier groups have taken. The true price
// of a register depends on spills, which only the emitted code shows. So the
// search runs with a low, a high and a middle price, and the best solutions of
// each are tried.
//
//===----------------------------------------------------------------------===//

#include "Solver.h"
#include "sandboxir/Search/Budget.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

static constexpr unsigned BeamWidth = 4;
static constexpr Cost RegisterPrices[] = {HeaderWeight / 16, MaxRegisterPrice,
                                          HeaderWeight / 2};
/// The price of a group without a formula. Real prices stay far below it.
static constexpr Cost NoFormulaPrice = Cost(1) << 48;
/// A solution this much dearer than the best is not worth emitting.
static constexpr Cost MaxExcess = HeaderWeight * 3 / 2;

namespace {

struct State {
  /// In ascending order.
  SmallVector<unsigned, 6> Counters;
  Cost Price = 0;
};

class BeamSearch {
public:
  BeamSearch(const SearchSpace &Space, Cost RegisterPrice, Budget &Work)
      : Space(Space), RegisterPrice(RegisterPrice), Work(Work),
        TakenIn(Space.Registers.size()) {}

  /// The best \p Limit solutions, cheapest first.
  SmallVector<Solution, 4> run(unsigned Limit);

private:
  Cost getMarginalPrice(unsigned Register) const;
  std::optional<Cost> evaluate(ArrayRef<unsigned> Counters);

  const SearchSpace &Space;
  Cost RegisterPrice;
  Budget &Work;
  /// The evaluation that last took each register.
  std::vector<unsigned> TakenIn;
  unsigned Evaluation = 0;
  /// What the last evaluation chose.
  Solution Chosen;
};

} // namespace

Cost BeamSearch::getMarginalPrice(unsigned Register) const {
  if (TakenIn[Register] == Evaluation)
    return 0;
  const auto &R = Space.Registers[Register];
  return R.Setup + (R.IsFree ? 0 : RegisterPrice);
}

/// Fails if one of \p Counters would serve no group.
std::optional<Cost> BeamSearch::evaluate(ArrayRef<unsigned> Counters) {
  ++Evaluation;
  Chosen.clear();
  Cost Total = 0;
  auto Take = [&](unsigned Register) {
    Total += getMarginalPrice(Register);
    TakenIn[Register] = Evaluation;
  };
  for (unsigned Number : Counters) {
    const PricedCandidate &C = Space.Counters[Number];
    Total += C.Price + RegisterPrice;
    if (C.StepRegister != None)
      Take(C.StepRegister);
  }

  for (const SearchSpace::Choices &Group : Space.Formulae) {
    const Formula *Best = nullptr;
    Cost BestPrice = NoFormulaPrice;
    auto Consider = [&](const Formula &F) {
      Cost Price = F.Price;
      for (unsigned Register : F.Registers)
        Price += getMarginalPrice(Register);
      if (Price < BestPrice) {
        Best = &F;
        BestPrice = Price;
      }
    };
    for (unsigned Number : Counters)
      for_each(Group.ByCounter[Number], Consider);
    if (Group.Link)
      Consider(*Group.Link);
    Chosen.push_back(Best);
    Total += Best ? Best->Price : NoFormulaPrice;
    if (Best)
      for_each(Best->Registers, Take);
  }

  for (unsigned Number : Counters)
    if (none_of(Chosen,
                [&](const Formula *F) { return F && F->Counter == Number; }))
      return std::nullopt;
  return Total;
}

/// Keeps the \p Limit cheapest states, the earlier first among equals.
static void offer(SmallVectorImpl<State> &Best, const State &New,
                  unsigned Limit) {
  auto *Place =
      find_if(Best, [&](const State &S) { return S.Price > New.Price; });
  if (none_of(Best, [&](const State &S) { return S.Counters == New.Counters; }))
    Best.insert(Place, New);
  if (Best.size() > Limit)
    Best.pop_back();
}

SmallVector<Solution, 4> BeamSearch::run(unsigned Limit) {
  SmallVector<State, 4> Winners;
  SmallVector<State, BeamWidth + 1> Beam = {
      {{}, std::numeric_limits<Cost>::max() - MaxExcess}};
  while (!Beam.empty() && !Work.isExhausted()) {
    SmallVector<State, BeamWidth + 1> Next;
    for (const State &From : Beam) {
      Work.spend(Space.Counters.size() * Space.Groups.size() / 8);
      for (unsigned Number = 0; Number < Space.Counters.size(); ++Number) {
        if (is_contained(From.Counters, Number))
          continue;
        State To = From;
        To.Counters.insert(lower_bound(To.Counters, Number), Number);
        std::optional<Cost> Price = evaluate(To.Counters);
        if (!Price || *Price >= From.Price + HeaderWeight / 2)
          continue;
        To.Price = *Price;
        offer(Next, To, BeamWidth);
        if (!is_contained(Chosen, nullptr))
          offer(Winners, To, Limit);
      }
    }
    Beam = std::move(Next);
  }

  SmallVector<Solution, 4> Solutions;
  for (const State &S : Winners) {
    if (S.Price > Winners[0].Price + MaxExcess)
      break;
    evaluate(S.Counters);
    assert(!is_contained(Chosen, nullptr) && "a group has no formula");
    Solutions.push_back(Chosen);
  }
  return Solutions;
}

SmallVector<Solution, 4> solve(const SearchSpace &Space, unsigned Limit,
                               Budget &Work) {
  SmallVector<SmallVector<Solution, 4>, 3> Rankings;
  for (Cost RegisterPrice : RegisterPrices)
    Rankings.push_back(BeamSearch(Space, RegisterPrice, Work).run(Limit));

  SmallVector<Solution, 4> Result;
  for (size_t Rank = 0, Added = 1; Added != 0; ++Rank) {
    Added = 0;
    for (const auto &Ranking : Rankings) {
      if (Rank >= Ranking.size() || Result.size() >= Limit)
        continue;
      ++Added;
      if (!is_contained(Result, Ranking[Rank]))
        Result.push_back(Ranking[Rank]);
    }
  }
  return Result;
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
