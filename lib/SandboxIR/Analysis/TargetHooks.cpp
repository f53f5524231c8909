//===- TargetHooks.cpp - The code generator's hooks -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/TargetHooks.h"
#include "sandboxir/Error.h"
#include "sandboxir/detail/Compat.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"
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

namespace {
/// All that a module says about the machine it is compiled for.
struct Description {
  explicit Description(const llvm::Module &M)
      : TargetTriple(M.getTargetTriple()), Model(M.getCodeModel()),
        IsPIC(M.getPICLevel() != PICLevel::NotPIC) {
    if (auto *Flag = dyn_cast_or_null<MDString>(M.getModuleFlag("target-abi")))
      ABI = Flag->getString();
  }

  bool operator==(const Description &Other) const {
    return std::tie(TargetTriple, Model, IsPIC, ABI) ==
           std::tie(Other.TargetTriple, Other.Model, Other.IsPIC, Other.ABI);
  }

  Triple TargetTriple;
  std::optional<CodeModel::Model> Model;
  bool IsPIC;
  std::string ABI;
};
} // namespace

struct TargetHooks::Machine {
  explicit Machine(const Description &Wanted) : Key(Wanted) {
    std::string Error;
    const Target *Found =
        TargetRegistry::lookupTarget("", Key.TargetTriple, Error);
    if (!Found)
      return;
    TargetOptions Options;
    Options.MCOptions.ABIName = Key.ABI;
    std::optional<Reloc::Model> Relocations;
    if (Key.IsPIC)
      Relocations = Reloc::PIC_;
    TM.reset(
        Found->createTargetMachine(detail::forTargetRegistry(Key.TargetTriple),
                                   "", "", Options, Relocations, Key.Model));
  }

  Description Key;
  std::unique_ptr<TargetMachine> TM;
};

TargetHooks::TargetHooks() = default;
TargetHooks::TargetHooks(TargetHooks &&) noexcept = default;
TargetHooks &TargetHooks::operator=(TargetHooks &&) noexcept = default;
TargetHooks::~TargetHooks() = default;

const TargetLowering *TargetHooks::getLowering(const llvm::Function &F) {
  if (!F.getParent())
    reportMisuse("TargetHooks: the function is in no module");
  Description Wanted(*F.getParent());
  if (!Current || !(Current->Key == Wanted))
    Current = std::make_unique<Machine>(Wanted);
  if (!Current->TM)
    return nullptr;
  const TargetSubtargetInfo *Subtarget = Current->TM->getSubtargetImpl(F);
  return Subtarget ? Subtarget->getTargetLowering() : nullptr;
}

} // namespace v1
} // namespace llvm::sandboxir
