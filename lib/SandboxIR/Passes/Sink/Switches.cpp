//===- Switches.cpp - Switching on an extended load -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A jump table needs its index in a whole register. A load extends for free.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/IRBuilderScope.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

llvm::Type *getWiderSwitchType(const llvm::Instruction &Switch,
                               const TargetLowering &Target) {
  LLVMContext &Ctx = Switch.getContext();
  llvm::Type *Ty = Switch.getOperand(0)->getType();
  unsigned Width = Target.getPreferredSwitchConditionType(Ctx, EVT::getEVT(Ty))
                       .getSizeInBits();
  return Width > Ty->getIntegerBitWidth() ? llvm::IntegerType::get(Ctx, Width)
                                          : nullptr;
}

void widenSwitch(Rewriter &R, llvm::BasicBlock &BB) {
  auto *Switch = dyn_cast<llvm::SwitchInst>(BB.getTerminator());
  auto *Load =
      Switch ? dyn_cast<llvm::LoadInst>(Switch->getCondition()) : nullptr;
  llvm::Type *Ty = Load ? getWiderSwitchType(*Switch, R.Target) : nullptr;
  if (!Ty)
    return;

  Search(R.SC, R.Ctx.wrap(Switch)).attemptAndApply("widen switch", [&] {
    llvm::Value *Wide = IRBuilderScope(R.Ctx, R.Ctx.wrap(Load->getNextNode()))
                            ->CreateZExt(Load, Ty);
    IRBuilderScope B(R.Ctx, R.Ctx.wrap(Switch));
    llvm::SwitchInst *New =
        B->CreateSwitch(Wide, Switch->getDefaultDest(), Switch->getNumCases());
    for (auto Case : Switch->cases())
      New->addCase(B->getInt(Case.getCaseValue()->getValue().zext(
                       Ty->getIntegerBitWidth())),
                   Case.getCaseSuccessor());
    New->copyMetadata(*Switch);
    R.Ctx.wrap(Switch)->eraseFromParent();
    return true;
  });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
