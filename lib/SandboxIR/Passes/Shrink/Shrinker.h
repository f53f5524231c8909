//===- Shrinker.h - What the steps of sandbox-shrink share ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SHRINK_SHRINKER_H
#define SANDBOXIR_LIB_PASSES_SHRINK_SHRINKER_H

#include "sandboxir/Analysis/ModuleAnalyses.h"
#include "sandboxir/Search/Search.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace shrink {
SANDBOXIR_USE_LLVM_NAMES;

/// The work of compiling \p F, in the units of the budget.
inline uint64_t getWork(const Function &F) {
  constexpr uint64_t PerInstruction = 16, PerFunction = 24 * PerInstruction;
  return F.empty() ? 0 : PerFunction + PerInstruction * F.getInstructionCount();
}

/// One run on a module. A step that returns true has gained something.
class Shrinker {
public:
  explicit Shrinker(SearchContext &SC)
      : SC(SC), MA(SC.getModuleAnalyses()), M(MA.getLLVMModule()),
        Edit(SC.getEditor()) {}

  void run();

private:
  /// Keeps what \p Change does, and erases what that leaves dead, if the module
  /// gets smaller.
  bool attempt(const Twine &Label, function_ref<bool()> Change);
  /// The functions that may be changed. An erased one keeps its address until
  /// the pass ends, and has no blocks.
  SmallVector<Function *> listFunctions() const;

  // In Merging.cpp.
  bool mergeFunctions();
  bool merge(ArrayRef<Function *> Twins);

  // In Calls.cpp.
  bool inlineCallees();
  void inlineSingleCalls();
  bool inlineCalls(const char *Label, ArrayRef<CallBase *> Calls);

  // In Bodies.cpp.
  void tryCleanUp();
  void tryPipelines();
  void tryPipeline(StringRef Label, llvm::FunctionPassManager &Passes);
  void tryFramePointers();
  static llvm::FunctionPassManager makeCleanUp();

  SearchContext &SC;
  ModuleAnalyses &MA;
  Module &M;
  Editor Edit;
  /// What follows inlining.
  llvm::FunctionPassManager CleanUp = makeCleanUp();
  /// Callees that were tried, with their numbers of instructions and of calls.
  DenseSet<std::tuple<Function *, unsigned, unsigned>> Tried;
};

/// The calls of \p F if nothing else uses it and all may be changed, or else
/// none.
SmallVector<CallBase *> findOnlyCalls(Function &F);
bool hasInlineAsm(const Function &F);

} // namespace shrink
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SHRINK_SHRINKER_H
