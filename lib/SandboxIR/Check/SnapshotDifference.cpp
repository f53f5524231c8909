//===- SnapshotDifference.cpp - Compares two snapshots --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "SnapshotState.h"
#include "sandboxir/Snapshot.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instruction.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using sandboxir::Likeness;
using sandboxir::Snapshot;
using sandboxir::detail::Fact;
using sandboxir::detail::FactForm;
using sandboxir::detail::SnapshotState;
using sandboxir::detail::Subject;

namespace {

struct AspectInfo {
  Likeness Level;
  FactForm Form;
  const char *Text;
};

constexpr AspectInfo Aspects[] = {
#define SANDBOXIR_ASPECT(NAME, LEVEL, FORM, TEXT)                              \
  {Likeness::LEVEL, FactForm::FORM, TEXT},
    SANDBOXIR_SNAPSHOT_ASPECTS(SANDBOXIR_ASPECT)
#undef SANDBOXIR_ASPECT
};

using Difference = std::optional<std::string>;

} // namespace

static StringRef getName(const SnapshotState &State, const Subject &S) {
  return StringRef(State.Names).substr(S.NameStart, S.NameSize);
}

static bool isGlobal(const Subject &S) {
  return is_contained<unsigned>({Value::FunctionVal, Value::GlobalVariableVal,
                                 Value::GlobalAliasVal, Value::GlobalIFuncVal},
                                S.ValueID);
}

static uint32_t findSubject(const SnapshotState &State, uint64_t Word) {
  auto It = State.SubjectIndices.find(Word);
  return It == State.SubjectIndices.end() ? Subject::None : It->second;
}

/// Names a subject as the text would, or else by its kind and position.
static std::string describeAlone(const SnapshotState &State, uint32_t Index) {
  const Subject &S = State.Subjects[Index];
  std::string Name;
  raw_string_ostream OS(Name);
  printEscapedString(getName(State, S), OS);
  if (S.ValueID == Value::ConstantIntVal)
    return Name;
  if (!Name.empty())
    return (isGlobal(S) ? "@" : "%") + Name;

  const char *Kind = "constant";
  if (S.ValueID >= Value::InstructionVal)
    Kind = Instruction::getOpcodeName(S.ValueID - Value::InstructionVal);
  else if (S.ValueID == Value::BasicBlockVal)
    Kind = "block";
  else if (S.ValueID == Value::ArgumentVal)
    Kind = "argument";
  else if (S.ValueID == Value::MetadataAsValueVal)
    Kind = "metadata";
  else if (isGlobal(S))
    Kind = "global";
  auto IsSibling = [&](const Subject &Other) {
    return Other.Parent == S.Parent && (Other.ValueID == Value::ArgumentVal) ==
                                           (S.ValueID == Value::ArgumentVal);
  };
  return Kind +
         (" #" + utostr(count_if(ArrayRef(State.Subjects).take_front(Index),
                                 IsSibling)));
}

static std::string describe(const SnapshotState &State, uint32_t Index) {
  if (Index == Subject::None)
    return "the module";
  std::string Text = describeAlone(State, Index);
  while ((Index = State.Subjects[Index].Parent) != Subject::None)
    Text += " in " + describeAlone(State, Index);
  return Text;
}

static std::string describeWord(const SnapshotState &State, const Fact &F) {
  if (Aspects[F.Kind].Form == FactForm::Number)
    return itostr(static_cast<int64_t>(F.Word));
  if (!F.Word)
    return "nothing";
  uint32_t Index = findSubject(State, F.Word);
  return Index == Subject::None
             ? "a value outside the snapshot (0x" + utohexstr(F.Word) + ")"
             : describeAlone(State, Index);
}

