//===- Walk.cpp - Random edits among nested checkpoints -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Walk.h"
#include "llvm/ADT/StringExtras.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace stress {

static constexpr size_t MaxDepth = 8;
/// Attempts linger, so that they also outlive the states they were made from.
static constexpr size_t MaxAsides = 4;
static constexpr unsigned MaxTriesPerEdit = 200;
/// Each edit walks to the focus, so in a long block that stays near the start.
static constexpr size_t MaxFocusOffset = 2000;

Walk::Walk(Context &Ctx, llvm::Function &F, uint64_t Seed, bool CheckInner)
    : InCharge(Ctx), Changes(Ctx.getTracker()), F(F), CheckInner(CheckInner),
      Dice(Seed), Side(Ctx), P(F, Loose) {}

Walk::Moment Walk::capture(bool WithIR, bool WithHandles, bool ForRedo) {
  Moment Now{Loose, Standing, nullptr, {}, WatchesModule};
  Now.Contents.Text = false;
  Now.Contents.Handles = WithHandles;
  // Analyses leave dead constants, perhaps in a round before the redo.
  Now.Contents.DeadConstants = !Side.Analyses && !ForRedo;
  if (WithIR)
    Now.IR = std::make_unique<Snapshot>(takeSnapshot(Now));
  Now.Contents.Handles = false;
  return Now;
}

Snapshot Walk::takeSnapshot(const Moment &Like) const {
  return Like.IsOfModule ? Snapshot(*F.getParent(), Like.Contents)
                         : Snapshot(F, Like.Contents);
}

Error Walk::compare(const Moment &Expected, Likeness Level, const char *When) {
  if (!Expected.IR)
    return Error::success();
  Snapshot Actual = takeSnapshot(Expected);
  if (auto Difference = Expected.IR->findDifference(Actual, Level))
    return createStringError(Twine(When) + ", " + *Difference);
  return Error::success();
}

Error Walk::returnTo(Moment Expected, Likeness Level, const char *When) {
  Loose = std::move(Expected.Loose);
  Standing = std::move(Expected.Standing);
  return compare(Expected, Level, When);
}

void Walk::open() {
  if (Frames.empty()) {
    Trace.clear();
    refocus();
  }
  trace("save");
  // The journal takes other paths for values that have handles.
  Moment Before = capture(CheckInner || Frames.empty(), Dice.oneIn(4));
  Frames.push_back({Changes.save(), std::move(Before)});
}

void Walk::accept() {
  trace("accept");
  Changes.accept(Frames.back().Start);
  Frames.pop_back();
}

Error Walk::revert() {
  trace("revert");
  Frame Closed = std::move(Frames.back());
  Frames.pop_back();
  Changes.revert(Closed.Start);
  return returnTo(std::move(Closed.Before), Likeness::Identity,
                  "after the revert");
}

Error Walk::setAside() {
  trace("set aside");
  Frame Closed = std::move(Frames.back());
  Frames.pop_back();
  Moment After = capture(CheckInner, /*WithHandles=*/false, /*ForRedo=*/true);
  Asides.push_back({Changes.setAside(Closed.Start), std::move(After), Drawing});
  if (Asides.size() > MaxAsides)
    Asides.pop_front();
  return returnTo(std::move(Closed.Before), Likeness::Identity,
                  "with the attempt set aside");
}

Error Walk::redo() {
  auto It = find_if(Asides, [&](Aside &A) {
    return A.DrawnFrom == Drawing && Changes.canRedo(A.Undone);
  });
  if (It == Asides.end())
    return Error::success();
  Aside Chosen = std::move(*It);
  Asides.erase(It);
  trace("redo");
  Changes.redo(std::move(Chosen.Undone));
  // A redo may rebuild constants, at other addresses.
  return returnTo(std::move(Chosen.After), Likeness::Order, "after the redo");
}

Error Walk::inspect() {
  trace("inspect");
  const Frame &Then = Frames[Dice.below(Frames.size())];
  Moment Now = capture(CheckInner, /*WithHandles=*/false);
  Error Found = Error::success();
  Changes.inspectAt(Then.Start, [&] {
    Found = joinErrors(std::move(Found),
                       CheckInner ? compare(Then.Before, Likeness::Content,
                                            "during the inspection")
                                  : Error::success());
  });
  return Found ? std::move(Found)
               : compare(Now, Likeness::Identity, "after the inspection");
}

Error Walk::closeAnyWay() {
  switch (Dice.below(4)) {
  case 0:
    return revert();
  case 1:
    if (Error E = setAside())
      return E;
    return Dice.coin() ? redo() : Error::success();
  default:
    accept();
    return Error::success();
  }
}

Error Walk::moveCheckpoints(size_t MinDepth) {
  switch (Dice.below(32)) {
  case 0:
  case 1:
  case 2:
  case 3:
    if (Frames.size() < MaxDepth)
      open();
    return Error::success();
  case 4:
  case 5:
  case 6:
  case 7:
    if (Frames.size() == MinDepth)
      return Error::success();
    if (Error E = closeAnyWay())
      return E;
    // This may be a state that an older attempt was made from.
    return Dice.oneIn(4) ? redo() : Error::success();
  case 8:
    return Dice.coin() ? inspect() : Error::success();
  case 9:
    refocus();
    return Error::success();
  default:
    return Error::success();
  }
}

void Walk::refocus() {
  Where.Block = Dice.below(F.size());
  size_t Size = std::next(F.begin(), Where.Block)->size();
  constexpr size_t Reach = 32;
  Where.Instruction =
      Size > Reach ? Dice.below(std::min(Size - Reach, MaxFocusOffset)) : 0;
}

bool Walk::editOnce(const EditList<SandboxSide> &Edits,
                    ArrayRef<unsigned> Urn) {
  P.survey(Where);
  for (unsigned Try = 0; Try != MaxTriesPerEdit; ++Try) {
    Step Next{Urn[Dice.below(Urn.size())], Dice.next(), Where};
    P.reseed(Next.Seed);
    // Traced first, in case it crashes.
    trace(Edits[Next.Edit].Name);
    if (Edits[Next.Edit].Apply(Side, P)) {
      Trace.back().Subject = P.getSubject();
      Standing.push_back(Next);
      ++NumEdits;
      return true;
    }
    Trace.pop_back();
  }
  return false;
}

Error Walk::edit(const EditList<SandboxSide> &Edits, unsigned NumEdits) {
  Drawing = &Edits;
  std::vector<unsigned> Urn;
  for (auto [N, Kind] : enumerate(Edits))
    Urn.insert(Urn.end(), Kind.Weight, N);
  size_t MinDepth = Frames.size();
  for (unsigned N = 0; N != NumEdits; ++N) {
    if (Error E = moveCheckpoints(MinDepth))
      return E;
    if (!editOnce(Edits, Urn))
      break;
  }
  while (Frames.size() != MinDepth)
    if (Error E = closeAnyWay())
      return E;
  return Error::success();
}

void Walk::trace(const char *Action, StringRef Subject) {
  Trace.push_back(
      {static_cast<unsigned>(Frames.size()), Action, Subject.str()});
}

void Walk::printTrace(raw_ostream &OS) const {
  for (const TraceLine &Line : Trace) {
    // A setter's name is its whole call.
    OS.indent(2 * (Line.Depth + 1)) << StringRef(Line.Action).split('(').first;
    if (!Line.Subject.empty()) {
      OS << ": ";
      printEscapedString(Line.Subject, OS);
    }
    OS << '\n';
  }
}

} // namespace stress
} // namespace v1
} // namespace llvm::sandboxir
