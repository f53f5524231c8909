//===- LiveOuts.cpp - Merging the results of code and its copy ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "LiveOuts.h"
#include "llvm/IR/DebugInfoMetadata.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Clones the last record that \p BB has for each variable, last first.
static SmallVector<DbgVariableRecord *, 8> cloneLastRecords(BasicBlock &BB) {
  SmallVector<DbgVariableRecord *, 8> Clones;
  SmallDenseSet<DebugVariable, 8> Seen;
  for (Instruction &I : reverse(BB))
    for (DbgRecord &Any : reverse(I.getDbgRecordRange()))
      if (auto *R = dyn_cast<DbgVariableRecord>(&Any);
          R && !R->isDbgDeclare() && Seen.insert(DebugVariable(R)).second)
        Clones.push_back(R->clone());
  return Clones;
}

void killDebugVariables(Vectorizer &V, BasicBlock &Original,
                        Instruction *Before) {
  for (DbgVariableRecord *R : cloneLastRecords(Original)) {
    R->setKillLocation();
    if (R->isDbgAssign())
      R->setKillAddress();
    V.insertDebugRecord(R, Before->getIterator());
  }
}

void copyDebugRecords(Vectorizer &V, BasicBlock &Original, const Copier &Copy,
                      Instruction *End) {
  SmallVector<DbgVariableRecord *, 8> Waiting;
  for (Instruction &I : Original) {
    for (DbgVariableRecord &R : filterDbgVars(I.getDbgRecordRange())) {
      if (R.isDbgDeclare())
        continue;
      DbgVariableRecord *Clone = Waiting.emplace_back(R.clone());
      for (unsigned N = 0; N != R.getNumVariableLocationOps(); ++N)
        if (Value *Operand = R.getVariableLocationOp(N);
            isDefinedIn(Operand, &Original))
          Clone->replaceVariableLocationOp(N, Copy.lookup(Operand));
      if (R.isDbgAssign() && isDefinedIn(R.getAddress(), &Original))
        Clone->setAddress(Copy.lookup(R.getAddress()));
    }
    // A few instructions, such as assumptions, have no copy.
    Value *Place = I.isTerminator() ? End : Copy.lookup(&I);
    if (isa<PHINode>(I) || Place == &I)
      continue;
    for (DbgVariableRecord *Clone : Waiting)
      V.insertDebugRecord(Clone, cast<Instruction>(Place)->getIterator());
    Waiting.clear();
  }
}

void mergeLiveOuts(Vectorizer &V, BasicBlock &Original, BasicBlock &CopyEnd,
                   const Copier &Copy, BasicBlock &Join) {
  BasicBlock::iterator Top = Join.begin();
  // These still name the original values, and are redirected with the rest.
  for (DbgVariableRecord *R : cloneLastRecords(Original)) {
    if (R->isDbgAssign() && isDefinedIn(R->getAddress(), &Original))
      R->setKillAddress();
    V.insertDebugRecord(R, Top);
  }

  for (Instruction &I : Original) {
    SmallVector<Use *, 4> Outside;
    for (Use &U : I.uses())
      if (!isDefinedIn(U.getUser(), &Original))
        Outside.push_back(&U);

    PHINode *Merged = nullptr;
    if (!Outside.empty()) {
      IRBuilderScope B = V.emitAt(Top);
      Merged = B->CreatePHI(I.getType(), 2);
      Merged->addIncoming(&I, &Original);
      Merged->addIncoming(Copy.lookup(&I), &CopyEnd);
    }
    for (Use *U : Outside)
      V.setOperand(*U, Merged);

    if (I.isUsedByMetadata())
      V.rewriteDebugUses(&I, {{&Join, Merged ? cast<Value>(Merged)
                                             : PoisonValue::get(I.getType())}});
  }
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
