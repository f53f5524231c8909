//===- SearchFlags.cpp - Flags for watching any search --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SearchFlags.h"
#include "PageFiles.h"
#include "sandboxir/Search/DiffPrinter.h"
#include "sandboxir/Search/SearchOptions.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

static cl::opt<bool>
    PrintAttempts("sandbox-print-attempts",
                  cl::desc("Print each attempt as a diff, to standard error"),
                  cl::cat(sandboxir::getFlagCategory()));

static cl::opt<std::string>
    PagePath("sandbox-search-page", cl::value_desc("path"),
             cl::desc("Write all attempts as an HTML page, or in a folder as "
                      "one for each source file"),
             cl::cat(sandboxir::getFlagCategory()));

static cl::opt<uint64_t>
    MaxAccepted("sandbox-accept-limit", cl::value_desc("N"),
                cl::desc("Keep only the first N transactions, for bisecting"),
                cl::cat(sandboxir::getFlagCategory()));

static cl::opt<bool>
    Check("sandbox-check",
          cl::desc("Check that each revert is exact, and stop if one is not"),
          cl::cat(sandboxir::getFlagCategory()));

static sandboxir::SearchOptions
readFlags(sandboxir::ErrorReporter ReportError) {
  sandboxir::SearchOptions Options;
  Options.Check = Check;
  if (MaxAccepted.getNumOccurrences())
    Options.Limit = std::make_shared<sandboxir::AcceptLimit>(MaxAccepted);
  if (PrintAttempts)
    Options.Observers.push_back(
        std::make_shared<sandboxir::DiffPrinter>(errs()));
  if (!PagePath.empty())
    Options.Observers.push_back(
        std::make_shared<sandboxir::PageFiles>(PagePath, ReportError));
  return Options;
}

void sandboxir::applySearchFlags(ErrorReporter ReportError) {
  // They live until the process exits, which ends the pages.
  static const SearchOptions Options = readFlags(ReportError);
  detail::setHostOptions(&Options);
}
