//===- Steering.h - Running a vectorizer on part of a function --*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_STEERING_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_STEERING_H

#include "Choice.h"
#include "Regions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// Runs \p Pass unseen by pass instrumentation, to which the contest is one
/// pass. \returns whether it changed \p F.
template <typename PassT>
bool runPass(PassT Pass, Function &F, FunctionAnalysisManager &FAM) {
  PreservedAnalyses Preserved = Pass.run(F, FAM);
  FAM.invalidate(F, Preserved);
  return !Preserved.areAllPreserved();
}

using BlockFilter = function_ref<bool(const BasicBlock &)>;

/// Runs LLVM's SLP vectorizer on the blocks for which \p IsOpen holds.
bool runLLVMSLP(Function &F, FunctionAnalysisManager &FAM, BlockFilter IsOpen);

/// Runs sandbox-slp on all but the innermost loops whose header \p IsOpen
/// rejects.
bool runSandboxSLP(Function &F, FunctionAnalysisManager &FAM,
                   BlockFilter IsOpen);

/// Runs LLVM's loop vectorizer on the innermost loops for which \p GetChoice
/// names it. Unless \p Interleaves is set, it interleaves only by a given
/// count.
/// \returns the choices that it carried out.
SmallVector<const Choice *, 4>
runLoopVectorizer(Function &F, FunctionAnalysisManager &FAM, bool Interleaves,
                  function_ref<const Choice *(const Loop &)> GetChoice);

/// Tidies up after a vectorizer, and neither merges nor erases blocks.
void cleanUp(Function &F, FunctionAnalysisManager &FAM);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_STEERING_H
