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
#include "Forwarding.h"
#include "Spills.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// What a load waits beyond its usual latency, if a store can serve it or not.
static constexpr int64_t ForwardingDelay = Cycle, FailureDelay = 12 * Cycle;
/// For how long a failure to forward holds up other loads.
static constexpr int64_t FailureStall = 6 * Cycle;
/// From a scalar register to a vector one.
static constexpr int64_t TransferDelay = 3 * Cycle;
/// Even code that mostly waits is a little faster for having less to do.
static constexpr double WaitShare = 7.0 / 8;

namespace {

/// The dependences between the steps of a trace.
class Chains {
public:
  Chains(const Trace &Code, const CostModel &Prices,
         ArrayRef<Forwarding> Forwardings);

  /// When the last result of one run is ready.
  float Path = 0;
  /// How much later each iteration is ready than the one before.
  float Recurrence = 0;

private:
  struct Edge {
    unsigned From, Distance;
    float Delay;
    /// For a PHI inside the trace, the share of runs that take this edge.
    float Odds;
  };
  struct Node {
    unsigned EndOfEdges;
    float Latency;
  };

  void addOperands(const Trace &Code, unsigned Position);
  void simulate();

  SmallVector<Node, 32> Nodes;
  SmallVector<Edge, 64> Edges;
};

} // namespace

Chains::Chains(const Trace &Code, const CostModel &Prices,
               ArrayRef<Forwarding> Forwardings) {
  for (auto [Position, S] : enumerate(Code.steps())) {
    addOperands(Code, Position);
    if (!Forwardings.empty() && Forwardings.front().Load == Position) {
      const Forwarding &F = Forwardings.front();
      Edges.push_back({F.Store, F.Distance,
                       float(F.Fails ? FailureDelay : ForwardingDelay), 0});
      Forwardings = Forwardings.drop_front();
    }
    bool IsFree = S.Cost == 0 && !isa<LoadInst>(S.I);
    Nodes.push_back({unsigned(Edges.size()),
                     IsFree ? 0 : float(Prices.getInstructionLatency(*S.I))});
  }
  simulate();
}

void Chains::addOperands(const Trace &Code, unsigned Position) {
  const Instruction &I = *Code.steps()[Position].I;
  const auto *Phi = dyn_cast<PHINode>(&I);
  bool IsOnTop = I.getParent() == Code.blocks().front().BB;
  if (Phi && IsOnTop && !Code.isLoop())
    return;
  double Total = 0;
  if (Phi && !IsOnTop)
    for (const BasicBlock *From : Phi->blocks())
      Total += Code.getShare(From);
  for (const Use &U : I.operands()) {
    std::optional<unsigned> Def = U.get() ? Code.find(U) : std::nullopt;
    if (!Def || (*Def >= Position && !(Phi && IsOnTop)))
      continue;
    bool Transfers = isa<InsertElementInst>(I) && U.getOperandNo() == 1 &&
                     !U->getType()->isFloatingPointTy() && !isa<LoadInst>(U);
    Edges.push_back(
        {*Def, Phi && IsOnTop, Transfers ? float(TransferDelay) : 0,
         Total > 0 ? float(Code.getShare(Phi->getIncomingBlock(U)) / Total)
                   : 0});
  }
}

/// Runs some iterations with nothing but the dependences to hold them back.
void Chains::simulate() {
  // A value may pass through a few PHIs before it comes round.
  constexpr unsigned MinIterations = 4;
  unsigned Half = 0;
  for (const Edge &E : Edges)
    if (E.Distance)
      Half = std::max({Half, E.Distance, MinIterations});
  size_t Size = Nodes.size(), NumIterations = std::max(1U, 2 * Half);

  SmallVector<float, 256> Ready(Size * NumIterations);
  for (size_t Iteration = 0; Iteration != NumIterations; ++Iteration) {
    const Edge *E = Edges.begin();
    for (auto [Position, N] : enumerate(Nodes)) {
      float Latest = 0, Mean = 0;
      for (; E != Edges.begin() + N.EndOfEdges; ++E) {
        if (E->Distance > Iteration)
          continue;
        float At = Ready[(Iteration - E->Distance) * Size + E->From] + E->Delay;
        if (E->Odds > 0)
          Mean += E->Odds * At;
        else
          Latest = std::max(Latest, At);
      }
      Ready[Iteration * Size + Position] = std::max(Latest, Mean) + N.Latency;
    }
  }

  for (float At : ArrayRef(Ready).take_front(Size))
    Path = std::max(Path, At);
  for (const Edge &E : Edges)
    if (E.Distance)
      Recurrence = std::max(Recurrence, (Ready[(2 * Half - 1) * Size + E.From] -
                                         Ready[(Half - 1) * Size + E.From]) /
                                            Half);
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
  // The branch back takes a cycle.
  return std::max<double>(Cycle, *max_element(Ports));
}

Waits priceWaits(const Trace &Code, const CostModel &Prices,
                 const Processor &Target) {
  Waits Result;
  Parts &Time = Result.Time;
  SmallVector<Forwarding, 4> Forwardings = findForwardings(Code);
  for (const Forwarding &F : Forwardings)
    if (F.Fails)
      Time[CostBreakdown::Stalls] += FailureStall * Code.steps()[F.Load].Share;
  Time[CostBreakdown::Spills] = priceSpills(Code, Target);
  for (const Trace::Block &B : Code.blocks())
    Time[CostBreakdown::Branches] +=
        Processor::Misprediction * B.Facts.Misses * Code.getShare(B.BB);

  double Issue = Code.getWork() + Time[CostBreakdown::Spills];
  auto GetExposed = [](double Work) {
    return Work / (Work + Processor::Window);
  };
  Chains Dependences(Code, Prices, Forwardings);
  double Latency = Dependences.Path * GetExposed(Issue), Ports = 0;
  Result.Slack = Issue + Processor::Window - 2 * Dependences.Path;
  if (Code.isLoop()) {
    double Trips = Code.blocks().front().Facts.Trips;
    Latency =
        std::max(Latency, Dependences.Recurrence * GetExposed(Issue * Trips));
    Result.Slack = std::min(Result.Slack, Issue - 2 * Dependences.Recurrence);
    if (Target.getNumRegisters(/*Vector=*/false))
      Ports = getPortTime(Code, Target);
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

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
