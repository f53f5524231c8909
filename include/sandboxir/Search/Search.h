//===- Search.h - Keep the best of several attempts -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
//   SearchContext SC("my-pass", FA, Costs, Work, Options.Search);
//   Search S(SC, Stores.front());
//   for (unsigned Width : {8, 4, 2})
//     S.attempt("width " + Twine(Width), [&] { return pack(Stores, Width); });
//   S.applyBest();
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SEARCH_SEARCH_H
#define SANDBOXIR_SEARCH_SEARCH_H

#include "sandboxir/Analysis/CostModel.h"
#include "sandboxir/Search/Budget.h"
#include "sandboxir/Search/SearchOptions.h"
#include "sandboxir/Tracker.h"
#include "sandboxir/Utilities/Editor.h"
#include "sandboxir/detail/EditGuard.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/Twine.h"
#include <limits>
#include <memory>
#include <optional>

namespace llvm::sandboxir {
inline namespace v1 {

class Context;
class FunctionAnalyses;
class Instruction;
class ModuleAnalyses;
class ModuleCostModel;
class Search;
struct SearchReport;
enum class Outcome;
namespace detail {
class DiffMaker;
} // namespace detail

/// What the searches of one run of a pass, on one function or on a module,
/// share. It must outlive them, and its reference arguments must outlive it.
class SearchContext {
public:
  /// \p PassName names the remarks, and must be a string literal. The
  /// `-sandbox-*` flags of sandbox-opt or of our plugin add to \p Options.
  SearchContext(const char *PassName, FunctionAnalyses &FA, CostModel &Costs,
                Budget &Work, SearchOptions Options = {});
  /// The same for attempts that may edit any part of a module.
  SearchContext(const char *PassName, ModuleAnalyses &MA,
                ModuleCostModel &Costs, Budget &Work,
                SearchOptions Options = {});
  SearchContext(const SearchContext &) = delete;
  SearchContext &operator=(const SearchContext &) = delete;
  /// Reports the budget if it ran out. It is an error if the function or module
  /// was edited behind the sandbox's back since the first attempt.
  ~SearchContext();

  /// \name What it was made from.
  /// It is an error to ask that of a function for what belongs to a module, and
  /// the other way round.
  /// @{
  Context &getContext() const { return Ctx; }
  FunctionAnalyses &getAnalyses() const { return require(FA); }
  CostModel &getCostModel() const { return require(Costs); }
  ModuleAnalyses &getModuleAnalyses() const { return require(MA); }
  ModuleCostModel &getModuleCostModel() const { return require(ModuleCosts); }
  Budget &getBudget() const { return Work; }
  /// @}

  /// Makes the edits of an attempt, given LLVM's own values.
  Editor getEditor() const { return Editor(getContext()); }

  /// Whether anyone reads labels and reasons. Ask before building costly ones.
  bool isReporting() const {
    return WantsRemarks || !Options.Observers.empty();
  }

  /// \name For use while an attempt runs. They apply to the innermost one.
  /// @{

  /// Records why the attempt fails. \returns false, for it to return.
  bool giveUp(const Twine &Reason);

  /// Adds \p Amount to the attempt's price, for what no single instruction
  /// shows. If the attempt is applied inside another, that one pays it too.
  void adjustCost(InstructionCost Amount);

  /// Prices the attempt by the client's own measure; the model is not asked.
  void setCost(InstructionCost Before, InstructionCost After);

  /// The attempt's price so far. If the adjustments add up to a saving, that is
  /// part of the old price; if to a charge, of the new one.
  CostChange getCostSoFar();

  /// The checkpoint at which the attempt began.
  Checkpoint getCheckpoint();
  /// @}

private:
  friend class Search;
  struct Frame;

  Frame &getRunningAttempt(const char *Caller);
  void publish(const SearchReport &Report);
  template <typename T> T &require(T *Part) const {
    if (LLVM_UNLIKELY(!Part))
      reportOtherScope();
    return *Part;
  }
  [[noreturn]] void reportOtherScope() const;

  const char *PassName;
  Context &Ctx;
  /// One of these two pairs is null.
  FunctionAnalyses *FA = nullptr;
  CostModel *Costs = nullptr;
  ModuleAnalyses *MA = nullptr;
  ModuleCostModel *ModuleCosts = nullptr;
  Budget &Work;
  SearchOptions Options;
  bool WantsRemarks;
  Frame *Running = nullptr;
  detail::GuardedIR Guard;
  bool HasSeenNoChange = false;
  /// Null unless Options.Check.
  std::unique_ptr<Listener> Checks;
  /// Null unless there are observers.
  std::unique_ptr<detail::DiffMaker> Diffs;
};

/// Tries alternatives from one state of the IR, and applies the cheapest. An
/// attempt may run searches of its own. Between attempts the IR is as it was,
/// and must not be edited.
class Search {
public:
  /// A margin that any valid price meets, for when one attempt has to be taken.
  static constexpr int64_t AnyCost = -std::numeric_limits<int64_t>::max();

  /// Remarks point at \p Anchor, or without one at what an attempt changed.
  explicit Search(SearchContext &SC, const Instruction *Anchor = nullptr,
                  const Twine &Name = "");
  /// The same, given LLVM's own instruction.
  Search(SearchContext &SC, const llvm::Instruction *Anchor,
         const Twine &Name = "")
      : Search(SC, SC.getContext().wrap(Anchor), Name) {}
  /// The same, with no anchor.
  Search(SearchContext &SC, std::nullptr_t, const Twine &Name = "")
      : Search(SC, static_cast<const Instruction *>(nullptr), Name) {}
  Search(const Search &) = delete;
  Search &operator=(const Search &) = delete;
  /// Drops the best attempt, unless it was applied.
  ~Search();

  /// An attempt must gain at least \p Gain over doing nothing. The default is
  /// 1; with 0, an attempt that costs the same is kept. Between attempts of
  /// equal price, the earlier wins.
  void setMargin(InstructionCost Gain) { Margin = Gain; }

  /// Runs \p Edit, which changes the real IR and returns false to give up,
  /// prices the result, and undoes it. Does nothing once the budget has run
  /// out. \returns whether this is the best attempt so far.
  bool attempt(const Twine &Label, function_ref<bool()> Edit);
  /// The same, labelled with its number.
  bool attempt(function_ref<bool()> Edit) { return attempt("", Edit); }

  /// Redoes the best attempt, if any met the margin, and ends the search.
  /// Values that the attempt made keep their addresses.
  /// \returns whether the IR changed.
  bool applyBest();

  /// Equals attempt() and then applyBest(), but spares the undo and redo if
  /// this last attempt wins. Use it for a search of one attempt.
  bool attemptAndApply(const Twine &Label, function_ref<bool()> Edit);

  /// Which call of attempt() is the best so far, counting from 0.
  std::optional<unsigned> getBestIndex() const { return BestIndex; }

  /// The change in price that the best attempt makes, or 0 without one.
  InstructionCost getBestDelta() const { return BestDelta; }

private:
  class Reporter;

  std::optional<Checkpoint> runAttempt(const Twine &Label,
                                       function_ref<bool()> Edit);
  bool chargeEdits();
  Outcome judge(InstructionCost Delta) const;
  const char *findVeto();
  bool settleBest(Checkpoint Start);
  void checkUsable(const char *Caller) const;
  void end();

  SearchContext &SC;
  Tracker &Changes;
  SearchContext::Frame *Parent;
  InstructionCost Margin = 1;
  unsigned NumAttempts = 0;
  /// Of the module, when the latest attempt began.
  size_t SymbolHash = 0;
  bool Ended = false;
  Attempt Best;
  std::optional<unsigned> BestIndex;
  InstructionCost BestDelta = 0;
  InstructionCost BestAdjustment = 0;
  /// Null unless someone reads reports.
  std::unique_ptr<Reporter> Reports;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_SEARCH_SEARCH_H
