//===- AddressPHIs.cpp - Taking a common offset out of a PHI --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Redundancy elimination turns the fields of one of two objects into a PHI for
// each field. One PHI of the objects serves them all, and the offsets then fold
// into the accesses.
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "sandboxir/IRBuilderScope.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Operator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// The offset that every input of \p PHI adds to its entry of \p Bases.
static std::optional<APInt>
findCommonOffset(llvm::PHINode &PHI, SmallVectorImpl<llvm::Value *> &Bases) {
  const DataLayout &DL = PHI.getDataLayout();
  std::optional<APInt> Common;
  for (llvm::Value *Input : PHI.incoming_values()) {
    auto *GEP = dyn_cast<llvm::GEPOperator>(Input);
    APInt Offset(DL.getIndexTypeSizeInBits(PHI.getType()), 0);
    if (!GEP || GEP->getPointerOperand() == &PHI ||
        !GEP->accumulateConstantOffset(DL, Offset) ||
        (Common && *Common != Offset))
      return std::nullopt;
    Common = Offset;
    Bases.push_back(GEP->getPointerOperand());
  }
  return Common;
}

/// A value that chooses among \p Bases as \p Like does among its inputs.
static llvm::Value *choose(Rewriter &R, ArrayRef<llvm::Value *> Bases,
                           llvm::PHINode &Like) {
  if (all_equal(Bases))
    return Bases.front();
  llvm::BasicBlock *BB = Like.getParent();
  unsigned Seen = 0;
  for (llvm::PHINode &Other : BB->phis()) {
    if (equal(Other.incoming_values(), Bases) &&
        equal(Other.blocks(), Like.blocks()))
      return &Other;
    if (++Seen == MaxUsersExamined)
      break;
  }
  // First in the block, where the search above finds it for the next field.
  IRBuilderScope B(R.Ctx, R.Ctx.wrap(&BB->front()));
  llvm::PHINode *New = B->CreatePHI(Like.getType(), Bases.size(), "object");
  for (auto [Base, Pred] : zip_equal(Bases, Like.blocks()))
    New->addIncoming(Base, Pred);
  return New;
}

void splitAddressPHI(Rewriter &R, llvm::PHINode &PHI) {
  llvm::BasicBlock *BB = PHI.getParent();
  if (!PHI.getType()->isPointerTy() || PHI.use_empty() || BB->isEHPad())
    return;
  SmallVector<llvm::Value *> Bases;
  std::optional<APInt> Offset = findCommonOffset(PHI, Bases);
  if (!Offset)
    return;

  R.tryEdit(PHI, "take offset out of PHI", [&] {
    llvm::Value *Base = choose(R, Bases, PHI);
    IRBuilderScope B(R.Ctx, R.Ctx.wrap(BB)->getFirstInsertionPt());
    llvm::Value *Field = B->CreatePtrAdd(Base, B->getInt(*Offset));
    auto *GEP = dyn_cast<llvm::Instruction>(Field);
    if (GEP)
      R.Ctx.wrap(GEP)->takeName(R.Ctx.wrap(&PHI));
    R.replace(PHI, Field);
    if (GEP)
      foldIntoAddresses(R, *GEP);
  });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
