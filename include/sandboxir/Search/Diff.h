//===- Diff.h - Show what a transaction changed -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SEARCH_DIFF_H
#define SANDBOXIR_SEARCH_DIFF_H

#include "sandboxir/Search/Report.h"
#include "sandboxir/Tracker.h"
#include <mutex>
#include <string>

namespace llvm::sandboxir {
inline namespace v1 {

class Context;

/// The difference that the edits since \p Since made to the blocks that they
/// touched, in the format of diffLines(), with a line `@@ block` above each.
/// Unnamed values keep the numbers that they had at \p Since, so only lines
/// that really changed differ. It takes time in proportion to the function.
std::string getDiff(Context &Ctx, Checkpoint Since);

/// Writes getDiff(), coloured as printColoredDiff() does it.
void printDiff(raw_ostream &OS, Context &Ctx, Checkpoint Since);

/// Prints each attempt's summary and diff to a stream that outlives it.
class DiffPrinter : public SearchObserver {
public:
  explicit DiffPrinter(raw_ostream &OS) : OS(OS) {}

  void searchEnded(StringRef PassName, const llvm::Function &F,
                   const SearchReport &Report) override;
  void budgetRanOut(StringRef PassName, const llvm::Function &F,
                    const Budget &Work) override;

private:
  std::mutex Lock;
  raw_ostream &OS;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_SEARCH_DIFF_H
