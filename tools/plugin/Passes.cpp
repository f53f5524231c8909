//===- Passes.cpp - The passes, by name -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// A pass needs a function that binds its parameters, and a row in the table.
//
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "CostPrinter.h"
#include "PassParameters.h"
#include "sandboxir/Testing/Stress.h"
#include "sandboxir/Transforms/LSR.h"
#include "sandboxir/Transforms/Sink.h"
#include "sandboxir/Transforms/WidenIV.h"
#include "sandboxir/Vectorize/BackendFaults.h"
#include "sandboxir/Vectorize/SLPVectorizer.h"
#include "sandboxir/Vectorize/Vectorize.h"
#include <vector>

using namespace llvm;
using sandboxir::PassEntry;
using sandboxir::PassParameters;

template <typename PassT, typename OptionsT,
          void (*Bind)(PassParameters &, OptionsT &)>
static PassEntry makeEntry(StringRef Name) {
  auto Add = [](FunctionPassManager &FPM, StringRef Text) -> Error {
    OptionsT Options;
    PassParameters Parameters;
    Bind(Parameters, Options);
    if (Error E = Parameters.parse(Text))
      return E;
    FPM.addPass(PassT(std::move(Options)));
    return Error::success();
  };
  return {Name, PassT::name(), Add};
}

static void bindSink(PassParameters &P, sandboxir::SinkOptions &O) {
  P.addFlag("always-revert", O.Search.AlwaysRevert);
  P.addNumber("budget", O.Budget);
}

static void bindWidenIV(PassParameters &P, sandboxir::WidenIVOptions &O) {
  P.addFlag("always-revert", O.Search.AlwaysRevert);
  P.addNumber("budget", O.Budget);
  P.addNumber("max-values", O.MaxValues);
}

static void bindLSR(PassParameters &P, sandboxir::LSROptions &O) {
  P.addFlag("always-revert", O.Search.AlwaysRevert);
  P.addNumber("max-attempts", O.MaxAttempts);
  P.addNumber("max-candidates", O.MaxCandidates);
  P.addNumber("max-uses", O.MaxUses);
  P.addNumber("max-loop-size", O.MaxLoopSize);
  P.addNumber("budget", O.Budget);
}

static void bindSLP(PassParameters &P, sandboxir::SLPOptions &O) {
  P.addFlag("always-revert", O.Search.AlwaysRevert);
  P.addNumber("budget", O.Budget);
  P.addFlag("unroll", O.Unroll);
  P.addFlag("overlap-checks", O.OverlapChecks);
}

static void bindVectorize(PassParameters &P, sandboxir::VectorizeOptions &O) {
  P.addFlag("always-revert", O.Search.AlwaysRevert);
  P.addFlag("loop-vectorize", O.LoopVectorizer);
  P.addFlag("slp-vectorizer", O.SLPVectorizer);
  P.addFlag("interleave", O.Interleave);
}

static void bindStress(PassParameters &P, sandboxir::StressOptions &O) {
  P.addNumber("seed", O.Seed);
  P.addNumber("edits", O.NumEdits);
  P.addNumber("check-limit", O.CheckLimit);
}

static Error addAvoidBackendFaults(FunctionPassManager &FPM, StringRef Text) {
  if (Error E = PassParameters().parse(Text))
    return E;
  FPM.addPass(sandboxir::AvoidBackendFaultsPass());
  return Error::success();
}

ArrayRef<PassEntry> sandboxir::getPasses() {
  static const std::vector<PassEntry> Passes = {
      makeEntry<sandboxir::SLPVectorizerPass, sandboxir::SLPOptions, bindSLP>(
          "sandbox-slp"),
      makeEntry<sandboxir::VectorizePass, sandboxir::VectorizeOptions,
                bindVectorize>("sandbox-vectorize"),
      makeEntry<sandboxir::SinkPass, sandboxir::SinkOptions, bindSink>(
          "sandbox-sink"),
      makeEntry<sandboxir::WidenIVPass, sandboxir::WidenIVOptions, bindWidenIV>(
          "sandbox-widen-iv"),
      makeEntry<sandboxir::LSRPass, sandboxir::LSROptions, bindLSR>(
          "sandbox-lsr"),
      makeEntry<sandboxir::StressPass, sandboxir::StressOptions, bindStress>(
          "sandbox-stress"),
      {"sandbox-avoid-backend-faults",
       sandboxir::AvoidBackendFaultsPass::name(), addAvoidBackendFaults},
      {"print<sandbox-cost>", sandboxir::CostPrinterPass::name(),
       [](FunctionPassManager &FPM, StringRef Text) -> Error {
         FPM.addPass(sandboxir::CostPrinterPass());
         return PassParameters().parse(Text);
       }},
      {"print<sandbox-cycles>", sandboxir::CyclePrinterPass::name(),
       [](FunctionPassManager &FPM, StringRef Text) -> Error {
         FPM.addPass(sandboxir::CyclePrinterPass());
         return PassParameters().parse(Text);
       }},
  };
  return Passes;
}
