//===- Weights.cpp - How often blocks run ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Weights.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;
using namespace sandboxir::lsr;

/// Without a profile a loop is guessed to run 32 times, which makes set-up code
/// look free. Many loops are short, and lose more than the long ones gain.
static constexpr double Caution = 0.375;
static constexpr double MaxWeight = 1 << 30;

double Weights::getFrequency(const BasicBlock *BB) const {
  return std::max<uint64_t>(FA.getBFI().getBlockFreq(BB).getFrequency(), 1);
}

double Weights::getCorrection(const Loop &L) const {
  const BasicBlock *Preheader = L.getLoopPreheader();
  if (!Preheader || FA.getLLVMFunction().hasProfileData())
    return 1;
  double Guess = getFrequency(L.getHeader()) / getFrequency(Preheader);
  TripCount Known = Trips.get(L);
  if (Known.Exact)
    return Known.Exact / Guess;
  double Likely = std::max(Guess * Caution, 1.0);
  if (Known.Most)
    Likely = std::min(Likely, (Known.Most + 1.0) / 2);
  return Likely / Guess;
}

/// The product of the corrections from \p Inner out to, but without, the focus.
double Weights::getNestCorrection(const Loop *Inner) const {
  SmallVector<const Loop *, 8> Unknown;
  for (; !NestCorrections.contains(Inner); Inner = Inner->getParentLoop())
    Unknown.push_back(Inner);
  double Product = NestCorrections.lookup(Inner);
  for (const Loop *L : reverse(Unknown))
    NestCorrections[L] = Product *= getCorrection(*L);
  return Product;
}

void Weights::focusOn(const Loop &L) {
  Focus = &L;
  Cache.clear();
  NestCorrections = {{&L, 1.0}};

  Entry = HeaderWeight;
  Entry = get(L.getLoopPreheader());
}

Cost Weights::get(const BasicBlock *BB) const {
  if (FA.getLLVMFunction().hasOptSize())
    return HeaderWeight;
  Cost &Weight = Cache[BB];
  if (Weight != 0)
    return Weight;
  double Ratio = getFrequency(BB) / getFrequency(Focus->getHeader());
  double Most = MaxWeight;
  if (Focus->contains(BB)) {
    Ratio *= getNestCorrection(FA.getLoopInfo().getLoopFor(BB));
  } else {
    Ratio /= getCorrection(*Focus);
    Most = static_cast<double>(Entry);
  }
  Weight = static_cast<Cost>(std::clamp(Ratio * HeaderWeight, 1.0, Most));
  return Weight;
}
