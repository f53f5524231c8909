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

/// Holds all the wording, so that a search that nobody watches skips it by
/// having no reporter.
class Search::Reporter {
public:
  Reporter(const Instruction *Anchor, const Twine &Name);

  /// The result stays valid until the next call.
  AttemptReport &beginAttempt(const Twine &Label, unsigned Index);

  /// Records the verdict on the latest attempt, while its edits still stand.
  /// Outcome::Kept says that it leads for now. \p Diffs may be null.
  void endAttempt(Context &Ctx, Checkpoint Start, Outcome Verdict,
                  std::optional<CostChange> Cost, InstructionCost Margin,
                  detail::DiffMaker *Diffs);

  /// Notes the number that an AcceptLimit gave to the leader.
  void numberLeader(uint64_t Number);
  void withholdLeader(const Twine &Reason);

  /// Settles the attempts that lost, and hands the report over.
  SearchReport finish();

private:
  void locate(Context &Ctx, Checkpoint Start, AttemptReport &Tried);

  SearchReport Report;
  DebugLoc AnchorLocation;
  WeakVH AnchorBlock;
  std::optional<size_t> Leader;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_LIB_SEARCH_REPORT_REPORTER_H
