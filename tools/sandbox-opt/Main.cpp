//===- Main.cpp - An opt with the SandboxIR passes built in ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../plugin/Passes.h"
#include "../plugin/Registration.h"
#include "Driver.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/LLVMRemarkStreamer.h"
#include "llvm/IR/Module.h"
#include "llvm/Remarks/RemarkStreamer.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/ToolOutputFile.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

static cl::opt<std::string>
    RemarksPath("pass-remarks-output", cl::value_desc("file"),
                cl::desc("Record optimization remarks in this file"),
                cl::cat(sandboxir::getFlagCategory()));

static cl::opt<std::string>
    RemarksFilter("pass-remarks-filter", cl::value_desc("regex"),
                  cl::desc("Record only the remarks of matching passes"),
                  cl::cat(sandboxir::getFlagCategory()));

static cl::opt<std::string>
    RemarksFormat("pass-remarks-format", cl::init("yaml"),
                  cl::value_desc("format"),
                  cl::desc("Record remarks as yaml (default) or bitstream"),
                  cl::cat(sandboxir::getFlagCategory()));

void driver::warn(const Twine &Message) {
  WithColor::warning(errs(), ToolName) << Message << '\n';
}

void driver::fail(const Twine &Message) {
  WithColor::error(errs(), ToolName) << Message << '\n';
  exit(1);
}

void driver::failWith(Error E) { fail(toString(std::move(E))); }

/// All of LLVM's flags work, but --help lists only the few that matter here.
static void shortenHelp() {
  for (StringRef Name :
       {"mcpu", "mattr", "pass-remarks", "pass-remarks-missed",
        "pass-remarks-analysis", "preserve-ll-uselistorder",
        "print-pipeline-passes", "time-passes", "opt-bisect-limit", "color"})
    if (cl::Option *Flag = cl::getRegisteredOptions().lookup(Name)) {
      Flag->Categories.assign(1, &sandboxir::getFlagCategory());
      Flag->setHiddenFlag(cl::NotHidden);
    }
  cl::HideUnrelatedOptions(sandboxir::getFlagCategory());
}

static std::string getOverview() {
  std::string Text = "runs LLVM's passes, and these:\n";
  for (const sandboxir::PassEntry &Pass : sandboxir::getPasses())
    Text += ("  " + Pass.Name + "\n").str();
  return Text + "  sandbox-shrink\n";
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  InitializeAllTargets();
  InitializeAllTargetMCs();
  InitializeAllAsmParsers();
  InitializeAllAsmPrinters();

  driver::addUseListOrderFlags();
  driver::loadPluginsWhileParsing();
  shortenHelp();
  cl::AddExtraVersionPrinter([](raw_ostream &OS) {
    OS << "SandboxIR version " SANDBOXIR_VERSION "\n";
  });
  std::string Overview = getOverview();
  cl::ParseCommandLineOptions(Argc, Argv, Overview);

  LLVMContext Ctx;
  Ctx.enableDebugTypeODRUniquing();
  std::unique_ptr<Module> M = driver::readModule(Ctx);
  std::unique_ptr<TargetMachine> TM = driver::selectTarget(*M);

  auto Remarks =
      setupLLVMOptimizationRemarks(Ctx, RemarksPath, RemarksFilter,
                                   RemarksFormat, /*RemarksWithHotness=*/false);
  if (!Remarks)
    driver::fail("cannot record remarks in '" + RemarksPath +
                 "': " + toString(Remarks.takeError()));
  if (*Remarks)
    (*Remarks)->keep();

  if (driver::runPipeline(*M, TM.get()))
    driver::writeModule(*M);
  return 0;
}
