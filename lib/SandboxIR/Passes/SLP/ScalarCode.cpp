//===- ScalarCode.cpp - What the vectorizer must leave scalar -------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "ScalarCode.h"
#include "Reshape/LoopHints.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/Vectorize/ScalarLoops.h"
#include "llvm/IR/InstIterator.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

std::unique_ptr<ScalarCode> ScalarCode::find(Context &Ctx,
                                             FunctionAnalyses &FA) {
  auto Blocks = findLoopBlocks(FA, forbidsVectorizing);
  if (Blocks.empty() &&
      none_of(instructions(FA.getLLVMFunction()), isMarkedScalar))
    return nullptr;
  return std::make_unique<ScalarCode>(Ctx, std::move(Blocks));
}

bool ScalarCode::contains(const Value *V) const {
  auto *I = dyn_cast<Instruction>(V);
  return I ? Blocks.contains(I->getParent()) || isMarkedScalar(*I)
           : Blocks.contains(V);
}

void ScalarCode::willChange(const Change &C) {
  // A marked GEP may have been hoisted out of its loop and be shared with other
  // code. Erasing it vectorizes nothing of the loop.
  if (C.What == Change::Erase && !isa<GetElementPtrInst>(C.Subject) &&
      contains(C.Subject))
    ++NumErased;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
