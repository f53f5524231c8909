//===- Formulae.h - The ways to compute each use --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_FORMULAE_H
#define SANDBOXIR_LIB_PASSES_LSR_FORMULAE_H

#include "Candidates.h"
#include "Registers.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

constexpr unsigned None = ~0U;

/// One way to compute a group. Registers are numbers in the RegisterTable.
struct Formula {
  enum Shape {
    /// Scale * Multiplier * counter + BaseScale * Base + Offset.
    Sum,
    /// The compare becomes `counter == Base`, in Base's width.
    Limit,
    /// A link of an IV chain: the first address of group Previous + Base +
    /// Offset.
    Link,
  };

  Shape Kind = Sum;
  /// The number of a candidate, except in a link.
  unsigned Counter = None;
  unsigned Previous = None;
  int64_t Scale = 1;
  unsigned Multiplier = None;
  unsigned Base = None;
  int64_t BaseScale = 1;
  /// The offset at the first use of the group.
  int64_t Offset = 0;
  /// Whether an addressing mode takes the base and the scaled index.
  bool IsFolded = false;
  /// An estimate that leaves out the price of the counter and the registers.
  Cost Price = 0;
  SmallVector<unsigned, 2> Registers = {};
};

struct PricedCandidate : Candidate {
  /// The price of the increment and of the start value.
  Cost Price;
  /// None if the step is an immediate.
  unsigned StepRegister;
};

/// Everything that the solver chooses from.
struct SearchSpace {
  struct Choices {
    /// The formulae of one group, indexed by counter.
    std::vector<SmallVector<Formula, 1>> ByCounter;
    std::optional<Formula> Link;
  };

  SearchSpace(const LoopView &View, const Inductions &Values,
              std::vector<UseGroup> Groups, unsigned MaxCandidates);

  std::vector<UseGroup> Groups;
  std::vector<PricedCandidate> Counters;
  RegisterTable Registers;
  /// Indexed like Groups.
  std::vector<Choices> Formulae;
};

/// What \p U adds to the part of \p F that all uses of \p G share.
int64_t getUseOffset(const Formula &F, const Candidate &C, const UseGroup &G,
                     const IVUse &U, const DominatorTree &DT);

/// Adds a formula that computes an address from an earlier one, wherever the
/// two differ by an invariant that is not a constant.
void addChainLinks(const LoopView &View, SearchSpace &Space);

/// Drops the formulae that no good solution would use.
void narrow(SearchSpace &Space);

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_FORMULAE_H
