//===- ProofLimits.h - Where not to ask ScalarEvolution ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SHARED_PROOFLIMITS_H
#define SANDBOXIR_LIB_PASSES_SHARED_PROOFLIMITS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class Loop;
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// Whether \p L contains an irreducible cycle, or an inner loop that \p
/// IsFinite does not accept.
bool mayHang(const Loop &L, const LoopInfo &LI,
             function_ref<bool(const Loop &)> IsFinite);

/// Decides which loops ScalarEvolution may be asked about. For some loops it is
/// too slow, and for others its trip count may be wrong.
class ProofLimits {
public:
  explicit ProofLimits(const LoopInfo &LI) : LI(LI) {}

  bool allows(const Loop &L, ScalarEvolution &SE);

private:
  const LoopInfo &LI;
  /// Whether a loop, or one that contains it, may exceed its computed trip
  /// count.
  DenseMap<const Loop *, bool> IsMiscounted = {{nullptr, false}};
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SHARED_PROOFLIMITS_H