/// Shows the lines between the common start and the common end of two texts.
static Difference compareText(StringRef Expected, StringRef Actual) {
  if (Expected.empty() || Actual.empty() || Expected == Actual)
    return std::nullopt;
  SmallVector<StringRef> Old(split(Expected, '\n')), New(split(Actual, '\n'));
  size_t Start =
      std::mismatch(Old.begin(), Old.end(), New.begin(), New.end()).first -
      Old.begin();
  while (Old.size() > Start && New.size() > Start && Old.back() == New.back()) {
    Old.pop_back();
    New.pop_back();
  }

  constexpr size_t LinesBefore = 3, MaxLines = 20;
  std::string Text = "the printed IR differs at line " + utostr(Start + 1) +
                     " (- expected, + actual):";
  auto Show = [&](StringRef Mark, ArrayRef<StringRef> Lines) {
    for (StringRef Line : Lines.take_front(MaxLines))
      Text += ("\n" + Mark + Line).str();
    if (Lines.size() > MaxLines)
      Text += ("\n" + Mark + "...").str();
  };
  Show(" ", ArrayRef(Old).take_front(Start).take_back(LinesBefore));
  Show("-", ArrayRef(Old).drop_front(Start));
  Show("+", ArrayRef(New).drop_front(Start));
  return Text;
}

/// Compares which values there are, by kind, name and place.
static Difference compareSubjects(const SnapshotState &Expected,
                                  const SnapshotState &Actual, size_t NumOld,
                                  size_t NumNew) {
  for (size_t N = 0, E = std::min(NumOld, NumNew); N != E; ++N) {
    const Subject &Old = Expected.Subjects[N], &New = Actual.Subjects[N];
    if (Old.ValueID != New.ValueID || Old.Parent != New.Parent ||
        getName(Expected, Old) != getName(Actual, New))
      return "expected " + describe(Expected, N) + ", but in its place is " +
             describe(Actual, N);
  }
  if (NumOld > NumNew)
    return describe(Expected, NumNew) + " is missing";
  if (NumOld < NumNew)
    return describe(Actual, NumOld) + " is new";
  return std::nullopt;
}

static Difference compareFacts(const SnapshotState &Expected,
                               const SnapshotState &Actual, Likeness Level) {
  auto Matters = [&](const Fact &F) { return Aspects[F.Kind].Level <= Level; };
  auto OldFacts = make_filter_range(Expected.Facts, Matters);
  auto NewFacts = make_filter_range(Actual.Facts, Matters);
  // A list is preceded by its length, so the facts pair off up to the first
  // difference.
  for (auto [Old, New] : zip(OldFacts, NewFacts)) {
    if (Old.Kind != New.Kind || Old.Subject != New.Subject)
      return describe(Expected, std::min(Old.Subject, New.Subject)) +
             " is not the kind of value that it was";
    const AspectInfo &Info = Aspects[Old.Kind];
    bool ByPlace = Info.Form == FactForm::Value && Level != Likeness::Identity;
    if (ByPlace
            ? findSubject(Expected, Old.Word) == findSubject(Actual, New.Word)
            : Old.Word == New.Word)
      continue;
    std::string Text = Info.Text;
    if (Old.Index != Fact::NoIndex)
      Text += " " + utostr(Old.Index);
    Text += " of " + describe(Expected, Old.Subject);
    if (Info.Form == FactForm::Opaque)
      return Text + " changed";
    return Text + " should be " + describeWord(Expected, Old) + ", but is " +
           describeWord(Actual, New);
  }
  return std::nullopt;
}

static Difference compareHandles(const SnapshotState &State) {
  assert(State.Handles.size() <= State.NumListed && "a handle has no subject");
  for (auto [N, Handle] : enumerate(State.Handles))
    if (static_cast<const Value *>(Handle) != State.Subjects[N].Address)
      return "the value handles of " + describe(State, N) +
             (Handle ? " were moved to another value" : " were cleared");
  return std::nullopt;
}

Difference Snapshot::findDifference(const Snapshot &Actual,
                                    Likeness Level) const {
  const SnapshotState &Old = *State, &New = *Actual.State;
  if (Difference Found = compareText(Old.Text, New.Text))
    return Found;
  if (Difference Found =
          compareSubjects(Old, New, Old.NumListed, New.NumListed))
    return Found;
  if (Difference Found = compareFacts(Old, New, Level))
    return Found;
  if (Difference Found =
          compareSubjects(Old, New, Old.Subjects.size(), New.Subjects.size()))
    return Found;
  return Level == Likeness::Identity ? compareHandles(Old) : std::nullopt;
}
