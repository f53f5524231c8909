//===- MergeDebugRecords.cpp - The debug records of a result --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The records before an instruction stay if they all equal its copy's.
// Otherwise they are erased before anything moves, and the copy's are inserted
// at the end, so that no other step has to pass records on.
//
//===----------------------------------------------------------------------===//

#include "Merger.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace detail {

using namespace internals;

bool WorkingCopy::Merger::isSame(Metadata *&Original, Metadata *&Copy) const {
  auto IsSameValue = [&](Metadata *A, Metadata *B) {
    auto *Local = dyn_cast_or_null<LocalAsMetadata>(B);
    if (!Local || !isa_and_nonnull<LocalAsMetadata>(A))
      return A == B;
    return cast<LocalAsMetadata>(A)->getValue() == toFinal(Local->getValue());
  };
  auto *A = dyn_cast_or_null<DIArgList>(Original);
  auto *B = dyn_cast_or_null<DIArgList>(Copy);
  return (A && B ? std::equal(A->args_begin(), A->args_end(), B->args_begin(),
                              B->args_end(), IsSameValue)
                 : IsSameValue(Original, Copy)) &&
         getRank(Original) == getRank(Copy);
}

bool WorkingCopy::Merger::isSame(DbgRecord &Original, DbgRecord &Copy) const {
  auto *A = dyn_cast<DbgVariableRecord>(&Original);
  auto *B = dyn_cast<DbgVariableRecord>(&Copy);
  if (!A || !B)
    return Original.isEquivalentTo(Copy);
  return A->getDebugLoc() == B->getDebugLoc() && A->getType() == B->getType() &&
         A->getRawVariable() == B->getRawVariable() &&
         A->getRawExpression() == B->getRawExpression() &&
         A->getRawAddressExpression() == B->getRawAddressExpression() &&
         A->getRawAssignID() == B->getRawAssignID() &&
         isSame(slotsOf(*A)[Journal::DebugLocation],
                slotsOf(*B)[Journal::DebugLocation]) &&
         isSame(slotsOf(*A)[Journal::DebugAddress],
                slotsOf(*B)[Journal::DebugAddress]);
}

void WorkingCopy::Merger::eraseChangedRecords() {
  for (const auto &Pair : Parked.Instructions)
    if (!Pair.Copy)
      J.eraseDebugRecordsAt(Pair.Original);
  for (llvm::Instruction *Copy : Result) {
    llvm::Instruction *I = toFinal(Copy);
    auto Old = I->getDbgRecordRange(), New = Copy->getDbgRecordRange();
    if (I != Copy) {
      if (std::equal(Old.begin(), Old.end(), New.begin(), New.end(),
                     [&](DbgRecord &A, DbgRecord &B) { return isSame(A, B); }))
        continue;
      J.eraseDebugRecordsAt(I);
    }
    for (DbgRecord &R : make_early_inc_range(New)) {
      R.removeFromParent();
      NewRecords.emplace_back(&R, I);
    }
  }
}

void WorkingCopy::Merger::insertChangedRecords() {
  auto Map = [&](llvm::Value *V) {
    llvm::Value *Final = toFinal(V);
    // A value that LLVM left outside any block is as good as deleted.
    return findFunction(*Final) == &F
               ? Final
               : llvm::SANDBOXIR_DEAD_DEBUG_VALUE::get(V->getType());
  };
  for (auto [R, Site] : NewRecords) {
    if (auto *Variable = dyn_cast<DbgVariableRecord>(R))
      for (unsigned Slot : {Journal::DebugLocation, Journal::DebugAddress})
        if (Metadata *&MD = slotsOf(*Variable)[Slot];
            isa_and_nonnull<LocalAsMetadata, DIArgList>(MD))
          setRanked(*Variable, Slot, mapLocals(MD, Map), getRank(MD));
    J.insertDebugRecord(R, Site, nullptr);
  }
}

} // namespace detail
} // namespace v1
} // namespace llvm::sandboxir
