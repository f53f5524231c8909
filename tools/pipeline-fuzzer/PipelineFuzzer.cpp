//===- PipelineFuzzer.cpp - Fuzzes the parser of pipeline strings ---------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Beyond not crashing, the parser must agree with a second statement of the
// grammar, and its entries must join up to the input again.
//
//===----------------------------------------------------------------------===//

#include "sandboxir/Analysis/PassRegistry.h"
#include "llvm/Support/ErrorHandling.h"

using namespace llvm;
using namespace llvm::sandboxir;

static void check(bool Holds, const char *Complaint) {
  if (!Holds)
    report_fatal_error(Complaint);
}

/// The grammar, as what may follow each character outside brackets.
static bool isWellFormed(StringRef Text) {
  unsigned Depth = 0;
  char Last = ',';
  for (char C : Text) {
    if (Depth == 0 && (C == '>' || (Last == '>' && C != ',') ||
                       (Last == ',' && (C == ',' || C == '<'))))
      return false;
    Depth += (C == '<') - (C == '>');
    if (Depth > sandboxir::detail::MaxPipelineDepth)
      return false;
    Last = C;
  }
  return Text.empty() || (Depth == 0 && Last != ',');
}

static void checkEntries(StringRef Rest,
                         ArrayRef<sandboxir::detail::PipelineEntry> Entries) {
  for (const sandboxir::detail::PipelineEntry &Entry : Entries) {
    check(Rest.consume_front(Entry.Name), "a name is not the input's");
    check(Rest.consume_front(("<" + Entry.Arguments + ">").str()) ||
              Entry.Arguments.empty(),
          "arguments are not the input's");
    check(Rest.consume_front(",") || Rest.empty(), "an entry ends too soon");
  }
  check(Rest.empty(), "an entry is missing");
}

/// Builds nested managers, which must print as a pipeline that builds the same.
static void checkManagers(StringRef Text) {
  static const sandboxir::PassRegistry Registry;
  auto Reprint = [](StringRef Pipeline) -> std::optional<std::string> {
    sandboxir::FunctionPassManager Manager("");
    if (errorToBool(Registry.parse(Manager, Pipeline)))
      return std::nullopt;
    std::string Printed;
    raw_string_ostream(Printed) << Manager;
    return StringRef(Printed).drop_front().drop_back().str();
  };
  std::optional<std::string> Printed = Reprint(Text);
  // Printing gives a bare name empty brackets, which may nest one too deep.
  if (Printed && isWellFormed(*Printed))
    check(Reprint(*Printed) == Printed, "a printed pipeline reads differently");
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef Text(reinterpret_cast<const char *>(Data), Size);
  SmallVector<sandboxir::detail::PipelineEntry> Entries;
  bool Accepted =
      !errorToBool(sandboxir::detail::splitPipeline(Text).moveInto(Entries));
  check(Accepted == isWellFormed(Text), "the parser departs from the grammar");
  if (Accepted)
    checkEntries(Text, Entries);
  checkManagers(Text);
  return 0;
}
