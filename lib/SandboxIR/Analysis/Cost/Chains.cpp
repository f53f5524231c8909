//===- Chains.cpp - The dependences within a trace ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Chains.h"
#include "llvm/IR/Instructions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// What a load waits beyond its usual latency, if a store can serve it or not.
static constexpr int64_t ForwardingDelay = Cycle, FailureDelay = 12 * Cycle;
/// From a scalar register to a vector one.
static constexpr int64_t TransferDelay = 3 * Cycle;

Chains::Chains(const Trace &Code, const CostModel &Prices,
               ArrayRef<Forwarding> Forwardings) {
  for (auto [Position, S] : enumerate(Code.steps())) {
    unsigned FirstEdge = Edges.size();
    addOperands(Code, Position);
    if (!Forwardings.empty() && Forwardings.front().Load == Position) {
      const Forwarding &F = Forwardings.front();
      Edges.push_back({F.Store, F.Distance,
                       float(F.Fails ? FailureDelay : ForwardingDelay), 0});
      Forwardings = Forwardings.drop_front();
    }
    Nodes.push_back(
        {FirstEdge, unsigned(Edges.size()), getLatency(*S.I, S.Cost, Prices)});
  }
  findCarried();
}

float Chains::getLatency(const Instruction &I, float Cost,
                         const CostModel &Prices) {
  bool IsFree = Cost == 0 && !isa<LoadInst>(I);
  return IsFree ? 0 : float(Prices.getInstructionLatency(I));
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

void Chains::findCarried() {
  SmallVector<bool, 128> Waits(Nodes.size()), HoldsUp(Nodes.size());
  for (auto [Position, N] : enumerate(Nodes))
    for (const Edge &E : edgesTo(N)) {
      MaxDistance = std::max(MaxDistance, E.Distance);
      Waits[Position] |= E.Distance || Waits[E.From];
      HoldsUp[E.From] |= E.Distance != 0;
    }
  if (!MaxDistance)
    return;
  for (unsigned Position = Nodes.size(); Position--;)
    if (HoldsUp[Position])
      for (const Edge &E : edgesTo(Nodes[Position]))
        HoldsUp[E.From] = true;
  for (auto [Position, N] : enumerate(Nodes))
    if (Waits[Position] && HoldsUp[Position]) {
      N.Rank = Carried.size();
      Carried.push_back(Position);
    }
}

/// Runs some iterations with nothing but the dependences to hold them back.
Chains::Lengths Chains::measure() const {
  auto Finish = [&](const Node &N, unsigned Iteration, auto GetReady) {
    float Latest = 0, Mean = 0;
    for (const Edge &E : edgesTo(N)) {
      if (E.Distance > Iteration)
        continue;
      float At = GetReady(E.From, Iteration - E.Distance) + E.Delay;
      if (E.Odds > 0)
        Mean += E.Odds * At;
      else
        Latest = std::max(Latest, At);
    }
    return std::max(Latest, Mean) + N.Latency;
  };

  Lengths Result;
  SmallVector<float, 256> First(Nodes.size());
  for (auto [N, Ready] : zip_equal(Nodes, First)) {
    Ready = Finish(N, 0, [&](unsigned From, unsigned) { return First[From]; });
    Result.Path = std::max(Result.Path, Ready);
  }
  if (Carried.empty())
    return Result;

  // A value may pass through a few PHIs before it comes round. Steps that are
  // not carried either never change, or do not matter.
  constexpr unsigned MinIterations = 4;
  size_t Half = std::max(MaxDistance, MinIterations), Size = Carried.size();
  SmallVector<float, 256> Later(2 * Half * Size);
  auto GetReady = [&](unsigned From, unsigned Iteration) {
    unsigned Rank = Nodes[From].Rank;
    return Iteration && Rank != NotCarried ? Later[Iteration * Size + Rank]
                                           : First[From];
  };
  for (unsigned Iteration = 1; Iteration != 2 * Half; ++Iteration)
    for (auto [Rank, Position] : enumerate(Carried))
      Later[Iteration * Size + Rank] =
          Finish(Nodes[Position], Iteration, GetReady);
  for (unsigned Position : Carried)
    for (const Edge &E : edgesTo(Nodes[Position]))
      if (E.Distance)
        Result.Recurrence =
            std::max(Result.Recurrence, (GetReady(E.From, 2 * Half - 1) -
                                         GetReady(E.From, Half - 1)) /
                                            Half);
  return Result;
}

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir
