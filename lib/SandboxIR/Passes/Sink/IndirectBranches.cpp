//===- IndirectBranches.cpp - Unmerging GEPs around an indirectbr ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An interpreter advances its program counter before it dispatches, and its
// handlers read relative to the old one. Both pointers are then live on every
// edge of the indirectbr, and those edges cannot be split to hold copies.
//
//     %next = getelementptr i8, %pc, 1        %next = getelementptr i8, %pc, 1
//     indirectbr ...                    =>    indirectbr ...
//   handler:                                handler:
//     %arg = getelementptr i8, %pc, 2         %arg = getelementptr i8, %next, 1
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/IR/DataLayout.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// If \p U is a GEP that adds a cheap immediate to \p Base, returns that
/// offset.
static std::optional<APInt> getCheapOffset(Rewriter &R, const User &U,
                                           const Value &Base) {
  const auto *GEP = dyn_cast<GetElementPtrInst>(&U);
  if (!GEP || GEP->getPointerOperand() != &Base ||
      !GEP->getType()->isPointerTy())
    return std::nullopt;
  const DataLayout &DL = GEP->getDataLayout();
  Type *IndexType = DL.getIndexType(GEP->getType());
  APInt Offset(IndexType->getIntegerBitWidth(), 0);
  if (!GEP->accumulateConstantOffset(DL, Offset) ||
      R.SC.getCostModel().getTTI().getIntImmCost(
          Offset, IndexType, TargetTransformInfo::TCK_SizeAndLatency) >
          TargetTransformInfo::TCC_Basic)
    return std::nullopt;
  return Offset;
}

static void unmerge(Rewriter &R, GetElementPtrInst &Kept) {
  auto *Base = dyn_cast<Instruction>(Kept.getPointerOperand());
  if (!Base || Base->getParent() != Kept.getParent() || !isLiveOut(Kept))
    return;
  std::optional<APInt> KeptOffset = getCheapOffset(R, Kept, *Base);
  if (!KeptOffset)
    return;

  SmallVector<std::pair<Instruction *, APInt>> Others;
  for (Use &U : Base->uses()) {
    if (getUseBlock(U) == Kept.getParent())
      continue;
    std::optional<APInt> Offset = getCheapOffset(R, *U.getUser(), *Base);
    if (!Offset)
      return;
    Others.emplace_back(cast<Instruction>(U.getUser()), *Offset - *KeptOffset);
  }
  if (Others.empty())
    return;

  auto Rebase = [&] {
    // Kept gets users on new paths, where its flags need not hold.
    R.Edit.dropPoisonGeneratingFlags(&Kept);
    for (auto &[Old, Offset] : Others) {
      auto B = R.Edit.emitBefore(Old);
      Value *New = B->CreatePtrAdd(&Kept, B->getInt(Offset));
      R.Edit.takeName(New, Old);
      R.Edit.replaceAllUses(Old, New);
      R.Edit.eraseFromParent(Old);
    }
  };
  // Accept an equal price: a base with very many users has no price to save.
  R.tryEdit(Kept, "unmerge GEPs", Rebase, /*Margin=*/0);
}

void unmergeGEPs(Rewriter &R, BasicBlock &BB) {
  if (!isa<IndirectBrInst>(BB.getTerminator()))
    return;
  for (Instruction &I : BB)
    if (auto *GEP = dyn_cast<GetElementPtrInst>(&I))
      unmerge(R, *GEP);
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
