//===- TargetHooks.cpp - The code generator's hooks -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/TargetHooks.h"
#include "TargetDescription.h"
#include "sandboxir/Error.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"

namespace llvm::sandboxir {
inline namespace v1 {

struct TargetHooks::Machine {
  explicit Machine(const TargetDescription &Wanted)
      : Key(Wanted), TM(Key.createMachine()) {}

  TargetDescription Key;
  std::unique_ptr<TargetMachine> TM;
};

TargetHooks::TargetHooks() = default;
TargetHooks::TargetHooks(TargetHooks &&) noexcept = default;
TargetHooks &TargetHooks::operator=(TargetHooks &&) noexcept = default;
TargetHooks::~TargetHooks() = default;

const TargetLowering *TargetHooks::getLowering(const llvm::Function &F) {
  if (!F.getParent())
    reportMisuse("TargetHooks: the function is in no module");
  TargetDescription Wanted(*F.getParent());
  if (!Current || !(Current->Key == Wanted))
    Current = std::make_unique<Machine>(Wanted);
  if (!Current->TM)
    return nullptr;
  const TargetSubtargetInfo *Subtarget = Current->TM->getSubtargetImpl(F);
  return Subtarget ? Subtarget->getTargetLowering() : nullptr;
}

} // namespace v1
} // namespace llvm::sandboxir
