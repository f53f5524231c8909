//===- LSR.h - Speculative loop strength reduction ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TRANSFORMS_LSR_H
#define SANDBOXIR_TRANSFORMS_LSR_H

#include "sandboxir/Search/SearchOptions.h"
#include "llvm/IR/PassManager.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// The settings of LSRPass.
struct LSROptions {
  /// What every searching pass can be asked to do.
  SearchOptions Search;
  /// The units of work allowed for each instruction of a function.
  unsigned Budget = 2000;
  /// How many of a loop's best solutions are emitted and priced.
  unsigned MaxAttempts = 4;
  /// How many induction variables are considered for one loop.
  unsigned MaxCandidates = 40;
  /// A loop with more groups of uses than this is left alone.
  unsigned MaxUses = 64;
  /// So is a loop with more instructions than this, inner loops included.
  unsigned MaxLoopSize = 4096;
};

/// `sandbox-lsr`: chooses the induction variables of each loop, innermost
/// first, and restates addresses, exit tests and other uses in terms of them.
/// It emits its best few solutions, and keeps the cheapest if that beats the
/// original loop.
///
/// The result suits instruction selection and hinders other passes, so run it
/// last.
class LSRPass : public PassInfoMixin<LSRPass> {
public:
  explicit LSRPass(LSROptions Options = {}) : Options(std::move(Options)) {}

  /// Rewrites \p F, unless it is `optnone`.
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);
  /// Prints the name and the parameters, as `-passes` takes them.
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> MapClassName);

private:
  LSROptions Options;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TRANSFORMS_LSR_H
