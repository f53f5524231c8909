//===- Reporter.h - Writes the report of one search -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_LIB_SEARCH_REPORT_REPORTER_H
#define SANDBOXIR_LIB_SEARCH_REPORT_REPORTER_H

#include "sandboxir/Search/Report.h"
#include "sandboxir/Search/Search.h"

namespace llvm::sandboxir {
inline namespace v1 {

/// Builds the report of one search. A search with no observers and no remarks
/// has no reporter, and so formats no text.
class Search::Reporter {
public:
  Reporter(const Instruction *Anchor, const Twine &Name, bool SpansModule);

  /// The result stays valid until the next call.
  AttemptReport &beginAttempt(const Twine &Label, unsigned Index);

  /// Records the verdict on the latest attempt, before it is reverted.
  /// Outcome::Kept means that it is the best so far. \p Diffs may be null.
  void endAttempt(Context &Ctx, Checkpoint Start, Outcome Verdict,
                  std::optional<CostChange> Cost, InstructionCost Margin,
                  detail::DiffMaker *Diffs);

  /// Notes the number that an AcceptLimit gave to the leader.
  void numberLeader(uint64_t Number);
  void withholdLeader(const Twine &Reason);

  /// Records why each losing attempt lost, and returns the report.
  SearchReport finish();

private:
  void locate(Context &Ctx, Checkpoint Start, AttemptReport &Tried);

  bool SpansModule;
  SearchReport Report;
  DebugLoc AnchorLocation;
  WeakVH AnchorBlock;
  std::optional<size_t> Leader;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_SEARCH_REPORT_REPORTER_H
