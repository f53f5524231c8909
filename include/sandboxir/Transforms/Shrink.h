//===- Shrink.h - Smaller code, by trying and measuring -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TRANSFORMS_SHRINK_H
#define SANDBOXIR_TRANSFORMS_SHRINK_H

#include "sandboxir/Search/SearchOptions.h"
#include "llvm/IR/PassManager.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// The settings of ShrinkPass.
struct ShrinkOptions {
  /// What every searching pass can be asked to do.
  SearchOptions Search;
  /// About how many times over the pass may compile the module.
  unsigned Budget = 20;
  /// What percentage of its bytes a `linkonce` or `weak` definition counts for,
  /// since other files may hold it too. 100 suits a program of one file.
  unsigned SharedWeight = 50;
};

/// `sandbox-shrink`: inlines, merges and simplifies functions, and keeps what
/// compiles to fewer bytes. A module that names no registered target is left
/// alone.
class ShrinkPass : public PassInfoMixin<ShrinkPass> {
public:
  explicit ShrinkPass(ShrinkOptions Options = {})
      : Options(std::move(Options)) {}

  /// Makes \p M smaller, or leaves it as it is.
  PreservedAnalyses run(llvm::Module &M, ModuleAnalysisManager &MAM);
  /// Prints the name and the parameters, as `-passes` takes them.
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> MapClassName);

private:
  ShrinkOptions Options;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TRANSFORMS_SHRINK_H
