//===- Weights.h - How often the blocks of one loop run ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The frequencies are those of the CostModel, relative to the loop's header.
// The one correction is that a loop with an unknown trip count is taken to be
// short. Strength reduction saves an instruction or two in each iteration, so
// it gains little in a long loop, and its setup can cost much in a short one.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_WEIGHTS_H
#define SANDBOXIR_LIB_PASSES_LSR_WEIGHTS_H

#include "TripCounts.h"
#include "sandboxir/Analysis/CostModel.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// The price of 256 iterations, so that a rare block still has a whole one.
using Cost = int64_t;
/// That of a simple instruction in the header.
constexpr Cost HeaderWeight = 256 * CostModel::Unit;

class Weights {
public:
  /// Reads the frequencies of \p F once, since no rewrite changes them.
  Weights(const Function &F, CostModel &Costs, const TripCounts &Trips);

  /// Makes weights relative to \p L.
  void setLoop(const Loop &L);

  /// The cost of a simple instruction in \p BB.
  Cost get(const BasicBlock *BB) const;
  /// The same for code that runs once for each run of the whole loop.
  Cost getEntry() const { return Entry; }
  /// \p Amount as a price for one call of the function.
  int64_t toPrice(Cost Amount) const;

private:
  double estimateTrips(const Loop &L) const;

  const TripCounts &Trips;
  bool IsForSize;
  DenseMap<const BasicBlock *, double> Frequencies;
  const Loop *Current = nullptr;
  double HeaderFrequency = 1, EntryFrequency = 1;
  Cost Entry = 0;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_WEIGHTS_H
