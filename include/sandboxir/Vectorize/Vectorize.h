//===- Vectorize.h - The sandbox-vectorize pass -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_VECTORIZE_H
#define SANDBOXIR_VECTORIZE_VECTORIZE_H

#include "sandboxir/Analysis/Cost/MachineCost.h"
#include "sandboxir/Search/SearchOptions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/PassManager.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// The settings of VectorizePass.
struct VectorizeOptions {
  /// Let LLVM's loop vectorizer compete. It obeys pragmas either way.
  bool LoopVectorizer = true;
  /// Let LLVM's SLP vectorizer compete.
  bool SLPVectorizer = true;
  /// Let LLVM's loop vectorizer interleave where no pragma gives a count.
  bool Interleave = true;
  /// What all searching passes have in common.
  SearchOptions Search;
};

/// Lets the scalar code, SLPVectorizerPass and LLVM's two vectorizers compete
/// for each loop and block, and keeps the cheapest.
class VectorizePass : public PassInfoMixin<VectorizePass> {
public:
  explicit VectorizePass(VectorizeOptions Options = {})
      : Options(std::move(Options)) {}

  /// Whether the target has the vector registers that a contest needs. On any
  /// other, the pass only obeys pragmas.
  static bool supports(const TargetTransformInfo &TTI);

  /// Leaves \p F as it is unless something is vectorized.
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);

  /// Prints the pass as `-passes` would name it.
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> MapClassName) const;

private:
  VectorizeOptions Options;
  MachineCosts Machine;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_VECTORIZE_H
