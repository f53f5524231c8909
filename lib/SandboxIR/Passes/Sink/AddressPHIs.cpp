//===- AddressPHIs.cpp - Taking a common offset out of a PHI --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// GVN leaves a PHI for each field of an object that is chosen at run time. One
// PHI of the objects serves all fields, and the offsets fold into the accesses.
//
//   %f = phi [%p + 8, %a], [%q + 8, %b]  =>  %object = phi [%p, %a], [%q, %b]
//                                            %f = getelementptr i8, %object, 8
//
//===----------------------------------------------------------------------===//

#include "Rewrites.h"
#include "llvm/IR/DataLayout.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace sink {

/// If each incoming value of \p PHI is a base plus the same constant, returns
/// that constant and fills \p Bases.
static std::optional<APInt> findCommonOffset(PHINode &PHI,
                                             SmallVectorImpl<Value *> &Bases) {
  const DataLayout &DL = PHI.getDataLayout();
  std::optional<APInt> Common;
  for (Value *Input : PHI.incoming_values()) {
    auto *GEP = dyn_cast<GEPOperator>(Input);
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

/// Finds or creates a PHI of \p Bases, with the same incoming blocks as \p
/// Like.
static Value *getOrCreatePHI(Rewriter &R, ArrayRef<Value *> Bases,
                             PHINode &Like) {
  if (all_equal(Bases))
    return Bases.front();
  BasicBlock *BB = Like.getParent();
  unsigned Seen = 0;
  for (PHINode &Other : BB->phis()) {
    if (equal(Other.incoming_values(), Bases) &&
        equal(Other.blocks(), Like.blocks()))
      return &Other;
    if (++Seen == MaxUsersExamined)
      break;
  }
  // First in the block, where the search above finds it for the next field.
  auto B = R.Edit.emitBefore(&BB->front());
  PHINode *New = B->CreatePHI(Like.getType(), Bases.size(), "object");
  for (auto [Base, Pred] : zip_equal(Bases, Like.blocks()))
    New->addIncoming(Base, Pred);
  return New;
}

void splitAddressPHI(Rewriter &R, PHINode &PHI) {
  BasicBlock *BB = PHI.getParent();
  if (!PHI.getType()->isPointerTy() || PHI.use_empty() || BB->isEHPad())
    return;
  SmallVector<Value *> Bases;
  std::optional<APInt> Offset = findCommonOffset(PHI, Bases);
  if (!Offset)
    return;

  R.tryEdit(PHI, "take offset out of PHI", [&] {
    Value *Base = getOrCreatePHI(R, Bases, PHI);
    auto B = R.Edit.emitAt(BB->getFirstInsertionPt());
    Value *Field = B->CreatePtrAdd(Base, B->getInt(*Offset));
    auto *GEP = dyn_cast<Instruction>(Field);
    if (GEP)
      R.Edit.takeName(GEP, &PHI);
    R.replace(PHI, Field);
    if (GEP)
      foldIntoAddresses(R, *GEP);
  });
}

} // namespace sink
} // namespace v1
} // namespace llvm::sandboxir
