//===- Waits.cpp - The time that code takes beyond its work ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Code takes as long as the slowest of four things: issuing its instructions,
// its busiest port, its critical path, and in a loop the longest chain from one
// iteration to the next.
//
// A processor runs ahead while it waits, so the path of a short block overlaps
// with the code around it. With work W and a window of size S, (W + S) / W runs
// of the block are under way at once, and the path counts for so much less.
//
//===----------------------------------------------------------------------===//

#include "Waits.h"
#include "Spills.h"
#include "sandboxir/Analysis/Addresses.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// For how long a failure to forward holds up other loads.
static constexpr int64_t FailureStall = 6 * Cycle;
/// Even code that mostly waits is a little faster for having less to do.
static constexpr double WaitShare = 7.0 / 8;

/// What the integer stores of \p Code lose, since two in a row only share a
/// cycle if they write the same cache line.
static double getTimeBetweenLines(const Trace &Code) {
  constexpr double LineBytes = 64;
  double Time = 0;
  std::optional<std::pair<AddressBase, int64_t>> Last;
  for (const Trace::Step &S : Code.steps()) {
    if (!isa<StoreInst>(S.I) || !S.I->getOperand(0)->getType()->isIntOrPtrTy())
      continue;
    auto Next = decomposeAddress(S.I->getOperand(1), S.I->getDataLayout());
    double Distance = Last ? LineBytes : 0;
    if (Last && Last->first == Next.first)
      Distance = std::abs(double(Next.second) - double(Last->second));
    Time += S.Share * std::min(1.0, Distance / LineBytes) * Cycle / 2;
    Last = std::move(Next);
  }
  return Time;
}

/// The time of the busiest port in an iteration of \p Code.
static double getPortTime(const Trace &Code, const Processor &Target) {
  double Ports[NumPorts] = {};
  for (const Trace::Step &S : Code.steps()) {
    // The ports catch up while a callee runs.
    if (isa<CallBase>(S.I) && !isa<IntrinsicInst>(S.I) && S.Share >= 0.5)
      return 0;
    Target.addDemand(*S.I, S.Cost, S.Share, Ports);
  }
  // Cache lines can at most double the time of the stores.
  if (2 * Ports[StorePort] > Code.getWork())
    Ports[StorePort] += getTimeBetweenLines(Code);
  // The branch back takes a cycle.
  return std::max<double>(Cycle, *max_element(Ports));
}

Timing::Timing(const Trace &Code, const CostModel &Prices,
               const Processor &Target, ArrayRef<Forwarding> Forwardings)
    : Code(Code), Dependences(Code, Prices, Forwardings),
      Lengths(Dependences.measure()) {
  Parts &Time = Fixed;
  for (const Forwarding &F : Forwardings)
    if (F.Fails)
      Time[CostBreakdown::Stalls] += FailureStall * Code.steps()[F.Load].Share;
  Time[CostBreakdown::Spills] = priceSpills(Code, Target);
  for (const Trace::Block &B : Code.blocks())
    Time[CostBreakdown::Branches] +=
        Processor::Misprediction * B.Facts.Misses * Code.getShare(B.BB);
  if (Code.isLoop() && Target.getNumRegisters(/*Vector=*/false))
    Ports = getPortTime(Code, Target);
  Unedited = combine(Code.getWork(), Lengths);
}

Waits Timing::combine(double Work, Chains::Lengths Chain) const {
  Waits Result{Fixed};
  Parts &Time = Result.Time;
  double Issue = Work + Time[CostBreakdown::Spills];
  auto GetExposed = [](double Work) {
    return Work / (Work + Processor::Window);
  };
  double Latency = Chain.Path * GetExposed(Issue);
  Result.Slack = Issue + Processor::Window - 2 * Chain.Path;
  if (Code.isLoop()) {
    double Trips = Code.blocks().front().Facts.Trips;
    Latency = std::max(Latency, Chain.Recurrence * GetExposed(Issue * Trips));
    Result.Slack = std::min(Result.Slack, Issue - 2 * Chain.Recurrence);
  }
  // A stall is part of the chain that it is on, but adds to the time of a port.
  Latency -= Time[CostBreakdown::Stalls];
  if (std::max(Latency, Ports) > Issue) {
    Time[Latency > Ports ? CostBreakdown::Latency : CostBreakdown::Ports] =
        (std::max(Latency, Ports) - Issue) * WaitShare;
    Result.Slack = 0;
  }
  if (Time[CostBreakdown::Spills] > 0)
    Result.Slack = 0;
  return Result;
}

Waits Timing::getWaitsWith(MutableArrayRef<Substitute> Substitutes) {
  double Work = Code.getWork(), Longer = 0;
  bool ChangesChains = false;
  for (const Substitute &S : Substitutes) {
    const Trace::Step &Old = Code.steps()[S.Position];
    Work += Old.Share * (S.Cost - Old.Cost);
    float Added = S.Latency - Dependences.latencyAt(S.Position);
    Longer += std::max(0.0F, Added);
    ChangesChains |= Added != 0;
  }
  Waits Result = combine(Work, Lengths);
  if (!ChangesChains || Result.Slack > Longer)
    return Result;

  auto Exchange = [&] {
    for (Substitute &S : Substitutes)
      std::swap(S.Latency, Dependences.latencyAt(S.Position));
  };
  Exchange();
  Result = combine(Work, Dependences.measure());
  Exchange();
  return Result;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
