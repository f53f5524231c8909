//===- Chains.h - The dependences within a trace --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_CHAINS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_CHAINS_H

#include "Forwarding.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// The dependences between the steps of a trace.
class Chains {
public:
  struct Lengths {
    /// When the last result of one run is ready.
    float Path = 0;
    /// How much later each iteration is ready than the one before.
    float Recurrence = 0;
  };

  Chains(const Trace &Code, const CostModel &Prices,
         ArrayRef<Forwarding> Forwardings);

  /// What \p I, whose price is \p Cost, adds to a chain.
  static float getLatency(const Instruction &I, float Cost,
                          const CostModel &Prices);
  /// That of a step, which the caller may change.
  float &latencyAt(unsigned Position) { return Nodes[Position].Latency; }

  Lengths measure() const;

private:
  struct Edge {
    unsigned From, Distance;
    float Delay;
    /// For a PHI inside the trace, the share of runs that take this edge.
    float Odds;
  };
  struct Node {
    unsigned FirstEdge, EndOfEdges;
    float Latency;
    /// Its place in Carried, if it has one.
    unsigned Rank = NotCarried;
  };
  static constexpr unsigned NotCarried = -1;

  ArrayRef<Edge> edgesTo(const Node &N) const {
    return {Edges.begin() + N.FirstEdge, Edges.begin() + N.EndOfEdges};
  }
  void addOperands(const Trace &Code, unsigned Position);
  void findCarried();

  SmallVector<Node, 32> Nodes;
  SmallVector<Edge, 64> Edges;
  /// The steps that both wait for an earlier iteration and hold up a later one.
  SmallVector<unsigned, 16> Carried;
  /// The most iterations that a dependence spans.
  unsigned MaxDistance = 0;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_CHAINS_H
