//===- LLVMEdits.cpp - Random runs of LLVM's own code ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SandboxSide.h"
#include "sandboxir/Utilities/RunLLVM.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

using SideT = SandboxSide;

/// Each run takes time for the whole function, and some make it grow.
static constexpr unsigned MaxInstructions = 2000;

/// These take any valid IR, and need no target.
static constexpr const char *Pipelines[] = {
    "adce",
    "bdce",
    "break-crit-edges",
    "correlated-propagation",
    "declare-to-assign",
    "dse",
    "early-cse<memssa>",
    "gvn",
    "infer-alignment",
    "instcombine<no-verify-fixpoint>",
    "instnamer",
    "instsimplify",
    "jump-threading",
    "lcssa",
    "loop(indvars,loop-idiom,loop-deletion)",
    "loop-mssa(loop-rotate,licm)",
    "loop-mssa(simple-loop-unswitch<nontrivial>)",
    "loop-unroll<O2>",
    "loop-vectorize",
    "lower-switch",
    "mem2reg",
    "memcpyopt",
    "reassociate",
    "redundant-dbg-inst-elim",
    "sccp",
    "simplifycfg<hoist-common-insts;sink-common-insts;switch-to-lookup>",
    "sink",
    "sroa",
    "tailcallelim",
};

static const char *drawPipeline(Picker &P) {
  return Pipelines[P.below(std::size(Pipelines))];
}

static bool isSmall(const llvm::Function &F) {
  return F.getInstructionCount() <= MaxInstructions;
}

static bool canInline(llvm::CallBase *Call) {
  llvm::Function *Callee = Call->getCalledFunction();
  return Callee && !Callee->empty() && !Callee->isPresplitCoroutine() &&
         !Call->isMustTailCall() && isSmall(*Callee) &&
         isSmall(*Call->getFunction()) && isInlineViable(*Callee).isSuccess();
}

// A run counts as an edit even if it leaves only a name's suffix or a constant.
void addLLVMEdits(EditList<SideT> &Edits) {
  SANDBOXIR_EDIT("runLLVM of passes", 6, {
    if (!isSmall(P.F))
      return false;
    std::string Pipeline = drawPipeline(P);
    while (P.coin())
      Pipeline.append(",").append(drawPipeline(P));
    runLLVM(*S.Analyses, Pipeline);
    return true;
  });
  SANDBOXIR_EDIT_IN(inst, "runLLVM of InlineFunction", 2, CallBase,
                    canInline(X), runLLVM(*S.Analyses, [&](FunctionCopy &Copy) {
                      InlineFunctionInfo Info;
                      bool Inlined =
                          InlineFunction(*Copy.get(X), Info).isSuccess();
                      if (P.coin())
                        Copy.run(drawPipeline(P));
                      return Inlined && !P.oneIn(4);
                    }));
  SANDBOXIR_EDIT("runLLVM that gives up", 1, {
    if (!isSmall(P.F))
      return false;
    runLLVM(*S.Analyses, [&](FunctionCopy &Copy) {
      Copy.run(drawPipeline(P));
      return false;
    });
    return true;
  });
}

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir
