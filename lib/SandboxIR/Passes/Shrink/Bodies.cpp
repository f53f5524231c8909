//===- Bodies.cpp - Attempts on one function ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Shrinker.h"
#include "sandboxir/Function.h"
#include "sandboxir/Utilities/RunLLVM.h"
#include "llvm/Passes/PassBuilder.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace shrink {

/// Each helps some functions and hurts others. The likeliest come first.
static constexpr const char *Pipelines[] = {
    "lower-switch,simplifycfg<no-speculate-blocks>",
    "sink",
    "loop-mssa(licm),simplifycfg",
    "loop(loop-rotate),simplifycfg",
    "correlated-propagation,jump-threading,gvn,instcombine<no-verify-fixpoint>",
};

static llvm::FunctionPassManager parse(StringRef Pipeline) {
  llvm::FunctionPassManager Passes;
  cantFail(PassBuilder().parsePassPipeline(
      Passes, ("function(" + Pipeline + ")").str()));
  return Passes;
}

llvm::FunctionPassManager Shrinker::makeCleanUp() {
  return parse(
      "sroa,early-cse<memssa>,simplifycfg,instcombine<no-verify-fixpoint>,dse,"
      "simplifycfg<hoist-common-insts;sink-common-insts>");
}

void Shrinker::tryPipeline(StringRef Label, llvm::FunctionPassManager &Passes) {
  for (Function *F : listFunctions())
    if (!F->empty())
      attempt(Label, [&] {
        SC.getBudget().spend(getWork(*F) / 8);
        FunctionAnalyses FA(MA, *F);
        runLLVM(FA, Passes);
        return true;
      });
}

/// So that what it finds anyway does not count as a gain of inlining.
void Shrinker::tryCleanUp() { tryPipeline("clean-up", CleanUp); }

void Shrinker::tryPipelines() {
  for (StringRef Pipeline : Pipelines) {
    llvm::FunctionPassManager Passes = parse(Pipeline);
    tryPipeline(Pipeline, Passes);
  }
}

/// A frame pointer takes a register, but shortens addresses and unwind tables.
void Shrinker::tryFramePointers() {
  for (Function *F : listFunctions()) {
    // Assembly, and other calling conventions, may have a use for the register.
    if (F->empty() || hasInlineAsm(*F) ||
        !is_contained({CallingConv::C, CallingConv::Fast,
                       CallingConv::ARM_AAPCS, CallingConv::ARM_AAPCS_VFP},
                      F->getCallingConv()) ||
        F->getFnAttribute("frame-pointer").getValueAsString() == "all")
      continue;
    attempt("frame pointer", [&] {
      Edit.as<sandboxir::Function>(F).addFnAttr("frame-pointer", "all");
      return true;
    });
  }
}

} // namespace shrink
} // namespace v1
} // namespace llvm::sandboxir
