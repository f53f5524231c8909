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
/// source file. A page replaces an earlier one of its own source, but never
/// another's: it takes a numbered name instead. Threads may share it.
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
    /// Empty until a file is found for it.
    std::string Path;
  };

  std::string getPreferredPath(const llvm::Module &M) const;
  std::error_code start(Draft &Text, const llvm::Module &M);
  void update(const llvm::Module &M, function_ref<void(SearchPage &)> Write);
  std::error_code save(Draft &Text);
  void writeEmptyPage();
  void check(StringRef Path, std::error_code EC) const;

  const std::string Target;
  const bool IsFolder;
  const ErrorReporter ReportError;
  std::mutex Lock;
  /// By the stamp of the source; a file has one draft, whose key is empty.
  StringMap<Draft> Drafts;
  /// Only one is open at a time, since a linker may see thousands of sources.
  std::optional<raw_fd_ostream> File;
  const Draft *DraftOfFile = nullptr;
};

} // namespace v1
} // namespace llvm::sandboxir

#endif // SANDBOXIR_TOOLS_PLUGIN_PAGEFILES_H
