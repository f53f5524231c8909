//===- Input.cpp - Reading a module and finding its target ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "../plugin/Registration.h"
#include "Driver.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

static const codegen::RegisterCodeGenFlags CodeGenFlags;

static cl::opt<std::string> InputPath(cl::Positional, cl::init("-"),
                                      cl::desc("<.ll or .bc file>"),
                                      cl::cat(sandboxir::getFlagCategory()));

static cl::opt<std::string>
    TripleOverride("mtriple", cl::value_desc("triple"),
                   cl::desc("Use this target instead of the module's"),
                   cl::cat(sandboxir::getFlagCategory()));

/// Gives a module with no data layout that of its target. The parser asks
/// early, since default alignments depend on it.
static std::optional<std::string> inferDataLayout(StringRef ModuleTriple,
                                                  StringRef ModuleLayout) {
  std::string Name = TripleOverride.empty() ? ModuleTriple.str()
                                            : Triple::normalize(TripleOverride);
  if (!ModuleLayout.empty() || Name.empty())
    return std::nullopt;
  auto TM = codegen::createTargetMachineForTriple(Name);
  if (!TM) {
    consumeError(TM.takeError()); // selectTarget() reports it.
    return std::nullopt;
  }
  return (*TM)->createDataLayout().getStringRepresentation();
}

/// For newer bitcode the reader only reports an unknown record, so name the
/// cause.
static void failIfFromNewerLLVM(MemoryBufferRef Input) {
  std::string Producer =
      expectedToOptional(getBitcodeProducerString(Input)).value_or("");
  StringRef Version = Producer;
  unsigned Major = 0;
  if (Version.consume_front("LLVM") && !Version.consumeInteger(10, Major) &&
      Major > LLVM_VERSION_MAJOR)
    driver::fail(InputPath + " was written by LLVM " + Twine(Major) +
                 ", which is newer than this program's LLVM " +
                 Twine(LLVM_VERSION_MAJOR));
}

std::unique_ptr<Module> driver::readModule(LLVMContext &Ctx) {
  auto Input = MemoryBuffer::getFileOrSTDIN(InputPath);
  if (!Input) {
    SMDiagnostic(InputPath, SourceMgr::DK_Error,
                 "Could not open input file: " + Input.getError().message())
        .print(ToolName, errs());
    exit(1);
  }

  // The reader itself verifies a module that has debug info, and would abort.
  ScopedFatalErrorHandler Handler([](void *, const char *Reason, bool) {
    fail(InputPath + ": " + Reason);
  });
  SMDiagnostic Diagnostic;
  std::unique_ptr<Module> M =
      parseIR(**Input, Diagnostic, Ctx, ParserCallbacks(inferDataLayout));
  if (!M) {
    Diagnostic.print(ToolName, errs());
    failIfFromNewerLLVM(**Input);
    exit(1);
  }
  // A Triple or a string, depending on the version of LLVM.
  using ModuleTriple = std::decay_t<decltype(M->getTargetTriple())>;
  if (!TripleOverride.empty())
    M->setTargetTriple(ModuleTriple(Triple::normalize(TripleOverride)));
  if (verifyModule(*M, &errs()))
    fail(InputPath + ": input module is broken");
  return M;
}

std::unique_ptr<TargetMachine> driver::selectTarget(Module &M) {
  Triple Target(M.getTargetTriple());
  if (Target.getArchName().empty() || Target.getArchName() == "unknown") {
    codegen::setFunctionAttributes(/*CPU=*/"", /*Features=*/"", M);
    return nullptr;
  }
  if (Target.getArch() == Triple::UnknownArch)
    fail("unrecognized architecture '" + Target.getArchName() + "'");

  codegen::setFunctionAttributes(codegen::getCPUStr(),
                                 codegen::getFeaturesStr(), M);
  auto TM = codegen::createTargetMachineForTriple(Target.str());
  if (TM)
    return std::move(*TM);
  warn("this LLVM has no target for '" + Target.str() +
       "': " + toString(TM.takeError()));
  return nullptr;
}
