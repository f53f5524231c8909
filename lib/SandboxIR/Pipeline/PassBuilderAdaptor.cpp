//===- PassBuilderAdaptor.cpp - Our pipelines within LLVM's ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// This file is apart from the registry so that only a client which has a
// PassBuilder links it.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Analysis/PassRegistry.h"
#include "sandboxir/Function.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/WithColor.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace {

/// Runs a sandbox's pipeline as one of LLVM's function passes.
class SandboxPipelinePass : public PassInfoMixin<SandboxPipelinePass> {
public:
  SandboxPipelinePass(FunctionPassManager Passes, std::string Spelling)
      : Passes(std::move(Passes)), Spelling(std::move(Spelling)) {}

  PreservedAnalyses run(llvm::Function &F, FunctionAnalysisManager &FAM) {
    Context Ctx(F.getContext());
    FunctionAnalyses Live(Ctx, F, FAM);
    Passes.runOnFunction(*Ctx.createFunction(&F), Analyses(Live));
    if (Ctx.getTracker().getDepth() != 0)
      reportMisuse("a pass of '" + Spelling + "' left a checkpoint open");
    return Live.getPreserved();
  }
  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << Spelling;
  }

private:
  FunctionPassManager Passes;
  std::string Spelling;
};

} // namespace

/// Writes \p Elements with nested lists between the two \p Brackets. What nests
/// too deep for splitPipeline() to accept is left out.
static void printElements(ArrayRef<PassBuilder::PipelineElement> Elements,
                          StringRef Brackets, unsigned Depth,
                          std::string &Text) {
  for (const PassBuilder::PipelineElement &Element : Elements) {
    if (&Element != Elements.begin())
      Text += ',';
    Text += Element.Name;
    if (Element.InnerPipeline.empty())
      continue;
    Text += Brackets.front();
    if (Depth < detail::MaxPipelineDepth)
      printElements(Element.InnerPipeline, Brackets, Depth + 1, Text);
    Text += Brackets.back();
  }
}

void PassRegistry::registerWith(PassBuilder &Builder, StringRef Name) const {
  Builder.registerPipelineParsingCallback(
      [Registry = *this,
       Name = Name.str()](StringRef Asked, llvm::FunctionPassManager &Outer,
                          ArrayRef<PassBuilder::PipelineElement> Inner) {
        if (Asked != Name)
          return false;
        std::string Ours, Theirs;
        printElements(Inner, "<>", 0, Ours);
        printElements(Inner, "()", 0, Theirs);
        FunctionPassManager Passes(Name);
        // LLVM's callbacks have no way to return an error.
        if (Error E = Registry.parse(Passes, Ours)) {
          WithColor::error() << Name << ": " << toString(std::move(E)) << '\n';
          return false;
        }
        Outer.addPass(SandboxPipelinePass(
            std::move(Passes),
            Inner.empty() ? Name : Name + "(" + Theirs + ")"));
        return true;
      });
}

} // namespace v1
} // namespace llvm::sandboxir
