//===- Switches.cpp - Switching on an extended load -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A jump table needs its index in a whole register. A load extends for free.
//
//   %op = load i8, ptr %pc             %op = load i8, ptr %pc
//   switch i8 %op, ...          =>     %wide = zext i8 %op to i32
//                                      switch i32 %wide, ...
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

Type *getWiderSwitchType(const Instruction &Switch,
                         const TargetLowering &Target) {
  LLVMContext &Ctx = Switch.getContext();
  Type *Ty = Switch.getOperand(0)->getType();
  unsigned Width = Target.getPreferredSwitchConditionType(Ctx, EVT::getEVT(Ty))
                       .getSizeInBits();
  return Width > Ty->getIntegerBitWidth() ? IntegerType::get(Ctx, Width)
                                          : nullptr;
}

void widenSwitch(Rewriter &R, BasicBlock &BB) {
  auto *Switch = dyn_cast<SwitchInst>(BB.getTerminator());
  auto *Load = Switch ? dyn_cast<LoadInst>(Switch->getCondition()) : nullptr;
  Type *Ty = Load ? getWiderSwitchType(*Switch, R.Target) : nullptr;
  if (!Ty)
    return;

  Search(R.SC, Switch).attemptAndApply("widen switch", [&] {
    Value *Wide = R.Edit.emitBefore(Load->getNextNode())->CreateZExt(Load, Ty);
    auto B = R.Edit.emitBefore(Switch);
    SwitchInst *New =
        B->CreateSwitch(Wide, Switch->getDefaultDest(), Switch->getNumCases());
    for (auto Case : Switch->cases())
      New->addCase(B->getInt(Case.getCaseValue()->getValue().zext(
                       Ty->getIntegerBitWidth())),
                   Case.getCaseSuccessor());
    New->copyMetadata(*Switch);
    R.Edit.eraseFromParent(Switch);
    return true;
  });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
