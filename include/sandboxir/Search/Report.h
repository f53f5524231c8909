//===- Report.h - What a search tried ---------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SEARCH_REPORT_H
#define SANDBOXIR_SEARCH_REPORT_H

#include "sandboxir/Analysis/CostModel.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/IR/DebugLoc.h"
#include "llvm/IR/ValueHandle.h"
#include <optional>
#include <string>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {

class Budget;
struct SearchReport;

/// How an attempt ended. All but the first are reverts.
enum class Outcome {
  /// Was applied, as were all the attempts around it.
  Kept,
  /// Returned false.
  GaveUp,
  /// Made no edit.
  NoChange,
  /// Did not gain the search's margin.
  Unprofitable,
  /// Gained, but another attempt gained as much or more.
  Beaten,
  /// Won a search inside an attempt that was not kept.
  ParentReverted,
  /// Won, but the pass did not apply it, or the options forbade that.
  Withheld,
};

/// A word for \p O in the style of a remark's name, such as "GaveUp".
StringRef getOutcomeName(Outcome O);

/// What one attempt did, and what became of it.
struct AttemptReport {
  /// As given to Search::attempt(), or else "attempt N".
  std::string Label;
  /// How it ended.
  Outcome Result = Outcome::Kept;
  /// Why it ended so, in words.
  std::string Reason;
  /// Empty if it ended before it was priced. Adjustments are included.
  std::optional<CostChange> Cost;
  /// That of the search's anchor, or else of the first edit that has one.
  DebugLoc Location;
  /// The block at that location, for the hotness of a remark. May be null.
  WeakVH Block;
  /// In a search that spans a module, the globals that it touched, as in "@f".
  std::vector<std::string> Globals;
  /// What it changed, as printDiff() shows it. Only made for observers.
  std::string Diff;
  /// The searches that ran inside it.
  std::vector<SearchReport> Searches;

  /// Prints label, outcome, costs and reason on one line, without a newline.
  void printSummary(raw_ostream &OS) const;
};

/// The attempts of one Search.
struct SearchReport {
  /// As given to the search. May be empty.
  std::string Name;
  /// In the order in which they ran.
  std::vector<AttemptReport> Attempts;
};

/// Receives the reports of searches, once it is in SearchOptions::Observers. It
/// must not edit the IR. Where passes run on several threads, as in ThinLTO,
/// each of them calls it.
class SearchObserver {
public:
  virtual ~SearchObserver();

  /// Called when an outermost search of \p F has ended, so that the outcome of
  /// every attempt inside it is known. If the search spans a module, \p F is
  /// the first function that it edited and left there, or else any that has a
  /// body.
  virtual void searchEnded(StringRef PassName, const llvm::Function &F,
                           const SearchReport &Report) = 0;

  /// Called at most once for each run of a pass on a function.
  virtual void budgetRanOut(StringRef PassName, const llvm::Function &F,
                            const Budget &Work);
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_SEARCH_REPORT_H
