//===- Recurrences.h - Loops that look back ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_RECURRENCES_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_RECURRENCES_H

#include "Regions.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

/// The bytes of a pixel, and so the lanes that a filter of pixels can fill.
inline constexpr unsigned PixelBytes = 4;

/// Whether \p L computes each byte, at some length, from one that it stored an
/// unknown distance before. A wide vector loop then seldom passes its overlap
/// check, since the distance is most often that of one pixel.
bool isPixelFilter(const Loop &L, ScalarEvolution &SE);

/// Removes each pointer induction of \p L that merely runs one step ahead of
/// another PHI. To sandbox-slp, the latter would look like a recurrence.
void mergeTrailingPointers(Loop &L);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_RECURRENCES_H
