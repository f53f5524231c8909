//===- DiffPrinter.h - Each attempt as a diff -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SEARCH_DIFFPRINTER_H
#define SANDBOXIR_SEARCH_DIFFPRINTER_H

#include "sandboxir/Search/Report.h"
#include <mutex>

namespace llvm::sandboxir {
inline namespace v1 {

/// Prints each attempt's summary and diff. Threads may share it.
class DiffPrinter : public SearchObserver {
public:
  /// \p OS must outlive the printer.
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

#endif // SANDBOXIR_SEARCH_DIFFPRINTER_H
