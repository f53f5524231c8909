//===- Output.cpp - Writing the module ------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../plugin/Registration.h"
#include "Driver.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ToolOutputFile.h"

using namespace llvm;

static cl::opt<std::string> OutputPath("o", cl::init("-"),
                                       cl::value_desc("file"),
                                       cl::desc("Where to write the module"),
                                       cl::cat(sandboxir::getFlagCategory()));

static cl::opt<bool> WriteText("S", cl::desc("Write text instead of bitcode"),
                               cl::cat(sandboxir::getFlagCategory()));

static cl::opt<bool> WriteToTerminal("f",
                                     cl::desc("Write bitcode to a terminal"),
                                     cl::cat(sandboxir::getFlagCategory()));

static cl::opt<bool> DisableOutput("disable-output",
                                   cl::desc("Do not write the module"),
                                   cl::cat(sandboxir::getFlagCategory()));

static bool PreserveOrderInText = false;
static bool PreserveOrderInBitcode = true;

void driver::addUseListOrderFlags() {
  // Where LLVM's writers have these flags, they override our arguments.
  if (cl::getRegisteredOptions().count("preserve-ll-uselistorder"))
    return;
  static cl::opt<bool, true> InText(
      "preserve-ll-uselistorder", cl::location(PreserveOrderInText),
      cl::desc("Record the order of use lists in text"));
  static cl::opt<bool, true> InBitcode(
      "preserve-bc-uselistorder", cl::location(PreserveOrderInBitcode),
      cl::desc("Record the order of use lists in bitcode"));
}

void driver::writeModule(const Module &M) {
  if (DisableOutput)
    return;
  // Opened last, so that no earlier failure costs the user an existing file.
  std::error_code EC;
  ToolOutputFile File(OutputPath, EC,
                      WriteText ? sys::fs::OF_TextWithCRLF : sys::fs::OF_None);
  if (EC)
    failWith(createFileError(OutputPath, EC));

  raw_fd_ostream &OS = File.os();
  if (WriteText)
    M.print(OS, /*AAW=*/nullptr, PreserveOrderInText);
  else if (WriteToTerminal || !OS.is_displayed())
    WriteBitcodeToFile(M, OS, PreserveOrderInBitcode);
  else
    warn("not writing bitcode to a terminal; use -S, -o or -f");
  File.keep();

  OS.flush();
  if ((EC = OS.error())) {
    OS.clear_error();
    failWith(createFileError(OutputPath, EC));
  }
}
