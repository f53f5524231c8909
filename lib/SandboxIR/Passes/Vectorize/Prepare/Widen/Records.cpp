//===- Records.cpp - Debug records in a vector copy -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// A variable that is the same in all lanes keeps its records, and a counter
// shows its first lane. Any other is unknown while the copy runs.
//
//===----------------------------------------------------------------------===//

#include "Widener.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

void Widener::findRecords() {
  auto IsCounter = [&](const Value *V) {
    return Plan.isHeaderPHI(V) && Inductions.contains(V);
  };
  auto HasOneValue = [&](const DbgVariableRecord &Record) {
    return !Plan.Masked.contains(Record.getParent()) &&
           all_of(Record.location_ops(), [&](const Value *V) {
             return !Plan.isVarying(V) || Inductions.contains(V) ||
                    (!isa<PHINode>(V) && any_of(V->users(), IsCounter));
           });
  };
  for (const BlockGroup &Group : Plan.Groups)
    append_range(Records, findVariables(Group.Blocks));
  Records = findSurvivors(Records, HasOneValue);
  std::reverse(Records.begin(), Records.end());
}

/// Copies the records of the present group that stand before \p UpTo, as far as
/// their operands have been emitted. What only they use is erased later.
void Widener::copyRecords(const Instruction &UpTo) {
  auto IsEmitted = [&](const Value *V) {
    return Plan.L.isLoopInvariant(V) || Scalars.contains(V) ||
           Inductions.contains(V);
  };
  for (; !Records.empty(); Records.pop_back()) {
    const DbgVariableRecord &Next = *Records.back();
    if (getCopy(Next.getParent()) != B.GetInsertBlock() ||
        Plan.Positions.lookup(Next.getInstruction()) >
            Plan.Positions.lookup(&UpTo) ||
        !all_of(Next.location_ops(), IsEmitted))
      return;
    DbgVariableRecord *Copy = Next.clone();
    unsigned N = 0;
    for (Value *V : Next.location_ops())
      Copy->replaceVariableLocationOp(N++, getLane(V, 0));
    B.GetInsertBlock()->insertDbgRecordBefore(Copy, B.GetInsertPoint());
  }
}

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir
