//===- DefaultPipeline.h - Our place in clang's -O2 -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_DEFAULTPIPELINE_H
#define SANDBOXIR_TOOLS_PLUGIN_DEFAULTPIPELINE_H

#include "Registration.h"
#include "llvm/Passes/PassBuilder.h"

namespace llvm::sandboxir {
inline namespace v1 {

using InnerPipeline = ArrayRef<PassBuilder::PipelineElement>;

/// PassBuilder hands out parsed pipelines, but takes only text.
std::string spellPipeline(InnerPipeline Pipeline);

/// Puts -sandbox-passes, with a clean-up, into the pipelines of -O2 and above.
void extendDefaultPipelines(PassBuilder &PB, ErrorReporter ReportError);

/// Reads what -print-pipeline-passes prints for that, and says whether \p Name
/// was it.
Expected<bool> parseCleanupAdaptor(PassBuilder &PB, StringRef Name,
                                   llvm::FunctionPassManager &FPM,
                                   InnerPipeline Inner);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_DEFAULTPIPELINE_H
