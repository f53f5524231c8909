//===- PageFiles.cpp - Where search pages are written ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PageFiles.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using sandboxir::PageFiles;

PageFiles::PageFiles(StringRef Target, ErrorReporter ReportError)
    : Target(Target), IsFolder(sys::fs::is_directory(Target)),
      ReportError(ReportError) {
  if (!IsFolder)
    update(Target, [](SearchPage &) {});
}

PageFiles::~PageFiles() {
  for (StringMapEntry<Draft> &Entry : Drafts) {
    Entry.getValue().Page.reset();
    // It is too late to fail, and a browser does without the closing tags.
    (void)save(Entry.getKey(), Entry.getValue());
  }
}

std::string PageFiles::getPath(const llvm::Function &F) const {
  if (!IsFolder)
    return Target;
  // The folders in the source's path tell a/util.c from b/util.c.
  StringRef Source = sys::path::remove_leading_dotslash(
      sys::path::relative_path(F.getParent()->getSourceFileName()));
  std::string Name;
  for (char C : Source)
    Name += sys::path::is_separator(C) || (Name.empty() && C == '.') ? '_' : C;
  SmallString<128> Path(Target);
  sys::path::append(Path, Name + ".html");
  return std::string(Path);
}

std::error_code PageFiles::save(StringRef Path, Draft &Text) {
  std::error_code EC;
  if (DraftOfFile != &Text) {
    DraftOfFile = nullptr;
    File.emplace(Path, EC,
                 Text.HasFile ? sys::fs::OF_Append : sys::fs::OF_None);
    if (EC)
      return EC;
    DraftOfFile = &Text;
    Text.HasFile = true;
  }
  *File << std::exchange(Text.Unsaved, {});
  File->flush();
  EC = File->error();
  File->clear_error();
  return EC;
}

void PageFiles::update(StringRef Path, function_ref<void(SearchPage &)> Write) {
  std::lock_guard<std::mutex> Guard(Lock);
  Draft &Text = Drafts[Path];
  Write(*Text.Page);
  if (std::error_code EC = save(Path, Text))
    ReportError(createStringError("cannot write the search page '" + Path +
                                  "': " + EC.message()));
}

void PageFiles::searchEnded(StringRef PassName, const llvm::Function &F,
                            const SearchReport &Report) {
  update(getPath(F),
         [&](SearchPage &Page) { Page.searchEnded(PassName, F, Report); });
}

void PageFiles::budgetRanOut(StringRef PassName, const llvm::Function &F,
                             const Budget &Work) {
  update(getPath(F),
         [&](SearchPage &Page) { Page.budgetRanOut(PassName, F, Work); });
}
