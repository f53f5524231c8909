//===- Waits.h - The time that code takes beyond its work -------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_WAITS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_WAITS_H

#include "Chains.h"
#include "Processor.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

/// Indexed by CostBreakdown::Part.
using Parts = std::array<double, CostBreakdown::NumParts>;

/// What one run of a trace takes beyond the price of its instructions.
struct Waits {
  Parts Time = {};
  /// How much its chains of dependences can grow before it waits for them.
  double Slack = 0;
};

/// What limits the speed of a trace.
class Timing {
public:
  /// \p Code must have been read, and must outlive this.
  Timing(const Trace &Code, const CostModel &Prices, const Processor &Target)
      : Timing(Code, Prices, Target, findForwardings(Code)) {}

  const Waits &getWaits() const { return Unedited; }

  /// An instruction that takes the place and the dependences of a step.
  struct Substitute {
    unsigned Position;
    float Cost, Latency;
  };
  /// The waits with \p Substitutes in place, found without reading the IR.
  Waits getWaitsWith(MutableArrayRef<Substitute> Substitutes);

private:
  Timing(const Trace &Code, const CostModel &Prices, const Processor &Target,
         ArrayRef<Forwarding> Forwardings);
  Waits combine(double Work, Chains::Lengths Chain) const;

  const Trace &Code;
  Chains Dependences;
  Chains::Lengths Lengths;
  /// The stalls, spills and mispredictions.
  Parts Fixed = {};
  double Ports = 0;
  Waits Unedited;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_WAITS_H
