//===- Weights.cpp - How often blocks run ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Weights.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"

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
  double Guess =
      getFrequency(L.getHeader()) / getFrequency(L.getLoopPreheader());
  if (FA.getLLVMFunction().hasProfileData())
    return 1;
  ScalarEvolution &SE = FA.getSE();
  if (unsigned Exact = SE.getSmallConstantTripCount(&L))
    return Exact / Guess;
  double Trips = std::max(Guess * Caution, 1.0);
  if (unsigned Most = SE.getSmallConstantMaxTripCount(&L))
    Trips = std::min(Trips, (Most + 1.0) / 2);
  return Trips / Guess;
}

void Weights::focusOn(const Loop &L) {
  Focus = &L;
  Cache.clear();
  Corrections[&L] = getCorrection(L);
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
    for (const Loop *Inner = FA.getLoopInfo().getLoopFor(BB); Inner != Focus;
         Inner = Inner->getParentLoop()) {
      auto Known = Corrections.find(Inner);
      Ratio *= Known == Corrections.end() ? Caution : Known->second;
    }
  } else {
    Ratio /= Corrections.lookup(Focus);
    Most = static_cast<double>(Entry);
  }
  Weight = static_cast<Cost>(std::clamp(Ratio * HeaderWeight, 1.0, Most));
  return Weight;
}
