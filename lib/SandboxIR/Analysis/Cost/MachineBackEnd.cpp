//===- MachineBackEnd.cpp - The code generator's passes -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Machine.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/MC/MCStreamer.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Analysis/RuntimeLibcallInfo.h"
#endif

namespace llvm::sandboxir {
inline namespace v1 {
namespace machine {

bool Meter::addBackEnd(
    TargetMachine &TM,
    function_ref<std::unique_ptr<MCStreamer>(MCContext &)> MakeStreamer) {
  // The host's -stop-after and its like would cut this pipeline short too.
  if (TargetPassConfig::hasLimitedCodeGenPipeline())
    return false;
  auto &CodeGen = static_cast<CodeGenMachine &>(TM);
  Passes.add(new TargetLibraryInfoWrapperPass(TM.getTargetTriple()));
#if LLVM_VERSION_MAJOR >= 22
  const TargetOptions &Options = TM.Options;
  Passes.add(new RuntimeLibraryInfoWrapper(
      TM.getTargetTriple(), Options.ExceptionModel, Options.FloatABIType,
      Options.EABIVersion, Options.MCOptions.ABIName, Options.VecLib));
#endif
  TargetPassConfig *Config = CodeGen.createPassConfig(Passes);
  if (!Config)
    return false;
  Config->setDisableVerify(true);
  Passes.add(Config);
  auto *Info = new MachineModuleInfoWrapperPass(&CodeGen);
  Passes.add(Info);
  if (Config->addISelPasses())
    return false;
  Config->addMachinePasses();
  Config->setInitialized();

  std::unique_ptr<MCStreamer> Streamer =
      MakeStreamer(Info->getMMI().getContext());
  if (!Streamer)
    return false;
  AsmPrinter *Printer =
      TM.getTarget().createAsmPrinter(TM, std::move(Streamer));
  if (!Printer)
    return false;
  Passes.add(Printer);
  return true;
}

} // namespace machine
} // namespace v1
} // namespace llvm::sandboxir
