//===- SearchPage.h - A search as one HTML page -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_SEARCH_SEARCHPAGE_H
#define SANDBOXIR_SEARCH_SEARCHPAGE_H

#include "sandboxir/Search/Report.h"
#include <mutex>
#include <string>

namespace llvm::sandboxir {
inline namespace v1 {

/// Writes one self-contained HTML page: for each function the tree of attempts,
/// with cost, outcome and diff. The page holds no script and loads nothing.
///
/// Each search is written and flushed as it ends, so the page can be read even
/// if the compiler crashes later. Threads may share it.
class SearchPage : public SearchObserver {
public:
  /// Begins the page on \p OS, which must outlive this object.
  explicit SearchPage(raw_ostream &OS);
  /// Ends the page.
  ~SearchPage() override;

  void searchEnded(StringRef PassName, const llvm::Function &F,
                   const SearchReport &Report) override;
  void budgetRanOut(StringRef PassName, const llvm::Function &F,
                    const Budget &Work) override;

private:
  void enterSection(StringRef PassName, const llvm::Function &F);

  std::mutex Lock;
  raw_ostream &OS;
  /// The function of the open section, or null before the first. It may have
  /// been freed since.
  const llvm::Function *Subject = nullptr;
  std::string Heading;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_SEARCH_SEARCHPAGE_H
