//===- PageFiles.cpp - Where search pages are written ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "PageFiles.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Triple.h"
#include <array>

using namespace llvm;
using sandboxir::PageFiles;

// Each source is compiled by a process of its own, so a page says whose it is,
// in a comment after its first line.
static constexpr StringLiteral StampStart = "<!-- sandbox source ";

static std::string getStamp(const Module &M) {
  std::string Source = Triple(M.getTargetTriple()).str();
  for (StringRef Name : {StringRef(M.getSourceFileName()), M.getName()}) {
    SmallString<128> Path(Name);
    // Without a current folder, the relative path has to do.
    (void)sys::fs::make_absolute(Path);
    sys::path::remove_dots(Path);
    Source += ("\n" + Path).str();
  }
  return (StampStart + utohexstr(xxh3_64bits(Source)) + " -->\n").str();
}

/// Whether \p Path is a pipe, a terminal or the like, where nothing is lost.
static bool isStream(StringRef Path) {
  sys::fs::file_status Status;
  return Path == "-" || Path.starts_with("/dev/std") ||
         (!sys::fs::status(Path, Status) && sys::fs::is_other(Status));
}

/// Replaces the file's contents with \p Page, unless it is a page with a stamp
/// other than \p Stamp, for which the result is `file_exists`.
static std::error_code claim(StringRef Path, StringRef Stamp, StringRef Page) {
  int FD = -1;
  if (std::error_code EC = sys::fs::openFileForReadWrite(
          Path, FD, sys::fs::CD_OpenAlways, sys::fs::OF_None))
    return EC;
  raw_fd_ostream OS(FD, /*shouldClose=*/true);
  // Closing the file unlocks it. Not every file system has locks.
  (void)sys::fs::lockFile(FD);

  std::array<char, 128> Buffer{};
  Expected<size_t> Size = sys::fs::readNativeFileSlice(
      sys::fs::convertFDToNativeFile(FD), Buffer, 0);
  if (!Size)
    return errorToErrorCode(Size.takeError());
  StringRef Owner = StringRef(Buffer.data(), *Size).split('\n').second;
  if (Owner.starts_with(StampStart) &&
      (Stamp.empty() || !Owner.starts_with(Stamp)))
    return std::make_error_code(std::errc::file_exists);

  if (std::error_code EC = sys::fs::resize_file(FD, 0))
    return EC;
  auto [FirstLine, Rest] = Page.split('\n');
  OS << FirstLine << '\n' << Stamp << Rest;
  OS.close();
  std::error_code EC = OS.error();
  OS.clear_error();
  return EC;
}

PageFiles::PageFiles(StringRef Target, ErrorReporter ReportError)
    : Target(Target), IsFolder(sys::fs::is_directory(Target)),
      ReportError(ReportError) {
  if (IsFolder)
    return;
  if (isStream(Target)) {
    Draft &Text = Drafts[""];
    Text.Path = Target;
    check(Target, save(Text));
    return;
  }
  // The source is not known yet, but a bad path can be reported at once.
  std::error_code EC;
  raw_fd_ostream Probe(Target, EC, sys::fs::OF_Append);
  check(Target, EC);
}

PageFiles::~PageFiles() {
  if (!IsFolder && Drafts.empty())
    writeEmptyPage();
  for (StringMapEntry<Draft> &Entry : Drafts) {
    Entry.getValue().Page.reset();
    // It is too late to fail, and a browser does without the closing tags.
    (void)save(Entry.getValue());
  }
}

void PageFiles::writeEmptyPage() {
  Draft Text;
  Text.Page.reset();
  if (claim(Target, "", Text.Unsaved) != std::errc::file_exists)
    return;
  // errs() may be destroyed by now.
  raw_fd_ostream Errors(/*fd=*/2, /*shouldClose=*/false);
  Errors << "note: nothing was attempted, so the search page '" << Target
         << "' is left as it was\n";
}

void PageFiles::check(StringRef Path, std::error_code EC) const {
  if (EC)
    ReportError(createStringError("cannot write the search page '" + Path +
                                  "': " + EC.message()));
}

std::string PageFiles::getPreferredPath(const llvm::Module &M) const {
  if (!IsFolder)
    return Target;
  // The folders in the source's path tell a/util.c from b/util.c.
  constexpr size_t MaxNameLength = 200;
  StringRef Source = sys::path::remove_leading_dotslash(
      sys::path::relative_path(M.getSourceFileName()));
  std::string Name;
  for (char C : Source.take_back(MaxNameLength))
    Name += sys::path::is_separator(C) || (Name.empty() && C == '.') ? '_' : C;
  SmallString<128> Path(Target);
  sys::path::append(Path, Name + ".html");
  return std::string(Path);
}

/// Finds a file for \p Text, and writes the head of its page there.
std::error_code PageFiles::start(Draft &Text, const llvm::Module &M) {
  std::string Preferred = getPreferredPath(M), Stamp = getStamp(M);
  std::string Head = std::exchange(Text.Unsaved, {});
  StringRef Extension = sys::path::extension(Preferred);
  StringRef Stem = StringRef(Preferred).drop_back(Extension.size());
  Text.Path = Preferred;
  std::error_code EC = claim(Text.Path, Stamp, Head);
  for (unsigned Number = 2; EC == std::errc::file_exists; ++Number) {
    Text.Path = (Stem + "." + Twine(Number) + Extension).str();
    EC = claim(Text.Path, Stamp, Head);
  }
  if (!EC && Text.Path != Preferred)
    WithColor::note() << "'" << Preferred
                      << "' is another source's search page, so that of '"
                      << M.getSourceFileName() << "' is '" << Text.Path
                      << "'\n";
  return EC;
}

std::error_code PageFiles::save(Draft &Text) {
  std::error_code EC;
  if (DraftOfFile != &Text) {
    DraftOfFile = nullptr;
    File.emplace(Text.Path, EC, sys::fs::OF_Append);
    if (EC)
      return EC;
    DraftOfFile = &Text;
  }
  *File << std::exchange(Text.Unsaved, {});
  File->flush();
  EC = File->error();
  File->clear_error();
  return EC;
}

void PageFiles::update(const llvm::Module &M,
                       function_ref<void(SearchPage &)> Write) {
  std::lock_guard<std::mutex> Guard(Lock);
  Draft &Text = Drafts[IsFolder ? getStamp(M) : ""];
  std::error_code EC = Text.Path.empty() ? start(Text, M) : std::error_code();
  Write(*Text.Page);
  check(Text.Path, EC ? EC : save(Text));
}

void PageFiles::searchEnded(StringRef PassName, const llvm::Function &F,
                            const SearchReport &Report) {
  update(*F.getParent(),
         [&](SearchPage &Page) { Page.searchEnded(PassName, F, Report); });
}

void PageFiles::budgetRanOut(StringRef PassName, const llvm::Function &F,
                             const Budget &Work) {
  update(*F.getParent(),
         [&](SearchPage &Page) { Page.budgetRanOut(PassName, F, Work); });
}
