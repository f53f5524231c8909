//===- WidenIV.h - Widening of induction variables --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TRANSFORMS_WIDENIV_H
#define SANDBOXIR_TRANSFORMS_WIDENIV_H

#include "sandboxir/Search/SearchOptions.h"
#include "llvm/IR/PassManager.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// The settings of WidenIVPass.
struct WidenIVOptions {
  /// What every searching pass can be asked to do.
  SearchOptions Search;
  /// The units of work allowed for each instruction of a function.
  unsigned Budget = 256;
  /// The most values that are followed from one variable.
  unsigned MaxValues = 256;
};

/// `sandbox-widen-iv`: replaces a narrow loop-carried integer, and what is
/// computed from it, by values as wide as the code extends them to. It tries a
/// signed and an unsigned variable, and keeps one only if the code gets
/// cheaper.
class WidenIVPass : public PassInfoMixin<WidenIVPass> {
public:
  explicit WidenIVPass(WidenIVOptions Options = {})
      : Options(std::move(Options)) {}

  /// Rewrites \p F, unless it is `optnone`.
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);
  /// Prints the name and the parameters, as `-passes` takes them.
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> MapClassName);

private:
  WidenIVOptions Options;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TRANSFORMS_WIDENIV_H
