//===- Sink.h - Preparing code for instruction selection --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TRANSFORMS_SINK_H
#define SANDBOXIR_TRANSFORMS_SINK_H

#include "sandboxir/Analysis/TargetHooks.h"
#include "sandboxir/Search/SearchOptions.h"
#include "llvm/IR/PassManager.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// The settings of SinkPass.
struct SinkOptions {
  /// What every searching pass can be asked to do.
  SearchOptions Search;
  /// The units of work allowed for each instruction of a function.
  unsigned Budget = 256;
};

/// `sandbox-sink`: instruction selection sees one block at a time, so this pass
/// brings together in one block what the target can do in one instruction. It
/// tries each rewrite, and reverts it if the code gets dearer. A module
/// that names no registered target is left alone.
class SinkPass : public PassInfoMixin<SinkPass> {
public:
  explicit SinkPass(SinkOptions Options = {}) : Options(std::move(Options)) {}

  /// Rewrites \p F, unless it is `optnone`.
  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM);
  /// Prints the name and the parameters, as `-passes` takes them.
  void printPipeline(raw_ostream &OS,
                     function_ref<StringRef(StringRef)> MapClassName);

private:
  SinkOptions Options;
  TargetHooks Hooks;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TRANSFORMS_SINK_H
