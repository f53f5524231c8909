//===- Stress.h - A pass that tests rollback ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TESTING_STRESS_H
#define SANDBOXIR_TESTING_STRESS_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/IR/PassManager.h"

#include <cstdint>

namespace llvm::sandboxir {
inline namespace v1 {

/// The parameters of `sandbox-stress`.
struct StressOptions {
  /// In one build, a seed gives the same edits in a function of the same name.
  uint64_t Seed = 0;
  /// How many edits to make in each function.
  unsigned NumEdits = 300;
  /// In a larger function, only outermost reverts are compared with a snapshot.
  unsigned CheckLimit = 400;
};

/// Makes random edits of every kind, among nested saves, accepts, reverts and
/// redos, and leaves the function as it found it. A revert that is not exact is
/// a fatal error, which gives the difference, the seed and the edits.
class StressPass : public PassInfoMixin<StressPass> {
public:
  explicit StressPass(StressOptions Options = {}) : Options(Options) {}

  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> MapClassName);
  /// It keeps nothing, so `optnone` functions are tested too.
  static bool isRequired() { return true; }

private:
  StressOptions Options;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TESTING_STRESS_H
