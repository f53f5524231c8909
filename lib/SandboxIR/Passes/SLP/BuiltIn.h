//===- BuiltIn.h - The pieces that come with the vectorizer -----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Each has a file of its own, and is called just as a plugin's would be.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_SLP_BUILTIN_H
#define SANDBOXIR_LIB_PASSES_SLP_BUILTIN_H

#include "VectorizerImpl.h"
#include "sandboxir/Vectorize/Packing.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

void findBitMaskSeeds(Vectorizer &V, BasicBlock &BB);
void findStoreSeeds(Vectorizer &V, BasicBlock &BB);
void findReductionSeeds(Vectorizer &V, BasicBlock &BB);
void findBuildVectorSeeds(Vectorizer &V, BasicBlock &BB);
void findPHISeeds(Vectorizer &V, BasicBlock &BB);
void findOrderedTreeSeeds(Vectorizer &V, BasicBlock &BB);

Value *packLoads(Packing &P, const Bundle &B);
Value *packExtendedLoads(Packing &P, const Bundle &B);
Value *packReassociated(Packing &P, const Bundle &B);
Value *packOperations(Packing &P, const Bundle &B);
Value *packIntrinsics(Packing &P, const Bundle &B);
Value *packPHIs(Packing &P, const Bundle &B);
Value *packRecurrence(Packing &P, const Bundle &B);
Value *packAlternating(Packing &P, const Bundle &B);
Value *packNegations(Packing &P, const Bundle &B);
Value *packPadded(Packing &P, const Bundle &B);
Value *packMixed(Packing &P, const Bundle &B);

Value *rewriteClamp(Packing &P, Instruction &I);
Value *rewriteNarrower(Packing &P, Instruction &I);

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_SLP_BUILTIN_H
