//===- MirroredEdits.h - The edits that plain LLVM can make too -----------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_TESTING_STRESS_MIRROREDEDITS_H
#define SANDBOXIR_LIB_TESTING_STRESS_MIRROREDEDITS_H

#include "FieldEdits.h"
#include "StructureEdits.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

/// Emits one of the things that an IRBuilder makes, declarations, globals and
/// folded constants among them. Returns the last, if it has a value.
llvm::Value *emitSomething(IRBuilderBase &B, Picker &P);

/// Gives the same list, in the same order, for each side.
template <typename SideT> EditList<SideT> getMirroredEdits() {
  EditList<SideT> Edits;
  SANDBOXIR_EDIT("IRBuilderScope", 20, {
    llvm::Value *New = nullptr;
    S.withBuilder(P.place(),
                  [&](IRBuilderBase &B) { New = emitSomething(B, P); });
    if (llvm::Use *U = New && P.coin() ? P.operand(New->getType()) : nullptr)
      S(*U).set(S(New));
    return true;
  });
  addUseEdits(Edits);
  addNameEdits(Edits);
  addPositionEdits(Edits);
  addBlockEdits(Edits);
  addRecordEdits(Edits);
  addFlagEdits(Edits);
  addMetadataEdits(Edits);
  addMemoryEdits(Edits);
  addOperationEdits(Edits);
  addCallEdits(Edits);
  addHandlerEdits(Edits);
  addBranchEdits(Edits);
  addPhiEdits(Edits);
  addGlobalEdits(Edits);
  return Edits;
}

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_TESTING_STRESS_MIRROREDEDITS_H
