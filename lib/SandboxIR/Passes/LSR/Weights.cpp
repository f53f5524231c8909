//===- Weights.cpp - How often the blocks of one loop run -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Weights.h"
#include "llvm/Analysis/LoopInfo.h"
#include <cmath>

namespace llvm::sandboxir {
inline namespace v1 {
namespace lsr {

static constexpr double ShortTrips = 12;
/// These leave room for sums in 64 bits.
static constexpr double MaxWeight = 1 << 30, MaxIterations = 1 << 20;

static Cost toWeight(double Ratio) {
  return static_cast<Cost>(std::clamp(Ratio * HeaderWeight, 1.0, MaxWeight));
}

Weights::Weights(const Function &F, CostModel &Costs, const TripCounts &Trips)
    : Trips(Trips),
      IsForSize(Costs.getCostKind() == TargetTransformInfo::TCK_CodeSize) {
  for (const BasicBlock &BB : F)
    Frequencies[&BB] = Costs.getBlockFrequency(BB);
}

double Weights::estimateTrips(const Loop &L) const {
  if (IsForSize)
    return 1;
  TripCount Known = Trips.get(L);
  if (Known.Exact)
    return Known.Exact;
  double Expected = HeaderFrequency / EntryFrequency;
  if (L.getHeader()->getParent()->hasProfileData())
    return std::max(Expected, 1.0);
  double Short = L.getExitingBlock() ? ShortTrips : ShortTrips / 2;
  if (Known.Max)
    Short = std::min(Short, (Known.Max + 1.0) / 2);
  // The model says nothing of a loop that seems to run once or never.
  return Expected > 1.001 ? std::min(Expected, Short) : Short;
}

void Weights::setLoop(const Loop &L) {
  Current = &L;
  HeaderFrequency = Frequencies.lookup(L.getHeader());
  EntryFrequency = Frequencies.lookup(L.getLoopPreheader());
  Entry = toWeight(1 / estimateTrips(L));
}

Cost Weights::get(const BasicBlock *BB) const {
  assert(Current && "no loop was set");
  double Frequency = Frequencies.lookup(BB);
  if (Current->contains(BB))
    return toWeight(Frequency / HeaderFrequency);
  double Share = std::min(Frequency / EntryFrequency, 1.0);
  return std::max<Cost>(1, std::llround(Share * static_cast<double>(Entry)));
}

int64_t Weights::toPrice(Cost Amount) const {
  // A loop counts as entered at least once, so that a cold one can still gain.
  double Iterations =
      std::max(EntryFrequency, 1.0) * HeaderWeight / static_cast<double>(Entry);
  double Price = static_cast<double>(Amount) * CostModel::Unit / HeaderWeight;
  return std::llround(Price * std::min(Iterations, MaxIterations));
}

} // namespace lsr
} // namespace v1
} // namespace llvm::sandboxir
