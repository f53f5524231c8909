//===- Pipeline.cpp - The syntax of pipeline strings ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/Pipeline.h"
#include "llvm/ADT/Twine.h"

namespace llvm::sandboxir {
inline namespace v1 {

using detail::MaxPipelineDepth;
using detail::PipelineEntry;

static Error makeSyntaxError(const Twine &What, size_t Offset) {
  return createStringError(inconvertibleErrorCode(), What + " at character " +
                                                         Twine(Offset + 1) +
                                                         " of the pipeline");
}

/// The offset of the bracket that closes the one at \p Open.
static Expected<size_t> findClosingBracket(StringRef Text, size_t Open) {
  assert(Text[Open] == '<' && "not an opening bracket");
  unsigned Depth = 0;
  for (size_t At = Open; At != Text.size(); ++At) {
    if (Text[At] == '<' && ++Depth > MaxPipelineDepth)
      return makeSyntaxError(
          "brackets nest more than " + Twine(MaxPipelineDepth) + " deep", At);
    if (Text[At] == '>' && --Depth == 0)
      return At;
  }
  return makeSyntaxError("no '>' closes the '<'", Open);
}

Expected<SmallVector<PipelineEntry>> detail::splitPipeline(StringRef Pipeline) {
  SmallVector<PipelineEntry> Entries;
  if (Pipeline.empty())
    return Entries;
  for (size_t Start = 0; Start <= Pipeline.size();) {
    size_t End =
        std::min(Pipeline.find_first_of(",<>", Start), Pipeline.size());
    if (End == Start)
      return makeSyntaxError("expected the name of a pass", Start);
    PipelineEntry Entry{Pipeline.slice(Start, End), ""};
    if (Pipeline.substr(End).starts_with('<')) {
      Expected<size_t> Close = findClosingBracket(Pipeline, End);
      if (!Close)
        return Close.takeError();
      Entry.Arguments = Pipeline.slice(End + 1, *Close);
      End = *Close + 1;
    }
    if (End != Pipeline.size() && Pipeline[End] != ',')
      return makeSyntaxError(
          Pipeline[End] == '>' ? "no '<' opens the '>'" : "expected ','", End);
    Entries.push_back(Entry);
    Start = End + 1;
  }
  return Entries;
}

} // namespace v1
} // namespace llvm::sandboxir
