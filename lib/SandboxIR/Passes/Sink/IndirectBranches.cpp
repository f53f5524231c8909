//===- IndirectBranches.cpp - Unmerging GEPs around an indirectbr ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// An interpreter advances `next = pc + 1` before it dispatches, and its
// handlers read `pc + 2`. Both pointers are then live on every edge of the
// indirectbr, and no such edge can take a copy. Reading `next + 1` frees one of
// them.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/IRBuilderScope.h"
#include "llvm/IR/DataLayout.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The offset that \p U adds to \p Base, if that is all it does and the target
/// has room for it in an instruction.
static std::optional<APInt> getCheapOffset(Rewriter &R, const llvm::User &U,
                                           const llvm::Value &Base) {
  const auto *GEP = dyn_cast<llvm::GetElementPtrInst>(&U);
  if (!GEP || GEP->getPointerOperand() != &Base ||
      !GEP->getType()->isPointerTy())
    return std::nullopt;
  const DataLayout &DL = GEP->getDataLayout();
  llvm::Type *IndexType = DL.getIndexType(GEP->getType());
  APInt Offset(IndexType->getIntegerBitWidth(), 0);
  if (!GEP->accumulateConstantOffset(DL, Offset) ||
      R.SC.getCostModel().getTTI().getIntImmCost(
          Offset, IndexType, TargetTransformInfo::TCK_SizeAndLatency) >
          TargetTransformInfo::TCC_Basic)
    return std::nullopt;
  return Offset;
}

static void unmerge(Rewriter &R, llvm::GetElementPtrInst &Kept) {
  auto *Base = dyn_cast<llvm::Instruction>(Kept.getPointerOperand());
  if (!Base || Base->getParent() != Kept.getParent() || !isUsedElsewhere(Kept))
    return;
  std::optional<APInt> KeptOffset = getCheapOffset(R, Kept, *Base);
  if (!KeptOffset)
    return;

  SmallVector<std::pair<llvm::Instruction *, APInt>> Others;
  for (llvm::Use &U : Base->uses()) {
    if (getUseBlock(U) == Kept.getParent())
      continue;
    std::optional<APInt> Offset = getCheapOffset(R, *U.getUser(), *Base);
    if (!Offset)
      return;
    Others.emplace_back(cast<llvm::Instruction>(U.getUser()),
                        *Offset - *KeptOffset);
  }
  if (Others.empty())
    return;

  auto Rebase = [&] {
    // Its bounds say nothing about paths on which it was not used.
    R.Ctx.wrap(&Kept)->dropPoisonGeneratingFlags();
    for (auto &[Old, Offset] : Others) {
      IRBuilderScope B(R.Ctx, R.Ctx.wrap(Old));
      Value *New = R.Ctx.wrap(B->CreatePtrAdd(&Kept, B->getInt(Offset)));
      New->takeName(R.Ctx.wrap(Old));
      R.Ctx.wrap(Old)->replaceAllUsesWith(New);
      R.Ctx.wrap(Old)->eraseFromParent();
    }
  };
  // With very many handlers the base's register is not priced.
  R.tryEdit(Kept, "unmerge GEPs", Rebase, /*Margin=*/0);
}

void unmergeGEPs(Rewriter &R, llvm::BasicBlock &BB) {
  if (!isa<llvm::IndirectBrInst>(BB.getTerminator()))
    return;
  for (llvm::Instruction &I : BB)
    if (auto *GEP = dyn_cast<llvm::GetElementPtrInst>(&I))
      unmerge(R, *GEP);
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
