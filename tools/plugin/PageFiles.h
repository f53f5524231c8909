//===- PageFiles.h - Where search pages are written -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef SANDBOXIR_TOOLS_PLUGIN_PAGEFILES_H
#define SANDBOXIR_TOOLS_PLUGIN_PAGEFILES_H

#include "Registration.h"
#include "sandboxir/Search/SearchPage.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/raw_ostream.h"
#include <mutex>
#include <optional>
#include <string>

namespace llvm::sandboxir {
inline namespace v1 {

/// Writes the search page to a file or, given a folder, one page for each
/// source file. Threads may share it.
class PageFiles : public SearchObserver {
public:
  PageFiles(StringRef Target, ErrorReporter ReportError);
  /// Ends the pages.
  ~PageFiles() override;

  void searchEnded(StringRef PassName, const llvm::Function &F,
                   const SearchReport &Report) override;
  void budgetRanOut(StringRef PassName, const llvm::Function &F,
                    const Budget &Work) override;

private:
  struct Draft {
    std::string Unsaved;
    raw_string_ostream OS{Unsaved};
    std::optional<SearchPage> Page{OS};
    bool HasFile = false;
  };

  std::string getPath(const llvm::Function &F) const;
  void update(StringRef Path, function_ref<void(SearchPage &)> Write);
  std::error_code save(StringRef Path, Draft &Text);

  const std::string Target;
  const bool IsFolder;
  const ErrorReporter ReportError;
  std::mutex Lock;
  StringMap<Draft> Drafts;
  /// Only one is open at a time, since a linker may see thousands of sources.
  std::optional<raw_fd_ostream> File;
  const Draft *DraftOfFile = nullptr;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_PAGEFILES_H
