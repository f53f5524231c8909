//===- DiffPrinter.cpp - Each attempt as a diff ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Search/DiffPrinter.h"
#include "LineDiff.h"
#include "sandboxir/Search/Budget.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm::sandboxir {
inline namespace v1 {

static void printHeading(raw_ostream &OS, StringRef PassName,
                         const llvm::Function &F,
                         function_ref<void()> PrintRest) {
  {
    WithColor Bold(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true);
    OS << "*** " << PassName << " on ";
    F.printAsOperand(OS, /*PrintType=*/false);
    OS << ": ";
    PrintRest();
  }
  OS << '\n';
}

/// \p Path names the attempts around the search. Recursion is bounded by the
/// nesting of searches.
static void printSearch(raw_ostream &OS, StringRef PassName,
                        const llvm::Function &F, const SearchReport &Report,
                        std::string Path) {
  if (!Report.Name.empty())
    Path += Report.Name + ": ";
  for (const AttemptReport &Tried : Report.Attempts) {
    for (const SearchReport &Inner : Tried.Searches)
      printSearch(OS, PassName, F, Inner, Path + Tried.Label + " > ");
    printHeading(OS, PassName, F, [&] {
      OS << Path;
      Tried.printSummary(OS);
    });
    printColoredDiff(OS, Tried.Diff);
  }
}

void DiffPrinter::searchEnded(StringRef PassName, const llvm::Function &F,
                              const SearchReport &Report) {
  std::lock_guard<std::mutex> Guard(Lock);
  printSearch(OS, PassName, F, Report, "");
  OS.flush();
}

void DiffPrinter::budgetRanOut(StringRef PassName, const llvm::Function &F,
                               const Budget &Work) {
  std::lock_guard<std::mutex> Guard(Lock);
  printHeading(OS, PassName, F, [&] {
    OS << "the search budget of " << Work.getLimit() << " ran out";
  });
  OS.flush();
}

} // namespace v1
} // namespace llvm::sandboxir
