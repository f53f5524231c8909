//===- Scenarios.h - The values that steer control flow ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// How often a block runs follows from a few integers that are only known at run
// time. A scenario makes up a value for each, and all that is computed from
// them can then be evaluated. With %n = 100,
//
//   %few   = icmp ult i64 %n, 8       is false, so the vector loop is entered,
//   %whole = and i64 %n, -8           is 96, so it runs 12 times,
//   %from  = phi [%whole, ...], [0, ...]   and the remainder runs 4 times.
//
// Nothing here knows who wrote that code, or what a remainder is.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_COST_SCENARIOS_H
#define SANDBOXIR_LIB_ANALYSIS_COST_SCENARIOS_H

#include "FlowGraph.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include <array>

namespace llvm::sandboxir {
inline namespace v1 {
namespace cost {

inline constexpr unsigned NumScenarios = 4;
template <typename T> using PerScenario = std::array<T, NumScenarios>;

/// \returns the result of \p Make for each scenario.
template <typename MakeT> auto tabulate(MakeT Make) {
  PerScenario<decltype(Make(0U))> Result;
  for (unsigned S = 0; S != NumScenarios; ++S)
    Result[S] = Make(S);
  return Result;
}

template <typename T> PerScenario<T> always(T Each) {
  return tabulate([&](unsigned) { return Each; });
}

/// The trip counts that stand for an unknown one. They leave various
/// remainders.
inline constexpr PerScenario<double> AssumedTrips = {3, 14, 100, 2059};
/// How likely each is. Weighed by their length, they make up 1%, 2%, 7% and 90%
/// of all iterations.
inline constexpr PerScenario<double> Likelihoods = {0.565, 0.242, 0.119, 0.074};

/// What was made up. The states before and after an edit share it.
struct Inputs {
  /// The values that trip counts depend on.
  DenseMap<const Value *, PerScenario<int64_t>> Chosen;
  /// Those of them that are only a factor or an offset of a count, and got an
  /// arbitrary value.
  DenseSet<const Value *> Arbitrary;
  /// The PHIs that trip counts depend on.
  DenseSet<const Value *> Steering;
  /// Unrelated pointers lie far apart.
  DenseMap<const Value *, int64_t> Addresses;
};

/// A value in each scenario, sign-extended.
struct Sampled {
  enum Trust : uint8_t {
    /// Follows from constants and chosen inputs.
    Known,
    /// Follows from made-up addresses, so it only says that they are apart.
    Apart,
    /// Says nothing.
    Guess,
  };
  PerScenario<int64_t> Values;
  Trust Basis;
};

/// Evaluates integers and pointers at one point of a region's execution.
class Evaluator {
public:
  /// What an evaluation read.
  struct Reads {
    /// The values that could not be looked into.
    SmallSetVector<const Value *, 4> Leaves;
    SmallVector<const PHINode *, 4> Phis;
  };

  Evaluator(const FlowGraph &Graph, Inputs &Given, const DataLayout &DL);

  Sampled get(const Value *V) { return get(V, 0); }
  /// The same, adding to \p Read.
  Sampled get(const Value *V, Reads &Read);

  /// Puts loop \p L in the iteration \p Number, counted from 0.
  void setIteration(unsigned L, const PerScenario<int64_t> &Number,
                    Sampled::Trust Basis);
  /// Says that control goes from \p From to \p Block with the weight \p Flow.
  void addArrival(unsigned Block, const BasicBlock *From,
                  const PerScenario<double> &Flow);
  /// Must be called when an input has changed.
  void forget() { Memo.clear(); }

private:
  struct Arrival {
    const BasicBlock *Likeliest = nullptr;
    double Most = 0, Total = 0;
  };

  Sampled get(const Value *V, unsigned Depth);
  std::optional<Sampled> compute(const Instruction &I, unsigned Depth);
  Sampled computeOffset(const Instruction &I, unsigned Depth);
  std::optional<Sampled> computeStep(const PHINode &Phi, unsigned L,
                                     unsigned Depth);
  std::optional<Sampled> computePhi(const PHINode &Phi, unsigned Depth);
  Sampled makeUp(const Value *V);
  bool testsMode(const ICmpInst &Cmp) const;

  const FlowGraph &Graph;
  Inputs &Given;
  const DataLayout &DL;
  SmallVector<Sampled, 4> Iterations;
  SmallVector<PerScenario<Arrival>, 0> Arrivals;
  SmallDenseMap<const Value *, Sampled, 16> Memo;
  Reads *Reading = nullptr;
};

} // namespace cost
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_COST_SCENARIOS_H
