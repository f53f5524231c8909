//===- Variables.cpp - Debug records for a new loop -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Variables.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

SANDBOXIR_USE_LLVM_NAMES;

VariableRecords findVariables(ArrayRef<BasicBlock *> Blocks) {
  VariableRecords Records;
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : *BB)
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (Record.isDbgValue())
          Records.push_back(&Record);
  return Records;
}

void forgetVariables(ArrayRef<DbgVariableRecord *> Records,
                     BasicBlock::iterator From) {
  SmallDenseSet<DebugVariable, 8> Seen;
  for (DbgVariableRecord *Record : Records)
    if (Seen.insert(DebugVariable(Record)).second) {
      DbgVariableRecord *Kill = Record->clone();
      Kill->setKillLocation();
      From->getParent()->insertDbgRecordBefore(Kill, From);
    }
}

VariableRecords
findSurvivors(ArrayRef<DbgVariableRecord *> Records,
              function_ref<bool(const DbgVariableRecord &)> Holds) {
  SmallPtrSet<const DILocalVariable *, 8> Lost;
  for (DbgVariableRecord *Record : Records)
    if (!Holds(*Record))
      Lost.insert(Record->getVariable());
  return VariableRecords(make_filter_range(Records, [&](DbgVariableRecord *R) {
    return !Lost.contains(R->getVariable());
  }));
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
