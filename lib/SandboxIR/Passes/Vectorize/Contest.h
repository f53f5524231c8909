//===- Contest.h - Choosing a vectorizer for each region --------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_CONTEST_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_CONTEST_H

#include "Trial.h"
#include "sandboxir/Search/Search.h"
#include "sandboxir/Vectorize/Vectorize.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

inline constexpr const char *PassName = "sandbox-vectorize";

/// Vectorizes the function of \p SC, apart from the loops that a pragma
/// directs, and makes a remark on each loop. \p Profile may be null.
void runContest(SearchContext &SC, const VectorizeOptions &Options,
                MachineCosts &Machine, ProfileSummaryInfo *Profile);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_CONTEST_H
