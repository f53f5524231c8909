//===- EvolutionWatch.h - Catches misuse of ScalarEvolution ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A query goes straight to LLVM, so it cannot be refused. But whatever it had
// to work out stays in a cache, and the sizes of the caches give it away
// afterwards.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_EVOLUTIONWATCH_H
#define SANDBOXIR_LIB_ANALYSIS_EVOLUTIONWATCH_H

#include "sandboxir/detail/Namespace.h"

#include "llvm/ADT/SmallVector.h"

#include <functional>
#include <optional>

namespace llvm {
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// Follows the instances that FunctionAnalyses has handed out.
class EvolutionWatch {
public:
  /// \p FindManagers gives the pass manager's instance, which is that of
  /// version 0, or null if the manager has dropped it.
  explicit EvolutionWatch(std::function<ScalarEvolution *()> FindManagers)
      : FindManagers(std::move(FindManagers)) {}

  /// \p SE is true of the code of \p Version. \p LI is its loops, or null if
  /// the CFG has never changed, so that no Loop can be outdated.
  void add(ScalarEvolution &SE, const LoopInfo *LI, uint64_t Version);
  /// Checks \p SE for the last time, before it is freed.
  void remove(const ScalarEvolution &SE);
  /// Checks all instances as thoroughly.
  void finish();

  /// The code has changed, which outdates every instance.
  void didEdit();
  /// Reports an instance that has learnt something while it was outdated.
  void check();
  /// Accepts what was learnt since, when the code stood rewound.
  void excuse();
  /// The code is back at \p Version. \returns whether an instance is true
  /// again.
  bool didRevertTo(uint64_t Version);

private:
  struct Instance {
    ScalarEvolution *SE;
    const LoopInfo *LI;
    uint64_t Version;
    /// How much it knew when it was outdated. Empty while it is true.
    std::optional<size_t> NumFacts;
  };

  void forgetManagersIfGone();
  static void check(Instance &I);
  static void checkLoops(const Instance &I);

  std::function<ScalarEvolution *()> FindManagers;
  /// Oldest first.
  SmallVector<Instance, 4> Instances;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_EVOLUTIONWATCH_H
