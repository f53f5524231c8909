//===- FunctionAnalyses.h - Analyses that follow edits ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_FUNCTIONANALYSES_H
#define SANDBOXIR_ANALYSIS_FUNCTIONANALYSES_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/IR/PassManager.h"
#include <memory>

namespace llvm {
class AAResults;
class AssumptionCache;
class BlockFrequencyInfo;
class DominatorTree;
class LoopInfo;
class OptimizationRemarkEmitter;
class ScalarEvolution;
class TargetLibraryInfo;
class TargetMachine;
class TargetTransformInfo;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

class Context;
class Function;
class FunctionAnalyses;
class ModuleAnalyses;

namespace detail {
FunctionAnalysisManager &getManager(FunctionAnalyses &FA);
} // namespace detail

/// LLVM's analyses of one function, true of the IR as it stands: inside a
/// transaction, after its revert and after its accept.
///
/// A result describes the state in which it was asked for, so **call the getter
/// again after an edit**; that is cheap when the edit left the result true. A
/// result, with its `Loop`s, tree nodes and `SCEV`s, lives at least as long as
/// its state is the current one or that of an open checkpoint. So what a pass
/// gathered before an attempt can be read during it and queried again after the
/// revert. Once an edit that outdates a result is accepted, the next call of a
/// getter may free it.
///
/// It is an error to make an outdated ScalarEvolution work something out, and
/// the next revert or accept reports it. Using an outdated `Loop` is an error
/// too, which cannot always be caught.
class FunctionAnalyses {
public:
  /// Starts from the results in \p FAM, which never see uncommitted IR. No
  /// edit may be pending in \p Ctx.
  FunctionAnalyses(Context &Ctx, llvm::Function &F,
                   FunctionAnalysisManager &FAM);
  /// The same, for a wrapper.
  FunctionAnalyses(Context &Ctx, Function &F, FunctionAnalysisManager &FAM);

  /// Works without a pass manager. Prices come from \p TM, or without one from
  /// the data layout alone.
  FunctionAnalyses(Context &Ctx, llvm::Function &F,
                   const TargetMachine *TM = nullptr);
  /// The same, for a wrapper.
  FunctionAnalyses(Context &Ctx, Function &F,
                   const TargetMachine *TM = nullptr);

  /// For a function of the module of \p MA, which must outlive it. Edits may be
  /// pending, and \p F may be one that they made.
  FunctionAnalyses(ModuleAnalyses &MA, llvm::Function &F);

  FunctionAnalyses(const FunctionAnalyses &) = delete;
  FunctionAnalyses &operator=(const FunctionAnalyses &) = delete;
  ~FunctionAnalyses();

  /// The sandbox whose edits are followed.
  Context &getContext() const;
  /// The function that is analysed.
  llvm::Function &getLLVMFunction() const;

  /// \name Outdated by a change of blocks or edges, and by nothing else.
  /// @{
  DominatorTree &getDomTree();
  LoopInfo &getLoopInfo();
  /// @}

  /// Outdated by a change of blocks or edges. It need not follow an edit of a
  /// branch's condition or weights, and never shows one that was reverted.
  BlockFrequencyInfo &getBFI();

  /// Outdated by any edit. A new instance costs little, but starts with empty
  /// caches, and takes no `SCEV` of another instance.
  ScalarEvolution &getSE();

  /// Outdated by a change of blocks, edges or assumptions.
  AAResults &getAA();

  /// Outdated by a change of a call of `llvm.assume`.
  AssumptionCache &getAssumptionCache();

  /// \name Never outdated.
  /// @{
  TargetTransformInfo &getTTI();
  TargetLibraryInfo &getTLI();
  OptimizationRemarkEmitter &getORE();
  /// @}

  /// Whether any edit since construction still stands.
  bool hasChanged() const;

  /// Whether the blocks or edges differ from those at construction.
  bool hasChangedCFG() const;

  /// What a pass that made all its edits through the context should return.
  PreservedAnalyses getPreserved() const;

private:
  friend FunctionAnalysisManager &detail::getManager(FunctionAnalyses &FA);
  class Impl;
  std::unique_ptr<Impl> P;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_FUNCTIONANALYSES_H
