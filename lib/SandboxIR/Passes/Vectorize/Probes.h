//===- Probes.h - The same trip counts in every trial -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A cost model makes up the values that unknown trip counts depend on, so that
// the first loop to use them has a typical length. Two models would thus give a
// scalar loop 100 elements, and its vector form 100 vectors. A probe is an
// empty loop in front of a real one, with the scalar trip count. It settles
// those values before the real loop is seen, and is not itself priced.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PROBES_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PROBES_H

#include "Regions.h"
#include "sandboxir/Utilities/RunLLVM.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// The exit test of a probe for \p L, unless the trip count of \p L is constant
/// or unknown.
std::optional<ExitTest> findExitTest(const Loop &L, ScalarEvolution &SE);

/// The empty loops of one trial.
class Probes {
public:
  /// Expands \p Test, which describes the original of \p Copy, at the end of
  /// \p Where, if that can be done. \p Where must lead only to the loop.
  void count(const ExitTest &Test, BasicBlock &Where, FunctionCopy &Copy);
  /// Adds a loop for each count, which outdates all analyses.
  void insert();
  /// Leaves the loops as empty blocks.
  void remove();

private:
  struct Probe {
    WeakVH Block;
    /// A counter runs from Start by Step until `Counter Exit Bound`.
    Value *Start, *Step, *Bound;
    CmpInst::Predicate Exit;
    std::optional<unsigned> ProfiledTrips;
  };
  SmallVector<Probe, 4> List;
};

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PROBES_H
