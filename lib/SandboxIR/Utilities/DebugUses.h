//===- DebugUses.h - The debug records that name a value --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_UTILITIES_DEBUGUSES_H
#define SANDBOXIR_LIB_UTILITIES_DEBUGUSES_H

#include "sandboxir/Constant.h"
#include "sandboxir/DebugRecords.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Asks \p Choose, for each debug record that names \p Old, which value it
/// should name. \p Choose is given the instruction that the record precedes,
/// and returns null for none.
inline void redirectDebugUses(Instruction *Old,
                              function_ref<Value *(Instruction *)> Choose) {
  Context &Ctx = Old->getContext();
  for (DbgVariableRecord *R : findDebugRecords(Old)) {
    const llvm::Instruction *Site =
        R->getMarker() ? R->getInstruction() : nullptr;
    if (!Site || !Site->getParent() ||
        !is_contained(R->location_ops(), Old->getLLVM()))
      continue;
    Value *New = Choose(Ctx.wrap(Site));
    if (!New)
      New = Ctx.wrap(llvm::PoisonValue::get(Old->getLLVM()->getType()));
    if (New != Old)
      replaceDebugLocationOp(*R, Old, New);
  }
}

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_UTILITIES_DEBUGUSES_H
