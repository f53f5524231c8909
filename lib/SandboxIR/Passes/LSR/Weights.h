//===- Weights.h - How often blocks run -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// BlockFrequencyInfo guesses the same trip count for every loop. Whether code
// in the preheader pays depends on that count, so the guess is corrected by
// what ScalarEvolution knows.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_LSR_WEIGHTS_H
#define SANDBOXIR_LIB_PASSES_LSR_WEIGHTS_H

#include "TripCounts.h"
#include "llvm/ADT/DenseMap.h"

namespace llvm::sandboxir {
inline namespace v1 {

class FunctionAnalyses;

namespace lsr {

/// Machine instructions executed. One in each iteration costs HeaderWeight.
using Cost = int64_t;
constexpr Cost HeaderWeight = 1024;

class Weights {
public:
  Weights(FunctionAnalyses &FA, const TripCounts &Trips)
      : FA(FA), Trips(Trips) {}

  /// Makes weights relative to \p L.
  void setLoop(const Loop &L);

  /// The header weighs HeaderWeight. When optimizing for size, all blocks do.
  Cost get(const BasicBlock *BB) const;
  /// The weight of code that runs once for each run of the whole loop.
  Cost getEntry() const { return Entry; }

private:
  double getFrequency(const BasicBlock *BB) const;
  double getCorrection(const Loop &L) const;
  double getNestCorrection(const Loop *Inner) const;

  FunctionAnalyses &FA;
  const TripCounts &Trips;
  mutable DenseMap<const BasicBlock *, Cost> Cache;
  mutable DenseMap<const Loop *, double> NestCorrections;
  const Loop *Current = nullptr;
  Cost Entry = 0;
};

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_LSR_WEIGHTS_H
