//===- PassManager.h - Sequences of passes ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_ANALYSIS_PASSMANAGER_H
#define SANDBOXIR_ANALYSIS_PASSMANAGER_H

#include "sandboxir/Analysis/Pass.h"
#include "sandboxir/Analysis/Pipeline.h"
#include "sandboxir/Error.h"
#include "llvm/ADT/STLExtras.h"
#include <functional>
#include <memory>

namespace llvm::sandboxir {
inline namespace v1 {

/// A \p ParentPass that owns a sequence of \p ContainedPass. Its strings
/// read `a,b<x,y>,c`: what stands in angle brackets is for that pass to read.
/// PassRegistry makes passes by name.
template <typename ParentPass, typename ContainedPass>
class PassManager : public ParentPass {
public:
  /// Makes a pass from its name and arguments. Null means an unknown name.
  using CreatePassFunc =
      std::function<std::unique_ptr<ContainedPass>(StringRef, StringRef)>;
  /// The same, for passes that may refuse their arguments.
  using PassFactory = function_ref<Expected<std::unique_ptr<ContainedPass>>(
      StringRef, StringRef)>;

  /// \name The punctuation of a pipeline string
  /// @{
  static constexpr char EndToken = '\0';
  static constexpr char BeginArgsToken = '<';
  static constexpr char EndArgsToken = '>';
  static constexpr char PassDelimToken = ',';
  /// @}

  /// Appends \p New, which must not be null.
  void addPass(std::unique_ptr<ContainedPass> New) {
    if (!New)
      reportMisuse("a pass is null");
    Passes.push_back(std::move(New));
  }

  /// Appends the passes of \p Pipeline; after an error, none of them.
  Error parsePassPipeline(StringRef Pipeline, PassFactory Create) {
    auto Entries = detail::splitPipeline(Pipeline);
    if (!Entries)
      return Entries.takeError();
    SmallVector<std::unique_ptr<ContainedPass>> Made;
    for (const detail::PipelineEntry &Entry : *Entries) {
      if (Error E =
              Create(Entry.Name, Entry.Arguments).moveInto(Made.emplace_back()))
        return E;
      if (!Made.back())
        return createStringError(inconvertibleErrorCode(),
                                 "unknown pass '" + Entry.Name + "'");
    }
    std::move(Made.begin(), Made.end(), std::back_inserter(Passes));
    return Error::success();
  }

  /// Fills an empty manager from \p Pipeline. A faulty string is fatal, so give
  /// users' text to parsePassPipeline().
  void setPassPipeline(StringRef Pipeline, CreatePassFunc Create) {
    if (!Passes.empty())
      reportMisuse("setPassPipeline needs a pass manager that is empty");
    if (Error E = parsePassPipeline(Pipeline, Create))
      reportMisuse(toString(std::move(E)));
  }

  void print(raw_ostream &OS) const override {
    OS << this->getName() << BeginArgsToken;
    interleave(make_pointee_range(Passes), OS, ",");
    OS << EndArgsToken;
  }
  void printPipeline(raw_ostream &OS) const override {
    ParentPass::printPipeline(OS);
    for (const ContainedPass &P : make_pointee_range(Passes))
      P.printPipeline(OS);
  }

protected:
  PassManager(StringRef Name) : ParentPass(Name) {}
  PassManager(StringRef Name, StringRef Pipeline, CreatePassFunc Create)
      : ParentPass(Name) {
    setPassPipeline(Pipeline, std::move(Create));
  }
  PassManager(PassManager &&) = default;

  SmallVector<std::unique_ptr<ContainedPass>> Passes;
};

/// Runs function passes in order.
class FunctionPassManager final
    : public PassManager<FunctionPass, FunctionPass> {
public:
  FunctionPassManager(StringRef Name) : PassManager(Name) {}
  FunctionPassManager(StringRef Name, StringRef Pipeline, CreatePassFunc Create)
      : PassManager(Name, Pipeline, std::move(Create)) {}
  bool runOnFunction(Function &F, const Analyses &A) final;
};

/// Runs region passes in order.
class RegionPassManager final : public PassManager<RegionPass, RegionPass> {
public:
  RegionPassManager(StringRef Name) : PassManager(Name) {}
  RegionPassManager(StringRef Name, StringRef Pipeline, CreatePassFunc Create)
      : PassManager(Name, Pipeline, std::move(Create)) {}
  bool runOnRegion(Region &R, const Analyses &A) final;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_ANALYSIS_PASSMANAGER_H
