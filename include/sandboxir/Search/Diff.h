//===- Diff.h - Show what a transaction changed -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SEARCH_DIFF_H
#define SANDBOXIR_SEARCH_DIFF_H

#include "sandboxir/Tracker.h"
#include <string>

namespace llvm::sandboxir {
inline namespace v1 {

class Context;

/// The difference that the edits since \p Since made to the blocks that they
/// touched. A line `@@ block` stands above each block, and `@@` between changes
/// that lie far apart. Other lines start with `-`, `+` or a space.
///
/// A line `@@ @name` stands above what changed in a global apart from its
/// blocks. If several globals were touched, each block's line names its
/// function too.
///
/// Unnamed values keep the numbers that they had at \p Since, so only lines
/// that really changed differ. It takes time in proportion to the functions
/// that were touched.
std::string getDiff(Context &Ctx, Checkpoint Since);

/// Writes getDiff(), in colour on a terminal or under LLVM's `--color`.
void printDiff(raw_ostream &OS, Context &Ctx, Checkpoint Since);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_SEARCH_DIFF_H
