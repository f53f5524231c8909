//===- Pipeline.cpp - Building and running the passes ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../plugin/Registration.h"
#include "Driver.h"
#include "sandboxir/Utilities/PassPlugin.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace llvm {
// Not every version of LLVM declares this in a header.
extern cl::opt<bool> PrintPipelinePasses;
} // namespace llvm

static cl::opt<std::string>
    Pipeline("passes", cl::value_desc("pipeline"),
             cl::desc("The passes to run, ours and LLVM's, as for opt"),
             cl::cat(sandboxir::getFlagCategory()));
static cl::alias PipelineAlias("p", cl::aliasopt(Pipeline),
                               cl::desc("Short for -passes"));

static cl::list<std::string> PluginPaths("load-pass-plugin",
                                         cl::value_desc("file"),
                                         cl::desc("Load more passes"),
                                         cl::cat(sandboxir::getFlagCategory()));

static cl::opt<bool> VerifyEach("verify-each",
                                cl::desc("Verify the module after each pass"),
                                cl::cat(sandboxir::getFlagCategory()));

static cl::opt<bool>
    LogPasses("debug-pass-manager",
              cl::desc("Name each pass and analysis that runs"),
              cl::cat(sandboxir::getFlagCategory()));

static SmallVector<PassPlugin, 1> Plugins;

void driver::loadPluginsWhileParsing() {
  PluginPaths.setCallback([](const std::string &Path) {
    // Its flags are ours, and LLVM aborts on a flag that is defined twice.
    if (sys::path::stem(Path) == "SandboxIRPlugin")
      return warn("not loading " + Path + ": its passes are built in");
    Expected<PassPlugin> Plugin = PassPlugin::Load(Path);
    if (!Plugin)
      failWith(Plugin.takeError());
    Plugins.push_back(*Plugin);
  });
}

static std::string printPipeline(ModulePassManager &MPM,
                                 PassInstrumentationCallbacks &PIC) {
  std::string Text;
  raw_string_ostream OS(Text);
  MPM.printPipeline(OS, [&](StringRef ClassName) {
    StringRef Name = PIC.getPassNameForClassName(ClassName);
    return Name.empty() ? ClassName : Name;
  });
  return Text;
}

bool driver::runPipeline(Module &M, TargetMachine *TM) {
  LoopAnalysisManager LAM;
  FunctionAnalysisManager FAM;
  CGSCCAnalysisManager CGAM;
  ModuleAnalysisManager MAM;
  PassInstrumentationCallbacks PIC;
  StandardInstrumentations Instrumentation(M.getContext(), LogPasses,
                                           VerifyEach);
  Instrumentation.registerCallbacks(PIC, &MAM);

  PassBuilder PB(TM, PipelineTuningOptions(), std::nullopt, &PIC);
  sandboxir::registerPasses(PB, failWith, Pipeline);
  for (const PassPlugin &Plugin : Plugins)
    Plugin.registerPassBuilderCallbacks(PB);
  PB.registerModuleAnalyses(MAM);
  PB.registerCGSCCAnalyses(CGAM);
  PB.registerFunctionAnalyses(FAM);
  PB.registerLoopAnalyses(LAM);
  PB.crossRegisterProxies(LAM, FAM, CGAM, MAM);

  ModulePassManager MPM;
  if (!Pipeline.empty())
    if (Error E = PB.parsePassPipeline(MPM, Pipeline))
      failWith(std::move(E));
  if (PrintPipelinePasses) {
    outs() << printPipeline(MPM, PIC) << '\n';
    return false;
  }
  if (!TM && StringRef(Pipeline).contains("sandbox-slp"))
    warn("the module has no target, so there are no vector registers and "
         "sandbox-slp will vectorize nothing; name one with -mtriple");

  MPM.run(M, MAM);
  if (verifyModule(M, &errs()))
    fail("the passes left the module broken; -verify-each finds which");
  return true;
}
