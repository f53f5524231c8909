//===- Extensions.cpp - Reusing an extension for the narrow value ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// If a value and its extension both leave their block, they hold two registers.
// Where truncating is free, the extension can stand for both.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/IRBuilderScope.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

void reuseExtension(Rewriter &R, llvm::CastInst &Ext) {
  auto *Narrow = dyn_cast<llvm::Instruction>(Ext.getOperand(0));
  if (!Narrow || Narrow->getParent() != Ext.getParent() ||
      Narrow->hasNUsesOrMore(MaxUsersExamined + 1) || !isUsedElsewhere(Ext) ||
      !R.Target.isTruncateFree(Ext.getType(), Narrow->getType()))
    return;
  // A PHI would need the narrow value in a register of its own after all.
  if (any_of(Narrow->users(), IsaPred<llvm::PHINode>))
    return;
  SmallVector<UseGroup> Groups = groupRemoteUses(*Narrow);
  if (Groups.empty())
    return;

  R.tryEdit(Ext, "reuse extension", [&] {
    // The narrow value's users may well expect it to be negative.
    R.Ctx.wrap(&Ext)->dropPoisonGeneratingFlags();
    for (const UseGroup &Group : Groups) {
      IRBuilderScope B(R.Ctx, R.Ctx.wrap(findFirstUser(Group)));
      Value *Trunc = R.Ctx.wrap(
          B->CreateTrunc(&Ext, Narrow->getType(), Narrow->getName()));
      for (llvm::Use *U : Group.Uses)
        Use(U, R.Ctx).set(Trunc);
    }
  });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
