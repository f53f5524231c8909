//===- SLPVectorizer.h - The sandbox-slp pass -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_SLPVECTORIZER_H
#define SANDBOXIR_VECTORIZE_SLPVECTORIZER_H

#include "sandboxir/Search/SearchOptions.h"
#include "sandboxir/Vectorize/Extensions.h"
#include "llvm/IR/PassManager.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// The settings of SLPVectorizerPass.
struct SLPOptions {
  /// What Budget is unless it is set.
  static constexpr unsigned DefaultBudget = 100;

  /// The work allowed for each instruction of a function. Above the default,
  /// more alternatives are tried as well.
  unsigned Budget = DefaultBudget;
  /// Try unrolling loops, and keep that where the result vectorizes.
  bool Unroll = true;
  /// Try a copy of the code behind a check that its arrays do not overlap.
  bool OverlapChecks = true;
  /// What all searching passes have in common.
  SearchOptions Search;
};

/// Packs similar scalar operations into vectors. It emits several real
/// candidates, prices each, and keeps the cheapest if that beats the scalars.
class SLPVectorizerPass : public PassInfoMixin<SLPVectorizerPass> {
public:
  /// The pass runs only the seed finders, packers and idioms in \p Pieces.
  explicit SLPVectorizerPass(
      SLPOptions Options = {},
      slp::Extensions Pieces = slp::Extensions::getBuiltIn())
      : Options(std::move(Options)), Pieces(std::move(Pieces)) {}

  /// Preserves the analyses of the CFG, unless it keeps a copy of some code.
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);

  /// Prints the pass as `-passes` would name it.
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> MapClassName) const;

private:
  SLPOptions Options;
  slp::Extensions Pieces;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_SLPVECTORIZER_H
