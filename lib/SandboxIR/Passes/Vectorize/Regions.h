//===- Regions.h - What the vectorizers compete for -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_PASSES_VECTORIZE_REGIONS_H
#define SANDBOXIR_LIB_PASSES_VECTORIZE_REGIONS_H

#include "Choice.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "sandboxir/detail/LLVMNames.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include <string>
#include <vector>

namespace llvm {
class ProfileSummaryInfo;
} // namespace llvm

namespace llvm::sandboxir {
inline namespace v1 {
namespace contest {

SANDBOXIR_USE_LLVM_NAMES;

/// In the loop L, a counter runs from Start by Step until `Counter Exit Bound`.
struct ExitTest {
  const Loop *L;
  const SCEV *Start, *Step, *Bound;
  CmpInst::Predicate Exit;
};

/// An innermost loop, a nest that the widener can take, or a block
/// outside those. Each has its own winner.
struct Region {
  /// The first is the one through which control enters.
  SmallVector<BasicBlock *, 1> Blocks;
  /// The first innermost loop, or null for a block.
  const Loop *L = nullptr;
  /// Whether a pragma decides, so that there is no contest.
  bool IsDirected = false;
  /// Whether it holds code of an unrolled loop that was to stay scalar.
  bool HasScalarMarks = false;
  /// Whether a profile says that it runs too seldom to be worth more code.
  bool IsCold = false;
  /// Whether it has like operations, which an SLP vectorizer might pack.
  bool HasLikeOperations = false;
  /// For those of its loops that need a probe.
  SmallVector<ExitTest, 0> ExitTests;
  /// Whether a bound of the trip count can be computed before the loop starts.
  bool IsCountable = false;
  /// The trip count, its bound or its profiled value, if one is known.
  std::optional<unsigned> Trips;
  /// Whether LLVM's loop vectorizer has a chance.
  bool SuitsLoopVectorizer = false;
  /// How many of the narrowest accesses fill a register, or 0 if the loop
  /// vectorizer must not be given a width.
  unsigned MaxWidth = 0;
  /// Whether the loop vectorizer's scalar loop needs a narrow vector form too.
  bool IsPixelFilter = false;
  bool MayInterleave = false;
  bool MayMaskTail = false;
  /// The preparation that may help a vectorizer.
  Preparation Useful = Preparation::None;
  /// The widths at which the widener may take the outermost loop, in rising
  /// order.
  SmallVector<unsigned, 3> Widths;
  /// Whether the widener would choose at run time between its own code and the
  /// loop vectorizer's, by the length of an inner loop.
  bool ChoosesByLength = false;
};

/// Every reachable block of the function is in one of the result. \p Profile
/// may be null.
std::vector<Region> findRegions(FunctionAnalyses &FA, bool MayInterleave,
                                ProfileSummaryInfo *Profile);

/// Whether a pragma or `omp simd` asks for \p L to be vectorized or
/// interleaved.
bool isRequested(const Loop &L);

/// Whether \p L carries floating-point arithmetic whose order is fixed. LLVM's
/// loop vectorizer takes a width as leave to reorder that.
bool hasOrderedRecurrence(const Loop &L);

/// Whether a pragma asks for \p L to stay scalar.
bool isForbidden(const Loop &L);

/// The likely reason why no vectorizer takes the innermost loop \p L.
std::string explainRefusal(Loop &L, FunctionAnalysisManager &FAM);

} // namespace contest
} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_PASSES_VECTORIZE_REGIONS_H
