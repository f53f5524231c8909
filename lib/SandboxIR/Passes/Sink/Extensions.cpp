//===- Extensions.cpp - Reusing an extension for the narrow value ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// If a value and its extension are both live-out, they hold two registers.
// Where a truncate is free, the extension is enough.
//
//     %w = zext i32 %n to i64            %w = zext i32 %n to i64
//     ...                         =>     ...
//   next:                              next:
//                                        %t = trunc i64 %w to i32
//     call @f(%n, %w)                    call @f(%t, %w)
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/CodeGen/TargetLowering.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

void reuseExtension(Rewriter &R, CastInst &Ext) {
  auto *Narrow = dyn_cast<Instruction>(Ext.getOperand(0));
  if (!Narrow || Narrow->getParent() != Ext.getParent() ||
      Narrow->hasNUsesOrMore(MaxUsersExamined + 1) || !isLiveOut(Ext) ||
      !R.Target.isTruncateFree(Ext.getType(), Narrow->getType()))
    return;
  // A PHI would need the narrow value in a register of its own after all.
  if (any_of(Narrow->users(), IsaPred<PHINode>))
    return;
  SmallVector<UseGroup> Groups = groupLiveOutUses(*Narrow);
  if (Groups.empty())
    return;

  R.tryEdit(Ext, "reuse extension", [&] {
    // With `nneg`, a negative value would turn into poison for the new users.
    R.Edit.dropPoisonGeneratingFlags(&Ext);
    for (const UseGroup &Group : Groups) {
      Value *Trunc =
          R.Edit.emitBefore(findInsertionPoint(Group))
              ->CreateTrunc(&Ext, Narrow->getType(), Narrow->getName());
      for (Use *U : Group.Uses)
        R.Edit.setOperand(*U, Trunc);
    }
  });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
