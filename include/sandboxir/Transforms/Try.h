//===- Try.h - Run passes only where they help ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TRANSFORMS_TRY_H
#define SANDBOXIR_TRANSFORMS_TRY_H

#include "sandboxir/Analysis/Cost/MachineCost.h"
#include "sandboxir/Search/SearchOptions.h"
#include "llvm/IR/PassManager.h"

#include <string>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {

class SearchContext;

/// The settings of TryPass and BestPass.
struct TryOptions {
  /// What every searching pass can be asked to do.
  SearchOptions Search;
  /// Keep the result whatever it costs. For TryPass only.
  bool AlwaysKeep = false;
};

/// Some function passes, and what reports call them.
struct Alternative {
  std::string Label;
  llvm::FunctionPassManager Passes;
};

namespace detail {
/// What the two passes share.
class Alternatives {
public:
  Alternatives(const char *PassName, std::vector<Alternative> List,
               TryOptions Options);

  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);
  void print(raw_ostream &OS, function_ref<StringRef(StringRef)> MapClassName,
             bool WrapEach);

private:
  void price(SearchContext &SC);
  void keep(SearchContext &SC);
  void choose(SearchContext &SC);

  const char *PassName;
  std::vector<Alternative> List;
  TryOptions Options;
  MachineCosts Machine;
};
} // namespace detail

/// `sandbox-try(A,B)`: runs any function passes in a transaction, and keeps the
/// result if it is cheaper.
class TryPass : public PassInfoMixin<TryPass> {
public:
  explicit TryPass(Alternative Passes, TryOptions Options = {});

  /// Runs the passes on \p F.
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM) {
    return Only.run(F, FAM);
  }
  /// Prints the name, the parameters and the passes, as `-passes` takes them.
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> MapClassName) {
    Only.print(OS, MapClassName, /*WrapEach=*/false);
  }
  /// Each pass inside is skipped, or not, on its own account.
  static bool isRequired() { return true; }

private:
  detail::Alternatives Only;
};

/// `sandbox-best(A,function(B,C))`: runs each alternative on the same function,
/// and keeps the cheapest result, or none if none is cheaper than the function.
/// Between equals, the earlier wins.
class BestPass : public PassInfoMixin<BestPass> {
public:
  explicit BestPass(std::vector<Alternative> List, TryOptions Options = {});

  /// Runs the alternatives on \p F.
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM) {
    return All.run(F, FAM);
  }
  /// Prints the name, the parameters and the passes, as `-passes` takes them.
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> MapClassName) {
    All.print(OS, MapClassName, /*WrapEach=*/true);
  }
  /// Each pass inside is skipped, or not, on its own account.
  static bool isRequired() { return true; }

private:
  detail::Alternatives All;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TRANSFORMS_TRY_H
