//===- SearchFlags.cpp - Flags for watching any search --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SearchFlags.h"
#include "Registration.h"
#include "sandboxir/Search/Diff.h"
#include "sandboxir/Search/SearchPage.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>

using namespace llvm;

static cl::opt<bool>
    PrintAttempts("sandbox-print-attempts",
                  cl::desc("Print each attempt as a diff, to standard error"),
                  cl::cat(sandboxir::getFlagCategory()));

static cl::opt<std::string>
    PagePath("sandbox-search-page", cl::value_desc("file"),
             cl::desc("Write all attempts to this file as an HTML page"),
             cl::cat(sandboxir::getFlagCategory()));

static cl::opt<uint64_t>
    MaxAccepted("sandbox-accept-limit", cl::value_desc("N"),
                cl::desc("Keep only the first N transactions, for bisecting"),
                cl::cat(sandboxir::getFlagCategory()));

static cl::opt<bool>
    Check("sandbox-check",
          cl::desc("Check that each revert is exact, and stop if one is not"),
          cl::cat(sandboxir::getFlagCategory()));

namespace {
/// Lives until the process exits, which ends the page.
struct FlagState {
  FlagState() {
    if (MaxAccepted.getNumOccurrences())
      Options.Limit = std::make_shared<sandboxir::AcceptLimit>(MaxAccepted);
    if (PrintAttempts)
      Options.Observers.push_back(
          std::make_shared<sandboxir::DiffPrinter>(errs()));
    if (PagePath.empty())
      return;
    PageFile.emplace(PagePath, PageError);
    if (!PageError)
      Options.Observers.push_back(
          std::make_shared<sandboxir::SearchPage>(*PageFile));
  }

  std::error_code PageError;
  std::optional<raw_fd_ostream> PageFile;
  sandboxir::SearchOptions Options;
};
} // namespace

Error sandboxir::applySearchFlags(SearchOptions &Options) {
  static FlagState State;
  if (State.PageError)
    return createFileError(PagePath, State.PageError);
  Options.Check = Check;
  Options.Limit = State.Options.Limit;
  Options.Observers = State.Options.Observers;
  return Error::success();
}
