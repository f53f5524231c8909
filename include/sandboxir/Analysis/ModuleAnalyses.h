//===- ModuleAnalyses.h - Analyses for a module pass ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_MODULEANALYSES_H
#define SANDBOXIR_ANALYSIS_MODULEANALYSES_H

#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Tracker.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// What the analyses of a module's functions share. Ask it for a function's
/// analyses whenever they are needed, even in the middle of a transaction:
///
/// \code
///   FunctionAnalyses FA(MA, *Call->getFunction());
/// \endcode
///
/// That takes constant time. Each FunctionAnalyses hears of every checkpoint,
/// so keep only those that are in use, and none for longer than its function.
class ModuleAnalyses {
public:
  /// Starts from the results in the function manager of \p MAM. No edit may be
  /// pending in \p Ctx.
  ModuleAnalyses(Context &Ctx, llvm::Module &M, ModuleAnalysisManager &MAM);
  /// Works without a pass manager. Prices come from \p TM, or without one from
  /// the data layout alone.
  ModuleAnalyses(Context &Ctx, llvm::Module &M,
                 const TargetMachine *TM = nullptr);
  ModuleAnalyses(const ModuleAnalyses &) = delete;
  ModuleAnalyses &operator=(const ModuleAnalyses &) = delete;
  ~ModuleAnalyses();

  /// The sandbox whose edits are followed.
  Context &getContext() const;
  /// The module that is analysed.
  llvm::Module &getLLVMModule() const;

  /// \name Never outdated.
  /// @{
  TargetTransformInfo &getTTI(const llvm::Function &F);
  TargetLibraryInfo &getTLI(const llvm::Function &F);
  /// @}

  /// Whether any edit since construction still stands.
  bool hasChanged() const;
  /// What a pass that made all its edits through the context should return.
  PreservedAnalyses getPreserved() const;

private:
  friend class FunctionAnalyses;
  /// The manager, which will forget \p F when that is freed.
  FunctionAnalysisManager &getManagerFor(const llvm::Function &F);

  class Impl;
  std::unique_ptr<Impl> P;
};

/// The globals that were created, erased or edited since \p Since, where an
/// edit of a body counts for its function. They come in the order of the first
/// edits. One that is erased has no parent.
SmallVector<llvm::GlobalValue *> findTouchedGlobals(Context &Ctx,
                                                    Checkpoint Since);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_MODULEANALYSES_H
