//===- Weights.cpp - How often blocks run ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Weights.h"
#include "sandboxir/Analysis/FunctionAnalyses.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/LoopInfo.h"

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

/// Without a profile a loop is guessed to run 32 times, which makes preheader
/// code look free. Many loops are shorter, so the guess is scaled down.
static constexpr double TripCountScale = 0.375;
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
  double Likely = std::max(Guess * TripCountScale, 1.0);
  if (Known.Max)
    Likely = std::min(Likely, (Known.Max + 1.0) / 2);
  return Likely / Guess;
}

/// The product of the corrections of \p Inner and its parents, up to but not
/// including the current loop.
double Weights::getNestCorrection(const Loop *Inner) const {
  SmallVector<const Loop *, 8> Unknown;
  for (; !NestCorrections.contains(Inner); Inner = Inner->getParentLoop())
    Unknown.push_back(Inner);
  double Product = NestCorrections.lookup(Inner);
  for (const Loop *L : reverse(Unknown))
    NestCorrections[L] = Product *= getCorrection(*L);
  return Product;
}

void Weights::setLoop(const Loop &L) {
  Current = &L;
  Cache.clear();
  NestCorrections = {{&L, 1.0}};

  Entry = HeaderWeight;
  Entry = get(L.getLoopPreheader());
}

Cost Weights::get(const BasicBlock *BB) const {
  assert(Current && "no loop was set");
  if (FA.getLLVMFunction().hasOptSize())
    return HeaderWeight;
  Cost &Weight = Cache[BB];
  if (Weight != 0)
    return Weight;
  double Ratio = getFrequency(BB) / getFrequency(Current->getHeader());
  double Max = MaxWeight;
  if (Current->contains(BB)) {
    Ratio *= getNestCorrection(FA.getLoopInfo().getLoopFor(BB));
  } else {
    Ratio /= getCorrection(*Current);
    Max = static_cast<double>(Entry);
  }
  Weight = static_cast<Cost>(std::clamp(Ratio * HeaderWeight, 1.0, Max));
  return Weight;
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
