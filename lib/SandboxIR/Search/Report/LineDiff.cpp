//===- LineDiff.cpp - The difference of two texts -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// Nearly every line of IR is unique. So lines are paired by their text, the
// longest run of pairs that keeps its order is kept, and equal lines next to
// those pairs join them. Unlike a minimal diff, this is never quadratic.
//
//===----------------------------------------------------------------------===//

#include "LineDiff.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/raw_ostream.h"
#include <optional>
#include <vector>

namespace llvm::sandboxir {
inline namespace v1 {

namespace {
/// The positions of one line in the old and the new text.
struct Match {
  size_t Old;
  size_t New;
};

struct MarkedLine {
  char Mark;
  StringRef Text;
};
} // namespace

static std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    auto [Line, Rest] = Text.split('\n');
    Lines.push_back(Line);
    Text = Rest;
  }
  return Lines;
}

/// Pairs the Nth occurrence of each line with its Nth in the other text.
static std::vector<Match> pairLines(ArrayRef<StringRef> Old,
                                    ArrayRef<StringRef> New) {
  DenseMap<StringRef, SmallVector<size_t, 1>> Unpaired;
  for (size_t I = New.size(); I-- > 0;)
    Unpaired[New[I]].push_back(I);

  std::vector<Match> Pairs;
  for (size_t I = 0; I < Old.size(); ++I) {
    auto It = Unpaired.find(Old[I]);
    if (It != Unpaired.end() && !It->second.empty())
      Pairs.push_back({I, It->second.pop_back_val()});
  }
  return Pairs;
}

/// The longest subsequence of \p Pairs that ascends in the new text too.
static std::vector<Match> keepOrdered(ArrayRef<Match> Pairs) {
  // Ends[N] is the pair with the lowest end among the runs of length N + 1.
  std::vector<size_t> Ends, Previous(Pairs.size());
  for (size_t I = 0; I < Pairs.size(); ++I) {
    auto It = partition_point(
        Ends, [&](size_t End) { return Pairs[End].New < Pairs[I].New; });
    if (It != Ends.begin())
      Previous[I] = *std::prev(It);
    if (It == Ends.end())
      Ends.push_back(I);
    else
      *It = I;
  }

  std::vector<Match> Run(Ends.size());
  size_t Index = Ends.empty() ? 0 : Ends.back();
  for (Match &M : reverse(Run)) {
    M = Pairs[Index];
    Index = Previous[Index];
  }
  return Run;
}

static void appendLines(std::vector<MarkedLine> &Out, char Mark,
                        ArrayRef<StringRef> Lines) {
  for (StringRef Line : Lines)
    Out.push_back({Mark, Line});
}

/// Moves the common prefix of the texts to \p Out, and removes and returns
/// their common suffix.
static ArrayRef<StringRef> trimEqualEnds(std::vector<MarkedLine> &Out,
                                         ArrayRef<StringRef> &Old,
                                         ArrayRef<StringRef> &New) {
  while (!Old.empty() && !New.empty() && Old.front() == New.front()) {
    Out.push_back({' ', Old.front()});
    Old = Old.drop_front();
    New = New.drop_front();
  }
  ArrayRef<StringRef> Untrimmed = Old;
  while (!Old.empty() && !New.empty() && Old.back() == New.back()) {
    Old = Old.drop_back();
    New = New.drop_back();
  }
  return Untrimmed.drop_front(Old.size());
}

static std::vector<MarkedLine> markLines(ArrayRef<StringRef> Old,
                                         ArrayRef<StringRef> New) {
  std::vector<MarkedLine> Out;
  ArrayRef<StringRef> Tail = trimEqualEnds(Out, Old, New);

  Match Next{0, 0};
  auto MarkGapUpTo = [&](Match End) {
    assert(Next.Old <= End.Old && Next.New <= End.New && "matches must ascend");
    ArrayRef<StringRef> Removed = Old.slice(Next.Old, End.Old - Next.Old);
    ArrayRef<StringRef> Added = New.slice(Next.New, End.New - Next.New);
    ArrayRef<StringRef> Equal = trimEqualEnds(Out, Removed, Added);
    appendLines(Out, '-', Removed);
    appendLines(Out, '+', Added);
    appendLines(Out, ' ', Equal);
  };
  for (Match M : keepOrdered(pairLines(Old, New))) {
    MarkGapUpTo(M);
    Out.push_back({' ', Old[M.Old]});
    Next = {M.Old + 1, M.New + 1};
  }
  MarkGapUpTo({Old.size(), New.size()});
  appendLines(Out, ' ', Tail);
  return Out;
}

std::string diffLines(StringRef Before, StringRef After, size_t ContextLines) {
  std::vector<MarkedLine> Lines =
      markLines(splitLines(Before), splitLines(After));

  std::string Diff;
  size_t Written = 0; // Lines before this one are written or skipped.
  for (size_t I = 0; I < Lines.size(); ++I) {
    if (Lines[I].Mark == ' ')
      continue;
    size_t Begin = I - std::min(I, ContextLines);
    size_t End = I + 1 + std::min(Lines.size() - I - 1, ContextLines);
    if (Begin > Written && !Diff.empty())
      Diff += "@@\n";
    for (Written = std::max(Written, Begin); Written < End; ++Written) {
      Diff += Lines[Written].Mark;
      Diff += Lines[Written].Text;
      Diff += '\n';
    }
  }
  return Diff;
}

static std::optional<raw_ostream::Colors> getColor(StringRef Line) {
  if (Line.starts_with("-"))
    return raw_ostream::RED;
  if (Line.starts_with("+"))
    return raw_ostream::GREEN;
  if (Line.starts_with("@@"))
    return raw_ostream::CYAN;
  return std::nullopt;
}

void printColoredDiff(raw_ostream &OS, StringRef Diff) {
  for (StringRef Line : splitLines(Diff)) {
    if (std::optional<raw_ostream::Colors> Color = getColor(Line))
      WithColor(OS, *Color) << Line;
    else
      OS << Line;
    OS << '\n';
  }
}

} // namespace v1
} // namespace llvm::sandboxir
