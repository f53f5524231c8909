//===- TargetDescription.h - The machine that a module names ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_ANALYSIS_TARGETDESCRIPTION_H
#define SANDBOXIR_LIB_ANALYSIS_TARGETDESCRIPTION_H

#include "sandboxir/detail/Compat.h"
#include "sandboxir/detail/Namespace.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Target/TargetOptions.h"
#include "llvm/TargetParser/Triple.h"
#include <optional>
#include <string>
#include <tuple>

namespace llvm::sandboxir {
inline namespace v1 {

/// All that a module says about the machine it is compiled for.
struct TargetDescription {
  explicit TargetDescription(const llvm::Module &M)
      : TargetTriple(M.getTargetTriple()), Model(M.getCodeModel()),
        LargeDataThreshold(M.getLargeDataThreshold()),
        IsPIC(M.getPICLevel() != PICLevel::NotPIC) {
    if (auto *Flag = dyn_cast_or_null<MDString>(M.getModuleFlag("target-abi")))
      ABI = Flag->getString();
  }

  bool operator==(const TargetDescription &Other) const {
    return tie() == Other.tie();
  }

  /// Returns null if the host has not registered the target.
  std::unique_ptr<TargetMachine>
  createMachine(CodeGenOptLevel Level = CodeGenOptLevel::Default) const {
    std::string Error;
    Triple Wanted = TargetTriple;
    const Target *Found = TargetRegistry::lookupTarget("", Wanted, Error);
    if (!Found)
      return nullptr;
    TargetOptions Options;
    Options.MCOptions.ABIName = ABI;
    Options.EmulatedTLS = Wanted.hasDefaultEmulatedTLS();
    std::optional<Reloc::Model> Relocations;
    if (IsPIC)
      Relocations = Reloc::PIC_;
    std::unique_ptr<TargetMachine> TM(Found->createTargetMachine(
        detail::forTargetRegistry(Wanted), CPU, Features, Options, Relocations,
        Model, Level));
    if (TM && LargeDataThreshold)
      TM->setLargeDataThreshold(*LargeDataThreshold);
    return TM;
  }

  Triple TargetTriple;
  std::optional<CodeModel::Model> Model;
  std::optional<uint64_t> LargeDataThreshold;
  bool IsPIC;
  std::string ABI;
  /// Functions name their own. Only the assembler needs them of the machine.
  std::string CPU, Features;

private:
  using Fields = std::tuple<const Triple &, std::optional<CodeModel::Model>,
                            std::optional<uint64_t>, bool, StringRef, StringRef,
                            StringRef>;
  Fields tie() const {
    return {TargetTriple, Model, LargeDataThreshold, IsPIC, ABI, CPU, Features};
  }
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_ANALYSIS_TARGETDESCRIPTION_H
