//===- Pipeline.h - The syntax of pipeline strings --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A pipeline is a list of passes with commas between them: `a,b<x,y>,c`. What
// stands in angle brackets is for the pass to read. Its own brackets must
// match, so it can be a pipeline again.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_PIPELINE_H
#define SANDBOXIR_ANALYSIS_PIPELINE_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm::sandboxir {
inline namespace v1 {

namespace detail {

/// Brackets may nest this deep, which bounds the recursion of nested managers.
inline constexpr unsigned MaxPipelineDepth = 64;

/// One pass of a pipeline. `name` and `name<>` both have empty arguments.
struct PipelineEntry {
  StringRef Name, Arguments;
};

/// Splits \p Pipeline into entries that point into it, or says what is wrong
/// and where. An empty string has no entries.
Expected<SmallVector<PipelineEntry>> splitPipeline(StringRef Pipeline);

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_PIPELINE_H
