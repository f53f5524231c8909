//===- DebugUses.h - Rewriting the debug uses of a value --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_UTILITIES_DEBUGUSES_H
#define SANDBOXIR_LIB_UTILITIES_DEBUGUSES_H

#include "sandboxir/DebugRecords.h"
#include "sandboxir/ScalarConstants.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Replaces \p Old in each debug record with what \p Choose returns for the
/// instruction after that record. Null kills the location.
inline void redirectDebugUses(Instruction *Old,
                              function_ref<Value *(Instruction *)> Choose) {
  Context &Ctx = Old->getContext();
  for (DbgVariableRecord *R : findDebugRecords(Old)) {
    const llvm::Instruction *Pos =
        R->getMarker() ? R->getInstruction() : nullptr;
    if (!Pos || !Pos->getParent() ||
        !is_contained(R->location_ops(), Old->getLLVM()))
      continue;
    Value *New = Choose(Ctx.wrap(Pos));
    if (!New)
      New = PoisonValue::get(Old->getType());
    if (New != Old)
      replaceDebugLocationOp(*R, Old, New);
  }
}

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_UTILITIES_DEBUGUSES_H
