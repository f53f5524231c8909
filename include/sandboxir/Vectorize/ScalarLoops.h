//===- ScalarLoops.h - Loops that are not to be vectorized ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// `#pragma clang loop vectorize(disable)` becomes metadata of the loop, which a
// remainder loop does not inherit and full unrolling deletes. A mark on each of
// the loop's instructions is copied along with them, and SLPVectorizerPass
// keeps marked instructions scalar. The mark is an `!annotation`: LLVM hands
// those on when it rewrites an instruction, and bases no decision on them.
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_VECTORIZE_SCALARLOOPS_H
#define SANDBOXIR_VECTORIZE_SCALARLOOPS_H

#include "sandboxir/detail/Namespace.h"

namespace llvm {
class Function;
class Instruction;
class Loop;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {

/// If the metadata of \p L forbids vectorizing it, marks its instructions, but
/// not those of its inner loops. Call it before \p L may be unrolled.
void markIfScalarLoop(llvm::Loop &L);

/// Whether \p I has the mark of markIfScalarLoop().
bool isMarkedScalar(const llvm::Instruction &I);

/// Takes the marks off \p F, once no vectorizer is left to run.
void eraseScalarMarks(llvm::Function &F);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_VECTORIZE_SCALARLOOPS_H
