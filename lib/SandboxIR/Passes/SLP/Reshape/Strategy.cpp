//===- Strategy.cpp - Which shapes of a block compete ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Strategy.h"
#include "IfConversion.h"
#include "ShortVectors.h"
#include "VectorizedCopy.h"
#include "llvm/ADT/StringExtras.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace slp {

/// Whether one iteration accesses a whole register of each array that it
/// walks, so that more iterations cannot make its vectors any wider.
static bool fillsRegisters(const Vectorizer &V, const OverlapChecks &Checks) {
  return all_of(Checks.groups(), [&](const AccessGroup &G) {
    return !G.Stride.value_or(0) || 8 * G.Bytes >= V.getRegisterBits();
  });
}

void searchBlock(VectorizerImpl &V, BasicBlock &BB, bool MayCopy) {
  std::optional<CountedLoop> Loop;
  std::optional<InstructionRange> Range;
  if (MayCopy) {
    Loop = CountedLoop::analyze(V, BB);
    if (V.getOptions().OverlapChecks)
      Range = findRangeToVersion(V, BB);
  }

  std::optional<OverlapChecks> Checks;
  SmallVector<UnrollPlan, 2> Plans;
  if (Loop) {
    Checks.emplace(V, Loop->getBody(), &*Loop);
    Plans = planUnrolling(V, *Loop, *Checks);
    // Also try the checked loop without unrolling, unless unrolling would only
    // make the same vectors longer.
    if (Range && Checks->getNumChecks() &&
        (Plans.empty() || Plans.back().LanesAreIterations || V.isThorough()))
      Plans.insert(Plans.begin(), UnrollPlan());
  } else if (Range) {
    Checks.emplace(V, *Range, nullptr);
  }
  bool VersionsRange = !Loop && Range && Checks->getNumChecks();
  bool Splits = hasShortVectors(V, BB);
  if (!VersionsRange && Plans.empty() && !Splits) {
    V.vectorizeBlock(BB);
    return;
  }

  SearchContext &SC = V.getSearchContext();
  Search S(SC, BB.getTerminator());
  if (!Splits || V.isThorough())
    S.attempt("the block as it is", [&] { return V.vectorizeBlock(BB); });
  if (Splits)
    S.attempt("short vectors split", [&] {
      splitShortVectors(V, BB);
      return V.vectorizeBlock(BB) || SC.giveUp("nothing is worth vectorizing");
    });
  if (VersionsRange)
    S.attempt("a copy behind an overlap check",
              [&] { return versionRange(V, *Range, *Checks); });
  // Unrolling takes long, and seldom beats a body that vectorizes well as it
  // is: not if the vectors are full already, nor if it would have to transpose
  // them.
  if (S.getBestIndex() && !Plans.empty() && !V.isThorough()) {
    bool IsFull = fillsRegisters(V, *Checks);
    auto GainsPercent = [&](int64_t Least) {
      return S.getBestDelta() * -100 >=
             SC.getCostModel().getBlockCost(BB) * Least;
    };
    erase_if(Plans, [&](const UnrollPlan &P) {
      if (!IsFull)
        return P.NumCopies >= 8 && P.LanesAreIterations && GainsPercent(60);
      // A lane for each iteration gives other vectors, not just more of them.
      return P.NumCopies > 1 && GainsPercent(P.LanesAreIterations ? 50 : 25);
    });
  }
  for (const UnrollPlan &Plan : Plans) {
    std::string Label =
        Plan.NumCopies == 1
            ? "the loop"
            : "the loop unrolled " + utostr(Plan.NumCopies) + " times";
    if (Checks->getNumChecks())
      Label += " behind an overlap check";
    auto Version = [&] { return versionLoop(V, *Loop, *Checks, Plan); };
    if (&Plan == &Plans.back()) {
      S.attemptAndApply(Label, Version);
      return;
    }
    S.attempt(Label, Version);
  }
  S.applyBest();
}

BasicBlock *searchIfConversion(Vectorizer &V, BasicBlock &Latch) {
  std::optional<IfConvertibleLoop> Original =
      IfConvertibleLoop::analyze(V, Latch);
  if (!Original)
    return nullptr;
  SearchContext &SC = V.getSearchContext();
  Search S(SC, Latch.getTerminator());
  auto Version = [&] {
    std::optional<CountedLoop> Loop =
        CountedLoop::analyze(V, Original->ifConvert(V));
    if (!Loop)
      return SC.giveUp("its length is unknown");
    OverlapChecks Checks(V, Loop->getBody(), &*Loop);
    SmallVector<UnrollPlan, 2> Plans = planUnrolling(V, *Loop, Checks);
    return Plans.empty() ? SC.giveUp("its iterations cannot share vectors")
                         : versionLoop(V, *Loop, Checks, Plans.back());
  };
  return S.attemptAndApply("the loop unrolled with selects for its branches",
                           Version)
             ? Original->blocks().front()
             : nullptr;
}

} // namespace slp
} // namespace v1
} // namespace llvm::sandboxir
