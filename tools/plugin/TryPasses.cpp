//===- TryPasses.cpp - The passes that take other passes ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TryPasses.h"
#include "PassParameters.h"
#include "sandboxir/Transforms/Try.h"

using namespace llvm;
using sandboxir::Alternative;
using sandboxir::InnerPipeline;

namespace {
/// LLVM learns a pipeline's kind by parsing its first name alone. So a name
/// without parentheses is a mistake only if it comes to run.
struct MissingPasses : PassInfoMixin<MissingPasses> {
  PreservedAnalyses run(Function &, FunctionAnalysisManager &) const {
    ReportError(
        createStringError(Name + ": needs function passes in parentheses"));
    return PreservedAnalyses::all();
  }
  static bool isRequired() { return true; }

  std::string Name;
  sandboxir::ErrorReporter ReportError;
};
} // namespace

static Expected<Alternative> parseAlternative(PassBuilder &PB,
                                              InnerPipeline Elements) {
  if (Elements.size() == 1 && Elements.front().Name == "function" &&
      !Elements.front().InnerPipeline.empty())
    Elements = Elements.front().InnerPipeline;
  Alternative Result;
  Result.Label = sandboxir::spellPipeline(Elements);
  // Without function(), LLVM takes no loop pass as the first.
  if (Error E =
          PB.parsePassPipeline(Result.Passes, "function(" + Result.Label + ")"))
    return E;
  return Result;
}

static Error addTryPass(PassBuilder &PB, bool IsBest, StringRef Text,
                        FunctionPassManager &FPM, InnerPipeline Inner) {
  if (!Text.empty() && !(Text.consume_front("<") && Text.consume_back(">")))
    return createStringError(
        "no closing '>' (parameters are separated by ';')");
  sandboxir::TryOptions Options;
  sandboxir::PassParameters Parameters;
  Parameters.addFlag("always-revert", Options.Search.AlwaysRevert);
  if (!IsBest)
    Parameters.addFlag("always-keep", Options.AlwaysKeep);
  if (Error E = Parameters.parse(Text))
    return E;
  if (Options.AlwaysKeep && Options.Search.AlwaysRevert)
    return createStringError(
        "always-keep and always-revert exclude each other");
  if (Inner.empty())
    return Error::success();

  std::vector<Alternative> List;
  for (size_t Step = IsBest ? 1 : Inner.size(); !Inner.empty();
       Inner = Inner.drop_front(Step)) {
    Expected<Alternative> One = parseAlternative(PB, Inner.take_front(Step));
    if (!One)
      return One.takeError();
    List.push_back(std::move(*One));
  }
  if (IsBest)
    FPM.addPass(sandboxir::BestPass(std::move(List), Options));
  else
    FPM.addPass(sandboxir::TryPass(std::move(List.front()), Options));
  return Error::success();
}

Expected<bool> sandboxir::parseTryPass(PassBuilder &PB, StringRef Text,
                                       FunctionPassManager &FPM,
                                       InnerPipeline Inner,
                                       ErrorReporter ReportError) {
  StringRef Name = Text.take_until([](char C) { return C == '<'; });
  bool IsBest = Name == "sandbox-best";
  if (!IsBest && Name != "sandbox-try")
    return false;
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->addClassToPassName(IsBest ? BestPass::name() : TryPass::name(), Name);
  if (Error E =
          addTryPass(PB, IsBest, Text.drop_front(Name.size()), FPM, Inner))
    return createStringError(Text + ": " + toString(std::move(E)));
  if (Inner.empty())
    FPM.addPass(MissingPasses{{}, Name.str(), ReportError});
  return true;
}
