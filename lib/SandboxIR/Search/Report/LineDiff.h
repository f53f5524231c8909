//===- LineDiff.h - The difference of two texts -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_SEARCH_REPORT_LINEDIFF_H
#define SANDBOXIR_LIB_SEARCH_REPORT_LINEDIFF_H

#include "sandboxir/detail/Namespace.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <string>

namespace llvm::sandboxir {
inline namespace v1 {

/// Compares two texts line by line, in O(n log n) time. Each line of the result
/// starts with `-` if removed, `+` if added, or a space if it is context around
/// a change. A line `@@` stands between changes that lie further apart. Texts
/// with the same lines give an empty string.
std::string diffLines(StringRef Before, StringRef After,
                      size_t ContextLines = 3);

/// Writes a result of diffLines(), in colour on a terminal or under LLVM's
/// `--color`.
void printColoredDiff(raw_ostream &OS, StringRef Diff);

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_SEARCH_REPORT_LINEDIFF_H
