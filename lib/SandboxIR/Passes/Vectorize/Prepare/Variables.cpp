//===- Variables.cpp - Debug records for a new loop -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Variables.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

SANDBOXIR_USE_LLVM_NAMES;

void forgetVariables(const Loop &L, Instruction &From) {
  SmallDenseSet<DebugVariable, 8> Seen;
  SmallVector<DbgVariableRecord *, 8> Kills;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (Record.isDbgValue() && Seen.insert(DebugVariable(&Record)).second)
          Kills.emplace_back(Record.clone())->setKillLocation();
  for (DbgVariableRecord *Kill : Kills)
    From.getParent()->insertDbgRecordBefore(Kill, From.getIterator());
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
