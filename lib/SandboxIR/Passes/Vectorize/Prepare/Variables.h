//===- Variables.h - Debug records for a new loop ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_VARIABLES_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_VARIABLES_H

#include "sandboxir/detail/LLVMNames.h"
#include "llvm/IR/BasicBlock.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

using VariableRecords = SmallVector<DbgVariableRecord *, 8>;

/// The records by which \p Blocks assign variables, in order.
VariableRecords findVariables(ArrayRef<llvm::BasicBlock *> Blocks);

/// Marks the variables of \p Records as unknown from \p From on. In a loop that
/// does their work, a debugger would otherwise show their old values.
void forgetVariables(ArrayRef<DbgVariableRecord *> Records,
                     llvm::BasicBlock::iterator From);

/// Those of \p Records whose variables pass \p Holds in every assignment. If
/// one assignment were left out, the one before would show for too long.
VariableRecords
findSurvivors(ArrayRef<DbgVariableRecord *> Records,
              function_ref<bool(const DbgVariableRecord &)> Holds);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_PREPARE_VARIABLES_H
