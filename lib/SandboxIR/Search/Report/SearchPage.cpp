//===- SearchPage.cpp - A search as one HTML page -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Search/SearchPage.h"
#include "sandboxir/Search/Budget.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm::sandboxir {
inline namespace v1 {

static constexpr StringLiteral PageHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>SandboxIR search</title>
<style>
:root { color-scheme: light dark; --green: #116329; --red: #a40e26;
        --grey: #59636e; --line: #8885; }
@media (prefers-color-scheme: dark) {
  :root { --green: #56d364; --red: #ff7b72; --grey: #9198a1; }
}
body { font: 14px/1.5 system-ui, sans-serif; max-width: 75em;
       margin: 1em auto; padding: 0 1em; }
h1 { font-size: 1.4em; margin: 0; }
h2 { font: bold 1.1em monospace; overflow-wrap: anywhere; margin: 1em 0 .4em;
     border-bottom: 1px solid var(--line); position: sticky; top: 0;
     max-height: 4.5em; overflow-y: auto; background: Canvas; }
h3 { font-size: 1em; margin: 0; }
summary { cursor: pointer; }
.search { border-left: 3px solid var(--line); padding-left: .7em;
          margin: .6em 0; }
.attempt > .search, pre { margin-left: 1.1em; }
.outcome { display: inline-block; min-width: 4.5em; color: var(--grey); }
.kept > summary > .outcome { color: var(--green); font-weight: bold; }
.cost { font-family: monospace; margin: 0 .6em; }
.pass, .where, .reason, .hunk { color: var(--grey); font-weight: normal; }
.gain, ins { color: var(--green); }
.loss, del, .budget { color: var(--red); }
pre { font-size: 12px; line-height: 1.35; margin-block: .3em; padding: .4em;
      overflow-x: auto; border: 1px solid var(--line); }
ins, del { text-decoration: none; }
ins { background: #2da44e22; }
del { background: #cf222e22; }
#only-kept:checked ~ section:not(:has(.kept)),
#only-kept:checked ~ section .reverted,
#only-kept:checked ~ section .search:not(:has(.kept)) { display: none; }
</style>
</head>
<body>
<h1>SandboxIR search</h1>
<input type="checkbox" id="only-kept">
<label for="only-kept">Show only what was kept</label>
)";

static void writeElement(raw_ostream &OS, StringRef Tag, StringRef Class,
                         StringRef Text) {
  OS << '<' << Tag;
  if (!Class.empty())
    OS << " class=\"" << Class << '"';
  OS << '>';
  printHTMLEscaped(Text, OS);
  OS << "</" << Tag << '>';
}

static void writeDiff(raw_ostream &OS, StringRef Diff) {
  OS << "<pre>";
  for (StringRef Line : split(Diff.rtrim('\n'), '\n')) {
    if (Line.starts_with("+"))
      writeElement(OS, "ins", "", Line);
    else if (Line.starts_with("-"))
      writeElement(OS, "del", "", Line);
    else if (Line.starts_with("@@"))
      writeElement(OS, "span", "hunk", Line);
    else
      printHTMLEscaped(Line, OS);
    OS << '\n';
  }
  OS << "</pre>\n";
}

static StringRef classify(InstructionCost Delta) {
  if (Delta == 0)
    return "tie";
  return Delta < 0 ? "gain" : "loss";
}

static void writeSummary(raw_ostream &OS, const AttemptReport &Tried) {
  OS << "<summary>";
  writeElement(OS, "span", "outcome",
               Tried.Result == Outcome::Kept ? "kept" : "reverted");
  OS << ' ';
  writeElement(OS, "b", "", Tried.Label);
  if (Tried.Cost)
    OS << " <span class=\"cost " << classify(Tried.Cost->getDelta())
       << "\">cost " << Tried.Cost->Before << " &rarr; " << Tried.Cost->After
       << "</span>";
  OS << ' ';
  writeElement(OS, "span", "reason", Tried.Reason);
  if (Tried.Cost && Tried.Cost->hasWaits()) {
    Tried.Cost->printParts(OS << " <span class=\"reason\">(");
    OS << ")</span>";
  }
  if (const DILocation *Where = Tried.Location.get()) {
    OS << " &middot; ";
    writeElement(OS, "span", "where",
                 (Where->getFilename() + ":" + Twine(Where->getLine()) + ":" +
                  Twine(Where->getColumn()))
                     .str());
  }
  OS << "</summary>\n";
}

static void writeSearch(raw_ostream &OS, const SearchReport &Report) {
  OS << "<div class=\"search\">\n";
  if (!Report.Name.empty())
    writeElement(OS, "h3", "", Report.Name);
  for (const AttemptReport &Tried : Report.Attempts) {
    OS << (Tried.Result == Outcome::Kept
               ? "<details class=\"attempt kept\" open>"
               : "<details class=\"attempt reverted\">");
    writeSummary(OS, Tried);
    // Recursion is bounded by the nesting of searches.
    for (const SearchReport &Inner : Tried.Searches)
      writeSearch(OS, Inner);
    if (!Tried.Diff.empty())
      writeDiff(OS, Tried.Diff);
    OS << "</details>\n";
  }
  OS << "</div>\n";
}

SearchPage::SearchPage(raw_ostream &OS) : OS(OS) {
  OS << PageHead;
  OS.flush();
}

SearchPage::~SearchPage() {
  OS << (Subject ? "</section>" : "<p>Nothing was attempted.</p>")
     << "\n</body>\n</html>\n";
  OS.flush();
}

void SearchPage::enterSection(StringRef PassName, const llvm::Function &F) {
  std::string Wanted;
  raw_string_ostream WantedOS(Wanted);
  printHTMLEscaped(F.hasName() ? demangle(F.getName()) : "(unnamed)", WantedOS);
  WantedOS << ' ';
  writeElement(WantedOS, "span", "pass", PassName);
  // Two functions can have one heading: static ones, or a constructor's forms.
  if (&F == Subject && Wanted == Heading)
    return;
  if (Subject)
    OS << "</section>\n";
  Subject = &F;
  Heading = Wanted;
  OS << "<section>\n<h2>" << Heading << "</h2>\n";
}

void SearchPage::searchEnded(StringRef PassName, const llvm::Function &F,
                             const SearchReport &Report) {
  std::lock_guard<std::mutex> Guard(Lock);
  enterSection(PassName, F);
  writeSearch(OS, Report);
  OS.flush();
}

void SearchPage::budgetRanOut(StringRef PassName, const llvm::Function &F,
                              const Budget &Work) {
  std::lock_guard<std::mutex> Guard(Lock);
  enterSection(PassName, F);
  OS << "<p class=\"budget\">The search budget of " << Work.getLimit()
     << " ran out.</p>\n";
  OS.flush();
}

} // namespace v1
} // namespace llvm::sandboxir
