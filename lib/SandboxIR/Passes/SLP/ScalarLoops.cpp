//===- ScalarLoops.cpp - Loops that are not to be vectorized --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Vectorize/ScalarLoops.h"
#include "Reshape/LoopHints.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"

namespace llvm::sandboxir {
inline namespace v1 {

static constexpr StringLiteral Mark = "sandboxir.scalar";

static bool isMark(const Metadata *Annotation) {
  auto *Name = dyn_cast<MDString>(Annotation);
  return Name && Name->getString() == Mark;
}

void markIfScalarLoop(llvm::Loop &L) {
  if (!slp::forbidsVectorizing(L.getLoopID()))
    return;
  SmallPtrSet<llvm::BasicBlock *, 16> Inner;
  for (llvm::Loop *Child : L)
    Inner.insert(Child->block_begin(), Child->block_end());
  for (llvm::BasicBlock *BB : L.blocks())
    if (!Inner.contains(BB))
      for (llvm::Instruction &I : *BB)
        if (!I.isTerminator() && !isMarkedScalar(I))
          I.addAnnotationMetadata(Mark);
}

bool isMarkedScalar(const llvm::Instruction &I) {
  MDNode *Annotations = I.getMetadata(LLVMContext::MD_annotation);
  return Annotations && any_of(Annotations->operands(), isMark);
}

void eraseScalarMarks(llvm::Function &F) {
  for (llvm::Instruction &I : instructions(F)) {
    if (!isMarkedScalar(I))
      continue;
    SmallVector<Metadata *, 2> Others(
        I.getMetadata(LLVMContext::MD_annotation)->operands());
    erase_if(Others, isMark);
    I.setMetadata(LLVMContext::MD_annotation,
                  Others.empty() ? nullptr
                                 : MDNode::get(I.getContext(), Others));
  }
}

} // namespace v1
} // namespace llvm::sandboxir
