//===- VectorizerPlace.cpp - In the place of LLVM's vectorizers -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "VectorizerPlace.h"
#include "DefaultPipeline.h"
#include "sandboxir/Vectorize/BackendFaults.h"
#include "sandboxir/Vectorize/Vectorize.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Transforms/Scalar/AlignmentFromAssumptions.h"
#include "llvm/Transforms/Scalar/LoopDistribute.h"
#include "llvm/Transforms/Vectorize/LoopVectorize.h"
#include "llvm/Transforms/Vectorize/SLPVectorizer.h"

using namespace llvm;

static constexpr StringLiteral AdaptorName = "sandbox-as-vectorizer";
static constexpr StringLiteral VectorizeName = "sandbox-vectorize";

namespace {

/// Only PassBuilder's private options tell of `-fno-vectorize`. An explicit
/// instantiation may name a private member.
using TuningMember = PipelineTuningOptions PassBuilder::*;
TuningMember getTuningMember();
template <TuningMember Member> struct ExposeTuning {
  friend TuningMember getTuningMember() { return Member; }
};
template struct ExposeTuning<&PassBuilder::PTO>;

/// What the adaptor tells the passes that follow it on the same function.
struct Handover {
  /// The function that LLVM's vectorizers are to pass over, if any.
  const Function *Claimed = nullptr;
  /// Whether the function was left as it was written.
  bool IsUntouched = false;
};

class VectorizerAdaptor : public PassInfoMixin<VectorizerAdaptor> {
public:
  VectorizerAdaptor(FunctionPassManager Passes, std::shared_ptr<Handover> State)
      : Passes(std::move(Passes)), State(std::move(State)) {}

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM) {
    // LLVM's passes have uses on other targets too, such as interleaving.
    if (!sandboxir::VectorizePass::supports(FAM.getResult<TargetIRAnalysis>(F)))
      return PreservedAnalyses::all();
    PreservedAnalyses Preserved = Passes.run(F, FAM);
    *State = {&F, Preserved.areAllPreserved()};
    return Preserved;
  }

  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)> Name) {
    OS << AdaptorName << '(';
    Passes.printPipeline(OS, Name);
    OS << ')';
  }

private:
  FunctionPassManager Passes;
  std::shared_ptr<Handover> State;
};

/// Fences again, since LLVM's clean-up makes and moves shuffles.
class FencePass : public PassInfoMixin<FencePass> {
public:
  explicit FencePass(std::shared_ptr<Handover> State)
      : State(std::move(State)) {}

  PreservedAnalyses run(Function &F, FunctionAnalysisManager &FAM) {
    using sandboxir::BackendFaults;
    BackendFaults Which = std::exchange(State->IsUntouched, false)
                              ? BackendFaults::Miscompiles
                              : BackendFaults::All;
    return !F.hasOptNone() && !F.hasFnAttribute(Attribute::NoImplicitFloat) &&
                   avoidBackendFaults(F, FAM.getResult<TargetIRAnalysis>(F),
                                      Which)
               ? PreservedAnalyses::allInSet<CFGAnalyses>()
               : PreservedAnalyses::all();
  }

  void printPipeline(raw_ostream &OS, function_ref<StringRef(StringRef)>) {
    OS << sandboxir::VectorizerFenceName;
  }

  static bool isRequired() { return true; }

private:
  std::shared_ptr<Handover> State;
};

} // namespace

void sandboxir::registerVectorizerPlace(PassBuilder &PB,
                                        ErrorReporter ReportError) {
  auto State = std::make_shared<Handover>();
  if (PassInstrumentationCallbacks *PIC = PB.getPassInstrumentationCallbacks())
    PIC->registerShouldRunOptionalPassCallback([=](StringRef Name, Any IR) {
      const auto *F = any_cast<const llvm::Function *>(&IR);
      if (!F || *F != State->Claimed)
        return true;
      // This one follows the vectorizers in every default pipeline.
      if (Name == AlignmentFromAssumptionsPass::name())
        State->Claimed = nullptr;
      // A second try at distribution would only repeat its warnings.
      return Name != LoopDistributePass::name() &&
             Name != LoopVectorizePass::name() &&
             Name != llvm::SLPVectorizerPass::name();
    });
  PB.registerPipelineParsingCallback(
      [=, &PB](StringRef Name, FunctionPassManager &FPM, InnerPipeline Inner) {
        if (Name == VectorizerFenceName && Inner.empty()) {
          FPM.addPass(FencePass(State));
          return true;
        }
        if (Name != AdaptorName)
          return false;
        FunctionPassManager Passes;
        if (!Inner.empty())
          if (Error E = PB.parsePassPipeline(Passes, spellPipeline(Inner)))
            ReportError(std::move(E));
        FPM.addPass(VectorizerAdaptor(std::move(Passes), State));
        return true;
      });
}

StringRef sandboxir::takeLeadingVectorize(StringRef &Passes) {
  auto [First, Rest] = Passes.split(',');
  if (First.split('<').first != VectorizeName)
    return "";
  Passes = Rest;
  return First;
}

std::string sandboxir::spellVectorizerPlace(const PassBuilder &PB,
                                            StringRef Vectorize,
                                            bool IsMinSize) {
  const PipelineTuningOptions &Tuning = PB.*getTuningMember();
  SmallVector<StringRef, 4> Parameters;
  if (!Tuning.LoopVectorization)
    Parameters.push_back("no-loop-vectorize");
  if (!Tuning.SLPVectorization)
    Parameters.push_back("no-slp-vectorizer");
  if (!Tuning.LoopInterleaving)
    Parameters.push_back("no-interleave");
  StringRef Given = Vectorize.split('<').second;
  Given.consume_back(">");
  if (!Given.empty())
    Parameters.push_back(Given);
  // The extension point comes before these, which the vectorizers rely on.
  return (Twine("loop(loop-rotate") +
          (IsMinSize ? "<no-header-duplication>" : "") +
          ",loop-deletion),loop-distribute,inject-tli-mappings," + AdaptorName +
          "(" + VectorizeName + "<" + join(Parameters, ";") + ">)")
      .str();
}
